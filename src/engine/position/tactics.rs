//! What the threats on the board settle without search. Every rule here is exact, so proofs
//! may rest on it.

use super::{Fork, Pattern, Point, PointSet, Position, Threat, bits, fork_defences};
use crate::game::{Mark, Rule};

/// What the side to move must deal with.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tactics {
    /// The mover wins in so many plies, starting with this threat.
    Wins(u8, Threat),
    /// The opponent wins next move, and no legal move stops that.
    Loses,
    /// There is no legal move.
    Full,
    /// The opponent wins at this point unless it is blocked.
    Block(Point),
    /// The opponent threatens a fork: only [`Position::candidates`] hold.
    Defend,
    /// Nothing is forced.
    Free,
}

impl Position {
    #[inline]
    pub fn tactics(&self) -> Tactics {
        let tactics = self.unrestricted_tactics();
        if self.rules.rule() == Rule::Renju { self.restricted(tactics) } else { tactics }
    }

    /// These hold under exactly five too: the patterns know of overlines, and a stone changes the
    /// opponent's patterns only by standing in them.
    #[inline(always)]
    fn unrestricted_tactics(&self) -> Tactics {
        let opponent = self.to_move().other();
        let (own, other) = (self.threat_counts(self.to_move()), self.threat_counts(opponent));
        if own.any_at_least(Threat::Five) {
            return Tactics::Wins(1, Threat::Five);
        }
        match other.count(Threat::Five) {
            0 => {}
            1 => return Tactics::Block(self.point_offering(opponent, Threat::Five)),
            _ => return Tactics::Loses,
        }
        if own.any_at_least(Threat::Fork) {
            return Tactics::Wins(3, Threat::Fork);
        }
        // One reply cannot stop threats on two lines, unless it is a four and gains a move.
        if !other.any_at_least(Threat::Four) {
            for threat in [Threat::FourThree, Threat::DoubleThree] {
                if own.count(threat) > 0 {
                    return Tactics::Wins(5, threat);
                }
            }
        }
        if other.any_at_least(Threat::Fork) {
            Tactics::Defend
        } else if self.empty_count() == 0 {
            Tactics::Full
        } else {
            Tactics::Free
        }
    }

    /// The plies of the quickest win that the tactics may miss. Under renju that is a four which may
    /// not be blocked.
    #[inline]
    pub(crate) fn quickest_unseen_win(&self) -> u16 {
        if self.rules.rule() == Rule::Renju { 3 } else { 5 }
    }

    /// The points where `mark` may make exactly this threat.
    #[inline]
    pub(crate) fn points_offering(
        &self,
        mark: Mark,
        threat: Threat,
    ) -> impl Iterator<Item = Point> {
        let points = if threat >= Threat::Four { self.fours(mark) } else { self.empty_points() };
        points.into_iter().filter(move |&point| {
            self.threat(point, mark) == threat && !self.is_forbidden(point, mark)
        })
    }

    /// The first of [`Self::points_offering`], of which there must be one.
    pub(crate) fn point_offering(&self, mark: Mark, threat: Threat) -> Point {
        self.points_offering(mark, threat).next().expect("the threat was counted")
    }

    /// Whether the opponent could make a four and an open three with one move.
    #[inline]
    pub(crate) fn faces_four_three(&self) -> bool {
        self.threat_counts(self.to_move().other()).any_at_least(Threat::FourThree)
    }

    /// The cells that would win for `mark` after a move at `point`.
    #[inline]
    pub(crate) fn completions(&self, point: Point, mark: Mark) -> impl Iterator<Item = Point> {
        let patterns = self.patterns(point, mark);
        (0..4).filter(move |&direction| patterns[direction] >= Pattern::Four).flat_map(
            move |direction| {
                let segment = if self.rules.rule().is_exact(mark) {
                    self.lines.exact_segment(point, direction, mark)
                } else {
                    self.lines.segment(point, direction, mark)
                };
                let cells = segment.completions(self.rules.win());
                bits(cells).map(move |bit| self.lines.point_in_segment(point, direction, bit))
            },
        )
    }

    /// The opponent's forks that win unless they are blocked or put off.
    #[inline]
    fn threatened_forks(&self) -> impl Iterator<Item = Point> {
        let (attacker, is_renju) = (self.to_move().other(), self.rules.rule() == Rule::Renju);
        self.points_offering(attacker, Threat::Fork)
            .filter(move |&point| !is_renju || self.is_sure_fork(point, attacker))
    }

    #[inline]
    pub(super) fn faces_fork(&self) -> bool {
        self.threat_counts(self.to_move().other()).any_at_least(Threat::Fork)
            && (self.rules.rule() != Rule::Renju || self.threatened_forks().next().is_some())
    }

    /// The moves that stop every fork of the opponent's, and the mover's fours, which put it off.
    /// Some may be forbidden.
    pub(crate) fn defences(&self) -> PointSet {
        let attacker = self.to_move().other();
        let forks = self.threatened_forks().map(|point| {
            let mut fork = Fork {
                cell: PointSet::from_iter([point]),
                prongs: PointSet::default(),
                prong_count: 0,
            };
            for prong in self.completions(point, attacker) {
                fork.prongs.insert(prong);
                fork.prong_count += 1;
            }
            fork
        });
        fork_defences(self.empty_points(), forks) | self.fours(self.to_move())
    }

    /// The empty points near a stone, or that make a four. A guess, so of no use to a defender
    /// in a proof.
    pub(crate) fn neighbourhood(&self) -> PointSet {
        let mut stones = self.stones(Mark::X) | self.stones(Mark::O);
        if self.stone_count() == 0 {
            stones.insert(self.rules.size().centre().into());
        }
        let near = stones.surroundings() & self.empty_points();
        near | self.fours(Mark::X) | self.fours(Mark::O)
    }

    /// The moves worth a look: the defences if a fork threatens, else the neighbourhood. Some may
    /// be forbidden.
    #[inline]
    pub fn candidates(&self) -> PointSet {
        if self.faces_fork() { self.defences() } else { self.neighbourhood() }
    }

    /// The legal moves to choose from at the root of a search; empty only if there is none.
    pub fn root_moves(&self) -> PointSet {
        let (mover, opponent) = (self.to_move(), self.to_move().other());
        let moves = match self.tactics() {
            Tactics::Wins(_, threat) => self.points_offering(mover, threat).collect(),
            Tactics::Block(_) | Tactics::Loses => {
                self.points_offering(opponent, Threat::Five).collect()
            }
            _ => self.candidates(),
        };
        let mut moves = self.legal_among(moves);
        // With no defence left, still stand in the way of one fork.
        if moves.is_empty() {
            moves = self.legal_among(self.points_offering(opponent, Threat::Fork).collect());
        }
        if moves.is_empty() {
            moves = self.legal_among(self.neighbourhood());
        }
        if moves.is_empty() { self.legal_points() } else { moves }
    }
}
