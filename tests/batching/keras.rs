//! The behaviour of Keras' `ArrayDataAdapter`, for every kind of leaf.

use arrow_array::types::{Float32Type, Float64Type, Int32Type};
use arrow_array::{ArrayRef, ArrowPrimitiveType, PrimitiveArray};
use ndarray::{ArrayView2, ShapeBuilder};
use skewless::ErrorKind;
use skewless::arrow::{Column, DataFrame, Dense};
use skewless::batch::{ClassWeights, Layout, Leaf, Options, Shuffle, Source};
use skewless::dtype::{DType, Element};
use skewless::sequence::Ragged;
use skewless::sparse::{Coo, Csr};
use skewless::tensor::Tensor;
use skewless::tree::Tree;
use std::sync::Arc;

use crate::{assert_fails, values};

const ROWS: usize = 34;

/// Each kind of array, with the layout of its batches.
const KINDS: [(&str, Layout); 10] = [
    ("slice", Layout::Dense),
    ("tensor", Layout::Dense),
    ("ndarray", Layout::Dense),
    ("arrow", Layout::Dense),
    ("frame", Layout::Dense),
    ("series", Layout::Dense),
    ("ragged", Layout::Ragged),
    ("coo", Layout::Coo),
    ("csr", Layout::Csr),
    ("sprs", Layout::Csr),
];

/// `width` copies of each of `column`, in C order and in Fortran order.
struct Table<T> {
    column: Vec<T>,
    by_row: Vec<T>,
    by_column: Vec<T>,
    width: usize,
}

impl<T: Element> Table<T> {
    fn new(width: usize, value: impl Fn(u8) -> T) -> Self {
        let column: Vec<T> = (0..ROWS as u8).map(value).collect();
        let by_row = column.iter().flat_map(|&value| vec![value; width]).collect();
        Self { by_column: column.repeat(width), by_row, column, width }
    }

    fn leaf<P: ArrowPrimitiveType<Native = T>>(&self, kind: &str) -> skewless::Result<Leaf<'_>> {
        let shape = [ROWS, self.width];
        let tensor = Tensor::from_dims(&self.by_row[..], &shape).unwrap();
        let arrow = |values: &[T]| Arc::new(PrimitiveArray::<P>::from_iter_values(values.to_vec())) as ArrayRef;
        let frame = |width: usize| DataFrame::from_map((0..width).map(|n| (n.to_string(), arrow(&self.column))));
        match kind {
            "slice" => Leaf::dense(&self.by_row, &shape),
            "tensor" => tensor.try_into(),
            "ndarray" => ArrayView2::from_shape(shape.f(), &self.by_column).unwrap().try_into(),
            "arrow" => Column::try_from(Dense::new(arrow(&self.by_row), &shape)?)?.to_leaf(),
            "frame" => frame(self.width)?.to_leaf(),
            "series" => frame(1)?.to_leaf(),
            "ragged" => Ragged::new(Tensor::vector(&self.by_row[..]), &[self.width; ROWS]).unwrap().try_into(),
            "coo" => Coo::from_dense(tensor).try_into(),
            "csr" => Csr::from_dense(tensor).map(Leaf::from),
            _ => Csr::from_sprs(Csr::from_dense(tensor)?.to_sprs()?.view())?.to_canonical().map(Leaf::from),
        }
    }
}

fn check_flow(x: Leaf<'_>, y: Leaf<'_>, widths: [usize; 2], layout: Layout, shuffle: Shuffle, dense: bool) {
    let batcher = Source::new(x).y(y).batches(&Options::new().batch_size(16).shuffle(shuffle).dense(dense)).unwrap();
    let schedule = batcher.schedule();
    assert_eq!((schedule.len(), schedule.batch_size(), schedule.partial_batch_size()), (3, 16, Some(2)));
    let mut order = Vec::new();
    for (number, batch) in batcher.epoch(0).iter().enumerate() {
        let batch = batch.unwrap();
        let (x, y, rows) = (batch.x.as_leaf().unwrap(), batch.y.as_leaf().unwrap(), [16, 16, 2][number]);
        assert_eq!(batch.weights, Tree::Empty);
        assert_eq!([x.layout(), y.layout()], [if dense { Layout::Dense } else { layout }; 2]);
        assert_eq!((x.dtype(), x.shape()), (DType::F32, &[rows, widths[0]][..]));
        assert_eq!((y.dtype(), y.shape()), (DType::I32, &[rows, widths[1]][..]));
        let repeated = |width| batch.rows.iter().flat_map(move |&row| vec![row as u8; width]);
        assert_eq!(values::<f32>(&x.to_dense().unwrap().into()), Vec::from_iter(repeated(widths[0]).map(f32::from)));
        assert_eq!(values::<i32>(&y.to_dense().unwrap().into()), Vec::from_iter(repeated(widths[1]).map(i32::from)));
        assert!(shuffle == Shuffle::Full || batch.rows.iter().all(|row| row / 16 == number));
        order.extend(batch.rows);
    }
    assert_eq!(order.is_sorted(), shuffle == Shuffle::None);
    order.sort();
    assert_eq!(order, Vec::from_iter(0..ROWS));
}

