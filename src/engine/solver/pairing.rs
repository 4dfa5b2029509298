//! Shows without search that an attacker, even moving first, can make no line.
//!
//! The defender pairs cells, and answers a move on one of a pair with the other, which blocks
//! every line that holds both. If the lines left over, less their paired cells, weigh under half a
//! full line, the Erdős–Selfridge strategy blocks those too.

use super::lines::{FULL, Line, weight};
use crate::engine::position::bits;

/// A bit for each line.
const MOST_LINES: usize = u64::BITS as usize;

/// Whether a greedy choice of pairs blocks every line. A miss proves nothing.
#[inline(always)]
pub fn blocks_all(lines: &[Line], empty: u64) -> bool {
    if lines.len() > MOST_LINES {
        return false;
    }
    // The lines through each cell.
    let mut through = [0u64; 64];
    // The unblocked lines that have two, three, four and more unpaired cells.
    let mut by_missing = [0u64; 4];
    let mut free = [0u64; MOST_LINES];
    for (index, line) in lines.iter().enumerate() {
        free[index] = line.cells & empty;
        for cell in bits(free[index]) {
            through[cell] |= 1 << index;
        }
        if line.missing < 2 {
            return false;
        }
        by_missing[line.missing.min(5) as usize - 2] |= 1 << index;
    }
    let mut paired = 0u64;
    loop {
        let mut potential = 0;
        for (index, set) in by_missing.iter().enumerate() {
            potential += set.count_ones() * weight(2 + index as u32);
        }
        if potential < FULL / 2 {
            return true;
        }
        let tightest = by_missing.into_iter().find(|&set| set != 0).unwrap_or_default();
        let cells = free[tightest.trailing_zeros() as usize % MOST_LINES] & !paired;
        let (a, b) = cheapest_pair(cells, &through, &by_missing);
        let blocked = through[a] & through[b];
        // A line with only one of the pair loses that cell, and is not blocked.
        let thinned = through[a] ^ through[b];
        if by_missing[0] & thinned != 0 {
            return false;
        }
        paired |= 1 << a | 1 << b;
        let mut from_above = 0;
        for set in by_missing.iter_mut().rev() {
            let moved = *set & thinned;
            *set = *set & !(blocked | thinned) | from_above;
            from_above = moved;
        }
    }
}

/// The two of `cells` that block the most, and take the least from other lines.
#[inline(always)]
fn cheapest_pair(cells: u64, through: &[u64; 64], by_missing: &[u64; 4]) -> (usize, usize) {
    const HARM: [i32; 4] = [1_000, 6, 3, 2];
    const GAIN: i32 = 8;
    let unblocked = by_missing.iter().fold(0, |all, set| all | set);
    let mut best = (0, 0);
    let mut least = i32::MAX;
    for a in bits(cells) {
        for b in bits(cells & ((1 << a) - 1)) {
            let thinned = through[a] ^ through[b];
            let mut cost = -GAIN * (through[a] & through[b] & unblocked).count_ones() as i32;
            for n in 0..4 {
                cost += HARM[n] * (by_missing[n] & thinned).count_ones() as i32;
            }
            if cost < least {
                best = (a, b);
                least = cost;
            }
        }
    }
    best
}
