//! What needs an allocator, or more memory than a board has.

use std::error::Error;

use skewless_core::sequence::{Padded, SequenceErrorKind};
use skewless_core::spec::TensorSpec;
use skewless_core::tensor::{HeapTensor, Shape, Tensor, TensorErrorKind};

#[test]
fn a_vector_grows_and_shrinks_to_fit() {
    let rows = [Tensor::vector(vec![1, 2]), Tensor::vector(vec![3, 4])];
    let stacked: HeapTensor<i32> = Tensor::stack(&rows, Vec::new()).unwrap();
    assert_eq!(stacked, Tensor::from_dims(Box::from([1, 2, 3, 4]), &[2, 2]).unwrap());

    let mut reused = vec![0u8; 10];
    stacked.cast(&mut reused).unwrap();
    assert_eq!(reused, [1, 2, 3, 4]);
}

#[test]
fn an_impossible_allocation_is_an_error_that_keeps_the_vector() {
    let mut kept = vec![1.0f32, 2.0];
    for len in [usize::MAX, usize::MAX / 16] {
        let error = Tensor::full(Shape::vector(len), 0.0, &mut kept).unwrap_err();
        assert_eq!(error.kind(), TensorErrorKind::Capacity);
        assert!(error.to_string().starts_with(&format!("the result has {len} elements")), "{error}");
    }
    assert_eq!(kept, [1.0, 2.0]);
}

#[test]
fn an_error_outlives_the_text_of_its_spec() {
    fn check(bands: usize) -> Result<(), Box<dyn Error + Send + Sync>> {
        let text = format!("time, bands={bands}");
        Ok(TensorSpec::parse(&text)?.validate_dims(&[49, 40])?)
    }
    assert_eq!(check(32).unwrap_err().to_string(), "dimension 1 (bands) must have size 32, not 40");
}

#[test]
fn a_repeated_index_is_found_anywhere_in_a_large_batch() {
    let (data, lengths) = (Tensor::from_dims([0u8; 0], &[0, 3000]).unwrap(), [0; 3000]);
    let indices: Vec<usize> = (0..3000).rev().collect();
    Padded::new(data, &lengths, &indices).unwrap();
    for index in [1, 1023, 1024, 2999] {
        let mut indices = indices.clone();
        indices[2999] = index;
        let error = Padded::new(data, &lengths, &indices).unwrap_err();
        assert_eq!(error.kind(), SequenceErrorKind::InvalidOrder);
        assert!(error.to_string().starts_with(&format!("column 2999 has index {index},")), "{error}");
    }
}
