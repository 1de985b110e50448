//! The host's extraction on one thread, beside the same MFCC built by hand around realfft.

#![allow(missing_docs)]

use std::f64::consts::PI;
use std::hint::black_box;
use std::sync::Arc;

use criterion::{Criterion, Throughput, criterion_group, criterion_main};
use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, f32x8, i32x8};
use realfft::num_complex::Complex;
use realfft::{RealFftPlanner, RealToComplex};
use skewless::{Features, Pipeline};
use skewless_tests::pipelines::Recording;
use skewless_tests::signals;

const SAMPLES: usize = 160_000;
const BANDS: usize = 40;

/// The peer: realfft, then mel, log and DCT in explicit 8-wide SIMD with fused multiply-adds, allocating nothing.
struct RealfftChain {
    fft: Arc<dyn RealToComplex<f32>>,
    window: Vec<f32>,
    /// Each band's first bin and its weights, in whole vectors.
    bands: Vec<(usize, Vec<[f32; 8]>)>,
    /// For each band, its weight in 16 coefficients.
    dct: Vec<[[f32; 8]; 2]>,
    frame: Vec<f32>,
    bins: Vec<Complex<f32>>,
    scratch: Vec<Complex<f32>>,
}

impl RealfftChain {
    fn new() -> Self {
        let fft = RealFftPlanner::new().plan_fft_forward(512);
        let mel = |hz: f64| (1.0 + hz / 700.0).ln();
        let step = (mel(8000.0) - mel(20.0)) / (BANDS + 1) as f64;
        let band = |band: usize| {
            let weight = |bin: usize| {
                (1.0 - ((mel(bin as f64 * 31.25) - mel(20.0)) / step - (band + 1) as f64).abs()).max(0.0) as f32
            };
            let live: Vec<usize> = (0..257).filter(|&bin| weight(bin) > 1e-9).collect();
            (live[0], live.chunks(8).map(|bins| std::array::from_fn(|i| weight(bins[0] + i))).collect())
        };
        let cosine = |band: usize, k: usize| {
            let gain = (if k == 0 { 1.0 } else { 2.0 } / BANDS as f64).sqrt();
            (gain * (PI * k as f64 * (band as f64 + 0.5) / BANDS as f64).cos()) as f32
        };
        Self {
            window: (0..400).map(|n| ((0.5 - 0.5 * (PI * f64::from(n) / 200.0).cos()) / 32768.0) as f32).collect(),
            bands: (0..BANDS).map(band).collect(),
            dct: (0..BANDS).map(|band| [0, 8].map(|first| std::array::from_fn(|k| cosine(band, first + k)))).collect(),
            frame: fft.make_input_vec(),
            bins: fft.make_output_vec(),
            scratch: fft.make_scratch_vec(),
            fft,
        }
    }

    #[inline(always)]
    fn run<S: Simd>(&mut self, simd: S, samples: &[i16], output: &mut Vec<f32>) {
        let (mut power, mut energies, zero) = ([0.0; 272], [0.0; BANDS], f32x8::splat(simd, 0.0));
        for frame in samples.windows(400).step_by(160) {
            for ((y, &x), weight) in self.frame.iter_mut().zip(frame).zip(&self.window) {
                *y = f32::from(x) * weight;
            }
            self.frame[400..].fill(0.0);
            self.fft.process_with_scratch(&mut self.frame, &mut self.bins, &mut self.scratch).unwrap();
            for (power, bin) in power.iter_mut().zip(&self.bins) {
                *power = bin.norm_sqr();
            }
            for (energy, (first, weights)) in energies.iter_mut().zip(&self.bands) {
                let mut sum = zero;
                for (&bins, &weights) in power[*first..].as_chunks().0.iter().zip(weights) {
                    sum = f32x8::load_array(simd, bins).mul_add(weights, sum);
                }
                *energy = sum.reduce_sum();
            }
            for energies in energies.as_chunks_mut().0 {
                *energies = ln(simd, f32x8::load_array(simd, *energies).max(1e-10)).to_array();
            }
            // Four sums for each half hide the latency of the multiply-add.
            let mut sums = [[zero; 2]; 4];
            for (energies, weights) in energies.as_chunks::<4>().0.iter().zip(self.dct.as_chunks::<4>().0) {
                for (part, half) in [(0, 0), (0, 1), (1, 0), (1, 1), (2, 0), (2, 1), (3, 0), (3, 1)] {
                    sums[part][half] =
                        f32x8::load_array(simd, weights[part][half]).mul_add(energies[part], sums[part][half]);
                }
            }
            output.extend_from_slice(&*(sums[0][0] + sums[1][0] + sums[2][0] + sums[3][0]));
            output.extend_from_slice(&(sums[0][1] + sums[1][1] + sums[2][1] + sums[3][1]).as_array()[..5]);
        }
    }
}

