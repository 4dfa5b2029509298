//! A game in progress: legality, turn order, undo and redo.

use super::{Board, Cell, Mark, Outcome, Rules, judge::win_at};

/// Why a move is refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum IllegalMove {
    /// The cell holds a mark.
    #[error("{0} is taken")]
    Taken(Cell),
    /// The board has no such cell.
    #[error("{0} is off the board")]
    OffBoard(Cell),
    /// The game has ended.
    #[error("{0} comes after the end of the game")]
    GameOver(Cell),
}

/// A legal sequence of moves, X first, and the moves taken back from its end.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Game {
    board: Board,
    moves: Vec<Cell>,
    undone: Vec<Cell>,
    outcome: Option<Outcome>,
}

impl Game {
    /// A game with no move made.
    pub fn new(rules: Rules) -> Self {
        Self { board: Board::new(rules), moves: Vec::new(), undone: Vec::new(), outcome: None }
    }

    /// The rules played.
    pub const fn rules(&self) -> Rules {
        self.board.rules()
    }

    /// The marks as they stand.
    pub const fn board(&self) -> &Board {
        &self.board
    }

    /// The moves made, in order.
    pub fn moves(&self) -> &[Cell] {
        &self.moves
    }

    /// The moves that [`Self::redo`] would bring back, in the order that it would.
    pub fn undone(&self) -> impl Iterator<Item = Cell> {
        self.undone.iter().rev().copied()
    }

    /// Whose turn it is, or would be had the game not ended.
    pub fn to_move(&self) -> Mark {
        Mark::after(self.moves.len())
    }

    /// How the game ended, if it has.
    pub const fn outcome(&self) -> Option<&Outcome> {
        self.outcome.as_ref()
    }

    /// Whether the game has ended.
    pub const fn is_over(&self) -> bool {
        self.outcome.is_some()
    }

    /// Places the mover's mark. A refused move changes nothing.
    pub fn play(&mut self, cell: Cell) -> Result<(), IllegalMove> {
        if self.is_over() {
            return Err(IllegalMove::GameOver(cell));
        }
        if !self.board.size().contains(cell) {
            return Err(IllegalMove::OffBoard(cell));
        }
        if self.board.get(cell).is_some() {
            return Err(IllegalMove::Taken(cell));
        }
        self.place(cell);
        self.undone.clear();
        Ok(())
    }

    /// Takes the last move back and returns it.
    pub fn undo(&mut self) -> Option<Cell> {
        let cell = self.moves.pop()?;
        self.board.set(cell, None);
        self.outcome = None;
        self.undone.push(cell);
        Some(cell)
    }

    /// Plays again the move last taken back, and returns it.
    pub fn redo(&mut self) -> Option<Cell> {
        let cell = self.undone.pop()?;
        self.place(cell);
        Some(cell)
    }

    /// The game as it stood after its first `moves` moves, with nothing to redo.
    pub fn truncated(&self, moves: usize) -> Self {
        let mut game = self.clone();
        while game.moves.len() > moves {
            game.undo();
        }
        game.undone.clear();
        game
    }

    fn place(&mut self, cell: Cell) {
        self.board.set(cell, Some(self.to_move()));
        self.moves.push(cell);
        let full = self.moves.len() == self.board.size().area();
        self.outcome = win_at(&self.board, cell).or(full.then_some(Outcome::Draw));
    }
}

/// X's cells and O's as one list of moves. X must have as many as O, or one more.
pub fn by_turns<'a>(x: &'a [Cell], o: &'a [Cell]) -> impl Iterator<Item = Cell> + 'a {
    (0..x.len() + o.len()).map(move |ply| [x, o][ply % 2][ply / 2])
}
