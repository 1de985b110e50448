use core::fmt;

use super::{CategoricalError, Fault, check_label_type, label_of};
use crate::dtype::Integer;
use crate::spec::{Excerpt, same_text};
use crate::tensor::{Destination, Shape, Tensor};

/// Up to `N` class names, numbered in the order in which they were added.
///
/// Names are borrowed and compared exactly. A look-up tries each in turn, which suits the few classes of a classifier.
///
/// ```
/// use skewless_core::categorical::Vocabulary;
///
/// let mut words = Vocabulary::<4>::from_names(&["silence", "yes"])?;
/// assert_eq!(words.insert("no")?, 2);
/// assert_eq!((words.index("yes"), words.name(2)), (Some(1), Some("no")));
/// assert_eq!(words.encode(&["no", "yes"], &mut [0u8; 2])?.as_slice(), [2, 1]);
/// # Ok::<(), skewless_core::categorical::CategoricalError>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Vocabulary<'a, const N: usize> {
    /// An array, empty beyond `len`, so that a vocabulary can be built in a constant.
    names: [&'a str; N],
    len: usize,
}

impl<'a, const N: usize> Vocabulary<'a, N> {
    /// A vocabulary without names.
    pub const fn new() -> Self {
        Self { names: [""; N], len: 0 }
    }

    /// The vocabulary in which each of `names` has its position as its index.
    ///
    /// # Errors
    /// When a name is repeated, or there are more than `N`.
    pub const fn from_names(mut names: &[&'a str]) -> Result<Self, CategoricalError> {
        let mut vocabulary = Self::new();
        while let [name, rest @ ..] = names {
            if vocabulary.index(name).is_some() {
                return Err(CategoricalError(Fault::DuplicateName { name: Excerpt::new(name) }));
            }
            if let Err(error) = vocabulary.insert(name) {
                return Err(error);
            }
            names = rest;
        }
        Ok(vocabulary)
    }

    /// The index of `name`, which is added if it is new.
    ///
    /// # Errors
    /// When it is new and the vocabulary is full.
    pub const fn insert(&mut self, name: &'a str) -> Result<usize, CategoricalError> {
        match self.index(name) {
            Some(index) => Ok(index),
            None if self.len < N => {
                self.names[self.len] = name;
                self.len += 1;
                Ok(self.len - 1)
            }
            None => Err(CategoricalError(Fault::VocabularyFull { name: Excerpt::new(name), capacity: N })),
        }
    }

    /// The index of `name`, if the vocabulary holds it.
    pub const fn index(&self, name: &str) -> Option<usize> {
        let (names, mut index) = (self.names(), 0);
        while index < names.len() {
            if same_text(names[index], name) {
                return Some(index);
            }
            index += 1;
        }
        None
    }

    /// The name with this `index`, if there is one.
    pub fn name(&self, index: usize) -> Option<&'a str> {
        self.names().get(index).copied()
    }

    /// All names, in the order of their indices.
    pub const fn names(&self) -> &[&'a str] {
        match self.names.split_at_checked(self.len) {
            Some((names, _)) => names,
            None => &[],
        }
    }

    /// The number of names.
    pub const fn len(&self) -> usize {
        self.len
    }

    /// Whether there are no names.
    pub const fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// The index of each of `names`, as a vector in `out`.
    ///
    /// # Errors
    /// When a name is unknown, or `out` is too small or of a type that cannot hold every index.
    pub fn encode<D>(&self, names: &[&str], out: D) -> Result<Tensor<D::Storage>, CategoricalError>
    where
        D: Destination<Element: Integer>,
    {
        check_label_type::<D::Element>(self.len)?;
        if let Some(name) = names.iter().find(|name| self.index(name).is_none()) {
            return Err(CategoricalError(Fault::UnknownName { name: Excerpt::new(name) }));
        }
        let mut labels = Tensor::claim(Shape::vector(names.len()), out)?;
        let indices = names.iter().filter_map(|name| self.index(name));
        labels.as_mut_slice().iter_mut().zip(indices).for_each(|(label, index)| *label = label_of(index));
        Ok(labels)
    }
}

impl<const N: usize> Default for Vocabulary<'_, N> {
    fn default() -> Self {
        Self::new()
    }
}

impl<const N: usize> fmt::Debug for Vocabulary<'_, N> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.names().fmt(f)
    }
}

#[cfg(feature = "defmt")]
impl<const N: usize> defmt::Format for Vocabulary<'_, N> {
    fn format(&self, f: defmt::Formatter<'_>) {
        defmt::write!(f, "{=[?]}", self.names());
    }
}
