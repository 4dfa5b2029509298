//! Principal variation search (PVS) below the root.

use super::{
    estimate::{Estimate, Window},
    history::History,
    node::{Danger, Node},
    table::{Entry, Table},
    tuning,
};
use crate::engine::{
    budget::{Budget, Spent},
    network::{Evaluator, ScoredMove},
    position::{POINTS, Point, Position, Tactics, Threat},
};

/// One thread's search.
pub struct Searcher<'a> {
    pub position: Position,
    pub evaluator: Evaluator<'a>,
    pub table: &'a Table,
    pub budget: &'a mut Budget,
    pub history: Box<History>,
    /// The untried moves of every node along the current line.
    pub moves: Vec<ScoredMove>,
    /// For each number of stones along that line, if it was needed.
    pub static_evals: Box<[Option<Estimate>; POINTS]>,
}

impl Searcher<'_> {
    /// Settles what the threats settle, and passes the rest on.
    fn search(&mut self, window: Window, depth: f32) -> Result<Estimate, Spent> {
        self.budget.tick()?;
        let stones = self.position.stone_count();
        self.static_evals[stones] = None;
        let danger = match self.position.tactics() {
            Tactics::Wins(plies, _) => return Ok(Estimate::win_at(stones + usize::from(plies))),
            Tactics::Loses => return Ok(-Estimate::win_at(stones + 2)),
            Tactics::Full => return Ok(Estimate::EVEN),
            Tactics::Block(point) => return self.after(point, window, depth),
            tactics @ (Tactics::Defend | Tactics::Free) => Danger::of(&self.position, tactics),
        };
        // Mate distance pruning: the tactics see any quicker win.
        if window.alpha
            >= Estimate::win_at(stones + usize::from(self.position.quickest_unseen_win()))
        {
            return Ok(window.alpha);
        }
        if depth <= danger.horizon() {
            let static_eval = self.static_eval();
            return Ok(self.quiescence(static_eval, window));
        }
        self.expand(Node::new(window, depth, danger))
    }

    /// Tries the moves, unless the table or the static evaluation is answer enough.
    fn expand(&mut self, mut node: Node) -> Result<Estimate, Spent> {
        let (known, stones) = (self.table.get(self.position.key()), self.position.stone_count());
        if node.window.is_null() {
            if let Some(entry) = known.filter(|entry| entry.cuts_off(node.window, node.depth)) {
                return Ok(entry.estimate);
            }
            let static_eval = self.static_eval();
            let evaluation = known.map_or(static_eval, |entry| entry.refine(static_eval));
            if let Some(estimate) = self.prune(&node, evaluation) {
                return Ok(estimate);
            }
            // A position in the table has had this look before.
            if known.is_none()
                && node.depth > tuning::EARLY_VCF_DEPTH
                && let Some(win) = self.short_vcf().filter(|&win| win >= node.window.beta)
            {
                return Ok(win);
            }
            self.static_evals[stones] = Some(static_eval);
            let earlier = stones.checked_sub(2).and_then(|stones| self.static_evals[stones]);
            node.set_evaluation(
                evaluation,
                earlier.map_or(0.0, |earlier| static_eval.above(earlier)),
            );
        }
        let table_move =
            known.and_then(|entry| entry.best).filter(|&point| self.position.is_legal(point));
        // Internal iterative reduction.
        if table_move.is_none() && node.depth > tuning::IIR_DEPTH {
            node.depth -= tuning::IIR_REDUCTION;
        }
        self.try_moves(&mut node, table_move)?;
        // A bound shows an error only if it lies beyond the static evaluation.
        if let Some(static_eval) = self.static_evals[stones]
            && !node.estimate.sees_the_end()
            && node.is_cut_off() == (node.estimate > static_eval)
        {
            self.history.record_error(&self.position, node.estimate.above(static_eval), node.depth);
        }
        // With no defence to try, a fork wins in four plies.
        let estimate = node.estimate.max(-Estimate::win_at(stones + 4));
        let entry = Entry {
            best: node.best.or(table_move),
            estimate,
            bound: node.bound(),
            depth: node.depth,
        };
        self.table.put(self.position.key(), entry);
        Ok(estimate)
    }

    /// The network's estimate, with no move tried. Mixing in that of a ply earlier evens out its
    /// errors.
    #[inline]
    pub fn static_eval(&mut self) -> Estimate {
        let correction = self.history.correction(&self.position);
        let own = Estimate::from_log_odds(self.evaluator.value(&self.position), correction);
        let before = self.position.stone_count().checked_sub(1).and_then(|n| self.static_evals[n]);
        let limit = tuning::SMOOTHING_MAX_POINTS;
        let pull = before.map_or(0.0, |before| (-before).above(own).clamp(-limit, limit));
        own + (pull * tuning::SMOOTHING) as i16
    }

    /// An estimate for a position too far outside the window to come back within its depth.
    fn prune(&mut self, node: &Node, evaluation: Estimate) -> Option<Estimate> {
        let Window { alpha, beta } = node.window;
        let depth = node.depth.max(0.0);
        // Reverse futility pruning.
        let margin = tuning::FUTILITY_MARGIN * (depth - tuning::FUTILITY_FREE_DEPTH).max(0.0)
            + f32::from(node.danger == Danger::FourThree) * tuning::FOUR_THREE_MARGIN;
        if evaluation.above(beta) >= margin && node.danger != Danger::Fork && !beta.sees_loss() {
            return Some(evaluation);
        }
        // Razoring.
        if alpha.above(evaluation) >= tuning::RAZOR_MARGIN * depth && !alpha.sees_win() {
            return Some(self.quiescence(evaluation, node.window));
        }
        None
    }

    /// Tries the table's move, then the others from the highest score down.
    fn try_moves(&mut self, node: &mut Node, table_move: Option<Point>) -> Result<(), Spent> {
        if let Some(point) = table_move {
            self.try_move(node, point, 0.0)?;
            if node.is_cut_off() {
                return Ok(());
            }
        }
        let first = self.moves.len();
        self.evaluator.policy(&self.position, self.position.candidates(), &mut self.moves);
        self.history.add_bonuses(&self.position, &mut self.moves[first..]);
        let mut first_score = None;
        while !node.is_cut_off()
            && let Some(index) = highest(&self.moves[first..])
        {
            let (mover, ScoredMove { point, score }) =
                (self.position.to_move(), self.moves[first + index]);
            if first_score.is_none() && table_move.is_none() {
                node.set_breadth(&self.moves[first..], score);
            }
            self.moves.swap_remove(first + index);
            if self.position.is_forbidden(point, mover) {
                continue;
            }
            let top_score = *first_score.get_or_insert(score);
            let mut reduction = node.reduction(top_score - score);
            if self.position.threat(point, mover) >= Threat::OpenThree {
                reduction = (reduction - tuning::LMR_THREAT).max(0.0);
            }
            if node.prunes(reduction) {
                break;
            }
            if Some(point) != table_move {
                self.try_move(node, point, reduction)?;
            }
        }
        self.moves.truncate(first);
        Ok(())
    }

    /// PVS: a later move gets a reduced null-window search, and re-searches only while it may
    /// beat alpha.
    pub fn try_move(&mut self, node: &mut Node, point: Point, reduction: f32) -> Result<(), Spent> {
        let window = node.window;
        let depth = node.depth_after(self.position.threat(point, self.position.to_move()));
        let (mut estimate, mut is_promising) = (Estimate::INFINITY, true);
        if !node.is_untried() && depth > 0.0 && reduction > 0.0 {
            let reduced = node.reduced_window(reduction);
            estimate = self.after(point, reduced, depth - reduction)?;
            is_promising = estimate > reduced.alpha;
        }
        if is_promising && !node.is_untried() && !window.is_null() {
            estimate = self.after(point, window.null(), depth)?;
            is_promising = estimate > window.alpha;
        }
        if is_promising {
            estimate = self.after(point, window, depth)?;
        }
        node.update(point, estimate);
        self.history.record(&self.position, point, node.depth, node.is_cut_off());
        Ok(())
    }

    /// The estimate of a move, for the side that makes it.
    fn after(&mut self, point: Point, window: Window, depth: f32) -> Result<Estimate, Spent> {
        if depth > -tuning::DEFENCE_EXTENSION {
            self.table.prefetch(self.position.key_after(point));
        }
        self.position.play(point);
        let estimate = self.search(-window, depth);
        self.position.undo();
        self.evaluator.rewind(&self.position);
        Ok(-estimate?)
    }
}

/// The index of the move with the highest score. Few moves are tried at most nodes, so picking
/// beats sorting.
fn highest(moves: &[ScoredMove]) -> Option<usize> {
    // Positive floats are ordered as their bits are. With the index in the lowest of those, the
    // loop is one maximum of integers, which vectorises.
    const LIFT: f32 = 96.0;
    const INDEX: i32 = POINTS as i32 - 1;
    let mut top = i32::MIN;
    for (index, scored) in moves.iter().enumerate() {
        top = top.max((scored.score + LIFT).to_bits().cast_signed() & !INDEX | index as i32);
    }
    (!moves.is_empty()).then_some((top & INDEX) as usize)
}
