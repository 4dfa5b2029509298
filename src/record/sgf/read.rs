//! Replays the main line of an SGF tree.

use std::{collections::HashMap, iter::Peekable, str::FromStr};

use super::{
    FORMAT, is_our_application,
    syntax::{MainLine, Property},
};
use crate::{
    game::{Board, Cell, Game, Mark, ParseCellError, Rules, Seat, Seats, Setup, Size},
    record::{Given, MoveFault, Record, RecordError, Summary, colour, play, result},
    text::excerpt,
};

/// The values of `RU` that mean K or more in a row, less case, spaces and hyphens.
const OUR_RULES: [&str; 8] =
    ["", "0", "free", "freestyle", "gomoku", "freegomoku", "freestylegomoku", "gomokufreestyle"];
/// Go's rules, which a Go editor writes by default and which say nothing about gomoku.
const GO_RULES: [&str; 10] =
    ["japanese", "chinese", "korean", "aga", "nz", "newzealand", "goe", "ing", "tromptaylor", "jp"];
/// What each set-up property puts in its cells.
const SET_UPS: [(&str, Option<Mark>); 3] =
    [("AB", Some(Mark::X)), ("AW", Some(Mark::O)), ("AE", None)];
/// Gomoku Quest keeps the opening's stones in these.
const HIDDEN_STONES: [&str; 3] = ["QPR", "QSLB", "QSLW"];

/// The game of the main line. The board decides its result; `RE` counts only where it does not.
pub fn parse(text: &str, given: Given) -> Result<Record, RecordError> {
    let mut properties = MainLine::new(text).peekable();
    let root = Root::read(&mut properties)?;
    let Summary { rules, mut outcome, seats, practice, date } = root.summary(given)?;
    let first_mover = properties.peek().and_then(|next| mover(next.as_ref().ok()?));
    let mut game = start(root.setup(rules, first_mover)?)?;
    for property in properties {
        let property = property?;
        apply(&mut game, property)?;
        if property.is("RE") {
            outcome = result::parse(property.value);
        }
    }
    root.restore_undone(&mut game)?;
    game.prescribe(root.parsed("TTO")?.unwrap_or(0));
    if let Some(claim) = outcome
        && game.undone().next().is_none()
    {
        game.end(result::off_the_board(claim));
    }
    Ok(Record { game, seats, practice, date })
}

/// A file that we wrote says how it stands, so it is read no further than its first move.
pub fn summary(text: &str) -> Result<Summary, RecordError> {
    let root = Root::read(&mut MainLine::new(text).peekable())?;
    let signed = root.value("AP").is_some_and(is_our_application);
    if signed && text.trim_end().ends_with(')') {
        root.summary(Given::default())
    } else {
        Ok(parse(text, Given::default())?.summary())
    }
}

/// An editor writes a side to move even into a finished diagram, where it means nothing.
fn start(setup: Setup) -> Result<Game, RecordError> {
    let turned = Setup { to_move: setup.to_move.other(), board: setup.board.clone() };
    Game::from_setup(setup).or_else(|_| Game::from_setup(turned)).or(Err(RecordError::TwoWinners))
}

fn check_rule(rule: &str) -> Result<(), RecordError> {
    let plain = rule.replace([' ', '-', '_'], "").to_ascii_lowercase();
    let is_known = OUR_RULES.iter().chain(&GO_RULES).any(|known| *known == plain);
    if is_known { Ok(()) } else { Err(RecordError::OtherRule(excerpt(rule))) }
}

fn mover(property: &Property) -> Option<Mark> {
    Mark::BOTH.into_iter().find(|&mark| property.is(colour(mark)))
}

fn check_readable(property: &Property) -> Result<(), RecordError> {
    match HIDDEN_STONES.into_iter().find(|name| property.is(name)) {
        Some(name) => Err(RecordError::HiddenStones(name)),
        None => Ok(()),
    }
}

/// Takes in a property that follows the root.
fn apply(game: &mut Game, property: Property) -> Result<(), RecordError> {
    check_readable(&property)?;
    let (turn, size) = (game.to_move(), game.rules().size());
    let out_of_turn = Err(MoveFault::OutOfTurn(turn));
    match mover(&property) {
        Some(mark) if mark != turn || is_pass(property.value, size) => play(game, out_of_turn)?,
        Some(_) => play(game, cell(property.value, size))?,
        None if property.is("PL") && side("PL", property.value)? != turn => {
            play(game, out_of_turn)?
        }
        None if property.is("RU") => check_rule(property.value)?,
        None if SET_UPS.iter().any(|(name, _)| property.is(name)) => {
            return Err(RecordError::LateSetUp);
        }
        None => {}
    }
    Ok(())
}

fn is_pass(point: &str, size: Size) -> bool {
    point.is_empty() || point == "tt" && size.longer_side() <= 19
}

