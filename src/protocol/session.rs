//! What our engine answers to each line from a manager.

use std::{
    collections::BTreeMap,
    time::{Duration, Instant},
};

use rand::rngs::Xoshiro256PlusPlus;

use super::{
    command::{Command, Refusal},
    lines::{LONGEST_LINE, Line},
    places, rule_number,
    stones::{Owner, Stones},
};
use crate::{
    engine::{Clock, Engine, Limits, Proof, Thought, Verdict},
    game::{Game, Level, Rule, Rules, Size, Turn},
    text::{excerpt, listed},
};

/// Kept back from each turn, for the reply to travel.
const TURN_RESERVE: Duration = Duration::from_millis(4);
/// A twentieth of the turn is kept back too, up to this, for a busy machine's scheduler.
const BUSY_RESERVE: Duration = Duration::from_millis(40);
/// Memory that the program needs beside its tables.
const BASE_MEMORY: usize = 8 << 20;

const OVER: &str = "the game is over";

/// How to play.
pub struct Brain {
    /// K, if not the protocol's 5.
    pub win: Option<usize>,
    /// Until the manager names another.
    pub rule: Rule,
    pub level: Level,
    /// For each move, until the manager sets others.
    pub limits: Limits,
    pub rng: Xoshiro256PlusPlus,
}

/// A command whose stones follow, up to `DONE`.
#[derive(Clone, Copy)]
enum Listing {
    Board,
    YxBoard,
    Swap2Board,
}

