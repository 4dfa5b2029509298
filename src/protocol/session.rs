//! What our engine answers to each line from a manager.

use std::{
    collections::BTreeMap,
    time::{Duration, Instant},
};

use rand::rngs::Xoshiro256PlusPlus;

use super::{
    command::{Command, Place, Refusal},
    lines::{LONGEST_LINE, Line},
    numbers,
};
use crate::{
    engine::{Engine, Limits},
    game::{Board, Cell, Game, Level, Mark, Rules, Setup, Size},
    text::excerpt,
};

/// Kept back from each turn, for the reply to travel.
const TURN_RESERVE: Duration = Duration::from_millis(4);
/// Kept back from the match, for the moves that follow once time is short.
const MATCH_RESERVE: Duration = Duration::from_millis(100);
/// A move gets this part of the match time that is left.
const MOVES_AHEAD: u32 = 20;
/// Memory that the program needs beside its tables.
const BASE_MEMORY: usize = 8 << 20;

/// The protocol knows only whose a stone is, and under our rules the colours play alike.
const OWN: Mark = Mark::X;
const OTHER: Mark = Mark::O;

/// How to play.
pub struct Brain {
    /// K, if not the protocol's 5.
    pub win: Option<usize>,
    pub level: Level,
    /// For each move, until the manager sets others.
    pub limits: Limits,
    pub rng: Xoshiro256PlusPlus,
}

pub struct Session {
    brain: Brain,
    engine: Engine,
    /// None before `START`.
    board: Option<Board>,
    /// The stones read since `BOARD`, or the first fault among them.
    listing: Option<Result<Board, Refusal>>,
    /// The numbers that `INFO` has given, or its faulty texts, by key.
    info: BTreeMap<&'static str, Result<i64, String>>,
    /// Our thinking since the game began, or since `time_left` was last given.
    used: Duration,
}

impl Session {
    pub fn new(brain: Brain) -> Self {
        Self {
            brain,
            engine: Engine::default(),
            board: None,
            listing: None,
            info: BTreeMap::new(),
            used: Duration::ZERO,
        }
    }

    /// The reply to one line, if it has one.
    pub fn answer(&mut self, line: &Line) -> Option<String> {
        let text = match line {
            Line::Text(text) => Ok(text.as_str()),
            Line::TooLong => Err(Refusal::Error(format!("a line is over {LONGEST_LINE} bytes"))),
        };
        let reply = match self.listing.take() {
            Some(board) if text.as_ref().is_ok_and(|text| text.eq_ignore_ascii_case("DONE")) => {
                board.and_then(|board| self.reply(board)).map(Some)
            }
            Some(board) => {
                self.listing = Some(board.and_then(|board| with_listed(board, text?)));
                Ok(None)
            }
            None => text.and_then(Command::parse).and_then(|command| self.obey(command)),
        };
        reply.unwrap_or_else(|refusal| Some(refusal.to_string()))
    }

    fn obey(&mut self, command: Command) -> Result<Option<String>, Refusal> {
        let reply = match command {
            Command::Start([width, height]) => {
                let size = Size::new(width, height).map_err(Refusal::because)?;
                let win = self.brain.win.unwrap_or(size.longer_side().min(Rules::GOMOKU.win()));
                self.start(Rules::new(size, win).map_err(Refusal::because)?)
            }
            Command::Restart => self.start(self.board()?.rules()),
            Command::Begin => self.reply(self.board()?)?,
            Command::Turn(place) => self.reply(with_stone(self.board()?, place, OTHER)?)?,
            Command::TakeBack(place) => {
                self.board = Some(without_stone(self.board()?, place)?);
                "OK".into()
            }
            Command::About => {
                format!("name=\"tictactoe\", version=\"{}\"", env!("CARGO_PKG_VERSION"))
            }
            Command::Board => {
                self.listing = Some(self.board().map(|board| Board::new(board.rules())));
                return Ok(None);
            }
            Command::Info(key, value) => {
                self.note(&key, value);
                return Ok(None);
            }
            Command::End => return Ok(None),
        };
        Ok(Some(reply))
    }

    fn start(&mut self, rules: Rules) -> String {
        // What was left of the last game's time says nothing about this one's.
        if !std::mem::take(&mut self.used).is_zero() {
            self.info.remove("time_left");
        }
        self.board = Some(Board::new(rules));
        "OK".into()
    }

