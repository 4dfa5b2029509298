//! Games as text: SGF, Piskvork's `.psq`, move lists and diagrams. A record is read whole, or refused with
//! the cause.

pub(crate) mod diagram;
mod error;
mod given;
mod move_list;
mod pgn;
mod played;
mod psq;
mod result;
mod rule_name;
pub(crate) mod sgf;
mod study;

use std::{borrow::Cow, fmt, io::Read};

use chrono::NaiveDate;
pub use error::{BadMove, MoveFault, RecordError};
pub use given::Given;
pub use move_list::{play_list, position_text};
pub use played::Record;
pub use study::{Contestant, Heading, Study};

use crate::game::{Cell, Game, IllegalMove, Mark, Outcome, Rules, Seats, Tree};

/// The most bytes in a file that is read.
const LARGEST_FILE: u64 = 8 << 20;
const MOST_GAMES: usize = 50_000;

/// What a file of ours holds. It displays as SGF.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Document {
    Game(Record),
    Analysis(Study),
}

impl Document {
    /// Gives a game that has no date this one, and returns the date that it then has.
    pub fn date_or(&mut self, date: NaiveDate) -> NaiveDate {
        if let Self::Game(record) = self { *record.date.get_or_insert(date) } else { date }
    }
}

impl fmt::Display for Document {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Game(record) => record.fmt(f),
            Self::Analysis(study) => study.fmt(f),
        }
    }
}

impl From<Record> for Document {
    fn from(record: Record) -> Self {
        Self::Game(record)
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
    /// Whether it was saved from the analysis board, and is no game to go on with.
    pub is_analysis: bool,
}

/// One game of a file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Reading {
    /// Its main line.
    pub record: Record,
    pub study: Study,
    /// How many side lines could not be played to their end, which the user must be told.
    pub cut_lines: usize,
    /// As in [`Summary`].
    pub is_analysis: bool,
}

impl Reading {
    pub fn of(game: Game) -> Self {
        Self::with_heading(game, Heading::default())
    }

    /// Whether it holds moves beside the game's. They may follow its last, if SGF's first branch
    /// there has no move.
    pub fn has_variations(&self) -> bool {
        self.study.tree.count(Tree::ROOT) > self.record.game.moves().len()
    }

    fn with_heading(game: Game, mut heading: Heading) -> Self {
        heading.set_outcome(game.outcome());
        let study = Study { heading, ..Study::of(&game) };
        Self { record: Record::new(game, Seats::FRIENDS), study, cut_lines: 0, is_analysis: false }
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

/// Each game in a file of any format, or why that game cannot be read. There is at least one.
pub fn read(file: impl Read, given: Given) -> Result<Vec<Entry>, RecordError> {
    read_text(&decode(&read_bytes(file)?), given)
}

pub type Entry = Result<Reading, RecordError>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Pgn,
    Sgf,
    Psq,
    Diagram,
    MoveList,
}

impl Format {
    pub fn of(text: &str) -> Option<Self> {
        Some(match text {
            _ if text.contains('\0') => return None,
            _ if pgn::is_pgn(text) => Self::Pgn,
            _ if sgf::is_sgf(text) => Self::Sgf,
            _ if psq::is_psq(text) => Self::Psq,
            _ if diagram::is_diagram(text) => Self::Diagram,
            _ if move_list::is_move_list(text) => Self::MoveList,
            _ if diagram::resembles_diagram(text) => Self::Diagram,
            _ => return None,
        })
    }
}

pub fn read_text(text: &str, given: Given) -> Result<Vec<Entry>, RecordError> {
    // Some programs pad their files, or close them with DOS's end-of-file mark.
    let text = text.trim_end_matches(['\0', '\x1a']).trim();
    if text.is_empty() {
        return Err(RecordError::Empty);
    }
    let (games, parse): (_, fn(&str, Given) -> Entry) =
        match Format::of(text).ok_or(RecordError::NotARecord)? {
            Format::Pgn => (pgn::games(text), pgn::parse),
            Format::Sgf => (sgf::games(text), sgf::reading),
            Format::Psq => (psq::games(text), psq::parse),
            Format::Diagram => (vec![text], diagram::parse),
            Format::MoveList => (vec![text], move_list::parse),
        };
    if games.len() > MOST_GAMES {
        return Err(RecordError::TooManyGames);
    }
    let checked = |text| {
        let reading = parse(text, given)?;
        given.check_side_to_move(&reading.record.game)?;
        Ok(reading)
    };
    match games[..] {
        // Its fault is the file's.
        [only] => Ok(vec![Ok(checked(only)?)]),
        _ => Ok(games.into_iter().map(checked).collect()),
    }
}

/// Plays a record's next move, and numbers any fault. A forbidden move stands, and loses.
fn play(game: &mut Game, cell: Result<Cell, MoveFault>) -> Result<(), BadMove> {
    let number = game.move_number(game.moves().len());
    let fault = match cell.and_then(|cell| Ok(game.enter(cell)?)) {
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
mod study_tests;
#[cfg(test)]
mod tests;
