//! Where cells are on the screen. Marks, labels and clicks all use this one integer geometry.
//!
//! From one cell to the next is `pitch` rows and about twice the columns, which looks square.

use std::ops::Range;

use ratatui::layout::{self, Constraint, Position, Rect};

use super::Picture;
use crate::{
    game::{Cell, Size},
    ui::theme::Theme,
};

/// Columns for a row's number.
pub const GUTTER: u16 = 3;
/// Columns on the right, for a margin and the scroll arrows.
const MARGIN: u16 = 1;

#[derive(Clone, Copy)]
struct Scale {
    pitch: u16,
    stride: u16,
    /// Whether a last row closes the grid, or holds the lower edges of the lowest stones.
    has_closing_row: bool,
}

impl Scale {
    /// The smallest scale, with room for two digits in a cell.
    const NUMBERED: Self = Self { pitch: 1, stride: 3, has_closing_row: false };

    fn new(pitch: u16, theme: &Theme) -> Self {
        if theme.has_stones() {
            Self { pitch, stride: 2 * pitch, has_closing_row: pitch.is_multiple_of(2) }
        } else {
            // Block art needs an even inside to be centred, and a single character an odd one.
            Self { pitch, stride: 2 * pitch + u16::from(pitch > 2), has_closing_row: pitch > 1 }
        }
    }

    /// The largest at which the whole board fits.
    fn fitting(
        size: Size,
        theme: &Theme,
        has_long_numbers: bool,
        room: layout::Size,
    ) -> Option<Self> {
        let fits = |scale: &Self| {
            let extent = scale.extent(size.width(), size.height());
            extent.width <= room.width && extent.height <= room.height
        };
        let scale = (1..).map(|pitch| Self::new(pitch, theme)).take_while(fits).last()?;
        let widens = scale.pitch == 1 && has_long_numbers && fits(&Self::NUMBERED);
        Some(if widens { Self::NUMBERED } else { scale })
    }

    /// The room that so many cells take, labels included.
    fn extent(self, columns: usize, rows: usize) -> layout::Size {
        layout::Size::new(
            GUTTER + self.stride * columns as u16 + 1 + MARGIN,
            self.pitch * rows as u16 + u16::from(self.has_closing_row) + 1,
        )
    }
}

/// The rows from one cell to the next in this room; none if the board would have to scroll.
pub fn pitch(size: Size, theme: &Theme, room: layout::Size) -> Option<u16> {
    Scale::fitting(size, theme, false, room).map(|scale| scale.pitch)
}

/// What the whole board would take of this room; none if it would have to scroll.
pub fn whole_size(
    size: Size,
    theme: &Theme,
    has_long_numbers: bool,
    room: layout::Size,
) -> Option<layout::Size> {
    let scale = Scale::fitting(size, theme, has_long_numbers, room)?;
    Some(scale.extent(size.width(), size.height()))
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

pub struct Geometry {
    pub pitch: u16,
    pub stride: u16,
    /// Everything, labels included.
    pub area: Rect,
    /// All the tiles, and the column and any row that close them.
    pub grid: Rect,
    /// The columns and the rows on show.
    pub columns: Range<usize>,
    pub rows: Range<usize>,
}

impl Geometry {
    /// The whole board if it fits; else the part near the focus, starting from `scroll`.
    pub fn new(picture: &Picture, theme: &Theme, room: Rect, scroll: (usize, usize)) -> Self {
        let (size, focus) = (picture.size(), picture.focus);
        let scale = Scale::fitting(size, theme, picture.has_long_numbers, room.as_size())
            .unwrap_or(Scale::new(1, theme));
        let columns = room.width.saturating_sub(GUTTER + MARGIN + 1) / scale.stride;
        let rows = room.height.saturating_sub(1) / scale.pitch;
        let columns = scrolled(scroll.0, columns.into(), size.width(), focus.column());
        let rows = scrolled(scroll.1, rows.into(), size.height(), focus.row());
        let extent = scale.extent(columns.len(), rows.len());
        let area =
            room.centered(Constraint::Length(extent.width), Constraint::Length(extent.height));
        let grid =
            Rect::new(area.x + GUTTER, area.y, extent.width - GUTTER - MARGIN, extent.height - 1);
        Self { pitch: scale.pitch, stride: scale.stride, area, grid, columns, rows }
    }

    /// The cells on show.
    pub fn cells(&self) -> impl Iterator<Item = Cell> + use<> {
        let columns = self.columns.clone();
        self.rows
            .clone()
            .flat_map(move |row| columns.clone().filter_map(move |column| Cell::new(column, row)))
    }

    /// The cell in so many tiles from the top left of the grid, if there is one.
    pub fn cell_at(&self, across: usize, down: usize) -> Option<Cell> {
        if across < self.columns.len() && down < self.rows.len() {
            Cell::new(self.columns.start + across, self.rows.end - 1 - down)
        } else {
            None
        }
    }

    /// The share of the grid of a cell on show: in a grid of lines, it includes those to its left
    /// and above it.
    pub const fn tile(&self, cell: Cell) -> Rect {
        let across = (cell.column() - self.columns.start) as u16;
        let down = (self.rows.end - 1 - cell.row()) as u16;
        let (x, y) = (self.grid.x + self.stride * across, self.grid.y + self.pitch * down);
        Rect::new(x, y, self.stride, self.pitch)
    }

    pub const fn centre(&self, cell: Cell) -> Position {
        // Two digits lean left, so the third column of a numbered tile is its middle.
        let across = if self.pitch == 1 { self.stride - 1 } else { self.stride / 2 };
        let tile = self.tile(cell);
        Position::new(tile.x + across, tile.y + self.pitch / 2)
    }
}
