//! The line state: what a move at each empty cell would make, kept up to date move by move.

mod lines;
mod pattern;
mod point;
mod shape;
mod tactics;

use lines::Lines;
use pattern::Tally;
pub use pattern::{Census, Pattern, Threat};
pub use point::{POINTS, Point, PointSet, bits};
pub use shape::{SHAPES, Shape, Star};
pub use tactics::Tactics;

use crate::game::{Game, Mark, Rules};

/// What each side sees from one empty cell.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
struct Spot {
    stars: [Star; 2],
    tallies: [Tally; 2],
}

/// One cell's change by one move: enough to undo it, and to update the network.
#[derive(Clone, Copy, Debug)]
pub struct Change {
    /// What X and O saw from the cell before the move.
    pub before: [Star; 2],
    /// The direction in which the stone lies.
    pub direction: u8,
    /// What X and O now see along that line.
    pub after: [Shape; 2],
    point: Point,
    tallies: [Tally; 2],
}

/// Totals over the board. Small, so each move makes a copy and undo drops it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
struct Summary {
    key: u64,
    census: [Census; 2],
    /// Where each side can make a four or better.
    fours: [PointSet; 2],
}

/// A move, and what stood before it.
#[derive(Clone, Copy, Debug)]
struct Step {
    point: Point,
    mark: Mark,
    first_change: usize,
    before: Summary,
}

/// A game in which nobody has won yet, in the form that every search works on.
#[derive(Clone, Debug)]
pub struct Position {
    rules: Rules,
    to_move: Mark,
    lines: Lines,
    spots: Box<[Spot; POINTS]>,
    summary: Summary,
    steps: Vec<Step>,
    changes: Vec<Change>,
    tables: &'static shape::Tables,
}

/// Scatters the bits of a number, for keys.
pub const fn scatter(number: u64) -> u64 {
    const ODD: u64 = 0x9e37_79b9_7f4a_7c15;
    let once = (number ^ number >> 32 ^ ODD).wrapping_mul(ODD);
    let twice = (once ^ once >> 29).wrapping_mul(ODD);
    twice ^ twice >> 32
}

/// Part of the key while O is to move.
const TURN_KEY: u64 = scatter(u64::MAX);

impl Position {
    /// The empty board.
    pub fn new(rules: Rules) -> Self {
        let win = rules.win();
        let mut position = Self {
            rules,
            to_move: Mark::X,
            lines: Lines::new(rules),
            spots: Box::new([Spot::default(); _]),
            summary: Summary::default(),
            steps: Vec::new(),
            changes: Vec::new(),
            tables: &shape::TABLES,
        };
        position.summary.key = position.rules_key();
        let mut census = [Census::default(); 2];
        for point in position.empty_points() {
            for direction in 0..4 {
                let blank = Shape::blank(position.lines.stretch(point, direction, Mark::X), win);
                position.reshape(point, direction, [blank; 2], &mut census);
            }
        }
        position.summary.census = census;
        position.changes.clear();
        position
    }

    /// The rules played.
    pub const fn rules(&self) -> Rules {
        self.rules
    }

    /// The number of stones on the board.
    pub const fn ply(&self) -> usize {
        self.steps.len()
    }

    /// The point filled last.
    pub fn last_move(&self) -> Option<Point> {
        self.steps.last().map(|step| step.point)
    }

    /// The number of empty cells.
    pub const fn room(&self) -> usize {
        self.rules.size().area() - self.ply()
    }

    /// Whose turn it is.
    pub const fn to_move(&self) -> Mark {
        self.to_move
    }

    /// A hash of the rules, the stones and the side to move.
    pub const fn key(&self) -> u64 {
        self.summary.key
    }

    /// The key of the empty board. Tables outlive a game, so it tells the rules apart.
    pub const fn rules_key(&self) -> u64 {
        let (size, win) = (self.rules.size(), self.rules.win());
        scatter(((size.width() << 16 | size.height() << 8 | win) as u64) << 32)
    }

    /// The key that a move would lead to.
    pub const fn key_after(&self, point: Point) -> u64 {
        self.key() ^ TURN_KEY ^ scatter((2 * point.index() + self.to_move().index()) as u64)
    }

    /// Whether the point is on the board and free.
    pub fn is_empty(&self, point: Point) -> bool {
        self.lines.is_empty(point)
    }

    /// Every free point.
    pub fn empty_points(&self) -> PointSet {
        self.lines.empty_points()
    }

    /// The points that a side holds.
    pub fn stones(&self, mark: Mark) -> PointSet {
        self.lines.stones(mark)
    }

    /// The empty points that can still be part of a line.
    pub fn live_points(&self) -> PointSet {
        let live =
            |point| Mark::BOTH.iter().any(|&mark| self.patterns(point, mark) != [Pattern::Dead; 4]);
        self.empty_points().into_iter().filter(|&point| live(point)).collect()
    }

    /// The points of each run of K cells that `mark` can still fill.
    pub fn live_windows(&self, mark: Mark) -> impl Iterator<Item = impl Iterator<Item = Point>> {
        let win = self.rules.win();
        let starts = self
            .rules
            .size()
            .cells()
            .flat_map(|cell| [0, 1, 2, 3].map(|direction| (cell.into(), direction)));
        starts
            .filter(move |&(start, direction)| {
                self.lines.stretch(start, direction, mark).room >> (win - 1) == (1 << win) - 1
            })
            .map(move |(start, direction)| {
                (win - 1..2 * win - 1)
                    .map(move |bit| self.lines.point_in_stretch(start, direction, bit))
            })
    }

