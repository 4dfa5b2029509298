//! Asks another Gomocup engine for its moves, as a manager does.

use std::time::{Duration, Instant};

use super::{RivalCommand, RivalError, keyword, numbers, process::Process};
use crate::{
    engine::Limits,
    game::{Cell, Game, Mark, Rules},
    text::{excerpt, system_message},
};

/// How long an engine may take to load.
const START_TIME: Duration = Duration::from_secs(10);
/// How long to wait for `ABOUT`, which some engines pass over in silence.
const ABOUT_TIME: Duration = Duration::from_millis(200);
/// The same for `RESTART`, which may have tables to clear.
const RESTART_TIME: Duration = Duration::from_secs(1);
/// How far past its time an engine may go before it counts as hung.
const GRACE: Duration = Duration::from_secs(3);
/// Some engines, Rapfi among them, lose a command that comes right after their move.
const BREATH: Duration = Duration::from_millis(15);
/// The protocol's `time_left` for a match with no limit.
const UNLIMITED: i32 = i32::MAX;

/// Another engine. It is started when needed, and afresh after any fault.
pub struct Rival {
    command: RivalCommand,
    /// From its answer to `ABOUT`.
    name: Option<String>,
    running: Option<Running>,
}

struct Running {
    process: Process,
    /// The game as the engine knows it.
    known: Game,
    /// The time for a move that it was last told.
    told_time: Option<Duration>,
    /// From its answer to `ABOUT`, whenever that comes.
    name: Option<String>,
    /// When it may be asked again.
    rested: Instant,
}

/// What an engine says that is not a `MESSAGE`, a `DEBUG` or other chatter.
enum Reply {
    Ok,
    Move(String),
    Suggest(String),
    Error(String),
    Unknown(String),
}

impl Reply {
    fn parse(line: &str) -> Option<Self> {
        let (word, rest) = keyword(line);
        let is_place = line.split_once(',').is_some_and(|(x, _)| x.trim().parse::<i64>().is_ok());
        Some(match word.trim_end_matches(':') {
            "OK" => Self::Ok,
            "SUGGEST" => Self::Suggest(rest.into()),
            "ERROR" => Self::Error(excerpt(line)),
            "UNKNOWN" => Self::Unknown(excerpt(line)),
            _ if is_place => Self::Move(line.into()),
            _ => return None,
        })
    }
}

impl Rival {
    /// A rival that is not running yet.
    pub const fn new(command: RivalCommand) -> Self {
        Self { command, name: None, running: None }
    }

    /// The name that it gave itself, safe to show.
    pub fn name(&self) -> Option<&str> {
        self.name.as_deref()
    }

    /// Starts it on a board, unless it is running on that board.
    pub fn start(&mut self, rules: Rules, limits: &Limits) -> Result<(), RivalError> {
        self.running = Some(self.take_running(rules, limits)?);
        Ok(())
    }

    /// Its move, which is legal, and the time from the request to the reply.
    pub fn choose(&mut self, game: &Game, limits: &Limits) -> Result<(Cell, Duration), RivalError> {
        let mut running = self.take_running(game.rules(), limits)?;
        std::thread::sleep(running.rested.saturating_duration_since(Instant::now()));
        let turn = running.one_move_behind(game);
        // An engine may add the stones of `BOARD` to those that it has.
        if turn.is_none() && running.known.board().stones() > 0 {
            match running.restart(limits) {
                Ok(()) => {}
                Err(RivalError::Stopped) => return Err(RivalError::Stopped),
                Err(_) => {
                    drop(running);
                    running = self.take_running(game.rules(), limits)?;
                }
            }
        }
        running.tell_limits(limits.time);
        let asked = Instant::now();
        running.process.send(&request(game, turn));
        let cell = running.wait_for_move(game, limits);
        self.name = running.name.take().or(self.name.take());
        let cell = cell?;
        running.known = game.on_the_board();
        running.known.play(cell).map_err(|_| RivalError::Illegal(place(game, cell)))?;
        running.rested = Instant::now() + BREATH;
        self.running = Some(running);
        Ok((cell, asked.elapsed()))
    }

    fn take_running(&mut self, rules: Rules, limits: &Limits) -> Result<Running, RivalError> {
        if let Some(running) = self.running.take().filter(|running| running.known.rules() == rules)
        {
            return Ok(running);
        }
        let process = Process::spawn(&self.command)
            .map_err(|error| RivalError::Start(system_message(&error)))?;
        let (known, rested) = (Game::new(rules), Instant::now());
        let mut running = Running { process, known, told_time: None, name: None, rested };
        match (rules.size().width(), rules.size().height()) {
            (width, height) if width == height => running.process.send(&format!("START {width}\n")),
            (width, height) => running.process.send(&format!("RECTSTART {width},{height}\n")),
        }
        running.wait_for_ok(START_TIME, limits)?;
        if self.name.is_none() {
            running.ask_name(limits);
            self.name = running.name.take();
        }
        Ok(running)
    }
}

