//! A game as a reader studies it: who played it, and its tree of variations and comments.

use super::{Record, result};
use crate::{
    game::{Game, Mark, Outcome, Seat, Tree},
    text::printable,
};

// What a record calls those who are not people, in every language.
const ENGINE: &str = "Another engine";
const COMPUTER: &str = "Computer";

/// It displays as SGF.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Study {
    pub tree: Tree,
    pub heading: Heading,
}

impl Study {
    /// One line of moves, and nothing known about it.
    pub fn of(game: &Game) -> Self {
        Self { tree: Tree::of(game), heading: Heading::default() }
    }
}

/// One fact of a heading, and its name in each format.
#[derive(Clone, Copy)]
pub struct Tag {
    index: usize,
    pub(super) sgf: &'static str,
    pub(super) pgn: &'static str,
}

/// Who played a side.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Contestant<'a> {
    Named(&'a str),
    /// The computer or another engine, which each language names in its own way.
    Seated(Seat),
}

/// What a record says about a game, in its own words. Each fact is one line, and safe to show.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Heading([Option<String>; Heading::TAGS.len()]);

impl Heading {
    /// X's and O's.
    pub const PLAYERS: [Tag; 2] =
        [Tag { index: 0, sgf: "PB", pgn: "black" }, Tag { index: 1, sgf: "PW", pgn: "white" }];
    pub const EVENT: Tag = Tag { index: 2, sgf: "EV", pgn: "event" };
    pub const DATE: Tag = Tag { index: 3, sgf: "DT", pgn: "date" };
    pub const RESULT: Tag = Tag { index: 4, sgf: "RE", pgn: "result" };
    pub(super) const TAGS: [Tag; 5] =
        [Self::PLAYERS[0], Self::PLAYERS[1], Self::EVENT, Self::DATE, Self::RESULT];

    /// That of a game played here.
    pub fn of(record: &Record) -> Self {
        let mut heading = Self::default();
        for (mark, tag) in Mark::BOTH.into_iter().zip(Self::PLAYERS) {
            let name = match record.seats.of(mark) {
                Seat::Person | Seat::Remote => {
                    let name = record.seats.name(record.seats.player(mark));
                    name.map_or_else(|| Self::nameless(mark), |name| name.to_string())
                }
                Seat::Engine => ENGINE.into(),
                Seat::Computer(level) => format!("{COMPUTER} ({level})"),
            };
            heading.set(tag, &name);
        }
        if let Some(date) = record.date {
            heading.set(Self::DATE, &date.to_string());
        }
        heading.set_outcome(record.game.outcome());
        heading
    }

    pub(super) fn nameless(mark: Mark) -> String {
        format!("Player {mark}")
    }

    /// None for someone with no name.
    pub fn contestant(&self, mark: Mark) -> Option<Contestant<'_>> {
        let name = self.get(Self::PLAYERS[mark.index()])?;
        let level = name.strip_prefix(COMPUTER).and_then(|rest| rest.strip_circumfix(" (", ")"));
        match level.and_then(|level| level.parse().ok()) {
            Some(level) => Some(Contestant::Seated(Seat::Computer(level))),
            None if name == ENGINE => Some(Contestant::Seated(Seat::Engine)),
            None if name == Self::nameless(mark) => None,
            None => Some(Contestant::Named(name)),
        }
    }

    pub fn get(&self, tag: Tag) -> Option<&str> {
        self.0[tag.index].as_deref()
    }

    /// Formats fill an unknown fact with signs such as `?` and `*`, which are dropped.
    pub fn set(&mut self, tag: Tag, text: &str) {
        let line = printable(&text.trim().replace('\n', " "));
        self.0[tag.index] = line.contains(char::is_alphanumeric).then_some(line);
    }

    pub fn set_outcome(&mut self, outcome: Option<Outcome>) {
        self.0[Self::RESULT.index] = outcome.map(result::write);
    }

    /// The result, if it is in a form that we know.
    pub fn outcome(&self) -> Option<Outcome> {
        result::parse(self.get(Self::RESULT)?)
    }
}
