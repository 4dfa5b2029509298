//! The Stones board: black and white stones on the crossings of lines, on wood.

use ratatui::{
    layout::Position,
    style::{Color, Style},
    text::Span,
};

use super::{
    Canvas, Emphasis, LabelStyles, Picture,
    art::{self, Figure},
    geometry::Geometry,
    paint::{Core, Disc, Painter, Patch, Rgb},
    picture::Spot,
};
use crate::{
    game::{Cell, Mark, Size},
    ui::theme::{Colours, Theme},
};

const GHOST_OPACITY: u8 = 7;
const FADED_OPACITY: u8 = 10;

/// Styles on wood, or what stands for them where there is no colour.
#[derive(Clone, Copy)]
struct Inks<'a>(&'a Theme);

impl Inks<'_> {
    fn has_colour(self) -> bool {
        self.0.colours != Colours::None
    }

    fn color(self, rgb: Rgb) -> Color {
        if self.has_colour() { rgb.color(self.0.colours) } else { Color::Reset }
    }

    fn wood(self) -> Rgb {
        Rgb::wood(self.0.colours)
    }

    fn on(self, ink: Rgb, paper: Rgb) -> Style {
        self.0.plain.fg(self.color(ink)).bg(self.color(paper))
    }

    fn line(self) -> Style {
        if self.has_colour() { self.on(Rgb::LINE, self.wood()) } else { self.0.quiet }
    }

    /// A stone as one character. With no colour, White is hollow.
    fn stone(self, mark: Mark, paper: Rgb) -> (char, Style) {
        match mark {
            Mark::X => ('●', self.on(Rgb::BLACK, paper).bold()),
            Mark::O => {
                (if self.has_colour() { '●' } else { '○' }, self.on(Rgb::WHITE, paper).bold())
            }
        }
    }

    /// For text on a disc.
    fn text(self, disc: Disc) -> Style {
        let is_dark = disc.core.is_some() || disc.stone == Some(Mark::X);
        let style =
            self.on(if is_dark { Rgb::WHITE } else { Rgb::BLACK }, disc.middle(self.wood())).bold();
        let is_solid = disc.stone == Some(Mark::X) || disc.stone.is_none() && disc.core.is_some();
        if !self.has_colour() && is_solid { style.reversed() } else { style }
    }
}

pub fn badge(mark: Mark, theme: &Theme) -> Span<'static> {
    let (glyph, style) = Inks(theme).stone(mark, Inks(theme).wood());
    Span::styled(format!(" {glyph} "), style)
}

pub fn draw(canvas: &mut Canvas, picture: &Picture, painter: &mut Painter) -> LabelStyles {
    let (geometry, inks) = (canvas.geometry, Inks(canvas.theme));
    canvas.buffer.set_style(geometry.area, inks.line());
    lines(canvas, picture.size());
    let disc = |cell: Cell| disc(&picture[cell], picture.is_faded);
    // In one colour, art so small runs together.
    let is_lettered = geometry.pitch == 2 && !inks.has_colour();
    if geometry.pitch > 1 && !is_lettered {
        large_stones(canvas, disc, painter);
    }
    for cell in geometry.cells() {
        let (spot, centre) = (&picture[cell], geometry.centre(cell));
        if geometry.pitch == 1 {
            small_stone(canvas, spot, centre);
        } else if is_lettered {
            lettered_stone(canvas, spot, centre);
        } else if let Some(disc) = disc(cell) {
            inscription(canvas, spot, disc, centre);
        }
        if let (None, Some(note)) = (spot.mark, &spot.note) {
            let backing = Disc { core: Some(Core::Tone(note.tone)), ..BARE };
            canvas.centre(centre, canvas.note_text(note), inks.text(backing));
        }
    }
    if let Some(cell) = picture.cursor {
        cursor(canvas, &picture[cell], geometry.centre(cell));
    }
    let plain = inks.on(Rgb::BLACK, inks.wood());
    let lit = inks.on(Rgb::BLACK, Rgb::CURSOR).bold();
    LabelStyles { plain, lit: if inks.has_colour() { lit } else { lit.reversed() } }
}

const BARE: Disc = Disc { stone: None, core: None, size: Disc::FULL, opacity: Disc::FULL };

const fn core(spot: &Spot) -> Option<Core> {
    match spot.emphasis {
        Emphasis::None => None,
        Emphasis::Last => Some(Core::Last),
        Emphasis::Marked(tone) | Emphasis::Winning(tone) => Some(Core::Tone(tone)),
    }
}

fn disc(spot: &Spot, is_faded: bool) -> Option<Disc> {
    let core = match &spot.note {
        Some(note) if spot.mark.is_none() => Some(Core::Tone(note.tone)),
        _ => core(spot),
    };
    let opacity = match spot.mark {
        None => GHOST_OPACITY,
        Some(_) if is_faded && core.is_none() => FADED_OPACITY,
        Some(_) => Disc::FULL,
    };
    let (stone, size) =
        (spot.mark.or(spot.ghost), (art::growth(spot.landing) * f32::from(Disc::FULL)) as u8);
    (stone.is_some() || core.is_some()).then_some(Disc { stone, core, size, opacity })
}

