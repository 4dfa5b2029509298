//! The incremental position: what a move at each empty cell would make, updated move by move.

mod fork;
mod lines;
mod pattern;
mod point;
mod renju;
mod shape;
mod tactics;

pub(super) use fork::{Fork, fork_defences};
use lines::Lines;
use pattern::PatternCounts;
pub use pattern::Threat;
pub(super) use pattern::{Pattern, ThreatCounts};
pub(super) use point::{POINTS, bits};
pub use point::{Point, PointSet};
pub use shape::{Arm, CellShapes, Content, SHAPES, Shape};
pub use tactics::Tactics;

use crate::game::{Game, Mark, Rules};

/// What each side sees from one empty cell.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
struct CellState {
    shapes: [CellShapes; 2],
    pattern_counts: [PatternCounts; 2],
}

/// One cell's change by one move: enough to undo it, and to update the network.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Change {
    /// What X and O saw from the cell before the move.
    pub before: [CellShapes; 2],
    /// The direction in which the stone lies.
    pub direction: u8,
    /// What X and O now see along that line.
    pub after: [Shape; 2],
    point: Point,
    pattern_counts: [PatternCounts; 2],
}

/// Totals over the board. Small, so each move makes a copy and undo drops it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
struct Summary {
    key: u64,
    threat_counts: [ThreatCounts; 2],
    /// Where each side can make a four or better.
    fours: [PointSet; 2],
}

/// A move, and what stood before it.
#[derive(Clone, Copy, Debug)]
struct PlayedMove {
    point: Point,
    mark: Mark,
    first_change: usize,
    /// The changes before this one only add flanks.
    first_new_shape: usize,
    before: Summary,
}

/// A game in which nobody has won yet, in the form that every search works on.
#[derive(Clone, Debug)]
pub struct Position {
    rules: Rules,
    to_move: Mark,
    setup_stones: usize,
    lines: Lines,
    cells: Box<[CellState; POINTS]>,
    summary: Summary,
    moves: Vec<PlayedMove>,
    changes: Vec<Change>,
    /// For X and for O.
    tables: [&'static shape::Tables; 2],
}

/// A hash of one word, from which keys and seeds are made.
#[inline]
pub(crate) const fn scatter(number: u64) -> u64 {
    const ODD: u64 = 0x9e37_79b9_7f4a_7c15;
    let once = (number ^ number >> 32 ^ ODD).wrapping_mul(ODD);
    let twice = (once ^ once >> 29).wrapping_mul(ODD);
    twice ^ twice >> 32
}

/// The Zobrist key of one stone.
#[inline]
const fn stone_key(point: Point, mark: Mark) -> u64 {
    scatter((2 * point.index() + mark.index()) as u64)
}

/// Part of the key while O is to move.
const TURN_KEY: u64 = scatter(u64::MAX);

impl Position {
    /// The empty board, with X to move.
    pub fn new(rules: Rules) -> Self {
        let win = rules.win();
        let mut position = Self {
            rules,
            to_move: Mark::X,
            setup_stones: 0,
            lines: Lines::new(rules),
            cells: Box::new([CellState::default(); _]),
            summary: Summary::default(),
            moves: Vec::new(),
            changes: Vec::new(),
            tables: Mark::BOTH.map(|mark| shape::Tables::get(rules.rule().is_exact(mark))),
        };
        position.summary.key = position.rules_key();
        let mut threat_counts = [ThreatCounts::default(); 2];
        for point in position.empty_points() {
            for direction in 0..4 {
                let blank = Shape::blank(position.lines.segment(point, direction, Mark::X), win);
                position.reshape(point, direction, [blank; 2], &mut threat_counts);
            }
        }
        position.summary.threat_counts = threat_counts;
        position.changes.clear();
        position
    }

    #[inline]
    pub const fn rules(&self) -> Rules {
        self.rules
    }

    /// The moves made from the set-up.
    #[inline]
    pub const fn ply(&self) -> usize {
        self.moves.len()
    }

    #[inline]
    pub const fn stone_count(&self) -> usize {
        self.setup_stones + self.ply()
    }

    #[inline]
    pub(crate) fn last_move(&self) -> Option<Point> {
        self.moves.last().map(|played| played.point)
    }

    #[inline]
    pub(crate) const fn empty_count(&self) -> usize {
        self.rules.size().area() - self.stone_count()
    }

    #[inline]
    pub const fn to_move(&self) -> Mark {
        self.to_move
    }

    /// The Zobrist key of the rules, the stones and the side to move.
    #[inline]
    pub(crate) const fn key(&self) -> u64 {
        self.summary.key
    }

    /// The key of the empty board. Tables outlive a game, so it tells the rules apart.
    pub(crate) const fn rules_key(&self) -> u64 {
        let size = self.rules.size();
        let board = size.width() << 16 | size.height() << 8 | self.rules.win();
        scatter((((self.rules.rule() as usize) << 24 | board) as u64) << 32)
    }

    /// The key that a move would lead to.
    #[inline]
    pub(crate) const fn key_after(&self, point: Point) -> u64 {
        self.key() ^ TURN_KEY ^ stone_key(point, self.to_move)
    }

