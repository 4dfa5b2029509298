//! Asks another Gomocup engine for its moves.

use std::{
    str::FromStr,
    sync::mpsc::RecvTimeoutError,
    time::{Duration, Instant},
};

use super::{numbers, process::Process};
use crate::{
    engine::{Limits, Stop},
    game::{Cell, Game, Rules},
    text::excerpt,
};

/// How long an engine may take to load.
const START_TIME: Duration = Duration::from_secs(10);
/// How far past its time an engine may go before it counts as hung.
const GRACE: Duration = Duration::from_secs(3);
/// Some engines, Rapfi among them, lose a command that comes right after their move.
const BREATH: Duration = Duration::from_millis(15);
/// How often a wait looks at the stop flag.
const POLL: Duration = Duration::from_millis(5);

/// A program and its arguments, split as a shell would split them but never given to one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RivalCommand {
    program: String,
    arguments: Vec<String>,
}

impl FromStr for RivalCommand {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        // A backslash in a Windows path is no escape.
        let text = if cfg!(windows) { text.replace('\\', "/") } else { text.to_owned() };
        let mut words = shlex::split(&text).ok_or("a quote is not closed")?.into_iter();
        Ok(Self { program: words.next().ok_or("it names no program")?, arguments: words.collect() })
    }
}

impl RivalCommand {
    /// The program's file name, safe to show.
    pub fn name(&self) -> String {
        excerpt(self.program.rsplit('/').next().unwrap_or_default())
    }
}

/// Why a rival gave no move. Texts from it are safe to show.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum RivalError {
    /// The system would not run it.
    #[error("could not be started: {0}")]
    Start(String),
    /// It answered `ERROR` or `UNKNOWN`.
    #[error("refused: {0}")]
    Refused(String),
    /// It closed its input or output.
    #[error("stopped running")]
    Crashed,
    /// It went well past its time.
    #[error("did not answer")]
    Hung,
    /// It named a cell that is taken or off the board.
    #[error("played an illegal move: {0}")]
    Illegal(String),
    /// The move was no longer wanted.
    #[error("was interrupted")]
    Stopped,
}

/// Another engine. It is started when needed, and afresh after any fault.
pub struct Rival {
    command: RivalCommand,
    /// The process, and the game as it knows it.
    running: Option<(Process, Game)>,
    /// When it may be asked again.
    rested: Instant,
}

impl Rival {
    /// A rival that is not running yet.
    pub fn new(command: RivalCommand) -> Self {
        Self { command, running: None, rested: Instant::now() }
    }

    /// Starts it on a board, unless it is running on that board.
    pub fn start(&mut self, rules: Rules, limits: &Limits) -> Result<(), RivalError> {
        self.running = Some(self.take_running(rules, limits)?);
        Ok(())
    }

    /// Its move, which is legal, and the time from the request to the reply.
    pub fn choose(&mut self, game: &Game, limits: &Limits) -> Result<(Cell, Duration), RivalError> {
        let (mut process, known) = self.take_running(game.rules(), limits)?;
        std::thread::sleep(self.rested.saturating_duration_since(Instant::now()));
        let asked = Instant::now();
        process.send(&request(game, &known)).map_err(|_| RivalError::Crashed)?;
        let [x, y] = wait_for(&process, limits.time + GRACE, &limits.stop, |line| {
            let is_a_move =
                line.starts_with(|c: char| c.is_ascii_digit() || c == '-') && line.contains(',');
            is_a_move.then(|| numbers(line).ok_or_else(|| RivalError::Illegal(excerpt(line))))
        })??;
        let mut known = game.clone();
        let cell = game.rules().size().cell_from_top(x, y).filter(|&cell| known.play(cell).is_ok());
        let cell = cell.ok_or_else(|| RivalError::Illegal(format!("{x},{y}")))?;
        self.running = Some((process, known));
        self.rested = Instant::now() + BREATH;
        Ok((cell, asked.elapsed()))
    }

    fn take_running(
        &mut self,
        rules: Rules,
        limits: &Limits,
    ) -> Result<(Process, Game), RivalError> {
        if let Some(running) = self.running.take().filter(|(_, known)| known.rules() == rules) {
            return Ok(running);
        }
        let spawned = Process::spawn(&self.command.program, &self.command.arguments);
        let mut process = spawned.map_err(|error| RivalError::Start(error.to_string()))?;
        let (width, height) = (rules.size().width(), rules.size().height());
        let start = if width == height {
            format!("START {width}\n")
        } else {
            format!("RECTSTART {width},{height}\n")
        };
        process.send(&start).map_err(|_| RivalError::Crashed)?;
        wait_for(&process, START_TIME, &limits.stop, |line| {
            line.eq_ignore_ascii_case("OK").then_some(())
        })?;
        let turn = limits.time.as_millis();
        let info = format!(
            "INFO timeout_turn {turn}\nINFO timeout_match 0\nINFO time_left {}\nINFO rule 0\n",
            i32::MAX
        );
        process.send(&info).map_err(|_| RivalError::Crashed)?;
        Ok((process, Game::new(rules)))
    }
}

/// The lines that ask for a move. Stones go in the order played, as some engines ignore whose
/// they are.
fn request(game: &Game, known: &Game) -> String {
    let place = |cell| game.rules().size().place_from_top(cell);
    match game.moves().strip_prefix(known.moves()) {
        Some([]) if game.moves().is_empty() => "BEGIN\n".into(),
        Some(&[cell]) => format!("TURN {},{}\n", place(cell).0, place(cell).1),
        _ => {
            let stones = game.moves().iter().enumerate().map(|(ply, &cell)| {
                let ((x, y), who) = (place(cell), 1 + (game.moves().len() - ply) % 2);
                format!("{x},{y},{who}\n")
            });
            format!("BOARD\n{}DONE\n", stones.collect::<String>())
        }
    }
}

/// The first line that `read` takes. Chatter before it is passed over.
fn wait_for<T>(
    process: &Process,
    time: Duration,
    stop: &Stop,
    read: impl Fn(&str) -> Option<T>,
) -> Result<T, RivalError> {
    let deadline = Instant::now() + time;
    while !stop.is_raised() {
        match process.lines.recv_timeout(POLL) {
            Ok(line) if line.starts_with("ERROR") || line.starts_with("UNKNOWN") => {
                return Err(RivalError::Refused(excerpt(&line)));
            }
            Ok(line) => {
                if let Some(answer) = read(&line) {
                    return Ok(answer);
                }
            }
            Err(RecvTimeoutError::Disconnected) => return Err(RivalError::Crashed),
            Err(RecvTimeoutError::Timeout) => {}
        }
        if Instant::now() > deadline {
            return Err(RivalError::Hung);
        }
    }
    Err(RivalError::Stopped)
}
