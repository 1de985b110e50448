use skewless_core::categorical::{CategoricalErrorKind as Kind, OneHot, Smoothing, Vocabulary};
use skewless_core::categorical::{balanced_weights, count_classes, decode, sample_weights};
use skewless_core::tensor::Tensor;

use super::{assert_fails, view};

fn plain(classes: usize) -> OneHot {
    OneHot::new(classes, Smoothing::None).unwrap()
}

suite!(
    fn labels_of_any_shape_gain_an_axis_and_decode_again() {
        let values: [u8; 60] = core::array::from_fn(|index| (index * 7 % 11 % 5) as u8);
        let (mut encoded, mut decoded) = ([0.0f32; 300], [0u8; 60]);
        for dims in [&[][..], &[0], &[1], &[3], &[4, 3], &[5, 4, 3], &[3, 1], &[3, 2, 1]] {
            let labels = view(&values[..dims.iter().product()], dims);
            for amount in [0.0, 1e-9, 0.25, 0.499] {
                let one_hot = OneHot::new(5, Smoothing::OtherClasses(amount)).unwrap();
                let encoded = one_hot.encode(&labels, &mut encoded).unwrap();
                assert_eq!(encoded.dims().split_last(), Some((&5, dims)));
                for (row, &label) in encoded.as_slice().chunks(5).zip(labels.as_slice()) {
                    let expected = |class| if class == label { 1.0 - amount } else { amount / 4.0 } as f32;
                    assert!(row.iter().copied().eq((0..5).map(expected)));
                    assert!((row.iter().sum::<f32>() - 1.0).abs() < 1e-6);
                }
                assert_eq!(decode(&encoded, &mut decoded).unwrap(), labels);
            }
        }
    }

    fn the_class_count_is_inferred_without_overflow() {
        assert_eq!(OneHot::infer(&[1, 2], Smoothing::None), Ok(plain(3)));
        assert_eq!(OneHot::infer(&[255u8], Smoothing::None).unwrap().classes(), 256);
        assert_eq!(OneHot::infer(&[true], Smoothing::None).unwrap().classes(), 2);
        let endless = OneHot::infer(&[u64::MAX], Smoothing::None);
        assert_fails(endless, "label 0 is 18446744073709551615, beyond any number of classes");
        assert_eq!(OneHot::infer::<u8>(&[], Smoothing::None).unwrap_err().kind(), Kind::NoClasses);
    }

    fn one_class_is_enough_without_smoothing() {
        let zeros = Tensor::vector([0; 3]);
        for one_hot in [plain(1), OneHot::infer(zeros.as_slice(), Smoothing::OtherClasses(0.0)).unwrap()] {
            assert_eq!(one_hot.encode(&zeros, &mut [0.0f32; 3]).unwrap(), view(&[1.0; 3], &[3, 1]));
        }
        assert_fails(OneHot::new(0, Smoothing::None), "there must be at least 1 class, not 0");
    }

    fn smoothing_needs_a_second_class() {
        let (labels, smoothing) = (Tensor::vector([0, 1, 0]), Smoothing::OtherClasses(0.01));
        for one_hot in [OneHot::new(2, smoothing), OneHot::infer(labels.as_slice(), smoothing)] {
            let expected = view(&[0.99f32, 0.01, 0.01, 0.99, 0.99, 0.01], &[3, 2]);
            assert_eq!(one_hot.unwrap().encode(&labels, &mut [0.0; 6]).unwrap(), expected);
        }
        assert_fails(OneHot::new(1, smoothing), "label smoothing needs at least 2 classes, not 1");
        assert_fails(OneHot::infer(&[0, 0, 0], smoothing), "label smoothing needs at least 2 classes, not 1");
    }

    fn smoothing_must_keep_the_true_class_on_top() {
        let five = |amount| OneHot::infer(&[0, 1, 2, 3, 4], Smoothing::OtherClasses(amount));
        assert_fails(five(0.8), "with 5 classes, label smoothing must be at least 0 and below 4/5, not 0.8");
        for amount in [0.88, -0.1, f64::NAN, f64::INFINITY] {
            assert_eq!(five(amount).unwrap_err().kind(), Kind::InvalidSmoothing);
        }
        five(0.79).unwrap();
    }

    fn the_keras_convention_spreads_over_all_classes() {
        let four = |amount| OneHot::new(4, Smoothing::AllClasses(amount));
        assert_eq!(four(0.5).unwrap().encode_one(2, &mut [0.0; 4]).unwrap().as_slice(), [0.125, 0.125, 0.625, 0.125]);
        assert_eq!(four(1.0).unwrap().encode_one(2, &mut [0.0; 4]).unwrap().as_slice(), [0.25; 4]);
        assert_fails(four(1.5), "label smoothing must be from 0 to 1, not 1.5");
        assert_fails(four(f64::NAN), "label smoothing must be from 0 to 1, not NaN");
    }

    fn only_unsmoothed_labels_go_to_integers() {
        assert_eq!(plain(3).encode_one(1, &mut [true; 3]).unwrap().as_slice(), [false, true, false]);
        let smooth = OneHot::new(3, Smoothing::AllClasses(0.1)).unwrap();
        assert_fails(smooth.encode_one(1, &mut [0u8; 3]), "smoothed labels need f32 or f64 elements, not u8");
    }

    fn a_bad_label_is_named_and_nothing_is_written() {
        let (three, mut out) = (plain(3), [9.0f32; 6]);
        let mut encode = |label: f32| three.encode(&Tensor::vector([0.0, label]), &mut out).map(drop);
        assert_fails(encode(3.0), "label 1 is 3, but must be below the number of classes, 3");
        assert_fails(encode(1.5), "label 1 is 1.5, not a whole number from 0 up");
        assert_fails(encode(f32::NAN), "label 1 is NaN, not a whole number from 0 up");
        assert_fails(three.encode(&Tensor::vector([0, -1]), &mut out), "label 1 is -1, not a whole number from 0 up");
        assert!(three.encode(&Tensor::vector([1i64 << 32]), &mut out).is_err());
        let crowded = three.encode(&Tensor::vector([0; 3]), &mut out);
        assert_fails(crowded, "the result has 9 elements, but the destination has room for 6");
        assert!(plain(usize::MAX).encode(&Tensor::vector([0; 2]), &mut out).is_err());
        assert_eq!(out, [9.0; 6]);
    }

    fn many_classes_take_no_memory_beyond_the_result() {
        // A table of 1,000 by 1,000 would not fit on the smallest board.
        let mut row = [0u8; 1000];
        assert_eq!(plain(1000).encode_one(999, &mut row).unwrap().argmax(), Ok(999));
    }

    fn decoding_refuses_to_guess() {
        let mut out = [9i8; 2];
        assert_fails(
            decode(&view(&[0.0, 1.0, 2.0, f32::NAN], &[2, 2]), &mut out),
            "element 3 is NaN, not a finite number",
        );
        assert_fails(decode(&view(&[0u8; 129], &[129]), &mut out), "i8 cannot number 129 classes; use a wider type");
        assert_eq!(decode(&view::<u8>(&[], &[2, 0]), &mut out).unwrap_err().kind(), Kind::NoClasses);
        assert!(decode(&view(&[1], &[]), &mut out).is_err());
        assert_eq!(out, [9; 2]);
    }

    fn a_vocabulary_numbers_names_in_order() {
        const WORDS: Vocabulary<3> = match Vocabulary::from_names(&["yes", "no"]) {
            Ok(words) => words,
            Err(_) => panic!("the names differ and fit"),
        };
        let mut words = WORDS;
        assert_eq!([words.insert("no"), words.insert("nö"), words.insert("yes")], [Ok(1), Ok(2), Ok(0)]);
        assert_fails(words.insert("up"), "cannot add `up`: the vocabulary has room for 3 names");
        assert_eq!((words.names(), words.name(3), words.index("Yes")), (&["yes", "no", "nö"][..], None, None));
        assert_eq!((WORDS.index(""), WORDS.name(2), WORDS.len()), (None, None, 2));
        assert_fails(Vocabulary::<3>::from_names(&["a", "a"]), "`a` is listed twice");

        let mut out = [9u8; 2];
        assert_fails(words.encode(&["no", "maybe"], &mut out), "`maybe` is not in the vocabulary");
        assert_eq!(out, [9; 2]);
    }

    fn balanced_weights_give_each_class_the_same_total() {
        let mut counts = [0; 3];
        count_classes(&[0, 0, 1, 2], &mut counts).unwrap();
        count_classes(&[0, 0, 0, 0, 0, 0, 1, 2], &mut counts).unwrap();
        assert!(count_classes(&[0, 3], &mut counts).is_err());
        assert_eq!(counts, [8, 2, 2]);
        assert_eq!(balanced_weights(&counts, &mut [0.0f32; 3]).unwrap().as_slice(), [0.5, 2.0, 2.0]);
        assert_fails(balanced_weights(&[3, 0], &mut [0.0f32; 2]), "class 1 has no labels, so no weight can balance it");
    }

    fn labels_per_step_get_weights_per_step() {
        let (labels, mut out) = (view(&[0, 1, 1], &[1, 3]), [9.0f32; 3]);
        let negative = sample_weights(&labels, &[1.0, -2.0], &mut out);
        assert_fails(negative, "the weight of class 1 must be finite and 0 or more, not -2.0");
        assert!(sample_weights(&labels, &[f32::NAN, 1.0], &mut out).is_err());
        assert!(sample_weights(&labels, &[1.0], &mut out).is_err());
        assert_eq!(out, [9.0; 3]);
        assert_eq!(sample_weights(&labels, &[0.0, 2.0], &mut out).unwrap(), view(&[0.0, 2.0, 2.0], &[1, 3]));
    }
);
