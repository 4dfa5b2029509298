//! The variants of five in a row.

use strum::{Display, EnumString, IntoStaticStr, VariantArray};

use super::Mark;

/// Which lines win, and which moves are forbidden.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    Display,
    EnumString,
    IntoStaticStr,
    VariantArray,
)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub enum Rule {
    /// K or more in a row wins.
    #[default]
    Freestyle,
    /// Exactly five wins. A longer line, an overline, is legal and does nothing.
    Standard,
    /// X wins with exactly five and has [forbidden](super::forbidden) moves. O plays freestyle.
    Renju,
}

impl Rule {
    /// Whether an overline of `mark`'s is no win.
    pub const fn is_exact(self, mark: Mark) -> bool {
        matches!((self, mark), (Self::Standard, _) | (Self::Renju, Mark::X))
    }

    /// Whether `mark` has forbidden moves.
    pub const fn restricts(self, mark: Mark) -> bool {
        matches!((self, mark), (Self::Renju, Mark::X))
    }
}
