//! Black's forbidden moves, as the International Rules of Renju define them. Only shapes that hold
//! the new stone count. The engine's quicker test is checked against this one.

use std::ops::Range;

use super::{Board, Cell, DIRECTIONS, Mark};

/// Why a move is forbidden. A move that is several of these is called by the last.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
#[strum(serialize_all = "kebab-case")]
pub enum Foul {
    DoubleThree,
    DoubleFour,
    Overline,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Forbidden {
    pub foul: Foul,
    /// The cells of the shapes that forbid the move, its own among them.
    pub shapes: Vec<Cell>,
}

/// Why X may not play a cell, or might not have; none if it may, as it always may under another rule.
pub fn forbidden(board: &Board, cell: Cell) -> Option<Forbidden> {
    if !board.rules().rule().restricts(Mark::X) {
        return None;
    }
    let lines = DIRECTIONS.map(|direction| Line::through(board, cell, direction));
    let because = |foul, shapes: Vec<Vec<Cell>>| Some(Forbidden { foul, shapes: shapes.concat() });

    // 1. Exactly five wins, whatever else the move makes.
    if lines.iter().any(Line::is_five) {
        return None;
    }
    // 2. An overline.
    if let Some(line) = lines.iter().find(|line| line.run().len() > FIVE) {
        return because(Foul::Overline, vec![line.stones(line.run())]);
    }
    // 3. Two fours, which may share a line.
    let fours: Vec<_> = lines.iter().flat_map(Line::fours).collect();
    if fours.len() >= 2 {
        return because(Foul::DoubleFour, fours);
    }
    // 4. Two real threes. With fewer than two that might be, there is no need to look closer.
    if lines.iter().filter(|line| line.straight_fours().next().is_some()).count() < 2 {
        return None;
    }
    let mut after = board.clone();
    after.set(cell, Some(Mark::X));
    let threes: Vec<_> = lines.iter().filter_map(|line| real_three(&after, line)).collect();
    if threes.len() >= 2 { because(Foul::DoubleThree, threes) } else { None }
}

/// The stones of a three that some stone makes into a straight four, if that stone neither makes a
/// five nor is itself forbidden.
fn real_three(board: &Board, line: &Line) -> Option<Vec<Cell>> {
    let (_, four) = line.straight_fours().find(|&(cell, _)| {
        let makes_five =
            DIRECTIONS.into_iter().any(|direction| Line::through(board, cell, direction).is_five());
        !makes_five && forbidden(board, cell).is_none()
    })?;
    Some(line.stones(four))
}

const FIVE: usize = 5;
/// A line reaches one cell beyond any five through its middle, to see an overline.
const MIDDLE: usize = FIVE;
const LENGTH: usize = 2 * MIDDLE + 1;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Place {
    Black(Cell),
    Empty(Cell),
    /// A white stone, or off the board.
    Closed,
}

/// The places along one direction, with the new stone in the middle.
#[derive(Clone, Copy)]
struct Line([Place; LENGTH]);

impl Line {
    fn through(board: &Board, middle: Cell, (right, up): (isize, isize)) -> Self {
        Self(std::array::from_fn(|index| {
            let steps = index as isize - MIDDLE as isize;
            match board.size().step(middle, (steps * right, steps * up)) {
                Some(cell) if cell == middle || board.get(cell) == Some(Mark::X) => {
                    Place::Black(cell)
                }
                Some(cell) if board.get(cell).is_none() => Place::Empty(cell),
                _ => Place::Closed,
            }
        }))
    }

    /// The unbroken row of stones through the middle.
    fn run(&self) -> Range<usize> {
        let is_black = |&index: &usize| matches!(self.0[index], Place::Black(_));
        let before = (0..MIDDLE).rev().take_while(is_black).count();
        let from_middle = (MIDDLE..LENGTH).take_while(is_black).count();
        MIDDLE - before..MIDDLE + from_middle
    }

    fn is_five(&self) -> bool {
        self.run().len() == FIVE
    }

    /// The line with one more stone at either end of its run. No other stone lengthens that.
    fn extensions(&self) -> impl Iterator<Item = (Cell, Self)> {
        let run = self.run();
        [run.start.wrapping_sub(1), run.end].into_iter().filter_map(|index| {
            let &Place::Empty(cell) = self.0.get(index)? else { return None };
            let mut longer = *self;
            longer.0[index] = Place::Black(cell);
            Some((cell, longer))
        })
    }

    /// Each set of four stones that one more turns into exactly five. A straight four counts once.
    fn fours(&self) -> Vec<Vec<Cell>> {
        let fives = self.extensions().filter(|(_, longer)| longer.is_five());
        let mut fours: Vec<_> = fives.map(|(_, five)| self.stones(five.run())).collect();
        fours.dedup();
        fours
    }

    /// Four in an unbroken row, which a stone at either end makes exactly five.
    fn is_straight_four(&self) -> bool {
        self.run().len() == FIVE - 1
            && self.extensions().filter(|(_, longer)| longer.is_five()).count() == 2
    }

    /// Each cell that would make a straight four, and where that four would lie.
    fn straight_fours(&self) -> impl Iterator<Item = (Cell, Range<usize>)> {
        let fours = self.extensions().filter(|(_, longer)| longer.is_straight_four());
        fours.map(|(cell, four)| (cell, four.run()))
    }

    fn stones(&self, range: Range<usize>) -> Vec<Cell> {
        let stone = |place: &Place| if let Place::Black(cell) = place { Some(*cell) } else { None };
        self.0[range].iter().filter_map(stone).collect()
    }
}
