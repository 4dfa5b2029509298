//! Which moves stop a fork. The rule is written once, for the position's sets of points and for
//! the solver's bitboards.

use std::ops::{BitAnd, BitOr};

/// A move that would threaten to win in two places or more.
pub struct Fork<Set> {
    /// The move's own cell.
    pub cell: Set,
    /// The cells that would then win.
    pub prongs: Set,
    pub prong_count: u32,
}

/// Those of the `empty` cells that stop all of `forks` at once.
#[inline(always)]
pub fn fork_defences<Set>(empty: Set, forks: impl Iterator<Item = Fork<Set>>) -> Set
where
    Set: BitAnd<Output = Set> + BitOr<Output = Set>,
{
    let mut defences = empty;
    for fork in forks {
        // Taking one of three prongs still leaves a fork.
        let stops = if fork.prong_count > 2 { fork.cell } else { fork.cell | fork.prongs };
        defences = defences & stops;
    }
    defences
}
