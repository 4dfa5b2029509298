//! What a board is to show, in terms that every look can draw.

use std::ops::{Index, IndexMut};

use crate::{
    game::{Board, Cell, Mark, Size},
    ui::theme::Tone,
};

pub struct Picture {
    size: Size,
    spots: Vec<Spot>,
    /// Only a board with a cursor takes clicks.
    pub cursor: Option<Cell>,
    /// The cell to keep in view.
    pub focus: Cell,
    /// Whether marks with no emphasis step back, as they do when a game ends.
    pub is_faded: bool,
    /// Whether a number needs more than one column.
    pub has_long_numbers: bool,
}

/// One cell.
#[derive(Clone, Default)]
pub struct Spot {
    pub mark: Option<Mark>,
    /// The mark that Enter would place.
    pub ghost: Option<Mark>,
    pub emphasis: Emphasis,
    /// How far its mark has landed, from 0 to 1, while it is landing.
    pub landing: Option<f32>,
    pub number: Option<usize>,
    /// Whether the mark is one of a line that is being shown, and so must not pass for a real one.
    pub is_in_line: bool,
    /// Shown only while the cell is empty.
    pub note: Option<Note>,
}

impl Spot {
    /// Its number, if that fits in so many columns. A mark of a line makes do with the last digit.
    pub(super) fn number_within(&self, columns: u16) -> Option<String> {
        let number = self.number?;
        let last_digit = self.is_in_line.then_some(number % 10);
        let mut texts = [number].into_iter().chain(last_digit).map(|number| number.to_string());
        texts.find(|text| text.len() <= columns.into())
    }
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Emphasis {
    #[default]
    None,
    /// The coach speaks of it.
    Marked(Tone),
    Last,
    /// Part of the line that ended the game.
    Winning(Tone),
}

#[derive(Clone)]
pub struct Note {
    /// For cells with room for it.
    pub word: Option<String>,
    /// One column wide.
    pub sign: String,
    pub tone: Tone,
}

impl Picture {
    pub fn new(board: &Board) -> Self {
        let size = board.size();
        let spots = size.cells().map(|cell| Spot { mark: board.get(cell), ..Spot::default() });
        Self {
            size,
            spots: spots.collect(),
            cursor: None,
            focus: size.centre(),
            is_faded: false,
            has_long_numbers: false,
        }
    }

    pub const fn size(&self) -> Size {
        self.size
    }

    /// Marks a cell for the coach. The last move stays the most visible.
    pub fn mark(&mut self, cell: Cell, tone: Tone) {
        if self[cell].emphasis == Emphasis::None {
            self[cell].emphasis = Emphasis::Marked(tone);
        }
    }

    /// Has every note shown as its sign.
    pub fn drop_words(&mut self) {
        for note in self.spots.iter_mut().filter_map(|spot| spot.note.as_mut()) {
            note.word = None;
        }
    }

    /// Numbers cells in order, from `first`.
    pub fn number(&mut self, cells: &[Cell], first: usize) {
        for (number, &cell) in (first..).zip(cells) {
            self[cell].number = Some(number);
            self.has_long_numbers |= number > 9;
        }
    }

    pub(super) fn note_words(&self) -> impl Iterator<Item = &String> {
        self.spots.iter().filter_map(|spot| spot.note.as_ref()?.word.as_ref())
    }
}

impl Index<Cell> for Picture {
    type Output = Spot;

    fn index(&self, cell: Cell) -> &Spot {
        &self.spots[self.size.index(cell)]
    }
}

impl IndexMut<Cell> for Picture {
    fn index_mut(&mut self, cell: Cell) -> &mut Spot {
        &mut self.spots[self.size.index(cell)]
    }
}
