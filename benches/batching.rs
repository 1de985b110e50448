//! An epoch of batches beside a plain copy of the same rows, gathering sparse rows beside sprs, and writing a feature
//! file beside computing its features.

use std::hint::black_box;

use criterion::{Criterion, SamplingMode, Throughput, criterion_group, criterion_main};
use skewless::arrow::{Column, Dense};
use skewless::batch::{Batch, Batcher, Leaf, Options, Schedule, Shuffle, Source, gather_rows};
use skewless::feature_file::{Origin, Writer};
use skewless::sparse::Csr;
use skewless::tensor::Tensor;
use skewless::tree::Tree;
use skewless::{Features, Pipeline};
use skewless_tests::signals;
use sprs::CsMat;

const ROWS: usize = 200_000;
const ROW_LEN: usize = 490;
const BATCH_SIZE: usize = 256;

const SPARSE_COLUMNS: usize = 10_000;
const ENTRIES_PER_ROW: usize = 25;

fn options() -> Options {
    Options::new().batch_size(BATCH_SIZE).shuffle(Shuffle::Full)
}

/// One epoch a call, with its shuffle.
fn epochs(batcher: Batcher<'_>) -> impl FnMut() {
    let (mut numbers, mut batch) = (0.., Batch::default());
    move || {
        let epoch = batcher.epoch(numbers.next().unwrap());
        for number in 0..epoch.len() {
            epoch.get_into(number, &mut batch).unwrap();
            black_box(&batch);
        }
    }
}

/// Like [`epochs`], for code that takes row numbers.
fn orders(mut gather: impl FnMut(&[usize])) -> impl FnMut() {
    let (mut numbers, schedule) = (0.., Schedule::new(ROWS, &options()).unwrap());
    move || schedule.order(numbers.next().unwrap()).iter().for_each(&mut gather)
}

fn compare(criterion: &mut Criterion, name: &str, contenders: &mut [(&str, &mut dyn FnMut())]) {
    let mut group = criterion.benchmark_group(name);
    group.throughput(Throughput::Elements(ROWS as u64)).sampling_mode(SamplingMode::Flat).sample_size(20);
    for (name, epoch) in contenders {
        group.bench_function(*name, |bencher| bencher.iter(&mut *epoch));
    }
}

fn dense(criterion: &mut Criterion) {
    // Every contender reads this one allocation, which Arrow takes over.
    let values = Vec::from_iter((0..ROWS * ROW_LEN).map(|index| index as f32));
    let dense = Dense::from(Tensor::from_dims(values, &[ROWS, ROW_LEN]).unwrap());
    let values = dense.as_tensor::<f32>().unwrap().into_storage();
    let batcher = |leaf: skewless::Result<_>| Source::new(Tree::Leaf(leaf.unwrap())).batches(&options()).unwrap();
    let [mut copy, mut gathered] = [(); 2].map(|()| vec![0f32; BATCH_SIZE * ROW_LEN]);

    let mut memcpy = || {
        for batch in values.chunks(BATCH_SIZE * ROW_LEN) {
            copy[..batch.len()].copy_from_slice(batch);
            black_box(&mut copy);
        }
    };
    let mut into_buffer = orders(|rows| {
        gather_rows(values, ROW_LEN, rows, &mut gathered[..rows.len() * ROW_LEN]).unwrap();
        black_box(&mut gathered);
    });
    let mut shuffled = epochs(batcher(Leaf::dense(values, &[ROWS, ROW_LEN])));
    let mut arrow = epochs(batcher(Column::try_from(dense.clone()).unwrap().to_leaf()));
    compare(
        criterion,
        "dense",
        &mut [
            ("sequential memcpy", &mut memcpy),
            ("shuffled batches", &mut shuffled),
            ("shuffled batches of an Arrow column", &mut arrow),
            ("gather_rows", &mut into_buffer),
        ],
    );
}

fn sparse(criterion: &mut Criterion) {
    let band = SPARSE_COLUMNS / ENTRIES_PER_ROW;
    let columns = (0..ROWS * ENTRIES_PER_ROW).map(|entry| entry % ENTRIES_PER_ROW * band + entry * 7919 % band);
    let offsets = (0..=ROWS).map(|row| row * ENTRIES_PER_ROW).collect();
    let matrix = CsMat::new((ROWS, SPARSE_COLUMNS), offsets, columns.collect(), vec![1f32; ROWS * ENTRIES_PER_ROW]);
    let csr = Csr::from_sprs(matrix.view()).unwrap();

    // sprs has no gather of its own. This is its quickest way to build one: rows appended into reserved memory.
    let mut sprs = orders(|rows| {
        let mut batch = CsMat::empty(sprs::CSR, SPARSE_COLUMNS);
        batch.reserve_outer_dim(rows.len());
        batch.reserve_nnz(rows.len() * ENTRIES_PER_ROW);
        black_box(rows.iter().fold(batch, |batch, &row| batch.append_outer_csvec(matrix.outer_view(row).unwrap())));
    });
    let mut gather = orders(|rows| drop(black_box(csr.gather(rows).unwrap())));
    let mut shuffled = epochs(Source::new(Leaf::from(&csr)).batches(&options()).unwrap());
    compare(criterion, "csr", &mut [("sprs", &mut sprs), ("gather", &mut gather), ("shuffled batches", &mut shuffled)]);
}

fn feature_file(criterion: &mut Criterion) {
    let pipeline = Pipeline::preset("mfcc").unwrap();
    let audio = signals::to_i16(&signals::voice(400 + 99 * 160, 1));
    let (mut extractor, mut scratch) = (pipeline.extractor(), Features::new(&pipeline));
    let features = pipeline.extract(&audio[..]).unwrap();
    let paths = Vec::from_iter((0..ROWS / features.len()).map(|number| format!("recordings/yes/{number}.wav")));
    let mut extract = || {
        for _ in &paths {
            scratch.clear();
            extractor.push(&audio[..], &mut scratch).and_then(|()| extractor.finish(&mut scratch)).unwrap();
        }
    };
    let mut write = || {
        let mut writer = Writer::new(std::io::sink(), &pipeline, &[]).unwrap();
        for path in &paths {
            let mut origin = Origin::new(path);
            (origin.label, origin.split) = (Some("yes"), Some("train"));
            writer.write(&origin, &features).unwrap();
        }
        writer.finish().unwrap();
    };
    compare(criterion, "feature file", &mut [("kernels alone", &mut extract), ("write", &mut write)]);
}

criterion_group!(benches, dense, sparse, feature_file);
criterion_main!(benches);
