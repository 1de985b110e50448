//! The log reader beside `pandas.read_csv`, and what `extract` adds to the kernels' own time.

use std::fmt::Write;
use std::hint::black_box;
use std::path::Path;
use std::time::Duration;

use criterion::{Criterion, SamplingMode, Throughput, criterion_group, criterion_main};
use skewless::Pipeline;
use skewless::dataset::{self, ExtractOptions, Recording};
use skewless::io::{ReadOptions, Reader};
use skewless_tests::{python, signals};

const ROWS: usize = 1_000_000;

/// Times only the reading, after one read to warm up.
const PANDAS: &str = r#"
import sys, time, pandas
path, separator, decimal, repeats = sys.argv[1:]
def read():
    return pandas.read_csv(path, sep=separator, decimal=decimal, dtype=dict.fromkeys("xyz", "float32"))
read()
start = time.perf_counter()
for _ in range(int(repeats)):
    read()
print(time.perf_counter() - start)
"#;

fn logs(criterion: &mut Criterion) {
    let input = r#"{ rate = 100, channels = ["x", "y", "z"], dtype = "f32" }"#;
    let pipeline = Pipeline::from_toml(&format!("edition = 1\ninput = {input}\nstages = []")).unwrap();
    let (mut timed, mut untimed) = (String::from("time (s),x,y,z\n"), String::from("x,y,z\n"));
    for (row, xyz) in signals::noise(3 * ROWS, 1).chunks(3).enumerate() {
        let cells = format!("{:.6},{:.6},{:.6}", xyz[0], xyz[1], 9.81 + xyz[2]);
        writeln!(timed, "{:.2},{cells}", row as f64 / 100.0).unwrap();
        writeln!(untimed, "{cells}").unwrap();
    }
    let continental = timed.replace(',', ";").replace('.', ",");

    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("log.csv");
    for (name, text, separator, decimal) in [
        ("csv", untimed, ",", "."),
        ("csv with times", timed, ",", "."),
        ("csv with decimal commas", continental, ";", ","),
    ] {
        std::fs::write(&path, text).unwrap();
        let mut group = criterion.benchmark_group(name);
        group.throughput(Throughput::Elements(ROWS as u64)).sample_size(10).sampling_mode(SamplingMode::Flat);
        group.bench_function("skewless", |bencher| {
            bencher.iter(|| {
                let mut reader = Reader::open(&path, &pipeline, &ReadOptions::default()).unwrap();
                while let Some(block) = reader.read().unwrap() {
                    black_box(block);
                }
            });
        });
        group.bench_function("pandas", |bencher| {
            bencher.iter_custom(|repeats| {
                let seconds = python(PANDAS, [path.to_str().unwrap(), separator, decimal, &repeats.to_string()]);
                Duration::from_secs_f64(seconds.trim().parse().unwrap())
            });
        });
    }
}

fn write_wav(path: &Path, samples: &[i16]) {
    let data: Vec<_> = samples.iter().flat_map(|sample| sample.to_le_bytes()).collect();
    let size = |extra: u32| (data.len() as u32 + extra).to_le_bytes();
    let mono_16_khz = b"WAVEfmt \x10\0\0\0\x01\0\x01\0\x80\x3e\0\0\0\x7d\0\0\x02\0\x10\0data";
    std::fs::write(path, [&b"RIFF"[..], &size(36), mono_16_khz, &size(0), &data].concat()).unwrap();
}

/// `extract` over `files` recordings of `seconds` each, beside its two floors: the kernels, and reading the bytes.
fn folder(criterion: &mut Criterion, files: usize, seconds: usize) {
    let (folder, pipeline) = (tempfile::tempdir().unwrap(), Pipeline::preset("mfcc").unwrap());
    let signal = signals::to_i16(&signals::voice(16_000 * seconds, 1));
    let recordings: Vec<_> =
        (0..files).map(|index| Recording::new(folder.path().join(format!("{index}.wav")))).collect();
    recordings.iter().for_each(|recording| write_wav(&recording.path, &signal));

    let mut group = criterion.benchmark_group(format!("extract {files} x {seconds} s"));
    group.sample_size(10).sampling_mode(SamplingMode::Flat);
    group.bench_function("kernels alone", |bencher| {
        let (mut extractor, mut features) = (pipeline.extractor(), skewless::Features::new(&pipeline));
        bencher.iter(|| {
            for _ in 0..files {
                features.clear();
                extractor.push(&signal[..], &mut features).unwrap();
                extractor.finish(black_box(&mut features)).unwrap();
            }
        });
    });
    group.bench_function("file reads alone", |bencher| {
        bencher
            .iter(|| recordings.iter().map(|recording| std::fs::read(&recording.path).unwrap().len()).sum::<usize>());
    });
    let output = folder.path().join("features.parquet");
    for threads in [1, 2] {
        let mut options = ExtractOptions::default();
        options.threads = threads.try_into().ok();
        group.bench_function(format!("to a callback, threads = {threads}"), |bencher| {
            bencher.iter(|| dataset::extract(&pipeline, &recordings, &options, |_| Ok(())).unwrap());
        });
        group.bench_function(format!("to Parquet, threads = {threads}"), |bencher| {
            bencher.iter(|| dataset::save(&output, &pipeline, &recordings, &options, &[], |_| Ok(())).unwrap());
        });
    }
}

fn folders(criterion: &mut Criterion) {
    folder(criterion, 10_000, 1);
    folder(criterion, 60, 180);
}

criterion_group!(benches, logs, folders);
criterion_main!(benches);
