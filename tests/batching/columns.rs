//! Tensor columns.

use std::collections::HashMap;
use std::sync::Arc;

use arrow_array::types::Int32Type;
use arrow_array::{ArrayRef, Int32Array, ListArray, StringArray};
use arrow_schema::Field;
use proptest::prelude::*;
use skewless::ErrorKind;
use skewless::arrow::{Column, Dense, TensorFormat};
use skewless::batch::{Array, Leaf};
use skewless::tensor::Tensor;

use crate::{assert_fails, cases};

pub const FORMATS: [TensorFormat; 3] = [TensorFormat::Arrow, TensorFormat::RayV1, TensorFormat::RayV2];

pub fn ints(values: impl IntoIterator<Item = i32>) -> ArrayRef {
    Arc::new(Int32Array::from_iter_values(values))
}

/// 0, 1, 2 and so on, in this shape.
pub fn counting(shape: &[usize]) -> Dense {
    Dense::new(ints(0..shape.iter().product::<usize>() as i32), shape).unwrap()
}

/// The storage of `column` as another extension type.
fn relabel(column: &Column, name: &str, metadata: &str) -> skewless::Result<Column> {
    let entries = [("ARROW:extension:name", name), ("ARROW:extension:metadata", metadata)];
    let entries = HashMap::from(entries.map(|(key, value)| (key.to_owned(), value.to_owned())));
    let field = Field::new("t", column.field().data_type().clone(), true).with_metadata(entries);
    Column::new(field, column.chunks().to_vec())
}

/// The rows from `start` on, in two chunks that meet at `cut`.
fn rechunk(column: &Column, start: usize, cut: usize) -> Column {
    let array = column.to_arrow().unwrap();
    Column::new(column.field().clone(), [array.slice(start, cut - start), array.slice(cut, array.len() - cut)]).unwrap()
}

fn lists(rows: &[Option<&[Option<i32>]>]) -> Column {
    let rows = rows.iter().map(|row| row.map(<[_]>::to_vec));
    Column::from(Arc::new(ListArray::from_iter_primitive::<Int32Type, _, _>(rows)) as ArrayRef)
}

#[test]
fn rows_of_one_shape_are_fixed_and_others_variable() {
    let names = |rows: [Dense; 2]| {
        let column = Column::from_rows(rows).unwrap();
        FORMATS.map(|format| column.to_format(format).unwrap().field().extension_type_name().unwrap().to_owned())
    };
    let fixed = ["arrow.fixed_shape_tensor", "ray.data.arrow_tensor", "ray.data.arrow_tensor_v2"];
    assert_eq!(names([counting(&[2, 3]), counting(&[2, 3])]), fixed);
    let ray = "ray.data.arrow_variable_shaped_tensor";
    assert_eq!(names([counting(&[2, 3]), counting(&[3, 2])]), ["arrow.variable_shape_tensor", ray, ray]);
}

#[test]
fn rows_must_share_a_rank_and_a_type() {
    let mixed = Column::from_rows([counting(&[2, 3]), counting(&[6])]);
    assert_fails(mixed, ErrorKind::Mismatch, &["row 1 is Int32 [6], but row 0 is Int32 [2, 3]"]);
    let floats = Dense::from(Tensor::vector(vec![1f32]));
    assert_fails(Column::from_rows([counting(&[1]), floats]), ErrorKind::Mismatch, &["row 1 is Float32"]);
    assert_fails(Column::from_rows([None]), ErrorKind::InvalidValue, &["no row"]);
    assert_fails(Column::try_from(counting(&[])), ErrorKind::InvalidValue, &["scalar"]);
}

