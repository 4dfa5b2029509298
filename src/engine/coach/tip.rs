//! The best move, with a reason that is true of the position.

use crate::{
    engine::{
        Analysis, Engine, Limits, Proof,
        position::{Pattern, Point, PointSet, Position, Tactics, Threat},
        time_policy,
    },
    game::{Cell, Game, Mark, line_through},
};

/// Why a move is worth playing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reason {
    /// It makes a line.
    Wins,
    /// The opponent would make a line there.
    Blocks,
    /// It threatens to win in two places.
    Forks,
    /// It is proved to win within so many of the mover's own moves.
    WinsWithin(usize),
    /// The opponent had an open three, and now has no fork.
    StopsOpenThree,
    /// The opponent had some other fork, and now has none.
    StopsFork,
    /// It is proved to draw, and no move does better.
    HoldsDraw,
    /// Every move is proved to lose.
    Resists,
    /// Nothing is proved.
    Guess,
}

/// A move, a reason, and the cells that the reason speaks of.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Tip {
    pub cell: Cell,
    pub reason: Reason,
    /// The lines that the move makes or stops.
    pub about: Vec<Cell>,
}

impl Engine {
    /// The best move and why; none if the game is over.
    pub fn tip(&mut self, game: &Game, limits: &Limits) -> Option<Tip> {
        if game.is_over() {
            return None;
        }
        let mut position = Position::from(game);
        let mut budget = self.begin(&position, limits);
        let analysis = if let Tactics::Block(_) = position.tactics() {
            budget.with_share(time_policy::FORCED_TIP, |budget| {
                self.analyze_position(&mut position, budget)
            })
        } else {
            self.analyze_position(&mut position, &mut budget)
        };
        Some(explain(game, &mut position, analysis))
    }
}

fn explain(
    game: &Game,
    position: &mut Position,
    Analysis { best: cell, verdict }: Analysis,
) -> Tip {
    let point = Point::from(cell);
    let mover = game.to_move();
    let tip = |reason, about| Tip { cell, reason, about };
    if let Some(line) = line_through(game.board(), cell, mover) {
        return tip(Reason::Wins, line);
    }
    if let Some(line) = line_through(game.board(), cell, mover.other()) {
        return tip(Reason::Blocks, line);
    }
    match verdict.proof() {
        Some(Proof::Win(_)) if position.threat(point, mover) == Threat::Fork => {
            tip(Reason::Forks, fork_lines(game, position, point, mover))
        }
        Some(proof @ Proof::Win(_)) => tip(Reason::WinsWithin(proof.moves()), Vec::new()),
        Some(Proof::Loss(_)) => tip(Reason::Resists, Vec::new()),
        proof => match stopped_fork(position, point) {
            Some(fork) => {
                let open = game.rules().win() == 5
                    && position.patterns(fork, mover.other()).contains(&Pattern::OpenFour);
                let reason = if open { Reason::StopsOpenThree } else { Reason::StopsFork };
                tip(reason, fork_lines(game, position, fork, mover.other()))
            }
            None if proof.is_some() => tip(Reason::HoldsDraw, Vec::new()),
            None => tip(Reason::Guess, Vec::new()),
        },
    }
}

/// One of the opponent's forks, if a move at `point` leaves none.
fn stopped_fork(position: &mut Position, point: Point) -> Option<Point> {
    let opponent = position.to_move().other();
    let fork = position.points_offering(opponent, Threat::Fork).next()?;
    let threats_left = position.with_move(point, |position| position.threat_counts(opponent));
    if threats_left.any_at_least(Threat::Fork) { None } else { Some(fork) }
}

/// The lines that `mark` would threaten to make by playing at `fork`.
fn fork_lines(game: &Game, position: &Position, fork: Point, mark: Mark) -> Vec<Cell> {
    let mut board = game.board().clone();
    board.set(fork.cell(), Some(mark));
    let lines = position
        .completions(fork, mark)
        .filter_map(|prong| line_through(&board, prong.cell(), mark));
    let points: PointSet = lines.flatten().map(Point::from).collect();
    points.into_iter().map(Point::cell).collect()
}
