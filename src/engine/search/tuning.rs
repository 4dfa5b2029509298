//! The search's tuned constants. Depths are in plies, margins in estimate points, and promise in
//! the network's natural-log units.

/// The depth that answering an open three costs. A free move costs 1, and blocking a four nothing.
pub const DEFENCE_COST: f32 = 0.5;
/// The depth that a four costs while a fork threatens. Cheap, so that fours cannot push the fork
/// out of sight.
pub const DELAY_COST: f32 = 0.5;
/// The lead, for each ply of depth, beyond which a position is not searched.
pub const FUTILITY_MARGIN: f32 = 90.0;
/// The deficit, for each ply of depth, beyond which only fours are tried.
pub const RAZOR_MARGIN: f32 = 200.0;
/// Depth taken off a move for each unit of promise by which it trails the best.
pub const REDUCTION_BY_PROMISE: f32 = 0.55;
/// Depth taken off a move for each doubling of its rank and of the depth.
pub const REDUCTION_BY_RANK: f32 = 0.2;
/// The share of the reduction that applies along the best line.
pub const BEST_LINE_REDUCTION: f32 = 0.7;
/// A move reduced this far below zero is skipped.
pub const SKIP_DEPTH: f32 = 1.5;
/// How much further moves are followed while all so far lose.
pub const LOSING_SKIP_DEPTH: f32 = 5.0;
/// The promise that a move gains by having refuted other lines.
pub const HISTORY_WEIGHT: f32 = 1.0;
/// How fast history moves, for each ply of depth.
pub const HISTORY_RATE: f32 = 0.03;
/// How many fours in a row are followed at a leaf.
pub const LEAF_FOURS: u8 = 10;
/// Half the width of the first window around the last estimate.
pub const ASPIRATION: i16 = 40;
/// Iterations that follow once a forced result is seen, to confirm and shorten it.
pub const CONFIRMATIONS: u32 = 4;
/// The last iteration.
pub const MAX_DEPTH: u8 = 60;
