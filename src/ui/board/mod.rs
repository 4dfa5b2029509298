//! The board widget.

mod art;
mod geometry;

use art::{Pixel, Sprite};
use geometry::{GUTTER, Geometry, stride};
use ratatui::{
    layout::{self, Rect},
    style::Style,
};

use super::canvas::{Canvas, centred, width};
use crate::{
    app::Action,
    game::{Board, Cell, Mark, Rules, Size},
    store::Look,
};

/// A border that sets a cell apart by its shape, whatever the colours.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Outline {
    Last,
    Marked,
    Cursor,
}

/// Text for an empty cell.
pub struct Note {
    cell: Cell,
    /// Longest first; the first that fits is drawn.
    forms: Vec<String>,
    style: Style,
}

impl Note {
    pub fn new(cell: Cell, forms: &[String], style: Style) -> Self {
        Self { cell, forms: forms.into(), style }
    }
}

/// What to draw.
pub struct Picture<'a> {
    board: &'a Board,
    pub winning: Vec<Cell>,
    pub notes: Vec<Note>,
    /// Later ones lie on top.
    pub outlines: Vec<(Cell, Outline, Style)>,
    /// Only a board with a cursor takes clicks.
    pub cursor: Option<Cell>,
    /// The cell to keep in view when there is no cursor.
    pub focus: Cell,
}

impl<'a> Picture<'a> {
    pub fn new(board: &'a Board) -> Self {
        Self {
            board,

            winning: Vec::new(),
            notes: Vec::new(),
            outlines: Vec::new(),
            cursor: None,
            focus: board.size().centre(),
        }
    }
}

/// What the board keeps between frames.
#[derive(Default)]
pub struct BoardView {
    /// The first column and row on show.
    scroll: (usize, usize),
    /// X and O, and the pitch and look that they were made for.
    sprites: [Sprite; 2],
    sprites_for: Option<(u16, Look)>,
}

/// The room that the whole board would take in `room`; none if it would have to scroll.
pub fn whole_size(size: Size, room: Rect) -> Option<layout::Size> {
    geometry::fit(size, room).map(|(_, extent)| extent)
}

impl BoardView {
    /// Draws as large as fits, in the middle of `room`.
    pub fn draw(&mut self, canvas: &mut Canvas, picture: &Picture, room: Rect) {
        let (size, theme) = (picture.board.size(), &canvas.theme.board);
        let geometry =
            Geometry::new(size, room, self.scroll, picture.cursor.unwrap_or(picture.focus));
        self.scroll = (geometry.columns.start, geometry.rows.start);
        if let Some(paper) = theme.paper {
            canvas.buffer.set_style(geometry.area, Style::new().bg(paper));
        }
        grid(canvas, &geometry, size);
        labels(canvas, &geometry, picture);
        for (cell, inside) in geometry.cells() {
            if let Some(mark) = picture.board.get(cell) {
                self.mark(canvas, mark, inside, picture.winning.contains(&cell));
            }
            if picture.cursor.is_some() {
                canvas.target(
                    Rect { width: inside.width + 1, height: geometry.pitch, ..inside },
                    Action::Place(cell),
                );
            }
        }
        for note in picture.notes.iter().filter(|note| picture.board.get(note.cell).is_none()) {
            if let Some(inside) = geometry.inside(note.cell)
                && let Some(form) = note.forms.iter().find(|form| width(form) <= inside.width)
            {
                canvas.centre(inside, form, note.style);
            }
        }
        for &(cell, kind, style) in &picture.outlines {
            if let Some(inside) = geometry.inside(cell) {
                outline(canvas, inside, picture.board.get(cell).is_some(), kind, style);
            }
        }
    }

    fn mark(&mut self, canvas: &mut Canvas, mark: Mark, inside: Rect, winning: bool) {
        let (look, theme) = (canvas.theme.look, &canvas.theme.board);
        let (mut style, glyph) = (theme.marks[mark.index()], theme.glyphs[mark.index()]);
        if winning {
            style = style.patch(theme.winning);
            canvas.buffer.set_style(inside, style);
        }
        if inside.height == 1 {
            return canvas.put(inside.x + inside.width / 2, inside.y, glyph, style);
        }
        if let Some(lines) = art::sketch(mark, inside.height).filter(|_| look == Look::Ascii) {
            return lines
                .iter()
                .zip(inside.rows())
                .for_each(|(line, row)| canvas.centre(row, line, style));
        }
        if self.sprites_for.replace((inside.height, look)) != Some((inside.height, look)) {
            self.sprites =
                Mark::BOTH.map(|mark| art::sprite(mark, look, inside.width, inside.height));
        }
        let [whole, upper, lower] = if look == Look::Ascii {
            [glyph, '"', glyph.to_ascii_lowercase()]
        } else {
            ['█', '▀', '▄']
        };
        for (place, &pixels) in inside.positions().zip(&self.sprites[mark.index()]) {
            let glyph = match pixels.map(|pixel| pixel == Pixel::Ink) {
                [true, true] => whole,
                [true, false] => upper,
                [false, true] => lower,
                [false, false] => ' ',
            };
            match theme.filling.filter(|_| pixels.contains(&Pixel::Filling)) {
                Some(filling) => canvas.put(place.x, place.y, glyph, style.bg(filling)),
                None if glyph != ' ' => canvas.put(place.x, place.y, glyph, style),
                None => {}
            }
        }
    }
}

