//! The tests that need neither `std` nor an allocator. `firmware/core-tests` runs these same files under QEMU, with its
//! own `suite!`.

pub mod categorical;
pub mod sequence;
pub mod spec;
pub mod tensor;
pub mod window;

use core::error::Error;
use core::fmt::{self, Debug, Display, Write};

use skewless_core::dtype::Element;
use skewless_core::tensor::{Tensor, TensorView};

fn view<'a, T: Element>(values: &'a [T], dims: &[usize]) -> TensorView<'a, T> {
    Tensor::from_dims(values, dims).unwrap()
}

#[track_caller]
fn assert_shows(value: impl Display, expected: &str) {
    struct Unmatched<'a>(&'a str);

    impl Write for Unmatched<'_> {
        fn write_str(&mut self, text: &str) -> fmt::Result {
            self.0 = self.0.strip_prefix(text).ok_or(fmt::Error)?;
            Ok(())
        }
    }

    let mut rest = Unmatched(expected);
    assert!(write!(rest, "{value}").is_ok() && rest.0.is_empty(), "expected \"{expected}\", found \"{value}\"");
}

#[track_caller]
fn assert_fails<T: Debug>(result: Result<T, impl Error>, message: &str) {
    assert_shows(result.unwrap_err(), message);
}
