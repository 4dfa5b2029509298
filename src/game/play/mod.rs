//! A game in progress: legality, turn order, endings, undo and redo.

mod opening;

use super::{
    Board, Cell, Duty, Forbidden, Foul, Mark, Opening, Outcome, Rules, Setup, SetupError, Stage,
    WinBy, forbidden, judge, judge::judge_move, line_of, line_through,
};

/// Why a move is refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum IllegalMove {
    #[error("{0} is taken")]
    Taken(Cell),
    #[error("{0} is off the board")]
    OffBoard(Cell),
    #[error("{0} comes after the end of the game")]
    GameOver(Cell),
    #[error("{0} is forbidden: {1}")]
    Forbidden(Cell, Foul),
}

/// What one undo takes back.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step {
    Move(Cell),
    /// An ending off the board, such as a resignation.
    End(Outcome),
}

/// A valid set-up, the legal moves made from it, and the steps taken back from their end.
///
/// A *ply* counts the moves made from the set-up, from 0. A move's *number*, which people see,
/// counts from 1 and includes the set-up's marks.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Game {
    setup: Setup,
    board: Board,
    to_move: Mark,
    moves: Vec<Cell>,
    undone: Vec<Step>,
    outcome: Option<Outcome>,
    prescribed: usize,
    stage: Stage,
}

impl Game {
    /// A game on the empty board, with X to move.
    pub fn new(rules: Rules) -> Self {
        Self::start(Setup::empty(rules), None)
    }

