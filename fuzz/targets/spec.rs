//! The text form of a tensor spec.

#![no_main]

use skewless_core::spec::TensorSpec;

libfuzzer_sys::fuzz_target!(|text: &str| {
    match TensorSpec::parse(text) {
        Ok(spec) => {
            let shown = spec.to_string();
            assert_eq!(TensorSpec::parse(&shown[1..shown.len() - 1]).unwrap(), spec);
            spec.validate_dims(spec.full_shape().dims()).unwrap();
            let _ = spec.append(&spec).map(|twice| twice.full_shape()).map_err(|error| error.to_string());
        }
        Err(error) => assert!(!error.to_string().is_empty()),
    }
});
