//! The log reader beside `pandas.read_csv`.

use std::fmt::Write;
use std::hint::black_box;
use std::time::Duration;

use criterion::{Criterion, SamplingMode, Throughput, criterion_group, criterion_main};
use skewless::Pipeline;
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

criterion_group!(benches, logs);
criterion_main!(benches);
