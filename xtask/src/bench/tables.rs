//! The header of each peer: its sizes, and its tables, computed here from their definitions.

use std::f64::consts::{PI, TAU};

const RATE: f64 = 16_000.0;
const FFT: usize = 512;
const BANDS: usize = 40;
const COEFFICIENTS: usize = 13;

pub fn lean_chain() -> String {
    mfcc(400, 160, 0.5, 0.5f64.sqrt())
}

pub fn arm_mfcc() -> String {
    mfcc(512, 256, 0.54, 1.0)
}

pub fn motion_chain() -> String {
    sizes("float", 3, 128, 64, 3 * (4 + 8)) + &floats("window", cosine_window(128, 0.5))
}

/// 40 HTK bands over 20 to 8000 Hz with triangles in mel, and a DCT-II whose first row is scaled by `first_row`.
fn mfcc(frame: usize, hop: usize, window_mean: f64, first_row: f64) -> String {
    let mel = |hertz: f64| (hertz / 700.0).ln_1p();
    let step = (mel(8000.0) - mel(20.0)) / (BANDS + 1) as f64;
    let (mut starts, mut lengths, mut weights) = (Vec::new(), Vec::new(), Vec::new());
    for band in 1..=BANDS {
        let weight = |bin: usize| 1.0 - ((mel(bin as f64 * RATE / FFT as f64) - mel(20.0)) / step - band as f64).abs();
        let bins: Vec<usize> = (0..FFT / 2).filter(|&bin| weight(bin) > 0.0).collect();
        starts.push(bins[0]);
        lengths.push(bins.len());
        weights.extend(bins.into_iter().map(weight));
    }
    let dct = (0..COEFFICIENTS * BANDS).map(|index| {
        let (row, band) = ((index / BANDS) as f64, (index % BANDS) as f64);
        let scale = (2.0 / BANDS as f64).sqrt() * if row == 0.0 { first_row } else { 1.0 };
        scale * (PI * row * (band + 0.5) / BANDS as f64).cos()
    });
    [
        sizes("int16_t", 1, frame, hop, COEFFICIENTS),
        format!("enum {{ FFT = {FFT}, BANDS = {BANDS} }};\n"),
        floats("window", cosine_window(frame, window_mean)),
        integers("mel_starts", starts),
        integers("mel_lengths", lengths),
        floats("mel_weights", weights),
        floats("dct", dct),
    ]
    .concat()
}

/// Periodic. A mean of 0.5 is Hann's and 0.54 is Hamming's.
fn cosine_window(len: usize, mean: f64) -> impl Iterator<Item = f64> {
    (0..len).map(move |index| mean - (1.0 - mean) * (TAU * index as f64 / len as f64).cos())
}

fn sizes(sample: &str, channels: usize, frame: usize, hop: usize, features: usize) -> String {
    let sizes = format!("CHANNELS = {channels}, FRAME = {frame}, HOP = {hop}, FEATURES = {features}");
    format!("typedef {sample} sample_t;\nenum {{ {sizes} }};\n")
}

fn floats(name: &str, values: impl IntoIterator<Item = f64>) -> String {
    array("float", name, values.into_iter().map(|value| format!("{:e}f", value as f32)))
}

fn integers(name: &str, values: impl IntoIterator<Item = usize>) -> String {
    array("uint32_t", name, values.into_iter().map(|value| value.to_string()))
}

fn array(element: &str, name: &str, values: impl Iterator<Item = String>) -> String {
    format!("static const {element} {name}[] = {{{}}};\n", values.collect::<Vec<_>>().join(", "))
}
