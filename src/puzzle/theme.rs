//! What a puzzle is about, and how hard it is.

use strum::{Display, EnumString, VariantArray};

use crate::{
    engine::{
        Attack, Goal, Limits, Purpose, Target,
        network::{Evaluator, Network},
        position::Position,
    },
    game::{Cell, Game, Rule, Rules, Setup},
};

/// The collection stores a theme by its place here, so new ones go last.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Display, EnumString, VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub enum Theme {
    Finish,
    Block,
    /// Two threats at once, on two lines.
    Fork,
    /// An open three becomes an open four.
    OpenThree,
    StopFork,
    /// A threat gains the move that a fork needs.
    Four,
    FourThree,
    DoubleThree,
    ContinuousFours,
    /// A win that starts with a move that is no four.
    Threats,
    Defence,
    /// The answer turns on one of renju's forbidden cells.
    Forbidden,
}

impl Theme {
    pub(super) fn of(game: &Game, goal: Goal, solutions: &[Cell], first: Cell) -> Self {
        if game.rules().rule() == Rule::Renju && turns_on_a_forbidden_cell(game, goal, solutions) {
            return Self::Forbidden;
        }
        let is_gomoku = game.rules().win() == Rules::GOMOKU.win();
        let attack = Purpose::of(game, first).attack;
        match (goal, goal.target().within, attack) {
            (Goal::Defend(_), 1, _) => Self::Block,
            (Goal::Defend(_), 2, _) => Self::StopFork,
            (Goal::Defend(_), ..) => Self::Defence,
            (Goal::Win(target), ..) if target.by_fours => Self::ContinuousFours,
            (_, 1, _) => Self::Finish,
            (_, 2, Some(Attack::OpenFour)) if is_gomoku => Self::OpenThree,
            (_, 2, _) => Self::Fork,
            (_, 3, Some(Attack::FourThree)) if is_gomoku => Self::FourThree,
            (_, 3, Some(Attack::DoubleThree)) if is_gomoku => Self::DoubleThree,
            _ if solutions.iter().any(|&cell| forced_block(game, cell).is_some()) => Self::Four,
            _ => Self::Threats,
        }
    }
}

/// The reply to a move that threatens to win at once.
pub fn forced_block(game: &Game, cell: Cell) -> Option<Cell> {
    let (again, limits) = (game.followed_by(&[cell]).passed()?, Limits::nodes(super::MOST_NODES));
    Some(Goal::Win(Target { within: 1, by_fours: false }).explain(&again, &limits)?.cell)
}

/// Whether the answer works only because of a forbidden cell, or freestyle's answer is one.
fn turns_on_a_forbidden_cell(game: &Game, goal: Goal, solutions: &[Cell]) -> bool {
    let board = game.board().as_freestyle();
    let freestyle = Game::from_setup(Setup { board, to_move: game.to_move() });
    let limits = Limits::nodes(super::MOST_NODES);
    let others = freestyle.ok().and_then(|game| goal.solutions(&game, usize::MAX, &limits));
    others.is_some_and(|others| {
        !others.iter().any(|cell| solutions.contains(cell))
            || others.iter().any(|&cell| game.forbidden(cell).is_some())
    })
}

/// It grows with the length, with the stones to look through, and with the moves that look likelier
/// than any solution.
pub(super) fn difficulty(game: &Game, goal: Goal, solutions: &[Cell]) -> u16 {
    let (position, target) = (Position::from(game), goal.target());
    let ranked =
        Evaluator::new(Network::embedded(), &position).ranked(&position, position.root_moves());
    let rank = ranked.iter().position(|scored| solutions.contains(&scored.point.cell()));
    let moves = f32::from(target.within - 1);
    // Forced replies are easier to read than free ones.
    let length = if target.by_fours { 450.0 + 140.0 * moves } else { 330.0 * moves };
    let defending = if let Goal::Defend(_) = goal { 100.0 } else { 0.0 };
    let clutter = 7.0 * game.board().stones().min(50) as f32;
    let surprise = 110.0 * (rank.unwrap_or(0) as f32 + 1.0).log2();
    ((350.0 + length + defending + clutter + surprise) / 10.0) as u16 * 10
}
