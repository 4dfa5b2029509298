//! Move lists under tag lines such as `[Black "Ada"]`, with `{comments}` and `(variations)`, as in chess's PGN.

use super::{Given, Heading, Reading, RecordError, play_list, result, rule_name, sgf::DEEPEST};
use crate::{
    game::{Game, Tree},
    text::{excerpt, printable_lines},
};

/// A tag's name in small letters, its value, and the text after it.
fn tag(text: &str) -> Option<(String, &str, &str)> {
    let (name, rest) = text.trim_start().strip_prefix('[')?.split_once(['"', '\n', ']'])?;
    let quotes = rest.match_indices(['"', '\n']).take_while(|&(_, sign)| sign != "\n");
    let end = quotes.map(|(at, _)| at).find(|at| rest[at + 1..].trim_start().starts_with(']'))?;
    let after = rest[end + 1..].trim_start().strip_prefix(']')?;
    let name = name.trim();
    let is_name = !name.is_empty() && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
    is_name.then(|| (name.to_ascii_lowercase(), &rest[..end], after))
}

pub fn is_pgn(text: &str) -> bool {
    tag(text).is_some()
}

/// A game ends where a tag line follows its moves, or names its event again.
pub fn games(text: &str) -> Vec<&str> {
    let (mut games, mut start, mut at) = (Vec::new(), 0, 0);
    let (mut has_moves, mut has_event) = (false, false);
    for line in text.split_inclusive(['\r', '\n']) {
        match tag(line) {
            Some((name, _, after)) => {
                let is_event = name == Heading::EVENT.pgn;
                if has_moves || has_event && is_event {
                    games.push(&text[start..at]);
                    (start, has_event) = (at, false);
                }
                has_event |= is_event;
                has_moves = !after.trim().is_empty() && !is_pgn(after);
            }
            None => has_moves |= !line.trim().is_empty(),
        }
        at += line.len();
    }
    games.push(&text[start..]);
    games
}

pub fn parse(mut text: &str, given: Given) -> Result<Reading, RecordError> {
    let (mut heading, mut stated) = (Heading::default(), Given::default());
    while let Some((name, value, after)) = tag(text) {
        match name.as_str() {
            _ if !value.contains(char::is_alphanumeric) => {}
            "size" | "boardsize" | "board" => stated.size = value.parse().ok().or(stated.size),
            "rule" | "rules" | "variant" => stated.rule = rule_name::parse(value)?,
            // It would be read as if the board were empty.
            "fen" => return Err(RecordError::Property("FEN", excerpt(value))),
            _ => {
                if let Some(tag) = Heading::TAGS.into_iter().find(|tag| tag.pgn == name) {
                    heading.set(tag, &value.replace("\\\"", "\""));
                }
            }
        }
        text = after;
    }
    let mut game = Game::new(given.rules(stated)?);
    let (pieces, mut claim) = (pieces(text)?, heading.outcome());
    for &(depth, piece) in &pieces {
        if let (0, Piece::Moves(moves)) = (depth, piece) {
            claim = play_list(&mut game, moves)?.or(claim);
        }
    }
    if let Some(claim) = claim {
        game.end(result::off_the_board(claim));
    }
    let mut reading = Reading::with_heading(game, heading);
    reading.cut_lines = annotate(&mut reading.study.tree, &pieces);
    Ok(reading)
}

#[derive(Clone, Copy)]
enum Piece<'a> {
    Moves(&'a str),
    Comment(&'a str),
    /// A variation begins, in place of the last move.
    Open,
    Close,
}

/// The text under the tags, each piece with the number of variations that it lies in.
fn pieces(mut text: &str) -> Result<Vec<(usize, Piece<'_>)>, RecordError> {
    let (mut pieces, mut depth) = (Vec::new(), 0);
    // With no variation open, a closing bracket only numbers a move.
    while let Some(at) = text.find(|c| "{($".contains(c) || c == ')' && depth > 0) {
        let (sign, rest) = text[at..].split_at(1);
        pieces.push((depth, Piece::Moves(&text[..at])));
        text = rest;
        match sign {
            "{" => {
                let (comment, rest) = rest.split_once('}').ok_or(RecordError::Unclosed('{'))?;
                pieces.push((depth, Piece::Comment(comment)));
                text = rest;
            }
            // A numbered glyph, such as `$1` for a good move.
            "$" => text = rest.trim_start_matches(|c: char| c.is_ascii_digit()),
            "(" if depth == DEEPEST => return Err(RecordError::TooDeep),
            "(" => {
                depth += 1;
                pieces.push((depth, Piece::Open));
            }
            _ => {
                pieces.push((depth, Piece::Close));
                depth -= 1;
            }
        }
    }
    pieces.push((depth, Piece::Moves(text)));
    if depth == 0 { Ok(pieces) } else { Err(RecordError::Unclosed('(')) }
}

/// Adds the comments and variations, and returns how many of those had to be cut.
fn annotate(tree: &mut Tree, pieces: &[(usize, Piece)]) -> usize {
    let (mut walker, mut left, mut cut_depth, mut cut_lines) =
        (tree.walker(Tree::ROOT), Vec::new(), None, 0);
    for &(depth, piece) in pieces {
        let ply = walker.game().moves().len();
        match piece {
            Piece::Open => {
                left.push(walker.clone());
                walker.rewind(tree, ply.saturating_sub(1));
            }
            Piece::Close => {
                cut_depth.take_if(|cut| *cut == depth);
                walker = left.pop().unwrap_or(walker);
            }
            _ if cut_depth.is_some() => {}
            Piece::Comment(comment) => tree.add_comment(walker.node(), &printable_lines(comment)),
            Piece::Moves(moves) => {
                let mut game = walker.game().clone();
                if play_list(&mut game, moves).is_err() {
                    cut_depth = Some(depth);
                    cut_lines += 1;
                }
                _ = game.moves()[ply..].iter().try_for_each(|&cell| walker.enter(tree, cell));
            }
        }
    }
    cut_lines
}
