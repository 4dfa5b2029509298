//! One line from a manager.

use super::{keyword, numbers};
use crate::text::excerpt;

/// A place as the protocol counts: `x` then `y`, from 0 at the top left.
pub type Place = [usize; 2];

#[derive(Debug, PartialEq, Eq)]
pub enum Command<'a> {
    Start([usize; 2]),
    Restart,
    Begin,
    Turn(Place),
    Board,
    Swap2Board,
    /// As `Board`, but it asks for no move.
    YxBoard,
    TakeBack(Place),
    Info(String, &'a str),
    About,
    End,
}

/// A reply that says why a line was not carried out.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum Refusal {
    #[error("UNKNOWN {0}")]
    Unknown(String),
    #[error("ERROR {0}")]
    Error(String),
}

impl Refusal {
    pub fn because(reason: impl ToString) -> Self {
        Self::Error(reason.to_string())
    }
}

impl<'a> Command<'a> {
    pub fn parse(line: &'a str) -> Result<Self, Refusal> {
        let (word, rest) = keyword(line);
        let needs =
            |form| Refusal::Error(format!("{word} needs {form}, not \"{}\"", excerpt(rest)));
        Ok(match word.as_str() {
            "START" => {
                Self::Start(numbers(rest).map(|[side]| [side; 2]).ok_or_else(|| needs("a size"))?)
            }
            "RECTSTART" => Self::Start(numbers(rest).ok_or_else(|| needs("width,height"))?),
            "RESTART" => Self::Restart,
            "BEGIN" => Self::Begin,
            "TURN" => Self::Turn(numbers(rest).ok_or_else(|| needs("x,y"))?),
            "BOARD" => Self::Board,
            "YXBOARD" => Self::YxBoard,
            "SWAP2BOARD" => Self::Swap2Board,
            "TAKEBACK" => Self::TakeBack(numbers(rest).ok_or_else(|| needs("x,y"))?),
            "INFO" => {
                let (key, value) = keyword(rest);
                Self::Info(key.to_ascii_lowercase(), value)
            }
            "ABOUT" => Self::About,
            "END" => Self::End,
            _ => return Err(Refusal::Unknown(excerpt(line))),
        })
    }
}
