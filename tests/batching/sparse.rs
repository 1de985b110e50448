//! COO and CSR.

use ndarray::{ArrayD, Axis, array};
use proptest::prelude::*;
use skewless::ErrorKind::{InvalidValue, Limit, Mismatch};
use skewless::batch::Leaf;
use skewless::sparse::{Coo, Csr};
use skewless::tensor::Tensor;
use sprs::{CsMat, TriMat};

use crate::{assert_fails, cases};

#[test]
fn malformed_coordinates_are_refused() {
    assert_fails(Coo::new(&[2, 2], vec![0, 1, 1], vec![1, 2]), Mismatch, &["3 indices", "2 for each of 2"]);
    assert_fails(Coo::new(&[2, 3], vec![0, 1, 1, 3], vec![1, 2]), InvalidValue, &["entry 1", "3 on axis 1"]);
    assert_fails(Coo::new(&[2], vec![-1i64], vec![1]), InvalidValue, &["-1"]);
}

#[test]
fn malformed_compressed_rows_are_refused() {
    let csr = |offsets: &[i32], columns: &[i32]| Csr::new([2, 3], offsets, columns, &[1f32, 2.0]).map(drop);
    csr(&[0, 0, 2], &[2, 2]).unwrap();
    assert_fails(csr(&[], &[0, 1]), Mismatch, &["0 offsets"]);
    assert_fails(csr(&[0, 2], &[0, 1]), Mismatch, &["2 offsets"]);
    assert_fails(csr(&[0, 1, 2], &[0]), Mismatch, &["1 column indices for 2"]);
    assert_fails(csr(&[1, 1, 2], &[0, 1]), Mismatch, &["from 1 to 2"]);
    assert_fails(csr(&[0, 1, 1], &[0, 1]), Mismatch, &["from 0 to 1"]);
    assert_fails(csr(&[0, 3, 2], &[0, 1]), InvalidValue, &["row 1 fall from 3 to 2"]);
    assert_fails(csr(&[0, -1, 2], &[0, 1]), InvalidValue, &["row 0"]);
    assert_fails(csr(&[0, 1, 2], &[0, 3]), InvalidValue, &["entry 1"]);
}

#[test]
fn sums_never_wrap() {
    let coo = Coo::new(&[1, 2], vec![0, 1, 0, 1], vec![100i8, 100]).unwrap();
    assert_fails(coo.to_dense(), InvalidValue, &["[0, 1] overflows i8"]);
    assert_fails(coo.to_canonical(), InvalidValue, &["[0, 1] overflows i8"]);
    assert_fails(coo.to_csr().unwrap().to_dense(), InvalidValue, &["[0, 1] overflows i8"]);
    let flags = Coo::new(&[3], vec![0, 0, 2, 2], vec![true, true, true, false]).unwrap();
    assert_eq!(flags.to_dense().unwrap().as_slice(), [true, false, true]);
}

#[test]
fn extreme_shapes() {
    let scalar = Coo::<_, usize>::new(&[], vec![], vec![2, 3]).unwrap();
    assert_eq!(scalar.to_dense().unwrap().as_slice(), [5]);
    assert_fails(scalar.gather(&[]), InvalidValue, &["scalar"]);
    let huge = Coo::new(&[1 << 60, 1 << 60], vec![5, 6], vec![1]).unwrap();
    assert_fails(huge.to_dense(), Limit, &["overflows"]);
    assert_fails(huge.gather(&[5]), Limit, &["memory"]);
    let deep = Coo::new(&[1; 12], vec![0; 12], vec![7]).unwrap();
    assert_eq!(deep.gather(&[0, 0]).unwrap().to_ndarray().unwrap().sum(), 14);
    assert_fails(deep.to_csr(), Mismatch, &["two axes"]);
    assert_fails(deep.gather(&[1]), InvalidValue, &["no row 1"]);
}

#[test]
fn nan_is_not_zero() {
    let coo = Coo::from_dense(Tensor::vector(&[0.0, f32::NAN, -0.0, 1.0][..]));
    assert_eq!(coo.indices(), [1, 3]);
}

