//! Software floats against this processor's FPU.

use super::*;

/// Fractions that make ties, long carries and deep cancellations.
const FRACTIONS: [u32; 14] =
    [0, 1, 2, 3, 0x80, 0xFFF, 0x1000, 0x35_04F3, 0x3F_FFFF, 0x40_0000, 0x40_0001, 0x7F_FF80, 0x7F_FFFE, 0x7F_FFFF];

/// NaN may have any bits.
fn is_same(soft: Soft, hard: f32) -> bool {
    soft.0 == hard.to_bits() || (soft.float().is_nan() && hard.is_nan())
}

fn check(a: u32, b: u32) {
    let (x, y) = (f32::from_bits(a), f32::from_bits(b));
    let (a, b) = (Soft(a), Soft(b));
    let (sum, difference) = a.sum_and_difference(b);
    let results = [(a + b, x + y), (a - b, x - y), (sum, x + y), (difference, x - y), (a * b, x * y)];
    for (index, (soft, hard)) in results.into_iter().chain([(a.taint(), x.taint())]).enumerate() {
        assert!(is_same(soft, hard), "result {index} of {:08x} and {:08x} is {:08x}, not {hard:e}", a.0, b.0, soft.0);
    }
    assert_eq!(arithmetic::narrow_product(a.0, b.0), arithmetic::wide_product(a.0, b.0), "{:08x} {:08x}", a.0, b.0);
}

#[test]
fn every_pair_of_signs_and_exponents_matches_on_the_hardest_fractions() {
    let values = || (0..512).flat_map(|head| FRACTIONS.map(|fraction| head << 23 | fraction));
    values().for_each(|a| values().for_each(|b| check(a, b)));
}

#[test]
fn random_neighbors_match() {
    let mut state = 1u64;
    let mut random = || {
        state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (state >> 32) as u32
    };
    for _ in 0..20_000_000 {
        // Short mantissas make ties, and a short distance makes a cancellation.
        let a = random() & u32::MAX << (random() % 24);
        let b = a.wrapping_add(random() >> (random() % 32)) & u32::MAX << (random() % 24) ^ random() & SIGN;
        check(a, b);
        check(b, a);
    }
}

#[test]
fn both_ways_to_normalize_agree() {
    for mantissa in (0..32).flat_map(|shift| [1 << shift, u32::MAX >> shift]) {
        assert_eq!(arithmetic::normalize(63 * ONE, mantissa, true), arithmetic::normalize(63 * ONE, mantissa, false));
    }
}

#[test]
fn every_mantissa_has_the_same_root() {
    let subnormals = 0..ONE;
    let two_octaves = 127 * ONE..129 * ONE;
    let every_exponent = (0..512).flat_map(|head| FRACTIONS.map(|fraction| head << 23 | fraction));
    for bits in subnormals.chain(two_octaves).chain(every_exponent) {
        assert!(is_same(Soft(bits).sqrt(), libm::sqrtf(f32::from_bits(bits))), "{bits:08x}");
    }
}
