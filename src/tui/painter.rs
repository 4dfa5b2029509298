//! Sends the terminal what has changed since the last frame.
//!
//! ratatui's own backend writes even the sixteen basic colours as indexes into 256, which a
//! sixteen-colour terminal cannot show, and it writes for a frame that has not changed.

use std::io::{self, Write};

use crossterm::{
    cursor::MoveTo,
    queue,
    terminal::{Clear, ClearType},
};
use ratatui::{
    buffer::{Buffer, Cell},
    layout::Rect,
    style::Color,
};

#[derive(Default)]
pub struct Painter {
    shown: Buffer,
    next: Buffer,
    /// A whole frame, so that it reaches the terminal in one piece.
    bytes: Vec<u8>,
}

impl Painter {
    /// Has the next frame clear the screen, and fill this area.
    pub fn start_afresh(&mut self, area: Rect) -> io::Result<()> {
        (self.shown, self.next) = (Buffer::empty(area), Buffer::empty(area));
        queue!(self.bytes, Clear(ClearType::All))
    }

    pub fn paint(
        &mut self,
        output: &mut impl Write,
        draw: impl FnOnce(&mut Buffer),
    ) -> io::Result<()> {
        self.next.reset();
        draw(&mut self.next);
        let (mut cursor, mut pen) = (None, anstyle::Style::new());
        for (x, y, cell) in self.shown.diff_iter(&self.next) {
            if cursor.replace((x + 1, y)) != Some((x, y)) {
                queue!(self.bytes, MoveTo(x, y))?;
            }
            let style = style(cell);
            if style != pen {
                write!(self.bytes, "{pen:#}{style}")?;
                pen = style;
            }
            self.bytes.extend(cell.symbol().as_bytes());
        }
        write!(self.bytes, "{pen:#}")?;
        std::mem::swap(&mut self.shown, &mut self.next);
        output.write_all(self.bytes.drain(..).as_slice())?;
        output.flush()
    }
}

fn style(cell: &Cell) -> anstyle::Style {
    let colour = |colour: Color| (colour != Color::Reset).then(|| colour.into());
    anstyle::Style::new()
        .fg_color(colour(cell.fg))
        .bg_color(colour(cell.bg))
        .effects(cell.modifier.into())
}