    /// Whether the point is on the board and free.
    #[inline]
    pub(crate) fn is_empty(&self, point: Point) -> bool {
        self.lines.is_empty(point)
    }

    #[inline]
    pub fn empty_points(&self) -> PointSet {
        self.lines.empty_points()
    }

    #[inline]
    pub(crate) fn stones(&self, mark: Mark) -> PointSet {
        self.lines.stones(mark)
    }

    /// The empty points that can still be part of a line.
    pub(crate) fn live_points(&self) -> PointSet {
        let is_live = |&point: &Point| {
            Mark::BOTH.into_iter().any(|mark| self.patterns(point, mark) != [Pattern::Dead; 4])
        };
        self.empty_points().into_iter().filter(is_live).collect()
    }

    /// The points of each run of K cells that `mark` can still fill.
    pub(crate) fn live_windows(
        &self,
        mark: Mark,
    ) -> impl Iterator<Item = impl Iterator<Item = Point>> {
        let win = self.rules.win();
        let cells = self.rules.size().cells().map(Point::from);
        let starts = cells.flat_map(|start| (0..4).map(move |direction| (start, direction)));
        // A window runs from the centre of its start's segment to the end.
        let is_live = move |&(start, direction): &(Point, usize)| {
            self.lines.segment(start, direction, mark).open >> (win - 1) == (1 << win) - 1
        };
        starts.filter(is_live).map(move |(start, direction)| {
            (win - 1..2 * win - 1)
                .map(move |bit| self.lines.point_in_segment(start, direction, bit))
        })
    }

    /// How many stones each of [`Self::live_windows`] lacks.
    pub(crate) fn missing_stones(&self, mark: Mark) -> impl Iterator<Item = usize> {
        self.live_windows(mark).map(|window| window.filter(|&point| self.is_empty(point)).count())
    }

    /// What X and O see from an empty point.
    #[inline]
    pub fn shapes(&self, point: Point) -> [CellShapes; 2] {
        self.cells[point.index()].shapes
    }

    /// What `mark` would make along each line by playing at an empty point.
    #[inline]
    pub(crate) fn patterns(&self, point: Point, mark: Mark) -> [Pattern; 4] {
        let shapes = self.shapes(point)[mark.index()];
        let pattern = |direction| self.tables[mark.index()].pattern(shapes.get(direction));
        [pattern(0), pattern(1), pattern(2), pattern(3)]
    }

    /// What `mark` would threaten by playing at an empty point.
    #[inline]
    pub(crate) fn threat(&self, point: Point, mark: Mark) -> Threat {
        self.cells[point.index()].pattern_counts[mark.index()].threat()
    }

    /// How many cells offer `mark` each threat.
    #[inline]
    pub(crate) const fn threat_counts(&self, mark: Mark) -> ThreatCounts {
        self.summary.threat_counts[mark.index()]
    }

    /// Where `mark` can make a four or better.
    #[inline]
    pub(crate) const fn fours(&self, mark: Mark) -> PointSet {
        self.summary.fours[mark.index()]
    }

    /// For each move from the set-up: the key before it, and whether it was the one move that did
    /// not lose at once.
    pub(crate) fn history(&self) -> impl Iterator<Item = (u64, bool)> {
        self.moves.iter().map(|played| {
            // A filled cell keeps what was seen from it when it was filled.
            let blocked = self.threat(played.point, played.mark.other()) == Threat::Five;
            let could_win =
                played.before.threat_counts[played.mark.index()].any_at_least(Threat::Five);
            (played.before.key, blocked && !could_win)
        })
    }

    /// What was seen from the cell that move `ply` filled, and the cells that the move changed.
    #[inline]
    pub(crate) fn changes_by(&self, ply: usize) -> ([CellShapes; 2], &[Change]) {
        let played = &self.moves[ply];
        let end = self.moves.get(ply + 1).map_or(self.changes.len(), |next| next.first_change);
        (self.shapes(played.point), &self.changes[played.first_new_shape..end])
    }

    /// Plays at an empty point. Searches stop at a [`Threat::Five`] and do not play it.
    pub fn play(&mut self, point: Point) {
        debug_assert!(self.is_empty(point));
        let mover = self.to_move;
        let key = self.key_after(point);
        let first_change = self.changes.len();
        let played = PlayedMove {
            point,
            mark: mover,
            first_change,
            first_new_shape: first_change,
            before: self.summary,
        };
        self.moves.push(played);
        self.lines.toggle(point, mover);
        if self.rules.rule().is_exact(mover) {
            self.add_flanks(point, mover);
        }
        let mut threat_counts = self.summary.threat_counts;
        for (side, counts) in self.cells[point.index()].pattern_counts.into_iter().enumerate() {
            threat_counts[side].replace(counts, PatternCounts::default());
            self.summary.fours[side].set(point, false);
        }
        // Spelled out, so that each call is compiled for its direction.
        self.update_line(point, mover, 0, &mut threat_counts);
        self.update_line(point, mover, 1, &mut threat_counts);
        self.update_line(point, mover, 2, &mut threat_counts);
        self.update_line(point, mover, 3, &mut threat_counts);
        self.summary.threat_counts = threat_counts;
        self.summary.key = key;
        self.to_move = mover.other();
    }

