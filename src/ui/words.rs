//! Puts the application's state into words, for the screen and for `analyze`.

use crate::{
    app::{App, Menu, Notice, Row, Trouble, Winner},
    game::{DrawBy, Level, Mark, Outcome, Player, Rules, Seat, Seats, Size, WinBy},
    i18n::{Language, say},
    protocol::RivalError,
    settings::Look,
    store::StoreError,
};

#[derive(Clone, Copy, Default)]
pub struct Words {
    pub language: Language,
    /// It decides what the sides are called.
    pub look: Look,
}

/// An expected score. An estimate never claims 0 or 100.
pub fn percent(chance: f32) -> u8 {
    ((chance * 100.0).round() as u8).clamp(1, 99)
}

impl Words {
    pub fn side(&self, mark: Mark) -> String {
        match (self.look, mark) {
            (Look::Stones, Mark::X) => say!(self.language, "black"),
            (Look::Stones, Mark::O) => say!(self.language, "white"),
            _ => mark.to_string(),
        }
    }

    pub fn size(&self, size: Size) -> String {
        format!("{}×{}", size.width(), size.height())
    }

    pub fn rules(&self, rules: Rules) -> String {
        say!(self.language, "rules", size = self.size(rules.size()), win = rules.win())
    }

    /// The size, and K only if it is not the usual one.
    pub fn brief_rules(&self, rules: Rules) -> String {
        let size = self.size(rules.size());
        if rules == Rules::usual(rules.size()) { size } else { format!("{size}/{}", rules.win()) }
    }

    /// The name of one of [`Rules::PRESETS`].
    pub fn preset(&self, rules: Rules) -> String {
        say!(self.language, format!("board-{}", rules.size()))
    }

    pub fn level(&self, level: Level) -> String {
        say!(self.language, format!("level-{level}"))
    }

    pub fn next_level(&self, level: Level) -> String {
        say!(self.language, "next-level", level = self.level(level))
    }

    /// A sentence about the menu's selected line, as it is now set.
    pub fn about_row(&self, app: &App, menu: &Menu) -> String {
        let (settings, rules) = (app.settings, app.settings.rules);
        let id = match menu.selected {
            Row::PlayComputer => "play-computer".into(),
            Row::PlayFriend => "play-friend".into(),
            Row::Quit => "quit".into(),
            Row::Board if menu.is_custom => "board-custom".into(),
            Row::Board => format!("board-{}", rules.size()),
            Row::Width => "setting-width".into(),
            Row::Height => "setting-height".into(),
            Row::Win => "setting-win".into(),
            Row::Level if app.rival.is_some() => "games-rival".into(),
            Row::Level => format!("level-{}", settings.level),
            Row::Time => "setting-time".into(),
            Row::First => format!("first-{}", settings.first),
            Row::Look => format!("look-{}", settings.look),
            Row::Animate => format!("animate-{}", settings.animate),
            Row::Language => "language".into(),
            Row::Games => "past-games".into(),
            Row::Opened => "opened".into(),
            Row::Continue => "continue".into(),
        };
        say!(
            self.language,
            format!("{id}.about"),
            win = rules.win(),
            size = self.size(rules.size())
        )
    }

    pub fn notice(&self, notice: &Notice) -> String {
        let id = match notice {
            Notice::Refused(fault) => return fault.describe(self.language),
            Notice::BadList(bad) => return bad.describe(self.language),
            Notice::Failed(trouble, error) => return self.trouble(*trouble, error),
            Notice::WrongChoice => "wrong-choice",
            Notice::NothingToContinue => "nothing-to-continue",
            Notice::TooLong => "too-long",
            Notice::NotYourTurn => "not-your-turn",
            Notice::NothingToUndo => "nothing-to-undo",
            Notice::NothingToRedo => "nothing-to-redo",
            Notice::NothingToExplain => "nothing-to-explain",
            Notice::OpenedIsKept => "opened-is-kept",
            Notice::NoComputer => "no-computer",
            Notice::MainLineOnly => "main-line-only",
            Notice::RivalAbsent => "rival-absent",
        };
        say!(self.language, id)
    }

    pub fn trouble(&self, trouble: Trouble, error: &StoreError) -> String {
        let id = match trouble {
            Trouble::Settings => "settings-not-saved",
            Trouble::Saving => "games-not-saved",
            Trouble::Scanning | Trouble::Opening => "game-unreadable",
            Trouble::Deleting => "game-not-deleted",
        };
        say!(self.language, id, cause = error.describe(self.language))
    }

    pub fn fault(&self, name: &str, fault: &RivalError) -> String {
        say!(self.language, "rival-fault", name = name, fault = fault.describe(self.language))
    }

    /// Who won.
    pub fn result(&self, outcome: Outcome, seats: Seats) -> String {
        match (outcome.winner(), Winner::of(outcome, seats)) {
            (None, _) => say!(self.language, "draw"),
            (Some(mark), _) if seats.opponent() == Seat::Person => {
                say!(self.language, "side-wins", side = self.side(mark))
            }
            (_, Winner::Player(Player::One)) => say!(self.language, "you-win"),
            _ => say!(self.language, "computer-wins"),
        }
    }

    /// Why the game ended, where the board does not show it.
    pub fn ending(&self, outcome: Outcome) -> Option<String> {
        let (id, loser) = match outcome {
            Outcome::Win(_, WinBy::Line) | Outcome::Draw(DrawBy::FullBoard) => return None,
            Outcome::Draw(DrawBy::Agreement) => return Some(say!(self.language, "by-agreement")),
            Outcome::Win(_, WinBy::Award) => return Some(say!(self.language, "by-award")),
            Outcome::Win(winner, WinBy::Resignation) => ("by-resignation", winner.other()),
            Outcome::Win(winner, WinBy::Time) => ("by-time", winner.other()),
        };
        Some(say!(self.language, id, side = self.side(loser)))
    }
}
