//! Plays for a Gomocup manager.

use std::{
    collections::BTreeMap,
    io::{self, BufRead, Write},
    sync::mpsc::{self, SyncSender},
    thread,
    time::{Duration, Instant},
};

use rand::rngs::Xoshiro256PlusPlus;

use super::{
    command::{Command, Place, Refusal},
    lines, numbers,
};
use crate::{
    engine::{Engine, Limits, Stop},
    game::Level,
    game::{Cell, Game, Rules, Size},
    text::excerpt,
};

/// How long a move may go on after `END`, which allows a second.
const LAST_THOUGHT: Duration = Duration::from_millis(800);
/// Kept back from each turn, for the reply to travel.
const TURN_RESERVE: Duration = Duration::from_millis(4);
/// Kept back from the match, for the moves that follow once time is short.
const MATCH_RESERVE: Duration = Duration::from_millis(100);
/// A move gets this part of the match time that is left.
const MOVES_AHEAD: u32 = 20;
/// Memory that the program needs beside its tables.
const BASE_MEMORY: usize = 8 << 20;

/// How to play.
pub struct Player {
    /// K, if not the protocol's 5.
    pub win: Option<usize>,
    /// How well.
    pub level: Level,
    /// For each move, until the manager sets others.
    pub limits: Limits,
    /// For the level's whims.
    pub rng: Xoshiro256PlusPlus,
}

/// Answers commands until `END` or the end of input.
pub fn serve(
    player: Player,
    input: impl BufRead + Send + 'static,
    mut output: impl Write,
) -> io::Result<()> {
    let (sender, commands) = mpsc::sync_channel(0);
    let stop = player.limits.stop.clone();
    thread::spawn(move || read_ahead(input, sender, &stop));
    let mut session = Session::new(player);
    for line in commands.into_iter().flatten() {
        if let Some(reply) = session.answer(&line) {
            writeln!(output, "{reply}")?;
            output.flush()?;
        }
    }
    Ok(())
}

/// Reads one command ahead, so that `END` can cut a long move short. A board's stones go over
/// together, since each hand-over between threads costs more than its line.
fn read_ahead(input: impl BufRead, sender: SyncSender<Vec<String>>, stop: &Stop) {
    const MOST_LINES: usize = Size::LONGEST * Size::LONGEST + 2;
    let mut batch = Vec::new();
    for line in lines(input).filter(|line| !line.is_empty()) {
        if Command::parse(&line) == Ok(Command::End) {
            drop(sender);
            thread::sleep(LAST_THOUGHT);
            return stop.raise();
        }
        let done = line.eq_ignore_ascii_case("DONE");
        batch.push(line);
        let listing =
            Command::parse(&batch[0]) == Ok(Command::Board) && !done && batch.len() < MOST_LINES;
        if !listing && sender.send(std::mem::take(&mut batch)).is_err() {
            return;
        }
    }
}

/// Our stones and the opponent's. Who is X follows from their numbers.
#[derive(Clone, Default)]
struct Stones {
    own: Vec<Cell>,
    other: Vec<Cell>,
}

pub(super) struct Session {
    player: Player,
    engine: Engine,
    rules: Option<Rules>,
    stones: Stones,
    /// The stones read since `BOARD`, or the first fault among them.
    listing: Option<Result<Stones, Refusal>>,
    /// The numbers that `INFO` has given, or its faulty texts, by key.
    info: BTreeMap<&'static str, Result<i64, String>>,
    /// Our thinking since the game began, or since `time_left` was last given.
    used: Duration,
}

impl Session {
    pub fn new(player: Player) -> Self {
        let (engine, stones) = Default::default();
        Self {
            player,
            engine,
            rules: None,
            stones,
            listing: None,
            info: BTreeMap::new(),
            used: Duration::ZERO,
        }
    }

    /// The reply to one line, if it has one.
    pub fn answer(&mut self, line: &str) -> Option<String> {
        let reply = match self.listing.take() {
            Some(stones) if line.eq_ignore_ascii_case("DONE") => {
                stones.and_then(|stones| self.reply(stones)).map(Some)
            }
            Some(stones) => {
                self.listing = Some(stones.and_then(|stones| self.with_listed(stones, line)));
                Ok(None)
            }
            None => Command::parse(line).and_then(|command| self.obey(command)),
        };
        reply.unwrap_or_else(|refusal| Some(refusal.to_string()))
    }

