//! `frame`: cutting the stream into frames.

use skewless_core::__private::{MAX_HOP, MAX_WORDS, Padding};

use super::{Chain, Keys, Result, too_large};
use crate::compile::chain::Domain;

/// The most samples in a frame.
const MAX_LENGTH: usize = 65_536;

pub fn frame(chain: &mut Chain, keys: &Keys) -> Result<()> {
    if chain.has_row_per_channel {
        return Err(keys.error("the samples are already framed").with_help("use `stack` to group frames"));
    }
    chain.need_samples(keys)?;
    let length = keys.count("length", 1..=MAX_LENGTH, None)?;
    let hop = keys.count("hop", 1..=MAX_HOP, length)?;
    let pad =
        keys.choice("pad", &[("none", Padding::None), ("end", Padding::End), ("center", Padding::CenterZeros)])?;
    let padding = match (pad, keys.choice("fill", &[("zeros", false), ("reflect", true)])?) {
        (Padding::CenterZeros, true) => Padding::CenterReflect,
        (Padding::None, _) if keys.has("fill") => return Err(keys.key_error("fill", "needs `pad` too")),
        (_, true) => return Err(keys.key_error("fill", "can be \"reflect\" only with pad = \"center\"")),
        (pad, false) => pad,
    };
    if length * chain.channels.len() > MAX_WORDS {
        return Err(too_large(keys));
    }
    chain.start_frames(length, hop, padding);
    chain.has_row_per_channel = true;
    chain.number_features("sample", length);
    chain.value.domain = Domain::Time;
    Ok(())
}
