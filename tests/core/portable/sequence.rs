use skewless_core::sequence::{Padded, Ragged, SequenceErrorKind as Kind, Width};
use skewless_core::tensor::{Inline, Tensor, TensorView};

use super::{assert_fails, view};

/// Sequence 0 is 10, 11; 1 is 20, 21, 22; 2 is 30, 31; and 3 is empty.
fn ragged() -> Ragged<'static, &'static [i8]> {
    Ragged::new(view(&[10, 11, 20, 21, 22, 30, 31], &[7, 1]), &[2, 3, 2, 0]).unwrap()
}

fn padded() -> Padded<'static, &'static [i8]> {
    let data = view(&[20, 30, 10, -1, 21, 31, 11, -1, 22, -1, -1, -1], &[3, 4, 1]);
    Padded::new(data, &[3, 2, 2, 0], &[1, 2, 0, 3]).unwrap()
}

fn zeros(dims: &[usize]) -> TensorView<'static, u8> {
    view(&[0; 24][..dims.iter().product()], dims)
}

suite!(
    fn the_width_of_a_tensor_depends_on_its_rank() {
        assert_eq!(zeros(&[1, 2, 3, 4]).width(), Ok(4));
        assert_eq!(view(&[1], &[]).width(), Ok(0));
        assert_eq!(Tensor::vector([1, 2]).width(), Ok(3));
        assert_eq!(Tensor::vector([255u8]).width(), Ok(256));
        assert_eq!(Tensor::vector([-1.0, 4.0]).width(), Ok(5));
        assert_eq!(zeros(&[0]).width(), Ok(0));
    }

    fn a_vector_that_holds_no_ids_has_no_width() {
        let message = "a vector's width is its largest id plus 1, and 2.5 is not a valid id";
        assert_fails(Tensor::vector([1.0, 2.5]).width(), message);
        assert!(Tensor::vector([-4]).width().is_err() && Tensor::vector([u64::MAX]).width().is_err());
        assert!(Tensor::vector([1.0, f32::NAN]).width().is_err());
    }

    fn a_list_has_the_width_of_its_first_item() {
        assert_eq!([zeros(&[1, 2]), zeros(&[1])].width(), Ok(2));
        assert_eq!([zeros(&[1, 2])][..0].width(), Ok(0));
    }

    fn sequences_have_the_width_of_one_row() {
        assert_eq!(Ragged::new(zeros(&[1, 2]), &[1]).unwrap().width(), Ok(2));
        assert_eq!(Ragged::new(zeros(&[2, 3, 4]), &[2]).unwrap().width(), Ok(12));
        assert_eq!(Ragged::new(Tensor::vector([7, 8]), &[2]).unwrap().width(), Ok(1));
        assert_eq!(Padded::new(zeros(&[2, 1, 3]), &[2], &[0]).unwrap().width(), Ok(3));
    }

    fn ragged_lengths_must_add_up() {
        assert_fails(Ragged::new(zeros(&[1, 2]), &[0]), "the lengths add up to 0, but the data has 1 rows");
        assert_fails(Ragged::new(zeros(&[]), &[1]), "the data must have rank 1 or more, not 0");
        assert_fails(Ragged::new(zeros(&[1]), &[usize::MAX, 2]), "the sum of the lengths overflows at the length 2");
        assert_eq!(Ragged::new(zeros(&[1]), &[2]).unwrap_err().kind(), Kind::Mismatch);
    }

    fn ragged_sequences_are_found_and_sliced_in_place() {
        let ragged = ragged();
        assert_eq!(ragged.get(2).unwrap(), view(&[30, 31], &[2, 1]));
        assert!(ragged.iter().eq((0..4).map(|index| ragged.get(index).unwrap())));
        assert_eq!(Ragged::new(view(&[20, 21, 22, 30, 31], &[5, 1]), &[3, 2]), ragged.slice(1..3));
        assert_eq!(ragged.slice(1..).unwrap().slice(1..2), ragged.slice(2..3));
        assert!(ragged.slice(4..).unwrap().is_empty());
        assert_fails(ragged.get(4), "index 4 is outside axis 0, of size 4");
        assert_fails(ragged.slice(2..5), "2..5 is not a range within 0..4");
    }

    fn separate_sequences_are_laid_end_to_end() {
        let (whole, mut lengths) = (ragged(), [0; 5]);
        let parts = [0, 1, 2, 3].map(|index| whole.get(index).unwrap());
        assert_eq!(Ragged::from_sequences(&parts, Inline::<_, 7>::new(), &mut lengths).unwrap(), whole);
    }

    fn padding_puts_the_longest_first_and_ties_to_the_later() {
        assert_eq!(ragged().to_padded(-1, &mut [0; 12], &mut [0; 4], &mut [0; 4]).unwrap(), padded());
        assert!(padded().size_at_t().eq([3, 3, 1]));
        assert_eq!(padded().to_ragged(&mut [0; 7], &mut [0; 4]).unwrap(), ragged());
    }

    fn steps_and_columns_leave_out_the_padding() {
        let padded = padded();
        assert_eq!(padded.step(2).unwrap(), view(&[22], &[1, 1]));
        assert!(padded.column(1).unwrap().map(|row| row.as_slice()[0]).eq([30, 31]));
        assert_eq!(padded.column(3).unwrap().count(), 0);
        assert!(padded.step(3).is_err() && padded.column(4).is_err());
    }

    fn a_padded_slice_is_a_consistent_batch() {
        let (mut data, mut lengths, mut indices) = ([0; 6], [0; 3], [0; 3]);
        let tail = padded().slice(1.., &mut data, &mut lengths, &mut indices).unwrap();
        assert_eq!(tail, Padded::new(view(&[30, 10, -1, 31, 11, -1], &[2, 3, 1]), &[2, 2, 0], &[1, 0, 2]).unwrap());
        assert!(tail.size_at_t().eq([2, 2]));
        assert_eq!(tail.to_ragged(&mut [0; 4], &mut [0; 3]).unwrap().data().as_slice(), [10, 11, 30, 31]);
    }

    fn padded_lengths_and_indices_are_checked() {
        let new = |lengths, indices| Padded::new(zeros(&[2, 2, 1]), lengths, indices);
        assert_fails(new(&[1], &[0, 1]), "the data has 2 sequences, but there are 1 lengths and 2 indices");
        assert_fails(new(&[3, 1], &[0, 1]), "column 0 has length 3, but the data has 2 time steps");
        assert_fails(new(&[1, 2], &[0, 1]), "column 1 has length 2 after one of 1; the longest must come first");
        assert_fails(new(&[2, 1], &[1, 1]), "column 1 has index 1, but the indices must hold each of 0..2 once");
        assert_fails(new(&[2, 1], &[2, 0]), "column 0 has index 2, but the indices must hold each of 0..2 once");
        assert_fails(Padded::new(zeros(&[2]), &[], &[]), "the data must have rank 2 or more, not 1");

        assert!(new(&[1, 1], &[1, 0]).unwrap().size_at_t().eq([2, 0]));
    }

    fn a_failed_conversion_leaves_every_buffer() {
        let (mut data, mut lengths, mut indices) = ([9; 12], [9; 4], [9; 4]);
        let short = ragged().to_padded(0, &mut data[..11], &mut lengths, &mut indices);
        assert_fails(short, "the result has 12 elements, but the destination has room for 11");
        let short = ragged().to_padded(0, &mut data, &mut lengths, &mut indices[..3]);
        assert_fails(short, "there are 4 sequences, but room for 3 lengths or indices");
        assert!(padded().to_ragged(&mut data[..6], &mut lengths).is_err());
        assert!(padded().to_ragged(&mut data, &mut lengths[..3]).is_err());
        assert!(padded().slice(.., &mut data[..11], &mut lengths, &mut indices).is_err());
        assert!(Ragged::from_sequences(&[*ragged().data()], &mut data[..6], &mut lengths).is_err());
        assert_eq!((data, lengths, indices), ([9; 12], [9; 4], [9; 4]));
    }

    fn rows_without_elements_cost_nothing_however_many() {
        let endless = Ragged::new(view::<u8>(&[], &[usize::MAX, 0]), &[usize::MAX]).unwrap();
        let (mut lengths, mut indices) = ([0], [0]);
        let padded = endless.to_padded(0, Inline::<_, 0>::new(), &mut lengths, &mut indices).unwrap();
        assert_eq!(padded.slice(.., &mut [], &mut [0], &mut [0]).unwrap(), padded);
        assert_eq!(padded.to_ragged(&mut [], &mut [0]).unwrap(), endless);
    }
);