/// The lines, which run on to the edge of the grid where the board is cut off.
fn lines(canvas: &mut Canvas, size: Size) {
    let (geometry, style) = (canvas.geometry, Inks(canvas.theme).line());
    let part = |at: usize, length: usize| usize::from(at > 0) + usize::from(at == length - 1);
    for cell in geometry.cells() {
        let (Position { x, y }, (across, down)) =
            (geometry.centre(cell), size.place_from_top(cell));
        if cell.column() + 1 < geometry.columns.end {
            (x + 1..x + geometry.stride).for_each(|x| canvas.put(x, y, '─', style));
        }
        if cell.row() > geometry.rows.start {
            (y + 1..y + geometry.pitch).for_each(|y| canvas.put(x, y, '│', style));
        }
        let crossing = art::CROSSINGS[part(down, size.height())][part(across, size.width())];
        match (is_star_point(cell, size), geometry.pitch) {
            (false, _) => canvas.put(x, y, crossing, style),
            (true, 2..) if Inks(canvas.theme).has_colour() => canvas.put(x, y, '●', style),
            // Here a dot would pass for a stone.
            (true, _) => canvas.put(x, y, '╋', style),
        }
    }
}

/// The centre and four points near the corners, as on a wooden board; on 19×19, nine.
fn is_star_point(cell: Cell, size: Size) -> bool {
    let shorter = size.width().min(size.height());
    let inset = if shorter < 13 { 2 } else { 3 };
    let kinds = [(cell.column(), size.width()), (cell.row(), size.height())]
        .map(|(at, length)| (at == inset || at + 1 + inset == length, 2 * at + 1 == length));
    let [(near_side, mid_column), (near_end, mid_row)] = kinds;
    let on_a_side = near_side && mid_row || mid_column && near_end;
    shorter >= 7 && mid_column && mid_row
        || shorter >= 9 && near_side && near_end
        || shorter >= 19 && on_a_side
}

/// A character can hold parts of four stones, so each is painted from all of them.
fn large_stones(canvas: &mut Canvas, disc: impl Fn(Cell) -> Option<Disc>, painter: &mut Painter) {
    let (geometry, colours) = (canvas.geometry, canvas.theme.colours);
    let &Geometry { grid, pitch, stride, .. } = geometry;
    for down in 0..=geometry.rows.len() {
        for across in 0..=geometry.columns.len() {
            let near = [(0, 0), (1, 0), (0, 1), (1, 1)].map(|(left, up)| {
                disc(geometry.cell_at(across.checked_sub(left)?, down.checked_sub(up)?)?)
            });
            if near == [None; 4] {
                continue;
            }
            for (x, y) in (0..pitch).flat_map(|y| (0..stride).map(move |x| (x, y))) {
                let place = Position::new(
                    grid.x + across as u16 * stride + x,
                    grid.y + down as u16 * pitch + y,
                );
                let (shares_left, shares_up) = (x == 0, y == 0 && pitch.is_multiple_of(2));
                let reaches = [true, shares_left, shares_up, shares_left && shares_up];
                let discs =
                    std::array::from_fn(|index| if reaches[index] { near[index] } else { None });
                if discs == [None; 4] || !grid.contains(place) {
                    continue;
                }
                let mut patch = Patch { x, y, discs };
                if pitch <= 3 && y != pitch / 2 {
                    // A character has two colours, and here the stone and the wood need both.
                    patch.discs.iter_mut().flatten().for_each(|disc| disc.core = None);
                }
                if colours == Colours::None {
                    outline(canvas, place, patch);
                } else if let Some(block) = painter.paint(patch, pitch, colours) {
                    canvas.put(
                        place.x,
                        place.y,
                        block.glyph,
                        Style::new().fg(block.ink).bg(block.paper),
                    );
                }
            }
        }
    }
}

/// With no colour, Black is a disc and White a ring.
fn outline(canvas: &mut Canvas, place: Position, patch: Patch) {
    let pitch = canvas.geometry.pitch;
    let across = f32::from(patch.x) - f32::from(pitch);
    let covered_by = |figure_of: fn(Mark) -> Figure| {
        [-0.5, 0.5].map(|half| {
            [0, 1].into_iter().any(|up: u16| {
                let Some(disc) = patch.discs[2 * usize::from(up)] else { return false };
                let down = 2.0 * (f32::from(patch.y + up * pitch) - f32::from(pitch / 2)) + half;
                let radius =
                    (f32::from(pitch) - 0.3) * f32::from(disc.size) / f32::from(Disc::FULL);
                let is_placed = disc.opacity != GHOST_OPACITY;
                disc.stone
                    .is_some_and(|mark| is_placed && figure_of(mark).covers(across, down, radius))
            })
        })
    };
    if covered_by(|_| Figure::Disc) != [false; 2] {
        let inked = covered_by(|mark| if mark == Mark::X { Figure::Disc } else { Figure::Ring });
        canvas.put(place.x, place.y, art::block(inked), canvas.theme.plain);
    }
}