    /// How many stones each of [`Self::live_windows`] lacks.
    pub fn lacks(&self, mark: Mark) -> impl Iterator<Item = usize> {
        self.live_windows(mark).map(|window| window.filter(|&point| self.is_empty(point)).count())
    }

    /// What X and O see from an empty point.
    pub fn stars(&self, point: Point) -> [Star; 2] {
        self.spots[point.index()].stars
    }

    /// What `mark` would make along each line by playing at an empty point.
    pub fn patterns(&self, point: Point, mark: Mark) -> [Pattern; 4] {
        self.stars(point)[mark.index()].shapes().map(|shape| self.tables.patterns[shape.index()])
    }

    /// What `mark` would threaten by playing at an empty point.
    pub fn threat(&self, point: Point, mark: Mark) -> Threat {
        self.spots[point.index()].tallies[mark.index()].threat()
    }

    /// How many cells offer `mark` each threat.
    pub const fn census(&self, mark: Mark) -> Census {
        self.summary.census[mark.index()]
    }

    /// Where `mark` can make a four or better.
    pub const fn fours(&self, mark: Mark) -> PointSet {
        self.summary.fours[mark.index()]
    }

    /// What was seen from the cell that move `ply` filled, and the cells that the move changed.
    pub fn changes_by(&self, ply: usize) -> ([Star; 2], &[Change]) {
        let step = &self.steps[ply];
        let end = self.steps.get(ply + 1).map_or(self.changes.len(), |next| next.first_change);
        (self.stars(step.point), &self.changes[step.first_change..end])
    }

    /// Plays at an empty point. Searches stop at a [`Threat::Five`] and do not play it.
    pub fn play(&mut self, point: Point) {
        debug_assert!(self.is_empty(point));
        let (mover, key) = (self.to_move(), self.key_after(point));
        let first_change = self.changes.len();
        self.steps.push(Step { point, mark: mover, first_change, before: self.summary });
        self.lines.toggle(point, mover);
        let mut census = self.summary.census;
        for (side, tally) in self.spots[point.index()].tallies.into_iter().enumerate() {
            census[side].replace(tally, Tally::default());
            self.summary.fours[side].set(point, false);
        }
        // Spelled out, so that each call is compiled for its direction.
        self.update_line(point, mover, 0, &mut census);
        self.update_line(point, mover, 1, &mut census);
        self.update_line(point, mover, 2, &mut census);
        self.update_line(point, mover, 3, &mut census);
        self.summary.census = census;
        self.summary.key = key;
        self.to_move = mover.other();
    }

    /// Gives a side the move, as a set-up may.
    fn set_turn(&mut self, mark: Mark) {
        if self.to_move != mark {
            self.to_move = mark;
            self.summary.key ^= TURN_KEY;
        }
    }

    /// Takes the last move back.
    pub fn undo(&mut self) {
        let step = self.steps.last().expect("a move to take back");
        let point = step.point;
        self.summary = step.before;
        self.to_move = step.mark;
        for change in self.changes.drain(step.first_change..) {
            self.spots[change.point.index()] =
                Spot { stars: change.before, tallies: change.tallies };
        }
        self.steps.pop();
        self.lines.toggle(point, self.to_move());
    }

    /// Looks at the position after a move, and takes the move back.
    pub fn with_move<T>(&mut self, point: Point, look: impl FnOnce(&mut Self) -> T) -> T {
        self.play(point);
        let seen = look(self);
        self.undo();
        seen
    }

    /// Shows a new stone to the empty cells along one of its lines.
    #[inline(always)]
    fn update_line(
        &mut self,
        stone: Point,
        mover: Mark,
        direction: usize,
        census: &mut [Census; 2],
    ) {
        let win = self.rules.win();
        let stretch = self.lines.stretch(stone, direction, mover);
        for bit in bits(stretch.room & !stretch.own) {
            let point = self.lines.point_in_stretch(stone, direction, bit);
            let shapes = if win == shape::EXACT_WIN {
                let digit = shape::DIGITS[shape::DIGITS.len() - 1 - bit];
                let [x, o] = self.stars(point).map(|star| star.get(direction).0);
                [Shape(x + (digit << mover.index())), Shape(o + (digit << mover.other().index()))]
            } else {
                Shape::coarse_pair(
                    Mark::BOTH.map(|mark| self.lines.stretch(point, direction, mark)),
                    win,
                )
            };
            self.reshape(point, direction, shapes, census);
        }
    }

    #[inline(always)]
    fn reshape(
        &mut self,
        point: Point,
        direction: usize,
        shapes: [Shape; 2],
        census: &mut [Census; 2],
    ) {
        let before = self.spots[point.index()];
        let mut spot = before;
        for side in 0..2 {
            let weight = |shape: Shape| self.tables.weights[shape.index()];
            let old = before.stars[side].get(direction);
            spot.stars[side] = before.stars[side].with(direction, shapes[side]);
            spot.tallies[side].0 = before.tallies[side].0 + weight(shapes[side]) - weight(old);
            let (old, new) = (before.tallies[side], spot.tallies[side]);
            census[side].replace(old, new);
            if old.has_four() != new.has_four() {
                self.summary.fours[side].set(point, new.has_four());
            }
        }
        self.spots[point.index()] = spot;
        let Spot { stars: before, tallies } = before;
        self.changes.push(Change {
            before,
            direction: direction as u8,
            after: shapes,
            point,
            tallies,
        });
    }
}

impl From<&Game> for Position {
    fn from(game: &Game) -> Self {
        let mut position = Self::new(game.rules());
        for mark in Mark::BOTH {
            for cell in game.setup().board.cells_of(mark) {
                position.set_turn(mark);
                position.play(cell.into());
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
