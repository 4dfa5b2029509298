//! The commands that open the screen, and the settings of their run.

use std::{path::PathBuf, time::Duration};

use color_eyre::{
    Result,
    eyre::{WrapErr, bail, eyre},
};

use super::{
    arguments::{Board, Play},
    environment::{self, variable},
};
use crate::{
    app::{App, Trouble, Wanted},
    game::{Rule, Rules, Seat},
    net::{Binding, Invitation},
    protocol::RivalCommand,
    record::Entry,
    settings::Settings,
    store::Store,
    text::system_message,
    tui::{self, Ending, Thinker},
};

/// What the screen shows first.
pub enum Start {
    Menu,
    File(PathBuf, Vec<Entry>),
    Puzzle(Wanted),
    Host(Binding),
    Join(Invitation),
}

pub fn run(flags: Play, start: Start) -> Result<()> {
    let store = Store::for_user();
    let defaults = environment::defaults(&variable);
    let stored = store.settings(defaults);
    let has_file = matches!(start, Start::File(..));
    let settings = with_flags(stored.clone().unwrap_or(defaults), &flags, has_file)?;
    if let Some(reason) = tui::unfit() {
        bail!(reason);
    }
    let mut app = App::new(settings, flags.opponent.as_ref().map(RivalCommand::name));
    if let Err(error) = stored {
        app.warnings.add(Trouble::Settings, error);
    }
    let binding = if let Start::Host(binding) = start { binding } else { Binding::default() };
    match start {
        Start::Menu => {}
        Start::File(path, games) => {
            let opponent = match (&flags.opponent, flags.level) {
                (Some(_), _) => Seat::Engine,
                (None, Some(level)) => Seat::Computer(level),
                (None, None) => Seat::Person,
            };
            app.open_file(path, games, opponent);
        }
        Start::Puzzle(wanted) => app.ask_for_puzzle(wanted),
        Start::Host(binding) => {
            // A flag that cannot work is refused here, as any other is.
            binding.listen().map_err(|error| eyre!("cannot host: {}", system_message(&error)))?;
            app.host();
        }
        Start::Join(invitation) => app.join(invitation),
    }
    let thinker = Thinker::new(flags.effort.limits(), flags.seed.get()?, flags.opponent);
    match tui::run(app, thinker, store, binding, environment::colours(&variable))? {
        Ending::Quit | Ending::Closed => Ok(()),
        Ending::Signalled(signal) => signal.take_effect(),
        Ending::Panicked(message) => {
            bail!("a fault in the program ended it: {}", message.replace('\n', " "))
        }
    }
}

/// A size alone means freestyle, and a rule alone keeps the stored board if it can be played there.
pub fn rules(stored: Rules, Board { size, win, rule, opening }: Board) -> Result<Rules> {
    let board = match (size, win, rule) {
        (None, None, None) => return Ok(stored.opened_by(opening.unwrap_or(stored.opening()))),
        (None, None, Some(rule)) if stored.under(rule).is_ok() => stored,
        (None, _, Some(Rule::Standard | Rule::Renju)) => {
            Rules::or_usual(Rules::GOMOKU.size(), win).wrap_err("--win")?
        }
        _ => Rules::or_usual(size.unwrap_or(stored.size()), win).wrap_err("--win")?,
    };
    let rules = board.under(rule.unwrap_or_default()).wrap_err("--rule")?;
    Ok(rules.opened_by(opening.unwrap_or_default()))
}

/// With a file, the board's flags are about the file and not about the menu.
fn with_flags(stored: Settings, flags: &Play, has_file: bool) -> Result<Settings> {
    let rules = if has_file { stored.rules } else { rules(stored.rules, flags.board)? };
    Ok(Settings {
        rules,
        level: flags.level.unwrap_or(stored.level),
        time: flags.effort.time.map_or(stored.time, Duration::from_millis),
        first: flags.first.unwrap_or(stored.first),
        look: flags.look.unwrap_or(stored.look),
        animate: flags.animate.unwrap_or(stored.animate),
        clock: flags.clock.unwrap_or(stored.clock),
        names: flags.names.unwrap_or(stored.names),
        language: flags.lang.unwrap_or(stored.language),
    })
}
