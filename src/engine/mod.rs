//! Chooses and judges moves for every board and K. It takes a game and limits, and does no I/O.
//!
//! Three searches work on one incremental [`position`]: the exact `solver` for small boards, the
//! `prover` of wins by threats, and the alpha-beta [`search`], which only estimates.
//! `docs/engine.md` explains the terms.

mod analysis;
mod best;
mod budget;
mod candidates;
mod coach;
mod examination;
mod goal;
mod greedy;
mod ladder;
mod level_match;
mod limits;
mod memory;
mod prover;
mod proving;
mod solver;
mod stated;
mod swap2;
mod time_policy;
mod traps;
mod variation;
mod verdict;

// For the trainer, the match runner and the benchmarks.
pub mod network;
pub mod opening;
pub mod position;
pub mod search;

pub use analysis::Analysis;
pub use best::Thought;
pub use coach::{Attack, Defence, Mistake, Purpose, Review, Standing, Tip, Values, wins_by_fours};
pub use examination::{Examination, Line, Scope};
pub use goal::{Explanation, Goal, Judgement, Target, quickest_win};
pub use level_match::level_match;
pub use limits::{Clock, Limits, Stop};
pub use variation::Variation;
pub use verdict::{Proof, Verdict};

use budget::Budget;
use network::Network;
use position::Position;
use prover::Prover;
use search::Search;
use solver::Solver;
use stated::StatedBounds;

/// The engine and its tables, which are allocated when first needed and kept between questions.
pub struct Engine {
    solver: Solver,
    prover: Prover,
    search: Search<'static>,
    stated: StatedBounds,
    thought: Option<Thought>,
}

impl Default for Engine {
    fn default() -> Self {
        Self {
            solver: Solver::default(),
            prover: Prover::default(),
            search: Search::new(Network::embedded()),
            stated: StatedBounds::default(),
            thought: None,
        }
    }
}

impl Engine {
    /// Starts the clock, and readies the tables.
    fn begin(&mut self, position: &Position, limits: &Limits) -> Budget {
        let budget = Budget::new(limits);
        self.prepare(position, limits);
        budget
    }

    /// Shares the memory out among the tables. One that has to grow starts empty.
    fn prepare(&mut self, position: &Position, limits: &Limits) {
        // Each empty cell can come to hold either mark or neither.
        let positions = 3_u64.saturating_pow(position.empty_count() as u32);
        let nodes = limits.expected_nodes().min(positions);
        let tenth = limits.memory / 10;
        self.search.prepare(nodes, 3 * tenth, limits.thread_count());
        self.solver.prepare(6 * tenth);
        self.solver.helpers = self.search.helpers();
        self.prover.prepare(nodes, tenth);
        // While a bound is in force, its proof is still needed.
        if self.stated.get(position).is_none() {
            self.stated.forget_if_full();
            self.prover.forget_if_full();
        }
    }
}

#[cfg(test)]
mod oracle;
#[cfg(test)]
mod rule_tests;
#[cfg(test)]
mod tests;
