//! The coach's sentences: the result first, then the shape that explains it.

use super::{Words, percent};
use crate::{
    app::{LineKind, Why},
    engine::{
        Analysis, Attack, Defence, Mistake, Proof, Purpose, Review, Standing, Variation, Verdict,
        wins_by_fours,
    },
    game::{Cell, Forbidden, Game, Mark, Outcome, Rules, Seat, Seats, WinBy},
    i18n::say,
};

/// A better move that leaves less than this has saved nothing to speak of.
const HOPELESS_PERCENT: u8 = 10;

impl Words {
    /// What a move does. Shapes have names only in five in a row; elsewhere they are described.
    fn purpose(&self, game: &Game, cell: Cell) -> String {
        let Purpose { attack, defence, open_lines, forbidden_block, .. } = Purpose::of(game, cell);
        let (language, other) = (self.language, &self.side(game.to_move().other()));
        let form = if game.rules().win() == Rules::GOMOKU.win() { "" } else { ".plain" };
        let shape = |attack: Attack| say!(language, format!("shape-{attack}"));
        let attack = attack.map(|attack| match form {
            "" => say!(language, "makes", shape = shape(attack)),
            _ => say!(language, format!("shape-{attack}{form}")),
        });
        if let Some(block) = forbidden_block {
            let side = self.side(Mark::X);
            return say!(language, "forces-foul", side = side, cell = block.to_string());
        }
        let defence = defence.map(|defence| {
            let (id, shape) = match defence {
                Defence::BlocksFour => ("blocks-four", String::new()),
                Defence::StopsOpenThree => ("stops-open-three", String::new()),
                Defence::StopsFork => ("stops-fork", String::new()),
                Defence::Forestalls(attack) => ("forestalls", shape(attack)),
            };
            say!(language, format!("{id}{form}"), other = other, shape = shape)
        });
        match (defence, attack) {
            (Some(defence), Some(attack)) => {
                say!(language, "does-both", first = defence, second = attack)
            }
            (defence, attack) => defence
                .or(attack)
                .unwrap_or_else(|| say!(language, "does-little", count = open_lines)),
        }
    }

    /// The best move: what it leads to, and why.
    pub fn tip(&self, game: &Game, variation: &Variation) -> String {
        let (cell, verdict) = (variation.first(), variation.verdict);
        let id = match verdict.proof() {
            Some(Proof::Win(1)) => "tip-wins-now",
            Some(Proof::Win(_)) if self.is_by_fours(game, variation) => "tip-wins-by-fours",
            Some(Proof::Win(_)) => "tip-wins",
            Some(Proof::Draw) => "tip-holds",
            Some(Proof::Loss(_)) => "tip-lost",
            None => "tip-guess",
        };
        let tip = say!(
            self.language,
            id,
            cell = cell.to_string(),
            does = self.purpose(game, cell),
            count = verdict.proof().map_or(0, Proof::moves),
            percent = percent(verdict.chance()),
            side = self.side(game.to_move()),
            other = self.side(game.to_move().other()),
        );
        match (verdict.proof(), variation.moves.get(1)) {
            (None, Some(reply)) => {
                self.join([tip, say!(self.language, "tip-expect", cell = reply.to_string())])
            }
            _ => tip,
        }
    }

    fn is_by_fours(&self, game: &Game, variation: &Variation) -> bool {
        game.rules().win() == Rules::GOMOKU.win() && wins_by_fours(game, variation)
    }

    pub(super) fn join(&self, sentences: impl IntoIterator<Item = String>) -> String {
        let join = |first: String, second: String| {
            say!(self.language, "sentences", first = first, second = second)
        };
        sentences.into_iter().reduce(join).unwrap_or_default()
    }

    /// Whose mistake it was, how it is punished, and what was better.
    pub fn mistake(&self, mistake: &Mistake, review: &Review, game: &Game, seats: Seats) -> String {
        let before = game.truncated(mistake.ply);
        let mover = before.to_move();
        let who = match seats.of(mover) {
            _ if seats.opponent() == Seat::Person => self.holder(seats, mover),
            Seat::Remote => self.holder(seats, mover),
            Seat::Person => say!(self.language, "by-you"),
            Seat::Computer(_) | Seat::Engine => say!(self.language, "by-the-computer"),
        };
        let is_for_a_child = game.rules() == Rules::CLASSIC && mistake.is_proved();
        let id = match review.turning_point == Some(mistake.ply) {
            true if !is_for_a_child && mistake.is_proved() => "mistake-turning",
            true if !is_for_a_child => "mistake-likely-turning",
            _ if mistake.is_proved() => "mistake",
            _ => "mistake-likely",
        };
        let (number, cell) = (game.move_number(mistake.ply), mistake.played.first().to_string());
        let lead = say!(self.language, id, number = number, cell = cell, who = who);
        if is_for_a_child {
            self.join([lead, self.for_a_child(mistake, &before)])
        } else {
            self.join([
                lead,
                self.punishment(&mistake.played, &before),
                self.better(&mistake.better, &before),
            ])
        }
    }

