//! The Classic and ASCII boards: X and O in cells, as bold as the cell allows.

use ratatui::{
    layout::{Margin, Position, Rect},
    style::{Color, Style},
    symbols::merge::MergeStrategy,
    widgets::{Block, BorderType, Widget},
};

use super::{
    Canvas, Emphasis, LabelStyles, Picture,
    art::{self, Figure},
    geometry::Geometry,
    picture::Spot,
};
use crate::{
    game::{Cell, Mark, Rules},
    settings::Look,
    ui::theme::Colours,
};

/// From this height a cell has room round its art.
const ROOMY_ROWS: u16 = 4;

pub fn draw(canvas: &mut Canvas, picture: &Picture) -> LabelStyles {
    let (geometry, theme) = (canvas.geometry, canvas.theme);
    if geometry.pitch > 1 {
        grid(canvas, picture.size() != Rules::CLASSIC.size());
    }
    for cell in geometry.cells() {
        let (spot, inside) = (&picture[cell], inside(geometry, cell));
        if let Emphasis::Marked(tone) = spot.emphasis {
            shade(canvas, inside, '░', theme.tone(tone).not_bold());
        }
        match (spot.mark, &spot.note) {
            (Some(mark), _) => filled(canvas, spot, mark, inside, picture.is_faded),
            (None, Some(note)) => {
                canvas.centre(middle(inside), canvas.note_text(note), theme.tone(note.tone))
            }
            (None, None) if geometry.pitch == 1 && spot.emphasis == Emphasis::None => {
                canvas.centre(middle(inside), "·", theme.quiet);
            }
            (None, None) => {}
        }
    }
    if let Some(cursor) = picture.cursor {
        self::cursor(canvas, inside(geometry, cursor));
    }
    LabelStyles { plain: theme.quiet, lit: theme.accent }
}

fn shade(canvas: &mut Canvas, area: Rect, glyph: char, style: Style) {
    for Position { x, y } in area.positions() {
        canvas.put(x, y, glyph, style);
    }
}

/// A cell without its lines. At a pitch of 1 there are none, but a gap between columns.
fn inside(geometry: &Geometry, cell: Cell) -> Rect {
    let (tile, line) = (geometry.tile(cell), u16::from(geometry.pitch > 1));
    Rect::new(tile.x + 1, tile.y + line, tile.width - 1, tile.height - line)
}

const fn middle(inside: Rect) -> Position {
    Position::new(inside.x + inside.width / 2, inside.y + (inside.height - 1) / 2)
}

/// Noughts and crosses is drawn as on paper, with no frame.
fn grid(canvas: &mut Canvas, is_framed: bool) {
    let (&Geometry { grid, pitch, stride, .. }, style) = (canvas.geometry, canvas.theme.quiet);
    let rim = u16::from(!is_framed);
    let part = |at: u16, length: u16| usize::from(at > 0) + usize::from(at == length - 1);
    for down in rim..grid.height - rim {
        let on_a_line = down % pitch == 0;
        let step = if on_a_line { 1 } else { stride };
        for across in (0..grid.width - rim).step_by(step.into()).skip(rim.into()) {
            let glyph = match (on_a_line, across % stride == 0) {
                (true, true) => art::CROSSINGS[part(down, grid.height)][part(across, grid.width)],
                (true, false) => '─',
                (false, _) => '│',
            };
            canvas.put(grid.x + across, grid.y + down, glyph, style);
        }
    }
}

