//! A static library of one object, in the System V format that GNU, LLVM and Arm linkers read.

/// The object's name in the archive.
pub const MEMBER: &str = "skewless.o/";

const MAGIC: &[u8] = b"!<arch>\n";
const MEMBER_HEADER_LEN: usize = 60;

/// The archive of `object`, with an index of the `symbols` that it defines.
pub fn archive(object: &[u8], symbols: &[String]) -> Vec<u8> {
    let names: Vec<u8> = symbols.iter().flat_map(|symbol| symbol.bytes().chain([0])).collect();
    let index_len = 4 * (1 + symbols.len()) + names.len();
    let object_at = (MAGIC.len() + MEMBER_HEADER_LEN + index_len.next_multiple_of(2)) as u32;
    let index =
        [&(symbols.len() as u32).to_be_bytes()[..], &object_at.to_be_bytes().repeat(symbols.len()), &names].concat();
    [MAGIC, &member("/", &index), &member(MEMBER, object)].concat()
}

/// Its date and owner are 0, so that the same pipeline gives the same file.
fn member(name: &str, contents: &[u8]) -> Vec<u8> {
    let header = format!("{name:<16}{0:<12}{0:<6}{0:<6}{1:<8}{2:<10}`\n", 0, 644, contents.len());
    [header.as_bytes(), contents, &b"\n"[..contents.len() % 2]].concat()
}
