//! Marks as block art in one colour. A character holds two pixels, one above the other, so pixels
//! are square.

use crate::game::Mark;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Figure {
    Cross,
    Ring,
    Disc,
}

impl Figure {
    /// Whether it covers a point so many pixels from its middle.
    pub fn covers(self, across: f32, down: f32, radius: f32) -> bool {
        let (across, down) = (across.abs(), down.abs());
        let stroke = if radius < 4.0 { 1.0 } else { (radius * 0.36).max(1.6) };
        let depth = radius - (across * across + down * down).sqrt();
        match self {
            Self::Disc => depth >= 0.0,
            Self::Ring => (0.0..stroke).contains(&depth),
            // Strokes of one pixel would touch only at their corners.
            Self::Cross if (3.0..4.0).contains(&radius) => {
                down < radius && (0.0..=1.0).contains(&(down - across))
            }
            Self::Cross => {
                // How many pixels the stroke has on each side of the diagonal.
                let spread = (stroke * 0.7 - 0.5).round();
                let within_tip = across + down <= 2.0 * radius - spread;
                (across - down).abs() <= spread && across.max(down) < radius && within_tip
            }
        }
    }

    /// The character whose middle is so many pixels from the figure's.
    pub fn glyph(self, across: f32, down: f32, radius: f32) -> char {
        block([down - 0.5, down + 0.5].map(|down| self.covers(across, down, radius)))
    }
}

/// The character with ink in its upper and lower half, or not.
pub const fn block(halves: [bool; 2]) -> char {
    match halves {
        [true, true] => '█',
        [true, false] => '▀',
        [false, true] => '▄',
        [false, false] => ' ',
    }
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

/// How large a landing mark is, of its full size.
pub fn growth(landing: Option<f32>) -> f32 {
    landing.map_or(1.0, |part| 0.35 + 0.65 * part)
}

/// What stands for a mark of one character in the first frames of its landing.
pub fn seed(landing: Option<f32>) -> Option<char> {
    match landing? {
        ..0.25 => Some('·'),
        ..0.5 => Some('•'),
        _ => None,
    }
}

/// Where lines meet: at the top, inside and at the bottom; then on the left, inside and on the right.
pub const CROSSINGS: [[char; 3]; 3] = [['┌', '┬', '┐'], ['├', '┼', '┤'], ['└', '┴', '┘']];
