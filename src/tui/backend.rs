//! ratatui's crossterm backend, with two changes: it writes nothing for a frame that is the same
//! as the last, and it gives the sixteen basic colours their own codes, since a sixteen-colour
//! terminal cannot show them as indexes into 256.

use std::io::{self, BufWriter, Stdout, Write};

use crossterm::{cursor::MoveTo, queue};
use ratatui::{
    backend::{self, ClearType, CrosstermBackend, WindowSize},
    buffer::Cell,
    layout::{Position, Size},
    style::Color,
};

/// No more of a window is used, whatever size it claims.
const LARGEST: Size = Size::new(1_000, 500);
/// Room for a usual frame, so that it reaches the terminal in one piece.
const FRAME_BYTES: usize = 1 << 16;

pub struct Backend(CrosstermBackend<BufWriter<Stdout>>);

impl Default for Backend {
    fn default() -> Self {
        Self(CrosstermBackend::new(BufWriter::with_capacity(FRAME_BYTES, io::stdout())))
    }
}

fn style(cell: &Cell) -> anstyle::Style {
    let colour = |colour: Color| (colour != Color::Reset).then(|| colour.into());
    anstyle::Style::new()
        .fg_color(colour(cell.fg))
        .bg_color(colour(cell.bg))
        .effects(cell.modifier.into())
}

impl backend::Backend for Backend {
    type Error = io::Error;

    fn draw<'a, I>(&mut self, content: I) -> io::Result<()>
    where
        I: Iterator<Item = (u16, u16, &'a Cell)>,
    {
        let (mut cursor, mut pen) = (None, anstyle::Style::new());
        for (x, y, cell) in content {
            if cursor.replace((x + 1, y)) != Some((x, y)) {
                queue!(self.0, MoveTo(x, y))?;
            }
            let style = style(cell);
            if style != pen {
                write!(self.0, "{pen:#}{style}")?;
                pen = style;
            }
            self.0.write_all(cell.symbol().as_bytes())?;
        }
        write!(self.0, "{pen:#}")
    }

    /// The cursor is one of the terminal's modes, which have one owner.
    fn hide_cursor(&mut self) -> io::Result<()> {
        Ok(())
    }

    fn show_cursor(&mut self) -> io::Result<()> {
        Ok(())
    }

    fn get_cursor_position(&mut self) -> io::Result<Position> {
        self.0.get_cursor_position()
    }

    fn set_cursor_position<P: Into<Position>>(&mut self, position: P) -> io::Result<()> {
        self.0.set_cursor_position(position)
    }

    fn clear(&mut self) -> io::Result<()> {
        self.0.clear()
    }

    fn clear_region(&mut self, region: ClearType) -> io::Result<()> {
        self.0.clear_region(region)
    }

    /// On Unix crossterm would start `tput` for a window that has no size.
    fn size(&self) -> io::Result<Size> {
        let size = if cfg!(unix) {
            crossterm::terminal::window_size().map(|size| Size::new(size.columns, size.rows))
        } else {
            self.0.size()
        };
        let Size { width, height } = size.unwrap_or_default();
        Ok(Size::new(width.min(LARGEST.width), height.min(LARGEST.height)))
    }

    fn window_size(&mut self) -> io::Result<WindowSize> {
        self.0.window_size()
    }

    fn flush(&mut self) -> io::Result<()> {
        Write::flush(&mut self.0)
    }
}
