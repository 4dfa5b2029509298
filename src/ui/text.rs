//! Measuring and wrapping by display width. `Paragraph`'s own wrapping loses Chinese characters.

use ratatui::text::Line;
use textwrap::{Options, WordSeparator, core::Word};

/// The columns that text takes.
pub fn width(text: &str) -> u16 {
    textwrap::core::display_width(text).try_into().unwrap_or(u16::MAX)
}

/// Lines break where Unicode allows, since Chinese has no spaces between its words.
fn options(columns: u16) -> Options<'static> {
    Options::new(columns.into()).word_separator(WordSeparator::Custom(|text| {
        let mut start = 0;
        let word = move |(end, _)| Word::from(&text[std::mem::replace(&mut start, end)..end]);
        Box::new(unicode_linebreak::linebreaks(text).map(word))
    }))
}

/// The text in lines of at most `columns`.
pub fn wrap(text: &str, columns: u16) -> Vec<Line<'static>> {
    let lines = textwrap::wrap(text, options(columns));
    lines.into_iter().map(|line| Line::raw(line.into_owned())).collect()
}

/// The text with spaces after it, up to `columns`.
pub fn padded(text: &str, columns: u16) -> String {
    format!("{text}{}", " ".repeat(columns.saturating_sub(width(text)).into()))
}

/// The first of `total` lines to show in `room`, so that `focus` is near the middle.
pub fn first_shown(focus: usize, total: usize, room: u16) -> usize {
    focus.saturating_sub(usize::from(room) / 2).min(total.saturating_sub(room.into()))
}

/// The first so many lines of the wrapped text, however long that is.
pub fn wrap_start(text: &str, columns: u16, most: usize) -> Vec<String> {
    let enough = text.char_indices().nth(most * (usize::from(columns) + 1));
    let start = &text[..enough.map_or(text.len(), |(end, _)| end)];
    textwrap::wrap(start, options(columns)).into_iter().take(most).map(Into::into).collect()
}

/// As much of the text as fits in `columns`.
pub fn clipped(text: &str, columns: u16) -> String {
    let mut text: String = text.chars().take(columns.into()).collect();
    while width(&text) > columns {
        text.pop();
    }
    text
}