    pub(super) fn punishment(&self, played: &Variation, before: &Game) -> String {
        let mut after = before.clone();
        if let Some(Forbidden { foul, .. }) = before.forbidden(played.first()) {
            return self.forbidden(played.first(), foul) + ".";
        }
        let (Ok(()), Some(&reply)) = (after.play(played.first()), played.moves.get(1)) else {
            return say!(self.language, "played-draws");
        };
        let id = match played.verdict.proof() {
            Some(Proof::Loss(2)) => "played-loses-now",
            Some(Proof::Loss(_)) => "played-loses",
            Some(_) => "played-draws",
            None => "played-estimate",
        };
        say!(
            self.language,
            id,
            other = self.side(after.to_move()),
            cell = reply.to_string(),
            does = self.purpose(&after, reply),
            count = played.verdict.proof().map_or(0, Proof::moves),
            percent = percent(played.verdict.chance()),
        )
    }

    fn better(&self, better: &Variation, before: &Game) -> String {
        if better.verdict.proof().is_some() {
            return self.tip(before, better);
        }
        let (cell, percent) = (better.first(), percent(better.verdict.chance()));
        let id = if percent < HOPELESS_PERCENT { "better-hopeless" } else { "better-estimate" };
        say!(
            self.language,
            id,
            cell = cell.to_string(),
            percent = percent,
            does = self.purpose(before, cell)
        )
    }

    /// On 3×3 a game is lost only by missing two in a row, or by allowing two ways to win.
    fn for_a_child(&self, Mistake { better, .. }: &Mistake, before: &Game) -> String {
        let Purpose { attack, defence, .. } = Purpose::of(before, better.first());
        let wins = better.verdict.is_win();
        let id = match (attack, defence) {
            (Some(Attack::Five), _) => "child-missed-win",
            (_, Some(Defence::BlocksFour)) if wins => "child-missed-winning-block",
            (_, Some(Defence::BlocksFour)) => "child-missed-block",
            (Some(Attack::DoubleFour), _) if wins => "child-missed-fork",
            _ if wins => "child-missed-way",
            _ => "child-allowed-fork",
        };
        let [side, other] =
            [before.to_move(), before.to_move().other()].map(|mark| self.side(mark));
        say!(self.language, id, cell = better.first().to_string(), side = side, other = other)
    }

    /// What a line shows, and what the last of `moves` does in it.
    pub fn why(&self, why: &Why, moves: &[Cell]) -> [String; 2] {
        let variation = why.variation();
        let id = match why.kind() {
            LineKind::Best => "why-best",
            LineKind::Punishment => "why-punishment",
            LineKind::Threat => "why-threat",
        };
        let verdict = self.verdict(variation.verdict, why.start.to_move());
        let (before, cell) =
            (why.start.followed_by(&moves[..moves.len() - 1]), moves[moves.len() - 1]);
        if let Some(Forbidden { foul, .. }) = before.forbidden(cell) {
            return [self.forbidden(cell, foul), self.winner(Outcome::Win(Mark::O, WinBy::Foul))];
        }
        [
            say!(self.language, id, cell = variation.first().to_string(), verdict = verdict),
            say!(
                self.language,
                "why-step",
                number = moves.len(),
                total = variation.moves.len(),
                side = self.side(before.to_move()),
                cell = cell.to_string(),
                does = self.purpose(&before, cell),
            ),
        ]
    }

    pub fn review(&self, review: &Review) -> String {
        match review.mistakes.len() {
            _ if !review.is_complete => say!(self.language, "review-pending"),
            0 => say!(self.language, "review-clean"),
            count => say!(self.language, "review-count", count = count),
        }
    }

    /// What a move leads to, for the side that makes it.
    pub fn value(&self, verdict: Verdict) -> String {
        let id = match verdict.proof() {
            Some(Proof::Win(_)) => "line-wins",
            Some(Proof::Draw) => "line-draws",
            Some(Proof::Loss(_)) => "line-loses",
            None => "line-guess",
        };
        let count = verdict.proof().map_or(0, Proof::moves);
        say!(self.language, id, count = count, percent = percent(verdict.chance()))
    }

    /// How a position stands, in a few words.
    pub fn verdict(&self, verdict: Verdict, mover: Mark) -> String {
        self.standing(Standing { verdict, is_hindsight: false }, mover)
    }

    pub fn standing(&self, Standing { verdict, is_hindsight }: Standing, mover: Mark) -> String {
        let chance = verdict.chance();
        let side = self.side(if chance >= 0.5 { mover } else { mover.other() });
        match verdict.proof() {
            Some(Proof::Draw) => say!(self.language, "verdict-draw"),
            Some(proof) => say!(self.language, "verdict-win", side = side, count = proof.moves()),
            None => {
                let id = if is_hindsight { "verdict-hindsight" } else { "verdict-guess" };
                say!(self.language, id, side = side, percent = percent(chance.max(1.0 - chance)))
            }
        }
    }

    /// The verdict, and the move that it rests on.
    pub fn analysis(&self, Analysis { best, verdict, .. }: Analysis, mover: Mark) -> String {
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
