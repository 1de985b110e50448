//! The sizes and the order of batches.

use std::collections::HashMap;

use proptest::prelude::*;
use skewless::ErrorKind;
use skewless::batch::{Batch, ClassWeights, Leaf, Options, Schedule, Shuffle, Source};
use skewless::sparse::Csr;
use skewless::tree::Tree;

use crate::{assert_fails, cases, values};

fn sizes(rows: usize, options: Options) -> (usize, usize, Option<usize>) {
    let schedule = Schedule::new(rows, &options).unwrap();
    assert_eq!(schedule.order(0).len(), schedule.len());
    (schedule.batch_size(), schedule.len(), schedule.partial_batch_size())
}

#[test]
fn batch_sizes() {
    assert_eq!(sizes(100, Options::new()), (32, 4, Some(4)));
    assert_eq!(sizes(64, Options::new()), (32, 2, None));
    assert_eq!(sizes(100, Options::new().drop_last(true)), (32, 3, None));
    assert_eq!(sizes(31, Options::new().drop_last(true)), (32, 0, None));
    assert_eq!(sizes(34, Options::new().steps(5)), (7, 5, Some(6)));
    assert_eq!(sizes(3, Options::new().steps(5)), (1, 3, None));
    assert_eq!(sizes(34, Options::new().batch_size(10).steps(2)), (10, 4, Some(4)));
    assert_eq!(sizes(3, Options::new().batch_size(usize::MAX)), (usize::MAX, 1, Some(3)));
    assert_eq!(sizes(0, Options::new()), (32, 0, None));
    assert_eq!(sizes(0, Options::new().steps(5)), (1, 0, None));
}

#[test]
fn bad_options_and_batch_numbers_are_refused() {
    assert_fails(Schedule::new(4, &Options::new().batch_size(0)), ErrorKind::InvalidValue, &["batch_size"]);
    assert_fails(Schedule::new(4, &Options::new().steps(0)), ErrorKind::InvalidValue, &["steps"]);
    assert_fails("bach".parse::<Shuffle>(), ErrorKind::InvalidValue, &["\"bach\"", "\"batch\""]);
    assert_eq!("batch".parse::<Shuffle>().unwrap(), Shuffle::Batch);
    let batcher = Source::new(Leaf::vector([1, 2, 3])).batches(&Options::new().batch_size(2)).unwrap();
    assert_fails(batcher.epoch(0).get(2), ErrorKind::InvalidValue, &["no batch 2 among 2"]);
    assert_fails(batcher.epoch(0).get(usize::MAX), ErrorKind::InvalidValue, &["no batch"]);
    assert_fails(batcher.gather_into(&[3], &mut Batch::default()), ErrorKind::InvalidValue, &["no row 3"]);
}

fn order(rows: usize, batch_size: usize, shuffle: Shuffle, seed: u64, epoch: u64) -> Vec<usize> {
    let options = Options::new().batch_size(batch_size).shuffle(shuffle).seed(seed);
    Schedule::new(rows, &options).unwrap().order(epoch).rows().to_vec()
}

/// The manual's description of the shuffle, in Python.
const REFERENCE: &str = "
import sys
rows, size, seed, epoch = map(int, sys.argv[1:])
M = 2**64
def mix(z):
    z = (z ^ z >> 30) * 0xBF58476D1CE4E5B9 % M
    z = (z ^ z >> 27) * 0x94D049BB133111EB % M
    return z ^ z >> 31
state, order = mix((mix(seed) + epoch) % M), []
for start in range(0, rows, size):
    part = list(range(start, min(start + size, rows)))
    for i in range(len(part) - 1, 0, -1):
        while True:
            state = (state + 0x9E3779B97F4A7C15) % M
            j, low = divmod(mix(state) * (i + 1), M)
            if low >= M % (i + 1):
                break
        part[i], part[j] = part[j], part[i]
    order += part
print(order)
";

#[test]
fn the_order_follows_its_specification() {
    for (shuffle, group, seed, epoch) in [(Shuffle::Full, 1000, 7, 3), (Shuffle::Batch, 48, u64::MAX, u64::MAX)] {
        let expected = skewless_tests::python(REFERENCE, [1000, group, seed, epoch].map(|n| n.to_string()));
        assert_eq!(format!("{:?}", order(1000, 48, shuffle, seed, epoch)), expected.trim());
    }
}

/// Users resume training by these orders. They come from [`REFERENCE`], and may never change.
#[test]
fn the_order_is_pinned() {
    assert_eq!(order(10, 4, Shuffle::Full, 0, 0), [4, 9, 2, 5, 1, 7, 6, 0, 3, 8]);
    assert_eq!(order(10, 4, Shuffle::Full, 7, 1), [0, 1, 7, 6, 9, 5, 2, 4, 8, 3]);
    assert_eq!(order(10, 4, Shuffle::Batch, 7, 1), [0, 3, 2, 1, 4, 7, 6, 5, 8, 9]);
}

