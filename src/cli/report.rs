//! What `analyze` found, as text for people and as JSON for scripts.

use std::{collections::BTreeMap, fmt};

use serde_json::{Value, json};

use crate::{
    app::Notice,
    engine::{Analysis, Proof, Review, Verdict},
    game::{Cell, DrawBy, Game, Mark, Outcome, Seats, WinBy},
    ui::{Words, percent},
};

pub struct Report<'a> {
    pub game: &'a Game,
    pub has_variations: bool,
    /// None if the board shows the end of the game.
    pub analysis: Option<Analysis>,
    /// The moves that the analysis expects.
    pub line: Option<Vec<Cell>>,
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

fn names(cells: &[Cell]) -> Vec<String> {
    cells.iter().map(Cell::to_string).collect()
}

/// The expected score, in hundredths. Only a proof reaches 0 or 1.
fn score(verdict: Verdict) -> f64 {
    match verdict.proof() {
        Some(_) => verdict.chance().into(),
        None => f64::from(percent(verdict.chance())) / 100.0,
    }
}

fn ending(outcome: Outcome) -> Value {
    let reason = match outcome {
        Outcome::Win(_, WinBy::Line) => Some("line"),
        Outcome::Win(_, WinBy::Resignation) => Some("resignation"),
        Outcome::Win(_, WinBy::Time) => Some("time"),
        Outcome::Win(_, WinBy::Award) => None,
        Outcome::Draw(DrawBy::FullBoard) => Some("full"),
        Outcome::Draw(DrawBy::Agreement) => Some("agreement"),
    };
    json!({"winner": outcome.winner().map(|mark| mark.to_string()), "reason": reason})
}

impl Report<'_> {
    pub fn json(&self) -> Value {
        let (game, analysis) = (self.game, self.analysis);
        let verdict = analysis.map(|analysis| analysis.verdict);
        let mut json = json!({
            "to_move": analysis.map(|_| game.to_move().to_string()),
            "result": game.on_the_board().outcome().map(|outcome| outcome.winner().map_or("draw".into(), |mark| mark.to_string())),
            "outcome": verdict.map(|verdict| outcome(verdict.proof())),
            "plies": verdict.and_then(|verdict| verdict.proof()?.plies()),
            "best": analysis.map(|analysis| analysis.best.to_string()),
            "line": self.line.as_deref().map(names),
            "estimate": verdict.filter(|verdict| verdict.proof().is_none()).map(score),
            "size": game.rules().size().to_string(),
            "win": game.rules().win(),
            "moves": game.board().stones(),
            "ending": game.outcome().map(ending),
        });
        if let Some(cells) = &self.cells {
            let position = game.on_the_board();
            json["cells"] = position
                .legal_moves()
                .map(|cell| (cell.to_string(), outcome(cells.get(&cell).copied())))
                .collect();
        }
        if let Some(review) = &self.review {
            self.add_review(review, &mut json);
        }
        json
    }

    fn add_review(&self, review: &Review, json: &mut Value) {
        let game = self.game;
        let mistakes = review.mistakes.iter().map(|mistake| {
            json!({
                "move": game.move_number(mistake.ply),
                "played": mistake.played.first().to_string(),
                "better": mistake.better.first().to_string(),
                "proved": mistake.is_proved(),
                "line": names(&mistake.better.moves),
                "punishment": names(&mistake.played.moves),
            })
        });
        json["mistakes"] = mistakes.collect();
        json["turning_point"] = review.turning_point.map(|ply| game.move_number(ply)).into();
        // Set-up stones count as moves, and were all placed at once.
        let set_up = game.setup().board.stones();
        let plies = (0..=game.board().stones()).map(|moves| moves.saturating_sub(set_up));
        let for_x = |ply: usize| {
            let verdict = review.standings[ply].verdict;
            score(if game.turn_at(ply) == Mark::X { verdict } else { verdict.before_move() })
        };
        json["chances"] = plies.map(for_x).collect();
        let known_later =
            review.standings.iter().enumerate().filter(|(_, standing)| standing.is_hindsight);
        json["hindsight"] = known_later.map(|(ply, _)| set_up + ply).collect();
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
}

impl fmt::Display for Report<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (words, size) = (Words::default(), self.game.rules().size());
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
        if self.has_variations {
            writeln!(f, "{}", words.notice(&Notice::MainLineOnly))?;
        }
        if let Some(outcome) = self.game.outcome() {
            let reason = words.ending(outcome).map(|reason| format!(" ({reason})"));
            let result = words.result(outcome, Seats::FRIENDS) + &reason.unwrap_or_default();
            writeln!(f, "The game is over: {result}.")?;
        }
        if let Some(analysis) = self.analysis {
            writeln!(f, "{}", words.analysis(analysis, self.game.to_move()))?;
            writeln!(f, "Line: {}", names(self.line.as_deref().unwrap_or_default()).join(" "))?;
        }
        let Some(review) = &self.review else { return Ok(()) };
        if review.mistakes.is_empty() {
            writeln!(f, "\n{}.", words.review(review))?;
        }
        for mistake in &review.mistakes {
            writeln!(f, "\n{}", words.mistake(mistake, review, self.game, Seats::FRIENDS))?;
            writeln!(f, "  Played: {}", names(&mistake.played.moves).join(" "))?;
            writeln!(f, "  Better: {}", names(&mistake.better.moves).join(" "))?;
        }
        Ok(())
    }
}
