//! Where the instructions go, from QEMU's log of each block of code that it translates and each that it runs.

use std::collections::{BTreeMap, HashMap};
use std::fmt::Write;
use std::fs::{self, File};
use std::io::{BufRead, BufReader};
use std::path::Path;

use anyhow::{Result, ensure};
use rustc_demangle::demangle;
use skewless_boards::Board;

use super::{Cost, image, take_report};
use crate::firmware;
use crate::shell::scratch;
use crate::table::{Table, grouped};

/// A run of instructions that QEMU translated as one.
#[derive(Default)]
struct Block {
    /// The mangled name, which tells apart the instances of a generic function.
    symbol: String,
    /// Addresses, with their disassembly.
    instructions: Vec<(u32, String)>,
    runs: u64,
}

/// Prints the instructions per output of each function, and writes those of each instruction to a listing.
pub fn print(plan: &Path, board: &Board, cost: &Cost) -> Result<()> {
    let folder = scratch("profiles")?;
    let log = folder.join("trace.log");
    // The log takes about 15 bytes an instruction, so a costly plan gets a part of the signal.
    let part = (cost.instructions / 100_000).clamp(1, 10) as usize;
    let mut qemu = firmware::qemu(board, &image(plan, board)?);
    qemu.args(["-d", "in_asm,exec,nochain", "-D"]).arg(&log);
    let [outputs, ..] = take_report(&mut firmware::emulate(&mut qemu, &cost.input[..cost.input.len() / part])?)?;
    let blocks = read_trace(&log)?;
    fs::remove_file(log)?;

    let mut functions: HashMap<&str, (u32, u64)> = HashMap::new();
    let mut instructions: BTreeMap<u32, (&str, &str, u64)> = BTreeMap::new();
    for block in blocks.iter().filter(|block| block.runs > 0) {
        for (address, text) in &block.instructions {
            functions.entry(&block.symbol).or_insert((*address, 0)).1 += block.runs;
            instructions.entry(*address).or_insert((&block.symbol, text, 0)).2 += block.runs;
        }
    }
    let total: u64 = functions.values().map(|(_, count)| count).sum();
    ensure!(total > 0, "this QEMU's log has no instructions; it may have been built without a disassembler");

    let mut functions = Vec::from_iter(functions);
    functions.sort_by_key(|&(_, (address, count))| (u64::MAX - count, address));
    let mut table = Table::new(&["function", "address"], &["instructions", "share"]);
    for (symbol, (address, count)) in functions.into_iter().filter(|(_, (_, count))| *count >= outputs) {
        let share = format!("{:.1}%", 100.0 * count as f64 / total as f64);
        table.add(&[&format!("{:#}", demangle(symbol)), &format!("{address:08x}")], [grouped(count / outputs), share]);
    }
    table.print();

    let (mut listing, mut current) = (String::new(), "");
    for (address, (symbol, text, runs)) in instructions {
        if std::mem::replace(&mut current, symbol) != symbol {
            writeln!(listing, "\n{:#}:", demangle(symbol))?;
        }
        writeln!(listing, "{:10.1}  {address:08x}  {text}", runs as f64 / outputs as f64)?;
    }
    let path = folder.join(format!("{}-{}.txt", plan.file_stem().unwrap_or_default().display(), board.name));
    fs::write(&path, listing)?;
    println!("Runs per output of each instruction: {}\n", path.display());
    Ok(())
}

/// The blocks, each with its runs between the start and the stop of the stopwatch.
///
/// A translation is `IN: SYMBOL` and then lines of `0xADDRESS:  TEXT`. A run is `Trace 0: HOST_ADDRESS [...] SYMBOL`,
/// and the first run of a block comes straight after its translation.
fn read_trace(log: &Path) -> Result<Vec<Block>> {
    let mut blocks: Vec<Block> = Vec::new();
    let mut by_host_address: HashMap<String, usize> = HashMap::new();
    let (mut is_new, mut is_timed) = (false, false);
    for line in BufReader::new(File::open(log)?).lines() {
        let line = line?;
        if let Some(symbol) = line.strip_prefix("IN: ") {
            blocks.push(Block { symbol: symbol.to_owned(), ..Block::default() });
            is_new = true;
        } else if let Some((address, text)) = line.strip_prefix("0x").and_then(|line| line.split_once(":  "))
            && let Some(block) = blocks.last_mut()
        {
            block.instructions.push((u32::from_str_radix(address, 16)?, text.to_owned()));
        } else if let Some(host_address) = line.strip_prefix("Trace ").and_then(|line| line.split(' ').nth(1)) {
            if std::mem::take(&mut is_new) {
                by_host_address.insert(host_address.to_owned(), blocks.len() - 1);
            }
            let Some(block) = by_host_address.get(host_address).map(|&index| &mut blocks[index]) else { continue };
            if block.symbol.contains("stopwatch_st") {
                is_timed = block.symbol.contains("stopwatch_start");
            } else {
                block.runs += u64::from(is_timed);
            }
        }
    }
    Ok(blocks)
}