    /// Adds a stone to the set-up. It is no move, and cannot be taken back.
    fn place(&mut self, point: Point, mark: Mark) {
        debug_assert!(self.moves.is_empty());
        self.set_turn(mark);
        self.play(point);
        self.moves.clear();
        self.changes.clear();
        self.setup_stones += 1;
    }

    fn set_turn(&mut self, mark: Mark) {
        if self.to_move != mark {
            self.to_move = mark;
            self.summary.key ^= TURN_KEY;
        }
    }

    pub fn undo(&mut self) {
        let played = self.moves.last().expect("a move to take back");
        let point = played.point;
        self.summary = played.before;
        self.to_move = played.mark;
        for change in self.changes.drain(played.first_change..) {
            self.cells[change.point.index()] =
                CellState { shapes: change.before, pattern_counts: change.pattern_counts };
        }
        self.moves.pop();
        self.lines.toggle(point, self.to_move());
    }

    /// Looks at the position after a move, and takes the move back.
    #[inline]
    pub(crate) fn with_move<T>(&mut self, point: Point, look: impl FnOnce(&mut Self) -> T) -> T {
        self.play(point);
        let seen = look(self);
        self.undo();
        seen
    }

    /// Shows the stone just played to the cells whose fives it would turn into overlines.
    #[inline(never)]
    fn add_flanks(&mut self, stone: Point, mover: Mark) {
        let mut threat_counts = self.summary.threat_counts;
        for direction in 0..4 {
            // A cell before the stone has it beyond its second arm.
            let [before, after] = self.lines.flanked_cells(stone, direction, mover);
            for (point, flank) in [after, before].into_iter().zip(shape::FLANKS) {
                let Some(point) = point else { continue };
                let [x, o] = self.shapes(point);
                let mut shapes = [x.get(direction), o.get(direction)];
                shapes[mover.index()].0 |= flank;
                self.reshape(point, direction, shapes, &mut threat_counts);
            }
        }
        self.summary.threat_counts = threat_counts;
        if let Some(played) = self.moves.last_mut() {
            played.first_new_shape = self.changes.len();
        }
    }

    /// Shows a new stone to the empty cells along one of its lines.
    ///
    /// This is the hottest loop. `array::map` is kept out of it, since that is not always inlined.
    #[inline(always)]
    fn update_line(
        &mut self,
        stone: Point,
        mover: Mark,
        direction: usize,
        threat_counts: &mut [ThreatCounts; 2],
    ) {
        let win = self.rules.win();
        let segment = self.lines.segment(stone, direction, mover);
        for bit in bits(segment.open & !segment.own) {
            let point = self.lines.point_in_segment(stone, direction, bit);
            let shapes = if win == shape::EXACT_WIN {
                let digit = shape::DIGITS[shape::DIGITS.len() - 1 - bit];
                let [x, o] = self.shapes(point);
                [
                    Shape(x.get(direction).0 + (digit << mover.index())),
                    Shape(o.get(direction).0 + (digit << mover.other().index())),
                ]
            } else {
                let x = self.lines.segment(point, direction, Mark::X);
                let o = self.lines.segment(point, direction, Mark::O);
                Shape::coarse_pair([x, o], win)
            };
            self.reshape(point, direction, shapes, threat_counts);
        }
    }

    #[inline(always)]
    fn reshape(
        &mut self,
        point: Point,
        direction: usize,
        shapes: [Shape; 2],
        threat_counts: &mut [ThreatCounts; 2],
    ) {
        let before = self.cells[point.index()];
        let mut after = before;
        for side in 0..2 {
            let weight = |shape| self.tables[side].weight(shape);
            let old = before.shapes[side].get(direction);
            after.shapes[side] = before.shapes[side].with(direction, shapes[side]);
            after.pattern_counts[side].0 =
                before.pattern_counts[side].0 + weight(shapes[side]) - weight(old);
            let (old, new) = (before.pattern_counts[side], after.pattern_counts[side]);
            if old.is_counted() || new.is_counted() {
                threat_counts[side].replace(old, new);
                self.summary.fours[side].set(point, new.has_four());
            }
        }
        self.cells[point.index()] = after;
        self.changes.push(Change {
            before: before.shapes,
            direction: direction as u8,
            after: shapes,
            point,
            pattern_counts: before.pattern_counts,
        });
    }
}

impl From<&Game> for Position {
    fn from(game: &Game) -> Self {
        let mut position = Self::new(game.rules());
        for mark in Mark::BOTH {
            for cell in game.setup().board.cells_of(mark) {
                position.place(cell.into(), mark);
            }
        }
        position.set_turn(game.setup().to_move);
        for &cell in game.moves() {
            position.play(cell.into());
        }
        position
    }
}

#[cfg(test)]
mod tests;