fn grid(canvas: &mut Canvas, geometry: &Geometry, size: Size) {
    let (&Geometry { grid, pitch, .. }, style) = (geometry, canvas.theme.board.grid);
    if pitch == 1 {
        let style = canvas.theme.board.label;
        return geometry.cells().for_each(|(_, inside)| canvas.put(inside.x, inside.y, '·', style));
    }
    // Noughts and crosses is drawn as on paper, with no frame.
    let rim = u16::from(size == Rules::CLASSIC.size() && canvas.theme.board.paper.is_none());
    let part = |at: u16, length: u16| usize::from(at > 0) + usize::from(at == length - 1);
    for down in rim..grid.height - rim {
        let on_a_line = down % pitch == 0;
        let step = if on_a_line { 1 } else { stride(pitch) };
        for across in (0..grid.width - rim).step_by(step.into()).skip(rim.into()) {
            let glyph = match (on_a_line, across % stride(pitch) == 0) {
                (true, true) => [['┌', '┬', '┐'], ['├', '┼', '┤'], ['└', '┴', '┘']]
                    [part(down, grid.height)][part(across, grid.width)],
                (true, false) => '─',
                (false, _) => '│',
            };
            canvas.put(grid.x + across, grid.y + down, glyph, style);
        }
    }
}

/// The letters and numbers, and an arrow towards any part of the board that is out of view.
fn labels(canvas: &mut Canvas, geometry: &Geometry, picture: &Picture) {
    let (Geometry { area, grid, columns, rows, .. }, theme) = (geometry, &canvas.theme.board);
    let style = |lit: Option<bool>| if lit == Some(true) { theme.cursor } else { theme.label };
    for (cell, inside) in geometry.cells() {
        let middle = centred(inside, 1, 1);
        if cell.row() == rows.start {
            canvas.put(
                middle.x,
                grid.bottom(),
                cell.letter(),
                style(picture.cursor.map(|cursor| cursor.column() == cell.column())),
            );
        }
        if cell.column() == columns.start {
            let place = Rect::new(
                area.x,
                middle.y,
                GUTTER - u16::from(geometry.pitch > 1 && rows.end < 10),
                1,
            );
            canvas.right(
                place,
                &(cell.row() + 1).to_string(),
                style(picture.cursor.map(|cursor| cursor.row() == cell.row())),
            );
        }
    }
    let size = picture.board.size();
    for (hidden, x, y, arrow) in [
        (columns.start > 0, grid.x - 1, grid.bottom(), '←'),
        (columns.end < size.width(), grid.right(), grid.bottom(), '→'),
        (rows.end < size.height(), grid.right(), grid.y, '↑'),
        (rows.start > 0, grid.right(), grid.bottom() - 1, '↓'),
    ] {
        if hidden {
            canvas.put(x, y, arrow, theme.cursor);
        }
    }
}

fn outline(canvas: &mut Canvas, inside: Rect, filled: bool, kind: Outline, style: Style) {
    let ([before, after], [across, down], corners) = match kind {
        Outline::Last => (['(', ')'], ['╌', '╎'], ['╭', '╮', '╰', '╯']),
        Outline::Marked => ([' '; 2], ['═', '║'], ['╔', '╗', '╚', '╝']),
        Outline::Cursor => (['[', ']'], ['━', '┃'], ['┏', '┓', '┗', '┛']),
    };
    let (left, right) = (inside.x - 1, inside.right());
    if inside.width == 1 && kind == Outline::Marked {
        // With no lines to draw on, the cell itself is lit. A stone must keep its own colour.
        let lit = canvas
            .theme
            .board
            .paper
            .and(style.fg)
            .map(|colour| Style::new().bg(colour).underlined());
        canvas.buffer.set_style(inside, lit.filter(|_| filled).unwrap_or(style.reversed()));
    } else if inside.width == 1 {
        canvas.put(left, inside.y, before, style);
        canvas.put(right, inside.y, after, style);
    } else {
        let (top, bottom) = (inside.y - 1, inside.bottom());
        let sides = (inside.x..right).flat_map(|x| [(x, top, across), (x, bottom, across)]);
        let sides =
            sides.chain((inside.y..bottom).flat_map(|y| [(left, y, down), (right, y, down)]));
        let places = [(left, top), (right, top), (left, bottom), (right, bottom)];
        for (x, y, glyph) in
            sides.chain(places.into_iter().zip(corners).map(|((x, y), glyph)| (x, y, glyph)))
        {
            canvas.put(x, y, glyph, style);
        }
    }
}
