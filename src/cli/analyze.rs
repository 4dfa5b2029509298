//! `tictactoe analyze`.

use std::{
    fs::File,
    io::{self, IsTerminal, Write},
    path::Path,
    sync::mpsc::{self, RecvTimeoutError},
    thread,
    time::{Duration, Instant},
};

use color_eyre::{Result, eyre::WrapErr};

use super::{arguments::Analyze, read_game, report::Report};
use crate::{
    engine::{Engine, Limits},
    game::{Game, Rules},
    record,
};

/// Where the solver proves every cell about as fast as the position, people get them unasked.
const ALWAYS_ALL_AREA: usize = 20;

pub fn run(arguments: &Analyze) -> Result<()> {
    let (game, limits) = (game(arguments)?, arguments.effort.limits());
    let all = arguments.all || !arguments.json && game.rules().size().area() <= ALWAYS_ALL_AREA;
    let report = with_progress(|| examine(&game, all, arguments.review, &limits));
    let text = if arguments.json { format!("{}\n", report.json()) } else { report.to_string() };
    Ok(io::stdout().write_all(text.as_bytes())?)
}

fn game(arguments: &Analyze) -> Result<Game> {
    let (board, given) = (arguments.board, arguments.board.into());
    let mut game = match &arguments.file {
        Some(path) if path == "-" => {
            read_game(Path::new("standard input"), Ok(io::stdin()), given)?
        }
        Some(path) => read_game(path, File::open(path), given)?,
        None => Game::new(
            Rules::or_usual(board.size.unwrap_or(Rules::CLASSIC.size()), board.win)
                .wrap_err("--win")?,
        ),
    };
    record::play_list(&mut game, arguments.moves.as_deref().unwrap_or_default())?;
    Ok(game)
}

fn examine<'a>(game: &'a Game, all: bool, review: bool, limits: &Limits) -> Report<'a> {
    let mut engine = Engine::default();
    let (analysis, cells) = if all {
        let (analysis, cells) = engine.analyze_all(game, limits).unzip();
        (analysis, Some(cells.into_iter().flatten().collect()))
    } else {
        (engine.analyze(game, limits), None)
    };
    Report { game, analysis, cells, review: review.then(|| engine.review(game, limits, |_| {})) }
}

/// Shows the time spent on a terminal, once the work has run for long enough to wonder.
fn with_progress<T>(work: impl FnOnce() -> T) -> T {
    const TICK: Duration = Duration::from_millis(250);
    if !io::stderr().is_terminal() {
        return work();
    }
    let (working, done) = mpsc::channel::<()>();
    thread::scope(|scope| {
        scope.spawn(move || {
            let (started, mut line) = (Instant::now(), String::new());
            // Progress that cannot be shown is no reason to stop.
            while done.recv_timeout(TICK) == Err(RecvTimeoutError::Timeout) {
                line = format!("Thinking: {:.1} s", started.elapsed().as_secs_f32());
                _ = write!(io::stderr(), "\r{line}");
            }
            if !line.is_empty() {
                _ = write!(io::stderr(), "\r{}\r", " ".repeat(line.len()));
            }
        });
        let _working = working;
        work()
    })
}
