use skewless_core::dtype::{DType, Element};
use skewless_core::tensor::{Inline, InlineTensor, Quantization, Shape, Tensor, TensorErrorKind as Kind};

use super::{assert_fails, assert_shows, view};

const SIX: [i16; 6] = [0, 1, 2, 3, 4, 5];

fn holds<T: Element>(value: T, dtype: DType) {
    let tensor: InlineTensor<T, 4> = Tensor::full(Shape::vector(3), value, Inline::new()).unwrap();
    assert_eq!((tensor.dtype(), tensor.as_slice()), (dtype, &[value; 3][..]));
    assert_eq!((dtype.size(), DType::from_name(dtype.name())), (size_of::<T>(), Some(dtype)));
}

fn exact<T: Element>(value: impl Element) -> Option<T> {
    Tensor::vector([value]).cast(&mut [T::default()]).ok().map(|cast| cast.as_slice()[0])
}

suite!(
    fn every_element_type_is_held() {
        holds(true, DType::Bool);
        holds(i8::MIN, DType::I8);
        holds(i16::MIN, DType::I16);
        holds(i32::MIN, DType::I32);
        holds(i64::MIN, DType::I64);
        holds(u8::MAX, DType::U8);
        holds(u16::MAX, DType::U16);
        holds(u32::MAX, DType::U32);
        holds(u64::MAX, DType::U64);
        holds(0.1f32, DType::F32);
        holds(0.1f64, DType::F64);
    }

    fn ranks_run_from_0_to_8() {
        for rank in 0..=8 {
            let tensor = view(&[7u8], &[1; 8][..rank]);
            assert_eq!((tensor.shape().rank(), tensor.get(&[0; 8][..rank])), (rank, Ok(7)));
        }
        assert_fails(Shape::new(&[1; 9]), "a shape has at most 8 axes, not 9");
        assert_fails(Shape::new(&[1; 8]).unwrap().append(2), "a shape has at most 8 axes, not 9");
    }

    fn an_overflowing_shape_is_refused_even_behind_a_zero() {
        let half = usize::MAX / 2 + 1;
        assert_eq!(Shape::new(&[2, half]).unwrap_err().kind(), Kind::Overflow);
        assert_fails(Shape::new(&[0, half, 2]), "the number of elements overflows at axis 2, of size 2");
        assert_eq!(Shape::new(&[usize::MAX, 0]).unwrap().len(), 0);
    }

    fn storage_does_not_affect_equality_but_shape_does() {
        let borrowed = view(&SIX, &[2, 3]);
        assert_eq!(borrowed.copy_to(Inline::<_, 8>::new()).unwrap(), borrowed);
        assert_eq!(Tensor::from_dims(SIX, &[2, 3]).unwrap(), borrowed);
        assert_ne!(view(&SIX, &[3, 2]), borrowed);
        assert_shows(format_args!("{borrowed:?}"), "i16[2, 3] [0, 1, 2, 3, 4, 5]");
    }

    fn indexing_is_in_c_order_and_checks_each_axis() {
        let mut tensor = Tensor::from_dims(SIX, &[2, 3]).unwrap();
        assert_eq!(tensor.get(&[1, 0]), Ok(3));
        tensor.set(&[0, 2], 9).unwrap();
        assert_fails(tensor.set(&[0, 3], -1), "index 3 is outside axis 1, of size 3");
        assert_fails(tensor.get(&[1]), "the index has 1 coordinates, but the tensor has rank 2");
        assert_eq!(tensor.as_slice(), [0, 1, 9, 3, 4, 5]);
    }

    fn a_failed_reshape_keeps_the_shape() {
        let mut tensor = Tensor::vector(SIX);
        tensor.set_dims(&[3, 1, 2]).unwrap();
        assert_fails(tensor.set_dims(&[7]), "the shape has 7 elements, but the data has 6");
        assert_eq!(tensor.shape(), [3, 1, 2]);
    }

    fn rows_and_slices_point_into_the_data() {
        let data = SIX;
        let tensor = view(&data, &[3, 2]);
        let row = tensor.slice(1..).unwrap().into_row(1).unwrap();
        assert!(row.dims() == [2] && core::ptr::eq(row.as_slice(), &data[4..]));
        assert_eq!(tensor.slice(..=1).unwrap(), view(&SIX[..4], &[2, 2]));
        assert_eq!(tensor.slice(3..).unwrap().dims(), [0, 2]);
        assert!(tensor.rows().unwrap().rev().map(|row| row.as_slice()[0]).eq([4, 2, 0]));
    }

    fn bad_rows_and_ranges_are_named() {
        let tensor = view(&SIX, &[3, 2]);
        let (two, one) = (2, 1);
        assert_fails(tensor.row(3), "index 3 is outside axis 0, of size 3");
        assert_fails(tensor.slice(1..4), "1..4 is not a range within 0..3");
        assert_fails(tensor.slice(two..one), "2..1 is not a range within 0..3");
        assert!(tensor.slice(..=usize::MAX).is_err() && tensor.row(usize::MAX).is_err());
        assert_eq!(view(&[1], &[]).rows().unwrap_err().kind(), Kind::NoAxis);
    }

    fn empty_rows_are_still_counted() {
        let tensor = view::<f32>(&[], &[3, 0]);
        assert_eq!(tensor.rows().unwrap().filter(|row| row.dims() == [0]).count(), 3);
    }

    fn a_mutable_slice_writes_through() {
        let mut tensor = Tensor::from_dims(SIX, &[3, 2]).unwrap();
        tensor.view_mut().into_sliced(1..2).unwrap().fill(-1);
        assert_eq!(tensor.as_slice(), [0, 1, -1, -1, 4, 5]);
    }

    fn joining_uses_the_start_of_the_destination() {
        let mut buffer = [9; 7];
        let halves = [view(&SIX[..3], &[3]), view(&SIX[3..], &[3])];
        assert_eq!(Tensor::stack(&halves, &mut buffer).unwrap(), view(&SIX, &[2, 3]));
        assert_eq!(buffer[6], 9);
        let uneven = [view(&SIX[..2], &[1, 2]), view(&[], &[0, 2]), view(&SIX[2..], &[2, 2])];
        assert_eq!(Tensor::concatenate(&uneven, Inline::<_, 6>::new()).unwrap(), view(&SIX, &[3, 2]));
        assert_eq!(Tensor::stack(&[view(&[4], &[]); 2], &mut buffer).unwrap(), Tensor::vector([4, 4]));
    }

    fn a_failed_join_leaves_the_destination() {
        let mut buffer = [9; 11];
        let (wide, tall) = (view(&SIX, &[2, 3]), view(&SIX, &[3, 2]));
        let no_room = "the result has 12 elements, but the destination has room for 11";
        assert_fails(Tensor::stack(&[wide, wide], &mut buffer), no_room);
        assert_fails(Tensor::concatenate(&[wide, wide], Inline::<_, 11>::new()), no_room);
        assert_fails(Tensor::stack(&[wide, tall], &mut buffer), "axis 0 has size 3 in tensor 1, but 2 in tensor 0");
        let ragged = Tensor::concatenate(&[wide, tall], &mut buffer);
        assert_fails(ragged, "axis 1 has size 2 in tensor 1, but 3 in tensor 0");
        let mixed = Tensor::concatenate(&[wide, view(&SIX, &[6])], &mut buffer);
        assert_fails(mixed, "tensor 1 has rank 1, but tensor 0 has rank 2");
        assert_eq!(Tensor::stack(&[wide; 0], &mut buffer).unwrap_err().kind(), Kind::Empty);
        assert_eq!(Tensor::concatenate(&[view(&[1], &[])], &mut buffer).unwrap_err().kind(), Kind::NoAxis);
        let endless = Tensor::concatenate(&[view(&[], &[usize::MAX, 0]); 2], &mut buffer);
        assert_eq!(endless.unwrap_err().kind(), Kind::Overflow);
        assert_eq!(buffer, [9; 11]);
    }

    fn argmax_takes_the_first_maximum_and_refuses_nan() {
        assert_eq!(Tensor::vector([-3, 7, 7, 1]).argmax(), Ok(1));
        assert_eq!(Tensor::vector([f32::NEG_INFINITY; 2]).argmax(), Ok(0));
        assert_eq!(Tensor::vector([false, true]).argmax(), Ok(1));
        assert_fails(Tensor::vector([f64::NAN, 1.0]).argmax(), "element 0 is NaN, not a finite number");
        assert_eq!(Tensor::vector([0u8; 0]).argmax().unwrap_err().kind(), Kind::Empty);
    }

    fn casts_know_the_edge_of_each_type() {
        assert_eq!((exact(127u8), exact::<i8>(128u8)), (Some(127i8), None));
        assert_eq!((exact::<u64>(-1i8), exact::<i64>(u64::MAX)), (None, None));
        assert_eq!((exact(1i32 << 24), exact::<f32>((1i32 << 24) + 1)), (Some(16_777_216f32), None));
        assert_eq!((exact::<f64>(i64::MAX), exact::<f32>(u64::MAX)), (None, None));
        assert_eq!((exact::<i64>(i64::MAX as f64), exact::<u64>(u64::MAX as f64)), (None, None));
        assert_eq!((exact(i64::MIN as f64), exact(-0.0f32)), (Some(i64::MIN), Some(0u8)));
        assert_eq!((exact::<f32>(0.1f64), exact::<f32>(1e39f64), exact::<i32>(0.5f32)), (None, None, None));
        assert_eq!((exact(f64::INFINITY), exact::<i32>(f32::NAN)), (Some(f32::INFINITY), None));
        assert!(exact::<f32>(f64::NAN).unwrap().is_nan());
        assert_eq!((exact(1.0f32), exact::<bool>(2u8), exact(true)), (Some(true), None, Some(1.0f64)));
    }

    fn a_cast_that_would_lose_names_the_value_and_writes_nothing() {
        let mut out = [9u8; 3];
        let error = Tensor::vector([1, 2, -3]).cast(&mut out).unwrap_err();
        assert_eq!(error.kind(), Kind::Lossy);
        assert_shows(error, "element 2 is -3, which u8 cannot hold exactly");
        assert_eq!(out, [9; 3]);
    }

    fn a_lossy_cast_saturates_and_counts() {
        let mut out = [0i8; 5];
        assert_eq!(Tensor::vector([1.0, -2.7, 300.0, f32::NAN, -128.0]).cast_lossy(&mut out).unwrap().1, 3);
        assert_eq!(out, [1, -2, 127, 0, -128]);
        assert_eq!(Tensor::vector([i64::MIN, -129, 5, 128, i64::MAX]).cast_lossy(&mut out).unwrap().1, 4);
        assert_eq!(out, [-128, -128, 5, 127, 127]);
    }

    fn quantization_rounds_halves_away_from_zero_before_the_zero_point() {
        let values = Tensor::vector([-2.5, -1.5, -0.5, -0.49999997, 0.49999997, 0.5, 1.5, 2.5, f32::MIN, f32::MAX]);
        let mut out = [0; 10];
        values.quantize(Quantization::new(1.0, 0).unwrap(), &mut out).unwrap();
        assert_eq!(out, [-3, -2, -1, 0, 0, 1, 2, 3, -128, 127]);
        values.quantize(Quantization::new(1.0, 101).unwrap(), &mut out).unwrap();
        assert_eq!(out, [98, 99, 100, 101, 101, 102, 103, 104, -128, 127]);
    }

    fn every_int8_survives_dequantization() {
        for (scale, zero_point) in [(0.584_702_9, 83), (1.0 / 256.0, -128), (3e-41, 127)] {
            let quantization = Quantization::new(scale, zero_point).unwrap();
            assert!((-128..=127).all(|q| quantization.quantize(quantization.dequantize(q)) == Some(q)));
        }
        let half = Quantization::new(0.5, 127).unwrap();
        assert_eq!(Tensor::vector([-128, 127]).dequantize(half, &mut [1.0; 2]).unwrap().as_slice(), [-127.5, 0.0]);
    }

    fn quantization_refuses_what_is_not_finite() {
        assert!([0.0, -1.0, f32::NAN, f32::INFINITY].iter().all(|&scale| Quantization::new(scale, 0).is_err()));
        assert_fails(Quantization::new(-1.0, 0), "the scale must be finite and above 0, not -1.0");
        let (unit, mut out) = (Quantization::new(1.0, 0).unwrap(), [9; 2]);
        let infinite = Tensor::vector([0.0, f32::NEG_INFINITY]);
        assert_fails(infinite.quantize(unit, &mut out), "element 1 is -inf, not a finite number");
        assert_eq!((out, unit.quantize(f32::NAN)), ([9; 2], None));
    }
);
