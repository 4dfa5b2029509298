//! Cells and their notation: a column letter and a row number, with `a1` bottom left.

use std::{fmt, str::FromStr};

use super::Size;

/// A cell of the largest board. Whether it lies on a smaller one is for [`Size`] to say.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell {
    row: u8,
    column: u8,
}

/// Why a text names no cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ParseCellError {
    /// Not a letter followed by a number.
    #[error("is not a cell (write one like b2)")]
    Malformed,
    /// Well formed, but beyond every board.
    #[error("is off the board")]
    OffBoard,
}

impl Cell {
    /// The cell at a column and row counted from 0, if the largest board has one.
    pub fn new(column: usize, row: usize) -> Option<Self> {
        (column < Size::LONGEST && row < Size::LONGEST)
            .then_some(Self { row: row as u8, column: column as u8 })
    }

    /// The column, from 0 on the left.
    pub const fn column(self) -> usize {
        self.column as usize
    }

    /// The row, from 0 at the bottom.
    pub const fn row(self) -> usize {
        self.row as usize
    }

    pub const fn letter(self) -> char {
        (b'a' + self.column) as char
    }

    /// Reads a cell as a player may type it: `b2`, or row then column as `2 3` or `2,3`.
    pub fn from_typed(text: &str) -> Result<Self, ParseCellError> {
        let parts: Vec<_> = text.split([' ', ',']).filter(|p| !p.is_empty()).collect();
        match parts[..] {
            [name] => name.parse(),
            [letter, _]
                if letter.len() == 1 && ordinal(letter) == Err(ParseCellError::Malformed) =>
            {
                parts.concat().parse()
            }
            [row, column] => {
                Self::new(ordinal(column)?, ordinal(row)?).ok_or(ParseCellError::OffBoard)
            }
            _ => Err(ParseCellError::Malformed),
        }
    }
}

/// Turns a number counted from 1 into an index counted from 0.
fn ordinal(text: &str) -> Result<usize, ParseCellError> {
    let digits = text.trim_prefix('-');
    if digits.is_empty() || !digits.bytes().all(|byte| byte.is_ascii_digit()) {
        return Err(ParseCellError::Malformed);
    }
    let index = text.parse().ok().and_then(|n: usize| n.checked_sub(1));
    index.ok_or(ParseCellError::OffBoard)
}

impl FromStr for Cell {
    type Err = ParseCellError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let letter = text.bytes().next().filter(u8::is_ascii_alphabetic);
        let column = letter.ok_or(ParseCellError::Malformed)?.to_ascii_lowercase() - b'a';
        Self::new(column.into(), ordinal(&text[1..])?).ok_or(ParseCellError::OffBoard)
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.letter(), self.row + 1)
    }
}
