//! Where the depth runs out, the search still looks for a win by one four after another.

use super::{
    estimate::{Estimate, Window},
    searcher::Searcher,
    tuning,
};
use crate::engine::{
    limits::Budget,
    position::{Point, Position, Tactics, Threat},
};

impl Searcher<'_> {
    /// The standing estimate, unless it is too low and fours win.
    pub fn leaf(&mut self, standing: Estimate, window: Window) -> Estimate {
        if standing >= window.beta {
            return standing;
        }
        let mut run = Run { budget: self.budget, fours_left: tuning::LEAF_FOURS };
        run.go_on(&mut self.position, None).map_or(standing, Estimate::win_at)
    }
}

/// One leaf's look at fours. Each step returns the ply at which the attacker wins.
struct Run<'a> {
    budget: &'a mut Budget,
    /// Over all branches, since a crowded board has more orders of fours than could be tried.
    fours_left: u8,
}

impl Run<'_> {
    /// Tries each four that leads to another, and is in line with the `last`.
    fn go_on(&mut self, position: &mut Position, last: Option<Point>) -> Option<usize> {
        let (attacker, span) = (position.to_move(), position.rules().win());
        if !position.census(attacker).reaches(Threat::FourAndMore) {
            return None;
        }
        position.fours(attacker).into_iter().find_map(|point| {
            let follows = last.is_none_or(|last| last.lines_up_with(point, span));
            let leads_on = position.threat(point, attacker) >= Threat::FourAndMore;
            (follows && leads_on).then(|| self.play_four(position, point))?
        })
    }

    fn play_four(&mut self, position: &mut Position, four: Point) -> Option<usize> {
        self.fours_left = self.fours_left.checked_sub(1)?;
        self.budget.tick().ok()?;
        position.with_move(four, |position| match position.tactics() {
            Tactics::Loses => Some(position.ply() + 2),
            Tactics::Block(block) => {
                position.with_move(block, |position| self.after_block(position, four))
            }
            _ => None,
        })
    }

    fn after_block(&mut self, position: &mut Position, four: Point) -> Option<usize> {
        match position.tactics() {
            Tactics::Wins(plies, _) => Some(position.ply() + usize::from(plies)),
            Tactics::Block(point) if position.threat(point, position.to_move()) >= Threat::Four => {
                self.play_four(position, point)
            }
            Tactics::Defend | Tactics::Free => self.go_on(position, Some(four)),
            _ => None,
        }
    }
}