#[test]
fn every_kind_of_array_flows_through_every_shuffle() {
    let (single, double, labels) = (Table::new(4, f32::from), Table::new(4, f64::from), Table::new(2, i32::from));
    for (kind, layout) in KINDS {
        let widths = if kind == "series" { [1, 1] } else { [4, 2] };
        for x in [single.leaf::<Float32Type>(kind).unwrap(), double.leaf::<Float64Type>(kind).unwrap()] {
            for shuffle in [Shuffle::None, Shuffle::Batch, Shuffle::Full] {
                for dense in [false, true] {
                    check_flow(x.clone(), labels.leaf::<Int32Type>(kind).unwrap(), widths, layout, shuffle, dense);
                }
            }
        }
    }
}

fn halves(shape: &[usize]) -> Leaf<'static> {
    Leaf::dense(vec![0.5f64; shape.iter().product()], shape).unwrap()
}

fn named<T>(first: T, second: T) -> Tree<T> {
    Tree::from_entries([("x2", first.into()), ("none", Tree::Empty), ("x1", second.into())]).unwrap()
}

#[test]
fn several_inputs_and_outputs_keep_their_structure() {
    for weight_shape in [&[ROWS][..], &[ROWS, 1]] {
        let source = Source::new(named(halves(&[ROWS, 1]), halves(&[ROWS, 2])))
            .y(Tree::list([halves(&[ROWS, 3]), halves(&[ROWS, 4])]))
            .sample_weights(halves(weight_shape));
        let batcher = source.batches(&Options::new().batch_size(16)).unwrap();
        for (batch, rows) in batcher.epoch(0).iter().map(Result::unwrap).zip([16, 16, 2]) {
            let shapes = [batch.x, batch.y, batch.weights].map(|tree| {
                tree.map(|array| {
                    assert_eq!(array.dtype(), DType::F32);
                    array.shape().to_vec()
                })
            });
            assert_eq!(shapes[0], named(vec![rows, 1], vec![rows, 2]));
            assert_eq!(shapes[1], Tree::list([vec![rows, 3], vec![rows, 4]]));
            assert_eq!(shapes[2], Tree::list(vec![[&[rows], &weight_shape[1..]].concat(); 2]));
        }
    }
}

fn class_weights() -> ClassWeights {
    ClassWeights::new([(0, 0.1), (1, 0.2), (2, 0.3), (3, 0.4)]).unwrap()
}

#[test]
fn class_weights_follow_integer_and_one_hot_labels() {
    let one_hot: Vec<f32> = (0..16).map(|index| f32::from(index % 5 == 0)).collect();
    for y in [Leaf::dense([0, 1, 2, 3], &[4, 1]).unwrap(), Leaf::dense(&one_hot, &[4, 4]).unwrap()] {
        let source = Source::new(halves(&[4, 2])).y(y).class_weights(class_weights());
        let batch = source.batches(&Options::new().batch_size(16)).unwrap().epoch(0).get(0).unwrap();
        assert_eq!(values::<f32>(&batch.weights), [0.1, 0.2, 0.3, 0.4]);
    }
}

#[test]
fn text_is_refused_wherever_it_stands() {
    let text: ArrayRef = Arc::new(arrow_array::StringArray::from(vec!["Invalid"]));
    for root in ["x", "y", "weights"] {
        let leaves = Tree::list([Column::from(text.clone())]).try_map(root, |column| column.to_leaf());
        assert_fails(leaves, ErrorKind::Unsupported, &[&format!("{root}[0]: "), "Utf8"]);
    }
}

#[test]
fn weights_that_do_not_fit_the_labels_are_refused() {
    let (x, y, weights) = (halves(&[ROWS, 1]), halves(&[ROWS, 3]), halves(&[ROWS]));
    let flat = Source::new(x.clone()).y(y.clone());
    let nested = Source::new(x.clone()).y(Tree::Tuple(vec![named(x.clone(), y)]));
    for (source, kind, phrase) in [
        (flat.sample_weights(weights.clone()).class_weights(class_weights()), ErrorKind::InvalidValue, "both"),
        (nested.clone().sample_weights(Tree::list([])), ErrorKind::Mismatch, "found a list of 0, expected a tuple"),
        (nested.clone().sample_weights(halves(&[ROWS, 2])), ErrorKind::Mismatch, "[34, 2], but y is nested"),
        (nested.class_weights(class_weights()), ErrorKind::Unsupported, "a single array of labels"),
        (Source::new(x.clone()).sample_weights(weights), ErrorKind::InvalidValue, "no y"),
        (Source::new(x).class_weights(class_weights()), ErrorKind::InvalidValue, "no y"),
    ] {
        assert_fails(source.batches(&Options::new()), kind, &[phrase]);
    }
}

#[test]
fn unequal_lengths_are_all_listed() {
    let source = Source::new(named(halves(&[5]), halves(&[5, 2]))).y(halves(&[4])).sample_weights(halves(&[3]));
    let lengths = r#"x["x2"] has 5, x["x1"] has 5, y has 4, weights has 3"#;
    assert_fails(source.batches(&Options::new()), ErrorKind::Mismatch, &[lengths]);
    assert_fails(Source::new(Tree::list([])).batches(&Options::new()), ErrorKind::InvalidValue, &["x holds no array"]);
}
