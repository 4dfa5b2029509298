//! Moves as people write them: `h8 i9`, `H8,I9`, `h8i9`, `h8-i9` or `1. h8 i9 1-0`.

use super::{BadMove, Given, MoveFault, RecordError, play, result::split_score};
use crate::{
    game::{Cell, Game, Outcome, ParseCellError},
    text::{excerpt, narrow},
};

/// What follows a number to show that it numbers a move.
const ORDINAL_MARKS: [char; 5] = ['.', ')', ':', '、', '。'];

enum Token<'a> {
    /// Meant as a cell, rightly written or not.
    Name(&'a str),
    /// A number with no ordinal mark: a move's number, or a move that has lost its letter.
    Number(&'a str),
}

/// Any punctuation parts two moves. Control characters and undecodable bytes are no punctuation.
fn is_separator(c: char) -> bool {
    c.is_whitespace() || !(c.is_alphanumeric() || c.is_control() || c == '\u{fffd}')
}

fn tokens(text: &str) -> Vec<Token<'_>> {
    let mut tokens = Vec::new();
    for piece in text.split_inclusive(is_separator) {
        let word = piece.trim_end_matches(is_separator);
        if !word.bytes().all(|byte| byte.is_ascii_digit()) {
            tokens.extend(names(word).map(Token::Name));
        } else if !word.is_empty() && !piece.ends_with(ORDINAL_MARKS) {
            tokens.push(Token::Number(word));
        }
    }
    tokens
}

/// Splits `h8i9` wherever a letter follows a digit.
fn names(mut word: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let mut pairs = word.as_bytes().windows(2);
        let end = pairs.position(|pair| pair[0].is_ascii_digit() && pair[1].is_ascii_alphabetic());
        let (name, rest) = word.split_at(end.map_or(word.len(), |end| end + 1));
        word = rest;
        (!name.is_empty()).then_some(name)
    })
}

fn narrowed(text: &str) -> String {
    text.chars().map(narrow).collect()
}

/// Whether the text starts with a cell or is mostly cells, and so is no prose.
pub(super) fn is_move_list(text: &str) -> bool {
    let is_cell = |token| match token {
        Token::Name(name) => Some(name.parse::<Cell>() != Err(ParseCellError::Malformed)),
        Token::Number(_) => None,
    };
    let words: Vec<_> = tokens(&narrowed(text)).into_iter().filter_map(is_cell).collect();
    let cells = words.iter().filter(|&&is_cell| is_cell).count();
    cells > 0 && (words[0] || 2 * cells >= words.len())
}

pub(super) fn parse(text: &str, given: Given) -> Result<Game, RecordError> {
    let mut game = Game::new(given.rules(None, None)?);
    if let Some(outcome) = play_list(&mut game, text)? {
        game.end(outcome);
    }
    Ok(game)
}

/// Plays every move of a list, up to the first that cannot be played. Returns the result that
/// closes the list, if one does.
pub fn play_list(game: &mut Game, text: &str) -> Result<Option<Outcome>, BadMove> {
    let text = narrowed(text);
    let (text, result) = split_score(&text);
    let before = game.moves().len();
    let mut tokens = tokens(text).into_iter().peekable();
    while let Some(token) = tokens.next() {
        let name = match token {
            Token::Number(number)
                if matches!(tokens.peek(), Some(Token::Name(_)))
                    && numbers_the_next_move(number, game, before) =>
            {
                continue;
            }
            Token::Name(name) | Token::Number(name) => name,
        };
        play(game, name.parse().map_err(|error| MoveFault::Unreadable(excerpt(name), error)))?;
    }
    Ok(result)
}

/// People count moves or pairs of moves, from the start of the game or of the list.
fn numbers_the_next_move(number: &str, game: &Game, before: usize) -> bool {
    [game.board().stones(), game.moves().len() - before]
        .into_iter()
        .any(|made| [made + 1, made / 2 + 1].map(Ok).contains(&number.parse()))
}
