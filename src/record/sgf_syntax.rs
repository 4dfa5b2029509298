//! SGF's grammar, as a stream of the main line's properties.
//!
//! Libraries build the whole tree, which they drop by recursion: a long game overflows the stack.
//! A stream also lets the list of games stop at the first move.

use super::RecordError;
use crate::text::excerpt;

/// How deep variations may nest: more than a game has moves.
pub const DEEPEST: usize = 1_000;

/// One value of a property, with escapes left as they are.
#[derive(Clone, Copy)]
pub struct Property<'a> {
    name: &'a str,
    pub value: &'a str,
}

impl Property<'_> {
    /// Early versions of SGF allow small letters among the capitals, as in `SiZe`.
    pub fn is(&self, name: &str) -> bool {
        self.name.eq_ignore_ascii_case(name)
            || self.name.len() > name.len()
                && self.name.bytes().filter(u8::is_ascii_uppercase).eq(name.bytes())
    }
}

/// Checks the whole text, and yields what lies before the first variation ends.
pub struct MainLine<'a> {
    rest: &'a str,
    name: &'a str,
    depth: usize,
    ended: bool,
}

impl<'a> MainLine<'a> {
    pub const fn new(text: &'a str) -> Self {
        Self { rest: text, name: "", depth: 0, ended: false }
    }

    fn advance(&mut self) -> Result<Option<Property<'a>>, RecordError> {
        loop {
            self.rest = self.rest.trim_start();
            let length = match (self.rest.bytes().next(), self.depth) {
                (None, 0) if self.ended => return Ok(None),
                (None, 0) => return Err(RecordError::Empty),
                (None, _) => return Err(RecordError::Truncated),
                (Some(b'('), 0) if self.ended => return Err(RecordError::SeveralGames),
                (Some(b'('), DEEPEST) => return Err(RecordError::TooDeep),
                (Some(b'('), _) => self.bracket(self.depth + 1),
                (Some(b')'), 1..) => {
                    self.ended = true;
                    self.bracket(self.depth - 1)
                }
                (Some(b';'), 1..) => self.bracket(self.depth),
                (Some(b'['), 1..) if !self.name.is_empty() => {
                    let value = self.value()?;
                    if self.ended {
                        continue;
                    }
                    return Ok(Some(Property { name: self.name, value: value.trim() }));
                }
                (Some(letter), 1..) if letter.is_ascii_alphabetic() => self.name()?,
                _ => return Err(RecordError::Syntax(excerpt(self.rest))),
            };
            self.rest = &self.rest[length..];
        }
    }

    /// Passes one mark of structure, which ends any property.
    const fn bracket(&mut self, depth: usize) -> usize {
        (self.name, self.depth) = ("", depth);
        1
    }

    fn name(&mut self) -> Result<usize, RecordError> {
        let length = self.rest.bytes().take_while(u8::is_ascii_alphabetic).count();
        let (name, after) = self.rest.split_at(length);
        self.name = name;
        match after.trim_start().bytes().next() {
            Some(b'[') | None => Ok(length),
            Some(_) => Err(RecordError::Syntax(excerpt(self.rest))),
        }
    }

    fn value(&mut self) -> Result<&'a str, RecordError> {
        let mut escaped = false;
        let end = self.rest.bytes().position(|byte| {
            let closes = byte == b']' && !escaped;
            escaped = byte == b'\\' && !escaped;
            closes
        });
        let (value, rest) = self.rest.split_at(end.ok_or(RecordError::Truncated)?);
        self.rest = &rest[1..];
        Ok(&value[1..])
    }
}

impl<'a> Iterator for MainLine<'a> {
    type Item = Result<Property<'a>, RecordError>;

    fn next(&mut self) -> Option<Self::Item> {
        self.advance().transpose()
    }
}
