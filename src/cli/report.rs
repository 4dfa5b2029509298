//! What `analyze` found, as text for people and as JSON for scripts.

use std::{collections::BTreeMap, fmt};

use serde_json::{Value, json};

use crate::{
    engine::{Analysis, Proof, Review, Verdict},
    game::{Cell, Game},
    i18n::Language,
    ui::words,
};

pub struct Report<'a> {
    pub game: &'a Game,
    /// None if the game is over.
    pub analysis: Option<Analysis>,
    /// The cells that were proved, if they were asked for.
    pub cells: Option<BTreeMap<Cell, Proof>>,
    pub review: Option<Review>,
}

const fn outcome(proof: Option<Proof>) -> &'static str {
    match proof {
        Some(Proof::Win(_)) => "win",
        Some(Proof::Draw) => "draw",
        Some(Proof::Loss(_)) => "loss",
        None => "unknown",
    }
}

impl Report<'_> {
    pub fn json(&self) -> Value {
        let (game, analysis) = (self.game, self.analysis);
        let verdict = analysis.map(|analysis| analysis.verdict);
        let mut json = json!({
            "to_move": analysis.map(|_| game.to_move().to_string()),
            "result": game.outcome().map(|outcome| outcome.winner().map_or("draw".into(), |mark| mark.to_string())),
            "outcome": verdict.map(|verdict| outcome(verdict.proof())),
            "plies": verdict.and_then(|verdict| verdict.proof()?.plies()),
            "best": analysis.map(|analysis| analysis.best.to_string()),
            "estimate": verdict.filter(|verdict| verdict.proof().is_none()).map(|verdict| f64::from(words::percent(verdict.chance())) / 100.0),
            "size": game.rules().size().to_string(),
            "win": game.rules().win(),
            "moves": game.moves().len(),
        });
        if let Some(cells) = &self.cells {
            let empty = game.board().empty_cells().filter(|_| !game.is_over());
            json["cells"] =
                empty.map(|cell| (cell.to_string(), outcome(cells.get(&cell).copied()))).collect();
        }
        if let Some(review) = &self.review {
            let mistakes = review.mistakes.iter().map(|mistake| {
                let (played, better) = (mistake.played.best.to_string(), mistake.better.best.to_string());
                json!({"move": game.move_number(mistake.ply), "played": played, "better": better, "proved": mistake.is_proved()})
            });
            json["mistakes"] = mistakes.collect();
        }
        json
    }

    fn sign(&self, cell: Cell) -> String {
        if let Some(mark) = self.game.board().get(cell) {
            return mark.to_string();
        }
        let sign = match self.analysis.and(self.cells.as_ref()).map(|cells| cells.get(&cell)) {
            Some(Some(Proof::Win(_))) => "+",
            Some(Some(Proof::Draw)) => "=",
            Some(Some(Proof::Loss(_))) => "-",
            Some(None) => "?",
            None if self.analysis.is_some_and(|analysis| analysis.best == cell) => "*",
            None => ".",
        };
        sign.into()
    }

    fn verdict(&self) -> String {
        let mover = self.game.to_move();
        let Some(Analysis { best, verdict }) = self.analysis else {
            let winner = self.game.outcome().and_then(|outcome| outcome.winner());
            return format!(
                "The game is over: {}.",
                winner.map_or("a draw".into(), |mark| format!("{mark} wins"))
            );
        };
        let within = |proof: Proof| {
            format!("within {} move{}", proof.moves(), if proof.moves() == 1 { "" } else { "s" })
        };
        match verdict {
            Verdict::Proved(proof @ Proof::Win(_)) => {
                format!("{mover} to move wins {}, starting with {best}.", within(proof))
            }
            Verdict::Proved(Proof::Draw) => {
                format!("{mover} to move: a draw with best play. {best} holds it.")
            }
            Verdict::Proved(proof) => format!(
                "{mover} to move loses: {} wins {}. {best} is the best try.",
                mover.other(),
                within(proof)
            ),
            Verdict::Estimated(estimate) => {
                let percent = words::percent(estimate.chance());
                format!(
                    "{mover} to move: not proved. The best guess is {best}, with about {percent}% for {mover}."
                )
            }
        }
    }
}

impl fmt::Display for Report<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let size = self.game.rules().size();
        let row = |row: usize| size.cells().filter(move |cell| cell.row() == row);
        writeln!(f, "{}\n", self.game.rules())?;
        for number in (1..=size.height()).rev() {
            writeln!(
                f,
                "{number:>2}  {}",
                row(number - 1).map(|cell| self.sign(cell)).collect::<Vec<_>>().join(" ")
            )?;
        }
        writeln!(f, "   {}\n", row(0).flat_map(|cell| [' ', cell.letter()]).collect::<String>())?;
        if self.analysis.is_some() {
            let all = "Playing there: + wins, = draws, - loses, ? is not proved.";
            writeln!(
                f,
                "{}",
                if self.cells.is_some() {
                    all
                } else {
                    "* is the best move; --all gives the value of every cell."
                }
            )?;
        }
        writeln!(f, "{}", self.verdict())?;
        match &self.review {
            Some(review) if review.mistakes.is_empty() => {
                writeln!(f, "\n{}.", words::review(Language::English, review))
            }
            Some(review) => {
                writeln!(f)?;
                review.mistakes.iter().try_for_each(|mistake| {
                    writeln!(f, "{}", words::mistake(Language::English, mistake))
                })
            }
            None => Ok(()),
        }
    }
}
