//! The moves behind a verdict: the principal variation.

use std::cmp::Reverse;

use super::{
    Analysis, Engine, Limits, Proof, Stop, Verdict,
    budget::Budget,
    network::{Evaluator, Network},
    position::{Point, Position, Tactics, Threat},
    time_policy,
};
use crate::game::{Cell, Game};

/// Beyond so many moves, a line that is not a forced win says little.
const LONGEST_UNFORCED: usize = 9;

/// A move, what it leads to for the side that makes it, and how.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Variation {
    pub verdict: Verdict,
    /// It starts with the move. For a proved win or loss it runs to the end of the game, against
    /// the longest defence that was found.
    pub moves: Vec<Cell>,
}

impl Variation {
    pub fn first(&self) -> Cell {
        self.moves[0]
    }

    /// The same line with the move that led to it, for the side that made that move.
    pub(super) fn preceded_by(&self, cell: Cell) -> Self {
        let moves = [cell].into_iter().chain(self.moves.iter().copied()).collect();
        Self { verdict: self.verdict.before_move(), moves }
    }
}

impl Engine {
    /// The line behind an analysis that this engine has just made. It takes little work of its
    /// own, whatever time was left.
    pub fn variation(&mut self, game: &Game, analysis: Analysis, stop: &Stop) -> Variation {
        let limits = Limits { stop: stop.clone(), ..Limits::nodes(time_policy::LINE_NODES) };
        self.variation_within(game, analysis, &mut Budget::new(&limits))
    }

    /// The same, cut short where the budget runs out.
    pub(super) fn variation_within(
        &mut self,
        game: &Game,
        analysis: Analysis,
        budget: &mut Budget,
    ) -> Variation {
        let mut position = Position::from(game);
        let mut moves = Vec::new();
        let mut proof = analysis.verdict.proof();
        let mut next = Some(Point::from(analysis.best));
        while let Some(point) = next {
            moves.push(point.cell());
            if position.threat(point, position.to_move()) == Threat::Five {
                break;
            }
            position.play(point);
            if position.tactics() == Tactics::Full {
                break;
            }
            proof = proof.map(after_move);
            next = match proof {
                Some(Proof::Win(plies)) => self.winning_move(&mut position, plies, budget),
                Some(Proof::Loss(_)) => self.longest_defence(&mut position, budget),
                _ if moves.len() >= LONGEST_UNFORCED => None,
                Some(Proof::Draw) => budget
                    .with_nodes(time_policy::LINE_MOVE_NODES, |part| {
                        self.solve(&mut position, part)
                    })
                    .map(|solution| solution.point),
                None => Some(self.expected_move(&position, budget)),
            };
        }
        Variation { verdict: analysis.verdict, moves }
    }

    /// The tables nearly always hold it, so a little work comes first.
    fn winning_move(
        &mut self,
        position: &mut Position,
        plies: u16,
        budget: &mut Budget,
    ) -> Option<Point> {
        [time_policy::LINE_MOVE_NODES, u64::MAX].into_iter().find_map(|nodes| {
            let win = budget.with_nodes(nodes, |part| self.solve(position, part))?;
            (win.proof.is_win() && win.proof.plies() <= Some(plies)).then_some(win.point)
        })
    }

    /// Of defences that last as long, the one that looks most natural.
    fn longest_defence(&mut self, position: &mut Position, budget: &mut Budget) -> Option<Point> {
        let defences =
            Evaluator::new(Network::embedded(), position).ranked(position, position.root_moves());
        let mut lasts = |point| {
            position.with_move(point, |position| {
                let win = budget
                    .with_nodes(time_policy::DEFENCE_NODES, |part| self.solve(position, part));
                win.and_then(|win| win.proof.plies()).unwrap_or(u16::MAX)
            })
        };
        match defences[..] {
            [only] => Some(only.point),
            _ => defences
                .iter()
                .map(|defence| defence.point)
                .min_by_key(|&point| Reverse(lasts(point))),
        }
    }

    /// The search's own choice where its table still has one.
    fn expected_move(&mut self, position: &Position, budget: &mut Budget) -> Point {
        let is_forced = !matches!(position.tactics(), Tactics::Defend | Tactics::Free);
        match self.search.table_move(position) {
            Some(point) if !is_forced => point,
            _ => budget.with_nodes(time_policy::DEFENCE_NODES, |part| {
                self.search.choose_alone(position, part).point
            }),
        }
    }
}

/// The proof for the other side, once a move that keeps it has been made.
const fn after_move(proof: Proof) -> Proof {
    match proof {
        Proof::Win(plies) => Proof::Loss(plies.saturating_sub(1)),
        Proof::Draw => Proof::Draw,
        Proof::Loss(plies) => Proof::Win(plies.saturating_sub(1)),
    }
}
