//! Class weights and sample weights.

use skewless::ErrorKind;
use skewless::batch::{Array, ClassWeights, Leaf, Options, Source};
use skewless::sparse::{Coo, Csr};
use skewless::tree::Tree;

use crate::assert_fails;

/// Class `c` weighs `10 + c`, from -1 to 3.
fn weigh(labels: skewless::Result<Leaf<'_>>) -> skewless::Result<Array> {
    ClassWeights::new((-1..4).map(|class| (class, 10.0 + class as f32)))?.weigh(&labels?)
}

#[track_caller]
fn assert_weights(labels: skewless::Result<Leaf<'_>>, weights: &[f32], shape: &[usize]) {
    assert_eq!(weigh(labels).unwrap(), Array::new(weights.to_vec(), shape).unwrap());
}

#[test]
fn labels_round_half_to_even_and_unlisted_classes_weigh_one() {
    let labels = [0.5, 1.5, 2.5, -0.5, -0.6, 0.500_000_000_1, 9.0, 1e300];
    let weights = [10.0, 12.0, 12.0, 10.0, 9.0, 11.0, 1.0, 1.0];
    assert_weights(Leaf::dense(labels, &[8]), &weights, &[8]);
    assert_weights(Leaf::dense(labels, &[8, 1]), &weights, &[8]);
    assert_weights(Leaf::dense([u64::MAX, 1 << 32, 3], &[3]), &[1.0, 1.0, 13.0], &[3]);
    assert_weights(Leaf::dense([true, false], &[2]), &[11.0, 10.0], &[2]);
}

#[test]
fn scores_take_their_first_largest() {
    assert_weights(Leaf::dense([0.2, 0.4, 0.4, 0.5, 0.0, 0.500_000_000_1], &[2, 3]), &[11.0, 12.0], &[2]);
    assert_weights(Leaf::dense([0u8, 0, 1, 1, 0, 0], &[2, 3]), &[12.0, 10.0], &[2]);
}

#[test]
fn labels_at_each_step_get_a_weight_at_each_step() {
    assert_weights(Leaf::dense([0, 1, 1], &[1, 3, 1]), &[10.0, 11.0, 11.0], &[1, 3]);
    assert_weights(Leaf::dense([1f32, 0., 0., 1., 0., 1., 1., 0.], &[2, 2, 2]), &[10.0, 11.0, 11.0, 10.0], &[2, 2]);
    assert_fails(weigh(Leaf::dense([0, 1, 1], &[1, 3])), ErrorKind::Ambiguous, &["row 0", "(rows, steps, 1)"]);
}

#[test]
fn sparse_labels_are_weighed_by_their_sums() {
    let coo = Coo::new(&[3, 3], vec![2, 1, 0, 2, 2, 0, 2, 1], vec![0.3f32, 1.0, 0.4, 0.3]).unwrap();
    assert_weights(coo.to_csr().map(Leaf::from), &[12.0, 10.0, 11.0], &[3]);
    assert_weights(coo.try_into(), &[12.0, 10.0, 11.0], &[3]);
}

#[test]
fn labels_without_a_class_are_refused() {
    let mut labels = vec![0.0; 70_000];
    labels[69_999] = f32::NAN;
    assert_fails(weigh(Ok(Leaf::vector(&labels))), ErrorKind::NonFinite, &["row 69999"]);
    assert_fails(weigh(Leaf::dense([0f32; 0], &[2, 0])), ErrorKind::InvalidValue, &["no class"]);
    assert_fails(weigh(Leaf::ragged([1, 2], &[2], &[])), ErrorKind::Unsupported, &["ragged"]);
}

#[test]
fn bad_class_weights_are_refused() {
    for weight in [-0.1, f32::NAN, f32::INFINITY] {
        assert_fails(ClassWeights::new([(0, 0.0), (4, weight)]), ErrorKind::InvalidValue, &["class 4"]);
    }
    assert_fails(ClassWeights::new([(4, 1.0), (4, 2.0)]), ErrorKind::InvalidValue, &["two weights"]);
}

fn with_weights(y: Tree<()>, weights: Tree<Leaf<'_>>) -> skewless::Result<Tree<Array>> {
    let rows = || Leaf::vector([0, 1, 2]);
    let source = Source::new(rows()).y(y.map(|()| rows())).sample_weights(weights);
    Ok(source.batches(&Options::new())?.epoch(0).get(0)?.weights)
}

#[test]
fn a_bad_sample_weight_is_located_in_any_layout() {
    for weights in [
        Leaf::vector([1.0, 0.0, f32::NAN]),
        Leaf::vector([1.0, 0.0, 1e300]),
        Leaf::dense([1, 1, 1, 1, -1, 1], &[3, 2]).unwrap(),
        Leaf::ragged([1, 1, -1, 1], &[1, 0, 1], &[2]).unwrap(),
        Csr::new([3, 1], vec![0, 1, 1, 2], vec![0, 0], vec![1, -1]).unwrap().into(),
        Coo::new(&[3], vec![2, 0], vec![-1, 1]).unwrap().try_into().unwrap(),
    ] {
        let result = with_weights(Tree::list([()]), Tree::list([weights]));
        assert_fails(result, ErrorKind::InvalidValue, &["weights[0]: row 2 has the weight"]);
    }
}

#[test]
fn empty_leaves_have_no_weights() {
    let (leaf, array) = (Leaf::vector([1f32, 2.0, 3.0]), Array::new(vec![1f32, 2.0, 3.0], &[3]).unwrap());
    let y = Tree::List(vec![Tree::Empty, Tree::Leaf(())]);
    let expected = Tree::List(vec![Tree::Empty, array.into()]);
    assert_eq!(with_weights(y.clone(), leaf.clone().into()).unwrap(), expected);
    let second_only = Tree::List(vec![Tree::Empty, leaf.clone().into()]);
    assert_eq!(with_weights(Tree::list([(), ()]), second_only).unwrap(), expected);
    assert_fails(with_weights(y, Tree::list([leaf.clone(), leaf])), ErrorKind::Mismatch, &["weights[0]", "y is empty"]);
}