#[inline(always)]
fn ln<S: Simd>(simd: S, x: f32x8<S>) -> f32x8<S> {
    let bits: i32x8<S> = x.bitcast();
    let exponent = (bits - i32x8::splat(simd, 0x3F35_04F3)) >> 23;
    let mantissa: f32x8<S> = (bits - (exponent << 23)).bitcast();
    let s = (mantissa - 1.0) / (mantissa + 1.0);
    let series = (s * s).mul_add((s * s).mul_add((s * s).mul_add(2.0 / 7.0, 0.4), 2.0 / 3.0), 2.0);
    exponent.to_float::<f32x8<S>>().mul_add(std::f32::consts::LN_2, s * series)
}

fn mfcc(c: &mut Criterion) {
    let samples = signals::to_i16(&signals::voice(SAMPLES, 1));
    let (pipeline, mut peer, level) = (Pipeline::preset("mfcc").unwrap(), RealfftChain::new(), Level::new());
    let mut run_peer = |output: &mut Vec<f32>| {
        output.clear();
        dispatch!(level, simd => peer.run(simd, black_box(&samples), output));
    };
    let (mut theirs, mut ours) = (Vec::new(), pipeline.extract(&samples).unwrap());
    run_peer(&mut theirs);
    assert_eq!(theirs.len(), 13 * ours.len());
    assert!(theirs.iter().zip(ours.as_f32().unwrap()).all(|(a, b)| (a - b).abs() < 5e-4), "the peer does another job");

    let mut group = c.benchmark_group("mfcc");
    group.throughput(Throughput::Elements(ours.len() as u64));
    group.bench_function("realfft chain", |b| b.iter(|| run_peer(&mut theirs)));
    let mut extractor = pipeline.extractor();
    group.bench_function("skewless", |b| {
        b.iter(|| {
            ours.clear();
            extractor.push(black_box(&samples), &mut ours).and_then(|()| extractor.finish(&mut ours)).unwrap();
        });
    });
    group.finish();
}

/// Outputs per second, to see what a change does to each preset.
fn presets(c: &mut Criterion) {
    let mut group = c.benchmark_group("presets");
    group
        .sample_size(20)
        .warm_up_time(std::time::Duration::from_millis(300))
        .measurement_time(std::time::Duration::from_secs(1));
    for preset in skewless::presets() {
        let pipeline = Pipeline::preset(preset.name()).unwrap();
        let recording = Recording::new(&pipeline, &signals::voice(SAMPLES * pipeline.channels(), 1));
        let samples = recording.samples();
        let (mut extractor, mut features) = (pipeline.extractor(), Features::new(&pipeline));
        group.throughput(Throughput::Elements(pipeline.extract(samples).unwrap().len() as u64));
        group.bench_function(preset.name(), |b| {
            b.iter(|| {
                features.clear();
                extractor
                    .push(black_box(samples), &mut features)
                    .and_then(|()| extractor.finish(&mut features))
                    .unwrap();
            });
        });
    }
    group.finish();
}

criterion_group!(benches, mfcc, presets);
criterion_main!(benches);
