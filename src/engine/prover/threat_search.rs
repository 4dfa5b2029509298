//! Threat-space search: the attacker makes threats, and every defence must fail.
//!
//! The attacker tries only likely moves, which can miss a win but never invent one. The defender
//! tries every move that [`Tactics`] does not show to lose, counter-fours included.

use super::{
    depth::{COST_BY_POLICY, Depth, MOVE_COST, QUIET_COST},
    table::{ANY_LENGTH, Table, Win},
};
use crate::engine::{
    budget::{Budget, Spent},
    network::{Evaluator, Network, ScoredMove},
    position::{Point, PointSet, Position, Tactics, Threat},
};

pub struct ThreatSearch<'a> {
    table: &'a mut Table,
    position: &'a mut Position,
    evaluator: Evaluator<'a>,
    budget: &'a mut Budget,
    /// The ply by which a win must be complete, if there is one.
    last_ply: Option<usize>,
}

impl<'a> ThreatSearch<'a> {
    /// A search for results `within` so many plies, or of any length.
    pub fn new(
        table: &'a mut Table,
        position: &'a mut Position,
        within: Option<u16>,
        budget: &'a mut Budget,
    ) -> Self {
        let evaluator = Evaluator::new(Network::embedded(), position);
        let last_ply = within.map(|plies| position.ply() + usize::from(plies));
        Self { table, position, evaluator, budget, last_ply }
    }

    /// The mover's win, at the first of `depths` that has one.
    pub fn win(&mut self, depths: impl IntoIterator<Item = Depth>) -> Option<Win> {
        for depth in depths {
            if let Some(win) = self.attack(depth).ok()? {
                return Some(win);
            }
        }
        None
    }

    /// The plies in which the mover loses, at the first of `depths` that refutes every move.
    pub fn loss(&mut self, depths: impl IntoIterator<Item = Depth>) -> Option<u16> {
        for depth in depths {
            if let Some(plies) = self.defend(depth, Some(depth)).ok()? {
                return Some(plies);
            }
        }
        None
    }

    fn plies_left(&self) -> u16 {
        self.last_ply.map_or(ANY_LENGTH, |last| last.saturating_sub(self.position.ply()) as u16)
    }

    fn attack(&mut self, depth: Depth) -> Result<Option<Win>, Spent> {
        let key = self.position.key();
        let within = self.plies_left();
        match self.position.tactics() {
            Tactics::Wins(plies, threat) if u16::from(plies) <= within => {
                let point = self.position.point_offering(self.position.to_move(), threat);
                return Ok(Some(Win { point, plies: plies.into() }));
            }
            Tactics::Block(point) => {
                let win = self.try_attack(point, depth)?;
                if let Some(win) = win {
                    self.table.log_win(key, win);
                }
                return Ok(win);
            }
            Tactics::Wins(..) | Tactics::Defend | Tactics::Free
                if within >= self.position.quickest_unseen_win() =>
            {
                self.budget.tick()?
            }
            _ => return Ok(None),
        }
        let entry = self.table.get(key);
        if let Some(win) = entry.win_within(within) {
            return Ok(Some(win));
        }
        if entry.has_failed(depth, within) {
            return Ok(None);
        }
        for (point, rest) in self.attacks(depth) {
            if let Some(win) = self.try_attack(point, rest)? {
                self.table.put_win(entry, win);
                return Ok(Some(win));
            }
        }
        self.table.put_failure(entry, depth, within);
        Ok(None)
    }

    /// The moves that `depth` affords, each with the depth that it leaves.
    fn attacks(&mut self, depth: Depth) -> Vec<(Point, Depth)> {
        match depth {
            Depth::Vcf(0) | Depth::Vct(..MOVE_COST) => Vec::new(),
            Depth::Vcf(depth) => {
                let fours = self.position.legal_among(self.position.fours(self.position.to_move()));
                fours.into_iter().map(|point| (point, Depth::Vcf(depth - 1))).collect()
            }
            Depth::Vct(depth) => self.vct_attacks(depth - MOVE_COST),
        }
    }

    fn vct_attacks(&mut self, depth: u8) -> Vec<(Point, Depth)> {
        let mover = self.position.to_move();
        let mut moves = self.position.candidates();
        // A win that starts with a quiet move takes two plies more than any other.
        if depth < QUIET_COST || self.plies_left() < self.position.quickest_unseen_win() + 2 {
            let is_forcing = |&point: &Point| self.position.threat(point, mover) > Threat::None;
            moves = moves.into_iter().filter(is_forcing).collect();
        }
        let ranked = self.evaluator.ranked(self.position, self.position.legal_among(moves));
        let mut attacks = Vec::new();
        for &ScoredMove { point, score } in &ranked {
            let cost = ((ranked[0].score - score) * COST_BY_POLICY) as u8;
            let Some(rest) = depth.checked_sub(cost) else { break };
            attacks.push((point, Depth::Vct(rest)));
        }
        attacks
    }

    fn try_attack(&mut self, point: Point, depth: Depth) -> Result<Option<Win>, Spent> {
        let plies = self.after(point, |search| search.defend(depth, depth.after_quiet_move()))?;
        Ok(plies.map(|plies| Win { point, plies: plies + 1 }))
    }

    /// The plies that the longest defence lasts, if all fail. Where nothing is forced, the attacker
    /// goes on with `if_quiet`, or gives up without it.
    fn defend(&mut self, depth: Depth, if_quiet: Option<Depth>) -> Result<Option<u16>, Spent> {
        let within = self.plies_left();
        match (self.position.tactics(), if_quiet) {
            (Tactics::Loses, _) if within >= 2 => Ok(Some(2)),
            (Tactics::Block(point), _) if within >= 4 => self.try_defence(point, depth),
            (Tactics::Defend, _) if within >= 4 => self.refute(self.position.defences(), depth),
            (Tactics::Free, Some(depth)) if within > self.position.quickest_unseen_win() => {
                self.refute(self.position.empty_points(), depth)
            }
            _ => Ok(None),
        }
    }

    fn refute(&mut self, defences: PointSet, depth: Depth) -> Result<Option<u16>, Spent> {
        self.budget.tick()?;
        // A move that lets a fork through lasts four plies.
        let mut longest = 4;
        let defences = self.position.legal_among(defences);
        for ScoredMove { point, .. } in self.evaluator.ranked(self.position, defences) {
            let Some(plies) = self.try_defence(point, depth)? else { return Ok(None) };
            longest = longest.max(plies);
        }
        Ok(Some(longest))
    }

    fn try_defence(&mut self, point: Point, depth: Depth) -> Result<Option<u16>, Spent> {
        let win = self.after(point, |search| search.attack(depth))?;
        Ok(win.map(|win| win.plies + 1))
    }

    fn after<T>(&mut self, point: Point, look: impl FnOnce(&mut Self) -> T) -> T {
        self.position.play(point);
        let seen = look(self);
        self.position.undo();
        self.evaluator.rewind(self.position);
        seen
    }
}
