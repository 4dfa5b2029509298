//! SGF's grammar, as a stream of tokens.
//!
//! Libraries build the whole tree, which they drop by recursion: a long game overflows the stack.
//! A stream also lets the list of games stop at the first move.

use crate::{
    record::RecordError,
    text::{excerpt, printable_lines},
};

/// How deep variations may nest: more than a game has moves.
pub const DEEPEST: usize = 1_000;
/// The properties that place stones.
const PLACING: [&str; 5] = ["B", "W", "AB", "AW", "AE"];
/// The others without which a game would be misread.
const TELLING: [&str; 8] = ["PL", "RU", "SZ", "RE", "GM", "QPR", "QSLB", "QSLW"];

/// One value of a property, with escapes left as they are.
#[derive(Clone, Copy)]
pub struct Property<'a> {
    pub name: &'a str,
    pub value: &'a str,
    /// How many nodes have begun.
    pub node: usize,
}

impl Property<'_> {
    pub fn is(&self, name: &str) -> bool {
        spells(self.name, name)
    }

    /// The value without its escapes, and safe to show.
    pub fn text(&self) -> String {
        let value = self.value.replace("\r\n", "\n");
        let (mut letters, mut text) = (value.chars(), String::new());
        while let Some(letter) = letters.next() {
            match letter {
                // An escaped line end only folds a long line.
                '\\' => text.extend(letters.next().filter(|&escaped| escaped != '\n')),
                _ => text.push(letter),
            }
        }
        printable_lines(&text)
    }
}

/// Early versions of SGF allow small letters among the capitals, as in `SiZe`.
fn spells(written: &str, name: &str) -> bool {
    let capitals = written.bytes().filter(|byte| !byte.is_ascii_lowercase());
    written.eq_ignore_ascii_case(name) || capitals.eq(name.bytes())
}

fn is_in_name(c: char) -> bool {
    c.is_ascii_alphanumeric() || c == '_'
}

fn is_structure(c: char) -> bool {
    "(;".contains(c) || c.is_whitespace()
}

fn starts_with_property(text: &str) -> bool {
    let after_name = text.trim_start_matches(is_in_name);
    after_name.len() < text.len() && after_name.trim_start().starts_with('[')
}

/// Where the first game tree opens. Mail and forums put text round one, brackets included.
pub fn tree_start(text: &str) -> Option<usize> {
    plain_tree_start(text).or_else(|| {
        // At the very start, a tree may lack its first property or its first node's mark.
        let inside = text.trim_start().strip_prefix('(')?.trim_start();
        (inside.starts_with(';') || starts_with_property(inside))
            .then(|| text.len() - text.trim_start().len())
    })
}

/// Where a bracket is first followed by a node and a property.
fn plain_tree_start(text: &str) -> Option<usize> {
    let mut rest = text;
    while let Some(open) = rest.find('(') {
        let inside = rest[open..].trim_start_matches(is_structure);
        let has_node = rest[open..rest.len() - inside.len()].contains(';');
        let is_first = text[..text.len() - rest.len() + open].trim_start().is_empty();
        let is_root = is_first && inside.starts_with(|c: char| c.is_ascii_uppercase());
        if starts_with_property(inside) && (has_node || is_root) {
            return Some(text.len() - rest.len() + open);
        }
        rest = inside;
    }
    None
}

/// The end of the text, if that is a property that matters, short of its `]`: `...;B[hh`.
fn trailing_property(text: &str) -> Option<&str> {
    let (before, value) = text.rsplit_once('[')?;
    let before = before.trim_end();
    let start = before.trim_end_matches(is_in_name).len();
    let is_one_of = |names: &[&str]| names.iter().any(|name| spells(&before[start..], name));
    let is_point = |point: &str| point.len() == 2 && point.bytes().all(|b| b.is_ascii_alphabetic());
    let matters = is_one_of(&PLACING) && value.split(':').all(is_point)
        || TELLING.contains(&&before[start..]) && !value.contains(']');
    matters.then(|| &text[start..])
}

/// Text round the tree is no part of it, unless a stray bracket has left moves there.
fn check_outer_text(text: &str) -> Result<(), RecordError> {
    match text.split(']').find_map(trailing_property) {
        Some(property) => Err(RecordError::Syntax(excerpt(&format!("{property}]")))),
        None => Ok(()),
    }
}

/// A game tree, flattened.
#[derive(Clone, Copy)]
pub enum Token<'a> {
    /// A variation begins, or the tree itself.
    Open,
    Close,
    Property(Property<'a>),
}

/// The properties that lie before the first variation ends. The rest is still checked.
pub fn main_line(text: &str) -> impl Iterator<Item = Result<Property<'_>, RecordError>> {
    let mut has_ended = false;
    Tokens::new(text).filter_map(move |token| {
        has_ended |= matches!(token, Ok(Token::Close));
        match token {
            Ok(Token::Property(property)) if !has_ended => Some(Ok(property)),
            Ok(_) => None,
            Err(error) => Some(Err(error)),
        }
    })
}

