//! Positions as people draw them: `X.O/.X./..O`, or the same in rows, with any grid and labels.

use super::{Given, Reading, RecordError};
use crate::{
    game::{Board, Game, Mark, Size},
    text::{excerpt, narrowed},
};

const EMPTY: [char; 4] = ['.', '-', '_', '·'];
/// A zero is typed for an O often enough, and can mean nothing else.
const MARKS: [(Mark, &str); 2] = [(Mark::X, "Xx×"), (Mark::O, "Oo0")];
const BAR: char = '|';

fn is_sign(c: char) -> bool {
    EMPTY.contains(&c) || MARKS.iter().any(|(_, signs)| signs.contains(c))
}

fn is_spacing(c: char) -> bool {
    c.is_whitespace() || c == BAR
}

/// Whether a line is the letters of the columns.
fn is_column_labels(line: &str) -> bool {
    let letters = line.replace(is_spacing, "").to_ascii_lowercase();
    letters.len() >= Size::SHORTEST && "abcdefghijklmnopqrstuvwxyz".starts_with(&letters)
}

/// A row less the number before it, and the same number after it.
fn unlabelled(line: &str) -> &str {
    let rest = line.trim_start_matches(|c: char| c.is_ascii_digit());
    let label = &line[..line.len() - rest.len()];
    if label.is_empty() || label.starts_with('0') || !rest.starts_with(is_spacing) {
        return line;
    }
    rest.strip_suffix(label).filter(|rest| rest.ends_with(is_spacing)).unwrap_or(rest).trim()
}

/// The rows, top first, without labels or the lines of a grid.
fn rows(text: &str) -> Vec<&str> {
    let lines = text.split(['\r', '\n', '/']).map(str::trim);
    let mut rows: Vec<_> =
        lines.filter(|line| !line.is_empty() && !is_column_labels(line)).map(unlabelled).collect();
    let is_ruled = |row: &str| row.chars().all(|c| "-_=+|".contains(c));
    let width = rows.iter().find(|row| !is_ruled(row)).map(|row| cells(row, true).len());
    // With bars, rules between all the rows of a square are a grid, whatever else they could be.
    let is_rule = |row: &&str| is_ruled(row) && row.contains(BAR);
    if width.is_some_and(|n| rows.len() + 1 == 2 * n) && rows.iter().skip(1).step_by(2).all(is_rule)
    {
        return rows.into_iter().step_by(2).collect();
    }
    // Otherwise dashes are empty cells where there are as many as the other rows have cells.
    rows.retain(|row| {
        let is_grid =
            row.contains(['+', '=']) || width.is_some_and(|n| cells(row, true).len() != n);
        !(is_ruled(row) && row.contains(['-', '_', '=']) && is_grid)
    });
    rows
}

/// Between bars, a blank is an empty cell. A frame's bars have no cell outside them.
fn cells(row: &str, is_framed: bool) -> Vec<char> {
    let inside = row.strip_circumfix(BAR, BAR).filter(|_| is_framed);
    let fields = inside.unwrap_or(row).split(BAR).map(|field| match field.trim() {
        "" => ".",
        signs => signs,
    });
    fields.flat_map(str::chars).filter(|c| !c.is_whitespace()).collect()
}

/// Whether the text holds nothing but a diagram's signs.
pub fn is_diagram(text: &str) -> bool {
    let text = narrowed(text);
    let rows = rows(&text);
    rows.iter().all(|row| row.chars().all(|c| is_sign(c) || is_spacing(c)))
        && rows.iter().any(|row| row.len() >= Size::SHORTEST)
}

/// Whether it is mostly those, and so a diagram with a slip in it.
pub(super) fn resembles_diagram(text: &str) -> bool {
    let signs = text.chars().filter(|&c| is_sign(c)).count();
    signs >= 2 * Size::SHORTEST && 3 * signs >= 2 * text.replace(is_spacing, "").chars().count()
}

pub fn parse(text: &str, given: Given) -> Result<Reading, RecordError> {
    let board = board(text, given)?;
    Ok(Reading::of(Game::from_setup(given.setup(board, None)?)?))
}

/// The marks alone, which may be impossible.
pub fn board(text: &str, given: Given) -> Result<Board, RecordError> {
    let text = narrowed(text);
    let rows = rows(&text);
    let read = |is_framed| -> Vec<_> { rows.iter().map(|row| cells(row, is_framed)).collect() };
    // Outer bars are a frame, unless blank cells beside them make the board square.
    let bare = read(false);
    let is_square = bare.iter().all(|row| row.len() == bare.len());
    let is_framed = rows.iter().all(|row| row.starts_with(BAR) && row.ends_with(BAR));
    let rows = if is_framed && !is_square { read(true) } else { bare };
    let width = rows.first().map_or(0, Vec::len);
    for (row, signs) in (1..).zip(&rows) {
        if let Some(sign) = signs.iter().find(|&&sign| !is_sign(sign)) {
            return Err(RecordError::DiagramSign { row, sign: excerpt(&sign.to_string()) });
        }
        if signs.len() != width {
            return Err(RecordError::DiagramRow { row, cells: signs.len(), width });
        }
    }
    let height = rows.len();
    let size = Size::new(width, height).or(Err(RecordError::DiagramSize { width, height }))?;
    let mut board = Board::new(given.rules(Given { size: Some(size), ..Given::default() })?);
    for cell in size.cells() {
        let (x, y) = size.place_from_top(cell);
        let mark = MARKS.into_iter().find(|(_, signs)| signs.contains(rows[y][x]));
        board.set(cell, mark.map(|(mark, _)| mark));
    }
    Ok(board)
}

/// A board on one line.
pub fn write(board: &Board) -> String {
    let size = board.size();
    let row = |y| -> String {
        let cells = (0..size.width()).filter_map(|x| size.cell_from_top(x, y));
        cells.map(|cell| board.get(cell).map_or(".".into(), |mark| mark.to_string())).collect()
    };
    (0..size.height()).map(row).collect::<Vec<_>>().join("/")
}
