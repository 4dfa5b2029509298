//! Draws an [`App`], and says what a click on the drawing means.

mod board;
mod canvas;
mod frame;
mod game;
mod menu;
mod overlays;
mod panel;
mod theme;
pub(crate) mod words;

use board::BoardView;
use canvas::Canvas;
use ratatui::{
    buffer::Buffer,
    layout::{Position, Rect, Size},
};
use theme::Theme;

use crate::{
    app::{Action, App, Overlay, Screen},
    i18n::say,
    store::Look,
};

/// The smallest window that can be played in.
pub const SMALLEST: Size = Size::new(30, 12);

/// What the drawing keeps from one frame to the next.
pub struct View {
    colour: bool,
    board: BoardView,
    /// What a click does in each place of the last frame. Later ones lie on top.
    targets: Vec<(Rect, Action)>,
}

impl View {
    /// A view that uses colours, or none at all.
    pub fn new(colour: bool) -> Self {
        Self { colour, board: BoardView::default(), targets: Vec::new() }
    }

    /// Draws into a blank buffer of any size.
    pub fn draw(&mut self, app: &App, buffer: &mut Buffer) {
        self.targets.clear();
        let (area, language) = (buffer.area, app.settings.language);
        let theme = Theme::new(app.settings.look, self.colour);
        let mut canvas = Canvas { buffer, theme: &theme, language, targets: &mut self.targets };
        if area.width < SMALLEST.width || area.height < SMALLEST.height {
            let size = format!("{}×{}", SMALLEST.width, SMALLEST.height);
            let lines = canvas::wrap(&say!(language, "too-small", size = size), area.width);
            for (line, row) in lines.iter().zip(area.rows()) {
                canvas.text(row, line, theme.plain);
            }
        } else {
            draw_screen(&mut canvas, app, &mut self.board, area);
        }
        if app.settings.look == Look::Ascii {
            theme::to_ascii(buffer);
        }
    }

    /// What a click means, going by the last frame.
    pub fn click(&self, place: Position) -> Option<Action> {
        self.targets.iter().rfind(|(area, _)| area.contains(place)).map(|&(_, action)| action)
    }
}

fn draw_screen(canvas: &mut Canvas, app: &App, board: &mut BoardView, area: Rect) {
    let body = frame::draw(canvas, app, area);
    match &app.screen {
        Screen::Menu(state) => menu::draw(canvas, app, state, board, body),
        Screen::Playing(playing) => game::draw_playing(canvas, app, playing, board, body),
        Screen::GameOver(over) => game::draw_game_over(canvas, app, over, board, body),
    }
    match &app.overlay {
        Some(Overlay::Games(games)) => overlays::games(canvas, games, body),
        Some(Overlay::Prompt(_)) => canvas.target(area, Action::Close),
        None => {}
    }
    if app.help {
        overlays::help(canvas, app, area);
    }
}

#[cfg(test)]
mod tests;