/// The last move and a winning line stand on a block of colour.
fn filled(canvas: &mut Canvas, spot: &Spot, mark: Mark, inside: Rect, is_faded: bool) {
    let theme = canvas.theme;
    let has_colour = theme.colours != Colours::None;
    let is_art = inside.height >= if spot.number.is_some() { ROOMY_ROWS } else { 2 };
    // With room for a letter but not for art, every mark is a tile, and the last a white one.
    let is_tile = !is_art && inside.width > 2 && has_colour;
    // Art as tall as its cell would cut a block in pieces, so it is drawn on the block in a second
    // colour and not cut out of it.
    let is_cramped = is_art && inside.height < ROOMY_ROWS;
    let ink = theme.ink(mark);
    let on_block = |block: Option<Color>| theme.strong.bg(block.unwrap_or_default());
    let (style, is_block) = match spot.emphasis {
        Emphasis::Last | Emphasis::Winning(_) if is_cramped && !has_colour => {
            shade(canvas, inside, '▒', theme.plain);
            (ink, false)
        }
        Emphasis::Winning(tone) if is_cramped => (on_block(theme.tone(tone).fg), true),
        Emphasis::Last if is_cramped => (on_block(ink.fg).reversed(), true),
        Emphasis::Winning(tone) => (theme.tone(tone).reversed(), true),
        Emphasis::Last if is_tile => (theme.strong.reversed(), true),
        Emphasis::Last => (ink.reversed(), true),
        Emphasis::Marked(tone) if inside.width <= 2 => (theme.tone(tone).underlined(), false),
        Emphasis::Marked(_) => (ink, false),
        Emphasis::None if is_faded => (ink.not_bold().dim(), false),
        Emphasis::None if is_tile => (ink.reversed(), true),
        Emphasis::None => (ink, false),
    };
    if is_block {
        canvas.buffer.set_style(inside, style);
    }
    if is_art {
        sprite(canvas, mark, inside, art::growth(spot.landing), style);
        if let Some(number) = spot.number {
            let corner = Position::new(inside.x + 1, inside.y);
            canvas.centre(corner, &number.to_string(), if is_block { style } else { theme.strong });
        }
        return;
    }
    let fits = |text: &String| text.len() <= inside.width.into();
    let numbered = spot.number_within(inside.width).and_then(|number| {
        // Without colour, only the letter says whose the mark is.
        let lettered = (!has_colour).then(|| format!("{mark}{number}"));
        lettered.into_iter().chain([number]).find(fits)
    });
    let text = match (art::seed(spot.landing), numbered) {
        (Some(seed), _) => seed.into(),
        (None, Some(numbered)) => numbered,
        (None, None) if spot.emphasis == Emphasis::Last && inside.width == 3 => format!("▸{mark}◂"),
        (None, None) => mark.to_string(),
    };
    canvas.centre(middle(inside), &text, style);
    if is_block && inside.width == 1 {
        spread(canvas, Position::new(inside.x - 1, inside.y), '▐', style);
        spread(canvas, Position::new(inside.right(), inside.y), '▌', style);
    }
}

/// Takes a block of colour half a character further. Two blocks side by side share the character.
fn spread(canvas: &mut Canvas, place: Position, half: char, style: Style) {
    if canvas.theme.look != Look::Ascii {
        let is_shared = canvas.buffer.cell(place).is_some_and(|cell| "▐▌".contains(cell.symbol()));
        canvas.put(place.x, place.y, if is_shared { '█' } else { half }, style.not_reversed());
    }
}

fn sprite(canvas: &mut Canvas, mark: Mark, inside: Rect, growth: f32, style: Style) {
    let is_ascii = canvas.theme.look == Look::Ascii;
    if let (Some(lines), true) = (art::sketch(mark, inside.height), is_ascii) {
        for (line, row) in lines.iter().zip(inside.rows()) {
            canvas.centre(middle(row), line, style);
        }
        return;
    }
    // Small marks fill the cell's height, since the grid's own characters are mostly empty.
    let radius = f32::from(inside.height - (inside.height + 1) / 6) * growth;
    let figure = if mark == Mark::X { Figure::Cross } else { Figure::Ring };
    let letter = if mark == Mark::X { 'X' } else { 'O' };
    for Position { x, y } in inside.positions() {
        // From the middle, so that a mark is exactly symmetrical.
        let across = f32::from(x - inside.x) + 0.5 - f32::from(inside.width / 2);
        let down = f32::from(2 * (y - inside.y) + 1) - f32::from(inside.height);
        match figure.glyph(across, down, radius) {
            ' ' => {}
            '█' if is_ascii => canvas.put(x, y, letter, style),
            '▄' if is_ascii => canvas.put(x, y, letter.to_ascii_lowercase(), style),
            glyph => canvas.put(x, y, glyph, style),
        }
    }
}

/// It lies on the lines round a cell, so it hides nothing in one.
fn cursor(canvas: &mut Canvas, inside: Rect) {
    let style = canvas.theme.accent;
    if canvas.geometry.pitch == 1 {
        canvas.put(inside.x - 1, inside.y, '[', style);
        canvas.put(inside.right(), inside.y, ']', style);
    } else {
        Block::bordered()
            .border_type(BorderType::Thick)
            .border_style(style)
            .merge_borders(MergeStrategy::Exact)
            .render(inside.outer(Margin::new(1, 1)), canvas.buffer);
    }
}
