//! Where cells are on the screen. Marks, labels and clicks all use this one integer geometry.
//!
//! A cell and one line of the grid take `pitch` rows and about twice the columns, which looks square.
//! At a pitch of 1 there are no lines: a cell is one character, with a gap on each side.

use std::ops::Range;

use ratatui::layout::{self, Rect};

use crate::{
    game::{Cell, Size},
    ui::canvas::centred,
};

/// Columns for a row's number.
pub const GUTTER: u16 = 3;
/// Columns on the right, for a margin and the scroll arrows.
const MARGIN: u16 = 1;

pub struct Geometry {
    pub pitch: u16,
    /// Everything, labels included.
    pub area: Rect,
    /// The grid, from its first line to its last.
    pub grid: Rect,
    /// The columns and the rows on show.
    pub columns: Range<usize>,
    pub rows: Range<usize>,
}

/// The columns from one cell to the next. Block art needs an even inside to be centred, and a
/// single character an odd one.
pub const fn stride(pitch: u16) -> u16 {
    2 * pitch + (pitch > 2) as u16
}

/// The room that so many cells take at a pitch.
fn extent(columns: usize, rows: usize, pitch: u16) -> layout::Size {
    let lines = u16::from(pitch > 1);
    layout::Size::new(
        GUTTER + stride(pitch) * columns as u16 + 1 + MARGIN,
        pitch * rows as u16 + lines + 1,
    )
}

/// The greatest pitch at which the whole board fits, and the room that it then takes.
pub fn fit(size: Size, room: Rect) -> Option<(u16, layout::Size)> {
    let sizes = (1..).map(|pitch| (pitch, extent(size.width(), size.height(), pitch)));
    sizes
        .take_while(|(_, extent)| extent.width <= room.width && extent.height <= room.height)
        .last()
}

/// A range of `shown` out of `total`, moved from `start` no more than it takes to show `focus` and
/// a little around it.
fn scrolled(start: usize, shown: usize, total: usize, focus: usize) -> Range<usize> {
    let shown = shown.clamp(1, total);
    let around = ((shown - 1) / 2).min(2);
    let start = start
        .clamp((focus + around + 1).saturating_sub(shown), focus.saturating_sub(around))
        .min(total - shown);
    start..start + shown
}

impl Geometry {
    /// The whole board if it fits; else the part near `focus`, starting from `scroll`.
    pub fn new(size: Size, room: Rect, scroll: (usize, usize), focus: Cell) -> Self {
        let (pitch, columns, rows) = match fit(size, room) {
            Some((pitch, _)) => (pitch, size.width(), size.height()),
            None => (
                1,
                (room.width.saturating_sub(GUTTER + MARGIN + 1) / 2).into(),
                room.height.saturating_sub(1).into(),
            ),
        };
        let columns = scrolled(scroll.0, columns, size.width(), focus.column());
        let rows = scrolled(scroll.1, rows, size.height(), focus.row());
        let extent = extent(columns.len(), rows.len(), pitch);
        let area = centred(room, extent.width, extent.height);
        let grid =
            Rect::new(area.x + GUTTER, area.y, extent.width - GUTTER - MARGIN, extent.height - 1);
        Self { pitch, area, grid, columns, rows }
    }

    /// The cells on show, with the inside of each.
    pub fn cells(&self) -> impl Iterator<Item = (Cell, Rect)> {
        let places =
            self.rows.clone().flat_map(|row| self.columns.clone().map(move |column| (column, row)));
        places
            .filter_map(|(column, row)| Cell::new(column, row))
            .filter_map(|cell| Some((cell, self.inside(cell)?)))
    }

    /// The inside of a cell, if it is on show.
    pub fn inside(&self, cell: Cell) -> Option<Rect> {
        (self.columns.contains(&cell.column()) && self.rows.contains(&cell.row())).then(|| {
            let (across, down) =
                (cell.column() - self.columns.start, self.rows.end - 1 - cell.row());
            let line = u16::from(self.pitch > 1);
            let (x, y) = (
                self.grid.x + 1 + stride(self.pitch) * across as u16,
                self.grid.y + line + self.pitch * down as u16,
            );
            Rect::new(x, y, stride(self.pitch) - 1, self.pitch - line)
        })
    }
}
