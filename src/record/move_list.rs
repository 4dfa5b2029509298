//! Moves as people write them: `h8 i9`, `H8,I9`, `h8i9` or `1. h8 i9`.

use super::{BadMove, MoveFault, play};
use crate::{
    game::Game,
    text::{excerpt, narrow},
};

/// Plays every move of a list, up to the first that cannot be played.
pub fn play_list(game: &mut Game, text: &str) -> Result<(), BadMove> {
    let text: String = text.chars().map(narrow).collect();
    let words = text.split(|c: char| c.is_whitespace() || ",;.):\"\u{feff}".contains(c));
    let mut words = words.filter(|word| !word.is_empty()).peekable();
    let is_number = |word: &str| word.bytes().all(|byte| byte.is_ascii_digit());
    while let Some(word) = words.next() {
        let numbers_a_move = is_number(word) && words.peek().is_some_and(|next| !is_number(next));
        for name in names(word).filter(|_| !numbers_a_move) {
            play(game, name.parse().map_err(|error| MoveFault::Unreadable(excerpt(name), error)))?;
        }
    }
    Ok(())
}

/// Splits `h8i9` wherever a letter follows a digit.
fn names(mut word: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let mut pairs = word.as_bytes().windows(2);
        let end = pairs.position(|pair| pair[0].is_ascii_digit() && pair[1].is_ascii_alphabetic());
        let name;
        (name, word) = word.split_at(end.map_or(word.len(), |end| end + 1));
        (!name.is_empty()).then_some(name)
    })
}
