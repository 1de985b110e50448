//! `magnitude`, `preemphasis` and `remove_dc`: simple changes to a signal.

use skewless_core::__private::Opcode;

use super::{Chain, Keys, Result};
use crate::compile::keys::{Either, suggest};
use crate::compile::program::float;

pub fn magnitude(chain: &mut Chain, keys: &Keys) -> Result<()> {
    chain.need_samples(keys)?;
    let count = chain.channels.len();
    let find = |axis: Either<&str, i64>| match axis {
        Either::First(name) => chain.channels.iter().position(|channel| channel == name).ok_or_else(|| {
            let help = suggest(name, chain.channels.iter().map(String::as_str));
            keys.key_error("of", format_args!("names no channel with \"{name}\"")).with_help(help)
        }),
        Either::Second(index) => usize::try_from(index)
            .ok()
            .filter(|&index| index < count)
            .ok_or_else(|| keys.key_error("of", format_args!("has {index}, but the channels are 0 to {}", count - 1))),
    };
    let axes: Vec<usize> = match keys.optional::<Vec<_>>("of")? {
        Some(axes) if axes.is_empty() => return Err(keys.refuse("of", "at least one channel")),
        Some(axes) => axes.into_iter().map(find).collect::<Result<_>>()?,
        None => (0..count).collect(),
    };
    let keep = keys.get("keep", false)?;
    chain.sample_step(Opcode::Magnitude, [count, usize::from(keep)].into_iter().chain(axes).map(|word| word as u32), 0);

    chain.channels.truncate(if keep { count } else { 0 });
    let mut names = std::iter::once("magnitude".to_owned()).chain((2..).map(|number| format!("magnitude{number}")));
    let name = names.find(|name| !chain.channels.contains(name));
    chain.channels.extend(name);
    chain.widen_block(chain.channels.len());
    Ok(())
}

pub fn preemphasis(chain: &mut Chain, keys: &Keys) -> Result<()> {
    let coefficient: f64 = keys.get("coefficient", 0.97)?;
    if !(0.0..=1.0).contains(&coefficient) {
        return Err(keys.refuse("coefficient", "from 0 to 1"));
    }
    if chain.frames.is_none() {
        chain.sample_step(Opcode::EmphasizeSamples, [float(coefficient)], chain.channels.len());
        return Ok(());
    }
    map_signal(chain, keys, Opcode::Emphasize, &[float(coefficient)])
}

pub fn remove_dc(chain: &mut Chain, keys: &Keys) -> Result<()> {
    map_signal(chain, keys, Opcode::RemoveMean, &[])
}

fn map_signal(chain: &mut Chain, keys: &Keys, opcode: Opcode, table: &[u32]) -> Result<()> {
    chain.need_signal(keys)?;
    chain.settle();
    let call = chain.program.call(opcode, table.iter().copied());
    chain.map_rows(|program, row| program.apply(call, row, row.len));
    Ok(())
}
