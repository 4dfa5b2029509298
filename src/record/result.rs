//! Results as records write them: SGF's `B+R`, or a score such as `1-0`.

use super::colour;
use crate::game::{DrawBy, Mark, Outcome, WinBy};

/// Scores with X's first. Any dash or a colon may stand for the hyphen.
const SCORES: [(&str, Outcome); 5] = [
    ("1/2-1/2", Outcome::Draw(DrawBy::Agreement)),
    ("0.5-0.5", Outcome::Draw(DrawBy::Agreement)),
    ("½-½", Outcome::Draw(DrawBy::Agreement)),
    ("1-0", Outcome::Win(Mark::X, WinBy::Award)),
    ("0-1", Outcome::Win(Mark::O, WinBy::Award)),
];

/// The text before a closing score, and that score.
pub fn split_score(text: &str) -> (&str, Option<Outcome>) {
    let trimmed = text.trim_end_matches(|c: char| !c.is_alphanumeric());
    for (score, outcome) in SCORES {
        let Some((first, second)) = score.split_once('-') else { continue };
        let before = trimmed
            .strip_suffix(second)
            .and_then(|rest| rest.trim_end().strip_suffix(['-', '–', '—', '−', ':']))
            .and_then(|rest| rest.trim_end().strip_suffix(first));
        // The 1 of `h1-0` is a row.
        if let Some(before) = before.filter(|before| !before.ends_with(char::is_alphanumeric)) {
            return (before, Some(outcome));
        }
    }
    (text, None)
}

/// The value of `RE`. Each outcome has its own, so that a list of games need not replay them.
pub fn write(outcome: Outcome) -> String {
    match outcome {
        Outcome::Win(winner, by) => {
            let reason = match by {
                WinBy::Line => "",
                WinBy::Foul => "Forfeit",
                WinBy::Resignation => "R",
                WinBy::Time => "T",
                WinBy::Award => "F",
            };
            format!("{}+{reason}", colour(winner))
        }
        Outcome::Draw(DrawBy::FullBoard) => "0".into(),
        Outcome::Draw(DrawBy::Agreement) => "Draw".into(),
    }
}

/// What a value of `RE` claims; none if it names no result.
pub fn parse(text: &str) -> Option<Outcome> {
    let text = text.to_ascii_lowercase();
    let (side, reason) = text.split_once(['+', ' ']).unwrap_or((&text, ""));
    let winner = match side {
        "b" | "black" => Mark::X,
        "w" | "white" => Mark::O,
        "0" if reason.is_empty() => return Some(Outcome::Draw(DrawBy::FullBoard)),
        "d" | "draw" | "jigo" => return Some(Outcome::Draw(DrawBy::Agreement)),
        _ => return split_score(&text).1,
    };
    let by = match reason.trim_matches(['+', ' ']) {
        "" => WinBy::Line,
        "forfeit" => WinBy::Foul,
        reason if reason == "r" || reason.contains("resign") => WinBy::Resignation,
        reason if reason == "t" || reason.contains("time") => WinBy::Time,
        _ => WinBy::Award,
    };
    Some(Outcome::Win(winner, by))
}

/// A claimed result, for a game whose board does not bear it out.
pub const fn off_the_board(claim: Outcome) -> Outcome {
    match claim {
        Outcome::Win(winner, WinBy::Line | WinBy::Foul) => Outcome::Win(winner, WinBy::Award),
        Outcome::Draw(_) => Outcome::Draw(DrawBy::Agreement),
        Outcome::Win(..) => claim,
    }
}
