//! The way from a tree's root to one of its nodes.

use std::fmt;

use super::Key;

/// A list linked through the stack, so that a walk allocates nothing until it has something to report.
pub(super) enum Path<'a> {
    Root(&'a str),
    Item(&'a Path<'a>, usize),
    Entry(&'a Path<'a>, &'a Key),
}

impl fmt::Display for Path<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Root(name) => f.write_str(name),
            Self::Item(parent, index) => write!(f, "{parent}[{index}]"),
            Self::Entry(parent, key) => write!(f, "{parent}[{key}]"),
        }
    }
}