#[test]
fn packed_booleans_survive_slicing() {
    let flags = [false, true, true, true, false, true, false, false, true];
    let dense = |start: usize| Dense::from(Tensor::from_dims(flags[3 * start..].to_vec(), &[3 - start, 3]).unwrap());
    for format in FORMATS {
        let whole = Column::try_from(dense(0)).unwrap().to_format(format).unwrap();
        for (start, column) in [(0, whole.clone()), (1, rechunk(&whole, 1, 3)), (1, rechunk(&whole, 1, 2))] {
            assert_eq!(column.to_dense().unwrap(), dense(start));
            let batch = column.to_leaf().unwrap().gather(&Vec::from_iter(0..3 - start)).unwrap();
            assert_eq!(batch.as_slice::<bool>().unwrap(), &flags[3 * start..]);
        }
    }
}

#[test]
fn a_slice_of_any_format_is_not_copied() {
    let dense = counting(&[4, 2, 3]);
    let address =
        |dense: &Dense, index: usize| std::ptr::from_ref(&dense.as_tensor::<i32>().unwrap().as_slice()[index]);
    for format in FORMATS {
        let column = rechunk(&Column::try_from(dense.clone()).unwrap().to_format(format).unwrap(), 1, 4);
        assert_eq!(address(&column.to_dense().unwrap(), 0), address(&dense, 6));
        assert_eq!(address(column.to_rows().unwrap()[2].as_ref().unwrap(), 0), address(&dense, 18));
    }
}

