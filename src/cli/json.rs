//! What `analyze` found, and the puzzles, for scripts.

use serde_json::{Value, json};

use super::report::Report;
use crate::{
    engine::{Goal, Line, Proof, Review, Verdict},
    game::{Cell, DrawBy, Mark, Outcome, WinBy},
    puzzle::Puzzle,
    text::listed,
    ui::percent,
};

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

fn estimate(verdict: Verdict) -> Option<f64> {
    verdict.proof().is_none().then(|| score(verdict))
}

fn line(Line { variation, depth }: &Line) -> Value {
    json!({
        "best": variation.first().to_string(),
        "outcome": outcome(variation.verdict.proof()),
        "plies": variation.verdict.proof().and_then(Proof::plies),
        "estimate": estimate(variation.verdict),
        "depth": depth,
        "line": names(&variation.moves),
    })
}

fn ending(outcome: Outcome) -> Value {
    let reason = match outcome {
        Outcome::Win(_, WinBy::Line) => Some("line"),
        Outcome::Win(_, WinBy::Foul) => Some("forbidden"),
        Outcome::Win(_, WinBy::Resignation) => Some("resignation"),
        Outcome::Win(_, WinBy::Time) => Some("time"),
        Outcome::Win(_, WinBy::Award) => None,
        Outcome::Draw(DrawBy::FullBoard) => Some("full"),
        Outcome::Draw(DrawBy::Agreement) => Some("agreement"),
    };
    json!({"winner": outcome.winner().map(|mark| mark.to_string()), "reason": reason})
}

pub fn puzzle(id: usize, Puzzle { game, goal, theme, difficulty, solutions }: &Puzzle) -> Value {
    json!({
        "id": id,
        "size": game.rules().size().to_string(),
        "win": game.rules().win(),
        "rule": game.rules().rule().to_string(),
        "moves": listed(game.moves()),
        "goal": if let Goal::Win(_) = goal { "win" } else { "defend" },
        "within": goal.target().within,
        "by_fours": goal.target().by_fours,
        "theme": theme.to_string(),
        "difficulty": difficulty,
        "solutions": names(solutions),
    })
}

impl Report<'_> {
    pub fn json(&self) -> Value {
        let (game, found) = (self.game(), self.examination.as_ref());
        let analysis = found.map(|found| found.analysis);
        let verdict = analysis.map(|analysis| analysis.verdict);
        let mut json = json!({
            "to_move": analysis.map(|_| game.to_move().to_string()),
            "result": game.on_the_board().outcome().map(|outcome| outcome.winner().map_or("draw".into(), |mark| mark.to_string())),
            "outcome": verdict.map(|verdict| outcome(verdict.proof())),
            "plies": verdict.and_then(|verdict| verdict.proof()?.plies()),
            "best": analysis.map(|analysis| analysis.best.to_string()),
            "line": found.map(|found| names(&found.lines[0].variation.moves)),
            "estimate": verdict.and_then(estimate),
            "depth": analysis.map_or(0, |analysis| analysis.depth),
            "nodes": found.map_or(0, |found| found.nodes),
            "size": game.rules().size().to_string(),
            "win": game.rules().win(),
            "rule": game.rules().rule().to_string(),
            "moves": game.board().stones(),
            "ending": game.outcome().map(ending),
        });
        let position = game.on_the_board();
        if game.rules().rule().restricts(position.to_move()) && !position.is_over() {
            let forbidden = position.forbidden_cells();
            json["forbidden"] =
                forbidden.map(|(cell, foul)| (cell.to_string(), foul.to_string())).collect();
        }
        if self.has_lines {
            json["lines"] = found.iter().flat_map(|found| &found.lines).map(line).collect();
        }
        if self.has_cells {
            let proof = |cell| found?.cells.get(&cell).copied();
            let cells = position.legal_moves().map(|cell| (cell.to_string(), outcome(proof(cell))));
            json["cells"] = cells.collect();
        }
        if let Some(review) = &self.review {
            self.add_review(review, &mut json);
        }
        json
    }

    fn add_review(&self, review: &Review, json: &mut Value) {
        let game = self.game();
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
}
