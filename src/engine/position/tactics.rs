//! What the threats on the board settle without search. Every rule here is exact, so proofs
//! may rest on it.

use super::{Point, PointSet, Position, Threat, bits};
use crate::game::Mark;

/// What the side to move must deal with.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tactics {
    /// The mover wins in so many plies, starting with this threat.
    Wins(u8, Threat),
    /// The opponent has two ways to win next move.
    Loses,
    /// The board is full.
    Full,
    /// The opponent wins at this point unless it is blocked.
    Block(Point),
    /// The opponent threatens a fork: only [`Position::defences`] hold.
    Defend,
    /// Nothing is forced.
    Free,
}

impl Position {
    /// What the side to move must deal with.
    #[inline]
    pub fn tactics(&self) -> Tactics {
        let opponent = self.to_move().other();
        let (own, other) = (self.census(self.to_move()), self.census(opponent));
        if own.reaches(Threat::Five) {
            return Tactics::Wins(1, Threat::Five);
        }
        match other.count(Threat::Five) {
            0 => {}
            1 => return Tactics::Block(self.point_offering(opponent, Threat::Five)),
            _ => return Tactics::Loses,
        }
        if own.reaches(Threat::Fork) {
            return Tactics::Wins(3, Threat::Fork);
        }
        // One reply cannot stop threats on two lines, unless it is a four and gains a move.
        if !other.reaches(Threat::Four) {
            for threat in [Threat::FourThree, Threat::DoubleThree] {
                if own.count(threat) > 0 {
                    return Tactics::Wins(5, threat);
                }
            }
        }
        if other.reaches(Threat::Fork) {
            Tactics::Defend
        } else if self.room() == 0 {
            Tactics::Full
        } else {
            Tactics::Free
        }
    }

    /// The points where `mark` can make exactly this threat.
    pub fn points_offering(&self, mark: Mark, threat: Threat) -> impl Iterator<Item = Point> {
        let points = if threat >= Threat::Four { self.fours(mark) } else { self.empty_points() };
        points.into_iter().filter(move |&point| self.threat(point, mark) == threat)
    }

    /// The first of [`Self::points_offering`], of which there must be one.
    pub fn point_offering(&self, mark: Mark, threat: Threat) -> Point {
        self.points_offering(mark, threat).next().expect("the census counted one")
    }

    /// The cells that would win for `mark` after a move at `point`.
    pub fn completions(&self, point: Point, mark: Mark) -> impl Iterator<Item = Point> {
        let fours = self.patterns(point, mark).map(|pattern| pattern >= super::Pattern::Four);
        (0..4).filter(move |&direction| fours[direction]).flat_map(move |direction| {
            let gaps = self.lines.stretch(point, direction, mark).gaps(self.rules.win());
            let cells = gaps.filter(|gap| gap.is_power_of_two()).fold(0, |cells, gap| cells | gap);
            bits(cells).map(move |bit| self.lines.point_in_stretch(point, direction, bit))
        })
    }

    /// The moves that stop every fork of the opponent's, and the mover's fours, which put it off.
    pub fn defences(&self) -> PointSet {
        let attacker = self.to_move().other();
        let mut stops_all = self.empty_points();
        for fork in self.points_offering(attacker, Threat::Fork) {
            let (mut stops, mut prongs) = (PointSet::default(), 0);
            for prong in self.completions(fork, attacker) {
                stops.set(prong, true);
                prongs += 1;
            }
            // Taking one of three prongs still leaves a fork.
            if prongs > 2 {
                stops = PointSet::default();
            }
            stops.set(fork, true);
            stops_all = stops_all.intersection(&stops);
        }
        stops_all.union(&self.fours(self.to_move()))
    }

    /// The empty points near a stone, or that make a four. A guess, so of no use to a defender
    /// in a proof.
    pub fn neighbourhood(&self) -> PointSet {
        let mut stones = self.stones(Mark::X).union(&self.stones(Mark::O));
        if self.ply() == 0 {
            stones.set(self.rules.size().centre().into(), true);
        }
        let near = stones.surroundings().intersection(&self.empty_points());
        near.union(&self.fours(Mark::X)).union(&self.fours(Mark::O))
    }

    /// The moves worth a look: the defences if a fork threatens, else the neighbourhood.
    pub fn candidates(&self) -> PointSet {
        if self.census(self.to_move().other()).reaches(Threat::Fork) {
            self.defences()
        } else {
            self.neighbourhood()
        }
    }

    /// The moves to choose from at the top of a search; empty only if the board is full.
    pub fn sensible_moves(&self) -> PointSet {
        let (mover, opponent) = (self.to_move(), self.to_move().other());
        let moves = match self.tactics() {
            Tactics::Wins(_, threat) => self.points_offering(mover, threat).collect(),
            Tactics::Block(_) | Tactics::Loses => {
                self.points_offering(opponent, Threat::Five).collect()
            }
            _ => self.candidates(),
        };
        // With no defence left, still stand in the way of one fork.
        if moves.is_empty() {
            self.points_offering(opponent, Threat::Fork).collect()
        } else {
            moves
        }
    }
}