pub struct Session {
    brain: Brain,
    engine: Engine,
    /// None before `START`.
    stones: Option<Stones>,
    /// The stones read since a listing began, or the first fault among them.
    listing: Option<(Listing, Result<Stones, Refusal>)>,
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
            stones: None,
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
            Some((listing, stones))
                if text.as_ref().is_ok_and(|text| text.eq_ignore_ascii_case("DONE")) =>
            {
                stones.and_then(|stones| self.finish(listing, stones))
            }
            Some((listing, stones)) => {
                let stones = stones.and_then(|stones| match listing {
                    Listing::Board | Listing::YxBoard => stones.with_listed(text?),
                    Listing::Swap2Board => stones.with_offered(text?),
                });
                self.listing = Some((listing, stones));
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
            Command::Restart => self.start(self.stones()?.rules),
            Command::Begin => self.reply(&self.stones()?)?,
            Command::Turn(place) => self.reply(&self.stones()?.with(place, Owner::Opponent)?)?,
            Command::TakeBack(place) => {
                self.stones = Some(self.stones()?.without(place)?);
                "OK".into()
            }
            Command::About => {
                format!("name=\"tictactoe\", version=\"{}\"", env!("CARGO_PKG_VERSION"))
            }
            Command::Board => return Ok(self.begin(Listing::Board)),
            Command::YxBoard => return Ok(self.begin(Listing::YxBoard)),
            Command::Swap2Board => return Ok(self.begin(Listing::Swap2Board)),
            Command::Info(key, value) => {
                self.note(&key, value);
                return Ok(None);
            }
            Command::End => return Ok(None),
        };
        Ok(Some(reply))
    }

    fn begin(&mut self, listing: Listing) -> Option<String> {
        self.listing = Some((listing, self.stones().map(|stones| Stones::none(stones.rules))));
        None
    }

    fn finish(&mut self, listing: Listing, stones: Stones) -> Result<Option<String>, Refusal> {
        match listing {
            Listing::Board => self.reply(&stones).map(Some),
            Listing::YxBoard => {
                self.stones = Some(stones);
                Ok(None)
            }
            Listing::Swap2Board => {
                let offer = stones.offer(self.rules(&stones)?)?;
                self.take_turn(offer).map(Some)
            }
        }
    }

    fn start(&mut self, rules: Rules) -> String {
        // What was left of the last game's time says nothing about this one's.
        if !std::mem::take(&mut self.used).is_zero() {
            self.info.remove("time_left");
        }
        self.stones = Some(Stones::none(rules));
        "OK".into()
    }

    fn stones(&self) -> Result<Stones, Refusal> {
        self.stones.clone().ok_or_else(|| Refusal::because("there is no board before START"))
    }

    fn note(&mut self, key: &str, value: &str) {
        const KEYS: [&str; 7] = [
            "timeout_turn",
            "timeout_match",
            "time_left",
            "max_memory",
            "max_node",
            "max_depth",
            "rule",
        ];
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

    fn rules(&mut self, stones: &Stones) -> Result<Rules, Refusal> {
        let told = self.number("rule")?.map(rule_number::rule).transpose();
        let rule = told.map_err(Refusal::Error)?.unwrap_or(self.brain.rule);
        stones.rules.under(rule).map_err(Refusal::because)
    }

    pub fn limits(&mut self) -> Result<Limits, Refusal> {
        let mut limits = self.brain.limits.clone();
        if let Some(turn) = self.number("timeout_turn")? {
            let turn = Duration::from_millis(turn);
            limits.time = turn.saturating_sub(TURN_RESERVE + BUSY_RESERVE.min(turn / 20));
        }
        let whole = self.number("timeout_match")?;
        if let Some(left) = self.number("time_left")?.or(whole).filter(|_| whole != Some(0)) {
            let left = Duration::from_millis(left).saturating_sub(self.used);
            limits = limits.on_clock(Clock { left, increment: Duration::ZERO });
        }
        if let Some(nodes @ 1..) = self.number("max_node")? {
            limits.nodes = nodes;
        }
        if let Some(depth @ 1..) = self.number("max_depth")? {
            limits.depth = depth.try_into().unwrap_or(u8::MAX);
        }
        if let Some(bytes @ 1..) = self.number("max_memory")? {
            limits.memory = limits
                .memory
                .min(usize::try_from(bytes).unwrap_or(usize::MAX).saturating_sub(BASE_MEMORY));
        }
        Ok(limits)
    }

    /// Our move among these stones. A refusal leaves the old ones as they were.
    fn reply(&mut self, stones: &Stones) -> Result<String, Refusal> {
        let game = stones.game(self.rules(stones)?);
        self.take_turn(game.ok_or_else(|| Refusal::because(OVER))?)
    }

    fn take_turn(&mut self, mut game: Game) -> Result<String, Refusal> {
        let started = Instant::now();
        let limits = self.limits()?;
        let Brain { level, rng, .. } = &mut self.brain;
        let turn = self.engine.turn(&game, *level, &limits, rng);
        let turn = turn.ok_or_else(|| Refusal::because(OVER))?;
        game.take_turn(&turn);
        // After an offer the sides are not known, and the manager goes on with `BOARD`.
        self.stones = Some(Stones::of(&game, game.to_move().other()));
        self.used += started.elapsed();
        let answer = match turn {
            Turn::TakeX => "SWAP".into(),
            _ => places(game.rules().size(), turn.cells()),
        };
        let report = self.engine.take_thought().map(|thought| message(&thought, started.elapsed()));
        Ok(report.unwrap_or_default() + &answer)
    }
}

/// A search in the form that managers and Yixin's clients parse, with its line end.
fn message(Thought { analysis, nodes, line }: &Thought, time: Duration) -> String {
    let value = match analysis.verdict {
        Verdict::Proved(Proof::Win(plies)) => format!("+M{plies}"),
        Verdict::Proved(Proof::Loss(plies)) => format!("-M{plies}"),
        Verdict::Proved(Proof::Draw) => "0".into(),
        Verdict::Estimated(estimate) => estimate.points().to_string(),
    };
    let (depth, time, line) = (analysis.depth, time.as_millis(), listed(line));
    let speed = u128::from(*nodes) / time.max(1);
    format!("MESSAGE depth {depth}-{depth} ev {value} n {nodes} n/ms {speed} tm {time} pv {line}\n")
}
