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
    engine::{Engine, Limits, Review},
    game::{Game, Rules},
    record::{self, Reading},
};

/// Where the solver proves every cell about as fast as the position, people get them unasked.
const ALWAYS_ALL_AREA: usize = 20;

pub fn run(arguments: &Analyze) -> Result<()> {
    let (reading, limits) = (reading(arguments)?, arguments.effort.limits());
    let is_small = reading.game.rules().size().area() <= ALWAYS_ALL_AREA;
    let all = arguments.all || !arguments.json && is_small;
    let report = with_progress(|| examine(&reading, all, arguments.review, &limits));
    let text = if arguments.json { format!("{}\n", report.json()) } else { report.to_string() };
    Ok(io::stdout().write_all(text.as_bytes())?)
}

fn reading(arguments: &Analyze) -> Result<Reading> {
    let (board, given) = (arguments.board, arguments.board.into());
    let mut reading = match &arguments.file {
        Some(path) if path == "-" => {
            read_game(Path::new("standard input"), Ok(io::stdin()), given)?
        }
        Some(path) => read_game(path, File::open(path), given)?,
        None => {
            let size = board.size.unwrap_or(Rules::CLASSIC.size());
            let rules = Rules::or_usual(size, board.win).wrap_err("--win")?;
            Reading { game: Game::new(rules), has_variations: false }
        }
    };
    if let Some(moves) = &arguments.moves {
        // They go on from the position, even if the record ends there in a resignation.
        reading.game = reading.game.on_the_board();
        if let Some(outcome) = record::play_list(&mut reading.game, moves)? {
            reading.game.end(outcome);
        }
    }
    Ok(reading)
}

fn examine<'a>(reading: &'a Reading, all: bool, review: bool, limits: &Limits) -> Report<'a> {
    let (mut engine, position) = (Engine::default(), reading.game.on_the_board());
    let (analysis, cells) = if all {
        let (analysis, cells) = engine.analyze_all(&position, limits).unzip();
        (analysis, Some(cells.into_iter().flatten().collect()))
    } else {
        (engine.analyze(&position, limits), None)
    };
    let line = analysis.map(|analysis| engine.variation(&position, analysis, limits).moves);
    let review = review.then(|| Review::of(&reading.game, limits, |_| {}));
    Report {
        game: &reading.game,
        has_variations: reading.has_variations,
        analysis,
        line,
        cells,
        review,
    }
}

/// Shows the time spent on a terminal, once the work has run for long enough to wonder.
fn with_progress<T>(work: impl FnOnce() -> T) -> T {
    const TICK: Duration = Duration::from_millis(250);
    if !io::stderr().is_terminal() {
        return work();
    }
    let (working, done) = mpsc::channel::<()>();
    thread::scope(|scope| {
        // Progress that cannot be shown is no reason to stop.
        _ = thread::Builder::new().spawn_scoped(scope, move || {
            let (started, mut line) = (Instant::now(), String::new());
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
