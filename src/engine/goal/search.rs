//! Decides whether a win of a given length exists, over every move. Unlike the prover it misses
//! none, so its "no" is a proof too. Only [`Tactics`] prunes.

use std::{cmp::Reverse, collections::HashMap};

use super::Target;
use crate::engine::{
    budget::{Budget, Spent},
    network::{Evaluator, Network},
    position::{Point, PointSet, Position, Tactics, Threat},
};

pub struct Exhaustive<'a> {
    position: Position,
    budget: &'a mut Budget,
    wins: HashMap<(u64, Target), Option<Point>>,
}

impl<'a> Exhaustive<'a> {
    pub fn new(position: Position, budget: &'a mut Budget) -> Self {
        Self { position, budget, wins: HashMap::new() }
    }

    pub fn after<T>(&mut self, point: Point, look: impl FnOnce(&mut Self) -> T) -> T {
        self.position.play(point);
        let seen = look(self);
        self.position.undo();
        seen
    }

    pub fn makes_five(&self, point: Point) -> bool {
        self.position.threat(point, self.position.to_move()) == Threat::Five
    }

    /// Every legal move: those that the threats call for first, and each kind by policy.
    pub fn natural_order(&self) -> Vec<Point> {
        let (position, likely) = (&self.position, self.position.root_moves());
        let ranked =
            Evaluator::new(Network::embedded(), position).ranked(position, position.legal_points());
        let mut points: Vec<_> = ranked.into_iter().map(|scored| scored.point).collect();
        points.sort_by_key(|&point| !likely.contains(point));
        points
    }

    /// A move with which the side to move meets the target.
    pub fn win(&mut self, target: Target) -> Result<Option<Point>, Spent> {
        let (position, mover) = (&self.position, self.position.to_move());
        let moves = match position.tactics() {
            // A win in five plies may start with a three.
            Tactics::Wins(plies, threat)
                if plies.div_ceil(2) <= target.within && (plies <= 3 || !target.by_fours) =>
            {
                return Ok(Some(position.point_offering(mover, threat)));
            }
            _ if target.within <= 1 => return Ok(None),
            Tactics::Loses | Tactics::Full => return Ok(None),
            Tactics::Block(point) => PointSet::from_iter([point]),
            // The last move but one must threaten to win.
            _ if target.by_fours || target.within == 2 => {
                position.legal_among(position.fours(mover))
            }
            Tactics::Defend => position.legal_among(position.defences()),
            Tactics::Wins(..) | Tactics::Free => position.legal_points(),
        };
        let key = (position.key(), target);
        if let Some(&known) = self.wins.get(&key) {
            return Ok(known);
        }
        let mut found = None;
        for point in self.sharpest_first(moves) {
            if self.move_wins(point, target)? {
                found = Some(point);
                break;
            }
        }
        self.wins.insert(key, found);
        Ok(found)
    }

    pub fn move_wins(&mut self, point: Point, target: Target) -> Result<bool, Spent> {
        if self.makes_five(point) {
            return Ok(true);
        }
        self.budget.tick()?;
        Ok(target.within > 1
            && self.after(point, |search| search.is_lost(target.after_a_move()))?)
    }

    /// Whether the opponent cannot meet the target after this move.
    pub fn move_holds(&mut self, point: Point, target: Target) -> Result<bool, Spent> {
        if self.makes_five(point) {
            return Ok(true);
        }
        self.budget.tick()?;
        Ok(self.after(point, |search| search.win(target))?.is_none())
    }

    /// Whether the opponent meets the target whatever the side to move does.
    fn is_lost(&mut self, target: Target) -> Result<bool, Spent> {
        let position = &self.position;
        let replies = match position.tactics() {
            Tactics::Wins(..) | Tactics::Full => return Ok(false),
            Tactics::Loses => return Ok(true),
            Tactics::Block(point) => PointSet::from_iter([point]),
            _ if target.by_fours || target.within == 1 => return Ok(false),
            Tactics::Defend => position.legal_among(position.defences()),
            Tactics::Free => position.legal_points(),
        };
        for point in self.sharpest_first(replies) {
            if self.move_holds(point, target)? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// The cells where either side makes the most decide a question soonest.
    fn sharpest_first(&self, moves: PointSet) -> Vec<Point> {
        let (mover, mut points) = (self.position.to_move(), Vec::from_iter(moves));
        points.sort_by_key(|&point| {
            Reverse(
                self.position.threat(point, mover).max(self.position.threat(point, mover.other())),
            )
        });
        points
    }

    /// The quickest win that meets the target, and its first move.
    pub fn quickest(&mut self, target: Target) -> Result<Option<(Target, Point)>, Spent> {
        for within in 1..=target.within {
            let sooner = Target { within, ..target };
            if let Some(point) = self.win(sooner)? {
                return Ok(Some((sooner, point)));
            }
        }
        Ok(None)
    }

    /// For a side that loses to the target: the reply that lasts longest, and of those the most
    /// natural.
    pub fn toughest(&mut self, target: Target) -> Result<Option<Point>, Spent> {
        let mut best: Option<(u8, Point)> = None;
        for point in self.natural_order() {
            let win = self.after(point, |search| search.quickest(target))?;
            let lasts = win.map_or(u8::MAX, |(win, _)| win.within);
            if best.is_none_or(|(longest, _)| lasts > longest) {
                best = Some((lasts, point));
            }
            if lasts >= target.within {
                break;
            }
        }
        Ok(best.map(|(_, point)| point))
    }

    /// The mover's quickest win against the toughest defence, to the end of the game.
    pub fn winning_line(&mut self, target: Target) -> Result<Vec<Point>, Spent> {
        let Some((target, point)) = self.quickest(target)? else { return Ok(Vec::new()) };
        let mut line = vec![point];
        if !self.makes_five(point) {
            let rest = target.after_a_move();
            self.after(point, |search| {
                let Some(reply) = search.toughest(rest)? else { return Ok(()) };
                line.push(reply);
                line.extend(search.after(reply, |search| search.winning_line(rest))?);
                Ok(())
            })?;
        }
        Ok(line)
    }
}
