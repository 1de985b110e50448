//! `dct`: the first coefficients of a DCT-II, with an optional lifter.

use std::f64::consts::{FRAC_1_SQRT_2, PI};

use skewless_core::__private::{MAX_WORDS, Opcode, USUAL_COEFFICIENTS};

use super::{Chain, Keys, Result, too_large};
use crate::compile::program::float;

pub fn dct(chain: &mut Chain, keys: &Keys) -> Result<()> {
    chain.need_frame_stage(keys)?;
    chain.need_floats(keys)?;
    let len = chain.width();
    let matrix = Matrix::new(keys, len)?;
    let weight = |row: usize, pair: usize| float(matrix.weight(row, pair));
    let (mut table, mut first) = (Vec::new(), 0);
    let blocks: &[usize] = if matrix.rows() == USUAL_COEFFICIENTS { &[USUAL_COEFFICIENTS] } else { &[8, 4, 2, 1] };
    for &block in blocks {
        while first + block <= matrix.rows() {
            table
                .extend((0..len.div_ceil(2)).flat_map(|pair| (first..first + block).map(move |row| weight(row, pair))));
            first += block;
        }
    }
    let call = chain.program.call(Opcode::Dct, table);
    chain.map_rows(|program, row| program.apply(call, row, matrix.rows()));
    chain.number_features("dct", matrix.rows());
    Ok(())
}

/// The kept rows of the transform, folded on their symmetry.
pub struct Matrix {
    len: usize,
    gains: Vec<f64>,
}

impl Matrix {
    pub fn new(keys: &Keys, len: usize) -> Result<Self> {
        let gains = row_gains(keys, len)?;
        if gains.len() * len.div_ceil(2) > MAX_WORDS { Err(too_large(keys)) } else { Ok(Self { len, gains }) }
    }

    pub fn rows(&self) -> usize {
        self.gains.len()
    }

    /// The weight of the sum or difference of input `pair` and its mirror image.
    pub fn weight(&self, row: usize, pair: usize) -> f64 {
        // The kernel adds the middle input to itself.
        let share = if 2 * pair + 1 == self.len { 0.5 } else { 1.0 };
        share * self.gains[row] * libm::cos(PI * (row * (2 * pair + 1)) as f64 / (2 * self.len) as f64)
    }
}

/// What multiplies each kept coefficient's plain sum of cosines.
fn row_gains(keys: &Keys, len: usize) -> Result<Vec<f64>> {
    let keep = keys.count("keep", 1..=len, len)?;
    let unit = libm::sqrt(2.0 / len as f64);
    let (first, rest) =
        keys.choice("norm", &[("ortho", (unit * FRAC_1_SQRT_2, unit)), ("htk", (unit, unit)), ("none", (2.0, 2.0))])?;
    let lifter: f64 = keys.get("lifter", 0.0)?;
    if lifter != 0.0 && lifter < 1.0 {
        return Err(keys.refuse("lifter", "0 for none, or at least 1"));
    }
    let lift = |row: usize| if lifter == 0.0 { 1.0 } else { 1.0 + lifter / 2.0 * libm::sin(PI * row as f64 / lifter) };
    Ok((0..keep).map(|row| lift(row) * if row == 0 { first } else { rest }).collect())
}