#[test]
fn a_permutation_reorders_the_axes() {
    let stored = Column::try_from(counting(&[3, 2, 3, 4])).unwrap();
    let expected = ndarray::Array::from_iter(0..72).into_shape_with_order((3, 2, 3, 4)).unwrap();
    let expected = Vec::from_iter(expected.permuted_axes([0, 3, 1, 2]));
    for key in ["permutation", "permutations"] {
        let metadata = format!(r#"{{"shape": [2, 3, 4], "dim_names": null, "{key}": [2, 0, 1]}}"#);
        let column = rechunk(&relabel(&stored, "arrow.fixed_shape_tensor", &metadata).unwrap(), 1, 2);
        let dense = Dense::new(ints(expected[24..].to_vec()), &[2, 4, 2, 3]).unwrap();
        assert_eq!(column.to_dense().unwrap(), dense);
        assert_eq!(column.to_format(TensorFormat::RayV2).unwrap().to_dense().unwrap(), dense);
        let batch = column.to_leaf().unwrap().gather(&[1]).unwrap();
        assert_eq!(batch, Array::new(expected[48..].to_vec(), &[1, 4, 2, 3]).unwrap());
    }
}

#[test]
fn a_permutation_decides_which_axis_is_ragged() {
    let stored = Column::from_rows([counting(&[2, 1]), counting(&[2, 3])]).unwrap();
    assert_fails(stored.to_leaf(), ErrorKind::Unsupported, &["row 1 has items of shape [3]"]);
    assert_fails(stored.to_dense(), ErrorKind::Mismatch, &["row 1 has the shape [2, 3]"]);
    let column = relabel(&stored, "arrow.variable_shape_tensor", r#"{"permutation": [1, 0]}"#).unwrap();
    let expected = Leaf::ragged([0, 1, 0, 3, 1, 4, 2, 5], &[1, 3], &[2]).unwrap();
    assert_eq!(column.to_leaf().unwrap().gather(&[1, 0]).unwrap(), expected.gather(&[1, 0]).unwrap());
}

#[test]
fn lists_are_ragged_and_so_is_what_a_ragged_array_becomes() {
    let column = lists(&[Some(&[None]), Some(&[Some(1), Some(2)]), Some(&[]), Some(&[Some(3)])]);
    let batch = rechunk(&column, 1, 3).to_leaf().unwrap().gather(&[2, 1, 0]).unwrap();
    assert_eq!(batch.to_dense().unwrap(), Array::new(vec![3, 0, 0, 0, 1, 2], &[3, 2]).unwrap());
    assert_eq!(Column::try_from(batch.clone()).unwrap().to_leaf().unwrap().gather(&[0, 1, 2]).unwrap(), batch);
}

#[test]
fn nulls_pass_through_conversions_but_not_into_a_batch() {
    let expected = Dense::new(Arc::new(Int32Array::from(vec![Some(0), Some(1), None, None])), &[2, 2]).unwrap();
    let fixed = Column::from_rows([Some(counting(&[2])), None]).unwrap();
    for column in [fixed.to_format(TensorFormat::RayV2).unwrap(), fixed, lists(&[Some(&[Some(0), Some(1)]), None])] {
        assert_eq!(column.to_dense().unwrap(), expected);
        assert_eq!(column.to_rows().unwrap(), [Some(counting(&[2])), None]);
        assert_fails(rechunk(&column, 0, 1).to_leaf(), ErrorKind::InvalidValue, &["column \"__value__\": row 1"]);
    }
    let inner = lists(&[Some(&[]), Some(&[Some(1)]), Some(&[Some(1), None])]);
    assert_fails(inner.to_leaf(), ErrorKind::InvalidValue, &["row 2"]);
}

#[test]
fn tensors_may_hold_strings() {
    let words = Dense::new(Arc::new(StringArray::from(vec![Some("a"), None, Some("c"), Some("d")])), &[2, 2]).unwrap();
    assert_eq!(Column::try_from(words.clone()).unwrap().to_dense().unwrap(), words);
}

#[test]
fn metadata_that_contradicts_the_storage_is_refused() {
    let (fixed, variable) = (Column::try_from(counting(&[2, 6])).unwrap(), [counting(&[1, 2]), counting(&[2, 2])]);
    let variable = Column::from_rows(variable).unwrap().to_format(TensorFormat::RayV2).unwrap();
    for (column, name, metadata, phrase) in [
        (&fixed, "arrow.fixed_shape_tensor", r#"{"shape": [2, 2]}"#, "6 values, but the shape [2, 2]"),
        (&fixed, "arrow.fixed_shape_tensor", r#"{"shape": [-2, -3]}"#, "no valid"),
        (&fixed, "arrow.fixed_shape_tensor", r#"{"shape": [2, 3], "permutation": [1, 1]}"#, "no valid"),
        (&fixed, "arrow.fixed_shape_tensor", "[2, 3]", "no valid"),
        (&fixed, "ray.data.arrow_tensor", "[4294967296, 4294967296]", "no valid"),
        (&fixed, "arrow.variable_shape_tensor", "", "no valid"),
        (&fixed, "ray.data.arrow_variable_shaped_tensor", "2", "expected a struct"),
        (&variable, "ray.data.arrow_variable_shaped_tensor", "3", "row 0 has 2 axes"),
    ] {
        let rows = relabel(column, name, metadata).and_then(|column| column.to_rows());
        assert_fails(rows, ErrorKind::Corrupt, &["column \"t\"", phrase]);
    }
    let text_pickle = relabel(&fixed, "ray.data.arrow_tensor_v2", "(I2\nI3\ntp0\n.");
    assert_fails(text_pickle, ErrorKind::Unsupported, &["column \"t\"", "never unpickled"]);
}

proptest! {
    #![proptest_config(cases(96))]

    #[test]
    fn any_rows_survive_any_format_slice_and_chunking(
        shapes in (0usize..4).prop_flat_map(|rank| {
            prop::collection::vec(prop::option::weighted(0.8, prop::collection::vec(0usize..3, rank)), 1..6)
        }),
        cuts in any::<[prop::sample::Index; 2]>(),
    ) {
        let rows = Vec::from_iter(shapes.iter().map(|shape| shape.as_deref().map(counting)));
        prop_assume!(rows.iter().any(Option::is_some));
        let [a, b] = cuts.map(|cut| cut.index(rows.len() + 1));
        let column = Column::from_rows(rows.clone()).unwrap();
        for format in FORMATS {
            let sliced = rechunk(&column.to_format(format).unwrap(), a.min(b), a.max(b));
            prop_assert_eq!(sliced.to_rows().unwrap(), &rows[a.min(b)..]);
            prop_assert_eq!(sliced.to_format(TensorFormat::Arrow).unwrap().to_rows().unwrap(), &rows[a.min(b)..]);
        }
    }
}
