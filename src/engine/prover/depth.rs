//! How far a threat-space search goes.

/// Which moves the attacker may try, and how many.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Depth {
    /// Victory by continuous fours, at most so many.
    Vcf(u8),
    /// Victory by continuous threats, with the odd quiet move, whose costs add up to at most this.
    Vct(u8),
}

/// What any attacking move costs in a VCT.
pub const MOVE_COST: u8 = 2;
/// The further cost for each unit of policy by which it trails the best.
pub const COST_BY_POLICY: f32 = 2.0;
/// The further cost of a move that forces nothing, since every reply must then be refuted.
pub const QUIET_COST: u8 = 8;

impl Depth {
    /// The depths of iterative deepening.
    pub fn vcf_steps() -> impl Iterator<Item = Self> {
        (0..8).chain([10, 14, 20, 40]).map(Self::Vcf)
    }

    pub fn vct_steps() -> impl Iterator<Item = Self> {
        (4..=120).step_by(3).map(Self::Vct)
    }

    /// What is left for the attacker after a quiet move, if it can afford one.
    #[inline]
    pub(super) fn after_quiet_move(self) -> Option<Self> {
        match self {
            Self::Vcf(_) => None,
            Self::Vct(depth) => depth.checked_sub(QUIET_COST).map(Self::Vct),
        }
    }
}
