//! The marks on a board, whatever order they came in.

use super::{Cell, Mark, Rule, Rules, Size};

/// A grid of marks. [`Game`](super::Game) adds turn order and history.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Board {
    rules: Rules,
    marks: Vec<Option<Mark>>,
    stones: usize,
}

impl Board {
    pub fn new(rules: Rules) -> Self {
        Self { rules, marks: vec![None; rules.size().area()], stones: 0 }
    }

    pub const fn rules(&self) -> Rules {
        self.rules
    }

    pub const fn size(&self) -> Size {
        self.rules.size()
    }

    /// How many cells hold a mark.
    pub const fn stones(&self) -> usize {
        self.stones
    }

    /// The mark in a cell; none if the cell is empty or off the board.
    pub fn get(&self, cell: Cell) -> Option<Mark> {
        let size = self.size();
        if size.contains(cell) { self.marks[size.index(cell)] } else { None }
    }

    /// Fills or clears a cell, which must be on the board.
    pub fn set(&mut self, cell: Cell, mark: Option<Mark>) {
        let size = self.size();
        assert!(size.contains(cell), "{cell} is off the {size} board");
        let old = std::mem::replace(&mut self.marks[size.index(cell)], mark);
        self.stones = self.stones + usize::from(mark.is_some()) - usize::from(old.is_some());
    }

    /// The cells that hold a mark, row by row from `a1`.
    pub fn cells_of(&self, mark: Mark) -> impl Iterator<Item = Cell> {
        self.size().cells().filter(move |&cell| self.get(cell) == Some(mark))
    }

    /// The same marks under freestyle.
    pub fn as_freestyle(&self) -> Self {
        Self { rules: self.rules.under(Rule::Freestyle).unwrap_or(self.rules), ..self.clone() }
    }

    /// The same for all boards that are reflections or rotations of each other.
    pub fn canonical(&self) -> Self {
        let images = self.size().symmetries().map(|image| {
            let mut board = self.clone();
            self.size().cells().for_each(|cell| board.set(image(cell), self.get(cell)));
            board
        });
        let order =
            |board: &Self| Vec::from_iter(board.marks.iter().map(|mark| mark.map(Mark::index)));
        images.min_by_key(order).unwrap_or_else(|| self.clone())
    }

    /// X if the counts are equal, and O if X has one more.
    pub fn turn_by_counts(&self) -> Option<Mark> {
        let [x, o] = Mark::BOTH.map(|mark| self.cells_of(mark).count());
        Mark::BOTH.get(x.checked_sub(o)?).copied()
    }

    /// The cells with no mark, row by row from `a1`. Which of them may be played is for
    /// [`Game::legal_moves`](super::Game::legal_moves) to say.
    pub fn empty_cells(&self) -> impl Iterator<Item = Cell> {
        self.size().cells().filter(|&cell| self.get(cell).is_none())
    }
}
