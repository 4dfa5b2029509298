//! Replays the main line of an SGF tree.

use std::{collections::HashMap, iter::Peekable, str::FromStr, time::Duration};

use super::{
    FORMAT, is_our_application,
    syntax::{Property, main_line},
};
use crate::{
    game::{
        Board, Cell, Clocks, Game, Mark, Name, Opening, ParseCellError, Rules, Seat, Seats, Setup,
        Size, Stage,
    },
    record::{
        Given, Heading, MoveFault, Record, RecordError, Summary, colour, play, result, rule_name,
    },
    text::excerpt,
};

/// What each set-up property puts in its cells.
const SET_UPS: [(&str, Option<Mark>); 3] =
    [("AB", Some(Mark::X)), ("AW", Some(Mark::O)), ("AE", None)];
/// Gomoku Quest keeps the opening's stones in these.
const HIDDEN_STONES: [&str; 3] = ["QPR", "QSLB", "QSLW"];

/// The game of the main line. The board decides its result; `RE` counts only where it does not.
pub fn parse(text: &str, given: Given) -> Result<Record, RecordError> {
    let mut properties = main_line(text).peekable();
    let root = Root::read(&mut properties)?;
    let Summary { rules, mut outcome, seats, practice, date, .. } = root.summary(given)?;
    let first_mover = properties.peek().and_then(|next| mover(next.as_ref().ok()?));
    let mut game = start(root.setup(rules, first_mover, given)?)?;
    let stage = root.parsed("TTS")?;
    if stage == Some(Stage::Settled) {
        game.skip_opening();
    }
    for property in properties {
        let property = property?;
        if let Some(cell) = move_in(&game, property).transpose() {
            play(&mut game, cell)?;
        }
        check_place(&game, &property)?;
        if stage == Some(Stage::Five) {
            game.extend_offer();
        }
        if property.is("RE") {
            outcome = result::parse(property.value);
        }
    }
    root.restore_undone(&mut game)?;
    if let Some(prescribed) = root.parsed("TTO")? {
        game.prescribe(prescribed);
    }
    if let Some(claim) = outcome
        && game.undone().next().is_none()
    {
        game.end(result::off_the_board(claim));
    }
    Ok(Record {
        game,
        seats,
        clocks: root.clocks(seats)?,
        practice,
        date,
        remote_id: root.parsed("TTG")?,
    })
}

/// A file that we wrote says how it stands, so it is read no further than its first move.
pub fn summary(text: &str) -> Result<Summary, RecordError> {
    let root = Root::read(&mut main_line(text).peekable())?;
    if root.is_signed() && text.trim_end().ends_with(')') {
        root.summary(Given::default())
    } else {
        Ok(parse(text, Given::default())?.summary())
    }
}

/// An editor writes a side to move even into a finished diagram, where it means nothing.
fn start(setup: Setup) -> Result<Game, RecordError> {
    let turned = Setup { to_move: setup.to_move.other(), board: setup.board.clone() };
    Ok(Game::from_setup(setup).or_else(|_| Game::from_setup(turned))?)
}

pub(super) fn is_set_up(property: &Property) -> bool {
    SET_UPS.iter().any(|(name, _)| property.is(name))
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

/// The move that a property makes, if it makes one.
pub(super) fn move_in(game: &Game, property: Property) -> Result<Option<Cell>, MoveFault> {
    let (turn, size) = (game.to_move(), game.rules().size());
    let passes = match mover(&property) {
        Some(mark) => mark != turn || is_pass(property.value, size),
        None => property.is("PL") && side("PL", property.value).is_ok_and(|mark| mark != turn),
    };
    if passes {
        return Err(MoveFault::OutOfTurn(turn));
    }
    mover(&property).map(|_| cell(property.value, size)).transpose()
}

/// Refuses what may stand only before the first move, or nowhere.
pub(super) fn check_place(game: &Game, property: &Property) -> Result<(), RecordError> {
    check_readable(property)?;
    if property.is("PL") {
        side("PL", property.value)?;
    }
    if is_set_up(property) {
        return Err(RecordError::LateSetUp);
    }
    let is_rule = |rule| rule == game.rules().rule();
    if property.is("RU") && !rule_name::parse(property.value)?.is_none_or(is_rule) {
        return Err(RecordError::LateRule(excerpt(property.value)));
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
    fn read(
        properties: &mut Peekable<impl Iterator<Item = Result<Property<'a>, RecordError>>>,
    ) -> Result<Self, RecordError> {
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
        // Gomoku is 4, but programs that play it also write 1 and 5.
        if let Some(game) = self.parsed::<u32>("GM")?.filter(|game| ![1, 4, 5].contains(game)) {
            return Err(RecordError::OtherRule(format!("GM[{game}]")));
        }
        let mut stated = Given {
            size: self.value("SZ").map(|size| size.replace(':', "x").parse()).transpose()?,
            win: self.parsed("TTK")?,
            opening: self.value("TTS").map(|_| Opening::Swap2),
            ..Given::default()
        };
        for name in self.values("RU") {
            stated.rule = rule_name::parse(name)?.or(stated.rule);
        }
        let is_analysis = self.value("TTA").is_some();
        Ok(Summary {
            rules: given.rules(stated)?,
            is_analysis,
            outcome: self.value("RE").and_then(result::parse),
            seats: self.seats()?,
            practice: self.value("TTP").is_some(),
            // Other programs also write a year alone, or several days.
            // An analysis is not listed under the day of the game that it studies.
            date: self.value("DT").and_then(|date| date.parse().ok()).filter(|_| !is_analysis),
        })
    }

    fn is_signed(&self) -> bool {
        self.value("AP").is_some_and(is_our_application)
    }

    fn seats(&self) -> Result<Seats, RecordError> {
        let colour = |name| self.value(name).map(|value| side(name, value)).transpose();
        let mut seats = match (colour("TTC")?, self.value("TTG")) {
            (None, _) => Seats::against(Seat::Person, colour("TTF")?.unwrap_or(Mark::X)),
            (Some(other), Some(_)) => Seats::against(Seat::Remote, other.other()),
            (Some(other), None) => {
                let computer = self.parsed("TTL")?.map_or(Seat::Engine, Seat::Computer);
                return Ok(Seats::against(computer, other.other()));
            }
        };
        // Another program's players are in the heading, at any length.
        if self.is_signed() && self.value("TTA").is_none() {
            for (mark, tag) in Mark::BOTH.into_iter().zip(Heading::PLAYERS) {
                let text = self.0.iter().find(|property| property.is(tag.sgf)).map(Property::text);
                let text = text.filter(|text| *text != Heading::nameless(mark)).unwrap_or_default();
                seats.names.0[seats.player(mark) as usize] = Name::parse(&text).unwrap_or(None);
            }
        }
        Ok(seats)
    }

    fn clocks(&self, seats: Seats) -> Result<Option<Clocks>, RecordError> {
        let Some(mut clocks) = self.parsed("TTT")?.map(Clocks::new) else { return Ok(None) };
        for (mark, name) in [(Mark::X, "TTB"), (Mark::O, "TTW")] {
            if let Some(left) = self.parsed(name)? {
                clocks.set(seats.player(mark), Duration::from_millis(left));
            }
        }
        Ok(Some(clocks))
    }

    /// The side to move is `PL`'s, or else the first move's, or else as for a diagram.
    fn setup(
        &self,
        rules: Rules,
        first_mover: Option<Mark>,
        given: Given,
    ) -> Result<Setup, RecordError> {
        let stated = self.values("PL").last().map(|value| side("PL", value)).transpose()?;
        given.setup(self.board(rules)?, stated.or(first_mover))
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
