//! Element types, layouts and the reuse of memory.

use arrow_array::ArrowPrimitiveType;
use arrow_array::types::Float16Type;
use ndarray::{Array3, s};
use skewless::ErrorKind;
use skewless::batch::{Array, Batch, Leaf, Options, Shuffle, Source, gather_rows, gather_rows_with};
use skewless::dtype::{DType, Element};
use skewless::sparse::Coo;
use skewless::tree::Tree;

use crate::{assert_fails, values};

#[test]
fn integers_and_booleans_keep_their_type_and_value() {
    fn check<T: Element>(a: T, b: T) {
        assert_eq!(Leaf::vector([a, b]).gather(&[1, 0]).unwrap().as_slice(), Some(&[b, a][..]));
        assert_eq!(Leaf::dense([a, b], &[1, 2]).unwrap().gather(&[0]).unwrap().as_slice(), Some(&[a, b][..]));
    }
    check(true, false);
    check(i8::MIN, i8::MAX);
    check(i16::MIN, i16::MAX);
    check(i32::MIN, i32::MAX);
    check(i64::MIN, i64::MAX);
    check(1, u8::MAX);
    check(1, u16::MAX);
    check(1, u32::MAX);
    check(1, u64::MAX);
}

#[test]
fn every_half_precision_number_widens_exactly() {
    let bits = Vec::from_iter(0..=u16::MAX);
    let array = Leaf::dense_f16(&bits, &[1, bits.len()]).unwrap().gather(&[0]).unwrap();
    for (&bits, found) in bits.iter().zip(array.as_slice::<f32>().unwrap()) {
        let expected = <Float16Type as ArrowPrimitiveType>::Native::from_bits(bits).to_f32();
        assert!(found.to_bits() == expected.to_bits() || found.is_nan() && expected.is_nan(), "{bits:#x}");
    }
}

#[test]
fn columns_take_a_type_that_holds_them_all() {
    let join = |a, b| Leaf::columns([("a", a), ("b", b)]).and_then(|leaf| leaf.gather(&[0]));
    fn row<T: Element>(values: [T; 2]) -> Array {
        Array::new(values.to_vec(), &[1, 2]).unwrap()
    }
    assert_eq!(join(Leaf::vector([3i64]), Leaf::vector([0.5f32])).unwrap(), row([3f32, 0.5]));
    assert_eq!(join(Leaf::vector([true]), Leaf::vector([0.1f64])).unwrap(), row([1f32, 0.1]));
    assert_eq!(join(Leaf::vector([255u8]), Leaf::vector([-1i8])).unwrap(), row([255i16, -1]));
    assert_eq!(join(Leaf::vector([u32::MAX]), Leaf::vector([i64::MAX])).unwrap(), row([u32::MAX.into(), i64::MAX]));
    assert_eq!(join(Leaf::vector([true]), Leaf::vector([u64::MAX])).unwrap(), row([1, u64::MAX]));
    assert_eq!(join(Leaf::vector([true]), Leaf::vector([false])).unwrap(), row([true, false]));
    assert_fails(join(Leaf::vector([1u64]), Leaf::vector([1i8])), ErrorKind::Unsupported, &["column \"a\" is u64"]);
    assert_fails(join(Leaf::vector([1]), Leaf::vector([1, 2])), ErrorKind::Mismatch, &["\"a\" has 1", "\"b\" has 2"]);
    let ragged = Leaf::ragged([1], &[1], &[]).unwrap();
    assert_fails(join(Leaf::vector([1]), ragged), ErrorKind::Unsupported, &["column \"b\""]);
}

#[test]
fn a_column_of_tensors_adds_all_its_values() {
    let tensors = Leaf::dense([1, 2, 3, 4], &[2, 1, 2]).unwrap();
    let leaf = Leaf::columns([("t", tensors), ("n", Leaf::vector([8, 9]))]).unwrap();
    assert_eq!(leaf.gather(&[1, 0]).unwrap(), Array::new(vec![3, 4, 9, 1, 2, 8], &[2, 3]).unwrap());
}

#[test]
fn ragged_rows_are_padded_to_the_longest_in_the_batch() {
    let leaf = Leaf::ragged(Vec::from_iter(1..=12), &[1, 0, 3, 2], &[2]).unwrap();
    assert_eq!(leaf.shape(), [4, 3, 2]);
    let array = leaf.gather(&[0, 1, 3]).unwrap();
    assert_eq!(array.as_ragged::<i32>().unwrap().lengths(), [1, 0, 2]);
    let padded = vec![1, 2, 0, 0, 0, 0, 0, 0, 9, 10, 11, 12];
    assert_eq!(array.to_dense().unwrap(), Array::new(padded, &[3, 2, 2]).unwrap());
    assert_eq!(Leaf::try_from(array.clone()).unwrap().gather(&[0, 1, 2]).unwrap(), array);
    assert_eq!(leaf.gather(&[1]).unwrap().to_dense().unwrap().shape(), [1, 0, 2]);
}

