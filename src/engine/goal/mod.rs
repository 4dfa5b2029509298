//! The goals of puzzles, which can be decided for every move.

mod search;

use search::Exhaustive;

use super::{
    Analysis, Engine, Limits, Proof, Variation, Verdict,
    budget::{Budget, Spent},
    limits::FOR_EVER,
    position::{Point, Position, Threat},
    time_policy,
    verdict::Solution,
};
use crate::game::{Cell, Game};

/// A win of bounded length.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Target {
    /// The winner's own moves, the winning one included.
    pub within: u8,
    /// Whether every move but the last must be a four.
    pub by_fours: bool,
}

impl Target {
    /// Beyond these, a large board has too many moves to try them all.
    pub const LONGEST: [Self; 2] =
        [Self { within: 4, by_fours: false }, Self { within: 12, by_fours: true }];

    pub const fn after_a_move(self) -> Self {
        Self { within: self.within - 1, ..self }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Goal {
    Win(Target),
    /// Make the one move after which the opponent has no such win.
    Defend(Target),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Judgement {
    Solved,
    /// It meets the goal, and this is the toughest reply.
    Right(Cell),
    /// It is proved to win within so many moves, but not as the goal asks.
    OtherWin(usize),
    /// It is proved to lose or to draw, by this line.
    Refuted(Variation),
    /// After this reply the goal cannot be met. Nothing more is proved.
    Parried(Cell),
    /// The goal asks for a four.
    NoFour,
}

/// A move that meets a goal, and the win that it starts or stops.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Explanation {
    pub cell: Cell,
    /// The goal's position; for a defence, with the turn passed.
    pub start: Game,
    pub line: Variation,
}

/// The quickest win for the side to move that a goal can state; none if the work ran out first.
pub fn quickest_win(game: &Game, limits: &Limits) -> Option<Target> {
    let budget = &mut Budget::new(limits);
    let [short, by_fours] = Target::LONGEST;
    let mut search = Exhaustive::new(game.into(), budget);
    // The longest short win costs far more than the others, and than any win by fours.
    let cheap = search.quickest(short.after_a_move()).ok()?;
    let found = cheap.or_else(|| search.quickest(by_fours).ok()?);
    Some(found.or_else(|| search.quickest(short).ok()?)?.0)
}

impl Goal {
    pub const fn target(self) -> Target {
        let (Self::Win(target) | Self::Defend(target)) = self;
        target
    }

    fn is_met(self, search: &mut Exhaustive, point: Point) -> Result<bool, Spent> {
        match self {
            Self::Win(target) => search.move_wins(point, target),
            Self::Defend(target) => search.move_holds(point, target),
        }
    }

    /// Every move that meets it, row by row; none if there are over `most`, or the work ran out.
    pub fn solutions(self, game: &Game, most: usize, limits: &Limits) -> Option<Vec<Cell>> {
        let budget = &mut Budget::new(limits);
        let (mut search, mut solutions) = (Exhaustive::new(game.into(), budget), Vec::new());
        for point in search.natural_order() {
            if self.is_met(&mut search, point).ok()? {
                solutions.push(point.cell());
            }
            if solutions.len() > most {
                return None;
            }
        }
        solutions.sort();
        Some(solutions)
    }

    /// None if it cannot be met, or the work ran out.
    pub fn explain(self, game: &Game, limits: &Limits) -> Option<Explanation> {
        let (start, defence) = match self {
            Self::Win(_) => (game.clone(), None),
            Self::Defend(_) => (game.passed()?, Some(*self.solutions(game, 1, limits)?.first()?)),
        };
        let budget = &mut Budget::new(limits);
        let points = Exhaustive::new((&start).into(), budget).winning_line(self.target()).ok()?;
        let first = points.first()?.cell();
        Some(Explanation { cell: defence.unwrap_or(first), start, line: win(points) })
    }
}

fn win(points: Vec<Point>) -> Variation {
    let verdict = Verdict::Proved(Proof::Win(points.len() as u16));
    Variation { verdict, moves: points.into_iter().map(Point::cell).collect() }
}

impl Engine {
    /// The verdict on a legal move; none if the work was stopped. Whether it meets the goal is always
    /// decided, and the time limits only what else is proved about one that does not.
    pub fn judge(
        &mut self,
        game: &Game,
        goal: Goal,
        cell: Cell,
        limits: &Limits,
    ) -> Option<Judgement> {
        let unlimited = Limits { stop: limits.stop.clone(), ..Limits::nodes(u64::MAX) };
        let (budget, point) = (&mut Budget::new(&unlimited), Point::from(cell));
        let mut search = Exhaustive::new(game.into(), budget);
        let is_met = goal.is_met(&mut search, point).ok()?;
        Some(match goal {
            Goal::Win(target) if is_met && !search.makes_five(point) => {
                let reply = search.after(point, |search| search.toughest(target.after_a_move()));
                Judgement::Right(reply.ok()??.cell())
            }
            _ if is_met => Judgement::Solved,
            Goal::Defend(target) => {
                let line = search.after(point, |search| search.winning_line(target)).ok()?;
                Judgement::Refuted(win(line).preceded_by(cell))
            }
            Goal::Win(target) => match self.judge_by_proof(game, point, limits) {
                Some(judgement) => judgement,
                None if target.by_fours && !is_four(game, point) => Judgement::NoFour,
                None => {
                    Judgement::Parried(search.after(point, |search| parry(search, target)).ok()??)
                }
            },
        })
    }

    /// What a little work proves about a move that misses the goal.
    fn judge_by_proof(&mut self, game: &Game, point: Point, limits: &Limits) -> Option<Judgement> {
        let half =
            |nodes| Limits { stop: limits.stop.clone(), nodes, ..Limits::time(limits.time / 2) };
        let mut position = Position::from(game);
        let budget = &mut self.begin(&position, &half(time_policy::JUDGING_NODES));
        let Some(proof) = self.prove_move(&mut position, point, budget) else {
            // Whether a win by threats costs the player anything must not hang on the clock.
            let untimed = Limits { time: FOR_EVER, ..half(time_policy::JUDGING_NODES) };
            let budget = &mut Budget::new(&untimed);
            let reply =
                position.with_move(point, |position| self.prover.win_or_loss(position, budget))?;
            return reply.is_loss().then(|| Judgement::OtherWin(reply.before_move().moves()));
        };
        let proof = self.shorten_move(&mut position, point, proof, budget);
        if proof.is_win() {
            return Some(Judgement::OtherWin(proof.moves()));
        }
        let analysis = Analysis::solved(Solution { proof, point }, &position);
        let line =
            self.variation_within(game, analysis, &mut Budget::new(&half(time_policy::LINE_NODES)));
        // Half of a long loss would show nothing.
        let is_whole = !proof.is_loss() || game.followed_by(&line.moves).is_over();
        is_whole.then_some(Judgement::Refuted(line))
    }
}

fn is_four(game: &Game, point: Point) -> bool {
    Position::from(game).threat(point, game.to_move()) >= Threat::Four
}

/// The most natural reply after which the rest of the target cannot be met.
fn parry(search: &mut Exhaustive, target: Target) -> Result<Option<Cell>, Spent> {
    for point in search.natural_order() {
        if search.move_holds(point, target.after_a_move())? {
            return Ok(Some(point.cell()));
        }
    }
    Ok(None)
}

#[cfg(test)]
mod tests;
