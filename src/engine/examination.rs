//! All that `analyze` and the analysis board ask about a position.

use std::collections::BTreeMap;

use super::{
    Analysis, Engine, Limits, Proof, Variation, budget::Budget, position::Position, time_policy,
};
use crate::game::{Cell, Game};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Examination {
    /// About the position. Its move starts the first of the lines.
    pub analysis: Analysis,
    /// The best moves, best first.
    pub lines: Vec<Line>,
    /// The moves that were proved, if every one was asked for.
    pub cells: BTreeMap<Cell, Proof>,
    /// Those that the main thread visited.
    pub nodes: u64,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Line {
    pub variation: Variation,
    /// As in [`Analysis::depth`].
    pub depth: u16,
}

/// How much is wanted beside the best move.
#[derive(Clone, Copy, Debug)]
pub struct Scope {
    pub lines: usize,
    pub every_cell: bool,
}

impl Engine {
    /// None if the game is over.
    pub fn examine(&mut self, game: &Game, scope: Scope, limits: &Limits) -> Option<Examination> {
        if game.is_over() {
            return None;
        }
        let mut position = Position::from(game);
        let mut budget = self.begin(&position, limits);
        Some(self.examine_position(game, &mut position, scope, &mut budget))
    }

    /// Examines a position again and again with ever more work, and reports each result. It ends
    /// with the limits, or once the position is proved. The game must not be over.
    pub fn deepen(
        &mut self,
        game: &Game,
        lines: usize,
        limits: &Limits,
        mut report: impl FnMut(Examination),
    ) {
        let mut position = Position::from(game);
        let mut budget = Budget::new(limits);
        let mut nodes = time_policy::FIRST_EXAMINATION_NODES;
        // The first round would spend most of its time on starting threads and on new pages of memory.
        let first = Limits { nodes, threads: Limits::ONE_THREAD, ..limits.clone() };
        self.prepare(&position, &first);
        let scope = Scope { lines: self.worth_showing(&position, lines), every_cell: false };
        loop {
            let found = budget
                .with_nodes(nodes, |part| self.examine_position(game, &mut position, scope, part));
            // A round that was cut short has seen less than the one before.
            if !budget.is_spent() || nodes == time_policy::FIRST_EXAMINATION_NODES {
                report(Examination { nodes: budget.used(), ..found.clone() });
            }
            let is_proved = |line: &Line| line.variation.verdict.proof().is_some();
            let is_settled = found.analysis.verdict.proof().is_some()
                && (found.lines.iter().all(is_proved) || nodes >= time_policy::OTHER_LINES_NODES);
            if is_settled || budget.is_spent() {
                return;
            }
            if nodes == time_policy::FIRST_EXAMINATION_NODES {
                self.prepare(&position, limits);
            }
            nodes = nodes.saturating_mul(time_policy::EXAMINATION_GROWTH);
        }
    }

    fn examine_position(
        &mut self,
        game: &Game,
        position: &mut Position,
        scope: Scope,
        budget: &mut Budget,
    ) -> Examination {
        let share =
            if scope.every_cell { time_policy::POSITION_BEFORE_CELLS } else { time_policy::ALL };
        let mut found = budget
            .with_share(share, |budget| self.candidates(position, scope.lines, budget, |_| {}));
        let mut cells = BTreeMap::new();
        if scope.every_cell {
            cells.extend(found.proofs());
            let others: Vec<_> =
                game.legal_moves().filter(|cell| !cells.contains_key(cell)).collect();
            self.prove_cells(position, others.into_iter(), budget, |cell, proof| {
                cells.insert(cell, proof);
            });
            let is_whole = cells.len() == game.legal_moves().count();
            found.take_proofs(&cells, is_whole, position);
        }
        let stop = budget.stop().clone();
        let line = |analysis: &Analysis| Line {
            variation: self.variation(game, *analysis, &stop),
            depth: analysis.depth,
        };
        let lines = found.moves.iter().map(line).collect();
        Examination { analysis: found.position, lines, cells, nodes: budget.used() }
    }
}

impl Examination {
    /// Whether it knows at least as much as another of the same position.
    pub fn outdoes(&self, other: &Self) -> bool {
        self.nodes >= other.nodes || self.analysis.verdict.proof().is_some()
    }
}
