//! Epochs and their batches.

use super::{Array, Layout, Leaf, Order, Schedule};
use crate::tree::Tree;
use crate::{Error, ErrorKind, Result};

/// A checked [`Source`](super::Source) with its [`Schedule`]. Threads can share it.
#[derive(Clone, Debug)]
pub struct Batcher<'a> {
    pub(super) x: Tree<Leaf<'a>>,
    pub(super) y: Tree<Leaf<'a>>,
    pub(super) weights: Tree<Leaf<'a>>,
    pub(super) schedule: Schedule,
    pub(super) dense: bool,
}

impl Batcher<'_> {
    /// The number and the sizes of the batches.
    pub fn schedule(&self) -> &Schedule {
        &self.schedule
    }

    /// The epoch with this number. Its batches do not depend on what was asked for before.
    pub fn epoch(&self, number: u64) -> Epoch<'_> {
        Epoch { batcher: self, order: self.schedule.order(number) }
    }

    /// Fills `batch` with rows of your own choice, as from a sampler, reusing its memory.
    ///
    /// # Errors
    /// When a row is out of range, or a leaf cannot be made dense. Then `batch` is left empty.
    pub fn gather_into(&self, rows: &[usize], batch: &mut Batch) -> Result<()> {
        self.fill(rows, batch).inspect_err(|_| *batch = Batch::default())
    }

    fn fill(&self, rows: &[usize], batch: &mut Batch) -> Result<()> {
        let Batch { x, y, weights, rows: batch_rows, staging } = batch;
        rows.clone_into(batch_rows);
        let mut gather = |leaf: &Leaf<'_>, array: &mut Array| {
            if self.dense && leaf.layout() != Layout::Dense {
                leaf.gather_into(rows, staging)?;
                staging.to_dense_into(array)
            } else {
                leaf.gather_into(rows, array)
            }
        };
        self.x.update("x", x, &mut gather)?;
        self.y.update("y", y, &mut gather)?;
        self.weights.update("weights", weights, &mut gather)
    }
}

/// One pass over the rows, whose batches can be fetched in any order and from any thread.
#[derive(Clone, Debug)]
pub struct Epoch<'a> {
    batcher: &'a Batcher<'a>,
    order: Order,
}

impl Epoch<'_> {
    /// The number of batches.
    pub fn len(&self) -> usize {
        self.order.len()
    }

    /// Whether there is no batch.
    pub fn is_empty(&self) -> bool {
        self.order.is_empty()
    }

    /// The rows of each batch.
    pub fn order(&self) -> &Order {
        &self.order
    }

    /// The batch with this number, which counts from 0.
    ///
    /// # Errors
    /// When there is no such batch, or a leaf cannot be made dense.
    pub fn get(&self, number: usize) -> Result<Batch> {
        let mut batch = Batch::default();
        self.get_into(number, &mut batch).map(|()| batch)
    }

    /// Like [`get`](Self::get), reusing the memory of `batch`.
    ///
    /// # Errors
    /// As for [`get`](Self::get).
    pub fn get_into(&self, number: usize, batch: &mut Batch) -> Result<()> {
        let rows = self.order.get(number).ok_or_else(|| {
            Error::new(ErrorKind::InvalidValue, format!("there is no batch {number} among {} batches", self.len()))
        })?;
        self.batcher.gather_into(rows, batch)
    }

    /// Each batch in turn, in memory of its own.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = Result<Batch>> {
        (0..self.len()).map(|number| self.get(number))
    }
}

/// Some rows of a source, in trees with the source's structure.
#[derive(Clone, Debug, Default)]
pub struct Batch {
    /// The inputs.
    pub x: Tree<Array>,
    /// The labels, or [`Tree::Empty`].
    pub y: Tree<Array>,
    /// The weights, with the structure of `y`, or [`Tree::Empty`].
    pub weights: Tree<Array>,
    /// The number in the source of each row.
    pub rows: Vec<usize>,
    /// Sparse and ragged rows on their way to becoming dense.
    staging: Array,
}

impl PartialEq for Batch {
    fn eq(&self, other: &Self) -> bool {
        (&self.x, &self.y, &self.weights, &self.rows) == (&other.x, &other.y, &other.weights, &other.rows)
    }
}
