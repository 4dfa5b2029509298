//! Setting up a position, mark by mark.

use crate::{
    app::{Action, App, Notice},
    game::{Board, Cell, Game, Mark, Setup, SetupError},
    record::Study,
};

#[derive(Debug)]
pub struct Editor {
    pub setup: Setup,
    /// Until the user picks the side to move, it follows the counts.
    is_side_picked: bool,
}

impl Editor {
    pub(super) fn of(game: &Game) -> Self {
        let setup = Setup { board: game.board().clone(), to_move: game.to_move() };
        Self { setup, is_side_picked: false }
    }

    /// For marks that need mending, or a side to move.
    pub(super) fn with(board: Board) -> Self {
        let to_move = board.turn_by_counts().unwrap_or(Mark::X);
        Self { setup: Setup { board, to_move }, is_side_picked: false }
    }

    /// The game from here, or why there can be none.
    pub fn game(&self) -> Result<Game, SetupError> {
        Game::from_setup(self.setup.clone())
    }

    fn put(&mut self, cell: Cell, mark: Option<Mark>) {
        self.setup.board.set(cell, mark);
        if !self.is_side_picked {
            self.setup.to_move = self.setup.board.turn_by_counts().unwrap_or(self.setup.to_move);
        }
    }

    /// X, then O, then nothing.
    fn cycle(&mut self, cell: Cell) {
        let next = match self.setup.board.get(cell) {
            None => Some(Mark::X),
            Some(Mark::X) => Some(Mark::O),
            Some(Mark::O) => None,
        };
        self.put(cell, next);
    }
}

impl App {
    pub(super) fn act_in_editor(&mut self, action: Action) {
        let Some(board) = &mut self.analysis else { return };
        let Some(editor) = &mut board.editor else { return };
        match action {
            Action::Confirm => editor.cycle(board.cursor),
            Action::Place(cell) => {
                editor.cycle(cell);
                board.cursor = cell;
            }
            Action::Put(mark) => editor.put(board.cursor, mark),
            Action::ChangeSides => {
                editor.setup.to_move = editor.setup.to_move.other();
                editor.is_side_picked = true;
            }
            Action::NewGame => *editor = Editor::with(Board::new(editor.setup.board.rules())),
            Action::Decline => board.editor = None,
            Action::Edit => self.finish_editing(),
            _ => {}
        }
    }

    fn finish_editing(&mut self) {
        let Some(board) = &mut self.analysis else { return };
        let Some(editor) = &board.editor else { return };
        match editor.game() {
            _ if editor.setup == Editor::of(board.game()).setup => board.editor = None,
            Ok(game) => {
                let cursor = board.cursor;
                let board = self.analyse(Study::of(&game), None);
                board.cursor = cursor;
                board.keep();
            }
            Err(error) => self.notice = Some(Notice::BadRecord(error.into())),
        }
    }
}
