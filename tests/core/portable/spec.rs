use skewless_core::dtype::DType;
use skewless_core::spec;
use skewless_core::spec::{Dim, SpecError, SpecErrorKind as Kind, TensorSpec, Ties, TypeSpec};
use skewless_core::tensor::{Shape, Tensor, TensorErrorKind};

use super::{assert_fails, assert_shows, view};

const FEATURES: TensorSpec = spec!("batch, time=3, 2", f32);

fn parse(text: &str) -> TensorSpec<'_> {
    TensorSpec::parse(text).unwrap()
}

suite!(
    fn a_constant_a_parsed_and_a_built_spec_agree() {
        let parsed = parse(" batch ,time,\t2\n").bind("time", 3).unwrap().with_dtype(DType::F32);
        let built = TensorSpec::new(&[Dim::free("batch"), Dim::bound("time", 3), Dim::fixed(2)]).unwrap();
        assert_eq!([parsed, built.with_dtype(DType::F32)], [FEATURES; 2]);
        assert_shows(parsed, "f32[batch, time=3, 2]");
        let parts = parsed.dims().iter().map(|dim| (dim.name(), dim.size()));
        assert!(parts.eq([(Some("batch"), None), (Some("time"), Some(3)), (None, Some(2))]));
        assert_eq!((parsed.dtype(), built.dtype()), (Some(DType::F32), None));
        assert_eq!(TensorSpec::from_shape(Shape::new(&[49, 10]).unwrap(), DType::I8), Ok(spec!("49, 10", i8)));
    }

    fn a_free_dimension_matches_any_size_and_zero() {
        for batch in [0, 1, 2] {
            FEATURES.validate(&view(&[0.0f32; 12][..6 * batch], &[batch, 3, 2])).unwrap();
        }
    }

    fn a_mismatch_names_the_dimension_and_both_sizes() {
        assert_fails(FEATURES.validate_dims(&[1, 4, 2]), "dimension 1 (time) must have size 3, not 4");
        assert_fails(FEATURES.validate_dims(&[1, 3, 5]), "dimension 2 must have size 2, not 5");
        assert_fails(FEATURES.validate_dims(&[3, 2]), "the tensor must have rank 3, not 2");
        assert_fails(FEATURES.validate_dims(&[1, 3, 2, 1]), "the tensor must have rank 3, not 4");
    }

    fn the_element_type_is_checked_only_when_given() {
        let doubles = view(&[0.0f64; 6], &[1, 3, 2]);
        assert_fails(FEATURES.validate(&doubles), "the elements must be f32, not f64");
        parse("batch, 3, 2").validate(&doubles).unwrap();
    }

    fn a_number_is_a_size_and_not_a_name() {
        assert_fails(parse("b,3").validate_dims(&[1, 7]), "dimension 1 must have size 3, not 7");
        parse("3, 3").validate_dims(&[3, 3]).unwrap();
    }

    fn no_text_means_a_scalar() {
        assert_eq!([parse(""), parse("  ")], [TensorSpec::SCALAR; 2]);
        parse("").validate(&view(&[1], &[])).unwrap();
        assert!(parse("").validate_dims(&[1]).is_err());
    }

    fn text_that_is_no_dimension_is_refused() {
        let help = "dimension 0 is `a b`; expected a name (`time`), a size (`40`) or both (`time=49`), with commas \
                    between dimensions";
        assert_fails(TensorSpec::parse("a b"), help);
        let huge = "99999999999999999999";
        for text in ["b,", ",b", "b,,h", "-1", "3.5", "4O", "4 0", "b,\u{a0}40", "b=", "=3", "b=h", "b=-1", "3=3", huge]
        {
            assert_eq!(TensorSpec::parse(text).unwrap_err().kind(), Kind::Syntax, "{text}");
        }
        assert!(TensorSpec::new(&[Dim::free("")]).is_err() && TensorSpec::new(&[Dim::free("40")]).is_err());
    }

    fn names_are_unique_and_bindings_are_known_and_positive() {
        assert_fails(TensorSpec::parse("b, h, b"), "two dimensions are named `b`");
        assert_fails(parse("b, h").bind("w", 2), "no dimension is named `w`");
        assert_fails(parse("b, 3").bind("", 2), "no dimension is named ``");
        assert_fails(parse("b, h").bind("h", 0), "dimension 1 (h) must have a size of 1 or more, not 0");
        assert_fails(TensorSpec::parse("b, 0"), "dimension 1 must have a size of 1 or more, not 0");
        assert_fails(FEATURES.bind("time", 4), "dimension `time` is already bound to 3");
    }

    fn a_spec_always_fits_a_shape() {
        assert_fails(TensorSpec::parse("a, b, c, d, e, f, g, h, i"), "a shape has at most 8 axes, not 9");
        assert_eq!(parse("n, 2").bind("n", usize::MAX).unwrap_err().kind(), Kind::Tensor(TensorErrorKind::Overflow));
    }

    fn a_long_name_is_cut_between_characters() {
        let error = parse("b").bind("ééééééééééééé", 1);
        assert_fails(error, "no dimension is named `ééééééééééé...`");
        assert!(size_of::<SpecError>() <= 32 + 3 * size_of::<usize>());
    }

    fn fill_counts_a_free_dimension_as_one() {
        let mut out = [0.0f32; 7];
        assert_eq!(FEATURES.fill(2.5, &mut out).unwrap(), view(&[2.5; 6], &[1, 3, 2]));
        assert_fails(
            FEATURES.fill(1.0, &mut out[..5]),
            "the result has 6 elements, but the destination has room for 5",
        );
        assert_eq!(out, [2.5, 2.5, 2.5, 2.5, 2.5, 2.5, 0.0]);
        assert_fails(FEATURES.fill(1u8, &mut [0; 6]), "the elements must be f32, not u8");
        assert_eq!(parse("").fill(true, &mut [false]).unwrap(), view(&[true], &[]));
    }

    fn rdrop_drops_exactly_that_many() {
        assert_eq!(FEATURES.rdrop(0), Ok(FEATURES));
        assert_eq!(FEATURES.rdrop(2), Ok(spec!("batch", f32)));
        assert_eq!(FEATURES.rdrop(3), Ok(spec!("", f32)));
        assert_fails(FEATURES.rdrop(4), "cannot drop 4 dimensions from a spec that has 3");
    }

    fn append_keeps_the_first_element_type_and_refuses_a_shared_name() {
        assert_eq!(FEATURES.append(&spec!("k, 2", u8)), Ok(spec!("batch, 3, 2, k, 2", f32)));
        assert_fails(FEATURES.append(&parse("batch")), "two dimensions are named `batch`");
        assert_fails(FEATURES.append(&parse("time")), "two dimensions are named `time`");
        assert_eq!(FEATURES.rdrop(2).unwrap().append(&parse("time")), Ok(spec!("batch, time", f32)));
    }

    fn the_full_shape_follows_rdrop_and_append() {
        assert_eq!(FEATURES.full_shape(), [1, 3, 2]);
        assert_eq!(FEATURES.rdrop(1).unwrap().full_shape(), [1, 3]);
        assert_eq!(FEATURES.append(&parse("5")).unwrap().full_shape(), [1, 3, 2, 5]);
    }

    fn equality_ignores_only_the_names_of_bound_dimensions() {
        assert_eq!(parse("b, h=3"), parse("b, w=3"));
        assert_eq!(parse("b, h=3"), parse("b, 3"));
        for other in [parse("n, h=3"), parse("b, h=4"), parse("b, h"), parse("b"), spec!("b, h=3", i8)] {
            assert_ne!(parse("b, h=3"), other);
        }
    }

    fn a_type_spec_takes_any_shape() {
        let spec = TypeSpec::new(DType::I32);
        spec.validate(&view(&[1], &[])).unwrap();
        spec.validate(&view(&[1, 2], &[1, 2, 1])).unwrap();
        assert_fails(spec.validate(&Tensor::vector([1u32])), "the elements must be i32, not u32");
        assert!(spec == TypeSpec::new(spec.dtype()) && spec != TypeSpec::new(DType::I64));
        assert_shows(spec, "i32[..]");
    }

    fn a_name_is_tied_across_tensors() {
        let mut ties = Ties::new();
        ties.validate(&FEATURES, &view(&[0.0f32; 12], &[2, 3, 2])).unwrap();
        ties.validate_dims(&parse("time, batch"), &[3, 2]).unwrap();
        let longer = ties.validate_dims(&parse("classes, time"), &[10, 4]);
        assert_fails(longer, "dimension 1 (time) has size 4, but had 3 in an earlier tensor");
        assert_eq!([ties.size("batch"), ties.size("time"), ties.size("classes")], [Some(2), Some(3), None]);
        assert_fails(ties.validate(&FEATURES, &view(&[0u8; 12], &[2, 3, 2])), "the elements must be f32, not u8");
    }

    fn full_ties_record_nothing() {
        let mut ties = Ties::<1>::default();
        let crowded = ties.validate_dims(&parse("a, b"), &[1, 2]);
        assert_fails(crowded, "cannot tie `b`: there is room for 1 names; use a larger `Ties`");
        assert_eq!(ties.size("a"), None);
    }
);
