//! Games as text: SGF, Piskvork's `.psq` and move lists.

mod error;
mod move_list;
mod psq;
mod sgf;
mod sgf_syntax;

use std::io::Read;

pub use error::{BadMove, MoveFault, RecordError};
pub use move_list::play_list;
pub use sgf::{Header, Opponent, Record, Status};

use crate::game::{Cell, Game, Rules, Size};

/// The most bytes in a file that is read.
pub const LARGEST_FILE: u64 = 1 << 20;

/// What the user says about a record's board. It fills gaps, and must not contradict the record.
#[derive(Clone, Copy, Debug, Default)]
pub struct Given {
    /// From `--size`.
    pub size: Option<Size>,
    /// From `--win`.
    pub win: Option<usize>,
}

impl Given {
    fn rules(self, size: Option<Size>, win: Option<usize>) -> Result<Rules, RecordError> {
        fn agree<T: Copy + PartialEq + ToString>(
            flag: &'static str,
            given: Option<T>,
            found: Option<T>,
        ) -> Result<Option<T>, RecordError> {
            match given.zip(found).filter(|(given, found)| given != found) {
                Some((given, found)) => Err(RecordError::Contradiction {
                    flag,
                    given: given.to_string(),
                    found: found.to_string(),
                }),
                None => Ok(found.or(given)),
            }
        }
        let size = agree("--size", self.size, size)?.ok_or(RecordError::NoSize)?;
        Ok(Rules::or_usual(size, agree("--win", self.win, win)?)?)
    }
}

/// A file's text, if it is no larger than [`LARGEST_FILE`].
pub fn read_text(file: impl Read) -> Result<String, RecordError> {
    // Room for a usual game, so that it takes one read.
    let mut bytes = Vec::with_capacity(4_096);
    file.take(LARGEST_FILE + 1).read_to_end(&mut bytes)?;
    if bytes.len() as u64 > LARGEST_FILE {
        return Err(RecordError::TooLarge);
    }
    Ok(crate::text::decode(&bytes).into_owned())
}

/// The game in a record of any format.
pub fn parse(text: &str, given: Given) -> Result<Game, RecordError> {
    let text = text.trim();
    if text.is_empty() {
        Err(RecordError::Empty)
    } else if text.starts_with('(') {
        Ok(Record::parse(text, given)?.game)
    } else if psq::is_psq(text) {
        psq::parse(text, given)
    } else {
        let mut game = Game::new(given.rules(None, None)?);
        play_list(&mut game, text)?;
        Ok(game)
    }
}

/// Plays a record's next move, and numbers any fault.
fn play(game: &mut Game, cell: Result<Cell, MoveFault>) -> Result<(), BadMove> {
    let number = game.moves().len() + 1;
    cell.and_then(|cell| Ok(game.play(cell)?)).map_err(|fault| BadMove { number, fault })
}

#[cfg(test)]
mod tests;
