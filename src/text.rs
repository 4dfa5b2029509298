//! Text that comes from outside the program.

/// The longest piece of outside text that a message repeats, in characters.
const LONGEST_QUOTE: usize = 40;

/// The text with anything that could steer a terminal replaced.
pub fn printable(text: &str) -> String {
    let steers =
        |c: char| c.is_control() || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    text.replace(steers, "?")
}

/// The same for text that may have several lines, and tabs.
pub fn printable_lines(text: &str) -> String {
    let lines: Vec<_> =
        text.trim().lines().map(|line| printable(&line.replace('\t', " "))).collect();
    lines.join("\n")
}

/// The start of the text, safe to repeat in a message.
pub fn excerpt(text: &str) -> String {
    match text.char_indices().nth(LONGEST_QUOTE) {
        Some((end, _)) => printable(&text[..end]) + "...",
        None => printable(text),
    }
}

/// The ASCII character that a Chinese input method sends at full width.
pub fn narrow(c: char) -> char {
    match c {
        '！'..='～' => char::from((c as u32 - '！' as u32) as u8 + b'!'),
        '\u{3000}' => ' ',
        _ => c,
    }
}

/// A file's text: UTF-8, or what its byte-order mark says.
pub fn decode(bytes: &[u8]) -> std::borrow::Cow<'_, str> {
    encoding_rs::UTF_8.decode(bytes).0
}

/// What the system says about a failure, without its number.
pub fn system_message(error: &std::io::Error) -> String {
    printable(error.to_string().split(" (os error").next().unwrap_or_default())
}

/// The text with every full-width character made [`narrow`].
pub fn narrowed(text: &str) -> String {
    text.chars().map(narrow).collect()
}

/// Things such as cells, with spaces between.
pub fn listed(things: &[impl ToString]) -> String {
    things.iter().map(ToString::to_string).collect::<Vec<_>>().join(" ")
}
