//! `extract` over folders: what it adds to the kernels' own time, what a second thread gains, and its peak memory.

use std::hint::black_box;
use std::path::Path;
use std::process::Command;
use std::time::Duration;

use criterion::{BenchmarkGroup, Criterion, SamplingMode, measurement::WallTime};
use skewless::dataset::{self, ExtractOptions, Recording};
use skewless::{Features, Pipeline};
use skewless_tests::signals;

/// Makes this program extract from the folder and the number of files that follow, and print its peak memory.
const MEASURE_MEMORY: &str = "--measure-memory";

fn write_wav(path: &Path, samples: &[i16]) {
    let data: Vec<_> = samples.iter().flat_map(|sample| sample.to_le_bytes()).collect();
    let size = |extra: u32| (data.len() as u32 + extra).to_le_bytes();
    let mono_16_khz = b"WAVEfmt \x10\0\0\0\x01\0\x01\0\x80\x3e\0\0\0\x7d\0\0\x02\0\x10\0data";
    std::fs::write(path, [&b"RIFF"[..], &size(36), mono_16_khz, &size(0), &data].concat()).unwrap();
}

fn recordings(folder: &Path, files: usize) -> Vec<Recording> {
    (0..files).map(|index| Recording::new(folder.join(format!("{index}.wav")))).collect()
}

fn options(threads: usize) -> ExtractOptions {
    let mut options = ExtractOptions::default();
    options.threads = threads.try_into().ok();
    options
}

/// Each run writes a new file, since replacing the last would time how the file system frees it.
fn save(group: &mut BenchmarkGroup<'_, WallTime>, name: &str, recordings: &[Recording], threads: usize) {
    let pipeline = Pipeline::preset("mfcc").unwrap();
    group.bench_function(name, |bencher| {
        let save = |folder: &mut tempfile::TempDir| {
            dataset::save(folder.path().join("x.parquet"), &pipeline, recordings, &options(threads), &[], |_| Ok(()))
                .unwrap()
        };
        bencher.iter_batched_ref(|| tempfile::tempdir().unwrap(), save, criterion::BatchSize::PerIteration);
    });
}

fn group<'a>(criterion: &'a mut Criterion, name: String) -> BenchmarkGroup<'a, WallTime> {
    let mut group = criterion.benchmark_group(name);
    group.sample_size(10).sampling_mode(SamplingMode::Flat).warm_up_time(Duration::from_secs(1));
    group
}

/// Fills `folder` with `files` recordings of `seconds` each, and times `extract` over them.
fn time(criterion: &mut Criterion, folder: &Path, files: usize, seconds: usize) {
    let (pipeline, recordings) = (Pipeline::preset("mfcc").unwrap(), recordings(folder, files));
    let signal = signals::to_i16(&signals::voice(16_000 * seconds, 1));
    recordings.iter().for_each(|recording| write_wav(&recording.path, &signal));
    // Otherwise the disk would still be busy with these while it is timed.
    Command::new("sync").status().unwrap();

    let mut floors = group(criterion, format!("{files} files of {seconds} s"));
    floors.bench_function("kernels alone", |bencher| {
        let (mut extractor, mut features) = (pipeline.extractor(), Features::new(&pipeline));
        bencher.iter(|| {
            for _ in 0..files {
                features.clear();
                extractor.push(&signal[..], &mut features).unwrap();
                extractor.finish(black_box(&mut features)).unwrap();
            }
        });
    });
    floors.bench_function("file reads alone", |bencher| {
        bencher.iter(|| recordings.iter().map(|file| std::fs::read(&file.path).unwrap().len()).sum::<usize>());
    });
    floors.bench_function("extract to a callback", |bencher| {
        bencher.iter(|| dataset::extract(&pipeline, &recordings, &options(1), |_| Ok(())).unwrap());
    });
    save(&mut floors, "extract to Parquet", &recordings, 1);
    floors.finish();

    let mut threads = group(criterion, format!("{files} files of {seconds} s to Parquet"));
    save(&mut threads, "one thread", &recordings, 1);
    save(&mut threads, "two threads", &recordings, 2);
}

/// In a process of its own, on two threads.
fn measure_memory(folder: &Path, files: usize) {
    let (pipeline, recordings) = (Pipeline::preset("mfcc").unwrap(), recordings(folder, files));
    dataset::save(folder.join("x.parquet"), &pipeline, &recordings, &options(2), &[], |_| Ok(())).unwrap();
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:")).unwrap_or("known only on Linux");
    println!("peak memory for {files} files of 10 minutes: {}", peak.trim());
}

fn main() {
    if let [_, flag, folder, files] = &Vec::from_iter(std::env::args())[..]
        && flag == MEASURE_MEMORY
    {
        return measure_memory(folder.as_ref(), files.parse().unwrap());
    }
    let mut criterion = Criterion::default().configure_from_args();
    time(&mut criterion, tempfile::tempdir().unwrap().path(), 10_000, 1);
    let ten_hours = tempfile::tempdir().unwrap();
    time(&mut criterion, ten_hours.path(), 60, 600);
    for files in ["6", "60"] {
        let mut child = Command::new(std::env::current_exe().unwrap());
        assert!(child.arg(MEASURE_MEMORY).arg(ten_hours.path()).arg(files).status().unwrap().success());
    }
}
