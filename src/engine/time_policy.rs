//! How a question's budget is divided among its phases. What a phase leaves goes to the next.

use std::time::Duration;

use super::{Limits, position::Position, solver};

/// A fraction of the time and the nodes that are left when a phase starts.
#[derive(Clone, Copy, Debug)]
pub struct Share(pub f32);

impl Share {
    /// An equal part, for the first of so many things that are left.
    pub const fn one_of(left: usize) -> Self {
        Self(1.0 / left as f32)
    }

    /// For the move of this rank, of `count` in all. The best gets twice as much as each other.
    pub const fn of_candidate(rank: usize, count: usize) -> Self {
        if rank == 0 { Self(2.0 / (count + 1) as f32) } else { Self::one_of(count - rank) }
    }
}

pub const ALL: Share = Share(1.0);
/// Of the limits. The rest is for stopping the threads and showing the answer.
pub const WORKING: Share = Share(0.997);

// The phases of an analysis, in order.

/// For finding a stated win again, if its next move is not on record.
pub const KEEPING_A_BOUND: Share = Share(0.8);
/// The rest is for a search, should the solver fail.
pub const SOLVER: Share = Share(0.85);
/// It takes far less, unless the board is full of fours.
pub const VCF: Share = Share(0.3);
pub const VCT: Share = Share(0.15);
/// It leaves a little to prove a win that the search sees late.
pub const SEARCH: Share = Share(0.9);

/// For lowering the length of the prover's win or loss. The position two plies on is a small part
/// of this one, so a fresh analysis of it, with the same share, gets down to what was stated here.
pub const SHORTENING: Share = Share(0.1);

/// The nodes for shortening the solver's proof: for the solver, and again for the prover if that
/// was too few. Near the end of a game there is no limit, so that the length is exact.
pub const fn solver_shortening_nodes(empty_cells: usize) -> u64 {
    if empty_cells <= 20 { u64::MAX } else { 20_000 }
}

// Within the solver, an open-ended search and depth-limited ones take turns.

/// The open-ended search's first turn. Each turn is twice the last.
pub const SOLVER_FIRST_TURN_NODES: u64 = 500;
/// From a turn so long, other threads join in.
pub const SOLVER_SHARED_TURN_NODES: u64 = 4_000;
/// How many times shorter the turn of the depth-limited searches is.
pub const SOLVER_TURN_RATIO: u64 = 12;

// Moves.

/// For checking which traps are safe. Few, since a proved move is played at once.
pub const TRAP_NODES: u64 = 60_000;

/// For the proofs that Best tries first. Where the solver cannot hope to finish, it gets only a look
/// for a quick win.
pub fn before_searching(position: &Position, nodes: u64) -> Share {
    const GLANCE: Share = Share(0.03);
    if solver::is_out_of_reach(position, nodes) { GLANCE } else { ALL }
}

/// Kept back from a clock, for the moves that follow once time is short.
pub const CLOCK_RESERVE: Duration = Duration::from_millis(100);
/// A usual move gets this part of the clock.
pub const MOVES_AHEAD: u32 = 20;
/// No move gets more than so many times that.
pub const MOST_AIMS: u32 = 4;
/// Without a clock, time that is saved is lost. So only a move that needs under half the usual
/// leaves any, and the user waits less for it.
pub const AIM_WITHOUT_A_CLOCK: f32 = 1.6;

/// How many times the usual a move needs, going by the iterations so far.
pub fn need(iterations_unchanged: u8, share_of_nodes: f32, drop: f32) -> f32 {
    let unsteady = 1.5 - 0.1 * f32::from(iterations_unchanged.min(8));
    let contested = 1.7 - 1.3 * share_of_nodes;
    let worsening = 1.0 + 8.0 * drop.clamp(0.0, 0.1);
    unsteady * contested * worsening
}

/// All that a level below Best may read for one turn of Swap2.
pub const SWAP2_NODES: u64 = 200_000;
/// For judging an offer of three stones. The rest is for finding two more.
pub const SWAP2_CHOICE: Share = Share(0.4);

// The analysis board, which examines a position in rounds.

/// So few that the first lines come at once.
pub const FIRST_EXAMINATION_NODES: u64 = 10_000;
pub const EXAMINATION_GROWTH: u64 = 2;
/// Once the position is proved, the rounds go on to this size for the sake of its lesser moves.
pub const OTHER_LINES_NODES: u64 = 80_000;

/// For what can be proved about a move that misses a puzzle's goal. The verdict is to come at once.
pub const JUDGING_NODES: u64 = 8_000;

// The value of each cell.

/// For the position itself, ahead of its cells.
pub const POSITION_BEFORE_CELLS: Share = Share(0.6);
/// For the candidate moves, ahead of the cells.
pub const CANDIDATES_BEFORE_CELLS: Share = Share(0.1);
/// Of one candidate's share. The rest is for proving it.
pub const CANDIDATE_SEARCH: Share = Share(0.8);
/// What each cell gets in the first round, so that easy cells are proved first.
pub const CELL_FIRST_ROUND_NODES: u64 = 200;
/// How many times more each later round gives the cells that are left.
pub const CELL_ROUND_GROWTH: u64 = 8;

// The line behind a verdict, which is read mostly from the tables.

pub const LINE_NODES: u64 = 2_000_000;
/// For finding a winning move of the line again.
pub const LINE_MOVE_NODES: u64 = 20_000;
/// For seeing how long one defence lasts, or for choosing a move that nothing forces.
pub const DEFENCE_NODES: u64 = 2_000;

// A review. Its work is counted in units, so that no clock can change its result.

/// A node for each millisecond of the limits: a thousandth of what one thread reads in that time.
pub fn review_unit(limits: &Limits) -> u64 {
    /// With less, a review could not tell a blunder from a fair move.
    const LEAST: u64 = 30;
    (limits.time.as_millis() as u64).min(limits.nodes / 1_000).max(LEAST)
}

/// A shorter game's positions get no more work than those of a game of this many moves.
pub const USUAL_GAME: u64 = 60;
/// For all the positions of a game together.
pub const SURVEY_UNITS: u64 = 2_000;
/// Likewise, though only the positions that are near even take their part.
pub const CLOSER_UNITS: u64 = 6_000;
/// For each position that a flag rests on.
pub const DEEP_UNITS: u64 = 330;
/// For each position of a board that the solver can finish. Few need a hundredth of it.
pub const SOLVING_UNITS: u64 = 8_000;
