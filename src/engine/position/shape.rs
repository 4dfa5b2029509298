//! Numbers for what surrounds a cell along one line. The network has an embedding for each.
//!
//! For K=5 a shape is exact: it spells out the four cells on each side. For any other K it is
//! coarse: the pattern that each side would make. The network learns both kinds, so one set of
//! weights plays every K.

use std::sync::LazyLock;

use super::pattern::{Pattern, Segment};

/// The line length that has exact shapes.
pub const EXACT_WIN: usize = 5;
/// How far an exact shape sees each way.
const ARM: usize = EXACT_WIN - 1;
/// An arm's number is this, by its length before the edge, plus its cells in base three.
const ARM_BASE: [u16; ARM + 2] = [0, 1, 4, 13, 40, 121];
const ARMS: u16 = ARM_BASE[ARM + 1];
const PATTERNS: u16 = Pattern::ALL.len() as u16;
const FIRST_COARSE: u16 = ARMS * ARMS;
const FIRST_BLANK: u16 = FIRST_COARSE + PATTERNS * PATTERNS;
/// The number of shapes.
pub const SHAPES: usize = (FIRST_BLANK + PATTERNS) as usize;

/// One line around a cell, as one side sees it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shape(pub(super) u16);

/// What an own stone adds to an exact shape, by its place in the segment. An opposing stone adds
/// twice as much.
pub(super) const DIGITS: [u16; 2 * ARM + 1] = [27 * ARMS, 9 * ARMS, 3 * ARMS, ARMS, 0, 1, 3, 9, 27];

/// The pattern of every shape, and that pattern's weight in a cell's pattern counts.
#[derive(Debug)]
pub(super) struct Tables {
    pub patterns: [Pattern; SHAPES.next_power_of_two()],
    pub weights: [u16; SHAPES.next_power_of_two()],
}

pub(super) static TABLES: LazyLock<Tables> = LazyLock::new(|| {
    let mut patterns = [Pattern::Dead; _];
    for shape in Shape::all() {
        patterns[shape.index()] = match shape.0 {
            FIRST_BLANK.. => Pattern::ALL[usize::from(shape.0 - FIRST_BLANK)],
            FIRST_COARSE.. => Pattern::ALL[usize::from((shape.0 - FIRST_COARSE) / PATTERNS)],
            _ => Pattern::of(shape.segments()[0], EXACT_WIN),
        };
    }
    Tables { patterns, weights: patterns.map(Pattern::weight) }
});

impl Shape {
    pub fn all() -> impl Iterator<Item = Self> {
        (0..SHAPES as u16).map(Self)
    }

    /// Its place in a table whose length is the next power of two above [`SHAPES`].
    #[inline]
    pub const fn index(self) -> usize {
        self.0 as usize % SHAPES.next_power_of_two()
    }

    /// The shape of a segment with no stone in it.
    pub(super) fn blank(segment: Segment, win: usize) -> Self {
        if win != EXACT_WIN {
            return Self(FIRST_BLANK + Pattern::of(segment, win) as u16);
        }
        let base = |arm: u64| ARM_BASE[(arm % (1 << ARM)).count_ones() as usize];
        Self(base(segment.open) * ARMS + base(segment.open >> (ARM + 1)))
    }

    /// The coarse shapes, as each side sees it, of a segment with a stone in it.
    #[inline]
    pub(super) fn coarse_pair(segments: [Segment; 2], win: usize) -> [Self; 2] {
        let first = Pattern::of(segments[0], win) as u16;
        let second = Pattern::of(segments[1], win) as u16;
        [
            Self(FIRST_COARSE + first * PATTERNS + second),
            Self(FIRST_COARSE + second * PATTERNS + first),
        ]
    }

    /// The coarse shape that stands for this one; none if it holds no stone.
    pub fn coarsened(self) -> Option<Self> {
        match self.0 {
            FIRST_BLANK.. => None,
            FIRST_COARSE.. => Some(self),
            _ => {
                let segments = self.segments();
                if segments.iter().all(|segment| segment.own == 0) {
                    return None;
                }
                Some(Self::coarse_pair(segments, EXACT_WIN)[0])
            }
        }
    }

    /// The same shape read from the other end.
    pub const fn mirrored(self) -> Self {
        match self.0 {
            FIRST_COARSE.. => self,
            exact => Self(exact % ARMS * ARMS + exact / ARMS),
        }
    }

    /// An exact shape's cells, for the side that sees it and for the other.
    fn segments(self) -> [Segment; 2] {
        let mut cells = [0; 3];
        for (arm, outwards) in [(self.0 / ARMS, -1), (self.0 % ARMS, 1)] {
            let length = ARM_BASE.iter().filter(|&&base| base <= arm).count() - 1;
            let mut digits = usize::from(arm - ARM_BASE[length]);
            for distance in 1..=length as isize {
                cells[digits % 3] |= 1 << ARM.wrapping_add_signed(outwards * distance);
                digits /= 3;
            }
        }
        let [empty, own, other] = cells;
        [own, other].map(|own| Segment { own, open: own | empty })
    }
}

/// A cell's shapes in all four directions, in one word.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct CellShapes(u64);

impl CellShapes {
    #[inline]
    pub(crate) const fn get(self, direction: usize) -> Shape {
        Shape((self.0 >> (16 * direction)) as u16)
    }

    #[inline]
    pub const fn all(self) -> [Shape; 4] {
        [self.get(0), self.get(1), self.get(2), self.get(3)]
    }

    #[inline]
    pub(super) const fn with(self, direction: usize, shape: Shape) -> Self {
        Self(self.0 ^ ((self.get(direction).0 ^ shape.0) as u64) << (16 * direction))
    }
}
