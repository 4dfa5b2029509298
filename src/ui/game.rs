//! A game, an analysis or a puzzle: the board, with a panel beside it or a status line above.

use ratatui::{
    buffer::Buffer,
    layout::{Alignment, Constraint, Flex, Layout, Rect, Size},
    widgets::{Block, StatefulWidget, Widget},
};

use super::{
    Ui, ViewState,
    board::{BoardWidget, pitch, whole_size},
    panel::{self, AnalysisPanel, Panel, PuzzlePanel, PuzzleStatus, Status},
    picture, popup,
};
use crate::{
    app::{AnalysisBoard, App, Attempt, Session},
    game::Rules,
    i18n::say,
};

/// With this much room for the board, a mistake is explained in two rows.
const WIDE_ENOUGH_FOR_TWO_ROWS: u16 = 85;
const WIDEST_GAP: u16 = 3;
/// The panel gives way to a board that would have less than this.
const LEAST_BOARD_WIDTH: u16 = 26;
/// Beside a taller board, the panel is as tall as that.
const PANEL_HEIGHT: u16 = 22;

/// What the board is showing.
#[derive(Clone, Copy)]
enum Subject<'a> {
    Game(&'a Session),
    Analysis(&'a AnalysisBoard),
    Puzzle(&'a Attempt),
}

pub struct GameScreen<'a> {
    app: &'a App,
    subject: Subject<'a>,
    ui: &'a Ui,
    has_panel: bool,
    /// For the board and the messages together.
    room: Size,
}

impl<'a> GameScreen<'a> {
    /// None in the menu.
    pub fn new(app: &'a App, ui: &'a Ui, inside: Rect) -> Option<Self> {
        let subject = match (&app.analysis, &app.puzzles.attempt) {
            (Some(board), _) => Subject::Analysis(board),
            (None, Some(attempt)) => Subject::Puzzle(attempt),
            (None, None) => Subject::Game(app.session()?),
        };
        let beside = Size::new(inside.width.saturating_sub(panel::WIDTH + 2), inside.height);
        let below = Size::new(inside.width, inside.height - 1);
        let fits = |room: Size| pitch(app.rules().size(), &ui.theme, less_rows(room, 1)).is_some();
        let has_panel = beside.width >= LEAST_BOARD_WIDTH && (fits(beside) || !fits(below));
        Some(Self { app, subject, ui, has_panel, room: if has_panel { beside } else { below } })
    }

    pub const fn has_panel(&self) -> bool {
        self.has_panel
    }

    /// As many as the coach usually needs, unless they would cost a board of small cells dearly.
    pub fn message_rows(&self) -> u16 {
        let pitch =
            |rows| pitch(self.app.rules().size(), &self.ui.theme, less_rows(self.room, rows));
        let is_cheap =
            |&rows: &u16| pitch(1).is_some() && (pitch(rows) == pitch(1) || pitch(rows) >= Some(3));
        let is_wordy = match self.subject {
            Subject::Game(session) => session.game().is_over() || session.game().duty().is_some(),
            Subject::Analysis(_) | Subject::Puzzle(_) => true,
        } && self.app.rules() != Rules::CLASSIC;
        let most = if is_wordy && self.room.width < WIDE_ENOUGH_FOR_TWO_ROWS { 3 } else { 2 };
        (2..=most).rfind(is_cheap).unwrap_or(1)
    }

    /// The window's border, which takes the colour of a result, and the score if no panel has it.
    pub fn border(&self) -> Block<'static> {
        let (&Self { app, ui, .. }, rules) = (self, self.app.rules());
        let side_room = |name: String| {
            let rules =
                if self.has_panel { ui.words.rules(rules) } else { ui.words.brief_rules(rules) };
            popup::border(&format!("{name} · {rules}"), ui)
        };
        let session = match self.subject {
            Subject::Game(session) => session,
            Subject::Analysis(_) => return side_room(say!(ui.words.language, "analysis")),
            Subject::Puzzle(attempt) if self.has_panel => {
                let name = ui.words.puzzle_name(&app.puzzles, attempt);
                return side_room(format!("{} · {name}", say!(ui.words.language, "puzzles")));
            }
            Subject::Puzzle(attempt) => {
                return side_room(ui.words.puzzle_name(&app.puzzles, attempt));
            }
        };
        let border = if self.has_panel {
            popup::border(&ui.words.rules(rules), ui)
        } else {
            let clocks = panel::clock_line(app, session, ui).filter(|_| !session.game().is_over());
            let score = || panel::score_in_a_line(app, session, ui, self.room.width - 12);
            let corner = clocks.unwrap_or_else(score).right_aligned();
            popup::border(&ui.words.brief_rules(rules), ui).title(corner)
        };
        match picture::result_tone(session) {
            Some(tone) => border.border_style(ui.theme.tone(tone).not_bold()),
            None => border,
        }
    }
}

fn less_rows(room: Size, rows: u16) -> Size {
    Size::new(room.width, room.height - rows)
}

impl StatefulWidget for GameScreen<'_> {
    type State = ViewState;

    fn render(self, body: Rect, buffer: &mut Buffer, state: &mut ViewState) {
        let Self { app, subject, ui, .. } = self;
        let Some(mut picture) = picture::of(app, ui) else { return };
        if !self.has_panel && app.values().is_some() {
            // The legend under the board has room only for signs.
            picture.drop_words();
        }
        let board = BoardWidget { picture: &picture, ui };
        if !self.has_panel {
            let [status, room] =
                body.layout(&Layout::vertical([Constraint::Length(1), Constraint::Fill(1)]));
            match subject {
                Subject::Game(session) => {
                    Status { app, session, ui, alignment: Alignment::Center }.render(status, buffer)
                }
                Subject::Analysis(board) => {
                    panel::turn(board, ui).centered().render(status, buffer)
                }
                Subject::Puzzle(attempt) => PuzzleStatus { attempt, ui }.render(status, buffer),
            }
            return board.render(room, buffer, state);
        }
        let room = Size::new(self.room.width, body.height);
        let size = whole_size(app.rules().size(), &ui.theme, picture.has_long_numbers, room)
            .unwrap_or(room);
        let columns = Layout::horizontal([size.width, panel::WIDTH].map(Constraint::Length))
            .flex(Flex::Center)
            .spacing(WIDEST_GAP.min(1 + (room.width - size.width) / 2));
        let rows = body.centered_vertically(Constraint::Length(size.height.max(PANEL_HEIGHT)));
        let [board_area, panel_area] = rows.layout(&columns);
        board.render(board_area, buffer, state);
        let has_words = state.board.notes_are_words();
        let targets = &mut state.targets;
        match subject {
            Subject::Game(session) => {
                Panel { app, session, ui, has_words }.render(panel_area, buffer, targets)
            }
            Subject::Analysis(board) => {
                AnalysisPanel { app, board, ui, has_words }.render(panel_area, buffer, targets)
            }
            Subject::Puzzle(attempt) => PuzzlePanel { puzzles: &app.puzzles, attempt, ui }
                .render(panel_area, buffer, targets),
        }
    }
}
