//! Why a record or a move is refused, in any language. Any text from the record is cut short and
//! safe to show.

use std::io;

use super::{MOST_GAMES, sgf::DEEPEST};
use crate::{
    game::{IllegalMove, Mark, ParseCellError, RulesError, SetupError},
    i18n::{Language, say},
    text::system_message,
};

/// What is wrong with one move.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}", self.describe(Language::English))]
pub enum MoveFault {
    Unreadable(String, ParseCellError),
    Illegal(IllegalMove),
    /// The record has a side pass, or move twice.
    OutOfTurn(Mark),
    /// Play goes on after a line longer than K.
    AfterOverline {
        length: usize,
        win: usize,
    },
    /// A line of a `.psq` file that may hold several moves.
    Crowded(String),
    /// A move in brackets among others that are not, as a variation would be.
    Bracketed(String),
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}", self.describe(Language::English))]
pub struct BadMove {
    /// Counted from 1, set-up stones included.
    pub number: usize,
    pub fault: MoveFault,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}", self.describe(Language::English))]
pub enum RecordError {
    /// The file could not be read, in the system's words.
    System(String),
    TooLarge,
    TooDeep,
    Empty,
    NotARecord,
    Truncated,
    Syntax(String),
    /// A property's value lacks its end, and has swallowed the next property.
    RunOn {
        property: String,
        swallowed: String,
    },
    /// Where there must be one.
    SeveralGames,
    TooManyGames,
    /// A comment or a variation begins with this bracket, and does not end.
    Unclosed(char),
    /// A row of a diagram, counted from 1 at the top, holds something that is no cell.
    DiagramSign {
        row: usize,
        sign: String,
    },
    /// It is not as long as the first.
    DiagramRow {
        row: usize,
        cells: usize,
        width: usize,
    },
    DiagramSize {
        width: usize,
        height: usize,
    },
    /// A property, and a value that makes no sense in it.
    Property(&'static str, String),
    /// A private property that holds stones.
    HiddenStones(&'static str),
    /// A later version of this program wrote it, in this format.
    Newer(u32),
    OtherRule(String),
    NoSize,
    Contradiction {
        flag: &'static str,
        given: String,
        found: String,
    },
    Rules(RulesError),
    NoSideToMove {
        black: usize,
        white: usize,
    },
    SetUpTwice(String),
    Impossible(SetupError),
    LateSetUp,
    /// A rule is named after the first move, and is not the one played until then.
    LateRule(String),
    Move(BadMove),
}

impl MoveFault {
    pub(crate) fn describe(&self, language: Language) -> String {
        let about = |id: &str, cell: String| say!(language, id, cell = cell);
        match self {
            Self::Illegal(IllegalMove::Taken(cell)) => about("taken", cell.to_string()),
            Self::Illegal(IllegalMove::OffBoard(cell)) => about("off-board", cell.to_string()),
            Self::Illegal(IllegalMove::GameOver(cell)) => about("after-the-end", cell.to_string()),
            Self::Illegal(IllegalMove::Forbidden(cell, foul)) => {
                let foul = say!(language, format!("foul-{foul}"));
                say!(language, "forbidden", cell = cell.to_string(), foul = foul)
            }
            Self::Unreadable(text, ParseCellError::OffBoard) => about("off-board", text.clone()),
            Self::Unreadable(text, ParseCellError::Malformed) => about("not-a-cell", text.clone()),
            Self::OutOfTurn(mark) => say!(language, "out-of-turn", side = mark.to_string()),
            Self::AfterOverline { length, win } => {
                say!(language, "after-overline", length = length, win = win)
            }
            Self::Crowded(line) => say!(language, "crowded-line", line = line),
            Self::Bracketed(text) => about("bracketed", text.clone()),
        }
    }
}

impl BadMove {
    pub(crate) fn describe(&self, language: Language) -> String {
        say!(language, "bad-move", number = self.number, reason = self.fault.describe(language))
    }
}

impl RecordError {
    pub(crate) fn describe(&self, language: Language) -> String {
        match self {
            Self::System(message) => message.clone(),
            Self::TooLarge => say!(language, "record-too-large"),
            Self::TooDeep => say!(language, "record-too-deep", depth = DEEPEST),
            Self::Empty => say!(language, "record-empty"),
            Self::NotARecord => say!(language, "record-foreign"),
            Self::Truncated => say!(language, "record-truncated"),
            Self::Syntax(text) => say!(language, "record-damaged", text = text),
            Self::RunOn { property, swallowed } => {
                say!(language, "record-run-on", property = property, swallowed = swallowed)
            }
            Self::SeveralGames => say!(language, "record-several"),
            Self::TooManyGames => say!(language, "record-too-many", count = MOST_GAMES),
            Self::Unclosed(sign) => say!(language, "record-unclosed", sign = sign.to_string()),
            Self::DiagramSign { row, sign } => {
                say!(language, "diagram-sign", row = row, sign = sign)
            }
            Self::DiagramRow { row, cells, width } => {
                say!(language, "diagram-row", row = row, cells = cells, width = width)
            }
            Self::DiagramSize { width, height } => {
                say!(language, "diagram-size", width = width, height = height)
            }
            Self::Property(name, value) => {
                say!(language, "not-understood", text = format!("{name}[{value}]"))
            }
            Self::HiddenStones(name) => say!(language, "record-hidden-stones", property = *name),
            Self::Newer(format) => say!(language, "newer-format", format = format),
            Self::OtherRule(rule) => say!(language, "record-other-rule", rule = rule),
            Self::NoSize => say!(language, "record-no-size"),
            Self::Contradiction { flag, given, found } => {
                say!(language, "record-contradicted", flag = *flag, given = given, found = found)
            }
            Self::Rules(RulesError::Size) => say!(language, "bad-size"),
            Self::Rules(RulesError::Win(size)) => {
                say!(language, "bad-win", longest = size.longer_side(), size = size.to_string())
            }
            Self::Rules(RulesError::Rule(rule)) => {
                say!(language, "bad-rule", rule = rule.to_string())
            }
            Self::NoSideToMove { black, white } => {
                say!(language, "record-no-side", black = black, white = white)
            }
            Self::SetUpTwice(point) => say!(language, "record-set-up-twice", point = point),
            Self::Impossible(SetupError::TwoWinners) => say!(language, "record-two-winners"),
            Self::Impossible(SetupError::WinnerToMove(mark)) => {
                say!(language, "record-winner-to-move", side = mark.to_string())
            }
            Self::LateRule(rule) => say!(language, "record-late-rule", rule = rule),
            Self::LateSetUp => say!(language, "record-late-set-up"),
            Self::Move(bad) => bad.describe(language),
        }
    }
}

impl From<IllegalMove> for MoveFault {
    fn from(illegal: IllegalMove) -> Self {
        Self::Illegal(illegal)
    }
}

impl From<io::Error> for RecordError {
    fn from(error: io::Error) -> Self {
        Self::System(system_message(&error))
    }
}

impl From<RulesError> for RecordError {
    fn from(error: RulesError) -> Self {
        Self::Rules(error)
    }
}

impl From<SetupError> for RecordError {
    fn from(error: SetupError) -> Self {
        Self::Impossible(error)
    }
}

impl From<BadMove> for RecordError {
    fn from(bad: BadMove) -> Self {
        Self::Move(bad)
    }
}
