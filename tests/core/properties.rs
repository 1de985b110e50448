//! Seeded random inputs, against plain models.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use skewless_core::__private::Scalar;
use skewless_core::dtype::Element;
use skewless_core::sequence::{Padded, Ragged};
use skewless_core::spec::TensorSpec;
use skewless_core::tensor::{Quantization, Shape, Tensor};
use skewless_core::window::Window;

/// Powers of two and their neighbors, where integers stop fitting.
fn edge() -> impl Strategy<Value = i128> {
    (0..=64u32, -2..=2i128, any::<bool>())
        .prop_map(|(bits, step, minus)| ((1 << bits) + step) * if minus { -1 } else { 1 })
}

fn fits<T: Element + TryFrom<i128>>(scalar: Scalar, number: i128) {
    assert_eq!(scalar.to::<T>(), T::try_from(number).ok(), "{scalar}");
}

/// A cast skips its check for some pairs of types, so each pair must agree with the check at the extremes.
#[test]
fn every_pair_of_types_reports_its_loss() {
    fn pair<From: Element, To: Element>() {
        for extreme in [f64::MIN, -0.1, f32::MAX.into(), f64::MAX] {
            let from = Tensor::vector([extreme]).cast_lossy(Vec::<From>::new()).unwrap().0;
            let expected = Scalar::of(from.as_slice()[0]).to::<To>();
            assert_eq!(from.cast(Vec::<To>::new()).ok().map(|to| to.as_slice()[0]), expected, "{from:?}");
        }
    }
    macro_rules! pairs {
        ($($from:ty),*) => { pairs!(@each [$($from),*] $($from),*) };
        (@each $all:tt $($from:ty),*) => { $(pairs!(@from $from, $all);)* };
        (@from $from:ty, [$($to:ty),*]) => { $(pair::<$from, $to>();)* };
    }
    pairs!(bool, i8, i16, i32, i64, u8, u16, u32, u64, f32, f64);
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(3), failure_persistence: None, ..Default::default() })]

    #[test]
    fn a_shape_exists_when_its_product_fits(dims in vec(edge().prop_map(|size| size.unsigned_abs() as usize), 0..4)) {
        let product = dims.iter().filter(|&&size| size > 0).try_fold(1usize, |all, &size| all.checked_mul(size));
        let expected = product.map(|product| if dims.contains(&0) { 0 } else { product });
        prop_assert_eq!(Shape::new(&dims).ok().map(|shape| shape.len()), expected);
    }

    #[test]
    fn rows_stack_and_slices_concatenate_to_the_whole(dims in vec(0..4usize, 1..7), cut in 0..4usize) {
        let whole = Tensor::from_dims(Vec::from_iter(0..dims.iter().product::<usize>() as u32), &dims).unwrap();
        let cut = cut.min(dims[0]);
        let halves = [whole.slice(..cut).unwrap(), whole.slice(cut..).unwrap()];
        prop_assert_eq!(Tensor::concatenate(&halves, Vec::new()).unwrap(), whole.view());
        let rows = Vec::from_iter(whole.rows().unwrap());
        prop_assert_eq!(Tensor::stack(&rows, Vec::new()).ok(), (dims[0] > 0).then_some(whole.clone()));
    }

    #[test]
    fn exact_casts_agree_with_128_bit_integers(number in edge()) {
        let float = (number as f64 as i128 == number).then_some(number as f64);
        let forms = [
            i64::try_from(number).ok().map(Scalar::of),
            u64::try_from(number).ok().map(Scalar::of),
            float.map(Scalar::of),
        ];
        for scalar in forms.into_iter().flatten() {
            [fits::<i8>, fits::<i16>, fits::<i32>, fits::<i64>, fits::<u8>, fits::<u16>, fits::<u32>, fits::<u64>]
                .iter()
                .for_each(|fits| fits(scalar, number));
            prop_assert_eq!(scalar.to::<f64>(), float);
            prop_assert_eq!(scalar.to::<f32>().is_some(), number as f32 as i128 == number);
        }
    }

    #[test]
    fn quantization_rounds_as_std_does_around_every_half(scale in 1e-4..10f32, zero_point: i8) {
        let quantization = Quantization::new(scale, zero_point).unwrap();
        for tie in (-600i16..600).map(|halves| f32::from(halves) / 2.0 * scale) {
            for value in [tie.next_down(), tie, tie.next_up()] {
                let expected = ((value / scale).round() + f32::from(zero_point)).clamp(-128.0, 127.0);
                prop_assert_eq!(quantization.quantize(value), Some(expected as i8));
            }
        }
    }

    #[test]
    fn any_text_is_refused_or_prints_as_itself(text in "([ab0-2_=é ]{0,4},){0,2}[ab0-2= ]{0,3}") {
        if let Ok(spec) = TensorSpec::parse(&text) {
            let printed = spec.to_string();
            prop_assert_eq!(TensorSpec::parse(printed.trim_matches(['[', ']'])).unwrap().to_string(), printed.clone());
            prop_assert!(spec.validate_dims(spec.full_shape().dims()).is_ok());
        }
    }

    #[test]
    fn kaiser_rises_to_one_at_any_beta(exponent in -20.0..308f64, half in 1..40usize) {
        let values = Vec::<f64>::from_iter(Window::kaiser(10f64.powf(exponent)).unwrap().iter(2 * half + 1));
        prop_assert!(values[0] >= 0.0 && values[..=half].is_sorted() && values[half] == 1.0, "{:?}", values);
    }

    #[test]
    fn padding_and_slicing_keep_every_sequence(
        lengths in vec(0..5usize, 0..40),
        width in 0..3usize,
        bounds in (0..40usize, 0..40usize),
    ) {
        let (rows, batch) = (lengths.iter().sum(), lengths.len());
        let data = Tensor::from_dims(Vec::from_iter(1..=(rows * width) as u32), &[rows, width]).unwrap();
        let ragged = Ragged::new(data, &lengths).unwrap();
        let [a, b, c, d, e] = &mut [[0; 40]; 5];

        let padded = ragged.to_padded(0, Vec::new(), a, b).unwrap();
        prop_assert!(Padded::new(padded.data().view(), padded.lengths(), padded.indices()).is_ok());
        prop_assert_eq!(padded.data().as_slice().iter().filter(|&&value| value != 0).count(), rows * width);
        prop_assert_eq!(padded.size_at_t().sum::<usize>(), rows);
        prop_assert_eq!(padded.to_ragged(Vec::new(), c).unwrap(), ragged.clone());

        let columns = bounds.0.min(bounds.1).min(batch)..bounds.0.max(bounds.1).min(batch);
        let mut kept = padded.indices()[columns.clone()].to_vec();
        kept.sort();
        let sliced = padded.slice(columns, Vec::new(), c, d).unwrap().to_ragged(Vec::new(), e).unwrap();
        prop_assert!(sliced.iter().eq(kept.iter().map(|&index| ragged.get(index).unwrap())));
    }
}
