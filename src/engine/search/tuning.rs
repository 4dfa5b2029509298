//! The search's tuned constants. Depths are in plies, margins in estimate points, and move scores
//! in the policy's natural-log units.

// Fractional extensions: a quiet move costs a depth of 1, and blocking a four nothing.

/// The depth that answering an open three costs.
pub const DEFENCE_COST: f32 = 0.35;
pub const FOUR_COST: f32 = 0.33;
/// The depth that a four costs while a fork threatens. So little, that fours cannot push the fork
/// over the horizon.
pub const COUNTER_FOUR_COST: f32 = 0.13;
/// How far past the horizon the search goes to answer an open three.
pub const DEFENCE_EXTENSION: f32 = 0.55;

// Internal iterative reduction (IIR), of a node for which the table has no move.

pub const IIR_REDUCTION: f32 = 0.6;
/// Only nodes deeper than this are reduced.
pub const IIR_DEPTH: f32 = 3.0;

// Pruning by the static evaluation.

/// Reverse futility pruning: the lead, for each ply of depth, beyond which a node is not searched.
pub const FUTILITY_MARGIN: f32 = 75.0;
/// Razoring: the deficit, for each ply of depth, beyond which only a VCF is tried.
pub const RAZOR_MARGIN: f32 = 270.0;

// Late move reduction (LMR) and late move pruning (LMP).

/// For each unit of score by which a move trails the best.
pub const LMR_BY_SCORE: f32 = 0.53;
/// For each doubling of its rank and of the depth.
pub const LMR_BY_RANK: f32 = 0.39;
/// For each point of lead over alpha, since the first move should then do. A deficit reduces less.
pub const LMR_BY_LEAD: f32 = 0.0019;
/// A lead or a deficit counts up to this.
pub const LMR_MAX_LEAD: f32 = 400.0;
/// A move is pruned if its reduction passes the depth by this much.
pub const LMP_MARGIN: f32 = 0.55;
/// The same, while every move so far loses.
pub const LMP_LOSING_MARGIN: f32 = 6.7;

// Move ordering, on top of the policy.

/// The bonus of a move that has always caused a cutoff.
pub const HISTORY_WEIGHT: f32 = 2.6;
/// Where history tends for a move that causes no cutoff; for one that does, it tends to 1.
pub const HISTORY_FLOOR: f32 = -0.55;
/// How fast history moves, for each ply of depth.
pub const HISTORY_RATE: f32 = 0.09;
pub const COUNTERMOVE_BONUS: f32 = 1.4;
pub const KILLER_BONUS: f32 = 0.8;

/// How many fours one quiescence search may try.
pub const QUIESCENCE_FOURS: u8 = 16;

// Iterative deepening.

/// Half the width of the first aspiration window.
pub const ASPIRATION_WIDTH: i16 = 40;
/// The iterations before the estimate is steady enough for such a window.
pub const ASPIRATION_DEPTH: u8 = 3;
/// Iterations that follow once a forced result is seen, to confirm and shorten it.
pub const CONFIRMATIONS: u32 = 4;
pub const MAX_DEPTH: u8 = 60;
