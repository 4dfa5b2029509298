//! Draws the application with no terminal.

use ratatui::{Terminal, backend::TestBackend, buffer::Buffer, layout::Position};

use super::{View, text::width};
use crate::app::App;

pub fn draw(view: &mut View, app: &App, width: u16, height: u16) -> Buffer {
    let mut terminal = Terminal::new(TestBackend::new(width, height)).unwrap();
    terminal.draw(|frame| view.draw(app, frame)).unwrap().buffer.clone()
}

/// Each row's symbols, with their columns. A wide one stands once.
fn rows(buffer: &Buffer) -> Vec<Vec<(u16, &str)>> {
    let row = |y| {
        let (mut symbols, mut x) = (Vec::new(), 0);
        while let Some(cell) = buffer.cell((x, y)) {
            symbols.push((x, cell.symbol()));
            x += width(cell.symbol()).max(1);
        }
        symbols
    };
    (0..buffer.area.height).map(row).collect()
}

pub fn text(buffer: &Buffer) -> String {
    let line = |row: Vec<(u16, &str)>| {
        row.into_iter().map(|(_, symbol)| symbol).collect::<String>() + "\n"
    };
    rows(buffer).into_iter().map(line).collect()
}

/// Where a text first starts.
pub fn find(buffer: &Buffer, wanted: &str) -> Option<Position> {
    (0..).zip(rows(buffer)).find_map(|(y, row)| {
        let rest =
            |start: usize| row[start..].iter().map(|&(_, symbol)| symbol).collect::<String>();
        (0..row.len())
            .find(|&start| rest(start).starts_with(wanted))
            .map(|start| Position::new(row[start].0, y))
    })
}
