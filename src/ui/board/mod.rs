//! The board widget: marks in cells, or stones on the crossings of a wooden board.

mod art;
mod cells;
mod geometry;
mod paint;
mod picture;
mod stones;

use geometry::{GUTTER, Geometry};
pub use geometry::{pitch, whole_size};
pub use picture::{Emphasis, Note, Picture};
use ratatui::{
    buffer::Buffer,
    layout::{Position, Rect},
    style::Style,
    text::Span,
    widgets::StatefulWidget,
};

use super::{Targets, Ui, ViewState, text::width, theme::Theme};
use crate::{app::Action, game::Mark};

/// Draws as large as fits, in the middle of its area. A board that does not fit scrolls.
pub struct BoardWidget<'a> {
    pub picture: &'a Picture,
    pub ui: &'a Ui,
}

/// What the board keeps between frames.
#[derive(Default)]
pub struct BoardState {
    /// The first column and row on show.
    scroll: (usize, usize),
    notes_are_words: bool,
    painter: paint::Painter,
}

impl BoardState {
    pub const fn notes_are_words(&self) -> bool {
        self.notes_are_words
    }
}

/// A side's mark, for use beside the board.
pub fn badge(mark: Mark, theme: &Theme) -> Span<'static> {
    if theme.has_stones() {
        stones::badge(mark, theme)
    } else {
        Span::styled(mark.to_string(), theme.ink(mark))
    }
}

impl StatefulWidget for BoardWidget<'_> {
    type State = ViewState;

    fn render(self, area: Rect, buffer: &mut Buffer, state: &mut ViewState) {
        let (picture, theme) = (self.picture, &self.ui.theme);
        let ViewState { board: state, targets } = state;
        let geometry = Geometry::new(picture, theme, area, state.scroll);
        state.scroll = (geometry.columns.start, geometry.rows.start);
        // All notes take the same form, so that one legend explains them.
        state.notes_are_words = picture.note_words().all(|word| width(word) < geometry.stride);
        let mut canvas =
            Canvas { buffer, theme, geometry: &geometry, has_words: state.notes_are_words };
        let label_styles = if theme.has_stones() {
            stones::draw(&mut canvas, picture, &mut state.painter)
        } else {
            cells::draw(&mut canvas, picture)
        };
        canvas.labels(picture, label_styles);
        canvas.scroll_arrows(picture, label_styles.lit, targets);
        if picture.cursor.is_some() {
            for cell in geometry.cells() {
                targets.add(geometry.tile(cell), Action::Place(cell));
            }
        }
    }
}

/// The styles of the coordinates, and of those of the cursor.
#[derive(Clone, Copy)]
struct LabelStyles {
    plain: Style,
    lit: Style,
}

/// What both kinds of board draw on.
struct Canvas<'a> {
    buffer: &'a mut Buffer,
    theme: &'a Theme,
    geometry: &'a Geometry,
    has_words: bool,
}

impl Canvas<'_> {
    fn put(&mut self, x: u16, y: u16, glyph: char, style: Style) {
        if let Some(cell) = self.buffer.cell_mut((x, y)) {
            cell.set_char(glyph).set_style(style);
        }
    }

    /// Writes round a place. Text of even width leans left.
    fn centre(&mut self, Position { x, y }: Position, text: &str, style: Style) {
        let x = x.saturating_sub(width(text) / 2);
        if self.buffer.area.contains(Position { x, y }) {
            self.buffer.set_string(x, y, text, style);
        }
    }

    fn note_text<'n>(&self, note: &'n Note) -> &'n str {
        match &note.word {
            Some(word) if self.has_words => word,
            _ => &note.sign,
        }
    }

    fn labels(&mut self, picture: &Picture, styles: LabelStyles) {
        let Geometry { area, grid, columns, rows, .. } = self.geometry;
        let style = |is_lit| if is_lit { styles.lit } else { styles.plain };
        for cell in self.geometry.cells() {
            let Position { x, y } = self.geometry.centre(cell);
            if cell.row() == rows.start {
                let is_lit = picture.cursor.is_some_and(|cursor| cursor.column() == cell.column());
                self.put(x, grid.bottom(), cell.letter(), style(is_lit));
            }
            if cell.column() == columns.start {
                let is_lit = picture.cursor.is_some_and(|cursor| cursor.row() == cell.row());
                let number = format!("{:>2}", cell.row() + 1);
                let x = area.x + GUTTER - 1 - u16::from(self.geometry.pitch > 1 && rows.end < 10);
                self.centre(Position { x, y }, &number, style(is_lit));
            }
        }
    }

    /// An arrow towards any part of the board that is out of view. A click on it goes there.
    fn scroll_arrows(&mut self, picture: &Picture, style: Style, targets: &mut Targets) {
        let (Geometry { grid, columns, rows, .. }, size) = (self.geometry, picture.size());
        for (is_hidden, x, y, arrow, (right, up)) in [
            (columns.start > 0, grid.x - 1, grid.bottom(), '←', (-1, 0)),
            (columns.end < size.width(), grid.right(), grid.bottom(), '→', (1, 0)),
            (rows.end < size.height(), grid.right(), grid.y, '↑', (0, 1)),
            (rows.start > 0, grid.right(), grid.bottom() - 1, '↓', (0, -1)),
        ] {
            if is_hidden {
                self.put(x, y, arrow, style);
                if picture.cursor.is_some() {
                    targets.add(Rect::new(x, y, 1, 1), Action::Arrow(right, up));
                }
            }
        }
    }
}
