//! Moves as people write them: `h8 i9`, `H8,I9`, `h8i9`, `h8-i9` or `1. h8 i9 1-0`.

use super::{BadMove, Given, MoveFault, Reading, RecordError, diagram, play, result::split_score};
use crate::{
    game::{Cell, Game, Mark, Outcome, ParseCellError},
    text::{excerpt, narrowed},
};

/// What follows a number to show that it numbers a move.
const ORDINAL_MARKS: [char; 5] = ['.', ')', ':', '、', '。'];

#[derive(Clone, Copy)]
enum Token<'a> {
    /// Meant as a cell, rightly written or not.
    Name { text: &'a str, is_bracketed: bool },
    /// A move's number, or a move that has lost its letter.
    Number { text: &'a str, is_ordinal: bool },
}

/// Any punctuation parts two moves. Control characters and undecodable bytes are no punctuation.
fn is_separator(c: char) -> bool {
    c.is_whitespace() || !(c.is_alphanumeric() || c.is_control() || c == '\u{fffd}')
}

fn tokens(text: &str) -> Vec<Token<'_>> {
    let (mut tokens, mut is_bracketed) = (Vec::new(), false);
    for piece in text.split_inclusive(is_separator) {
        let word = piece.trim_end_matches(is_separator);
        if !word.bytes().all(|byte| byte.is_ascii_digit()) {
            tokens.extend(names(word).map(|text| Token::Name { text, is_bracketed }));
        } else if !word.is_empty() {
            tokens.push(Token::Number { text: word, is_ordinal: piece.ends_with(ORDINAL_MARKS) });
        }
        is_bracketed = piece.ends_with(['(', '{']) || is_bracketed && !piece.ends_with([')', '}']);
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

/// Whether the text starts with a cell or is mostly cells, and so is no prose.
pub(super) fn is_move_list(text: &str) -> bool {
    let is_cell = |token| match token {
        Token::Name { text, .. } => Some(text.parse::<Cell>() != Err(ParseCellError::Malformed)),
        Token::Number { .. } => None,
    };
    let words: Vec<_> = tokens(&narrowed(text)).into_iter().filter_map(is_cell).collect();
    let cells = words.iter().filter(|&&is_cell| is_cell).count();
    cells > 0 && (words[0] || 2 * cells >= words.len())
}

pub(super) fn parse(text: &str, given: Given) -> Result<Reading, RecordError> {
    let mut game = Game::new(given.rules(Given::default())?);
    if let Some(outcome) = play_list(&mut game, text)? {
        game.end(outcome);
    }
    Ok(Reading::of(game))
}

/// A position for another program: as `h8i9j10`, or as a diagram if no order of play reaches it.
pub fn position_text(game: &Game) -> String {
    let stones = game.stones_in_order();
    let turns = stones.iter().map(|&(mark, _)| mark).chain([game.to_move()]);
    if turns.zip(Mark::BOTH.into_iter().cycle()).all(|(mark, in_turn)| mark == in_turn) {
        stones.iter().map(|(_, cell)| cell.to_string()).collect()
    } else {
        diagram::write(game.board())
    }
}

/// Plays every move of a list, up to the first that cannot be played. Returns the result that
/// closes the list, if one does.
pub fn play_list(game: &mut Game, text: &str) -> Result<Option<Outcome>, BadMove> {
    let text = narrowed(text);
    let (text, result) = split_score(&text);
    let (tokens, before) = (tokens(text), game.moves().len());
    let has_open_moves =
        tokens.iter().any(|token| matches!(token, Token::Name { is_bracketed: false, .. }));
    // A list that is cut from a longer one starts with any number.
    let first_number = match tokens.first() {
        Some(Token::Number { text, is_ordinal: true }) => {
            text.parse::<u16>().map_or(1, usize::from)
        }
        _ => 1,
    };
    for (index, &token) in tokens.iter().enumerate() {
        let unreadable = |text, error| MoveFault::Unreadable(excerpt(text), error);
        let cell = match token {
            Token::Name { text, is_bracketed: true } if has_open_moves => {
                Err(MoveFault::Bracketed(excerpt(text)))
            }
            Token::Name { text, .. } => text.parse().map_err(|error| unreadable(text, error)),
            Token::Number { text, is_ordinal } => {
                let numbers_a_move = match tokens.get(index + 1) {
                    Some(next) => matches!(next, Token::Name { .. }),
                    None => is_ordinal,
                };
                let counts =
                    [(1, game.board().stones()), (first_number, game.moves().len() - before)];
                if numbers_a_move
                    && counts.into_iter().any(|(first, made)| is_next_number(text, first, made))
                {
                    continue;
                }
                Err(unreadable(text, ParseCellError::Malformed))
            }
        };
        play(game, cell)?;
    }
    Ok(result)
}

/// People count moves, or pairs of moves that may start with either side's.
fn is_next_number(text: &str, first: usize, made: usize) -> bool {
    [made, made / 2, made.div_ceil(2)].into_iter().any(|steps| text.parse() == Ok(first + steps))
}
