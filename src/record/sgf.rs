//! Games in SGF: ours, with properties of our own, and other programs'.

use std::{fmt, iter::Peekable, str::FromStr};

use super::{
    Given, MoveFault, RecordError, play,
    sgf_syntax::{MainLine, Property},
};
use crate::{
    game::Level,
    game::{Cell, Game, Mark, ParseCellError, Rules, Size, Step},
    text::excerpt,
};

/// The version of our own properties, in `TTV`.
const FORMAT: u32 = 1;
/// The values of `RU` that mean K or more in a row, less case, spaces and hyphens.
const OUR_RULES: [&str; 8] =
    ["", "0", "free", "freestyle", "gomoku", "freegomoku", "freestylegomoku", "gomokufreestyle"];
/// SGF's names for X and O.
const COLOURS: [&str; 2] = ["B", "W"];

/// Whom the user plays.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Opponent {
    /// Another person at the same keyboard.
    Friend,
    /// Our engine, playing this mark.
    Computer(Mark, Level),
    /// Another program, playing this mark. Which one is never saved.
    Rival(Mark),
}

impl Opponent {
    /// The same opponent with the given mark.
    pub const fn playing(self, mark: Mark) -> Self {
        match self {
            Self::Friend => Self::Friend,
            Self::Computer(_, level) => Self::Computer(mark, level),
            Self::Rival(_) => Self::Rival(mark),
        }
    }

    /// The mark that no person plays.
    pub const fn mark(self) -> Option<Mark> {
        match self {
            Self::Friend => None,
            Self::Computer(mark, _) | Self::Rival(mark) => Some(mark),
        }
    }
}

/// How a game stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    /// It can go on.
    Unfinished,
    /// This side won.
    Won(Mark),
    /// The board is full.
    Drawn,
}

impl From<&Game> for Status {
    fn from(game: &Game) -> Self {
        game.outcome()
            .map_or(Self::Unfinished, |outcome| outcome.winner().map_or(Self::Drawn, Self::Won))
    }
}

/// What a record says before its first move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Header {
    /// The board and K.
    pub rules: Rules,
    /// Who played.
    pub opponent: Opponent,
    /// The result that it claims.
    pub status: Status,
}

/// A game and its players. It displays as SGF.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Record {
    /// The moves, and those that can be redone.
    pub game: Game,
    /// Who played.
    pub opponent: Opponent,
}

/// The properties before the first move.
struct Root<'a>(Vec<Property<'a>>);

fn mover(property: &Property) -> Option<Mark> {
    Mark::BOTH.into_iter().find(|mark| property.is(COLOURS[mark.index()]))
}

impl<'a> Root<'a> {
    fn read(properties: &mut Peekable<MainLine<'a>>) -> Result<Self, RecordError> {
        let is_move =
            |next: &Result<Property, _>| next.as_ref().is_ok_and(|next| mover(next).is_some());
        std::iter::from_fn(|| properties.next_if(|next| !is_move(next)))
            .collect::<Result<_, _>>()
            .map(Self)
    }