/// A colour, which early versions of SGF give by number.
fn side(name: &'static str, value: &str) -> Result<Mark, RecordError> {
    match value {
        "B" | "b" | "1" => Ok(Mark::X),
        "W" | "w" | "2" => Ok(Mark::O),
        _ => Err(RecordError::Property(name, excerpt(value))),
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

/// The cells of one point, or of a rectangle such as `aa:cb`.
fn rectangle(value: &str, size: Size) -> Option<impl Iterator<Item = Cell>> {
    let (from, to) = value.split_once(':').unwrap_or((value, value));
    let (from, to) = (cell(from, size).ok()?, cell(to, size).ok()?);
    let between = |a: usize, b: usize| a.min(b)..=a.max(b);
    Some(between(from.row(), to.row()).flat_map(move |row| {
        between(from.column(), to.column()).filter_map(move |column| size.cell(column, row))
    }))
}

/// The properties before the first move.
struct Root<'a>(Vec<Property<'a>>);

impl<'a> Root<'a> {
    fn read(properties: &mut Peekable<MainLine<'a>>) -> Result<Self, RecordError> {
        let is_move = |next: &Result<_, _>| next.as_ref().is_ok_and(|next| mover(next).is_some());
        let mut root = Vec::new();
        while let Some(property) = properties.next_if(|next| !is_move(next)).transpose()? {
            root.push(property);
        }
        Ok(Self(root))
    }

    fn values(&self, name: &'static str) -> impl Iterator<Item = &'a str> {
        self.0.iter().filter(move |property| property.is(name)).map(|property| property.value)
    }

    fn value(&self, name: &'static str) -> Option<&'a str> {
        self.values(name).next()
    }

    fn parsed<T: FromStr>(&self, name: &'static str) -> Result<Option<T>, RecordError> {
        let parse =
            |value: &str| value.parse().map_err(|_| RecordError::Property(name, excerpt(value)));
        self.value(name).map(parse).transpose()
    }

    fn summary(&self, given: Given) -> Result<Summary, RecordError> {
        if let Some(version) = self.parsed("TTV")?.filter(|&version| version > FORMAT) {
            return Err(RecordError::Newer(version));
        }
        self.check_rule()?;
        let size = self.value("SZ").map(|size| size.replace(':', "x").parse()).transpose()?;
        Ok(Summary {
            rules: given.rules(size, self.parsed("TTK")?)?,
            outcome: self.value("RE").and_then(result::parse),
            seats: self.seats()?,
            practice: self.value("TTP").is_some(),
            // Other programs also write a year alone, or several days.
            date: self.value("DT").and_then(|date| date.parse().ok()),
        })
    }

    fn check_rule(&self) -> Result<(), RecordError> {
        // Gomoku is 4, but programs that play it also write 1 and 5.
        if let Some(game) = self.parsed::<u32>("GM")?.filter(|game| ![1, 4, 5].contains(game)) {
            return Err(RecordError::OtherRule(format!("GM[{game}]")));
        }
        self.values("RU").try_for_each(check_rule)
    }

    fn seats(&self) -> Result<Seats, RecordError> {
        let Some(computer) = self.value("TTC") else { return Ok(Seats::FRIENDS) };
        let opponent = self.parsed("TTL")?.map_or(Seat::Engine, Seat::Computer);
        Ok(Seats::against(opponent, side("TTC", computer)?.other()))
    }

    /// The side to move is `PL`'s, or else the first move's, or else the one that the counts show.
    fn setup(&self, rules: Rules, first_mover: Option<Mark>) -> Result<Setup, RecordError> {
        let board = self.board(rules)?;
        let stated = self.values("PL").last().map(|value| side("PL", value)).transpose()?;
        let [black, white] = Mark::BOTH.map(|mark| board.cells_of(mark).count());
        let to_move = match stated.or(first_mover) {
            Some(mark) => mark,
            None if black == white => Mark::X,
            None if black == white + 1 => Mark::O,
            None => return Err(RecordError::NoSideToMove { black, white }),
        };
        Ok(Setup { board, to_move })
    }

    /// A later node may change what an earlier one set up, but one node cannot say two things.
    fn board(&self, rules: Rules) -> Result<Board, RecordError> {
        let mut board = Board::new(rules);
        let mut set_in_node = HashMap::new();
        for property in &self.0 {
            check_readable(property)?;
            let set_up = SET_UPS.into_iter().find(|(name, _)| property.is(name));
            let Some((name, mark)) = set_up.filter(|_| !property.value.is_empty()) else {
                continue;
            };
            let cells = rectangle(property.value, rules.size())
                .ok_or_else(|| RecordError::Property(name, excerpt(property.value)))?;
            for cell in cells {
                let again = set_in_node.insert(cell, property.node) == Some(property.node);
                if again && board.get(cell) != mark {
                    return Err(RecordError::SetUpTwice(excerpt(property.value)));
                }
                board.set(cell, mark);
            }
        }
        Ok(board)
    }

    /// Takes the steps of `TTR` and `TTE`, and takes them back.
    fn restore_undone(&self, game: &mut Game) -> Result<(), RecordError> {
        let mut steps = 0;
        for point in self.values("TTR") {
            play(game, cell(point, game.rules().size()))?;
            steps += 1;
        }
        if let Some(value) = self.value("TTE") {
            match result::parse(value) {
                Some(ending) if !ending.is_on_the_board() && !game.is_over() => game.end(ending),
                _ => return Err(RecordError::Property("TTE", excerpt(value))),
            }
            steps += 1;
        }
        for _ in 0..steps {
            game.undo();
        }
        Ok(())
    }
}
