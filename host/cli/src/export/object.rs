//! Making the symbols of a little-endian ELF32 object local, which would otherwise take a cross `objcopy`.

use std::ffi::CStr;
use std::ops::Range;

const SHT_SYMTAB: usize = 2;
const SHT_RELA: usize = 4;
const SHT_REL: usize = 9;
const SHT_GROUP: usize = 17;

// The places of fields in the file's header, and in a section's.
const E_SHOFF: usize = 32;
const E_SHNUM: usize = 48;
const SH_TYPE: usize = 4;
const SH_OFFSET: usize = 16;
const SH_SIZE: usize = 20;
const SH_LINK: usize = 24;
const SH_INFO: usize = 28;
const SECTION_HEADER_LEN: usize = 40;

/// `st_name`, `st_value` and `st_size`, then the binding and type, the visibility, and the section.
type Symbol = [u8; 16];
const ST_INFO: usize = 12;
const TYPE_BITS: u8 = 0x0F;

pub struct Object {
    bytes: Vec<u8>,
    /// Where the header of the symbol table is.
    table: usize,
    symbols: Vec<(String, Symbol)>,
}

impl Object {
    pub fn parse(bytes: Vec<u8>) -> Option<Self> {
        let mut object = Self { bytes, table: 0, symbols: Vec::new() };
        object.bytes.starts_with(b"\x7FELF\x01\x01").then_some(())?;
        object.table = object.sections_of(SHT_SYMTAB)?.pop()?;
        let names = object.word(E_SHOFF)? + object.word(object.table + SH_LINK)? * SECTION_HEADER_LEN;
        let names = object.bytes.get(object.contents(names)?)?;
        let named = |symbol: &Symbol| {
            let name = CStr::from_bytes_until_nul(names.get(u32::from_le_bytes(*symbol.first_chunk()?) as usize..)?);
            Some((name.ok()?.to_string_lossy().into_owned(), *symbol))
        };
        let symbols = object.bytes.get(object.contents(object.table)?)?.as_chunks().0;
        object.symbols = symbols.iter().map(named).collect::<Option<_>>()?;
        Some(object)
    }

    /// The names of what it defines.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.symbols.iter().filter(|(_, symbol)| is_defined(symbol)).map(|(name, _)| name.as_str())
    }

    /// The object with no global symbol but `exported`, or `None` if it lacks one of them or needs one from outside.
    pub fn exporting_only(mut self, exported: &[String]) -> Option<Vec<u8>> {
        // Relocations have the only references to symbols that are renumbered here.
        (self.sections_of(SHT_RELA)?.is_empty() && self.sections_of(SHT_GROUP)?.is_empty()).then_some(())?;

        // ELF wants the null symbol first and the global ones last.
        let mut kept: Vec<usize> =
            (0..self.symbols.len()).filter(|&old| old == 0 || is_defined(&self.symbols[old].1)).collect();
        let is_exported = |old: usize| exported.contains(&self.symbols[old].0);
        kept.sort_by_key(|&old| is_exported(old));
        let locals = kept.partition_point(|&old| !is_exported(old));
        (kept.len() - locals == exported.len()).then_some(())?;

        let (start, mut renumbered) = (self.contents(self.table)?.start, vec![None; self.symbols.len()]);
        for (new, &old) in kept.iter().enumerate() {
            let mut symbol = self.symbols[old].1;
            if new < locals {
                symbol[ST_INFO] &= TYPE_BITS;
            }
            self.bytes[start + new * symbol.len()..][..symbol.len()].copy_from_slice(&symbol);
            renumbered[old] = Some(new);
        }
        self.set_word(self.table + SH_SIZE, kept.len() * size_of::<Symbol>());
        self.set_word(self.table + SH_INFO, locals);

        for section in self.sections_of(SHT_REL)? {
            // A relocation is an offset, then a word with its symbol above 8 bits of type.
            for at in self.contents(section)?.skip(4).step_by(8) {
                let info = self.word(at)?;
                self.set_word(at, (*renumbered.get(info >> 8)?)? << 8 | info & 0xFF);
            }
        }
        Some(self.bytes)
    }

    /// Where the headers of the sections of this type are.
    fn sections_of(&self, kind: usize) -> Option<Vec<usize>> {
        let (first, count) = (self.word(E_SHOFF)?, self.word(E_SHNUM)? & 0xFFFF);
        let headers = (0..count).map(|index| first + index * SECTION_HEADER_LEN);
        Some(headers.filter(|header| self.word(header + SH_TYPE) == Some(kind)).collect())
    }

    fn contents(&self, header: usize) -> Option<Range<usize>> {
        let start = self.word(header + SH_OFFSET)?;
        Some(start..start + self.word(header + SH_SIZE)?)
    }

    fn word(&self, at: usize) -> Option<usize> {
        Some(u32::from_le_bytes(*self.bytes.get(at..)?.first_chunk()?) as usize)
    }

    fn set_word(&mut self, at: usize, value: usize) {
        self.bytes[at..at + 4].copy_from_slice(&(value as u32).to_le_bytes());
    }
}

fn is_defined(symbol: &Symbol) -> bool {
    symbol[14..] != [0, 0]
}
