//! Reads the command line, and runs the game or one of the other commands.

mod analyze;
mod arguments;
mod report;

use std::{
    env,
    ffi::OsString,
    fs::File,
    io::{self, BufReader, Write},
    num::NonZero,
    path::Path,
    process::ExitCode,
    time::Duration,
};

use arguments::{Arguments, Command, Effort, Play, Serve};
use clap::{CommandFactory, Parser};
use color_eyre::{
    Result,
    eyre::{WrapErr, bail},
};
use rand::{SeedableRng, rngs::Xoshiro256PlusPlus};

use crate::{
    app::{App, Trouble},
    engine::Limits,
    game::{Game, Rules},
    i18n::Language,
    protocol::{self, Player, RivalCommand},
    record::{self, Given},
    store::{Settings, Store},
    text::printable,
    tui::{self, Ending, Thinker},
};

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
    let is_brain = name.is_some_and(|name| name.as_encoded_bytes().starts_with(b"pbrain-"));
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
    ExitCode::from(2)
}

fn dispatch(arguments: Arguments) -> Result<()> {
    match arguments.command {
        None => play(arguments.play, None),
        Some(Command::Open { file, session }) => {
            let game = read_game(&file, File::open(&file), session.board.into())?;
            play(Play { session, ..arguments.play }, Some(game))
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

fn read_game(path: &Path, file: io::Result<impl io::Read>, given: Given) -> Result<Game> {
    let text = file.map_err(Into::into).and_then(record::read_text);
    text.and_then(|text| record::parse(&text, given)).wrap_err_with(|| path.display().to_string())
}

fn play(Play { session, level, first, opponent }: Play, game: Option<Game>) -> Result<()> {
    let store = Store::for_user();
    let language = Language::of_locale(&sys_locale::get_locale().unwrap_or_default());
    let defaults = Settings { language, ..Settings::default() };
    let loaded = store.settings(defaults);
    let stored = loaded.clone().unwrap_or(defaults);
    let rules = match (session.board.size, session.board.win) {
        _ if game.is_some() => stored.rules,
        (None, None) => stored.rules,
        (size, win) => {
            Rules::or_usual(size.unwrap_or(stored.rules.size()), win).wrap_err("--win")?
        }
    };
    let settings = Settings {
        rules,
        level: level.unwrap_or(stored.level),
        first: first.unwrap_or(stored.first),
        look: session.look.unwrap_or(stored.look),
        language: session.lang.unwrap_or(stored.language),
    };
    if let Some(reason) = tui::unfit() {
        bail!(reason);
    }
    let mut app = App::new(settings, opponent.as_ref().map(RivalCommand::name));
    if let Err(error) = loaded {
        app.warnings.add(Trouble::Settings, error);
    }
    if let Some(game) = game {
        app.open(game);
    }
    match tui::run(
        app,
        Thinker::new(session.effort.limits(), session.seed.get()?, opponent),
        store,
    )? {
        Ending::Quit | Ending::Closed => Ok(()),
        Ending::Signalled(signal) => signal.take_effect(),
        Ending::Panicked(message) => {
            bail!("a fault in the program ended it: {}", message.replace('\n', " "))
        }
    }
}

fn serve(arguments: &Serve) -> Result<()> {
    let player = Player {
        win: arguments.win,
        level: arguments.level,
        limits: Limits {
            threads: NonZero::new(arguments.threads),
            ..Limits::time(Duration::from_millis(Effort::TIME))
        },
        rng: Xoshiro256PlusPlus::seed_from_u64(arguments.seed.get()?),
    };
    Ok(protocol::serve(player, BufReader::new(io::stdin()), io::stdout())?)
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
