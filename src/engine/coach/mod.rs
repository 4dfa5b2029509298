//! The engine's findings in the terms that a learner needs.

mod purpose;
mod review;
mod tip;
mod values;

pub use purpose::{Attack, Defence, Purpose, wins_by_fours};
pub use review::{Mistake, Review, Standing};
pub use tip::Tip;
pub use values::Values;

/// On boards of up to this many cells, the solver proves every position in good time.
const SOLVED_AREA: usize = 36;

#[cfg(test)]
mod tests;
