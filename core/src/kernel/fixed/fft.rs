//! The float FFT's passes on 32-bit integers, all in place after the first.
//!
//! The buffer is the same matrix of complex values. After it come a row for the Nyquist bin and the frame's exponent.
//! Each pass after the first halves the values, because [`Int::mul_high`] does that for free.

use super::int::Int;
use crate::kernel::fft::butterfly::{self, Complex};
use crate::kernel::fft::dft::{HalfBins, WholeBins};
use crate::kernel::fft::no_rows;
use crate::kernel::keep_rolled;
use crate::lane::Lane;

/// Windows the frame, shifts it right as far as its peak demands, and transforms each column with radix R.
///
/// Table: what to add to the peak's width to get that shift, then a weight for each sample.
#[inline(always)]
pub fn first_pass<L: Lane, const R: usize>(table: &[u32], frame: &[L], output: &mut [L]) -> Option<()>
where
    [Int<L>; R]: WholeBins,
{
    let (&growth, weights) = table.split_first()?;
    let weights = weights.get(..frame.len())?;
    let (rows, [_, _, exponent]) = output.split_last_chunk_mut()?;
    let zero = Int::of(*exponent).splat(0);
    let shift = (peak(frame, zero).bit_len() + growth.cast_signed()).at_least(zero);
    *exponent = shift.word();

    // Windowing first, straight into each column's places, leaves the transform enough registers.
    let width = rows.len() / R;
    let rows = rows.as_chunks_mut().0;
    let (mut samples, mut weights) = (frame, weights);
    for i in 0..R {
        let (live, count) = (rows.get_mut(i / 2 * width..)?.get_mut(..width)?, samples.len().min(width));
        let (live, padding) = live.split_at_mut_checked(count)?;
        for ((place, &x), &weight) in live.iter_mut().zip(samples.split_off(..count)?).zip(weights.split_off(..count)?)
        {
            place[i % 2] = ((Int::of(x) * weight.cast_signed()) >> shift).word();
        }
        for place in padding {
            place[i % 2] = zero.word();
        }
    }

    // For the usual size, every address is a constant offset.
    if R == 8 && width == 64 { transform_columns::<L, R>(rows, 64) } else { transform_columns::<L, R>(rows, width) }
}

/// Transforms the R real values in each column of R/2 rows, in place.
#[inline(always)]
fn transform_columns<L: Lane, const R: usize>(mut rows: &mut [Complex<L>], width: usize) -> Option<()>
where
    [Int<L>; R]: WholeBins,
{
    let mut parts: [&mut [Complex<L>]; R] = no_rows();
    for i in 0..R / 2 {
        parts[i] = rows.split_off_mut(..width)?;
    }
    for column in 0..width {
        keep_rolled();
        let mut x = [load(parts[0], column)?[0]; R];
        for i in 0..R / 2 {
            [x[2 * i], x[2 * i + 1]] = load(parts[i], column)?;
        }
        let y = x.whole_bins::<R>();
        *parts[0].get_mut(column)? = [y[0].word(), y[R - 1].word()];
        for i in 1..R / 2 {
            *parts[i].get_mut(column)? = [y[2 * i - 1].word(), y[2 * i].word()];
        }
    }
    Some(())
}

/// A value as wide as the widest sample.
#[inline(always)]
fn peak<L: Lane>(frame: &[L], mut peak: Int<L>) -> Int<L> {
    let (blocks, rest) = frame.as_chunks::<8>();
    for block in blocks {
        for i in 0..8 {
            peak = peak | Int::of(block[i]).without_sign();
        }
    }
    for &sample in rest {
        peak = peak | Int::of(sample).without_sign();
    }
    peak
}

/// A pass of radix R. Table: the new rows' width, then R − 1 twiddles for each old row but the packed one.
#[inline(always)]
pub fn split<L: Lane, const R: usize>(table: &[u32], _: &[L], rows: &mut [L]) -> Option<()>
where
    [Int<L>; R]: HalfBins,
{
    let (&width, twiddles) = table.split_first()?;
    split_into(width as usize, twiddles, rows)
}

/// [`split`] with radix 8 into rows of a known `WIDTH`, where every address is a constant offset.
#[inline(always)]
pub fn split_8_by<L: Lane, const WIDTH: usize>(table: &[u32], _: &[L], rows: &mut [L]) -> Option<()> {
    split_into::<L, 8>(WIDTH, table.get(1..)?, rows)
}

#[inline(always)]
fn split_into<L: Lane, const R: usize>(width: usize, twiddles: &[u32], rows: &mut [L]) -> Option<()>
where
    [Int<L>; R]: HalfBins,
{
    let (mut rest, row_len) = (rows.as_chunks_mut().0, width.checked_mul(R)?);
    let row = rest.split_off_mut(..row_len)?;
    for column in 0..width {
        let mut x = [load(row, column)?; R];
        for i in 0..R {
            let [re, im] = load(row, column + i * width)?;
            x[i] = [re >> 1, im >> 1];
        }
        store(row, column, width, butterfly::packed(x))?;
    }
    for twiddles in twiddles.as_chunks::<2>().0.chunks_exact(R - 1) {
        let row = rest.split_off_mut(..row_len)?;
        for column in 0..width {
            let [re, im] = load(row, column)?;
            let mut x = [[re >> 1, im >> 1]; R];
            for i in 1..R {
                let ([x_re, x_im], &[w_re, w_im]) = (load(row, column + i * width)?, twiddles.get(i - 1)?);
                x[i] = [x_re.mul_high(w_re) - x_im.mul_high(w_im), x_re.mul_high(w_im) + x_im.mul_high(w_re)];
            }
            // Left alone, LLVM computes all real parts first, and spills every operand until the imaginary ones.
            if cfg!(all(target_arch = "arm", not(narrow_multiply))) {
                core::hint::black_box(&mut x);
            }
            let (mut re, mut im) = ([x[0][0]; R], [x[0][1]; R]);
            for i in 1..R {
                [re[i], im[i]] = x[i];
            }
            store(row, column, width, butterfly::merge(re, im))?;
        }
    }
    Some(())
}

/// Moves the Nyquist bin from row 0 to a row of its own, so that every row is one complex bin.
#[inline(always)]
pub fn unpack<L: Lane>(_: &[u32], _: &[L], rows: &mut [L]) -> Option<()> {
    let [_, packed, .., re, im, _] = rows else { return None };
    let zero = Int::of(*packed).splat(0).word();
    (*re, *im, *packed) = (*packed, zero, zero);
    Some(())
}

#[inline(always)]
pub(super) fn load<L: Lane>(rows: &[Complex<L>], index: usize) -> Option<Complex<Int<L>>> {
    let &[re, im] = rows.get(index)?;
    Some([Int::of(re), Int::of(im)])
}

/// Writes `values` to the places `first`, `first + stride` and so on.
#[inline(always)]
fn store<L: Lane, const R: usize>(
    rows: &mut [Complex<L>],
    first: usize,
    stride: usize,
    values: [Complex<Int<L>>; R],
) -> Option<()> {
    for i in 0..R {
        *rows.get_mut(first + i * stride)? = [values[i][0].word(), values[i][1].word()];
    }
    Some(())
}
