//! Reads the command line, and runs the game or one of the other commands.

mod analyze;
mod annotate;
mod arguments;
mod environment;
mod json;
mod play;
mod progress;
mod report;

use std::{
    env,
    ffi::OsString,
    fs::File,
    io::{self, Write},
    num::NonZero,
    path::Path,
    process::ExitCode,
};

use arguments::{Arguments, Command, Serve};
use clap::{CommandFactory, Parser};
use color_eyre::{Result, eyre::WrapErr};
use play::Start;
use rand::{SeedableRng, rngs::Xoshiro256PlusPlus};

use crate::{
    app::Wanted,
    engine::Limits,
    net::Binding,
    protocol::{self, Brain},
    puzzle::collection,
    record::{self, Entry, Given},
    settings::Settings,
    text::printable,
};

const REFUSED: u8 = 2;

/// Some of the work was refused, and the user has been told why.
#[derive(Debug, thiserror::Error)]
#[error("not every game could be read")]
struct Reported;

/// Runs the program. Bad input gets one sentence on standard error, and status 2.
pub fn run() -> ExitCode {
    let result = match Arguments::try_parse_from(words()) {
        Ok(arguments) => dispatch(arguments),
        Err(error) if error.use_stderr() => return refuse(&first_sentence(&error)),
        Err(help) => help.print().map_err(Into::into),
    };
    // A reader that has seen enough, such as `head`, is no fault of ours.
    let is_broken_pipe = |error: &io::Error| error.kind() == io::ErrorKind::BrokenPipe;
    match result {
        Err(error) if error.is::<Reported>() => ExitCode::from(REFUSED),
        Err(error) if !error.downcast_ref().is_some_and(is_broken_pipe) => {
            refuse(&format!("{error:#}"))
        }
        _ => ExitCode::SUCCESS,
    }
}

/// The command line. Gomocup managers start an engine by its name, `pbrain-*`, with no arguments.
fn words() -> Vec<OsString> {
    let mut words: Vec<_> = env::args_os().collect();
    let name = words.first().and_then(|path| Path::new(path).file_name());
    let is_brain = name
        .is_some_and(|name| name.to_ascii_lowercase().as_encoded_bytes().starts_with(b"pbrain-"));
    if is_brain && words.get(1).is_none_or(|word| word != "engine") {
        words.insert(1, "engine".into());
    }
    words
}

/// A parser's complaint on one line, without the usage that follows it.
fn first_sentence(error: &clap::Error) -> String {
    let text = error.to_string();
    let lines: Vec<_> = text.lines().map(str::trim).take_while(|line| !line.is_empty()).collect();
    lines.join(" ").trim_start_matches("error: ").to_owned()
}

fn refuse(reason: &str) -> ExitCode {
    // If even this cannot be printed, the status must do.
    _ = writeln!(io::stderr(), "tictactoe: {}", printable(reason));
    ExitCode::from(REFUSED)
}

fn dispatch(arguments: Arguments) -> Result<()> {
    match arguments.command {
        None => play::run(arguments.play, Start::Menu),
        Some(Command::Open { file, side, play }) => {
            let games = read_games(&file, File::open(&file), play.board.given(side.to_move))?;
            play::run(play, Start::File(file, games))
        }
        Some(Command::Puzzle { list: true, .. }) => Ok(list_puzzles()?),
        Some(Command::Puzzle { id, daily, play, .. }) => {
            let unnamed = if daily { Wanted::Daily } else { Wanted::Next };
            play::run(play, Start::Puzzle(id.map_or(unnamed, |id| Wanted::Id(id as usize))))
        }
        Some(Command::Host { bind, port, play }) => {
            play::run(play, Start::Host(Binding { address: bind, port }))
        }
        Some(Command::Join { invitation, play }) => {
            play::run(play, Start::Join(invitation.join(" ").parse()?))
        }
        Some(Command::Analyze(arguments)) => analyze::run(&arguments),
        Some(Command::Engine(arguments)) => serve(&arguments),
        Some(Command::Completions { shell }) => {
            // The generator panics if it cannot write.
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Arguments::command(), "tictactoe", &mut script);
            Ok(io::stdout().write_all(&script)?)
        }
        Some(Command::Man) => Ok(manual(&mut io::stdout())?),
    }
}

/// A file's games. If it has only one, that can be read.
fn read_games(path: &Path, file: io::Result<impl io::Read>, given: Given) -> Result<Vec<Entry>> {
    let games = file.map_err(Into::into).and_then(|file| record::read(file, given));
    games.wrap_err_with(|| path.display().to_string())
}

fn list_puzzles() -> io::Result<()> {
    let mut output = io::BufWriter::new(io::stdout().lock());
    for (id, puzzle) in collection::all() {
        writeln!(output, "{}", json::puzzle(id, &puzzle))?;
    }
    output.flush()
}

fn serve(arguments: &Serve) -> Result<()> {
    let brain = Brain {
        win: arguments.win,
        rule: arguments.rule,
        level: arguments.level,
        limits: Limits {
            threads: NonZero::new(arguments.threads),
            ..Limits::time(Settings::USUAL_TIME)
        },
        rng: Xoshiro256PlusPlus::seed_from_u64(arguments.seed.get()?),
    };
    Ok(protocol::serve(brain, io::stdin(), io::stdout())?)
}

/// One page, with each command's options in a section of its own.
fn manual(output: &mut impl Write) -> io::Result<()> {
    let mut command = Arguments::command().disable_help_subcommand(true);
    command.build();
    let page = clap_mangen::Man::new(command.clone());
    page.render_title(output)?;
    page.render_name_section(output)?;
    page.render_synopsis_section(output)?;
    page.render_description_section(output)?;
    page.render_options_section(output)?;
    for subcommand in command.get_subcommands() {
        let (page, mut section) = (clap_mangen::Man::new(subcommand.clone()), Vec::new());
        page.render_synopsis_section(&mut section)?;
        page.render_description_section(&mut section)?;
        page.render_options_section(&mut section)?;
        writeln!(output, ".SH \"TICTACTOE {}\"", subcommand.get_name().to_ascii_uppercase())?;
        output.write_all(String::from_utf8_lossy(&section).replace(".SH ", ".SS ").as_bytes())?;
    }
    Ok(())
}
