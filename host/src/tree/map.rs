//! A tree's maps and their keys.

use std::collections::HashSet;
use std::fmt;

use super::Tree;
use crate::{Error, ErrorKind, Result};

/// The key of a map's entry.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Key {
    /// A string.
    Name(String),
    /// An integer.
    Index(i64),
    /// Several keys as one.
    Tuple(Vec<Key>),
}

impl From<&str> for Key {
    fn from(name: &str) -> Self {
        Self::Name(name.to_owned())
    }
}

impl From<String> for Key {
    fn from(name: String) -> Self {
        Self::Name(name)
    }
}

impl From<i64> for Key {
    fn from(index: i64) -> Self {
        Self::Index(index)
    }
}

impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Name(name) => write!(f, "{name:?}"),
            Self::Index(index) => write!(f, "{index}"),
            Self::Tuple(keys) => write!(f, "({})", keys.iter().map(Self::to_string).collect::<Vec<_>>().join(", ")),
        }
    }
}

/// Trees under distinct keys, in the order of their insertion. [`Tree::from_entries`] makes one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Map<T>(pub(super) Vec<(Key, Tree<T>)>);

impl<T> Map<T> {
    pub(super) fn new(entries: Vec<(Key, Tree<T>)>) -> Result<Self> {
        let mut seen = HashSet::new();
        if let Some((key, _)) = entries.iter().find(|(key, _)| !seen.insert(key)) {
            return Err(Error::new(ErrorKind::InvalidValue, format!("two entries have the key {key}"))
                .with_help("give each entry a key of its own"));
        }
        Ok(Self(entries))
    }

    /// The number of entries.
    pub fn len(&self) -> usize {
        self.0.len()
    }

    /// Whether there is no entry.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The tree under `key`.
    pub fn get(&self, key: &Key) -> Option<&Tree<T>> {
        self.iter().find_map(|(other, tree)| (other == key).then_some(tree))
    }

    /// The entries, in order.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (&Key, &Tree<T>)> {
        self.0.iter().map(|(key, tree)| (key, tree))
    }
}

impl<T> IntoIterator for Map<T> {
    type Item = (Key, Tree<T>);
    type IntoIter = std::vec::IntoIter<Self::Item>;

    fn into_iter(self) -> Self::IntoIter {
        self.0.into_iter()
    }
}
