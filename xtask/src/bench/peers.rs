//! Presets beside the same features from CMSIS-DSP, under QEMU. A new peer is a C file and a row of [`PEERS`].

use std::fs;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use skewless_boards::Board;

use super::{cmsis, tables};
use crate::cost::{Cost, FOOTNOTE, HEADINGS};
use crate::shell::{Run, scratch};
use crate::table::Table;
use crate::{c, skewless};

struct Peer {
    preset: &'static str,
    /// Its file in `firmware/peers`, less `.c`.
    name: &'static str,
    /// Makes its `tables.h`.
    header: fn() -> String,
}

const PEERS: &[Peer] = &[
    Peer { preset: "mfcc", name: "lean_chain", header: tables::lean_chain },
    Peer { preset: "cmsis", name: "arm_mfcc_f32", header: tables::arm_mfcc },
    Peer { preset: "motion", name: "motion_chain", header: tables::motion_chain },
];

/// A peer that is further than this from a feature, or from 1 if that is more, is not doing the same job.
const TOLERANCE: f32 = 2e-3;

pub fn compare() -> Result<()> {
    for peer in PEERS {
        let plan = skewless::plan(peer.preset)?;
        let mut table = Table::new(&["core", "code"], &[&HEADINGS[..], &["ratio", "difference"]].concat());
        for board in Board::emulated() {
            let ours = Cost::of_plan(&plan, board)?;
            let theirs = Cost::of_image(&peer.image(peer.name, board)?, &peer.image("baseline", board)?, board)?;
            let difference = difference(&ours, &theirs).with_context(|| format!("{} on {}", peer.name, board.name))?;
            let ratio = format!("{:.2}", ours.instructions as f64 / theirs.instructions as f64);
            table.add(&[board.core, peer.preset], ours.cells().into_iter().chain([ratio, format!("{difference:.0e}")]));
            table.add(&["", peer.name], theirs.cells());
        }
        println!();
        table.print();
    }
    println!("\n{FOOTNOTE}\nThe ratio is ours over the peer's. Only ours includes the framing and its buffer.");
    Ok(())
}

impl Peer {
    /// The harness, with this peer's header, around `firmware/peers/BODY.c`.
    fn image(&self, body: &str, board: &Board) -> Result<PathBuf> {
        let folder = scratch(&format!("peers/{}/{}", self.name, board.name))?;
        fs::write(folder.join("tables.h"), (self.header)())?;
        let mut objects = cmsis::objects(board)?;
        for name in ["harness", body] {
            let object = folder.join(format!("{name}.o"));
            let mut compiler = cmsis::compiler(board)?;
            compiler.args(c::STRICT).arg("-I").arg(&folder).arg(format!("firmware/peers/{name}.c"));
            compiler.arg("-o").arg(&object).run()?;
            objects.push(object);
        }
        let image = folder.join(format!("{body}.elf"));
        c::link(board, &objects, &image)?;
        Ok(image)
    }
}

/// The largest difference between the two sets of features, which must be within [`TOLERANCE`].
fn difference(ours: &Cost, theirs: &Cost) -> Result<f32> {
    ensure!(ours.output.len() == theirs.output.len(), "the peer gives another number of features");
    let values = |cost: &Cost| cost.output.as_chunks().0.iter().copied().map(f32::from_le_bytes).collect::<Vec<_>>();
    let mut largest = 0f32;
    for (index, (ours, theirs)) in values(ours).into_iter().zip(values(theirs)).enumerate() {
        let difference = (ours - theirs).abs();
        ensure!(difference <= TOLERANCE * ours.abs().max(1.0), "value {index} is {ours}, but the peer's is {theirs}");
        largest = largest.max(difference);
    }
    Ok(largest)
}