/// The games of a collection, each with any text round it.
pub fn games(text: &str) -> Vec<&str> {
    let mut games = Vec::new();
    for mut rest in split_before_roots(text) {
        while let Some(end) = Tokens::new(rest).end()
            && let Some(gap) = plain_tree_start(&rest[end..])
        {
            games.push(&rest[..end + gap]);
            rest = &rest[end + gap..];
        }
        games.push(rest);
    }
    games
}

/// Only a root has these properties. Cutting there keeps a damaged game from swallowing the next.
fn split_before_roots(text: &str) -> Vec<&str> {
    let (mut pieces, mut start, mut has_tree) = (Vec::new(), 0, false);
    for (open, _) in text.match_indices("(;") {
        let node = &text[open + 2..];
        let is_root = ["FF[", "GM[", "SZ["].into_iter().any(|name| {
            let after_number =
                node.strip_prefix(name).map(|value| value.trim_start_matches(char::is_numeric));
            after_number.is_some_and(|rest| rest.starts_with([']', ':']))
        });
        if is_root && has_tree {
            pieces.push(&text[start..open]);
            start = open;
        }
        has_tree |= is_root;
    }
    pieces.push(&text[start..]);
    pieces
}

/// The first game tree of a text. It is to be read no further than an error.
pub struct Tokens<'a> {
    text: &'a str,
    before: &'a str,
    rest: &'a str,
    name: &'a str,
    depth: usize,
    nodes: usize,
    /// Whether a variation has just closed, after which only another may follow.
    closed: bool,
}

impl<'a> Tokens<'a> {
    pub fn new(text: &'a str) -> Self {
        let (before, rest) = text.split_at(tree_start(text).unwrap_or(0));
        Self { text, before, rest, name: "", depth: 0, nodes: 0, closed: false }
    }

    /// Whether anything stands round the tree, once the stream has ended.
    pub fn has_outer_text(&self) -> bool {
        !(self.before.trim().is_empty() && self.rest.is_empty())
    }

    /// Where the tree ends; none if it is damaged.
    fn end(mut self) -> Option<usize> {
        while !(self.closed && self.depth == 0) {
            self.advance().ok()?;
        }
        Some(self.text.len() - self.rest.len())
    }

    fn advance(&mut self) -> Result<Option<Token<'a>>, RecordError> {
        loop {
            self.rest = self.rest.trim_start();
            match (self.rest.chars().next(), self.depth) {
                (_, 0) if self.closed => return self.finish().map(|()| None),
                (None, 0) => return Err(RecordError::Empty),
                (None, _) => return Err(RecordError::Truncated),
                (Some('('), DEEPEST) => return Err(RecordError::TooDeep),
                (Some('('), _) => {
                    self.pass_mark(self.depth + 1);
                    return Ok(Some(Token::Open));
                }
                (Some(')'), 1..) => {
                    self.pass_mark(self.depth - 1);
                    return Ok(Some(Token::Close));
                }
                (_, 0) => return Err(self.damage()),
                _ if self.closed => return Err(self.damage()),
                (Some(';'), _) => self.pass_mark(self.depth),
                (Some('['), _) if !self.name.is_empty() => {
                    let (name, value, node) = (self.name, self.value()?.trim(), self.nodes);
                    return Ok(Some(Token::Property(Property { name, value, node })));
                }
                (Some(letter), _) if is_in_name(letter) => self.name()?,
                _ => return Err(self.damage()),
            }
        }
    }

    fn damage(&self) -> RecordError {
        RecordError::Syntax(excerpt(self.rest))
    }

    fn finish(&self) -> Result<(), RecordError> {
        if plain_tree_start(self.rest).is_some() {
            return Err(RecordError::SeveralGames);
        }
        check_outer_text(self.before).and(check_outer_text(self.rest))
    }

    /// Passes one mark of structure, which ends any property.
    fn pass_mark(&mut self, depth: usize) {
        self.closed = depth < self.depth;
        self.nodes += usize::from(depth == self.depth);
        self.depth = depth;
        self.name = "";
        self.rest = &self.rest[1..];
    }

    fn name(&mut self) -> Result<(), RecordError> {
        let after = self.rest.trim_start_matches(is_in_name);
        if !matches!(after.trim_start().bytes().next(), Some(b'[') | None) {
            return Err(self.damage());
        }
        self.name = &self.rest[..self.rest.len() - after.len()];
        self.rest = after;
        Ok(())
    }

    fn value(&mut self) -> Result<&'a str, RecordError> {
        let mut escaped = false;
        let end = self.rest.bytes().position(|byte| {
            let closes = byte == b']' && !escaped;
            escaped = byte == b'\\' && !escaped;
            closes
        });
        let (value, rest) = self.rest.split_at(end.ok_or(RecordError::Truncated)?);
        let value = &value[1..];
        // A `]` that is missing, or hidden by a byte that looks like `\`, would swallow the next.
        if let Some(swallowed) = trailing_property(value) {
            return Err(RecordError::RunOn {
                property: excerpt(self.name),
                swallowed: excerpt(swallowed),
            });
        }
        self.rest = &rest[1..];
        Ok(value)
    }
}

impl<'a> Iterator for Tokens<'a> {
    type Item = Result<Token<'a>, RecordError>;

    fn next(&mut self) -> Option<Self::Item> {
        self.advance().transpose()
    }
}
