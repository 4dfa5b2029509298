//! Marks as block art. A character holds two pixels, one above the other, so pixels are square.

use crate::{game::Mark, store::Look};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Pixel {
    Clear,
    Ink,
    /// The inside of a ring.
    Filling,
}

/// The two pixels of each character, row by row.
pub type Sprite = Vec<[Pixel; 2]>;

/// A mark for a cell whose inside is an even number of columns, and at least two rows.
pub fn sprite(mark: Mark, look: Look, columns: u16, rows: u16) -> Sprite {
    // Small marks fill the cell's height, since the grid's own characters are mostly empty.
    let margin = if look == Look::Stones { rows / 8 } else { (rows + 1) / 6 };
    let radius = f32::from(rows - margin);
    let pixel = |x: u16, y: u16| {
        // From the middle, so that a mark is exactly symmetrical.
        let across = (f32::from(x) + 0.5 - f32::from(columns / 2)).abs();
        let down = (f32::from(y) + 0.5 - f32::from(rows)).abs();
        match (mark, look) {
            (Mark::X, Look::Stones) if ring(across, down, radius) != Pixel::Clear => Pixel::Ink,
            (Mark::X, Look::Classic | Look::Ascii) => cross(across, down, radius),
            _ => ring(across, down, radius),
        }
    };
    (0..rows)
        .flat_map(|row| (0..columns).map(move |x| [pixel(x, 2 * row), pixel(x, 2 * row + 1)]))
        .collect()
}

/// Seven-bit characters make poor pixels, so their smallest marks are drawn as strokes.
pub const fn sketch(mark: Mark, rows: u16) -> Option<&'static [&'static str]> {
    Some(match (mark, rows) {
        (Mark::X, 2) => &[r"\\//", r"//\\"],
        (Mark::O, 2) => &[r"/^^\", r"\__/"],
        (Mark::X, 3) => &[r"\\  //", r">><<", r"//  \\"],
        (Mark::O, 3) => &[r"/^^^^\", r"|    |", r"\____/"],
        _ => return None,
    })
}

/// How thick a stroke is, in pixels.
fn stroke(radius: f32) -> f32 {
    if radius < 4.0 { 1.0 } else { (radius * 0.34).max(1.6) }
}

fn cross(across: f32, down: f32, radius: f32) -> Pixel {
    // How many pixels the stroke has on each side of the diagonal.
    let spread = (stroke(radius) * 0.7 - 0.5).round();
    let within_tip = across + down <= 2.0 * radius - spread;
    let inked = (across - down).abs() <= spread && across.max(down) < radius && within_tip;
    if inked { Pixel::Ink } else { Pixel::Clear }
}

fn ring(across: f32, down: f32, radius: f32) -> Pixel {
    match radius - across.hypot(down) {
        ..0.0 => Pixel::Clear,
        depth if depth < stroke(radius) => Pixel::Ink,
        _ => Pixel::Filling,
    }
}
