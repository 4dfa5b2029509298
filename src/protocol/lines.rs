//! A stream as the protocol's lines, which CR, LF or both may end.

use std::io::{BufReader, Read};

use crate::text::decode;

/// The most bytes in a line.
pub const LONGEST_LINE: usize = 4_096;

#[derive(Debug, PartialEq, Eq)]
pub enum Line {
    /// Trimmed, and not empty.
    Text(String),
    /// Its text is dropped, so that no part can pass for a whole line.
    TooLong,
}

/// The lines of a stream, until it ends or fails.
pub fn lines(input: impl Read) -> impl Iterator<Item = Line> {
    let mut bytes = BufReader::new(input).bytes().map_while(Result::ok).peekable();
    std::iter::from_fn(move || {
        loop {
            bytes.peek()?;
            let mut line = Vec::new();
            for byte in bytes.by_ref().take_while(|byte| !b"\r\n".contains(byte)) {
                if line.len() <= LONGEST_LINE {
                    line.push(byte);
                }
            }
            if line.len() > LONGEST_LINE {
                return Some(Line::TooLong);
            }
            let text = decode(&line);
            if !text.trim().is_empty() {
                return Some(Line::Text(text.trim().into()));
            }
        }
    })
}
