//! The analysis board: a side room that opens from any state, and leaves that state as it was.

mod board;
mod editor;
mod import;

pub use board::AnalysisBoard;
use editor::Editor;

use super::{
    Action, App, Field, Notice, Overlay, Screen, TipState,
    cursor::{cycle, keypad, moved_cursor},
};
use crate::{
    game::{Game, Level, Seat, Seats},
    record::{Record, Study},
    store::Origin,
};

impl App {
    /// Opens it at the position on the screen. What was tried there last time is still there.
    pub(super) fn enter_analysis(&mut self) {
        let source = self.session().map(|session| session.id());
        let is_at_home = |board: &AnalysisBoard| {
            board.source == source && (source.is_some() || board.menu_rules == self.settings.rules)
        };
        let mut board = match (self.parked.take().filter(is_at_home), self.session()) {
            (Some(board), _) => board,
            (None, Some(session)) => self.new_analysis(session.study(), None),
            (None, None) => self.new_analysis(Study::of(&Game::new(self.settings.rules)), None),
        };
        match &mut self.screen {
            Screen::Menu(_) => {}
            Screen::Playing(playing) => {
                playing.session.note_look_ahead();
                board.show_game(playing.session.game(), usize::MAX, None);
            }
            Screen::GameOver(over) => {
                board.show_game(over.session.game(), over.shown, over.review.as_ref());
            }
        }
        self.analysis = Some(board);
    }

    fn new_analysis(&mut self, study: Study, origin: Option<Origin>) -> AnalysisBoard {
        self.sessions += 1;
        let source = self.session().map(|session| session.id());
        AnalysisBoard::new(self.sessions, study, origin, source, self.settings.rules)
    }

    /// Shows a study of its own on the board. Any other has been saved already.
    pub(super) fn analyse(&mut self, study: Study, origin: Option<Origin>) -> &mut AnalysisBoard {
        let mut board = self.new_analysis(study, origin);
        // It does not hold the game that is behind it.
        board.source = None;
        self.analysis.insert(board)
    }

    pub(super) fn leave_analysis(&mut self) {
        if self.analysis.is_some() {
            self.parked = self.analysis.take();
        }
    }

    pub(super) fn act_in_analysis(&mut self, action: Action) {
        let Some(board) = &mut self.analysis else { return };
        let (cursor, rules, ply) = (board.cursor, board.game().rules(), board.ply());
        let mut done = Ok(());
        match action {
            Action::Arrow(right, up) => {
                board.cursor = moved_cursor(rules.size(), cursor, right, up);
            }
            _ if board.editor.is_some() => self.act_in_editor(action),
            Action::Confirm => done = board.place(cursor),
            Action::Place(cell) => done = board.place(cell),
            Action::Digit(digit) => {
                done = keypad(rules.size(), digit).map_or(Ok(()), |cell| board.place(cell));
            }
            Action::Undo if ply == 0 => done = Err(Notice::NothingToUndo),
            Action::Redo if ply == board.line().moves().len() => done = Err(Notice::NothingToRedo),
            Action::Undo => board.show_ply(ply - 1),
            Action::Redo => board.show_ply(ply + 1),
            Action::Wheel(step) => board.show_ply(ply.saturating_add_signed(step)),
            Action::ShowPly(ply) => board.show_ply(ply),
            Action::Variation(step) => done = board.switch_variation(step),
            Action::ShowNode(node) => board.show(node),
            Action::Mistake(step) => board.jump_to_mistake(step),
            Action::Promote => done = Err(board.promote()),
            Action::Delete => match board.moves_from_here() {
                0 => done = Err(Notice::NothingToUndo),
                1 => board.delete(),
                _ => self.overlay = Some(Overlay::Pruning),
            },
            Action::Edit => board.editor = Some(Editor::of(board.game())),
            Action::Engine => board.toggle_engine(),
            Action::Tip if !board.game().is_over() => board.coach.tip = TipState::Pending,
            Action::Values => board.shows_values = !board.shows_values,
            Action::Why => self.ask_why(),
            Action::Prompt => self.overlay = Some(Overlay::Field(Field::Moves, String::new())),
            Action::Details => self.overlay = Some(Overlay::Details(0)),
            Action::PlayOn if board.game().is_over() => done = Err(Notice::NothingToPlayOn),
            Action::PlayOn => self.overlay = Some(Overlay::Opponent(self.usual_opponent())),
            Action::NewGame => _ = self.analyse(Study::of(&Game::new(rules)), None),
            Action::Menu => self.go_to_menu(),
            _ => {}
        }
        if let Err(notice) = done {
            self.notice = Some(notice);
        }
    }

    pub(super) fn act_on_pruning(&mut self, action: Action) {
        if let (Action::Confirm, Some(board)) = (action, &mut self.analysis) {
            board.delete();
        }
        if matches!(action, Action::Confirm | Action::Decline) {
            self.overlay = None;
        }
    }

    /// The user picks whom to play on against, and takes the side to move.
    pub(super) fn act_on_opponent(&mut self, action: Action) {
        let rival = self.rival.as_ref().map(|_| Seat::Engine);
        let (Some(Overlay::Opponent(opponent)), Some(board)) = (&mut self.overlay, &self.analysis)
        else {
            return;
        };
        match action {
            Action::Arrow(step, _) | Action::Wheel(step) => {
                let levels =
                    Level::distinct_on(board.game().rules()).into_iter().map(Seat::Computer);
                let seats: Vec<_> = levels.chain(rival).chain([Seat::Person]).collect();
                *opponent = cycle(&seats, *opponent, step);
            }
            Action::Confirm => {
                let (game, opponent) = (board.game().clone(), *opponent);
                let record = match opponent {
                    Seat::Person => Record::new(game, Seats::FRIENDS),
                    _ => Record::practice(game, opponent),
                };
                self.overlay = None;
                self.begin(record, None);
            }
            _ => {}
        }
    }

    pub(super) fn act_in_details(&mut self, action: Action) {
        let Some(Overlay::Details(page)) = &mut self.overlay else { return };
        let down = match action {
            Action::Arrow(_, up) => -up,
            Action::Wheel(down) => down,
            _ => 0,
        };
        *page = page.wrapping_add(down);
    }
}
