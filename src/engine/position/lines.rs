//! The board as rows, columns and diagonals, each a word of bits.

use super::{
    pattern::Segment,
    point::{Point, PointSet, STRIDE},
    shape::EXACT_WIN,
};
use crate::game::{Mark, Rules};

/// How far apart neighbours are in each direction: across, up, and the two diagonals.
const STEPS: [isize; 4] = [1, STRIDE as isize, STRIDE as isize + 1, 1 - STRIDE as isize];

/// Which cells of one line are empty, and which each side holds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
struct Line {
    empty: u32,
    stones: [u32; 2],
}

/// Every line of the board.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Lines {
    lines: [[Line; 2 * STRIDE]; 4],
    win: usize,
}

/// The number of the line through a point, and the point's place on it.
#[inline]
const fn locate(point: Point, direction: usize) -> (usize, usize) {
    let (column, row) = (point.column(), point.row());
    match direction {
        0 => (row, column),
        1 => (column, row),
        2 => (column + STRIDE - row, column),
        _ => (column + row, column),
    }
}

#[inline]
const fn has_six(bits: u64) -> bool {
    let threes = bits & bits >> 1 & bits >> 2;
    threes & threes >> 3 != 0
}

impl Lines {
    pub fn new(rules: Rules) -> Self {
        let mut lines = [[Line::default(); _]; _];
        for cell in rules.size().cells() {
            for (direction, lines) in lines.iter_mut().enumerate() {
                let (line, place) = locate(cell.into(), direction);
                lines[line].empty |= 1 << place;
            }
        }
        Self { lines, win: rules.win() }
    }

    /// Places a stone, or lifts the one that is there.
    #[inline]
    pub fn toggle(&mut self, point: Point, mark: Mark) {
        for (direction, lines) in self.lines.iter_mut().enumerate() {
            let (line, place) = locate(point, direction);
            lines[line].empty ^= 1 << place;
            lines[line].stones[mark.index()] ^= 1 << place;
        }
    }

    #[inline]
    pub fn is_empty(&self, point: Point) -> bool {
        self.lines[0][point.row()].empty >> point.column() & 1 == 1
    }

    #[inline]
    pub fn empty_points(&self) -> PointSet {
        PointSet(std::array::from_fn(|row| self.lines[0][row].empty))
    }

    #[inline]
    pub fn stones(&self, mark: Mark) -> PointSet {
        PointSet(std::array::from_fn(|row| self.lines[0][row].stones[mark.index()]))
    }

    /// The cells that can share a winning line with `centre`, as `mark` sees them.
    #[inline]
    pub fn segment(&self, centre: Point, direction: usize, mark: Mark) -> Segment {
        let (line, place) = locate(centre, direction);
        let line = self.lines[direction][line];
        let cut =
            |bits| u64::from(bits) << (self.win - 1) >> place & ((1 << (2 * self.win - 1)) - 1);
        let own = line.stones[mark.index()];
        Segment { own: cut(own), open: cut(own | line.empty), spoilers: 0 }
    }

    /// The same, for a side that wins only with exactly five.
    #[inline]
    pub fn exact_segment(&self, centre: Point, direction: usize, mark: Mark) -> Segment {
        let spoilers = self.stones_around(centre, direction, mark);
        Segment { spoilers, ..self.segment(centre, direction, mark) }
    }

    /// Which of the five cells on each side of `centre` hold `mark`'s stones.
    #[inline]
    fn stones_around(&self, centre: Point, direction: usize, mark: Mark) -> u64 {
        let (line, place) = locate(centre, direction);
        let stones = u64::from(self.lines[direction][line].stones[mark.index()]);
        stones << EXACT_WIN >> place & ((1 << (2 * EXACT_WIN + 1)) - 1)
    }

    /// Whether `mark`'s stone at `point` would be one of six or more in a row.
    #[inline]
    pub fn makes_overline(&self, point: Point, mark: Mark) -> bool {
        (0..4).any(|direction| has_six(self.stones_around(point, direction, mark) | 1 << EXACT_WIN))
    }

    /// Whether `mark` holds, or could come to hold, six in a row.
    pub fn has_room_for_overline(&self, mark: Mark) -> bool {
        let mut lines = self.lines.as_flattened().iter();
        lines.any(|line| has_six((line.empty | line.stones[mark.index()]).into()))
    }

    /// The empty cells five steps before and after `stone`, if the four between are open to `mark`.
    #[inline]
    pub fn flanked_cells(&self, stone: Point, direction: usize, mark: Mark) -> [Option<Point>; 2] {
        let (line, place) = locate(stone, direction);
        let line = self.lines[direction][line];
        let around = |bits| u64::from(bits) << EXACT_WIN >> place;
        let (empty, open) = (around(line.empty), around(line.empty | line.stones[mark.index()]));
        let cell = |bit: usize, between: u64, steps: isize| {
            (empty >> bit & 1 == 1 && open & between == between).then(|| {
                Point::from_index(stone.index().wrapping_add_signed(steps * STEPS[direction]))
            })
        };
        [cell(0, 0b1111 << 1, -5), cell(2 * EXACT_WIN, 0b1111 << (EXACT_WIN + 1), 5)]
    }

    /// The point at a bit of the segment around `centre`.
    #[inline]
    pub fn point_in_segment(&self, centre: Point, direction: usize, bit: usize) -> Point {
        let distance = bit as isize - (self.win as isize - 1);
        Point::from_index(centre.index().wrapping_add_signed(distance * STEPS[direction]))
    }
}