#[test]
fn an_ndarray_view_may_have_any_strides() {
    let array = Array3::from_shape_fn((6, 3, 4), |(i, j, k)| (100 * i + 10 * j + k) as f64);
    for view in [array.view(), array.slice(s![..;-2, .., ..]), array.slice(s![.., 1.., ..;2]), array.t()] {
        let batch = Leaf::try_from(view).unwrap().gather(&[2, 0]).unwrap();
        let expected = view.select(ndarray::Axis(0), &[2, 0]).mapv(|value| value as f32);
        assert_eq!(batch.as_ndarray::<f32>().unwrap(), expected.into_dyn());
    }
}

#[test]
fn shapes_must_match_their_values() {
    assert_fails(Leaf::dense([1, 2, 3], &[2, 2]), ErrorKind::Mismatch, &["3 values", "[2, 2] needs 4"]);
    assert_fails(Leaf::dense([1], &[]), ErrorKind::InvalidValue, &["scalar"]);
    assert_fails(Leaf::dense([0; 0], &[0, usize::MAX, 2]), ErrorKind::Limit, &["too many"]);
    assert_fails(Leaf::ragged([1, 2, 3], &[1, 1], &[]), ErrorKind::Mismatch, &["add up to 2"]);
    assert_fails(Leaf::ragged([1], &[usize::MAX, 2], &[]), ErrorKind::Limit, &["overflow"]);
    assert_eq!(Leaf::dense([0; 0], &[3, 0]).unwrap().gather(&[2, 2]).unwrap().shape(), [2, 0]);
}

#[test]
fn an_array_gives_its_values_only_as_what_they_are() {
    let array = Array::new(vec![1f32, 2.0], &[2, 1]).unwrap();
    assert!(array.as_slice::<i32>().is_none() && array.as_csr::<f32>().is_none() && array.as_ragged::<f32>().is_none());
    assert_eq!(array.as_tensor::<f32>().unwrap().dims(), [2, 1]);
    assert_fails(array.clone().into_tensor::<f64>(), ErrorKind::Mismatch, &["f32", "f64"]);
    assert_eq!(array.into_tensor::<f32>().unwrap().as_slice(), [1.0, 2.0]);
}

#[test]
fn rows_are_gathered_into_the_callers_buffer() {
    let (source, mut out) = ([0.0, 0.5, 1.0, 1.5, 2.0, 2.5], [0f32; 6]);
    gather_rows_with(&source, 2, &[2, 0, 2], &mut out, |value: f64| value as f32).unwrap();
    assert_eq!(out, [2.0, 2.5, 0.0, 0.5, 2.0, 2.5]);
    let mut out = [9.0; 4];
    assert_fails(gather_rows(&source, 2, &[0, 3], &mut out), ErrorKind::InvalidValue, &["no row 3"]);
    assert_fails(gather_rows(&source, 2, &[0], &mut out), ErrorKind::Mismatch, &["out"]);
    assert_fails(gather_rows(&source, 4, &[0], &mut out), ErrorKind::Mismatch, &["source"]);
    assert_eq!(out, [9.0; 4]);
}

#[test]
fn a_batch_keeps_its_buffers_and_forgets_its_contents() {
    let sparse = Coo::new(&[40, 3], Vec::from_iter((0..40).flat_map(|row| [row, row % 3])), vec![1f32; 40]).unwrap();
    let source = Source::new(Leaf::dense(vec![1f64; 400], &[40, 10]).unwrap()).y(Leaf::try_from(&sparse).unwrap());
    let batcher = source.batches(&Options::new().batch_size(16).shuffle(Shuffle::Full).dense(true)).unwrap();
    let other = Source::new(Tree::list([Leaf::vector([1u8])])).y(Leaf::vector([1])).sample_weights(Leaf::vector([1]));
    let mut batch = other.batches(&Options::new()).unwrap().epoch(0).get(0).unwrap();
    let addresses = |batch: &Batch| [&batch.x, &batch.y].map(|tree| values::<f32>(tree).as_ptr());
    let mut first = None;
    for epoch in [batcher.epoch(0), batcher.epoch(1)] {
        for number in 0..epoch.len() {
            epoch.get_into(number, &mut batch).unwrap();
            assert_eq!(batch, epoch.get(number).unwrap());
            assert_eq!(*first.get_or_insert(addresses(&batch)), addresses(&batch));
        }
    }
}

#[test]
fn a_dense_batch_that_cannot_fit_is_an_error() {
    let wide = Coo::new(&[2, 1 << 60], vec![1, 5], vec![1f32]).unwrap();
    let source = Source::new(Tree::list([Leaf::try_from(wide).unwrap()]));
    let batch = source.clone().batches(&Options::new()).unwrap().epoch(0).get(0).unwrap();
    assert_eq!(batch.x.leaves()[0].dtype(), DType::F32);
    assert_fails(source.batches(&Options::new().dense(true)).unwrap().epoch(0).get(0), ErrorKind::Limit, &["x[0]"]);
}