    /// A game from any position that could stand. It may be over already.
    ///
    /// ```
    /// use tictactoe::game::{Game, Mark, Rules, Setup};
    ///
    /// let mut setup = Setup::empty(Rules::CLASSIC);
    /// setup.board.set("b2".parse()?, Some(Mark::O));
    /// setup.to_move = Mark::O;
    /// assert_eq!(Game::from_setup(setup)?.legal_moves().count(), 8);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn from_setup(setup: Setup) -> Result<Self, SetupError> {
        setup.check()?;
        let outcome = judge(&setup.board, setup.to_move);
        Ok(Self::start(setup, outcome))
    }

    fn start(setup: Setup, outcome: Option<Outcome>) -> Self {
        let (board, to_move) = (setup.board.clone(), setup.to_move);
        let swaps = board.rules().opening() == Opening::Swap2 && setup.is_usual();
        Self {
            setup,
            board,
            to_move,
            moves: Vec::new(),
            undone: Vec::new(),
            outcome,
            prescribed: 0,
            stage: if swaps { Stage::Three } else { Stage::Settled },
        }
    }

    pub const fn rules(&self) -> Rules {
        self.board.rules()
    }

    pub const fn setup(&self) -> &Setup {
        &self.setup
    }

    pub const fn board(&self) -> &Board {
        &self.board
    }

    /// The moves made from the set-up, in order.
    pub fn moves(&self) -> &[Cell] {
        &self.moves
    }

    /// Each of [`Self::moves`] with the side that made it.
    pub fn history(&self) -> impl Iterator<Item = (Mark, Cell)> {
        self.moves.iter().filter_map(|&cell| Some((self.board.get(cell)?, cell)))
    }

    /// How many of the first moves were laid down by a tournament or offered in Swap2, and so are
    /// nobody's mistakes.
    pub const fn prescribed(&self) -> usize {
        self.prescribed
    }

    pub const fn prescribe(&mut self, moves: usize) {
        self.prescribed = moves;
    }

    /// Every stone in an order of play: the set-up's by turns, as far as their counts allow, and then
    /// the moves.
    pub fn stones_in_order(&self) -> Vec<(Mark, Cell)> {
        let Setup { board, to_move } = &self.setup;
        let mut stones = Vec::new();
        for (side, mark) in [to_move.other(), *to_move].into_iter().enumerate() {
            stones.extend(board.cells_of(mark).enumerate().map(|(n, cell)| (n, side, mark, cell)));
        }
        stones.sort_by_key(|&(n, side, ..)| std::cmp::Reverse((n, side)));
        stones.into_iter().map(|(.., mark, cell)| (mark, cell)).chain(self.history()).collect()
    }

    /// The steps that [`Self::redo`] would bring back, in the order that it would.
    pub fn undone(&self) -> impl Iterator<Item = Step> {
        self.undone.iter().rev().copied()
    }

    /// Whose turn it is, or would be had the game not ended.
    pub const fn to_move(&self) -> Mark {
        self.to_move
    }

    /// Whose turn it was after `ply` of the moves.
    pub fn turn_at(&self, ply: usize) -> Mark {
        self.moves.get(ply).and_then(|&cell| self.board.get(cell)).unwrap_or(self.to_move)
    }

    /// The number of the move at `ply`.
    pub const fn move_number(&self, ply: usize) -> usize {
        self.setup.board.stones() + ply + 1
    }

    pub const fn outcome(&self) -> Option<Outcome> {
        self.outcome
    }

    pub const fn is_over(&self) -> bool {
        self.outcome.is_some()
    }

    /// The line that won the game, from end to end.
    pub fn winning_line(&self) -> Option<Vec<Cell>> {
        let Some(Outcome::Win(winner, WinBy::Line)) = self.outcome else { return None };
        match self.moves.last() {
            Some(&cell) => line_through(&self.board, cell, winner),
            None => line_of(&self.board, winner),
        }
    }

    /// Whether the side to move may play a cell.
    pub fn check(&self, cell: Cell) -> Result<(), IllegalMove> {
        if self.is_over() {
            Err(IllegalMove::GameOver(cell))
        } else if !self.board.size().contains(cell) {
            Err(IllegalMove::OffBoard(cell))
        } else if self.board.get(cell).is_some() {
            Err(IllegalMove::Taken(cell))
        } else if let Some(Forbidden { foul, .. }) = self.forbidden(cell) {
            Err(IllegalMove::Forbidden(cell, foul))
        } else {
            Ok(())
        }
    }

    /// Why the side to move may not play an empty cell, under renju.
    pub fn forbidden(&self, cell: Cell) -> Option<Forbidden> {
        if self.to_move == Mark::X { forbidden(&self.board, cell) } else { None }
    }

    /// The forbidden move that ended the game.
    pub fn foul(&self) -> Option<(Cell, Foul)> {
        let Some(Outcome::Win(_, WinBy::Foul)) = self.outcome else { return None };
        let &cell = self.moves.last()?;
        Some((cell, forbidden(&self.board, cell)?.foul))
    }

    /// Every empty cell that the side to move may not play; none once the game is over.
    pub fn forbidden_cells(&self) -> impl Iterator<Item = (Cell, Foul)> {
        self.board.empty_cells().filter_map(|cell| match self.check(cell) {
            Err(IllegalMove::Forbidden(_, foul)) => Some((cell, foul)),
            _ => None,
        })
    }

    /// Every cell that may be played, row by row from `a1`; none once the game is over.
    pub fn legal_moves(&self) -> impl Iterator<Item = Cell> {
        self.board.size().cells().filter(|&cell| self.check(cell).is_ok())
    }

    /// Places the mover's mark, in place of any undone steps. A refused move changes nothing.
    pub fn play(&mut self, cell: Cell) -> Result<(), IllegalMove> {
        self.check(cell)?;
        self.enter(cell)
    }

    /// As [`Self::play`], for a move from a record or another engine: a forbidden one stands, and
    /// loses.
    pub fn enter(&mut self, cell: Cell) -> Result<(), IllegalMove> {
        match self.check(cell) {
            Ok(()) | Err(IllegalMove::Forbidden(..)) => {}
            Err(illegal) => return Err(illegal),
        }
        if let Some(Duty::Choose { .. }) = self.duty() {
            self.choose_side(Mark::O);
        }
        self.prescribed =
            self.prescribed.min(self.moves.len()) + usize::from(self.duty().is_some());
        self.take(Step::Move(cell));
        self.undone.clear();
        Ok(())
    }

    /// Ends the game off the board: by resignation, on time or by agreement. A game that is over
    /// stays as it is, and only the judge can find a line or a full board.
    pub fn end(&mut self, outcome: Outcome) {
        if !self.is_over() && !outcome.is_on_the_board() {
            self.take(Step::End(outcome));
            self.undone.clear();
        }
    }

    pub fn resign(&mut self, loser: Mark) {
        self.end(Outcome::Win(loser.other(), WinBy::Resignation));
    }

    /// Takes the last step back and returns it.
    pub fn undo(&mut self) -> Option<Step> {
        let step = match self.outcome {
            Some(outcome) if !outcome.is_on_the_board() => Step::End(outcome),
            _ => {
                let cell = self.moves.pop()?;
                self.board.set(cell, None);
                self.to_move = self.to_move.other();
                Step::Move(cell)
            }
        };
        self.outcome = None;
        self.undone.push(step);
        Some(step)
    }

    /// The ply of the last move that one of these seats made and may take back.
    pub fn last_turn(&self, is_wanted: impl Fn(Mark) -> bool) -> Option<usize> {
        (self.fixed_moves()..self.moves.len()).rfind(|&ply| is_wanted(self.actor_at(ply)))
    }

    pub fn forget_undone(&mut self) {
        self.undone.clear();
    }

    /// Takes again the step last taken back, and returns it.
    pub fn redo(&mut self) -> Option<Step> {
        let step = self.undone.pop()?;
        self.take(step);
        Some(step)
    }

    /// The game as the board stood after at most `ply` moves, with no ending off the board and
    /// nothing to redo.
    pub fn truncated(&self, ply: usize) -> Self {
        let mut game = self.clone();
        game.outcome.take_if(|outcome| !outcome.is_on_the_board());
        while game.moves.len() > ply {
            game.undo();
        }
        if game.moves.len() < game.fixed_moves() {
            game.skip_opening();
        }
        game.forget_undone();
        game
    }

    /// The game after moves that are known to stand, such as an engine's line.
    pub fn followed_by(&self, line: &[Cell]) -> Self {
        let mut game = self.clone();
        line.iter().for_each(|&cell| game.enter(cell).expect("the line's moves stand"));
        game
    }

    /// The same board with the other side to move, to see what that side threatens.
    pub fn passed(&self) -> Option<Self> {
        Self::from_setup(Setup { board: self.board.clone(), to_move: self.to_move.other() }).ok()
    }

    /// The game as the board shows it, so that a resigned one can be analysed or played on.
    pub fn on_the_board(&self) -> Self {
        self.truncated(self.moves.len())
    }

    fn take(&mut self, step: Step) {
        match step {
            Step::Move(cell) => {
                self.board.set(cell, Some(self.to_move));
                self.moves.push(cell);
                self.outcome = judge_move(&self.board, cell, self.to_move);
                self.to_move = self.to_move.other();
            }
            Step::End(outcome) => self.outcome = Some(outcome),
        }
    }
}
