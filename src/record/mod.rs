//! Games as text: SGF, Piskvork's `.psq` and move lists. A record is read whole, or refused with
//! the cause.

mod error;
mod move_list;
mod psq;
mod result;
pub(crate) mod sgf;

use std::{borrow::Cow, io::Read};

use chrono::NaiveDate;
pub use error::{BadMove, MoveFault, RecordError};
pub use move_list::play_list;

use crate::game::{Cell, Game, IllegalMove, Mark, Outcome, Rules, Seats, Size};

/// The most bytes in a file that is read.
const LARGEST_FILE: u64 = 1 << 20;

/// A game, and what is known about the playing of it. It displays as SGF.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Record {
    pub game: Game,
    pub seats: Seats,
    /// Whether the user had help, such as a tip or an undo.
    pub practice: bool,
    /// The day that it began.
    pub date: Option<NaiveDate>,
}

impl Record {
    pub const fn new(game: Game, seats: Seats) -> Self {
        Self { game, seats, practice: false, date: None }
    }

    pub const fn summary(&self) -> Summary {
        let Self { seats, practice, date, .. } = *self;
        Summary { rules: self.game.rules(), outcome: self.game.outcome(), seats, practice, date }
    }
}

/// A [`Record`] without its moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Summary {
    pub rules: Rules,
    pub outcome: Option<Outcome>,
    pub seats: Seats,
    pub practice: bool,
    pub date: Option<NaiveDate>,
}

/// The game in a file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Reading {
    pub game: Game,
    /// Whether the file has side lines too, which the user must be told.
    pub has_variations: bool,
}

/// What the user's flags say about a record. It fills gaps, and must not contradict the record.
#[derive(Clone, Copy, Debug, Default)]
pub struct Given {
    pub size: Option<Size>,
    pub win: Option<usize>,
}

impl Given {
    fn rules(self, size: Option<Size>, win: Option<usize>) -> Result<Rules, RecordError> {
        let size = agree("--size", self.size, size)?.ok_or(RecordError::NoSize)?;
        Ok(Rules::or_usual(size, agree("--win", self.win, win)?)?)
    }
}

fn agree<T: PartialEq + ToString>(
    flag: &'static str,
    given: Option<T>,
    found: Option<T>,
) -> Result<Option<T>, RecordError> {
    match (given, found) {
        (Some(given), Some(found)) if given != found => Err(RecordError::Contradiction {
            flag,
            given: given.to_string(),
            found: found.to_string(),
        }),
        (given, found) => Ok(found.or(given)),
    }
}

/// A file's bytes, unless there are too many.
pub(crate) fn read_bytes(file: impl Read) -> Result<Vec<u8>, RecordError> {
    // Room for a usual game, so that it takes one read.
    let mut bytes = Vec::with_capacity(4_096);
    file.take(LARGEST_FILE + 1).read_to_end(&mut bytes)?;
    if bytes.len() as u64 > LARGEST_FILE { Err(RecordError::TooLarge) } else { Ok(bytes) }
}

/// A record's text, in the charset of its byte-order mark or of SGF's `CA`, or else UTF-8.
pub(crate) fn decode(bytes: &[u8]) -> Cow<'_, str> {
    sgf::decode(bytes).unwrap_or_else(|| crate::text::decode(bytes))
}

/// The game in a file of any format.
pub fn read(file: impl Read, given: Given) -> Result<Reading, RecordError> {
    let bytes = read_bytes(file)?;
    let text = decode(&bytes);
    // Some programs pad their files, or close them with DOS's end-of-file mark.
    let text = text.trim_end_matches(['\0', '\x1a']).trim();
    let plain = |game| Reading { game, has_variations: false };
    if text.is_empty() {
        Err(RecordError::Empty)
    } else if text.contains('\0') {
        Err(RecordError::NotARecord)
    } else if sgf::is_sgf(text) {
        let game = sgf::parse(text, given)?.game;
        Ok(Reading { game, has_variations: sgf::has_variations(text) })
    } else if psq::is_psq(text) {
        psq::parse(text, given).map(plain)
    } else if move_list::is_move_list(text) {
        move_list::parse(text, given).map(plain)
    } else {
        Err(RecordError::NotARecord)
    }
}

/// Plays a record's next move, and numbers any fault.
fn play(game: &mut Game, cell: Result<Cell, MoveFault>) -> Result<(), BadMove> {
    let number = game.move_number(game.moves().len());
    let fault = match cell.and_then(|cell| Ok(game.play(cell)?)) {
        Ok(()) => return Ok(()),
        Err(MoveFault::Illegal(IllegalMove::GameOver(cell))) => after_the_end(game, cell),
        Err(fault) => fault,
    };
    Err(BadMove { number, fault })
}

/// Play that goes on after a line longer than K points to another rule, not to a slip.
fn after_the_end(game: &Game, cell: Cell) -> MoveFault {
    let win = game.rules().win();
    match game.winning_line() {
        Some(line) if line.len() > win => MoveFault::AfterOverline { length: line.len(), win },
        _ => IllegalMove::GameOver(cell).into(),
    }
}

/// SGF's letter for a side.
const fn colour(mark: Mark) -> &'static str {
    match mark {
        Mark::X => "B",
        Mark::O => "W",
    }
}

#[cfg(test)]
mod tests;
