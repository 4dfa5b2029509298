//! What a move does on the board, in the names that players give to shapes. It needs no search.
//!
//! The names are gomoku's, and count down from a win: for any K, a four is one move short of a
//! line and a three is two short.

use crate::{
    engine::{
        Variation,
        position::{Pattern, Point, Position, Threat},
    },
    game::{Board, Cell, DIRECTIONS, Game, Mark, line_through},
};

/// What a move makes, weakest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, strum::Display)]
#[strum(serialize_all = "kebab-case")]
pub enum Attack {
    /// No more than a line that could grow.
    Two,
    OpenTwo,
    /// A three that can become only a four that is easy to block.
    Three,
    OpenThree,
    Four,
    DoubleThree,
    FourThree,
    DoubleFour,
    OpenFour,
    Five,
}

/// What a move takes from the opponent.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Defence {
    /// The opponent would have won there.
    BlocksFour,
    /// The opponent could have made an open four, and now has no fork.
    StopsOpenThree,
    /// The opponent had some other fork, and now has none.
    StopsFork,
    /// The opponent would have made this there.
    Forestalls(Attack),
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Purpose {
    pub attack: Option<Attack>,
    pub defence: Option<Defence>,
    /// The mover's shape.
    pub own: Vec<Cell>,
    /// The opponent's shape that is stopped.
    pub stopped: Vec<Cell>,
    /// How many winning lines through the move the mover can still fill.
    pub open_lines: usize,
    /// The one cell that would block the move's four, if renju forbids it.
    pub forbidden_block: Option<Cell>,
}

impl Purpose {
    /// For a legal move. Of two things that it does, one that hardly matters beside the other is
    /// left out.
    pub fn of(game: &Game, cell: Cell) -> Self {
        let (mut position, board, mover) = (Position::from(game), game.board(), game.to_move());
        let made = shape(&position, board, cell, mover);
        let strength = made.as_ref().map(|&(attack, _)| attack);
        let stopped = match defence(&mut position, board, cell) {
            _ if strength == Some(Attack::Five) => None,
            Some((Defence::Forestalls(attack), _)) if strength >= Some(attack) => None,
            stopped => stopped,
        };
        let is_minor = strength < Some(Attack::OpenThree) && stopped.is_some();
        let open_lines = DIRECTIONS
            .into_iter()
            .map(|direction| windows(board, cell, mover, direction).len())
            .sum();
        let (attack, own) = if is_minor { None } else { made }.unzip();
        let (defence, stopped) = stopped.unzip();
        let may_force_foul =
            attack != Some(Attack::Five) && board.rules().rule().restricts(mover.other());
        Self {
            forbidden_block: may_force_foul
                .then(|| forbidden_block(&mut position, cell.into()))
                .flatten(),
            attack,
            defence,
            own: own.unwrap_or_default(),
            stopped: stopped.unwrap_or_default(),
            open_lines,
        }
    }
}

fn forbidden_block(position: &mut Position, point: Point) -> Option<Cell> {
    let mover = position.to_move();
    let [block] = position.completions(point, mover).collect::<Vec<_>>()[..] else { return None };
    position.with_move(point, |position| !position.is_legal(block)).then(|| block.cell())
}

/// Whether a line is a win in which every move but the last is a four, so that each reply is forced.
pub fn wins_by_fours(game: &Game, variation: &Variation) -> bool {
    let is_long_win = variation.verdict.is_win() && variation.moves.len() > 3;
    let (mut position, winner) = (Position::from(game), game.to_move());
    is_long_win
        && variation.moves.iter().all(|&cell| {
            let is_quiet =
                position.to_move() == winner && position.threat(cell.into(), winner) < Threat::Four;
            position.play(cell.into());
            !is_quiet
        })
}