    fn board(&self) -> Result<Board, Refusal> {
        self.board.clone().ok_or_else(|| Refusal::because("there is no board before START"))
    }

    fn note(&mut self, key: &str, value: &str) {
        const KEYS: [&str; 5] =
            ["timeout_turn", "timeout_match", "time_left", "max_memory", "rule"];
        if let Some(key) = KEYS.into_iter().find(|&known| known == key) {
            self.info.insert(key, value.parse().map_err(|_| excerpt(value)));
        }
        if key == "time_left" {
            self.used = Duration::ZERO;
        }
    }

    /// A number from `INFO`, at least 0. A faulty one is reported once, and then forgotten.
    fn number(&mut self, key: &str) -> Result<Option<u64>, Refusal> {
        let number = self.info.get(key).cloned().transpose().map_err(|text| {
            self.info.remove(key);
            Refusal::Error(format!("INFO {key} needs a number, not \"{text}\""))
        })?;
        Ok(number.map(|number| number.max(0).cast_unsigned()))
    }

    pub fn limits(&mut self) -> Result<Limits, Refusal> {
        if let Some(rule @ 1..) = self.number("rule")? {
            return Err(Refusal::Error(format!(
                "rule {rule} is not played; only 0, five or more in a row"
            )));
        }
        let mut limits = self.brain.limits.clone();
        if let Some(turn) = self.number("timeout_turn")? {
            limits.time = Duration::from_millis(turn).mul_f32(0.99).saturating_sub(TURN_RESERVE);
        }
        let whole = self.number("timeout_match")?;
        if let Some(left) = self.number("time_left")?.or(whole).filter(|_| whole != Some(0)) {
            let left = Duration::from_millis(left).saturating_sub(self.used + MATCH_RESERVE);
            limits.time = limits.time.min(left / MOVES_AHEAD);
        }
        if let Some(bytes @ 1..) = self.number("max_memory")? {
            limits.memory = limits
                .memory
                .min(usize::try_from(bytes).unwrap_or(usize::MAX).saturating_sub(BASE_MEMORY));
        }
        Ok(limits)
    }

    /// Our move on this board. A refusal leaves the old board as it was.
    fn reply(&mut self, mut board: Board) -> Result<String, Refusal> {
        let started = Instant::now();
        let limits = self.limits()?;
        let game = Game::from_setup(Setup { board: board.clone(), to_move: OWN }).ok();
        let Brain { level, rng, .. } = &mut self.brain;
        let cell = game.and_then(|game| self.engine.choose(&game, *level, &limits, rng));
        let cell = cell.ok_or_else(|| Refusal::because("the game is over"))?;
        let (x, y) = board.size().place_from_top(cell);
        board.set(cell, Some(OWN));
        self.board = Some(board);
        self.used += started.elapsed();
        Ok(format!("{x},{y}"))
    }
}

fn cell(board: &Board, [x, y]: Place) -> Result<Cell, Refusal> {
    let cell = board.size().cell_from_top(x, y);
    cell.ok_or_else(|| Refusal::Error(format!("{x},{y} is off the board")))
}

fn with_stone(mut board: Board, place @ [x, y]: Place, mark: Mark) -> Result<Board, Refusal> {
    let cell = cell(&board, place)?;
    if board.get(cell).is_some() {
        return Err(Refusal::Error(format!("{x},{y} is taken")));
    }
    board.set(cell, Some(mark));
    Ok(board)
}

fn without_stone(mut board: Board, place @ [x, y]: Place) -> Result<Board, Refusal> {
    let cell = cell(&board, place)?;
    if board.get(cell).is_none() {
        return Err(Refusal::Error(format!("{x},{y} is empty")));
    }
    board.set(cell, None);
    Ok(board)
}

fn with_listed(board: Board, line: &str) -> Result<Board, Refusal> {
    match numbers(line) {
        Some([x, y, 1]) => with_stone(board, [x, y], OWN),
        Some([x, y, 2]) => with_stone(board, [x, y], OTHER),
        _ => Err(Refusal::Error(format!("a stone is x,y,1 or x,y,2, not \"{}\"", excerpt(line)))),
    }
}
