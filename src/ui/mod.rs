//! Draws an [`App`] with ratatui's widgets and our own, and says what a click on it means.

mod board;
mod coaching;
mod collection;
mod details;
mod footer;
mod friend;
mod game;
mod games;
mod guidance;
mod help;
mod menu;
mod messages;
mod panel;
mod picture;
mod popup;
mod puzzles;
mod targets;
mod text;
mod theme;
mod words;

use board::BoardState;
use collection::CollectionBox;
use details::DetailsBox;
use footer::Footer;
use friend::{ConnectionBox, FriendBox};
use game::GameScreen;
use games::GamesBox;
use guidance::Room;
use help::HelpBox;
use menu::MenuScreen;
use messages::Messages;
use ratatui::{
    Frame,
    buffer::Buffer,
    layout::{Constraint, Layout, Margin, Position, Rect, Size},
    widgets::{Paragraph, StatefulWidget, Widget},
};
use targets::Targets;
pub use theme::Colours;
use theme::Theme;
pub use words::{Words, percent, rank_sign};

use crate::{
    app::{Action, App, Input, Overlay, Screen},
    i18n::say,
    settings::Look,
};

/// The smallest window that can be played in.
const SMALLEST: Size = Size::new(30, 12);

/// Before the selected line of a list.
const POINTER: &str = "▸ ";

/// What every widget draws and speaks with.
pub struct Ui {
    theme: Theme,
    words: Words,
}

/// What the widgets keep from one frame to the next.
#[derive(Default)]
pub struct ViewState {
    board: BoardState,
    targets: Targets,
}

pub struct View {
    colours: Colours,
    state: ViewState,
}

impl View {
    pub fn new(colours: Colours) -> Self {
        Self { colours, state: ViewState::default() }
    }

    /// Draws a frame of any size.
    pub fn draw(&mut self, app: &App, frame: &mut Frame) {
        let (look, language) = (app.settings.look, app.settings.language);
        let ui = Ui { theme: Theme::new(look, self.colours), words: Words { language, look } };
        let area = frame.area();
        self.state.targets.clear();
        if area.width < SMALLEST.width || area.height < SMALLEST.height {
            let size = format!("{}×{}", SMALLEST.width, SMALLEST.height);
            let lines = text::wrap(&say!(language, "too-small", size = size), area.width);
            frame.render_widget(Paragraph::new(lines), area);
        } else {
            frame.render_stateful_widget(Window { app, ui: &ui }, area, &mut self.state);
        }
        if look == Look::Ascii {
            theme::to_ascii(frame.buffer_mut());
        }
    }

    /// What a click means, going by the last frame.
    pub fn click(&self, place: Position) -> Option<Input> {
        self.state.targets.at(place)
    }
}

/// The border, the current screen with its messages and footer, and any boxes over them.
struct Window<'a> {
    app: &'a App,
    ui: &'a Ui,
}

impl StatefulWidget for Window<'_> {
    type State = ViewState;

    fn render(self, area: Rect, buffer: &mut Buffer, state: &mut ViewState) {
        let Self { app, ui } = self;
        let inside = area.inner(Margin::new(1, 1));
        let game = GameScreen::new(app, ui, inside);
        match &game {
            Some(game) => game.border(),
            None => popup::border(&say!(ui.words.language, "title"), ui),
        }
        .render(area, buffer);

        let has_panel = game.as_ref().is_none_or(GameScreen::has_panel);
        // Rows are kept free, so that a message does not shift the board.
        let kept = game.as_ref().map_or(MenuScreen::message_rows(inside), GameScreen::message_rows);
        let messages =
            Messages::new(app, ui, Room { columns: inside.width - 2, rows: kept, has_panel });
        let kept = if friend::has_box(app) { 0 } else { kept };
        let rows = messages.height().clamp(kept, inside.height / 2);
        let [body, message_area] =
            inside.layout(&Layout::vertical([Constraint::Fill(1), Constraint::Length(rows)]));
        match (game, &app.screen) {
            (Some(game), _) => game.render(body, buffer, state),
            (None, Screen::Menu(menu))
                if matches!(app.overlay, None | Some(Overlay::Field(..))) =>
            {
                MenuScreen { app, menu, ui }.render(body, buffer, state);
            }
            (None, _) => {}
        }

        let targets = &mut state.targets;
        match &app.overlay {
            Some(Overlay::Games(games)) => GamesBox { games, ui }.render(body, buffer, targets),
            Some(Overlay::Collection) if let Some(collection) = &app.collection => {
                CollectionBox { collection, ui }.render(body, buffer, targets)
            }
            &Some(Overlay::Details(page)) if let Some(board) = &app.analysis => {
                DetailsBox { board, ui, page }.render(body, buffer, targets)
            }
            &Some(Overlay::Friend(selected)) => {
                FriendBox { app, selected, ui }.render(body, buffer, targets)
            }
            Some(Overlay::Connection) if let Some(link) = &app.link => {
                ConnectionBox { link, ui }.render(body, buffer, targets)
            }
            Some(_) => targets.add(area, Action::Close),
            None => {}
        }
        messages.render(message_area.inner(Margin::new(1, 0)), buffer, targets);
        if let Some(selected) = app.help {
            HelpBox { app, ui, selected }.render(area, buffer, targets);
        }
        let bottom = Rect { y: area.bottom() - 1, height: 1, ..area };
        Footer { app, ui }.render(bottom.inner(Margin::new(2, 0)), buffer, targets);
    }
}

#[cfg(test)]
pub(crate) mod testing;
#[cfg(test)]
mod tests;
