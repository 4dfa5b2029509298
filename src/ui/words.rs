//! Puts the application's and the engine's findings into words, for the screen and for `analyze`.

use crate::{
    app::{App, Menu, Notice, Row, Trouble, Winner},
    engine::{Analysis, Mistake, Proof, Reason, Review, Tip, Verdict},
    game::{DrawBy, Game, Level, Mark, Outcome, Player, Rules, Seat, Seats, Size, WinBy},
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

    pub fn tip(&self, tip: &Tip, mover: Mark) -> String {
        let (id, moves) = match tip.reason {
            Reason::Wins => ("tip-wins", 0),
            Reason::Blocks => ("tip-blocks", 0),
            Reason::Forks => ("tip-forks", 0),
            Reason::WinsWithin(moves) => ("tip-wins-within", moves),
            Reason::StopsOpenThree => ("tip-stops-three", 0),
            Reason::StopsFork => ("tip-stops-fork", 0),
            Reason::HoldsDraw => ("tip-holds", 0),
            Reason::Resists => ("tip-resists", 0),
            Reason::Guess => ("tip-guess", 0),
        };
        let (cell, other) = (tip.cell.to_string(), self.side(mover.other()));
        say!(self.language, id, cell = cell, other = other, count = moves)
    }

    pub fn mistake(&self, mistake: &Mistake, game: &Game) -> String {
        let (played, better) = (mistake.played, mistake.better);
        let result = match played.verdict.proof() {
            Some(Proof::Loss(_)) => "played-loses",
            Some(_) => "played-draws",
            None => "played-estimate",
        };
        let instead = match better.verdict.proof() {
            Some(Proof::Win(_)) => "better-wins",
            Some(_) => "better-draws",
            None => "better-estimate",
        };
        let phrase = |id: &str, verdict: Verdict| {
            say!(self.language, id, percent = percent(verdict.chance()))
        };
        say!(
            self.language,
            if mistake.is_proved() { "mistake" } else { "mistake-likely" },
            number = game.move_number(mistake.ply),
            played = played.best.to_string(),
            result = phrase(result, played.verdict),
            better = better.best.to_string(),
            instead = phrase(instead, better.verdict),
        )
    }

    pub fn review(&self, review: &Review) -> String {
        match review.mistakes.len() {
            _ if !review.is_complete() => say!(self.language, "review-pending"),
            0 => say!(self.language, "review-clean"),
            count => say!(self.language, "review-count", count = count),
        }
    }

    /// How a position stands, in a few words.
    pub fn verdict(&self, verdict: Verdict, mover: Mark) -> String {
        let chance = verdict.chance();
        let side = self.side(if chance >= 0.5 { mover } else { mover.other() });
        match verdict.proof() {
            Some(Proof::Draw) => say!(self.language, "verdict-draw"),
            Some(proof) => say!(self.language, "verdict-win", side = side, count = proof.moves()),
            None => {
                let percent = percent(chance.max(1.0 - chance));
                say!(self.language, "verdict-guess", side = side, percent = percent)
            }
        }
    }

    /// The verdict, and the move that it rests on.
    pub fn analysis(&self, Analysis { best, verdict }: Analysis, mover: Mark) -> String {
        let id = match verdict.proof() {
            Some(Proof::Win(_)) => "analysis-win",
            Some(Proof::Draw) => "analysis-draw",
            Some(Proof::Loss(_)) => "analysis-loss",
            None => "analysis-guess",
        };
        let (side, verdict) = (self.side(mover), self.verdict(verdict, mover));
        say!(self.language, id, side = side, verdict = verdict, cell = best.to_string())
    }
}
