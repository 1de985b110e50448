//! Recursive conversion of subtrees and keys.

use super::{Key, Map, Path, Tree};
use crate::Result;

type Converter<'f, T> = &'f mut dyn FnMut(&T) -> Result<Option<T>>;

impl<T> Tree<T> {
    /// Replaces each subtree for which `node` returns a replacement, and each key for which `key` does.
    ///
    /// The outermost match wins: neither what was matched nor its replacement is searched further. The parts of a
    /// tuple key are offered to `key` if the whole is not matched.
    ///
    /// ```
    /// use skewless::tree::Tree;
    ///
    /// let tree = Tree::List(vec![Tree::Leaf(1), Tree::tuple([2, 3])]);
    /// let sum_tuples = |node: &Tree<i32>| {
    ///     Ok(matches!(node, Tree::Tuple(_)).then(|| Tree::Leaf(node.leaves().into_iter().sum())))
    /// };
    /// assert_eq!(tree.convert("x", sum_tuples, |_| Ok(None))?, Tree::list([1, 5]));
    /// # Ok::<(), skewless::Error>(())
    /// ```
    ///
    /// # Errors
    /// When either function fails, or two keys of one map become equal. The error is located at the path from `root`.
    pub fn convert(
        self,
        root: &str,
        mut node: impl FnMut(&Self) -> Result<Option<Self>>,
        mut key: impl FnMut(&Key) -> Result<Option<Key>>,
    ) -> Result<Self> {
        self.convert_at(&Path::Root(root), &mut node, &mut key)
    }

    fn convert_at(self, path: &Path<'_>, node: Converter<'_, Self>, key: Converter<'_, Key>) -> Result<Self> {
        if let Some(replacement) = node(&self).map_err(|error| error.within(path))? {
            return Ok(replacement);
        }
        let mut items = |items: Vec<Self>| -> Result<Vec<Self>> {
            let convert = |(index, item): (usize, Self)| item.convert_at(&Path::Item(path, index), node, key);
            items.into_iter().enumerate().map(convert).collect()
        };
        Ok(match self {
            Self::Empty | Self::Leaf(_) => self,
            Self::List(list) => Self::List(items(list)?),
            Self::Tuple(tuple) => Self::Tuple(items(tuple)?),
            Self::Map(map) => {
                let mut entries = Vec::with_capacity(map.len());
                for (old, tree) in map {
                    let path = Path::Entry(path, &old);
                    let new = convert_key(&old, key).map_err(|error| error.within(&path))?;
                    entries.push((new, tree.convert_at(&path, node, key)?));
                }
                Self::Map(Map::new(entries).map_err(|error| error.within(path))?)
            }
        })
    }
}

fn convert_key(key: &Key, convert: Converter<'_, Key>) -> Result<Key> {
    match (convert(key)?, key) {
        (Some(replacement), _) => Ok(replacement),
        (None, Key::Tuple(parts)) => {
            parts.iter().map(|part| convert_key(part, convert)).collect::<Result<_>>().map(Key::Tuple)
        }
        (None, _) => Ok(key.clone()),
    }
}
