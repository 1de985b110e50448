//! Copying chosen rows out of a dense array.

use std::hint::black_box;

use super::checks::{check_rows, check_shape};
use crate::Result;

const CACHE_LINE: usize = 64;

/// Rows whose ends are read in one go: few enough for their pages to stay in the TLB.
const TOUCHED_ROWS: usize = 256;

/// How many rows ahead of the copy to prefetch, and how much of that row.
const PREFETCH_ROWS: usize = 2;
const PREFETCH_BYTES: usize = 5 * CACHE_LINE;

/// Copies the `rows` of `source`, which has `row_len` elements a row, into `out`. Rows may repeat.
///
/// ```
/// let mut out = [0; 4];
/// skewless::batch::gather_rows(&[0, 1, 10, 11, 20, 21], 2, &[2, 0], &mut out)?;
/// assert_eq!(out, [20, 21, 0, 1]);
/// # Ok::<(), skewless::Error>(())
/// ```
///
/// # Errors
/// When a row is out of range, or a buffer does not hold its rows exactly. Then `out` is untouched.
pub fn gather_rows<T: Copy>(source: &[T], row_len: usize, rows: &[usize], out: &mut [T]) -> Result<()> {
    copy_rows(source, row_len, rows, out, <[T]>::copy_from_slice)
}

/// Like [`gather_rows`], passing each element through `convert`, as from f64 to f32.
///
/// # Errors
/// As for [`gather_rows`].
pub fn gather_rows_with<T: Copy, U>(
    source: &[T],
    row_len: usize,
    rows: &[usize],
    out: &mut [U],
    convert: impl Fn(T) -> U,
) -> Result<()> {
    copy_rows(source, row_len, rows, out, |to, from| to.iter_mut().zip(from).for_each(|(to, &x)| *to = convert(x)))
}

fn copy_rows<T: Copy, U>(
    source: &[T],
    row_len: usize,
    rows: &[usize],
    out: &mut [U],
    copy: impl Fn(&mut [U], &[T]),
) -> Result<()> {
    check_shape(out.len(), &[rows.len(), row_len]).map_err(|error| error.at("out"))?;
    if let Some(len) = source.len().checked_div(row_len) {
        check_shape(source.len(), &[len, row_len]).map_err(|error| error.at("source"))?;
        check_rows(rows, len)?;
        out.chunks_exact_mut(row_len).zip(select(source, row_len, rows)).for_each(|(to, from)| copy(to, from));
    }
    Ok(())
}

/// The `rows` of `source`, which must be in range.
pub(super) fn select<'a, T: Copy>(source: &'a [T], row_len: usize, rows: &'a [usize]) -> impl Iterator<Item = &'a [T]> {
    look_ahead(rows, move |index| &source[index * row_len..][..row_len])
}

/// Each of `rows`, with later ones on their way to the cache while one is in use.
///
/// A random row of a large array costs a walk of the page table before its first byte arrives, and a copy is too long
/// for the processor to see past it to the next row. Reading both ends of many rows first lets those walks overlap.
pub(crate) fn look_ahead<'a, T: Copy + 'a>(
    rows: &'a [usize],
    row: impl Fn(usize) -> &'a [T] + Copy,
) -> impl Iterator<Item = &'a [T]> {
    rows.chunks(TOUCHED_ROWS).flat_map(move |rows| {
        for values in rows.iter().map(|&index| row(index)) {
            if let (Some(&first), Some(&last)) = (values.first(), values.last()) {
                black_box((first, last));
            }
        }
        rows.iter().enumerate().map(move |(position, &index)| {
            if let Some(&later) = rows.get(position + PREFETCH_ROWS) {
                prefetch(row(later));
            }
            row(index)
        })
    })
}

/// Asks for the cache lines after the first of `values`. Once it has seen a run begin, the processor follows it.
#[inline]
fn prefetch<T>(values: &[T]) {
    for offset in (CACHE_LINE..size_of_val(values).min(PREFETCH_BYTES)).step_by(CACHE_LINE) {
        prefetch_line(values.as_ptr().cast::<u8>().wrapping_add(offset));
    }
}

#[inline]
#[allow(unsafe_code, reason = "safe Rust has no prefetch")]
fn prefetch_line(address: *const u8) {
    cfg_select! {
        target_arch = "x86_64" => {
            use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
            // SAFETY: every x86-64 processor has SSE, and a prefetch neither faults nor changes memory.
            unsafe { _mm_prefetch::<_MM_HINT_T0>(address.cast()) }
        }
        _ => {
            let _ = address;
        }
    }
}