    fn obey(&mut self, command: Command) -> Result<Option<String>, Refusal> {
        match command {
            Command::Start([width, height]) => {
                let size = Size::new(width, height).map_err(Refusal::because)?;
                let win = self.player.win.unwrap_or(size.longer_side().min(Rules::GOMOKU.win()));
                self.rules = Some(Rules::new(size, win).map_err(Refusal::because)?);
                return self.obey(Command::Restart);
            }
            Command::Restart => {
                self.rules()?;
                (self.stones, self.used) = Default::default();
            }
            Command::Begin => return self.reply(self.stones.clone()).map(Some),
            Command::Turn(place) => {
                let mut stones = self.stones.clone();
                stones.other.push(self.free_cell(&stones, place)?);
                return self.reply(stones).map(Some);
            }
            Command::TakeBack(place) => self.take_back(place)?,
            Command::Board => {
                self.listing = Some(Ok(Stones::default()));
                return Ok(None);
            }
            Command::Info(key, value) => {
                self.note(&key, value);
                return Ok(None);
            }
            Command::About => {
                return Ok(Some(format!(
                    "name=\"tictactoe\", version=\"{}\"",
                    env!("CARGO_PKG_VERSION")
                )));
            }
            Command::End => return Ok(None),
        }
        Ok(Some("OK".into()))
    }

    fn rules(&self) -> Result<Rules, Refusal> {
        self.rules.ok_or_else(|| Refusal::because("there is no board before START"))
    }

    fn cell(&self, [x, y]: Place) -> Result<Cell, Refusal> {
        self.rules()?
            .size()
            .cell_from_top(x, y)
            .ok_or_else(|| Refusal::Error(format!("{x},{y} is off the board")))
    }

    fn free_cell(&self, stones: &Stones, place @ [x, y]: Place) -> Result<Cell, Refusal> {
        let cell = self.cell(place)?;
        let taken = stones.own.contains(&cell) || stones.other.contains(&cell);
        if taken { Err(Refusal::Error(format!("{x},{y} is taken"))) } else { Ok(cell) }
    }

    fn take_back(&mut self, place @ [x, y]: Place) -> Result<(), Refusal> {
        let cell = self.cell(place)?;
        if self.free_cell(&self.stones, place).is_ok() {
            return Err(Refusal::Error(format!("{x},{y} is empty")));
        }
        self.stones.own.retain(|&stone| stone != cell);
        self.stones.other.retain(|&stone| stone != cell);
        Ok(())
    }

    fn with_listed(&self, mut stones: Stones, line: &str) -> Result<Stones, Refusal> {
        let Some([x, y, who @ (1 | 2)]) = numbers(line) else {
            return Err(Refusal::Error(format!(
                "a stone is x,y,1 or x,y,2, not \"{}\"",
                excerpt(line)
            )));
        };
        let cell = self.free_cell(&stones, [x, y])?;
        if who == 1 { &mut stones.own } else { &mut stones.other }.push(cell);
        Ok(stones)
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

    fn limits(&mut self) -> Result<Limits, Refusal> {
        if let Some(rule @ 1..) = self.number("rule")? {
            return Err(Refusal::Error(format!(
                "rule {rule} is not played; only 0, five or more in a row"
            )));
        }
        let mut limits = self.player.limits.clone();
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

    /// Our move against these stones. A refusal leaves the board as it was.
    fn reply(&mut self, mut stones: Stones) -> Result<String, Refusal> {
        let started = Instant::now();
        let (rules, limits) = (self.rules()?, self.limits()?);
        let (first, second) = match stones.other.len().checked_sub(stones.own.len()) {
            Some(0) => (&stones.own, &stones.other),
            Some(1) => (&stones.other, &stones.own),
            _ => {
                let (own, other) = (stones.own.len(), stones.other.len());
                return Err(Refusal::Error(format!(
                    "it cannot be my turn with {own} stones against {other}"
                )));
            }
        };
        let mut game = Game::new(rules);
        // Every cell is free and on the board, so only the end of the game refuses one.
        _ = (0..first.len() + second.len())
            .map(|ply| [first, second][ply % 2][ply / 2])
            .try_for_each(|cell| game.play(cell));
        let cell = self.engine.choose(&game, self.player.level, &limits, &mut self.player.rng);
        let cell = cell.ok_or_else(|| Refusal::because("the game is over"))?;
        stones.own.push(cell);
        self.stones = stones;
        self.used += started.elapsed();
        let (x, y) = rules.size().place_from_top(cell);
        Ok(format!("{x},{y}"))
    }
}
