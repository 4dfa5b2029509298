//! Selective alpha-beta below the root.

use super::{
    estimate::{Estimate, Window},
    history::History,
    node::Node,
    table::{Entry, Table},
    tuning,
};
use crate::engine::{
    limits::{Budget, Spent},
    network::{Evaluator, Rated},
    position::{Point, Position, Tactics},
};

/// One thread's search.
pub struct Searcher<'a> {
    pub position: Position,
    pub evaluator: Evaluator<'a>,
    pub table: &'a Table,
    pub budget: &'a mut Budget,
    pub history: Box<History>,
    /// The untried moves of every node along the current line.
    pub moves: Vec<Rated>,
}

impl Searcher<'_> {
    /// Settles what the threats settle, and passes the rest on.
    fn search(&mut self, window: Window, depth: f32) -> Result<Estimate, Spent> {
        self.budget.tick()?;
        let ply = self.position.ply();
        let (defending, horizon) = match self.position.tactics() {
            Tactics::Wins(plies, _) => return Ok(Estimate::win_at(ply + usize::from(plies))),
            Tactics::Loses => return Ok(-Estimate::win_at(ply + 2)),
            Tactics::Full => return Ok(Estimate::EVEN),
            Tactics::Block(point) => return self.after(point, window, depth),
            Tactics::Defend => (true, -tuning::DEFENCE_OVERRUN),
            Tactics::Free => (false, 0.0),
        };
        // The tactics see any quicker win, so nothing here can beat such an alpha.
        if window.alpha >= Estimate::win_at(ply + 5) {
            return Ok(window.alpha);
        }
        if depth <= horizon {
            let standing = self.standing();
            return Ok(self.leaf(standing, window));
        }
        self.expand(Node::new(window, depth, defending))
    }

    /// Tries the moves, unless the table or the look of the position is answer enough.
    fn expand(&mut self, mut node: Node) -> Result<Estimate, Spent> {
        let known = self.table.get(self.position.key());
        if node.window.is_scout() {
            if let Some(entry) = known.filter(|entry| entry.settles(node.window, node.depth)) {
                return Ok(entry.estimate);
            }
            let standing = self.standing();
            let outlook = known.map_or(standing, |entry| entry.correct(standing));
            if let Some(estimate) = self.if_lopsided(&node, outlook) {
                return Ok(estimate);
            }
            node.expect(outlook);
        }
        let hint =
            known.and_then(|entry| entry.best).filter(|&point| self.position.is_empty(point));
        if hint.is_none() && node.depth > tuning::UNGUIDED_DEPTH {
            node.depth -= tuning::UNGUIDED_REDUCTION;
        }
        self.try_moves(&mut node, hint)?;
        // With no defence to try, a fork wins in four plies.
        let estimate = node.estimate.max(-Estimate::win_at(self.position.ply() + 4));
        let entry =
            Entry { best: node.best.or(hint), estimate, bound: node.bound(), depth: node.depth };
        self.table.put(self.position.key(), entry);
        Ok(estimate)
    }

    /// The network's estimate, with no move tried.
    pub fn standing(&mut self) -> Estimate {
        Estimate::from_log_odds(self.evaluator.value(&self.position))
    }

    /// An estimate for a position too far outside the window to come back within its depth.
    fn if_lopsided(&mut self, node: &Node, outlook: Estimate) -> Option<Estimate> {
        let (Window { alpha, beta }, depth) = (node.window, node.depth.max(0.0));
        if outlook.above(beta) >= tuning::FUTILITY_MARGIN * depth
            && !node.defending
            && !beta.sees_loss()
        {
            return Some(outlook);
        }
        let hopeless = alpha.above(outlook) >= tuning::RAZOR_MARGIN * depth && !alpha.sees_win();
        hopeless.then(|| self.leaf(outlook, node.window))
    }

    /// Tries the table's move, then the others from the most promising down.
    fn try_moves(&mut self, node: &mut Node, hint: Option<Point>) -> Result<(), Spent> {
        if let Some(point) = hint {
            self.try_move(node, point, 0.0)?;
            if node.is_refuted() {
                return Ok(());
            }
        }
        let first = self.moves.len();
        self.evaluator.rate(&self.position, self.position.candidates(), &mut self.moves);
        self.history.favour(&self.position, &mut self.moves[first..]);
        let mut top = None;
        while !node.is_refuted()
            && let Some(Rated { point, promise }) = self.take_most_promising(first)
        {
            let reduction = node.reduction(*top.get_or_insert(promise) - promise);
            if node.skips(reduction) {
                break;
            }
            if Some(point) != hint {
                self.try_move(node, point, reduction)?;
            }
        }
        self.moves.truncate(first);
        Ok(())
    }

    /// Few moves are tried at most nodes, so picking beats sorting.
    fn take_most_promising(&mut self, first: usize) -> Option<Rated> {
        let (mut best, mut promise) = (first, self.moves.get(first)?.promise);
        for (index, rated) in self.moves.iter().enumerate().skip(first) {
            if rated.promise > promise {
                (best, promise) = (index, rated.promise);
            }
        }
        Some(self.moves.swap_remove(best))
    }

    /// Looks at a later move shallowly and narrowly, and in full only while it seems the best.
    pub fn try_move(&mut self, node: &mut Node, point: Point, reduction: f32) -> Result<(), Spent> {
        let window = node.window;
        let depth = node.depth_after(self.position.threat(point, self.position.to_move()));
        let mut estimate = Estimate::INFINITY;
        if !node.is_untried() && depth > 0.0 {
            estimate = self.after(point, window.scout(), depth - reduction)?;
        }
        if estimate > window.alpha && !node.is_untried() && !window.is_scout() {
            estimate = self.after(point, window.scout(), depth)?;
        }
        if estimate > window.alpha {
            estimate = self.after(point, window, depth)?;
        }
        node.learn(point, estimate);
        self.history.record(&self.position, point, node.depth, node.is_refuted());
        Ok(())
    }

    /// The estimate of a move, for the side that makes it.
    fn after(&mut self, point: Point, window: Window, depth: f32) -> Result<Estimate, Spent> {
        self.position.play(point);
        let estimate = self.search(-window, depth);
        self.position.undo();
        self.evaluator.rewind(&self.position);
        Ok(-estimate?)
    }
}
