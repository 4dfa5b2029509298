//! The engine's findings in the terms that a learner needs.

mod review;
mod tip;
mod values;

pub use review::{Mistake, Review};
pub use tip::{Reason, Tip};
pub use values::Values;

/// On boards of up to this many cells, the solver proves every position in good time.
const SOLVED_AREA: usize = 36;

#[cfg(test)]
mod tests;