/// A large stone's number; or, with no colour, a sign in place of its core.
fn inscription(canvas: &mut Canvas, spot: &Spot, disc: Disc, centre: Position) {
    let inks = Inks(canvas.theme);
    let text = match (spot.number, spot.emphasis) {
        (Some(number), _) => number.to_string(),
        _ if inks.has_colour() => return,
        (None, Emphasis::None) => return,
        (None, Emphasis::Marked(_)) => "░".into(),
        (None, Emphasis::Last) => "◆".into(),
        (None, Emphasis::Winning(_)) => "★".into(),
    };
    let is_last = spot.emphasis == Emphasis::Last && !inks.has_colour();
    canvas.centre(
        centre,
        &text,
        if is_last { inks.text(disc).underlined() } else { inks.text(disc) },
    );
}

/// A stone of three characters and no colour: Black is solid, and the sides show any emphasis.
fn lettered_stone(canvas: &mut Canvas, spot: &Spot, centre: Position) {
    let style = canvas.theme.strong;
    let (sides, glyph, style) = match spot.mark {
        Some(Mark::X) => ([' '; 2], '●', style.reversed()),
        Some(Mark::O) => (['(', ')'], '○', style),
        None if spot.emphasis == Emphasis::None => return,
        None => ([' '; 2], '░', style),
    };
    let text = spot.number.map_or_else(
        || format!("{}{glyph}{}", sides[0], sides[1]),
        |number| format!("{number:^3}"),
    );
    canvas.centre(centre, &text, style);
    let signs = match spot.emphasis {
        Emphasis::None => return,
        Emphasis::Marked(_) => ['░'; 2],
        Emphasis::Last => ['▶', '◀'],
        Emphasis::Winning(_) => ['★'; 2],
    };
    canvas.put(centre.x - 2, centre.y, signs[0], canvas.theme.strong);
    canvas.put(centre.x + 2, centre.y, signs[1], canvas.theme.strong);
}

/// A stone of one character, on a patch of colour if it has emphasis.
fn small_stone(canvas: &mut Canvas, spot: &Spot, centre @ Position { x, y }: Position) {
    let (inks, stride) = (Inks(canvas.theme), canvas.geometry.stride);
    let patch = core(spot).map(Core::rgb);
    let lit =
        |style: Style| if patch.is_some() && !inks.has_colour() { style.reversed() } else { style };
    let number = spot.number_within(stride - 1);
    match (spot.mark, number) {
        (Some(mark), Some(number)) => {
            let style = inks.text(Disc { stone: Some(mark), core: core(spot), ..BARE });
            let style =
                if patch.is_some() && !inks.has_colour() { style.underlined() } else { style };
            return canvas.centre(centre, &format!("{number:>0$}", usize::from(stride - 1)), style);
        }
        (Some(mark), None) => {
            let (glyph, style) = inks.stone(mark, patch.unwrap_or(inks.wood()));
            canvas.put(x, y, art::seed(spot.landing).unwrap_or(glyph), lit(style));
        }
        (None, _) => match patch {
            Some(patch) => canvas.put(x, y, '┼', lit(inks.on(Rgb::WHITE, patch))),
            None => return,
        },
    }
    // The stone stands clear of the line, and a patch spreads into the gaps.
    for (x, half) in [(x - 1, '▐'), (x + 1, '▌')] {
        let Some(gap) = canvas.buffer.cell_mut((x, y)) else { continue };
        match (patch, gap.symbol()) {
            (Some(patch), "▌") => _ = gap.set_bg(inks.color(patch)),
            (Some(patch), _) => _ = gap.set_char(half).set_style(inks.on(patch, inks.wood())),
            (None, "─") => _ = gap.set_char(' '),
            (None, _) => {}
        }
    }
}

/// Brackets within the cursor's own tile, so that they hide no neighbour and not the core.
fn cursor(canvas: &mut Canvas, spot: &Spot, Position { x, y }: Position) {
    let (inks, &Geometry { pitch, stride, .. }) = (Inks(canvas.theme), canvas.geometry);
    let under =
        disc(spot, false).map(|disc| if pitch == 2 { disc } else { Disc { core: None, ..disc } });
    let style = match under {
        Some(disc) if pitch > 1 && (inks.has_colour() || spot.mark.is_some()) => match disc.stone {
            Some(Mark::X) if inks.has_colour() && disc.core.is_none() => {
                inks.text(disc).fg(inks.color(Rgb::CURSOR))
            }
            _ => inks.text(disc),
        },
        _ => inks.on(Rgb::BLACK, inks.wood()).bold(),
    };
    let (left, right) = match pitch {
        1 => (stride - 1, 1),
        // Any nearer, they would cut a number short.
        2 if spot.number > Some(9) => (2, 2),
        _ => (pitch - 1, pitch - 1),
    };
    canvas.put(x - left, y, '[', style);
    canvas.put(x + right, y, ']', style);
    if spot.mark.is_none() && spot.note.is_none() && pitch == 1 && inks.has_colour() {
        canvas.put(x, y, '┼', inks.on(Rgb::BLACK, Rgb::CURSOR));
    }
}
