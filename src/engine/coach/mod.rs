//! The engine's findings in the terms that a learner needs.

mod review;
mod tip;
mod values;

pub use review::{Mistake, Review};
pub use tip::{Reason, Tip};
pub use values::Values;

#[cfg(test)]
mod tests;
