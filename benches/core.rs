//! The core library, each part beside a baseline: SciPy for windows, and otherwise the unchecked loop that one would
//! write by hand, so that the ratio is the price of the checks.

use std::hint::black_box;
use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use criterion::{Criterion, criterion_group, criterion_main};
use skewless_core::categorical::{OneHot, Smoothing};
use skewless_core::dtype::DType;
use skewless_core::sequence::Ragged;
use skewless_core::spec;
use skewless_core::tensor::{Quantization, Tensor};
use skewless_core::window::{Parameters, Window};
use skewless_tests::python_path;
use skewless_tests::signals::noise;

/// Python, kept running so that it times SciPy whenever criterion asks.
struct SciPy(Child);

impl SciPy {
    fn start() -> Self {
        let script = "
import sys, timeit
from scipy.signal import windows
windows.povey = lambda M: windows.hann(M) ** 0.85
for line in sys.stdin:
    runs, call = line.split(' ', 1)
    print(timeit.timeit(call, number=int(runs), globals=vars(windows)), flush=True)";
        let python =
            Command::new(python_path()).args(["-c", script]).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn();
        Self(python.expect("`cargo xtask bench` installs Python and SciPy"))
    }

    fn time(&mut self, runs: u64, call: &str) -> Duration {
        writeln!(self.0.stdin.as_ref().unwrap(), "{runs} {call}").unwrap();
        let mut seconds = String::new();
        BufReader::new(self.0.stdout.as_mut().unwrap()).read_line(&mut seconds).unwrap();
        Duration::from_secs_f64(seconds.trim().parse().expect("SciPy failed"))
    }
}

impl Drop for SciPy {
    fn drop(&mut self) {
        // Waiting closes Python's input, which ends it.
        let _ = self.0.wait();
    }
}

/// Both sides check the parameters, allocate, and compute 4,096 values in f64.
fn windows(criterion: &mut Criterion) {
    let mut scipy = SciPy::start();
    scipy.time(1, "hann(8)");
    for name in Window::names() {
        let mut given = Parameters::default();
        let arguments = match name {
            "exponential" => format!("tau={}", given.tau.insert(500.0)),
            "gaussian" => format!("std={}", given.std.insert(500.0)),
            "general_cosine" => format!("a={:?}", given.coefficients.insert(&[0.46, 0.23, 0.31])),
            "general_gaussian" => format!("p={}, sig={}", given.p.insert(1.5), given.sig.insert(700.0)),
            "general_hamming" | "tukey" => format!("alpha={}", given.alpha.insert(0.5)),
            "kaiser" => format!("beta={}", given.beta.insert(12.0)),
            _ => String::new(),
        };
        let mut group = criterion.benchmark_group(format!("{name} 4096"));
        group.bench_function("skewless", |bencher| {
            bencher.iter(|| {
                let mut values = vec![0.0f64; 4096];
                Window::from_name(black_box(name), true, given).unwrap().fill(&mut values);
                values
            })
        });
        let call = format!("{name}(4096, {arguments})");
        group.bench_function("scipy", |bencher| bencher.iter_custom(|runs| scipy.time(runs, &call)));
    }
}

/// Times `ours` and `by_hand`, which must write the same `len` values.
fn compare<T: Copy + Default + PartialEq>(
    criterion: &mut Criterion,
    name: &str,
    len: usize,
    ours: impl Fn(&mut [T]),
    by_hand: impl Fn(&mut [T]),
) {
    let (mut out, mut expected) = (vec![T::default(); len], vec![T::default(); len]);
    ours(&mut out);
    by_hand(&mut expected);
    assert!(out == expected, "the two sides of \"{name}\" differ");
    let mut group = criterion.benchmark_group(name);
    group.bench_function("skewless", |bencher| bencher.iter(|| ours(black_box(&mut out))));
    group.bench_function("by hand", |bencher| bencher.iter(|| by_hand(black_box(&mut out))));
}

fn tensors(criterion: &mut Criterion) {
    let values = Vec::from_iter(noise(1960, 1).iter().map(|&value| 100.0 * value as f32));
    let features = Tensor::from_dims(&values[..], &[49, 40]).unwrap();

    let (scale, zero_point) = black_box((0.58, 83));
    let ours = |out: &mut [i8]| _ = features.quantize(Quantization::new(scale, zero_point).unwrap(), out).unwrap();
    compare(criterion, "quantize 49 x 40", 1960, ours, |out| {
        out.iter_mut().zip(&values).for_each(|(q, x)| *q = ((x / scale).round() + f32::from(zero_point)) as i8);
    });

    let samples = Tensor::vector(Vec::from_iter(values.iter().map(|&value| value as i16)));
    let ours = |out: &mut [f32]| _ = samples.cast(out).unwrap();
    compare(criterion, "cast 1960 i16 to f32", 1960, ours, |out| {
        out.iter_mut().zip(samples.as_slice()).for_each(|(x, &sample)| *x = sample.into());
    });

    let ours = |out: &mut [f32]| _ = Tensor::stack(&[features; 32], out).unwrap();
    compare(criterion, "stack 32 of 49 x 40", 32 * 1960, ours, |out| {
        out.chunks_mut(1960).for_each(|part| part.copy_from_slice(&values));
    });

    let input = || black_box((&[8, 49, 40][..], DType::F32));
    let ours = |out: &mut [bool]| {
        let (dims, dtype) = input();
        out[0] = spec!("batch, 49, 40", f32).validate_parts(dims, dtype).is_ok();
    };
    compare(criterion, "check a spec", 1, ours, |out| out[0] = matches!(input(), ([_, 49, 40], DType::F32)));
}

fn one_hot(criterion: &mut Criterion) {
    let labels = Tensor::vector(Vec::from_iter((0..1024i64).map(|index| index * 7 % 35)));
    let ours = |out: &mut [f32]| _ = OneHot::new(35, Smoothing::None).unwrap().encode(&labels, out).unwrap();
    compare(criterion, "one-hot 1024 of 35 classes", 1024 * 35, ours, |out| {
        out.fill(0.0);
        out.chunks_mut(35).zip(labels.as_slice()).for_each(|(row, &label)| row[label as usize] = 1.0);
    });
}

fn padding(criterion: &mut Criterion) {
    let lengths = Vec::from_iter((0..64).map(|index| 100 - index * 37 % 64));
    let rows = lengths.iter().sum();
    let data = Tensor::from_dims(Vec::from_iter((0..rows * 40).map(|index| index as f32)), &[rows, 40]).unwrap();
    let ragged = Ragged::new(data, &lengths).unwrap();
    let ours = |out: &mut [f32]| _ = ragged.to_padded(0.0, out, &mut [0; 64], &mut [0; 64]).unwrap();
    compare(criterion, "pad 64 sequences to 100 x 40", 100 * 64 * 40, ours, |out| {
        let mut rest = ragged.data().as_slice();
        let mut sequences = Vec::from_iter(lengths.iter().map(|length| rest.split_off(..length * 40).unwrap()));
        sequences.sort_by_key(|sequence| std::cmp::Reverse(sequence.len()));
        out.fill(0.0);
        for (column, sequence) in sequences.iter().enumerate() {
            for (step, row) in sequence.chunks(40).enumerate() {
                out[(step * 64 + column) * 40..][..40].copy_from_slice(row);
            }
        }
    });
}

fn brief() -> Criterion {
    Criterion::default()
        .warm_up_time(Duration::from_millis(200))
        .measurement_time(Duration::from_secs(1))
        .sample_size(20)
}

criterion_group!(name = benches; config = brief(); targets = windows, tensors, one_hot, padding);
criterion_main!(benches);
