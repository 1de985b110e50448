//! Conversions among bare arrays, maps of arrays and record batches, as Ray makes them.

use std::sync::Arc;

use arrow_array::{ArrayRef, Float32Array, Int32Array, Int64Array, RecordBatch, StringArray};
use skewless::ErrorKind;
use skewless::arrow::{Column, DataFrame, Dense};
use skewless::batch::Array;
use skewless::tensor::Tensor;
use skewless::tree::Tree;

use crate::assert_fails;
use crate::columns::{counting, ints};

#[test]
fn a_bare_array_of_any_rank_is_the_value_column_and_is_never_copied() {
    for shape in [&[24][..], &[24, 1], &[4, 6], &[4, 2, 3]] {
        let tensor = Tensor::from_dims(Vec::from_iter(0..24), shape).unwrap();
        let address = tensor.as_slice().as_ptr();
        let batch = DataFrame::from_array(Column::try_from(Dense::from(tensor)).unwrap()).to_record_batch().unwrap();
        let extension = (shape.len() > 1).then_some("arrow.fixed_shape_tensor");
        assert_eq!(batch.schema().field_with_name("__value__").unwrap().extension_type_name(), extension);

        let Tree::Leaf(column) = DataFrame::try_from(batch).unwrap().to_tree() else { panic!("not a bare array") };
        let dense = column.to_dense().unwrap();
        assert_eq!(dense, counting(shape));
        assert_eq!(dense.as_tensor::<i32>().unwrap().as_slice().as_ptr(), address);
        assert!(dense.as_tensor::<u32>().is_none());
    }
}

#[test]
fn a_map_keeps_its_order_strings_and_nulls() {
    let text: ArrayRef = Arc::new(StringArray::from(vec![Some("é"), None]));
    let large: ArrayRef = Arc::new(Int64Array::from(vec![None, Some(i64::MAX - 1)]));
    let map = [("z", text.clone().into()), ("a", large.clone().into()), ("t", counting(&[2, 3]).try_into().unwrap())];
    let batch = DataFrame::from_map::<_, Column>(map).unwrap().to_record_batch().unwrap();
    assert_eq!(batch.columns()[..2], [text.clone(), large.clone()]);

    let frame = DataFrame::try_from(batch).unwrap();
    let tree = frame.to_tree().map(|column| column.to_dense().unwrap());
    let expected = [("z", Dense::new(text, &[2])), ("a", Dense::new(large, &[2])), ("t", Ok(counting(&[2, 3])))];
    assert_eq!(tree, Tree::from_entries(expected.map(|(name, dense)| (name, dense.unwrap().into()))).unwrap());
    assert!(tree.leaves()[1].as_tensor::<i64>().is_none());
    assert_eq!(DataFrame::from_map(frame.to_map()).unwrap(), frame);
    assert_fails(frame.to_array(), ErrorKind::Mismatch, &[r#"["z", "a", "t"]"#]);
}

#[test]
fn a_bare_array_and_a_map_of_one_convert_to_each_other() {
    assert_eq!(DataFrame::from_array(ints([1, 2])).to_map(), [("__value__".to_owned(), ints([1, 2]).into())]);
    assert_eq!(DataFrame::from_map([("a", ints([1, 2]))]).unwrap().to_array().unwrap().chunks(), [ints([1, 2])]);
    assert_eq!(DataFrame::from_map::<&str, Column>([]).unwrap().to_record_batch().unwrap().num_columns(), 0);
}

#[test]
fn unequal_and_repeated_columns_are_refused() {
    let unequal = [("a", ints([1, 2])), ("b", ints([1])), ("c", ints([1, 2]))];
    assert_fails(DataFrame::from_map(unequal), ErrorKind::Mismatch, &[r#""a" has 2, "b" has 1, "c" has 2"#]);
    assert_fails(DataFrame::from_map([("a", ints([1])), ("a", ints([2]))]), ErrorKind::InvalidValue, &["column \"a\""]);
    let [a, b] = ["a", "b"].map(|name| RecordBatch::try_from_iter([(name, ints([1]))]).unwrap());
    assert_fails(DataFrame::from_record_batches(&a.schema(), &[a, b]), ErrorKind::Mismatch, &["batch 1"]);
}

#[test]
fn batches_are_cut_wherever_a_column_has_a_chunk() {
    let column = |chunks: &[ArrayRef]| Column::new(Column::from(ints([])).field().clone(), chunks.to_vec()).unwrap();
    let (a, b) = (column(&[ints([]), ints([1]), ints([]), ints([2, 3])]), column(&[ints([4, 5]), ints([6]), ints([])]));
    let frame = DataFrame::from_map([("a", a), ("b", b)]).unwrap();
    let columns = Vec::from_iter(frame.to_record_batches().unwrap().iter().map(|batch| batch.columns().to_vec()));
    assert_eq!(columns, [[ints([1]), ints([4])], [ints([2]), ints([5])], [ints([3]), ints([6])]]);
    assert_eq!(frame.to_record_batch().unwrap().columns(), [ints([1, 2, 3]), ints([4, 5, 6])]);
}

#[test]
fn only_the_chosen_columns_must_be_fit_for_a_batch() {
    let frame = DataFrame::from_map::<_, ArrayRef>([
        ("name", Arc::new(StringArray::from(vec!["a", "b"])) as _),
        ("gaps", Arc::new(Int32Array::from(vec![Some(1), None])) as _),
        ("count", ints([1, 2])),
        ("level", Arc::new(Float32Array::from(vec![0.5, 1.5])) as _),
    ]);
    let leaf = |names: &[&str]| frame.clone()?.select(names)?.to_leaf();
    let expected = Array::new(vec![1.5f32, 2.0, 0.5, 1.0], &[2, 2]).unwrap();
    assert_eq!(leaf(&["level", "count"]).unwrap().gather(&[1, 0]).unwrap(), expected);
    assert_fails(leaf(&["count", "gaps"]), ErrorKind::InvalidValue, &["column \"gaps\": row 1"]);
    assert_fails(leaf(&["count", "name"]), ErrorKind::Unsupported, &["column \"name\": row 0", "Utf8"]);
    assert_fails(leaf(&["levle"]), ErrorKind::InvalidValue, &["\"levle\"", "\"level\""]);
    assert_fails(leaf(&[]), ErrorKind::InvalidValue, &["no column"]);
}
