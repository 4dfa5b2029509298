//! Quiescence search: at the horizon, a short look for a VCF.

use super::{
    estimate::{Estimate, Window},
    searcher::Searcher,
    tuning,
};
use crate::engine::{
    budget::Budget,
    position::{Point, Position, Tactics, Threat},
};

impl Searcher<'_> {
    /// The static evaluation, unless it is below beta and a VCF wins.
    #[inline]
    pub fn quiescence(&mut self, static_eval: Estimate, window: Window) -> Estimate {
        if static_eval >= window.beta {
            return static_eval;
        }
        self.short_vcf().unwrap_or(static_eval)
    }

    /// The win, if a few fours are enough for one.
    #[inline]
    pub fn short_vcf(&mut self) -> Option<Estimate> {
        let mut vcf = Vcf { budget: self.budget, fours_left: tuning::QUIESCENCE_FOURS };
        vcf.attack(&mut self.position, None).map(Estimate::win_at)
    }
}

/// Each step returns the number of stones on the board when the attacker wins.
struct Vcf<'a> {
    budget: &'a mut Budget,
    /// Over all branches, since a crowded board has more orders of fours than could be tried.
    fours_left: u8,
}

impl Vcf<'_> {
    /// Tries each four that leads to another and is in line with the `last`, or that may not be
    /// blocked.
    fn attack(&mut self, position: &mut Position, last: Option<Point>) -> Option<usize> {
        let attacker = position.to_move();
        let may_force_foul = position.rules().rule().restricts(attacker.other());
        if !may_force_foul && !position.threat_counts(attacker).any_at_least(Threat::FourAndMore) {
            return None;
        }
        let span = position.rules().win();
        for point in position.fours(attacker) {
            let leads_on = last.is_none_or(|last| last.lines_up_with(point, span))
                && position.threat(point, attacker) >= Threat::FourAndMore;
            if (leads_on || may_force_foul && position.forces_foul(point))
                && !position.is_forbidden(point, attacker)
                && let Some(end) = self.play_four(position, point)
            {
                return Some(end);
            }
        }
        None
    }

    fn play_four(&mut self, position: &mut Position, four: Point) -> Option<usize> {
        self.fours_left = self.fours_left.checked_sub(1)?;
        self.budget.tick().ok()?;
        position.with_move(four, |position| match position.tactics() {
            Tactics::Loses => Some(position.stone_count() + 2),
            Tactics::Block(block) => {
                position.with_move(block, |position| self.after_block(position, four))
            }
            _ => None,
        })
    }

    fn after_block(&mut self, position: &mut Position, four: Point) -> Option<usize> {
        match position.tactics() {
            Tactics::Wins(plies, _) => Some(position.stone_count() + usize::from(plies)),
            Tactics::Block(point) if position.threat(point, position.to_move()) >= Threat::Four => {
                self.play_four(position, point)
            }
            Tactics::Defend | Tactics::Free => self.attack(position, Some(four)),
            _ => None,
        }
    }
}
