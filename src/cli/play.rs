//! `tictactoe` and `tictactoe open`: the settings of this run, and the screen.

use std::time::Duration;

use color_eyre::{
    Result,
    eyre::{WrapErr, bail},
};

use super::{
    arguments::Play,
    environment::{self, variable},
};
use crate::{
    app::{App, Trouble},
    game::{Rules, Seat},
    protocol::RivalCommand,
    record::Reading,
    settings::Settings,
    store::Store,
    tui::{self, Ending, Thinker},
};

pub fn run(flags: Play, file: Option<Reading>) -> Result<()> {
    let store = Store::for_user();
    let defaults = environment::defaults(&variable);
    let stored = store.settings(defaults);
    let settings = with_flags(stored.clone().unwrap_or(defaults), &flags, file.is_some())?;
    if let Some(reason) = tui::unfit() {
        bail!(reason);
    }
    let mut app = App::new(settings, flags.opponent.as_ref().map(RivalCommand::name));
    if let Err(error) = stored {
        app.warnings.add(Trouble::Settings, error);
    }
    if let Some(file) = file {
        let opponent = match (&flags.opponent, flags.level) {
            (Some(_), _) => Seat::Engine,
            (None, Some(level)) => Seat::Computer(level),
            (None, None) => Seat::Person,
        };
        app.open(file, opponent);
    }
    let thinker = Thinker::new(flags.effort.limits(), flags.seed.get()?, flags.opponent);
    match tui::run(app, thinker, store, environment::colours(&variable))? {
        Ending::Quit | Ending::Closed => Ok(()),
        Ending::Signalled(signal) => signal.take_effect(),
        Ending::Panicked(message) => {
            bail!("a fault in the program ended it: {}", message.replace('\n', " "))
        }
    }
}

/// With a file, `--size` and `--win` are about the file and not about the menu.
fn with_flags(stored: Settings, flags: &Play, has_file: bool) -> Result<Settings> {
    let rules = match (flags.board.size, flags.board.win) {
        _ if has_file => stored.rules,
        (None, None) => stored.rules,
        (size, win) => {
            Rules::or_usual(size.unwrap_or(stored.rules.size()), win).wrap_err("--win")?
        }
    };
    Ok(Settings {
        rules,
        level: flags.level.unwrap_or(stored.level),
        time: flags.effort.time.map_or(stored.time, Duration::from_millis),
        first: flags.first.unwrap_or(stored.first),
        look: flags.look.unwrap_or(stored.look),
        animate: flags.animate.unwrap_or(stored.animate),
        language: flags.lang.unwrap_or(stored.language),
    })
}
