//! Proves wins by VCF and VCT, on a board of any size.

mod depth;
mod table;
mod threat_search;

pub use depth::Depth;
use table::{Table, Win};
use threat_search::ThreatSearch;

use super::{Proof, budget::Budget, position::Position, verdict::Solution};

/// What has been proved so far. It is kept from move to move, so a proved win is seen through.
#[derive(Default)]
pub struct Prover {
    table: Table,
}

impl From<Win> for Solution {
    fn from(win: Win) -> Self {
        Self { proof: Proof::Win(win.plies), point: win.point }
    }
}

impl Prover {
    /// Makes room for about so many nodes, in at most `memory` bytes.
    pub fn prepare(&mut self, nodes: u64, memory: usize) {
        self.table.prepare(nodes, memory);
    }

    /// Drops old proofs if they leave too little room for a new one.
    pub fn forget_if_full(&mut self) {
        self.table.forget_if_half_full();
    }

    /// The quickest win that an earlier proof holds for this position.
    pub fn recall(&self, position: &Position) -> Option<Solution> {
        self.table.recall(position.key()).map(Solution::from)
    }

    /// A win for the side to move, at the first of `depths` that has one.
    pub fn win(
        &mut self,
        position: &mut Position,
        depths: impl IntoIterator<Item = Depth>,
        budget: &mut Budget,
    ) -> Option<Solution> {
        ThreatSearch::new(&mut self.table, position, None, budget).win(depths).map(Solution::from)
    }

    /// A win that takes at most so many plies.
    pub fn win_within(
        &mut self,
        position: &mut Position,
        plies: u16,
        budget: &mut Budget,
    ) -> Option<Solution> {
        let mut search = ThreatSearch::new(&mut self.table, position, Some(plies), budget);
        search.win(Depth::vcf_steps().chain(Depth::vct_steps())).map(Solution::from)
    }

    /// A loss for the side to move, whatever it plays.
    pub fn loss(
        &mut self,
        position: &mut Position,
        depths: impl IntoIterator<Item = Depth>,
        budget: &mut Budget,
    ) -> Option<Proof> {
        ThreatSearch::new(&mut self.table, position, None, budget).loss(depths).map(Proof::Loss)
    }

    /// Looks for a win and for a loss by turns, ever deeper.
    pub fn win_or_loss(&mut self, position: &mut Position, budget: &mut Budget) -> Option<Proof> {
        for depth in Depth::vcf_steps().take(5).chain(Depth::vct_steps()) {
            if budget.is_spent() {
                break;
            }
            if let Some(win) = self.win(position, [depth], budget) {
                return Some(win.proof);
            }
            if let Some(loss) = self.loss(position, [depth], budget) {
                return Some(loss);
            }
        }
        None
    }

    /// Lowers the length of a win or a loss, as far as the budget goes. A loss keeps its move.
    pub fn shorten(
        &mut self,
        position: &mut Position,
        mut solution: Solution,
        budget: &mut Budget,
    ) -> Solution {
        loop {
            let quicker = match solution.proof {
                Proof::Win(plies @ 3..) => self.win_within(position, plies - 2, budget),
                Proof::Loss(plies @ 4..) => {
                    ThreatSearch::new(&mut self.table, position, Some(plies - 2), budget)
                        .loss(Depth::vcf_steps().chain(Depth::vct_steps()))
                        .map(|plies| Solution { proof: Proof::Loss(plies), ..solution })
                }
                _ => None,
            };
            match quicker {
                // A proof that is not all in the log might not be found again.
                Some(quicker) if !self.table.is_log_full() => solution = quicker,
                _ => return solution,
            }
        }
    }
}

#[cfg(test)]
mod tests;
