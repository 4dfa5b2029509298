//! The search's tuned constants. Depths are in plies, margins in estimate points, and move scores
//! in the policy's natural-log units. An Elo figure is what a feature is worth, by a sequential test
//! against the search without it at about 4,000 nodes a move.
//!
//! Five features passed that test as one, with 90 Elo. Their own figures, "about" so much, are from
//! matches in which each was switched on at random, and may be 8 off.

// Fractional extensions: a quiet move costs a depth of 1, and blocking a four nothing.

/// The depth that answering an open three costs.
pub const DEFENCE_COST: f32 = 0.3;
/// The depth that a quiet move costs while a four-three threatens. About 9 Elo, and 7 more
/// for the extension.
pub const FOUR_THREE_DEFENCE_COST: f32 = 0.68;
/// Together with [`LMR_THREAT`] and [`LMR_DEFENDING`], 38 Elo.
pub const THREE_COST: f32 = 0.75;
pub const FOUR_COST: f32 = 0.55;
/// The depth that a four costs while a fork threatens. So little, that fours cannot push the fork
/// over the horizon.
pub const COUNTER_FOUR_COST: f32 = 0.26;
/// How far past the horizon the search goes to answer an open three or a four-three.
pub const DEFENCE_EXTENSION: f32 = 0.7;
/// What every move costs more, for each doubling of the plausible ones from two.
/// Together with [`LMR_BY_RISE`] and the correction history, 14 Elo.
pub const BREADTH_COST: f32 = 0.17;
/// A plausible move trails the best by less than this.
pub const PLAUSIBLE_GAP: f32 = 1.5;

// Internal iterative reduction (IIR), of a node for which the table has no move.

pub const IIR_REDUCTION: f32 = 0.55;
/// Only nodes deeper than this are reduced.
pub const IIR_DEPTH: f32 = 3.5;

// Pruning by the static evaluation.

/// Reverse futility pruning: the lead, for each ply of depth, beyond which a node is not searched.
pub const FUTILITY_MARGIN: f32 = 95.0;
/// The depth that needs no such lead.
pub const FUTILITY_FREE_DEPTH: f32 = 0.47;
/// The further lead that is needed while a four-three threatens.
pub const FOUR_THREE_MARGIN: f32 = 65.0;
/// Razoring: the deficit, for each ply of depth, beyond which only a VCF is tried.
pub const RAZOR_MARGIN: f32 = 250.0;

// Late move reduction (LMR) and late move pruning (LMP).

/// For each unit of score by which a move trails the best.
pub const LMR_BY_SCORE: f32 = 0.86;
/// For each doubling of its rank and of the depth.
pub const LMR_BY_RANK: f32 = 0.42;
/// For each point of lead over alpha, since the first move should then do. A deficit reduces less.
pub const LMR_BY_LEAD: f32 = 0.0012;
/// Taken off for each point by which the mover's position has risen since their last move.
pub const LMR_BY_RISE: f32 = 0.0029;
/// A lead or a rise counts up to this, either way.
pub const LMR_MAX_POINTS: f32 = 400.0;
/// Taken off every reduction.
pub const LMR_ALLOWANCE: f32 = 0.25;
/// Taken off that of a move that makes an open three or more.
pub const LMR_THREAT: f32 = 1.0;
/// Taken off while a fork threatens.
pub const LMR_DEFENDING: f32 = 0.48;
/// Taken off along the principal variation. Together with [`LMR_AT_ROOT`], 48 Elo.
pub const LMR_PRINCIPAL: f32 = 1.2;
/// The part of a reduction that holds at the root.
pub const LMR_AT_ROOT: f32 = 0.54;
/// A reduced move is searched in full if it misses alpha by less than this for each ply of the
/// reduction. About 29 Elo above the opposite margin.
pub const NEAR_MISS_MARGIN: f32 = 8.0;
/// So many of those plies count.
pub const NEAR_MISS_PLIES: f32 = 6.0;
/// A move is pruned if its reduction passes the depth by this much.
pub const LMP_MARGIN: f32 = 0.28;
/// The same, while every move so far loses.
pub const LMP_LOSING_MARGIN: f32 = 4.5;

// Move ordering, on top of the policy.

/// The bonus of a move that has always caused a cutoff.
pub const HISTORY_WEIGHT: f32 = 1.8;
/// The same, with the same stones in line with it. About 12 Elo.
pub const SHAPE_HISTORY_WEIGHT: f32 = 1.9;
/// Where history tends for a move that causes no cutoff; for one that does, it tends to 1.
pub const HISTORY_FLOOR: f32 = -0.88;
/// How fast history moves, for each ply of depth.
pub const HISTORY_RATE: f32 = 0.085;
/// Added to that for the history of a shape, which is met less often.
pub const SHAPE_HISTORY_LEAST_RATE: f32 = 0.1;
pub const COUNTERMOVE_BONUS: f32 = 1.1;

// Correction history: the static evaluation learns how far off it has been after a move.

/// The part of its mean error that is added to it.
pub const CORRECTION_WEIGHT: f32 = 0.77;
/// How fast the mean moves, for each ply of depth.
pub const CORRECTION_RATE: f32 = 0.033;
/// One search's error counts up to this.
pub const CORRECTION_MAX_ERROR: f32 = 300.0;

// Smoothing: the static evaluation is drawn towards that of a ply earlier.

/// The part of the difference that it moves by. About 5 Elo.
pub const SMOOTHING: f32 = 0.17;
/// The difference counts up to this.
pub const SMOOTHING_MAX_POINTS: f32 = 300.0;

// Short VCFs.

/// A new node with more depth than this looks for one before it tries any move. About 6 Elo.
pub const EARLY_VCF_DEPTH: f32 = 1.0;
/// How many fours one quiescence search may try.
pub const QUIESCENCE_FOURS: u8 = 16;

// Iterative deepening.

/// Half the width of the first aspiration window.
pub const ASPIRATION_WIDTH: i16 = 60;
/// The iterations before the estimate is steady enough for such a window.
pub const ASPIRATION_DEPTH: u8 = 3;
/// Iterations that follow once a forced result is seen, to confirm and shorten it.
pub const CONFIRMATIONS: u32 = 4;
pub const MAX_DEPTH: u8 = 60;
