//! Selective alpha-beta below the root.

use super::{
    estimate::{Estimate, Window},
    table::{Bound, Entry, Table},
    tuning,
};
use crate::engine::{
    limits::{Budget, Spent},
    network::{Evaluator, Rated},
    position::{POINTS, Point, Position, Tactics, Threat},
};

/// One thread's search.
pub struct Searcher<'a> {
    pub position: Position,
    pub evaluator: Evaluator<'a>,
    pub table: &'a Table,
    pub budget: &'a mut Budget,
    /// For each side and point, from -1 to 1: how often a move there has refuted a line.
    pub history: Box<[[f32; POINTS]; 2]>,
    /// The moves of every node along the current line.
    pub moves: Vec<Rated>,
}

/// The state of one node while its moves are tried.
pub struct Node {
    pub window: Window,
    pub depth: f32,
    pub estimate: Estimate,
    pub best: Option<Point>,
    tried: u32,
    defending: bool,
    scouting: bool,
}

impl Node {
    pub fn new(window: Window, depth: f32, defending: bool) -> Self {
        Self {
            window,
            depth,
            estimate: -Estimate::INFINITY,
            best: None,
            tried: 0,
            defending,
            scouting: window.is_scout(),
        }
    }

    pub fn is_refuted(&self) -> bool {
        self.estimate >= self.window.beta
    }

    /// How much less deeply to look at the next move, which trails the most promising by `lag`.
    pub fn reduction(&self, lag: f32) -> f32 {
        let by_rank = rough_log2(self.tried as f32 + 1.0) * rough_log2(self.depth + 1.0);
        let full = lag * tuning::REDUCTION_BY_PROMISE + by_rank * tuning::REDUCTION_BY_RANK;
        if self.scouting { full } else { full * tuning::BEST_LINE_REDUCTION }
    }

    fn skips(&self, reduction: f32) -> bool {
        let losing = self.estimate.sees_loss();
        let reach = if losing { tuning::LOSING_SKIP_DEPTH } else { tuning::SKIP_DEPTH };
        self.tried > 0 && !(losing && self.defending) && reduction > self.depth + reach - 1.0
    }
}

/// The base-2 logarithm, with straight lines between powers of two.
fn rough_log2(number: f32) -> f32 {
    (number.to_bits() - 1f32.to_bits()) as f32 / (1 << (f32::MANTISSA_DIGITS - 1)) as f32
}

impl Searcher<'_> {
    fn search(&mut self, window: Window, depth: f32) -> Result<Estimate, Spent> {
        self.budget.tick()?;
        let ply = self.position.ply();
        let defending = match self.position.tactics() {
            Tactics::Wins(plies, _) => return Ok(Estimate::win_at(ply + usize::from(plies))),
            Tactics::Loses => return Ok(-Estimate::win_at(ply + 2)),
            Tactics::Full => return Ok(Estimate::EVEN),
            Tactics::Block(point) => return self.after(point, window, depth),
            Tactics::Defend => true,
            Tactics::Free => false,
        };
        // No win is quicker than those that the tactics see, so none can beat this alpha.
        if window.alpha >= Estimate::win_at(ply + 5) {
            return Ok(window.alpha);
        }
        if depth <= 0.0 {
            let standing = self.standing();
            return Ok(self.leaf(standing, window));
        }
        let known = self.table.get(self.position.key());
        if window.is_scout()
            && let Some(estimate) = self.shortcut(known, window, depth, defending)
        {
            return Ok(estimate);
        }
        let hint =
            known.and_then(|entry| entry.best).filter(|&point| self.position.is_empty(point));
        let mut node = Node::new(window, depth, defending);
        self.try_moves(&mut node, hint)?;
        let estimate = node.estimate.max(-Estimate::win_at(ply + 4));
        let bound = match node.best {
            _ if node.is_refuted() => Bound::AtLeast,
            Some(_) => Bound::Exact,
            None => Bound::AtMost,
        };
        self.table
            .put(self.position.key(), Entry { best: node.best.or(hint), estimate, bound, depth });
        Ok(estimate)
    }

    /// The network's estimate, with no move tried.
    pub fn standing(&mut self) -> Estimate {
        Estimate::from_log_odds(self.evaluator.value(&self.position))
    }

    /// An answer without trying moves: from the table, or because the position is lopsided.
    fn shortcut(
        &mut self,
        known: Option<Entry>,
        window: Window,
        depth: f32,
        defending: bool,
    ) -> Option<Estimate> {
        if let Some(entry) = known
            && entry.settles(window)
            && (entry.depth >= depth || entry.estimate.sees_win() && entry.estimate >= window.beta)
        {
            return Some(entry.estimate);
        }
        let standing = self.standing();
        let margin = |per_ply: f32| (per_ply * depth) as i16;
        if !defending
            && !window.beta.sees_loss()
            && standing - margin(tuning::FUTILITY_MARGIN) >= window.beta
        {
            return Some(standing);
        }
        let hopeless = standing + margin(tuning::RAZOR_MARGIN) <= window.alpha;
        (hopeless && !window.alpha.sees_win()).then(|| self.leaf(standing, window))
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
        self.list_moves();
        let mut top = None;
        while let Some(Rated { point, promise }) = self.take_most_promising(first) {
            let reduction = node.reduction(*top.get_or_insert(promise) - promise);
            if Some(point) == hint {
                continue;
            }
            if node.skips(reduction) {
                break;
            }
            self.try_move(node, point, reduction)?;
            if node.is_refuted() {
                break;
            }
        }
        self.moves.truncate(first);
        Ok(())
    }

    fn list_moves(&mut self) {
        let first = self.moves.len();
        self.evaluator.rate(&self.position, self.position.candidates(), &mut self.moves);
        let history = &self.history[self.position.to_move().index()];
        for rated in &mut self.moves[first..] {
            rated.promise += history[rated.point.index()] * tuning::HISTORY_WEIGHT;
        }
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

    /// Looks at a move shallowly and narrowly, and in full only if it then seems best.
    pub fn try_move(&mut self, node: &mut Node, point: Point, reduction: f32) -> Result<(), Spent> {
        let (window, mover) = (node.window, self.position.to_move());
        let depth = node.depth
            - match node.defending {
                false => 1.0,
                true if self.position.threat(point, mover) >= Threat::Four => tuning::DELAY_COST,
                true => tuning::DEFENCE_COST,
            };
        let mut estimate = Estimate::INFINITY;
        if node.tried > 0 && depth > 0.0 {
            estimate = self.after(point, window.scout(), depth - reduction)?;
        }
        if estimate > window.alpha && node.tried > 0 && !window.is_scout() {
            estimate = self.after(point, window.scout(), depth)?;
        }
        if estimate > window.alpha {
            estimate = self.after(point, window, depth)?;
        }
        node.tried += 1;
        node.estimate = node.estimate.max(estimate);
        if estimate > window.alpha {
            node.best = Some(point);
            node.window.alpha = estimate;
        }
        let target = if node.is_refuted() { 1.0 } else { -0.25 };
        let history = &mut self.history[mover.index()][point.index()];
        *history += (target - *history) * (node.depth * tuning::HISTORY_RATE).min(1.0);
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