    fn values(&self, name: &'static str) -> impl Iterator<Item = &'a str> {
        self.0.iter().filter(move |property| property.is(name)).map(|property| property.value)
    }

    fn parsed<T: FromStr>(&self, name: &'static str) -> Result<Option<T>, RecordError> {
        let parse =
            |value: &str| value.parse().map_err(|_| RecordError::Property(name, excerpt(value)));
        self.values(name).next().map(parse).transpose()
    }

    fn header(&self, given: Given) -> Result<Header, RecordError> {
        if let Some(version) = self.parsed("TTV")?.filter(|&version| version > FORMAT) {
            return Err(RecordError::Newer(version));
        }
        // Gomoku is 4, but programs that play it also write 1 and 5.
        if let Some(game) = self.parsed::<u32>("GM")?.filter(|game| ![1, 4, 5].contains(game)) {
            return Err(RecordError::OtherRule(format!("GM[{game}]")));
        }
        let is_ours = |rule: &str| {
            OUR_RULES.contains(&rule.replace([' ', '-'], "").to_ascii_lowercase().as_str())
        };
        if let Some(rule) = self.values("RU").find(|rule| !is_ours(rule)) {
            return Err(RecordError::OtherRule(excerpt(rule)));
        }
        let size =
            self.values("SZ").next().map(|size| size.replace(':', "x").parse()).transpose()?;
        let status = match self.values("RE").next().and_then(|result| result.bytes().next()) {
            Some(b'B') => Status::Won(Mark::X),
            Some(b'W') => Status::Won(Mark::O),
            Some(b'0' | b'D') => Status::Drawn,
            _ => Status::Unfinished,
        };
        Ok(Header {
            rules: given.rules(size, self.parsed("TTK")?)?,
            opponent: self.opponent()?,
            status,
        })
    }

    fn opponent(&self) -> Result<Opponent, RecordError> {
        let Some(colour) = self.values("TTC").next() else { return Ok(Opponent::Friend) };
        let mark = Mark::BOTH.into_iter().find(|mark| COLOURS[mark.index()] == colour);
        let mark = mark.ok_or_else(|| RecordError::Property("TTC", excerpt(colour)))?;
        Ok(self
            .parsed("TTL")?
            .map_or(Opponent::Rival(mark), |level| Opponent::Computer(mark, level)))
    }

    /// The cells of a list of points, in which `aa:cb` is a rectangle.
    fn cells(&self, name: &'static str, size: Size) -> Result<Vec<Cell>, RecordError> {
        let mut cells = Vec::new();
        for value in self.values(name).filter(|value| !value.is_empty()) {
            let (from, to) = value.split_once(':').unwrap_or((value, value));
            let corners = cell(from, size)
                .ok()
                .zip(cell(to, size).ok())
                .filter(|_| cells.len() < size.area());
            let (from, to) = corners.ok_or_else(|| RecordError::Property(name, excerpt(value)))?;
            let between = |n: usize, a: usize, b: usize| (a.min(b)..=a.max(b)).contains(&n);
            cells.extend(size.cells().filter(|cell| {
                between(cell.column(), from.column(), to.column())
                    && between(cell.row(), from.row(), to.row())
            }));
        }
        Ok(cells)
    }
}

/// Column then row, as letters from `aa` at the top left.
fn cell(point: &str, size: Size) -> Result<Cell, MoveFault> {
    let cell = match *point.as_bytes() {
        [x, y] if x.is_ascii_alphabetic() && y.is_ascii_alphabetic() => {
            let index = |letter: u8| usize::from(letter.to_ascii_lowercase() - b'a');
            size.cell_from_top(index(x), index(y)).ok_or(ParseCellError::OffBoard)
        }
        _ => Err(ParseCellError::Malformed),
    };
    cell.map_err(|error| MoveFault::Unreadable(format!("[{}]", excerpt(point)), error))
}

impl Header {
    /// Reads no further than the first move.
    pub fn parse(text: &str) -> Result<Self, RecordError> {
        let header = Root::read(&mut MainLine::new(text).peekable())?.header(Given::default())?;
        if text.trim_end().ends_with(')') { Ok(header) } else { Err(RecordError::Truncated) }
    }
}

impl Record {
    /// Replays the main line. The result comes from the moves, whatever the record claims.
    pub fn parse(text: &str, given: Given) -> Result<Self, RecordError> {
        let mut properties = MainLine::new(text).peekable();
        let root = Root::read(&mut properties)?;
        let Header { rules, opponent, .. } = root.header(given)?;
        let (size, mut game) = (rules.size(), Game::new(rules));
        let (black, white) = (root.cells("AB", size)?, root.cells("AW", size)?);
        if !(white.len()..=white.len() + 1).contains(&black.len()) {
            return Err(RecordError::SetUpCounts(black.len(), white.len()));
        }
        if !root.cells("AE", size)?.is_empty() {
            return Err(RecordError::LateSetUp);
        }
        (0..black.len() + white.len())
            .map(|ply| [&black, &white][ply % 2][ply / 2])
            .try_for_each(|cell| play(&mut game, Ok(cell)))?;
        for property in properties {
            let (property, turn) = (property?, game.to_move());
            match mover(&property) {
                Some(mark) if mark == turn && !property.value.is_empty() => {
                    play(&mut game, cell(property.value, size))?
                }
                Some(_) => play(&mut game, Err(MoveFault::OutOfTurn(turn)))?,
                None if ["AB", "AW", "AE"].iter().any(|name| property.is(name)) => {
                    return Err(RecordError::LateSetUp);
                }
                None => {}
            }
        }
        let played = game.moves().len();
        root.values("TTR").try_for_each(|point| play(&mut game, cell(point, size)))?;
        while game.moves().len() > played {
            game.undo();
        }
        Ok(Self { game, opponent })
    }
}

impl fmt::Display for Record {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (size, win) = (self.game.rules().size(), self.game.rules().win());
        let point = |cell| {
            let (x, y) = size.place_from_top(cell);
            format!("[{}{}]", char::from(b'a' + x as u8), char::from(b'a' + y as u8))
        };
        write!(
            f,
            "(;FF[4]GM[4]CA[UTF-8]AP[tictactoe:{}]SZ[{}",
            env!("CARGO_PKG_VERSION"),
            size.width()
        )?;
        if size.height() != size.width() {
            write!(f, ":{}", size.height())?;
        }
        f.write_str("]")?;
        for (mark, colour) in Mark::BOTH.into_iter().zip(COLOURS) {
            match self.opponent {
                Opponent::Computer(own, level) if own == mark => {
                    write!(f, "P{colour}[Computer ({level})]TTC[{colour}]TTL[{level}]")
                }
                Opponent::Rival(own) if own == mark => {
                    write!(f, "P{colour}[Another engine]TTC[{colour}]")
                }
                _ => write!(f, "P{colour}[Player {mark}]"),
            }?;
        }
        match Status::from(&self.game) {
            Status::Won(mark) => write!(f, "RE[{}+]", COLOURS[mark.index()])?,
            Status::Drawn => f.write_str("RE[0]")?,
            Status::Unfinished => {}
        }
        write!(f, "TTV[{FORMAT}]TTK[{win}]")?;
        for (index, cell) in self.game.undone().enumerate() {
            let Step::Move(cell) = cell else { continue };
            write!(f, "{}{}", if index == 0 { "TTR" } else { "" }, point(cell))?;
        }
        writeln!(f)?;
        for (ply, &cell) in self.game.moves().iter().enumerate() {
            write!(f, ";{}{}", COLOURS[ply % 2], point(cell))?;
        }
        writeln!(f, ")")
    }
}
