use super::{Excerpt, Fault, SpecError, TensorSpec};
use crate::tensor::{Storage, Tensor};

/// Holds each named dimension to one size across several tensors.
///
/// [`new`](Self::new) has room for 8 names, and `Ties::<N>::default()` for `N`.
///
/// ```
/// use skewless_core::{spec, spec::Ties, tensor::Tensor};
///
/// let mut ties = Ties::new();
/// ties.validate(&spec!("batch, 2"), &Tensor::from_dims([0.0f32; 6], &[3, 2])?)?;
/// assert_eq!(ties.size("batch"), Some(3));
///
/// let error = ties.validate(&spec!("batch"), &Tensor::vector([0u8; 4])).unwrap_err();
/// assert_eq!(error.to_string(), "dimension 0 (batch) has size 4, but had 3 in an earlier tensor");
/// # Ok::<(), skewless_core::spec::SpecError>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Ties<'a, const N: usize = 8> {
    sizes: heapless::Vec<(&'a str, usize), N>,
}

impl Ties<'_> {
    /// No name has a size yet.
    pub const fn new() -> Self {
        Self { sizes: heapless::Vec::new() }
    }
}

impl<'a, const N: usize> Ties<'a, N> {
    /// The size that `name` has had so far.
    pub fn size(&self, name: &str) -> Option<usize> {
        self.sizes.iter().find(|(known, _)| *known == name).map(|&(_, size)| size)
    }

    /// Checks a tensor against `spec` and against the sizes seen so far, and records those of new names.
    ///
    /// # Errors
    /// As for [`TensorSpec::validate`], when a name has had another size, or when there is no room for a new one.
    /// Nothing is then recorded.
    pub fn validate<S: Storage>(&mut self, spec: &TensorSpec<'a>, tensor: &Tensor<S>) -> Result<(), SpecError> {
        spec.validate(tensor)?;
        self.validate_dims(spec, tensor.dims())
    }

    /// As [`validate`](Self::validate), with the same errors, for the sizes of any data.
    pub fn validate_dims(&mut self, spec: &TensorSpec<'a>, dims: &[usize]) -> Result<(), SpecError> {
        spec.validate_dims(dims)?;
        let known = self.sizes.len();
        let mut axes = spec.dims().iter().zip(dims).enumerate();
        axes.try_for_each(|(axis, (dim, &size))| dim.name().map_or(Ok(()), |name| self.tie(axis, name, size)))
            .inspect_err(|_| self.sizes.truncate(known))
    }

    fn tie(&mut self, axis: usize, name: &'a str, found: usize) -> Result<(), SpecError> {
        match self.size(name) {
            Some(expected) if expected == found => Ok(()),
            Some(expected) => Err(Fault::Tie { axis, name: Excerpt::new(name), expected, found }),
            None => self
                .sizes
                .push((name, found))
                .map_err(|_| Fault::TooManyNames { name: Excerpt::new(name), capacity: N }),
        }
        .map_err(SpecError)
    }
}

#[cfg(feature = "defmt")]
impl<const N: usize> defmt::Format for Ties<'_, N> {
    fn format(&self, f: defmt::Formatter<'_>) {
        defmt::write!(f, "{=[?]}", self.sizes.as_slice());
    }
}
