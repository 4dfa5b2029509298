//! Puts the application's and the engine's findings into words.

use crate::{
    app::{Notice, Trouble},
    engine::{Mistake, Proof, Reason, Review, Tip, Verdict},
    game::Level,
    game::{IllegalMove, Mark, ParseCellError, Rules, Size},
    i18n::{Language, say},
    protocol::RivalError,
    record::{BadMove, MoveFault},
    store::StoreError,
};

pub fn size(size: Size) -> String {
    format!("{}×{}", size.width(), size.height())
}

pub fn rules(language: Language, rules: Rules) -> String {
    say!(language, "rules", size = size(rules.size()), win = rules.win())
}

pub fn level(language: Language, level: Level) -> String {
    say!(language, format!("level-{level}"))
}

/// An expected score. An estimate never claims 0 or 100.
pub fn percent(chance: f32) -> u8 {
    ((chance * 100.0).round() as u8).clamp(1, 99)
}

pub fn notice(language: Language, notice: &Notice) -> String {
    match notice {
        Notice::WrongChoice => say!(language, "wrong-choice"),
        Notice::NothingToContinue => say!(language, "nothing-to-continue"),
        Notice::Refused(fault) => refusal(language, fault),
        Notice::BadList(BadMove { number, fault }) => {
            say!(language, "bad-move", number = number, reason = refusal(language, fault))
        }
        Notice::TooLong => say!(language, "too-long"),
        Notice::NotYourTurn => say!(language, "not-your-turn"),
        Notice::NothingToUndo => say!(language, "nothing-to-undo"),
        Notice::NothingToRedo => say!(language, "nothing-to-redo"),
        Notice::RivalAbsent => say!(language, "rival-absent"),
        Notice::Failed(kind, error) => trouble(language, *kind, error),
    }
}

fn refusal(language: Language, fault: &MoveFault) -> String {
    match fault {
        MoveFault::Illegal(IllegalMove::Taken(cell)) => say!(language, "taken", cell = cell),
        MoveFault::Illegal(IllegalMove::OffBoard(cell)) => say!(language, "off-board", cell = cell),
        MoveFault::Illegal(IllegalMove::GameOver(cell)) => {
            say!(language, "after-the-end", cell = cell)
        }
        MoveFault::Unreadable(text, ParseCellError::OffBoard) => {
            say!(language, "off-board", cell = text)
        }
        MoveFault::Unreadable(text, ParseCellError::Malformed) => {
            say!(language, "not-a-cell", cell = text)
        }
        MoveFault::OutOfTurn(mark) => say!(language, "to-move", mark = mark),
    }
}

pub fn trouble(language: Language, trouble: Trouble, error: &StoreError) -> String {
    let id = match trouble {
        Trouble::Settings => "settings-not-saved",
        Trouble::Saving => "games-not-saved",
        Trouble::Scanning | Trouble::Opening => "game-unreadable",
        Trouble::Deleting => "game-not-deleted",
    };
    say!(language, id, cause = error)
}

pub fn fault(language: Language, name: &str, fault: &RivalError) -> String {
    let (id, detail) = match fault {
        RivalError::Start(detail) => ("rival-start", detail.as_str()),
        RivalError::Refused(detail) => ("rival-refused", detail.as_str()),
        RivalError::Illegal(detail) => ("rival-illegal", detail.as_str()),
        RivalError::Crashed => ("rival-crashed", ""),
        RivalError::Hung | RivalError::Stopped => ("rival-hung", ""),
    };
    say!(language, "rival-retry", fault = say!(language, id, name = name, detail = detail))
}

pub fn tip(language: Language, tip: &Tip, mover: Mark) -> String {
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
    say!(language, id, cell = tip.cell, other = mover.other(), moves = moves)
}

pub fn mistake(language: Language, mistake: &Mistake) -> String {
    let (played, better) = (mistake.played, mistake.better);
    let result = match played.verdict.proof() {
        Some(Proof::Loss(_)) => "played-loses",
        Some(_) => "played-draws",
        None => "played-estimate",
    };
    let instead = match better.verdict.proof() {
        Some(Proof::Win(_)) => "better-wins",
        Some(_) => "better-draws",
        // Too slim a chance is no reason to prefer a move; that the loss is not forced is.
        None if better.verdict.chance() < 0.1 => "better-resists",
        None => "better-estimate",
    };
    let phrase =
        |id: &str, verdict: Verdict| say!(language, id, percent = percent(verdict.chance()));
    say!(
        language,
        if mistake.is_proved() { "mistake" } else { "mistake-likely" },
        number = mistake.ply + 1,
        played = played.best,
        result = phrase(result, played.verdict),
        better = better.best,
        instead = phrase(instead, better.verdict),
    )
}

pub fn review(language: Language, review: &Review) -> String {
    match review.mistakes.len() {
        _ if !review.is_complete() => say!(language, "review-pending"),
        0 => say!(language, "review-clean"),
        count => say!(language, "review-count", count = count),
    }
}

/// How a position stands, in a few words.
pub fn standing(language: Language, verdict: Verdict, mover: Mark) -> String {
    let chance = verdict.chance();
    let leader = if chance >= 0.5 { mover } else { mover.other() };
    match verdict.proof() {
        Some(Proof::Draw) => say!(language, "level-game"),
        Some(proof) => say!(language, "winner-within", mark = leader, moves = proof.moves()),
        None => {
            say!(language, "estimate", mark = leader, percent = percent(chance.max(1.0 - chance)))
        }
    }
}
