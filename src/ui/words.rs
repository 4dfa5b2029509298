//! Puts the application's state into words, for the screen and for `analyze`.

use crate::{
    app::{App, Menu, Notice, Row, Trouble, Winner},
    game::{
        Cell, DrawBy, Foul, IllegalMove, Level, Mark, Name, Opening, Outcome, Player, Rule, Rules,
        Seat, Seats, SetupError, Size, WinBy,
    },
    i18n::{Language, say},
    net::ParseInvitationError,
    protocol::RivalError,
    record::{Contestant, Heading, MoveFault, RecordError},
    settings::Look,
    store::StoreError,
    text::printable,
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

/// The letter of the move of this rank, from 0. They end before O, which is a mark.
pub fn rank_sign(rank: usize) -> Option<char> {
    ('A'..'O').nth(rank)
}

fn level_id(level: Level) -> String {
    format!("level-{}", level.name().unwrap_or("numbered"))
}

fn preset_id(rules: Rules) -> String {
    match (rules.opening(), rules.rule()) {
        (Opening::Swap2, _) => "board-swap2".into(),
        (Opening::Free, Rule::Freestyle) => format!("board-{}", rules.size()),
        (Opening::Free, rule) => format!("board-{rule}"),
    }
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
        let (id, size) = (format!("rules-{}", rules.rule()), self.size(rules.size()));
        let plain = say!(self.language, id, size = size, win = rules.win());
        match rules.opening() {
            Opening::Free => plain,
            Opening::Swap2 => say!(self.language, "rules-swap2", rules = plain),
        }
    }

    /// How the game is won, and how it is opened.
    pub fn goal(&self, rules: Rules) -> String {
        let [x, o] = Mark::BOTH.map(|mark| self.side(mark));
        let part = |id: String| say!(self.language, id, win = rules.win(), x = &x, o = &o);
        let goal = part(format!("goal-{}", rules.rule()));
        match rules.opening() {
            Opening::Free => goal,
            Opening::Swap2 => format!("{goal}\n{}", part("goal-swap2".into())),
        }
    }

    /// The size, and K only if it is not the usual one; or the name of a tournament rule.
    pub fn brief_rules(&self, rules: Rules) -> String {
        let size = self.size(rules.size());
        match rules.rule() {
            Rule::Freestyle if rules.has_usual_line() => size,
            Rule::Freestyle => format!("{size}/{}", rules.win()),
            rule => say!(self.language, format!("rule-{rule}")),
        }
    }

    /// The name of one of [`Rules::PRESETS`].
    pub fn preset(&self, rules: Rules) -> String {
        say!(self.language, preset_id(rules))
    }

    pub fn seat(&self, opponent: Seat) -> String {
        match opponent {
            Seat::Person => say!(self.language, "play-friend"),
            Seat::Computer(level) => self.level(level),
            Seat::Engine => say!(self.language, "games-rival"),
            Seat::Remote => say!(self.language, "friend-nameless"),
        }
    }

    /// What one of two people is called.
    pub fn player(&self, seats: Seats, player: Player) -> String {
        match (seats.name(player), seats.opponent(), player) {
            (Some(name), ..) => name.to_string(),
            (None, Seat::Remote, Player::One) => say!(self.language, "you"),
            (None, Seat::Remote, Player::Two) => say!(self.language, "friend-nameless"),
            (None, ..) => say!(self.language, "player", number = player as u8 + 1),
        }
    }

    /// The name of whoever plays a side, or else the side's.
    pub fn holder(&self, seats: Seats, mark: Mark) -> String {
        seats.name(seats.player(mark)).map_or_else(|| self.side(mark), |name| name.to_string())
    }

    pub fn level(&self, level: Level) -> String {
        say!(self.language, level_id(level), number = level.number())
    }

    pub fn next_level(&self, level: Level) -> String {
        let name = if level.name().is_some() { self.level(level) } else { level.to_string() };
        say!(self.language, "next-level", level = name)
    }

    /// A sentence about the menu's selected line, as it is now set.
    pub fn about_row(&self, app: &App, menu: &Menu) -> String {
        let (settings, rules) = (app.settings, app.settings.rules);
        let id = match menu.selected {
            Row::PlayComputer => "play-computer".into(),
            Row::PlayFriend => "play-friend".into(),
            Row::Quit => "quit".into(),
            Row::Board if menu.is_custom => "board-custom".into(),
            Row::Board => preset_id(rules),
            Row::Width => "setting-width".into(),
            Row::Height => "setting-height".into(),
            Row::Win => "setting-win".into(),
            Row::Rule => format!("rule-{}", rules.rule()),
            Row::Opening => format!("opening-{}", rules.opening()),
            Row::Friend => "friend".into(),
            Row::Clock if settings.clock.0.is_none() => "clock-off".into(),
            Row::Clock => "setting-clock".into(),
            Row::Names => "setting-names".into(),
            Row::Puzzles => "puzzles".into(),
            Row::Analysis => "analysis".into(),
            Row::Level if app.rival.is_some() => "games-rival".into(),
            Row::Level => level_id(settings.level),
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
            number = settings.level.number(),
            win = rules.win(),
            size = self.size(rules.size())
        )
    }

    pub fn notice(&self, notice: &Notice) -> String {
        let id = match notice {
            Notice::Refused(fault) => return fault.describe(self.language),
            Notice::BadList(bad) => return bad.describe(self.language),
            Notice::Failed(trouble, error) => return self.trouble(*trouble, error),
            Notice::BadRecord(error) => return self.bad_record(error),
            Notice::CutLines(count) => return self.cut_lines(*count),
            Notice::Copied(text) => return say!(self.language, "copied", text = text),
            Notice::Exported(path) => {
                let path = printable(&path.display().to_string());
                return say!(self.language, "exported", path = path);
            }
            Notice::Unsent(cell) => return say!(self.language, "unsent", cell = cell.to_string()),
            Notice::BadNames => return say!(self.language, "bad-names", count = Name::LONGEST),
            Notice::BadInvitation(ParseInvitationError::Form) => "invitation-form",
            Notice::BadInvitation(ParseInvitationError::Secret) => "invitation-secret",
            Notice::InvitationCopied => "invitation-copied",
            Notice::FriendsTurn => "friends-turn",
            Notice::CoachIsOff => "coach-is-off",
            Notice::NotConnected => "not-connected",
            Notice::AwaitingAnswer => "awaiting-answer",
            Notice::Declined => "declined",
            Notice::ClocksGo => "clocks-go",
            Notice::NoFriend => "no-friend",
            Notice::WrongChoice => "wrong-choice",
            Notice::NothingToContinue => "nothing-to-continue",
            Notice::TooLong => "too-long",
            Notice::NotYourTurn => "not-your-turn",
            Notice::OneMoveOnly => "one-move-only",
            Notice::NothingToUndo => "nothing-to-undo",
            Notice::NothingToRedo => "nothing-to-redo",
            Notice::NothingToExplain => "nothing-to-explain",
            Notice::OpenedIsKept => "opened-is-kept",
            Notice::NoComputer => "no-computer",
            Notice::HasNotes => "has-notes",
            Notice::ChoiceStands => "choice-stands",
            Notice::StillEditing => "still-editing",
            Notice::ChooseFirst => "choose-first",
            Notice::NoOtherVariation => "no-other-variation",
            Notice::Promoted => "promoted",
            Notice::AlreadyMainLine => "already-main-line",
            Notice::NothingToPlayOn => "nothing-to-play-on",
            Notice::NothingToCopy => "nothing-to-copy",
            Notice::RivalAbsent => "rival-absent",
        };
        say!(self.language, id)
    }

    pub fn bad_record(&self, error: &RecordError) -> String {
        match error {
            RecordError::Rules(_) => error.describe(self.language),
            RecordError::Impossible(SetupError::TwoWinners) => say!(self.language, "two-winners"),
            RecordError::Impossible(SetupError::WinnerToMove(mark)) => {
                say!(self.language, "winner-to-move", side = self.side(*mark))
            }
            _ => say!(self.language, "bad-record", cause = error.describe(self.language)),
        }
    }

    pub fn cut_lines(&self, count: usize) -> String {
        say!(self.language, "cut-lines", count = count)
    }

    pub fn forbidden(&self, cell: Cell, foul: Foul) -> String {
        MoveFault::Illegal(IllegalMove::Forbidden(cell, foul)).describe(self.language)
    }

    /// Who played a side of a record, if it says.
    pub fn contestant(&self, heading: &Heading, mark: Mark) -> Option<String> {
        Some(match heading.contestant(mark)? {
            Contestant::Named(name) => name.into(),
            Contestant::Seated(seat) => self.seat(seat),
        })
    }

    /// What a record's heading says, a fact to a line.
    pub fn players(&self, heading: &Heading) -> Vec<String> {
        let player =
            |mark| Some(format!("{}: {}", self.side(mark), self.contestant(heading, mark)?));
        let mut facts: Vec<_> = Mark::BOTH.into_iter().filter_map(player).collect();
        let others = [Heading::EVENT, Heading::DATE].into_iter();
        facts.extend(others.filter_map(|tag| heading.get(tag)).map(String::from));
        facts
    }

    /// A heading's result: in our words if we know its form, or else as it is written.
    pub fn stated_result(
        &self,
        heading: &Heading,
        say: fn(&Self, Outcome) -> String,
    ) -> Option<String> {
        let written = heading.get(Heading::RESULT)?;
        Some(heading.outcome().map_or(written.into(), |outcome| say(self, outcome)))
    }

    /// Which side won.
    pub fn winner(&self, outcome: Outcome) -> String {
        self.result(outcome, Seats::FRIENDS)
    }

    /// Which side won, and why if the board does not show it.
    pub fn outcome(&self, outcome: Outcome) -> String {
        let reason = self.ending(outcome).map(|reason| format!(" ({reason})"));
        self.winner(outcome) + &reason.unwrap_or_default()
    }

    pub fn trouble(&self, trouble: Trouble, error: &StoreError) -> String {
        let id = match trouble {
            Trouble::Settings => "settings-not-saved",
            Trouble::Saving => "games-not-saved",
            Trouble::Scanning | Trouble::Opening => "game-unreadable",
            Trouble::Progress => "progress-not-saved",
            Trouble::Exporting => "not-exported",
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
                say!(self.language, "side-wins", side = self.holder(seats, mark))
            }
            (_, Winner::Player(Player::One)) => say!(self.language, "you-win"),
            _ if seats.opponent() == Seat::Remote => {
                say!(self.language, "side-wins", side = self.player(seats, Player::Two))
            }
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
            Outcome::Win(winner, WinBy::Foul) => ("by-foul", winner.other()),
            Outcome::Win(winner, WinBy::Time) => ("by-time", winner.other()),
        };
        Some(say!(self.language, id, side = self.side(loser)))
    }
}
