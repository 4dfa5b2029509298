//! `tictactoe analyze`.

use std::{
    fs::File,
    io::{self, Write},
    path::Path,
    time::Instant,
};

use color_eyre::{Result, eyre::WrapErr};

use super::{
    Reported, annotate::annotated, arguments::Analyze, play, progress::with_progress, read_games,
    refuse, report::Report,
};
use crate::{
    engine::{Engine, Limits, Review, Scope},
    game::{Game, Mark, Rules, Setup},
    record::{self, Entry, Given, Reading},
    text::printable,
};

/// Where the solver proves every cell about as fast as the position, people get them unasked.
const ALWAYS_ALL_AREA: usize = 20;
/// Beyond this, few cells can be proved, and `--all` shows people the candidates.
const LARGE_AREA: usize = 36;
const CANDIDATES: usize = 5;

pub fn run(arguments: &Analyze) -> Result<()> {
    let given = arguments.board.given(arguments.side.to_move);
    let mut batch = Batch { arguments, started: Instant::now(), printed: 0, has_failed: false };
    if arguments.files.is_empty() {
        return batch.print(from_flags(arguments, given)?, "Thinking", None);
    }
    for (index, path) in arguments.files.iter().enumerate() {
        let name = if path == "-" { Path::new("standard input") } else { path };
        let games = if path == "-" {
            read_games(name, Ok(io::stdin()), given)
        } else {
            read_games(name, File::open(path), given)
        };
        match games {
            Ok(games) => batch.print_file(index, name, games)?,
            Err(error) => batch.fail(&error),
        }
    }
    if batch.has_failed { Err(Reported.into()) } else { Ok(()) }
}

/// With no file, `--to-move` is about the position after `--moves`, or else about the empty board.
fn from_flags(arguments: &Analyze, given: Given) -> Result<Reading> {
    let rules = play::rules(Rules::CLASSIC, arguments.board)?;
    let first = if arguments.moves.is_none() { given.to_move } else { None };
    let setup = Setup { to_move: first.unwrap_or(Mark::X), ..Setup::empty(rules) };
    let reading = with_moves(Reading::of(Game::from_setup(setup)?), arguments)?;
    given.check_side_to_move(&reading.record.game)?;
    Ok(reading)
}

fn with_moves(mut reading: Reading, arguments: &Analyze) -> Result<Reading> {
    let Some(moves) = &arguments.moves else { return Ok(reading) };
    // They go on from the position, even if the record ends there in a resignation.
    let game = &mut reading.record.game;
    *game = game.on_the_board();
    if let Some(outcome) = record::play_list(game, moves)? {
        game.end(outcome);
    }
    reading.study.tree.add_line(game.moves())?;
    reading.study.heading.set_outcome(game.outcome());
    Ok(reading)
}

/// The games of one run. A bad one is reported, and the rest go on.
struct Batch<'a> {
    arguments: &'a Analyze,
    started: Instant,
    printed: usize,
    has_failed: bool,
}

impl Batch<'_> {
    fn fail(&mut self, error: &color_eyre::Report) {
        _ = refuse(&format!("{error:#}"));
        self.has_failed = true;
    }

    fn print_file(&mut self, index: usize, name: &Path, games: Vec<Entry>) -> Result<()> {
        let (name, files, total) =
            (name.display().to_string(), self.arguments.files.len(), games.len());
        for (number, entry) in (1..).zip(games) {
            let progress = match (files, total) {
                (1, 1) => "Thinking".into(),
                (1, _) => format!("Game {number} of {total}"),
                (_, 1) => format!("File {} of {files}", index + 1),
                _ => format!("File {} of {files}, game {number} of {total}", index + 1),
            };
            let place = if total == 1 { name.clone() } else { format!("{name}, game {number}") };
            let reading =
                entry.map_err(Into::into).and_then(|game| with_moves(game, self.arguments));
            let source =
                (files > 1 || total > 1).then_some(Source { file: &name, number, place: &place });
            match reading.wrap_err_with(|| place.clone()) {
                Ok(reading) => self.print(reading, &progress, source)?,
                Err(error) => self.fail(&error),
            }
        }
        Ok(())
    }

    fn print(&mut self, reading: Reading, progress: &str, source: Option<Source>) -> Result<()> {
        let report = with_progress(progress, self.started, || examine(&reading, self.arguments));
        let text = if self.arguments.json {
            let mut json = report.json();
            if let Some(Source { file, number, .. }) = source {
                json["file"] = printable(file).into();
                json["game"] = number.into();
            }
            format!("{json}\n")
        } else if self.arguments.sgf {
            annotated(&report).to_string()
        } else {
            let gap = if self.printed > 0 { "\n" } else { "" };
            let title = source.map(|source| format!("{gap}== {} ==\n", printable(source.place)));
            format!("{}{report}", title.unwrap_or_default())
        };
        self.printed += 1;
        Ok(io::stdout().write_all(text.as_bytes())?)
    }
}

/// Which of several games a report is about.
struct Source<'a> {
    file: &'a str,
    number: usize,
    /// The two in words.
    place: &'a str,
}

fn examine<'a>(reading: &'a Reading, arguments: &Analyze) -> Report<'a> {
    let (game, is_for_people) = (&reading.record.game, !arguments.json && !arguments.sgf);
    let area = game.rules().size().area();
    let every_cell = arguments.all || is_for_people && area <= ALWAYS_ALL_AREA;
    let shows_candidates = arguments.all && is_for_people && area > LARGE_AREA;
    let lines =
        arguments.lines.map(|lines| lines as usize).or(shows_candidates.then_some(CANDIDATES));
    let limits = limits(arguments);
    // Threads race, so only one gives the same answer twice. A review is the same on any number.
    let threads = if arguments.nodes.is_some() { Limits::ONE_THREAD } else { limits.threads };
    let examination = Engine::default().examine(
        &game.on_the_board(),
        Scope { lines: lines.unwrap_or(1), every_cell },
        &Limits { threads, ..limits.clone() },
    );
    let review = (arguments.review || arguments.sgf).then(|| Review::of(game, &limits, |_| {}));
    Report { reading, examination, has_cells: every_cell, has_lines: lines.is_some(), review }
}

fn limits(arguments: &Analyze) -> Limits {
    let by_time = arguments.effort.limits();
    match (arguments.nodes, arguments.effort.time) {
        (Some(nodes), None) => Limits { threads: by_time.threads, ..Limits::nodes(nodes) },
        (Some(nodes), Some(_)) => Limits { nodes, ..by_time },
        (None, _) => by_time,
    }
}
