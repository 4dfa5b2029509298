//! Asks another Gomocup engine for its moves, as a manager does.

use std::time::{Duration, Instant};

use super::{RivalCommand, RivalError, keyword, numbers, places, process::Process, rule_number};
use crate::{
    engine::Limits,
    game::{Cell, Game, Mark, Rule, Rules, Size, Turn},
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
const UNLIMITED: u128 = i32::MAX as u128;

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
    /// Whether it knows which side is its own, so that a `TURN` will do.
    is_in_step: bool,
    /// The times for a move and for the game that it was last told.
    told_time: Option<(Duration, Option<u128>)>,
    /// From its answer to `ABOUT`, whenever that comes.
    name: Option<String>,
    /// When it may be asked again.
    rested: Instant,
}

/// What an engine says that is not a `MESSAGE`, a `DEBUG` or other chatter.
enum Reply {
    Ok,
    Turn(String),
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
            "SWAP" => Self::Turn(line.into()),
            _ if is_place => Self::Turn(line.into()),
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

    /// Its turn, and the time from the request to the reply. The game can take it, though a
    /// forbidden move then loses.
    pub fn turn(&mut self, game: &Game, limits: &Limits) -> Result<(Turn, Duration), RivalError> {
        let mut running = self.take_running(game.rules(), limits)?;
        std::thread::sleep(running.rested.saturating_duration_since(Instant::now()));
        let last_move = running.one_move_behind(game);
        // An engine may add the stones of `BOARD` to those that it has.
        if last_move.is_none() && running.known.board().stones() > 0 {
            match running.restart(limits) {
                Ok(()) => {}
                Err(RivalError::Stopped) => return Err(RivalError::Stopped),
                Err(_) => {
                    drop(running);
                    running = self.take_running(game.rules(), limits)?;
                }
            }
        }
        running.tell_limits(limits);
        let asked = Instant::now();
        running.process.send(&request(game, last_move));
        let answer = running.wait_for_turn(game, limits);
        self.name = running.name.take().or(self.name.take());
        let answer = answer?;
        let illegal = || RivalError::Illegal(excerpt(&answer));
        let turn = parse_turn(&answer, game.rules().size()).ok_or_else(illegal)?;
        running.known = game.on_the_board();
        running.known.take_turn(&turn).ok_or_else(illegal)?;
        running.is_in_step = game.duty().is_none();
        // Our own engine needs none, and a match at a few thousand nodes would be mostly pauses.
        if self.name() != Some(env!("CARGO_PKG_NAME")) {
            running.rested = Instant::now() + BREATH;
        }
        self.running = Some(running);
        Ok((turn, asked.elapsed()))
    }

    fn take_running(&mut self, rules: Rules, limits: &Limits) -> Result<Running, RivalError> {
        if let Some(running) = self.running.take().filter(|running| running.known.rules() == rules)
        {
            return Ok(running);
        }
        let process = Process::spawn(&self.command)
            .map_err(|error| RivalError::Start(system_message(&error)))?;
        let (known, rested) = (Game::new(rules), Instant::now());
        let mut running =
            Running { process, known, is_in_step: true, told_time: None, name: None, rested };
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
            Reply::Turn(_) | Reply::Suggest(_) => None,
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

    fn tell_limits(&mut self, &Limits { time, nodes, clock, .. }: &Limits) {
        let left = clock.map(|clock| clock.left.as_millis().clamp(1, UNLIMITED));
        if self.told_time.replace((time, left)) != Some((time, left)) {
            let (turn, rule) = (time.as_millis(), rule_number::of(self.known.rules().rule()));
            // The protocol has no increment, so the match is as long as what is left.
            let whole = left.unwrap_or(0);
            let lines =
                format!("INFO timeout_turn {turn}\nINFO timeout_match {whole}\nINFO rule {rule}\n");
            self.process.send(&lines);
            if nodes < u64::MAX {
                self.process.send(&format!("INFO max_node {nodes}\n"));
            }
        }
        self.process.send(&format!("INFO time_left {}\n", left.unwrap_or(UNLIMITED)));
    }

    /// The opponent's move, if that is all that the engine has not seen.
    fn one_move_behind(&self, game: &Game) -> Option<Cell> {
        match game.moves().strip_prefix(self.known.moves()) {
            Some(&[cell])
                if self.is_in_step
                    && game.duty().is_none()
                    && game.setup() == self.known.setup() =>
            {
                Some(cell)
            }
            _ => None,
        }
    }

    fn wait_for_turn(&mut self, game: &Game, limits: &Limits) -> Result<String, RivalError> {
        let mut reply = self.wait_for_answer(limits.time + GRACE, limits)?;
        if let Reply::Suggest(text) = &reply {
            let size = game.rules().size();
            let cell = match parse_turn(text, size) {
                Some(Turn::Move(cell)) if game.board().get(cell).is_none() => cell,
                _ => return Err(RivalError::Illegal(excerpt(text))),
            };
            self.process.send(&format!("PLAY {}\n", places(size, &[cell])));
            reply = self.wait_for_answer(GRACE, limits)?;
        }
        match reply {
            Reply::Turn(text) => Ok(text),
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

/// `SWAP`, one cell, or several with spaces between.
fn parse_turn(text: &str, size: Size) -> Option<Turn> {
    let cell = |text: &str| numbers(text).and_then(|[x, y]| size.cell_from_top(x, y));
    if text.eq_ignore_ascii_case("SWAP") {
        return Some(Turn::TakeX);
    }
    let offer = || text.split_whitespace().map(cell).collect::<Option<_>>().map(Turn::Offer);
    cell(text).map(Turn::Move).or_else(offer)
}

/// The lines that ask for a turn: after `last_move`, or else on a board that the engine has cleared.
fn request(game: &Game, last_move: Option<Cell>) -> String {
    let place = |cell| places(game.rules().size(), &[cell]);
    if game.duty().is_some() {
        let stones: String = game.moves().iter().map(|&cell| place(cell) + "\n").collect();
        return format!("SWAP2BOARD\n{stones}DONE\n");
    }
    if let Some(cell) = last_move {
        return format!("TURN {}\n", place(cell));
    }
    if game.board().stones() == 0 {
        return "BEGIN\n".into();
    }
    // Some engines go by the order of the stones, and not by whose they are. Under renju the first
    // must be Black's.
    let mut stones = game.stones_in_order();
    if game.rules().rule() == Rule::Renju {
        let first_black = stones.iter().position(|&(mark, _)| mark == Mark::X);
        stones[..=first_black.unwrap_or(0)].rotate_right(1);
    }
    let mut request = String::from("BOARD\n");
    for (mark, cell) in stones {
        let who = if mark == game.to_move() { 1 } else { 2 };
        request += &format!("{},{who}\n", place(cell));
    }
    request + "DONE\n"
}
