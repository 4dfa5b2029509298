//! A position as the solver sees it: up to 64 cells, and the lines that each side can still make.

use super::lines::Line;
use crate::{
    engine::position::{POINTS, Point, PointSet, Position, bits, scatter},
    game::{Mark, Size},
};

pub const MOST_CELLS: usize = u64::BITS as usize;

/// Where a reflection or rotation of the board takes each cell.
pub type Symmetry = [u8; MOST_CELLS];

/// The cells that matter, numbered as the bits of a word.
pub struct Bitboard {
    /// The same for two bitboards only if their bits mean the same.
    pub id: u64,
    pub points: Vec<Point>,
    pub empty: u64,
    /// The live lines of X and of O.
    pub lines: [Vec<Line>; 2],
    /// Those that leave the position as it is.
    pub symmetries: Vec<Symmetry>,
}

impl Bitboard {
    /// None if more than 64 cells still matter. A small board keeps all its cells, so that what
    /// is learnt about one position serves the next.
    pub fn new(position: &Position) -> Option<Self> {
        let size = position.rules().size();
        let whole = size.area() <= MOST_CELLS;
        let cells =
            if whole { size.cells().map(Point::from).collect() } else { position.live_points() };
        let points: Vec<_> = cells.into_iter().take(MOST_CELLS + 1).collect();
        if points.len() > MOST_CELLS {
            return None;
        }
        let mut masks = [0; POINTS];
        for (bit, point) in points.iter().enumerate() {
            masks[point.index()] = 1 << bit;
        }
        let word =
            |set: PointSet| set.into_iter().fold(0, |word, point| word | masks[point.index()]);
        let empty = word(position.empty_points());
        let lines = Mark::BOTH.map(|mark| {
            let windows = position.live_windows(mark);
            let cells =
                windows.map(|window| window.fold(0, |word, point| word | masks[point.index()]));
            cells.map(|cells: u64| Line { cells, missing: (cells & empty).count_ones() }).collect()
        });
        let stones = Mark::BOTH.map(|mark| word(position.stones(mark)));
        let keeps_stones = |symmetry: &Symmetry| {
            stones.iter().all(|&stones| bits(stones).all(|bit| stones >> symmetry[bit] & 1 == 1))
        };
        let symmetries =
            if whole { symmetries(size).filter(keeps_stones).collect() } else { Vec::new() };
        let id = if whole { position.rules_key() } else { scatter(position.key()) };
        Some(Self { id, points, empty, lines, symmetries })
    }
}

/// Every symmetry of the board but the identity.
fn symmetries(size: Size) -> impl Iterator<Item = Symmetry> {
    size.symmetries().skip(1).map(move |image| {
        let mut symmetry = [0; MOST_CELLS];
        for (bit, cell) in symmetry.iter_mut().zip(size.cells()) {
            *bit = size.index(image(cell)) as u8;
        }
        symmetry
    })
}