#[test]
fn seeds_and_epochs_give_unrelated_orders() {
    let orders = [(0, 0), (0, 1), (1, 0), (1, 1)].map(|(seed, epoch)| order(50, 8, Shuffle::Full, seed, epoch));
    assert_eq!(std::collections::HashSet::from(orders).len(), 4);
}

#[test]
fn every_permutation_is_equally_likely() {
    let mut counts = HashMap::new();
    (0..24_000).for_each(|epoch| *counts.entry(order(4, 4, Shuffle::Full, 5, epoch)).or_insert(0.0) += 1.0);
    let chi_squared: f64 = counts.values().map(|count| (count - 1000.0f64).powi(2) / 1000.0).sum();
    // With 23 degrees of freedom, one fair shuffle in a thousand exceeds 49.7.
    assert!(counts.len() == 24 && chi_squared < 49.7, "{chi_squared}");
}

#[test]
fn workers_can_share_an_epoch() {
    let options = Options::new().batch_size(7).shuffle(Shuffle::Full);
    let batcher = Source::new(Leaf::vector(Vec::from_iter(0..100))).batches(&options).unwrap();
    let (epoch, alone) = (batcher.epoch(2), Vec::from_iter(batcher.epoch(2).iter().map(Result::unwrap)));
    std::thread::scope(|scope| {
        for worker in 0..3 {
            let (epoch, alone) = (&epoch, &alone);
            let numbers = (worker..epoch.len()).step_by(3).rev();
            scope.spawn(move || numbers.for_each(|number| assert_eq!(epoch.get(number).unwrap(), alone[number])));
        }
    });
}

proptest! {
    #![proptest_config(cases(128))]

    #[test]
    fn every_row_appears_once_an_epoch_with_its_own_label_and_weight(
        rows in 0usize..120,
        size in 1usize..40,
        shuffle in prop::sample::select(vec![Shuffle::None, Shuffle::Batch, Shuffle::Full]),
        (by_steps, by_class, drop_last) in any::<(bool, bool, bool)>(),
        (seed, epoch) in any::<(u64, u64)>(),
    ) {
        let ids = Vec::from_iter(0..rows as u32);
        let lengths = Vec::from_iter((0..rows).map(|row| row % 4));
        let repeated = Vec::from_iter(ids.iter().flat_map(|&id| vec![id; id as usize % 4]));
        let diagonal = Csr::new([rows, rows], Vec::from_iter(0..=rows), Vec::from_iter(0..rows), &ids).unwrap();
        let x = Tree::tuple([Leaf::vector(&ids), Leaf::ragged(&repeated, &lengths, &[]).unwrap(), diagonal.into()]);
        let label = |id: u32| i64::from(id * 7 % 5);
        let weight = |id: u32| if by_class { label(id) as f32 / 8.0 } else { id as f32 };
        let source = Source::new(x).y(Leaf::vector(Vec::from_iter(ids.iter().copied().map(label))));
        let source = if by_class {
            source.class_weights(ClassWeights::new((0..5).map(|class| (class, class as f32 / 8.0))).unwrap())
        } else {
            source.sample_weights(Leaf::vector(Vec::from_iter(ids.iter().copied().map(weight))))
        };
        let options = if by_steps { Options::new().steps(size) } else { Options::new().batch_size(size) };
        let batcher = source.batches(&options.shuffle(shuffle).seed(seed).drop_last(drop_last)).unwrap();

        let (epoch, mut batch, mut seen) = (batcher.epoch(epoch), Batch::default(), vec![0; rows]);
        for number in 0..epoch.len() {
            epoch.get_into(number, &mut batch).unwrap();
            let x = batch.x.leaves();
            let (ragged, sparse) = (x[1].as_ragged::<u32>().unwrap(), x[2].as_csr::<u32>().unwrap());
            for (position, &id) in x[0].as_slice::<u32>().unwrap().iter().enumerate() {
                seen[id as usize] += 1;
                prop_assert_eq!(batch.rows[position], id as usize);
                prop_assert_eq!(ragged.get(position).unwrap().into_storage(), vec![id; id as usize % 4]);
                prop_assert_eq!(sparse.row(position), Some((&[id as usize][..], &[id][..])));
                prop_assert_eq!(values::<i64>(&batch.y)[position], label(id));
                prop_assert_eq!(values::<f32>(&batch.weights)[position], weight(id));
            }
        }
        let batch_size = if by_steps { rows.div_ceil(size).max(1) } else { size };
        let dropped = if drop_last { rows % batch_size } else { 0 };
        prop_assert_eq!(seen.iter().filter(|&&count| count == 1).count(), rows - dropped);
        prop_assert_eq!(seen.iter().sum::<usize>(), rows - dropped);
    }
}
