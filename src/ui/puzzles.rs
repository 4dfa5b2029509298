//! What is said about a puzzle.

use super::{
    Ui, Words,
    guidance::{Message, Room},
};
use crate::{
    app::{Attempt, Hint, Phase, Puzzles},
    engine::{Goal, Judgement},
    game::{Cell, Rules},
    i18n::say,
    puzzle::{Key, collection::LESSONS},
};

impl Words {
    pub fn puzzle_name(&self, puzzles: &Puzzles, attempt: &Attempt) -> String {
        match (attempt.key, attempt.key.lesson()) {
            (_, Some(number)) => say!(self.language, "lesson", number = number, total = LESSONS),
            _ if puzzles.is_daily(attempt) => say!(self.language, "puzzle-daily"),
            (Key::Id(id), _) => say!(self.language, "puzzle", number = id),
            (Key::Own(_), _) => say!(self.language, "puzzle-own"),
        }
    }

    /// What is still to be done, in a few words or with `.about` in a sentence.
    pub fn task(&self, Attempt { game, goal, .. }: &Attempt, attribute: &str) -> String {
        let (target, mover) = (goal.target(), game.to_move());
        let aim = if let Goal::Win(_) = goal { "win" } else { "defend" };
        let means = match game.rules().win() == Rules::GOMOKU.win() {
            _ if !target.by_fours || target.within == 1 => "",
            true => "-by-fours",
            false => "-by-threats",
        };
        say!(
            self.language,
            format!("task-{aim}{means}{attribute}"),
            count = target.within,
            side = self.side(mover),
            other = self.side(mover.other()),
        )
    }

    fn miss(&self, attempt: &Attempt, cell: Cell, judgement: &Judgement) -> String {
        let (language, cell, target) = (self.language, cell.to_string(), attempt.goal.target());
        let other = self.side(attempt.game.to_move().other());
        let form = if target.by_fours { ".by-fours" } else { "" };
        let said = match *judgement {
            Judgement::OtherWin(count) if count > target.within.into() => {
                say!(language, "miss-slower", cell = cell, count = count)
            }
            Judgement::OtherWin(count) => say!(language, "miss-other", cell = cell, count = count),
            Judgement::Refuted(ref line) => self
                .join([say!(language, "miss", cell = cell), self.punishment(line, &attempt.game)]),
            Judgement::Parried(_) if target.within == 1 => say!(language, "miss", cell = cell),
            Judgement::Parried(reply) => say!(
                language,
                format!("miss-parried{form}"),
                cell = cell,
                other = other,
                reply = reply.to_string(),
                count = target.within - 1,
            ),
            _ => say!(language, "miss-no-four", cell = cell),
        };
        self.join([said, say!(language, "try-again")])
    }

    fn theme(&self, attempt: &Attempt) -> String {
        say!(self.language, format!("theme-{}", attempt.puzzle.theme))
    }
}

pub fn message(attempt: &Attempt, Ui { theme, words }: &Ui, room: Room) -> Option<Message> {
    let language = words.language;
    let task = || words.task(attempt, ".about");
    let said = match (&attempt.phase, attempt.hint, &attempt.explanation) {
        (Phase::Judging(_), ..) => return None,
        (Phase::Missed(cell, judgement), ..) => {
            let style =
                if let Judgement::OtherWin(_) = judgement { theme.accent } else { theme.bad };
            return Some((words.miss(attempt, *cell, judgement), style));
        }
        (Phase::Solved, ..) if attempt.is_clean == Some(true) => {
            say!(language, "solved-clean", theme = words.theme(attempt))
        }
        (Phase::Solved, ..) => say!(language, "solved-with-help"),
        (_, Hint::Cell | Hint::Line, Some(shown)) => {
            say!(language, "hint-cell", cell = shown.cell.to_string())
        }
        (_, Hint::Theme, _) => say!(
            language,
            "hint-theme",
            theme = words.theme(attempt),
            about = say!(language, format!("theme-{}.about", attempt.puzzle.theme)),
        ),
        _ if let Some(reply) = attempt.reply() => {
            let other = words.side(attempt.game.to_move().other());
            words.join([say!(language, "right", other = other, cell = reply.to_string()), task()])
        }
        // In a small window the board needs the rows, once the text has been read.
        _ if !room.has_panel && !attempt.is_untouched() => return None,
        _ if let Some(number) = attempt.key.lesson() => say!(language, format!("lesson-{number}")),
        _ => task(),
    };
    Some((said, theme.strong))
}
