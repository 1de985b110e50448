use core::cmp::Reverse;
use core::ops::RangeBounds;

use super::order::sort_positions;
use super::{Fault, Padded, SequenceError, at, copy_run, entries, total};
use crate::tensor::{
    Destination, Fault as TensorFault, Shape, Storage, StorageMut, Tensor, TensorError, TensorView, resolve,
};

/// Sequences laid end to end along the first axis of a tensor.
///
/// ```
/// use skewless_core::{sequence::Ragged, tensor::Tensor};
///
/// let ragged = Ragged::new(Tensor::vector([1, 2, 3, 4, 5, 6]), &[2, 3, 1])?;
/// assert_eq!(ragged.get(1)?.as_slice(), [3, 4, 5]);
///
/// let tail = ragged.slice(1..)?;
/// assert_eq!((tail.data().as_slice(), tail.lengths()), (&[3, 4, 5, 6][..], &[3, 1][..]));
/// # Ok::<(), skewless_core::sequence::SequenceError>(())
/// ```
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "defmt", derive(defmt::Format), defmt(bound(Tensor<S>: defmt::Format)))]
pub struct Ragged<'a, S: Storage> {
    pub(super) data: Tensor<S>,
    pub(super) lengths: &'a [usize],
}

impl<'a, S: Storage> Ragged<'a, S> {
    /// Divides the rows of `data` into sequences of these `lengths`.
    ///
    /// # Errors
    /// When `data` has rank 0, or the lengths do not add up to its number of rows.
    pub fn new(data: Tensor<S>, lengths: &'a [usize]) -> Result<Self, SequenceError> {
        let &rows = data.dims().first().ok_or(SequenceError(Fault::Rank { needed: 1, found: 0 }))?;
        match total(lengths.iter().copied())? {
            total if total == rows => Ok(Self { data, lengths }),
            total => Err(SequenceError(Fault::Total { total, rows })),
        }
    }

    /// The rows of all sequences.
    pub const fn data(&self) -> &Tensor<S> {
        &self.data
    }

    /// The rows of all sequences, without the lengths.
    pub fn into_data(self) -> Tensor<S> {
        self.data
    }

    /// The number of rows in each sequence.
    pub const fn lengths(&self) -> &'a [usize] {
        self.lengths
    }

    /// The number of sequences.
    pub const fn len(&self) -> usize {
        self.lengths.len()
    }

    /// Whether there are no sequences.
    pub const fn is_empty(&self) -> bool {
        self.lengths.is_empty()
    }

    /// The sequence at `index`. This adds up the lengths before it: to visit them all, use [`iter`](Self::iter).
    ///
    /// # Errors
    /// When there is no such sequence.
    pub fn get(&self, index: usize) -> Result<TensorView<'_, S::Element>, SequenceError> {
        if index >= self.len() {
            return Err(TensorError(TensorFault::Index { axis: 0, index, size: self.len() }).into());
        }
        Ok(self.slice(index..=index)?.data)
    }

    /// Each sequence in turn.
    pub fn iter(&self) -> impl Iterator<Item = TensorView<'_, S::Element>> + Clone {
        self.lengths.iter().scan(0, |end, &length| {
            *end += length;
            self.data.slice(*end - length..*end).ok()
        })
    }

    /// A `range` of the sequences, without copying.
    ///
    /// # Errors
    /// When `range` is reversed or reaches beyond the last sequence.
    pub fn slice(&self, range: impl RangeBounds<usize>) -> Result<Ragged<'a, &[S::Element]>, SequenceError> {
        let range = resolve(range, self.len())?;
        let start: usize = self.lengths.iter().take(range.start).sum();
        let lengths = self.lengths.get(range).unwrap_or_default();
        Ok(Ragged { data: self.data.slice(start..start + lengths.iter().sum::<usize>())?, lengths })
    }

    /// The sequences side by side in `out`, longest first and filled up with `padding`. Of two equally long ones, the
    /// later comes first, as in Thinc.
    ///
    /// # Errors
    /// When the result fits no shape, or `out`, `lengths` or `indices` is too small.
    pub fn to_padded<'b, D: Destination<Element = S::Element>>(
        &self,
        padding: S::Element,
        out: D,
        lengths: &'b mut [usize],
        indices: &'b mut [usize],
    ) -> Result<Padded<'b, D::Storage>, SequenceError> {
        let (batch, row) = (self.len(), self.row_shape());
        let (lengths, indices) = (entries(lengths, batch)?, entries(indices, batch)?);
        let steps = self.lengths.iter().copied().max().unwrap_or(0);
        let mut data = Tensor::claim(Shape::joined(&[steps, batch], row.dims())?, out)?;
        sort_positions(indices, |index| Reverse((at(self.lengths, index), index)));

        // Until the data is copied, `lengths` holds the row at which each sequence starts.
        lengths.iter_mut().zip(self.lengths).fold(0, |start, (slot, length)| {
            *slot = start;
            start + length
        });
        if !row.is_empty() {
            let mut slots = data.as_mut_slice().chunks_exact_mut(row.len());
            for step in 0..steps {
                for (&index, slot) in indices.iter().zip(&mut slots) {
                    if step < at(self.lengths, index) {
                        copy_run(self.data.as_slice(), (at(lengths, index) + step) * row.len(), slot, 0, row.len());
                    } else {
                        slot.fill(padding);
                    }
                }
            }
        }
        lengths.iter_mut().zip(&*indices).for_each(|(length, &index)| *length = at(self.lengths, index));
        Ok(Padded { data, lengths, indices })
    }

    pub(super) fn row_shape(&self) -> Shape {
        self.data.shape().split_first().map_or(Shape::SCALAR, |(_, row)| row)
    }
}

impl<'a, S: StorageMut> Ragged<'a, S> {
    /// Lays `sequences` end to end in `out`.
    ///
    /// # Errors
    /// As for [`Tensor::concatenate`], and when `lengths` is too small.
    pub fn from_sequences<P, D>(
        sequences: &[Tensor<P>],
        out: D,
        lengths: &'a mut [usize],
    ) -> Result<Self, SequenceError>
    where
        P: Storage<Element = S::Element>,
        D: Destination<Storage = S>,
    {
        let lengths = entries(lengths, sequences.len())?;
        let data = Tensor::concatenate(sequences, out)?;
        lengths.iter_mut().zip(sequences).for_each(|(length, sequence)| *length = at(sequence.dims(), 0));
        Ok(Self { data, lengths })
    }
}

impl<S: Storage, R: Storage<Element = S::Element>> PartialEq<Ragged<'_, R>> for Ragged<'_, S> {
    fn eq(&self, other: &Ragged<'_, R>) -> bool {
        self.lengths == other.lengths && self.data == other.data
    }
}
