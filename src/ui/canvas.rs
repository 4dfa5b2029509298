//! Drawing that stays inside its area, and measures text by display width.

use ratatui::{
    buffer::Buffer,
    layout::Rect,
    style::Style,
    widgets::{Block, BorderType, Clear, Widget},
};
pub use textwrap::core::display_width;

use super::theme::Theme;
use crate::{app::Action, i18n::Language};

/// What every widget draws with.
pub struct Canvas<'a> {
    pub buffer: &'a mut Buffer,
    pub theme: &'a Theme,
    pub language: Language,
    pub targets: &'a mut Vec<(Rect, Action)>,
}

/// The columns that text takes.
pub fn width(text: &str) -> u16 {
    display_width(text).try_into().unwrap_or(u16::MAX)
}

/// The text in lines of at most `columns`.
pub fn wrap(text: &str, columns: u16) -> Vec<String> {
    textwrap::wrap(text, usize::from(columns)).into_iter().map(String::from).collect()
}

/// An area of this size in the middle of another, or as much as fits.
pub fn centred(area: Rect, width: u16, height: u16) -> Rect {
    let (width, height) = (width.min(area.width), height.min(area.height));
    Rect::new(area.x + (area.width - width) / 2, area.y + (area.height - height) / 2, width, height)
}

/// Takes rows off the top of an area, as many as it has.
pub fn take_rows(area: &mut Rect, rows: u16) -> Rect {
    let taken = Rect { height: rows.min(area.height), ..*area };
    (area.y, area.height) = (area.y + taken.height, area.height - taken.height);
    taken
}

/// Takes columns off the left of an area, as many as it has.
pub fn take_columns(area: &mut Rect, columns: u16) -> Rect {
    let taken = Rect { width: columns.min(area.width), ..*area };
    (area.x, area.width) = (area.x + taken.width, area.width - taken.width);
    taken
}

/// The first of `total` lines to show in `room`, so that `focus` is near the middle.
pub fn first_shown(focus: usize, total: usize, room: u16) -> usize {
    focus.saturating_sub(usize::from(room) / 2).min(total.saturating_sub(room.into()))
}

impl Canvas<'_> {
    pub fn put(&mut self, x: u16, y: u16, glyph: char, style: Style) {
        if let Some(cell) = self.buffer.cell_mut((x, y)) {
            cell.set_char(glyph).set_style(style);
        }
    }

    /// Writes at the top left of an area, and returns the rest of that row.
    pub fn text(&mut self, area: Rect, text: &str, style: Style) -> Rect {
        let mut area = area.intersection(self.buffer.area);
        if !area.is_empty() {
            let (end, _) = self.buffer.set_stringn(area.x, area.y, text, area.width.into(), style);
            let written = end - area.x;
            take_columns(&mut area, written);
        }
        area
    }

    /// Writes in the middle of an area.
    pub fn centre(&mut self, area: Rect, text: &str, style: Style) {
        self.text(centred(area, width(text), 1), text, style);
    }

    /// Writes against the right of an area.
    pub fn right(&mut self, mut area: Rect, text: &str, style: Style) {
        let gap = area.width.saturating_sub(width(text));
        take_columns(&mut area, gap);
        self.text(area, text, style);
    }

    /// Draws a border with a title, and returns what lies inside.
    pub fn border(&mut self, area: Rect, title: &str) -> Rect {
        let block =
            Block::bordered().border_type(BorderType::Rounded).border_style(self.theme.quiet);
        let inside = block.inner(area);
        block.render(area, self.buffer);
        let top = Rect { x: area.x + 2, width: area.width.saturating_sub(4), ..area };
        self.text(top, &format!(" {title} "), self.theme.strong);
        inside
    }

    /// Blanks an area. A wide character that its left edge cuts goes too, or it would hide the edge.
    pub fn clear(&mut self, area: Rect) {
        Clear.render(area, self.buffer);
        for y in area.top()..area.bottom() {
            let before = area.x.checked_sub(1).and_then(|x| self.buffer.cell_mut((x, y)));
            if let Some(cell) = before.filter(|cell| width(cell.symbol()) > 1) {
                cell.set_char(' ');
            }
        }
    }

    /// Says what a click in an area means.
    pub fn target(&mut self, area: Rect, action: Action) {
        self.targets.push((area, action));
    }
}
