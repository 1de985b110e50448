use core::ops::RangeBounds;

use super::order::{first_bad_index, invert, sort_positions};
use super::{Fault, Ragged, SequenceError, at, copy_run, entries, total};
use crate::tensor::{Destination, Fault as TensorFault, Shape, Storage, Tensor, TensorError, TensorView, resolve};

/// Sequences side by side in a tensor of shape `(time, batch, width)`, as a recurrent network reads them.
///
/// Each sequence is a *column*: a position along the batch axis. The longest come first, so those that reach a time
/// step are always the first ones. In place of `width` there may be any number of axes, or none.
///
/// ```
/// use skewless_core::{sequence::Ragged, tensor::Tensor};
///
/// let ragged = Ragged::new(Tensor::vector([1, 2, 3, 4, 5, 6, 7]), &[2, 3, 2, 0])?;
/// let (mut data, mut lengths, mut indices) = ([0; 12], [0; 4], [0; 4]);
/// let padded = ragged.to_padded(0, &mut data, &mut lengths, &mut indices)?;
/// assert_eq!(padded.indices(), [1, 2, 0, 3]);
/// assert!(padded.size_at_t().eq([3, 3, 1]));
/// assert_eq!(padded.step(1)?.as_slice(), [4, 7, 2]);
/// assert_eq!(padded.to_ragged(&mut [0; 7], &mut [0; 4])?, ragged);
/// # Ok::<(), skewless_core::sequence::SequenceError>(())
/// ```
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "defmt", derive(defmt::Format), defmt(bound(Tensor<S>: defmt::Format)))]
pub struct Padded<'a, S: Storage> {
    pub(super) data: Tensor<S>,
    pub(super) lengths: &'a [usize],
    pub(super) indices: &'a [usize],
}

impl<'a, S: Storage> Padded<'a, S> {
    /// Describes `data` by the [`lengths`](Self::lengths) and [`indices`](Self::indices) of its columns.
    ///
    /// # Errors
    /// Unless `data` has a time and a batch axis, each column has a length and an index, the lengths fit the time axis
    /// and never grow, and the indices hold each of `0..batch` once.
    pub fn new(data: Tensor<S>, lengths: &'a [usize], indices: &'a [usize]) -> Result<Self, SequenceError> {
        let &[steps, batch, ..] = data.dims() else {
            return Err(SequenceError(Fault::Rank { needed: 2, found: data.dims().len() }));
        };
        if lengths.len() != batch || indices.len() != batch {
            return Err(SequenceError(Fault::Count { batch, lengths: lengths.len(), indices: indices.len() }));
        }
        lengths.iter().enumerate().try_fold(steps, |previous, (column, &length)| match length {
            _ if length > steps => Err(SequenceError(Fault::TooLong { column, length, steps })),
            _ if length > previous => Err(SequenceError(Fault::Unsorted { column, length, previous })),
            _ => Ok(length),
        })?;
        match first_bad_index(indices) {
            Some(column) => Err(SequenceError(Fault::Indices { column, index: at(indices, column), batch })),
            None => Ok(Self { data, lengths, indices }),
        }
    }

    /// All columns, with their padding.
    pub const fn data(&self) -> &Tensor<S> {
        &self.data
    }

    /// All columns, with their padding, without the lengths and indices.
    pub fn into_data(self) -> Tensor<S> {
        self.data
    }

