//! The built-in signal.

use std::f64::consts::TAU;
use std::fs;
use std::path::Path;

use anyhow::{Context, Result};

const RATE: u32 = 16_000;

/// `len` samples at 16 kHz, as little-endian `i16`: a tone with overtones that rises each second, over broadband noise.
///
/// Software floats take longer on some values than on others, so costs are measured on something like a voice.
pub fn generate(len: usize) -> Vec<u8> {
    let mut state: u32 = 1;
    let sample = |index: usize| {
        state = state.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        let time = (index % RATE as usize) as f64 / f64::from(RATE);
        let phase = TAU * (150.0 + 500.0 * time) * time;
        let tone: f64 = [1.0, 2.0, 3.0, 5.0].iter().map(|harmonic| (harmonic * phase).sin() / harmonic).sum();
        let noise = f64::from(state) / f64::from(u32::MAX) - 0.5;
        ((10_000.0 * tone + 2_000.0 * noise) as i16).to_le_bytes()
    };
    (0..len).flat_map(sample).collect()
}

/// Writes `samples`, from [`generate`], as a WAV file.
pub fn write_wav(path: &Path, samples: &[u8]) -> Result<()> {
    let len = u32::try_from(samples.len())?;
    let [pcm, channels, frame_bytes, bits] = [1, 1, 2, 16].map(u16::to_le_bytes);
    let [riff_len, format_len, rate, byte_rate, len] = [36 + len, 16, RATE, 2 * RATE, len].map(u32::to_le_bytes);
    let format = [&pcm[..], &channels, &rate, &byte_rate, &frame_bytes, &bits].concat();
    let file = [&b"RIFF"[..], &riff_len, b"WAVEfmt ", &format_len, &format, b"data", &len, samples].concat();
    fs::write(path, file).with_context(|| format!("cannot write {}", path.display()))
}