#[test]
fn sprs_matrices_are_borrowed_whole_or_sliced() {
    let dense = array![[1.0, 0.0, 2.0], [0.0, 0.0, 0.0], [0.0, 3.0, 4.0]];
    let matrix = CsMat::csr_from_dense(dense.view(), 0.0);
    let csr = Csr::from_sprs(matrix.view()).unwrap();
    assert_eq!((csr.values().as_ptr(), csr.columns().as_ptr()), (matrix.data().as_ptr(), matrix.indices().as_ptr()));
    assert_eq!(csr, Csr::from_ndarray(&dense).unwrap());
    assert_eq!(Csr::from_sprs(matrix.slice_outer(1..)).unwrap(), csr.gather(&[1, 2]).unwrap());
    assert_eq!(Csr::from_sprs(matrix.transpose_view()).unwrap().to_ndarray().unwrap(), dense.t());
}

type Entries = Vec<(Vec<usize>, i32)>;

/// A shape, entries in any order and with duplicates, and rows to gather.
fn arrays(ranks: std::ops::Range<usize>) -> impl Strategy<Value = (Vec<usize>, Entries, Vec<usize>)> {
    prop::collection::vec(1usize..6, ranks).prop_flat_map(|shape| {
        let entry = (Vec::from_iter(shape.iter().map(|&size| 0..size)), -3..4);
        (Just(shape.clone()), prop::collection::vec(entry, 0..20), prop::collection::vec(0..shape[0], 0..8))
    })
}

fn build(shape: &[usize], entries: &Entries) -> (Coo<'static, i32, i64>, ArrayD<i32>) {
    let mut dense = ArrayD::zeros(shape);
    entries.iter().for_each(|(place, value)| dense[&place[..]] += value);
    let indices = Vec::from_iter(entries.iter().flat_map(|(place, _)| place).map(|&index| index as i64));
    (Coo::new(shape, indices, Vec::from_iter(entries.iter().map(|entry| entry.1))).unwrap(), dense)
}

proptest! {
    #![proptest_config(cases(96))]

    #[test]
    fn coordinates_agree_with_a_dense_array((shape, entries, rows) in arrays(1..5)) {
        let (coo, dense) = build(&shape, &entries);
        prop_assert_eq!(coo.to_ndarray().unwrap(), &dense);
        prop_assert_eq!(coo.gather(&rows).unwrap().to_ndarray().unwrap(), dense.select(Axis(0), &rows));
        let batch = Leaf::try_from(&coo).unwrap().gather(&rows).unwrap();
        prop_assert_eq!(batch.as_coo().unwrap(), coo.gather(&rows).unwrap());
        let canonical = coo.to_canonical().unwrap();
        prop_assert!(canonical.is_canonical());
        prop_assert_eq!(coo.is_canonical(), entries.is_sorted_by(|a, b| a.0 < b.0));
        prop_assert_eq!(canonical.to_ndarray().unwrap(), &dense);
        prop_assert_eq!(Coo::from_dense(coo.to_dense().unwrap().view()), Coo::from_ndarray(&dense));
        prop_assert_eq!(Coo::from_ndarray(&dense.t()).to_ndarray().unwrap(), dense.t());
    }

    #[test]
    fn compressed_rows_agree_with_a_dense_array_and_with_sprs((shape, entries, rows) in arrays(2..3)) {
        let (coo, dense) = build(&shape, &entries);
        let csr = coo.to_csr().unwrap();
        prop_assert_eq!(csr.to_coo().to_ndarray().unwrap(), &dense);
        prop_assert_eq!(csr.gather(&rows).unwrap().to_ndarray().unwrap().into_dyn(), dense.select(Axis(0), &rows));
        let batch = Leaf::from(&csr).gather(&rows).unwrap();
        prop_assert_eq!(batch.as_csr().unwrap(), csr.gather(&rows).unwrap());
        prop_assert!(csr.to_canonical().unwrap().is_canonical());

        let mut triplets = TriMat::new((shape[0], shape[1]));
        entries.iter().for_each(|(place, value)| triplets.add_triplet(place[0], place[1], *value));
        prop_assert_eq!(csr.to_sprs().unwrap(), triplets.to_csr());
        prop_assert_eq!(Coo::from_sprs(triplets.view()).unwrap().to_csr().unwrap(), csr);
        prop_assert_eq!(coo.to_sprs().unwrap(), triplets);
    }
}
