//! Renju's forbidden moves, and what they change in the tactics.
//!
//! A stone anywhere can make a cell forbidden or legal again, so nothing here is cached. X's
//! patterns and threats are those of exactly five, and are checked when they are used.

use super::{
    Pattern, Point, PointSet, Position, Tactics, Threat, bits,
    lines::Lines,
    pattern::Segment,
    shape::{EXACT_WIN, Shape},
};
use crate::game::{Mark, Rule};

impl Position {
    /// Whether the side to move may play there.
    #[inline]
    pub fn is_legal(&self, point: Point) -> bool {
        self.is_empty(point) && !self.is_forbidden(point, self.to_move)
    }

    pub(crate) fn legal_points(&self) -> PointSet {
        self.legal_among(self.empty_points())
    }

    /// Those of some empty points that the side to move may play.
    pub fn legal_among(&self, points: PointSet) -> PointSet {
        if !self.rules.rule().restricts(self.to_move) {
            return points;
        }
        points.into_iter().filter(|&point| !self.is_foul(point)).collect()
    }

    /// Whether `mark` may not play an empty point.
    #[inline]
    pub(crate) fn is_forbidden(&self, point: Point, mark: Mark) -> bool {
        self.rules.rule().restricts(mark) && self.is_foul(point)
    }

    fn is_foul(&self, point: Point) -> bool {
        match self.threat(point, Mark::X) {
            Threat::Five => false,
            Threat::DoubleThree | Threat::FourThree | Threat::Fork => {
                judge(&self.lines, point) == Judgement::Foul
            }
            _ => self.lines.makes_overline(point, Mark::X),
        }
    }

    /// Whether O's four at `point` can, as things stand, be blocked only on a forbidden cell.
    #[inline]
    pub(crate) fn forces_foul(&self, point: Point) -> bool {
        self.completions(point, Mark::O).any(|block| self.is_foul(block))
    }

    /// What holds under renju of the tactics that take no account of it.
    pub(super) fn restricted(&self, tactics: Tactics) -> Tactics {
        let is_legal = |point| !self.is_foul(point);
        match (self.to_move, tactics) {
            (_, Tactics::Wins(1, _) | Tactics::Full) => tactics,
            // A side with no legal move draws, whatever threatens.
            (Mark::X, _) if !self.empty_points().into_iter().any(is_legal) => Tactics::Full,
            (Mark::X, Tactics::Block(point)) if !is_legal(point) => Tactics::Loses,
            (_, Tactics::Block(_) | Tactics::Loses) => tactics,
            // A legal fork is a straight four, and a five is never forbidden. X's wins by threes
            // are left to the search, since O's reply may forbid the move that they need.
            (Mark::X, Tactics::Wins(3, fork))
                if self.points_offering(Mark::X, fork).next().is_some() =>
            {
                tactics
            }
            (Mark::O, Tactics::Wins(..)) if self.x_has_moves_to_spare() => tactics,
            _ if self.faces_fork() => Tactics::Defend,
            _ => Tactics::Free,
        }
    }

    /// Whether a legal fork of `attacker`'s wins unless it is blocked on its own lines.
    pub(crate) fn is_sure_fork(&self, point: Point, attacker: Mark) -> bool {
        let is_open_three =
            |pattern: &Pattern| matches!(pattern, Pattern::OpenThree | Pattern::WideThree);
        match attacker {
            // O's stone adds no shape to X's, but from afar it can make a false three real.
            Mark::X => self.patterns(point, attacker).into_iter().filter(is_open_three).count() < 2,
            Mark::O => self.x_has_moves_to_spare(),
        }
    }

    /// Whether X is sure of a legal move on its next two turns, so that it cannot escape into a draw.
    ///
    /// A cell where X would make no three, even counting overlines, stays legal after one more stone
    /// of X's, which shares only one line with it. At most three such cells are filled meanwhile.
    fn x_has_moves_to_spare(&self) -> bool {
        let is_quiet = |shape: Shape| self.tables[Mark::O.index()].pattern(shape) < Pattern::Three;
        let is_spare =
            |&point: &Point| self.shapes(point)[Mark::X.index()].all().into_iter().all(is_quiet);
        self.empty_points().into_iter().filter(is_spare).nth(3).is_some()
    }

    /// Whether no overline and no forbidden move can ever arise, so that the rule no longer matters.
    pub(crate) fn plays_as_freestyle(&self) -> bool {
        let rule = self.rules.rule();
        let may_overline = |mark| rule.is_exact(mark) && self.lines.has_room_for_overline(mark);
        // Without room for six there is no three, and two fours need two lines.
        let may_make_two_fours = |point| {
            let patterns = self.patterns(point, Mark::X).into_iter();
            patterns.filter(|&pattern| pattern != Pattern::Dead).count() > 1
        };
        !(Mark::BOTH.into_iter().any(may_overline)
            || rule == Rule::Renju && self.empty_points().into_iter().any(may_make_two_fours))
    }
}

#[derive(PartialEq, Eq)]
enum Judgement {
    Five,
    Foul,
    Plain,
}

/// What X's move at an empty point is.
fn judge(lines: &Lines, point: Point) -> Judgement {
    let mut fours = 0;
    let mut threes = [0; 4];
    for (direction, three) in threes.iter_mut().enumerate() {
        let segment = lines.exact_segment(point, direction, Mark::X);
        if segment.gaps(EXACT_WIN).any(|gap| gap == 0) {
            return Judgement::Five;
        }
        let completions = segment.completions(EXACT_WIN);
        fours += if is_straight(completions) { 1 } else { completions.count_ones() };
        *three = straight_four_cells(segment);
    }
    if fours >= 2 || lines.makes_overline(point, Mark::X) {
        return Judgement::Foul;
    }
    if threes.iter().filter(|&&cells| cells != 0).count() < 2 {
        return Judgement::Plain;
    }
    let mut after = lines.clone();
    after.toggle(point, Mark::X);
    let is_real = |&direction: &usize| {
        bits(threes[direction]).any(|bit| {
            judge(&after, after.point_in_segment(point, direction, bit)) == Judgement::Plain
        })
    };
    if (0..4).filter(is_real).nth(1).is_some() { Judgement::Foul } else { Judgement::Plain }
}

/// Whether the cells that complete a line are the two ends of four in a row.
const fn is_straight(completions: u64) -> bool {
    completions & completions >> EXACT_WIN != 0
}

/// The cells that would make a straight four with a stone in the centre.
fn straight_four_cells(segment: Segment) -> u64 {
    let pairs = || segment.gaps(EXACT_WIN).filter(|gap| gap.count_ones() == 2);
    let neighbours = pairs().zip(pairs().skip(1));
    neighbours.filter(|(a, b)| is_straight(a ^ b)).fold(0, |cells, (a, b)| cells | a & b)
}
