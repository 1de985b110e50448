//! Permutations, without memory of their own.

use super::at;

/// Writes the positions `0..order.len()`, sorted by a `key` that no two of them share.
///
/// This is a heapsort. The sorts of `core` are several times its size, and can panic.
pub(super) fn sort_positions<K: Ord>(order: &mut [usize], key: impl Fn(usize) -> K) {
    order.iter_mut().enumerate().for_each(|(position, slot)| *slot = position);
    for root in (0..order.len() / 2).rev() {
        sift_down(order, root, &key);
    }
    let mut heap = order;
    while let [rest @ .., last] = heap
        && let Some(largest) = rest.first_mut()
    {
        core::mem::swap(largest, last);
        sift_down(rest, 0, &key);
        heap = rest;
    }
}

fn sift_down<K: Ord>(heap: &mut [usize], mut parent: usize, key: &impl Fn(usize) -> K) {
    loop {
        let left = 2 * parent + 1;
        let child = left + usize::from(left + 1 < heap.len() && key(at(heap, left)) < key(at(heap, left + 1)));
        match heap.get_disjoint_mut([parent, child]) {
            Ok([upper, lower]) if key(*upper) < key(*lower) => core::mem::swap(upper, lower),
            _ => return,
        }
        parent = child;
    }
}

pub(super) fn invert(permutation: &[usize], inverse: &mut [usize]) {
    for (position, &value) in permutation.iter().enumerate() {
        if let Some(slot) = inverse.get_mut(value) {
            *slot = position;
        }
    }
}

/// The position of an index that keeps `indices` from being a permutation.
pub(super) fn first_bad_index(indices: &[usize]) -> Option<usize> {
    // With no memory to mark every index in, each pass marks the next 1,024 in a bit set on the stack.
    const WORDS: usize = 32;
    let repeated_from = |first: usize| {
        let mut seen = [0u32; WORDS];
        indices.iter().map(|index| index.wrapping_sub(first)).position(|bit| {
            seen.get_mut(bit / 32).is_some_and(|word| {
                *word ^= 1 << (bit % 32);
                *word & 1 << (bit % 32) == 0
            })
        })
    };
    let outside = indices.iter().position(|&index| index >= indices.len());
    outside.or_else(|| (0..indices.len()).step_by(32 * WORDS).find_map(repeated_from))
}