/// What `mark` would make by playing at `cell`, and the cells of that shape.
fn shape(
    position: &Position,
    board: &Board,
    cell: Cell,
    mark: Mark,
) -> Option<(Attack, Vec<Cell>)> {
    if let Some(line) = line_through(board, cell, mark) {
        return Some((Attack::Five, line));
    }
    let patterns = position.patterns(cell.into(), mark);
    let strongest = patterns.into_iter().max()?;
    let (attack, weakest_part) = match position.threat(cell.into(), mark) {
        Threat::Fork if strongest == Pattern::OpenFour => (Attack::OpenFour, Pattern::OpenFour),
        Threat::Fork => (Attack::DoubleFour, Pattern::Four),
        Threat::FourThree => (Attack::FourThree, Pattern::OpenThree),
        Threat::DoubleThree => (Attack::DoubleThree, Pattern::OpenThree),
        Threat::OpenThree => (Attack::OpenThree, Pattern::OpenThree),
        threat if threat >= Threat::Four => (Attack::Four, Pattern::Four),
        _ if strongest == Pattern::Three => (Attack::Three, Pattern::Three),
        _ if strongest >= Pattern::OpenTwo => (Attack::OpenTwo, Pattern::OpenTwo),
        _ if strongest == Pattern::Two => (Attack::Two, Pattern::Two),
        _ => return None,
    };
    let mut cells = Vec::new();
    // A position gives its patterns in this order.
    for (pattern, direction) in patterns.into_iter().zip(DIRECTIONS) {
        if pattern >= weakest_part {
            cells.extend(stones_along(board, cell, mark, direction));
        }
    }
    cells.sort();
    cells.dedup();
    // On the smallest boards a single stone is a three by the count, but no shape to speak of.
    (cells.len() > 1).then_some((attack, cells))
}

/// For each winning line through `cell` in one direction that `mark` can still fill, `cell` and the
/// stones in it.
fn windows(board: &Board, cell: Cell, mark: Mark, (right, up): (isize, isize)) -> Vec<Vec<Cell>> {
    let win = board.rules().win() as isize;
    let window = |start: isize| -> Option<Vec<Cell>> {
        let cells = (start..start + win).map(|n| board.size().step(cell, (n * right, n * up)));
        let cells: Vec<_> = cells.collect::<Option<_>>()?;
        if cells.iter().any(|&cell| board.get(cell) == Some(mark.other())) {
            return None;
        }
        Some(
            cells
                .into_iter()
                .filter(|&other| other == cell || board.get(other).is_some())
                .collect(),
        )
    };
    (1 - win..=0).filter_map(window).collect()
}

/// The cells of the fullest of the [`windows`].
fn stones_along(board: &Board, cell: Cell, mark: Mark, direction: (isize, isize)) -> Vec<Cell> {
    let windows = windows(board, cell, mark, direction);
    let most = windows.iter().map(Vec::len).max();
    windows.into_iter().filter(|stones| Some(stones.len()) == most).flatten().collect()
}

fn defence(position: &mut Position, board: &Board, cell: Cell) -> Option<(Defence, Vec<Cell>)> {
    let opponent = position.to_move().other();
    let there = shape(position, board, cell, opponent);
    if let Some((Attack::Five, line)) = there {
        return Some((Defence::BlocksFour, line));
    }
    if let Some(fork) = stopped_fork(position, cell.into()) {
        let (attack, mut cells) = shape(position, board, fork.cell(), opponent)?;
        cells.retain(|&cell| board.get(cell).is_some());
        return Some((
            if attack == Attack::OpenFour { Defence::StopsOpenThree } else { Defence::StopsFork },
            cells,
        ));
    }
    let (attack, mut cells) = there.filter(|&(attack, _)| attack >= Attack::OpenTwo)?;
    cells.retain(|&other| other != cell);
    Some((Defence::Forestalls(attack), cells))
}

/// One of the opponent's forks, if a move at `point` leaves none.
fn stopped_fork(position: &mut Position, point: Point) -> Option<Point> {
    let opponent = position.to_move().other();
    let fork = position.points_offering(opponent, Threat::Fork).next()?;
    let is_stopped = position.with_move(point, |position| {
        !position.threat_counts(opponent).any_at_least(Threat::Five)
            && position.points_offering(opponent, Threat::Fork).next().is_none()
    });
    is_stopped.then_some(fork)
}