    /// The number of time steps in each column, without its padding.
    pub const fn lengths(&self) -> &'a [usize] {
        self.lengths
    }

    /// For each column, the position that its sequence had before sorting.
    pub const fn indices(&self) -> &'a [usize] {
        self.indices
    }

    /// The number of sequences.
    pub const fn len(&self) -> usize {
        self.lengths.len()
    }

    /// Whether there are no sequences.
    pub const fn is_empty(&self) -> bool {
        self.lengths.is_empty()
    }

    /// For each time step, the number of sequences that reach it.
    pub fn size_at_t(&self) -> impl ExactSizeIterator<Item = usize> + Clone {
        (0..at(self.data.dims(), 0)).map(|step| self.size_at(step))
    }

    /// The rows of the sequences that reach this time `step`, without padding and without copying.
    ///
    /// # Errors
    /// When `step` is outside the time axis.
    pub fn step(&self, step: usize) -> Result<TensorView<'_, S::Element>, SequenceError> {
        Ok(self.data.row(step)?.into_sliced(..self.size_at(step))?)
    }

    /// The rows of the sequence in this `column`, without padding and without copying.
    ///
    /// # Errors
    /// When `column` is outside the batch axis.
    pub fn column(&self, column: usize) -> Result<impl Iterator<Item = TensorView<'_, S::Element>>, SequenceError> {
        let outside = TensorError(TensorFault::Index { axis: 1, index: column, size: self.len() });
        let &length = self.lengths.get(column).ok_or(outside)?;
        Ok(self.data.rows()?.take(length).filter_map(move |step| step.into_row(column).ok()))
    }

    /// A range of `columns`, as a batch of its own in `out`: its time axis ends with its longest sequence, and its
    /// indices count from 0 in their former order. Columns are not contiguous, so this copies.
    ///
    /// # Errors
    /// When `columns` is reversed or reaches beyond the batch, or `out`, `lengths` or `indices` is too small.
    pub fn slice<'b, D: Destination<Element = S::Element>>(
        &self,
        columns: impl RangeBounds<usize>,
        out: D,
        lengths: &'b mut [usize],
        indices: &'b mut [usize],
    ) -> Result<Padded<'b, D::Storage>, SequenceError> {
        let columns = resolve(columns, self.len())?;
        let (first, batch, row) = (columns.start, columns.len(), self.row_shape());
        let (lengths, indices) = (entries(lengths, batch)?, entries(indices, batch)?);
        let kept = self.lengths.get(columns).unwrap_or_default();
        let steps = at(kept, 0);
        let mut data = Tensor::claim(Shape::joined(&[steps, batch], row.dims())?, out)?;
        let run = batch * row.len();
        for step in 0..if run > 0 { steps } else { 0 } {
            copy_run(self.data.as_slice(), self.offset(step, first, row.len()), data.as_mut_slice(), step * run, run);
        }
        // `lengths` first serves to rank the former indices.
        sort_positions(lengths, |column| at(self.indices, first + column));
        invert(lengths, indices);
        crate::tensor::copy(kept, lengths);
        Ok(Padded { data, lengths, indices })
    }

    /// The sequences end to end in `out`, in the order that they had before sorting.
    ///
    /// # Errors
    /// When `out` or `lengths` is too small.
    pub fn to_ragged<'b, D: Destination<Element = S::Element>>(
        &self,
        out: D,
        lengths: &'b mut [usize],
    ) -> Result<Ragged<'b, D::Storage>, SequenceError> {
        let (lengths, row) = (entries(lengths, self.len())?, self.row_shape());
        let mut data = Tensor::claim(row.prepend(total(self.lengths.iter().copied())?)?, out)?;
        // Each entry of `lengths` holds its sequence's column until that has been copied.
        invert(self.indices, lengths);
        let mut slots = data.as_mut_slice().chunks_exact_mut(row.len().max(1));
        for entry in lengths.iter_mut() {
            let (column, length) = (*entry, at(self.lengths, *entry));
            for (step, slot) in (0..length).zip(&mut slots) {
                copy_run(self.data.as_slice(), self.offset(step, column, row.len()), slot, 0, row.len());
            }
            *entry = length;
        }
        Ok(Ragged { data, lengths })
    }

    pub(super) fn row_shape(&self) -> Shape {
        self.data.dims().get(2..).and_then(|dims| Shape::new(dims).ok()).unwrap_or(Shape::SCALAR)
    }

    fn size_at(&self, step: usize) -> usize {
        self.lengths.partition_point(|&length| length > step)
    }

    fn offset(&self, step: usize, column: usize, width: usize) -> usize {
        (step * self.len() + column) * width
    }
}

/// The padding counts, as it does for the tensor.
impl<S: Storage, R: Storage<Element = S::Element>> PartialEq<Padded<'_, R>> for Padded<'_, S> {
    fn eq(&self, other: &Padded<'_, R>) -> bool {
        self.lengths == other.lengths && self.indices == other.indices && self.data == other.data
    }
}
