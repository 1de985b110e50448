//! `deltas` and `stack`: stages that remember earlier frames.

use skewless_core::__private::{MAX_HOP, MAX_WORDS, Opcode, StackFill};
use skewless_core::dtype::DType;

use super::{Chain, Keys, Result, too_large};
use crate::compile::chain::Domain;
use crate::compile::program::{Role, float};

const MAX_FRAMES: usize = 16_384;

pub fn deltas(chain: &mut Chain, keys: &Keys) -> Result<()> {
    chain.need_sequence(keys)?;
    chain.need_floats(keys)?;
    let (order, width) = (keys.count("order", 1..=2, 1)?, keys.count("width", 3..=99, 5)?);
    if width % 2 == 0 {
        return Err(keys.refuse("width", "odd"));
    }
    if chain.value.names.iter().any(|name| name.starts_with("delta_")) {
        return Err(keys
            .error("these features already have deltas")
            .with_help("use one `deltas` stage with order = 2"));
    }
    let (reach, rows, count) = (width / 2, chain.value.rows.len(), chain.width());
    let gain = 1.0 / (1..=reach).map(|n| (2 * n * n) as f64).sum::<f64>();
    for prefix in ["delta_", "delta2_"].into_iter().take(order) {
        let input = chain.whole();
        let sizes = [rows, chain.width(), count, reach].map(|size| size as u32);
        let call = chain.program.call(Opcode::Deltas, sizes.into_iter().chain([float(gain)]));
        let result_len = input.len + rows * count;
        let state = chain.program.buffer(Role::State, result_len + 2 + width * input.len);
        if state.len > MAX_WORDS {
            return Err(too_large(keys));
        }
        chain.program.step(call, input, state);
        chain.value.rows = state.slice(0..result_len).split(rows);
        let names: Vec<String> = chain.value.names[..count].iter().map(|name| format!("{prefix}{name}")).collect();
        chain.value.names.extend(names);
        chain.wait += reach;
    }
    (chain.value.domain, chain.value.is_checked) = (Domain::Features, false);
    Ok(())
}

pub fn stack(chain: &mut Chain, keys: &Keys) -> Result<()> {
    chain.need_sequence(keys)?;
    chain.settle();
    let (frames, hop) = (keys.count("frames", 1..=MAX_FRAMES, None)?, keys.count("hop", 1..=MAX_HOP, 1)?);
    let fill = keys.choice("fill", &[("zeros", StackFill::Zeros), ("edge", StackFill::Edge)])?;
    let fill = keys.choice("pad", &[("none", StackFill::Nothing), ("end", fill)])?;
    if fill == StackFill::Nothing && keys.has("fill") {
        return Err(keys.key_error("fill", "needs `pad` too"));
    }
    let frame_bytes = chain.channel_rows() * chain.width() * chain.value.dtype.size();
    let len = (frames * frame_bytes).div_ceil(4);
    if len > MAX_WORDS {
        return Err(too_large(keys));
    }

    // One frame is cheaper to check than the whole stack.
    chain.check_finite();
    let input = chain.whole();
    let call = chain.program.call(
        Opcode::Stack,
        [frames, hop, frame_bytes, fill as usize, usize::from(chain.zero_point as u8)].map(|word| word as u32),
    );
    let state = chain.program.buffer(Role::State, len + 3);
    chain.program.step(call, input, state);
    // Packed bytes have no rows of whole words.
    let rows = if chain.value.dtype == DType::I8 { 1 } else { frames * chain.value.rows.len() };
    chain.value.rows = state.slice(0..len).split(rows);
    chain.stack = Some((frames, hop));
    chain.wait += frames - 1;
    Ok(())
}
