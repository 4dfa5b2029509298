//! The search's tuned constants. Depths are in plies, margins in estimate points, and promise in
//! the network's natural-log units.

/// The depth that answering an open three costs. A quiet move costs 1, and blocking a four nothing.
pub const DEFENCE_COST: f32 = 0.35;
/// The depth that a four costs.
pub const FOUR_COST: f32 = 0.33;
/// The depth that a four costs while a fork threatens. So little, that fours cannot push the fork
/// out of sight.
pub const DELAY_COST: f32 = 0.13;
/// How far past its depth the search goes to answer an open three.
pub const DEFENCE_OVERRUN: f32 = 0.55;
/// Depth taken off a position for which the table has no move,
pub const UNGUIDED_REDUCTION: f32 = 0.6;
/// if it has more than this.
pub const UNGUIDED_DEPTH: f32 = 3.0;

/// The lead, for each ply of depth, beyond which a position is not searched.
pub const FUTILITY_MARGIN: f32 = 75.0;
/// The deficit, for each ply of depth, beyond which only fours are tried.
pub const RAZOR_MARGIN: f32 = 270.0;

/// Depth taken off a move for each unit of promise by which it trails the best.
pub const REDUCTION_BY_PROMISE: f32 = 0.53;
/// Depth taken off a move for each doubling of its rank and of the depth.
pub const REDUCTION_BY_RANK: f32 = 0.39;
/// Depth taken off for each point of lead, since the first move should then do; a deficit adds it.
pub const REDUCTION_BY_LEAD: f32 = 0.0019;
/// A lead or a deficit counts up to this.
pub const GREATEST_LEAD: f32 = 400.0;
/// A move is skipped if its reduction passes the depth by this much.
pub const SKIP_MARGIN: f32 = 0.55;
/// The same, while every move so far loses.
pub const LOSING_SKIP_MARGIN: f32 = 6.7;

/// The promise of a move that has always refuted other lines.
pub const HISTORY_WEIGHT: f32 = 2.6;
/// Where history tends for a move that refutes nothing; for one that does, it tends to 1.
pub const HISTORY_FLOOR: f32 = -0.55;
/// How fast history moves, for each ply of depth.
pub const HISTORY_RATE: f32 = 0.09;
/// The promise of the move that last refuted the opponent's move.
pub const COUNTER_BONUS: f32 = 1.4;
/// The promise of the move that last refuted a line at this ply.
pub const KILLER_BONUS: f32 = 0.8;

/// How many fours are tried at a leaf.
pub const LEAF_FOURS: u8 = 16;
/// Half the width of the first window around the last estimate.
pub const ASPIRATION: i16 = 40;
/// The iterations before the estimate is steady enough for such a window.
pub const UNSTEADY_DEPTH: u8 = 3;
/// Iterations that follow once a forced result is seen, to confirm and shorten it.
pub const CONFIRMATIONS: u32 = 4;
/// The last iteration.
pub const MAX_DEPTH: u8 = 60;
