//! The marks on a board, whatever order they came in.

use super::{Cell, Mark, Rules, Size};

/// A grid of marks. [`Game`](super::Game) adds turn order and history.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Board {
    rules: Rules,
    marks: Vec<Option<Mark>>,
}

impl Board {
    /// An empty board.
    pub fn new(rules: Rules) -> Self {
        let marks = vec![None; rules.size().area()];
        Self { rules, marks }
    }

    /// The rules played on it.
    pub const fn rules(&self) -> Rules {
        self.rules
    }

    /// Its size.
    pub const fn size(&self) -> Size {
        self.rules.size()
    }

    /// The mark in a cell; none if the cell is empty or off the board.
    pub fn get(&self, cell: Cell) -> Option<Mark> {
        let size = self.size();
        size.contains(cell).then(|| self.marks[size.index(cell)])?
    }

    /// Fills or clears a cell, which must be on the board.
    pub fn set(&mut self, cell: Cell, mark: Option<Mark>) {
        let size = self.size();
        assert!(size.contains(cell), "{cell} is off the {size} board");
        self.marks[size.index(cell)] = mark;
    }

    /// The cells with no mark, row by row from `a1`.
    pub fn empty_cells(&self) -> impl Iterator<Item = Cell> {
        self.size().cells().filter(|&cell| self.get(cell).is_none())
    }
}
