//! Numbers for what surrounds a cell along one line. The network has an embedding for each.
//!
//! For K=5 a shape is exact: it spells out the four cells on each side. For any other K it is
//! coarse: the pattern that each side would make. The network learns both kinds, so one set of
//! weights plays every K.

use std::sync::OnceLock;

use bytemuck::Zeroable;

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

/// Bits above an exact shape's number, for an own stone just beyond its first arm or its second.
/// They matter only where an overline is no win, and the network does not see them.
pub(super) const FLANKS: [u16; 2] = [1 << 14, 1 << 15];
const _: () = assert!(SHAPES.next_power_of_two() == FLANKS[0] as usize);

/// The pattern of every shape, and that pattern's weight in a cell's pattern counts.
#[derive(Debug, Zeroable)]
pub(super) struct Tables {
    patterns: [Pattern; 1 << u16::BITS],
    /// As bytes, so that they stay in the fastest cache.
    weights: [u8; 1 << u16::BITS],
}

impl Tables {
    /// Those of a side that wins only with exactly five, or else with K or more.
    pub fn get(is_exact: bool) -> &'static Self {
        static TABLES: [OnceLock<Box<Tables>>; 2] = [const { OnceLock::new() }; _];
        TABLES[usize::from(is_exact)].get_or_init(|| {
            let mut tables: Box<Self> = bytemuck::zeroed_box();
            // Every subset of the flanks.
            let flanks = if is_exact { 0..4 } else { 0..1 };
            for shape in flanks.flat_map(|n| Shape::all().map(move |shape| shape.0 + n * FLANKS[0]))
            {
                let pattern = Shape(shape).pattern(is_exact);
                tables.patterns[usize::from(shape)] = pattern;
                tables.weights[usize::from(shape)] = pattern.weight() as u8;
            }
            tables
        })
    }

    #[inline]
    pub const fn pattern(&self, shape: Shape) -> Pattern {
        self.patterns[shape.0 as usize]
    }

    #[inline]
    pub const fn weight(&self, shape: Shape) -> u16 {
        self.weights[shape.0 as usize] as u16
    }
}

impl Shape {
    pub fn all() -> impl Iterator<Item = Self> {
        (0..SHAPES as u16).map(Self)
    }

    /// Its place in a table whose length is the next power of two above [`SHAPES`].
    #[inline]
    pub const fn index(self) -> usize {
        self.0 as usize % SHAPES.next_power_of_two()
    }

    fn pattern(self, is_exact: bool) -> Pattern {
        match self.index() as u16 {
            blank @ FIRST_BLANK.. => Pattern::ALL[usize::from(blank - FIRST_BLANK)],
            coarse @ FIRST_COARSE.. => {
                Pattern::ALL[usize::from((coarse - FIRST_COARSE) / PATTERNS)]
            }
            exact => {
                let mut segment = Self(exact).segments()[0];
                if is_exact {
                    let [first, second] = FLANKS.map(|flank| u64::from(self.0 & flank != 0));
                    segment.spoilers = first | segment.own << 1 | second << (2 * EXACT_WIN);
                }
                Pattern::of(segment, EXACT_WIN)
            }
        }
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

    /// An exact shape's cells on each side, from the middle outwards; none for a coarse shape.
    pub fn arms(self) -> Option<[Arm; 2]> {
        let arm = |number: u16| {
            let length = ARM_BASE.iter().filter(|&&base| base <= number).count() - 1;
            let digits = usize::from(number - ARM_BASE[length]);
            std::array::from_fn(|place| match digits / 3_usize.pow(place as u32) % 3 {
                _ if place >= length => Content::Edge,
                0 => Content::Empty,
                1 => Content::Own,
                _ => Content::Other,
            })
        };
        (self.0 < FIRST_COARSE).then(|| [arm(self.0 / ARMS), arm(self.0 % ARMS)])
    }

    /// An exact shape's cells, for the side that sees it and for the other.
    fn segments(self) -> [Segment; 2] {
        let mut cells = [0; 4];
        if let Some([before, after]) = self.arms() {
            for place in 0..ARM {
                cells[before[place] as usize] |= 1 << (ARM - 1 - place);
                cells[after[place] as usize] |= 1 << (ARM + 1 + place);
            }
        }
        let [empty, own, other, _] = cells;
        [own, other].map(|own| Segment { own, open: own | empty, spoilers: 0 })
    }
}

/// What a place on a line holds, for the side that sees it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Content {
    Empty,
    Own,
    Other,
    Edge,
}

pub type Arm = [Content; ARM];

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
    pub(crate) const fn to_bits(self) -> u64 {
        self.0
    }

    #[inline]
    pub(super) const fn with(self, direction: usize, shape: Shape) -> Self {
        Self(self.0 ^ ((self.get(direction).0 ^ shape.0) as u64) << (16 * direction))
    }
}
