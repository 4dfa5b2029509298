//! Cells as the engine indexes them, and sets of them.

use std::ops::{BitAnd, BitOr};

use crate::game::{Cell, Size};

/// Points between one row and the next. A power of two, so that a row is one word.
pub const STRIDE: usize = 32;
/// The length of an array that any point can index.
pub const POINTS: usize = STRIDE * STRIDE;

/// A cell as a single index.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, bytemuck::Zeroable)]
pub struct Point(u16);

impl Point {
    #[inline]
    pub(crate) const fn at(column: usize, row: usize) -> Self {
        Self::from_index(row * STRIDE + column)
    }

    /// The inverse of [`Self::index`].
    #[inline]
    pub const fn from_index(index: usize) -> Self {
        Self(index as u16)
    }

    /// Its place in an array of all points. The remainder spares every access a bounds check.
    #[inline]
    pub const fn index(self) -> usize {
        self.0 as usize % POINTS
    }

    #[inline]
    pub(crate) const fn column(self) -> usize {
        self.index() % STRIDE
    }

    #[inline]
    pub(crate) const fn row(self) -> usize {
        self.index() / STRIDE
    }

    /// The same place as the rules name it.
    pub fn cell(self) -> Cell {
        Cell::new(self.column(), self.row()).expect("points lie on the board")
    }

    /// Whether the points share a line, less than `span` steps apart.
    #[inline]
    pub(crate) const fn lines_up_with(self, other: Self, span: usize) -> bool {
        let across = self.column().abs_diff(other.column());
        let up = self.row().abs_diff(other.row());
        (across == 0 || up == 0 || across == up) && across < span && up < span
    }
}

impl From<Cell> for Point {
    fn from(cell: Cell) -> Self {
        Self::at(cell.column(), cell.row())
    }
}

/// A set of points: a word for each row, a bit for each column.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct PointSet(pub(super) [u32; STRIDE]);

impl PointSet {
    #[inline]
    pub const fn contains(&self, point: Point) -> bool {
        self.0[point.row()] >> point.column() & 1 == 1
    }

    #[inline]
    pub(crate) const fn insert(&mut self, point: Point) {
        self.set(point, true);
    }

    #[inline]
    pub(crate) const fn remove(&mut self, point: Point) {
        self.set(point, false);
    }

    /// Inserts or removes, with no branch.
    #[inline]
    pub(super) const fn set(&mut self, point: Point, member: bool) {
        let row = &mut self.0[point.row()];
        *row = *row & !(1 << point.column()) | (member as u32) << point.column();
    }

    #[inline]
    pub(crate) fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    /// The points within two steps any way of a member, or three along a line.
    pub(super) fn surroundings(&self) -> Self {
        const REACH: usize = 3;
        let mut rows = [0; STRIDE + 2 * REACH];
        rows[REACH..][..STRIDE].copy_from_slice(&self.0);
        let mut near = Self::default();
        for row in 0..Size::LONGEST {
            // Five rows get every column within two, and the two beyond get only the lines' ends.
            let band = rows[row + 1..row + 2 * REACH].iter().fold(0, |band, bits| band | bits);
            let rim = rows[row] | rows[row + 2 * REACH];
            let tips = rim | rows[row + REACH];
            let wide = band | band << 1 | band >> 1 | band << 2 | band >> 2;
            near.0[row] = wide | rim | tips << REACH | tips >> REACH;
        }
        near
    }
}

impl BitOr for PointSet {
    type Output = Self;

    #[inline]
    fn bitor(mut self, other: Self) -> Self {
        for row in 0..STRIDE {
            self.0[row] |= other.0[row];
        }
        self
    }
}

impl BitAnd for PointSet {
    type Output = Self;

    #[inline]
    fn bitand(mut self, other: Self) -> Self {
        for row in 0..STRIDE {
            self.0[row] &= other.0[row];
        }
        self
    }
}

impl FromIterator<Point> for PointSet {
    fn from_iter<I: IntoIterator<Item = Point>>(points: I) -> Self {
        let mut set = Self::default();
        for point in points {
            set.insert(point);
        }
        set
    }
}

impl IntoIterator for PointSet {
    type Item = Point;
    type IntoIter = Points;

    #[inline]
    fn into_iter(self) -> Points {
        let mut rows = 0;
        for (row, &bits) in self.0.iter().enumerate() {
            rows |= u32::from(bits != 0) << row;
        }
        Points { set: self, rows }
    }
}

/// The points of a set, row by row.
#[derive(Clone)]
pub struct Points {
    set: PointSet,
    /// A bit for each row that still has a point.
    rows: u32,
}

impl Iterator for Points {
    type Item = Point;

    #[inline]
    fn next(&mut self) -> Option<Point> {
        let row = self.rows.trailing_zeros() as usize;
        let bits = self.set.0.get_mut(row)?;
        let column = bits.trailing_zeros() as usize;
        *bits &= *bits - 1;
        self.rows ^= u32::from(*bits == 0) << row;
        Some(Point::at(column, row))
    }
}

/// The places of a word's set bits, lowest first.
#[inline]
pub fn bits(mut word: u64) -> impl Iterator<Item = usize> + Clone {
    std::iter::from_fn(move || {
        let bit = word.lowest_one()? as usize;
        word &= word - 1;
        Some(bit)
    })
}
