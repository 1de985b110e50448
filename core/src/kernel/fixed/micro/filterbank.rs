//! The rounded square root of each triangular band of the power spectrum.
//!
//! A band's sum has up to 42 bits, yet nothing here is wider than 32: by Parseval's theorem the powers add up to less
//! than 2³⁰, so the sum of their upper bits fits, and the wrapped sum of all their bits tells the rest.

use crate::kernel::fixed::int::Int;
use crate::kernel::fixed::root::Root;
use crate::lane::Lane;

const LOW_BITS: u32 = 12;

/// Table: the first bin; then for each gap between centers its number of bins, and for each of those its weights in
/// the band that rises and the band that falls, as the halves of a word.
#[inline(always)]
pub fn amplitudes<L: Lane>(mut table: &[u32], input: &[L], bands: &mut [L]) -> Option<()> {
    let (&exponent, bins) = input.split_last()?;
    let (exponent, mut bins) = (Int::of(exponent), bins.as_chunks::<2>().0.get(*table.split_off_first()? as usize..)?);
    let empty = Sum { upper: exponent.splat(0), wrapped: exponent.splat(0) };
    let mut rising = empty;
    for index in 0..bands.len() + 1 {
        let count = *table.split_off_first()? as usize;
        let mut falling = core::mem::replace(&mut rising, empty);
        for (bin, &weights) in bins.split_off(..count)?.iter().zip(table.split_off(..count)?) {
            rising.add(Int::of(bin[0]), (weights >> 16) as u16);
            falling.add(Int::of(bin[0]), weights as u16);
        }
        if let Some(band) = bands.get_mut(index.wrapping_sub(1)) {
            *band = (falling.root() >> exponent).word();
        }
    }
    Some(())
}

#[derive(Clone, Copy)]
struct Sum<L: Lane> {
    /// `Σ w·⌊x / 2¹²⌋`.
    upper: Int<L>,
    /// `Σ w·x` modulo 2³².
    wrapped: Int<L>,
}

impl<L: Lane> Sum<L> {
    #[inline(always)]
    fn add(&mut self, power: Int<L>, weight: u16) {
        self.upper = self.upper + (power >> LOW_BITS) * i32::from(weight);
        self.wrapped = self.wrapped + power * i32::from(weight);
    }

    #[inline(always)]
    fn root(self) -> Int<L> {
        // What the powers' low bits add. The compiler keeps it below 2³², but it may reach the sign bit.
        let lower = self.wrapped - (self.upper << LOW_BITS);
        let carry = (lower >> LOW_BITS) & ((1 << (32 - LOW_BITS)) - 1);
        let root = Root::of(self.upper + carry).extend(lower & ((1 << LOW_BITS) - 1));
        // The root of a sum that fits 32 bits is held in 16, so 65535 never rounds up.
        let limit = carry.splat(0xFFFF);
        limit.if_below(root.floor(), root.nearest(), root.nearest().at_most(limit))
    }
}