impl Running {
    fn wait_for_ok(&mut self, time: Duration, limits: &Limits) -> Result<(), RivalError> {
        self.process.wait_for(time, &limits.stop, |line| match Reply::parse(line)? {
            Reply::Ok => Some(Ok(())),
            Reply::Error(line) | Reply::Unknown(line) => Some(Err(RivalError::Refused(line))),
            Reply::Move(_) | Reply::Suggest(_) => None,
        })?
    }

    /// Old engines answer with free text, and some with a refusal.
    fn ask_name(&mut self, limits: &Limits) {
        self.process.send("ABOUT\n");
        let answer = self.process.wait_for(ABOUT_TIME, &limits.stop, |line| {
            let is_chatter = matches!(keyword(line).0.as_str(), "MESSAGE" | "DEBUG");
            (!is_chatter).then(|| line.to_owned())
        });
        self.name = answer.ok().and_then(|answer| name_in(&answer));
    }

    fn restart(&mut self, limits: &Limits) -> Result<(), RivalError> {
        self.process.send("RESTART\n");
        self.told_time = None;
        self.wait_for_ok(RESTART_TIME, limits)
    }

    fn tell_limits(&mut self, time: Duration) {
        if self.told_time.replace(time) != Some(time) {
            let turn = time.as_millis();
            self.process
                .send(&format!("INFO timeout_turn {turn}\nINFO timeout_match 0\nINFO rule 0\n"));
        }
        self.process.send(&format!("INFO time_left {UNLIMITED}\n"));
    }

    /// The opponent's move, if that is all that the engine has not seen.
    fn one_move_behind(&self, game: &Game) -> Option<Cell> {
        match game.moves().strip_prefix(self.known.moves()) {
            Some(&[cell]) if game.setup() == self.known.setup() => Some(cell),
            _ => None,
        }
    }

    fn wait_for_move(&mut self, game: &Game, limits: &Limits) -> Result<Cell, RivalError> {
        let cell = |text: &str| {
            let cell = numbers(text).and_then(|[x, y]| game.rules().size().cell_from_top(x, y));
            cell.filter(|&cell| game.check(cell).is_ok()).ok_or(RivalError::Illegal(excerpt(text)))
        };
        let mut reply = self.wait_for_answer(limits.time + GRACE, limits)?;
        if let Reply::Suggest(text) = &reply {
            self.process.send(&format!("PLAY {}\n", place(game, cell(text)?)));
            reply = self.wait_for_answer(GRACE, limits)?;
        }
        match reply {
            Reply::Move(text) => cell(&text),
            Reply::Error(line) => Err(RivalError::Refused(line)),
            _ => Err(RivalError::Hung),
        }
    }

    /// An `UNKNOWN` may be about `ABOUT` or an `INFO`, so it counts only if nothing else comes.
    fn wait_for_answer(&mut self, time: Duration, limits: &Limits) -> Result<Reply, RivalError> {
        let mut unknown = None;
        let answer = self.process.wait_for(time, &limits.stop, |line| {
            match Reply::parse(line) {
                None => self.name = self.name.take().or_else(|| name_in(line)),
                Some(Reply::Ok) => {}
                Some(Reply::Unknown(line)) => unknown = Some(line),
                answer => return answer,
            }
            None
        });
        match (answer, unknown) {
            (Err(RivalError::Hung), Some(line)) => Err(RivalError::Refused(line)),
            (answer, _) => answer,
        }
    }
}

/// The name in an answer to `ABOUT`, such as `name="Brain", version="1"`.
fn name_in(line: &str) -> Option<String> {
    let parts: Vec<_> = line.split('"').collect();
    let is_name = |key: &str| key.trim_matches([',', ' ', '=']).eq_ignore_ascii_case("name");
    let [_, name] = parts.as_chunks().0.iter().find(|[key, _]| is_name(key))?;
    (!name.trim().is_empty()).then(|| excerpt(name.trim()))
}

fn place(game: &Game, cell: Cell) -> String {
    let (x, y) = game.rules().size().place_from_top(cell);
    format!("{x},{y}")
}

/// The lines that ask for a move: after `turn`, or else on a board that the engine has cleared.
fn request(game: &Game, turn: Option<Cell>) -> String {
    if let Some(cell) = turn {
        return format!("TURN {}\n", place(game, cell));
    }
    if game.board().stones() == 0 {
        return "BEGIN\n".into();
    }
    let mut request = String::from("BOARD\n");
    for (mark, cell) in set_up_by_turns(game).into_iter().chain(game.history()) {
        let who = if mark == game.to_move() { 1 } else { 2 };
        request += &format!("{},{who}\n", place(game, cell));
    }
    request + "DONE\n"
}

/// The set-up's stones by turns, as far as their counts allow, up to the first move. Some engines
/// go by the order of the stones, and not by whose they are.
fn set_up_by_turns(game: &Game) -> Vec<(Mark, Cell)> {
    let setup = game.setup();
    let latest_first = [setup.to_move.other(), setup.to_move];
    let mut stones = Vec::new();
    for (side, mark) in latest_first.into_iter().enumerate() {
        stones
            .extend(setup.board.cells_of(mark).enumerate().map(|(n, cell)| (n, side, mark, cell)));
    }
    stones.sort_by_key(|&(n, side, ..)| std::cmp::Reverse((n, side)));
    stones.into_iter().map(|(.., mark, cell)| (mark, cell)).collect()
}
