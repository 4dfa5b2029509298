//! The root of one thread's search: iterative deepening with aspiration windows.

use super::{
    Choice,
    estimate::{Estimate, Window},
    node::{Danger, Node},
    searcher::Searcher,
    tuning,
};
use crate::engine::{
    budget::Spent,
    network::ScoredMove,
    position::{POINTS, PointSet, Tactics},
    time_policy,
};

impl Searcher<'_> {
    /// Searches one ply deeper each time, until the budget is spent or the move is plain.
    pub fn deepen(&mut self, moves: PointSet, depth_offset: f32) -> Choice {
        let mut moves = self.evaluator.ranked(&self.position, moves);
        let mut choice =
            Choice { point: moves[0].point, estimate: self.static_eval(), depth: 0, nodes: 0 };
        if let Tactics::Wins(plies, _) = self.position.tactics()
            && self.position.root_moves().contains(choice.point)
        {
            let estimate = Estimate::win_at(self.position.stone_count() + usize::from(plies));
            return Choice { estimate, ..choice };
        }
        let used_before = self.budget.used();
        let mut confirmations = 0;
        let mut iterations_unchanged = 0;
        // The nodes that each move has taken.
        let mut efforts: Box<[u64; POINTS]> = bytemuck::zeroed_box();
        for depth in 1..=tuning::MAX_DEPTH.min(self.budget.depth) {
            let before = choice;
            if self
                .aspiration_search(
                    &mut moves,
                    f32::from(depth) + depth_offset,
                    &mut choice,
                    &mut efforts,
                )
                .is_err()
            {
                break;
            }
            choice.depth = depth;
            confirmations = if choice.estimate.sees_the_end() { confirmations + 1 } else { 0 };
            iterations_unchanged =
                if choice.point == before.point { iterations_unchanged + 1 } else { 0 };
            let share = efforts[choice.point.index()] as f32
                / (self.budget.used() - used_before + 1) as f32;
            let drop = before.estimate.chance() - choice.estimate.chance();
            if confirmations > tuning::CONFIRMATIONS
                || self.budget.has_had(time_policy::need(iterations_unchanged, share, drop))
            {
                break;
            }
        }
        Choice { nodes: self.budget.used() - used_before, ..choice }
    }

    /// Searches in a window around the last estimate, widened until the new one falls inside.
    fn aspiration_search(
        &mut self,
        moves: &mut [ScoredMove],
        depth: f32,
        choice: &mut Choice,
        efforts: &mut [u64; POINTS],
    ) -> Result<(), Spent> {
        let mut width = tuning::ASPIRATION_WIDTH;
        let around = Window { alpha: choice.estimate - width, beta: choice.estimate + width };
        let mut window =
            if choice.depth < tuning::ASPIRATION_DEPTH { Window::FULL } else { around };
        loop {
            let estimate = self.root(moves, window, depth, choice, efforts)?;
            width = width.saturating_mul(2);
            if estimate <= window.alpha && window.alpha > Window::FULL.alpha {
                window.alpha = estimate - width;
            } else if estimate >= window.beta && window.beta < Window::FULL.beta {
                window.beta = estimate + width;
            } else {
                return Ok(());
            }
        }
    }

    /// Tries every move. A better one counts at once, so an unfinished iteration is not wasted.
    fn root(
        &mut self,
        moves: &mut [ScoredMove],
        window: Window,
        depth: f32,
        choice: &mut Choice,
        efforts: &mut [u64; POINTS],
    ) -> Result<Estimate, Spent> {
        let top_score = moves.iter().map(|scored| scored.score).fold(f32::MIN, f32::max);
        let danger = Danger::of(&self.position, self.position.tactics());
        let mut node = Node::new(window, depth, danger);
        for index in 0..moves.len() {
            let ScoredMove { point, score } = moves[index];
            let reduction = node.reduction(top_score - score) * tuning::LMR_AT_ROOT;
            let used = self.budget.used();
            self.try_move(&mut node, point, reduction)?;
            efforts[point.index()] += self.budget.used() - used;
            if node.best == Some(point) {
                choice.point = point;
                choice.estimate = node.estimate;
                moves[..=index].rotate_right(1);
            }
            if node.is_cut_off() {
                break;
            }
        }
        Ok(node.estimate)
    }
}
