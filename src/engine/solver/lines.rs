//! What one side's live lines say about the next move.

use crate::engine::position::{Fork, bits, fork_defences};

/// K cells in a row that hold none of the opponent's stones.
#[derive(Clone, Copy, Debug, Default)]
pub struct Line {
    /// Its cells, filled or not.
    pub cells: u64,
    /// How many of them are empty.
    pub missing: u32,
}

/// The Erdős–Selfridge weight of a full line. Each empty cell halves it.
pub const FULL: u32 = 1 << 20;

/// The weight of a line that lacks so many cells, rounded up.
#[inline(always)]
pub fn weight(missing: u32) -> u32 {
    FULL >> missing.min(FULL.ilog2())
}

/// One side's threats.
#[derive(Default)]
pub struct Threats {
    /// Every cell of its lines.
    pub span: u64,
    /// Cells that win.
    pub wins: u64,
    /// Cells that threaten to win.
    pub fours: u64,
    /// Cells that threaten to win in two places.
    pub forks: u64,
    /// The sum of its lines' weights.
    pub potential: u32,
}

impl Threats {
    #[inline(always)]
    pub fn of(lines: &[Line], empty: u64) -> Self {
        let mut threats = Self::default();
        let mut shared = 0;
        for line in lines {
            let open = line.cells & empty;
            let pair = if line.missing == 2 { open } else { 0 };
            threats.span |= line.cells;
            threats.potential += weight(line.missing);
            threats.wins |= if line.missing == 1 { open } else { 0 };
            shared |= threats.fours & pair;
            threats.fours |= pair;
        }
        // Two lines that lack the same two cells are one threat.
        for cell in bits(shared) {
            threats.forks |= u64::from(prongs(lines, empty, cell).count_ones() > 1) << cell;
        }
        threats
    }

    /// The cells that leave this side no fork.
    #[inline(always)]
    pub fn defences(&self, lines: &[Line], empty: u64) -> u64 {
        let forks = bits(self.forks).map(|cell| {
            let prongs = prongs(lines, empty, cell);
            Fork { cell: 1 << cell, prongs, prong_count: prongs.count_ones() }
        });
        fork_defences(empty, forks)
    }
}

/// The cells that would win after a move at `cell`.
#[inline(always)]
fn prongs(lines: &[Line], empty: u64, cell: usize) -> u64 {
    let through = lines.iter().filter(|line| line.missing == 2 && line.cells >> cell & 1 == 1);
    through.fold(0, |prongs, line| prongs | line.cells) & empty & !(1 << cell)
}

/// What the lines through each empty cell add up to.
#[derive(Clone)]
pub struct Incidence {
    /// How much a move there changes the potentials, for move ordering.
    pub scores: [u32; 64],
    /// The cells that lie on every line through it.
    dominators: [u64; 64],
}

impl Incidence {
    #[inline(always)]
    pub fn new() -> Self {
        Self { scores: [0; _], dominators: [u64::MAX; _] }
    }

    /// Counts one side's lines through `cells`.
    #[inline(always)]
    pub fn add(&mut self, lines: &[Line], cells: u64, importance: u32) {
        for line in lines {
            let score = importance * weight(line.missing);
            for cell in bits(line.cells & cells) {
                self.scores[cell] += score;
                self.dominators[cell] &= line.cells;
            }
        }
    }

    /// Drops each move whose lines, of both sides, all pass through another of the moves: that
    /// one does all that it does. Of equal moves, one stays.
    #[inline(always)]
    pub fn undominated(&self, moves: u64) -> u64 {
        let mut kept = moves;
        for cell in bits(moves) {
            let others = kept & !(1 << cell);
            if self.dominators[cell] & others != 0 {
                kept = others;
            }
        }
        kept
    }
}
