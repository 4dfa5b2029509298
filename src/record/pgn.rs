//! Move lists under tag lines such as `[Black "Ada"]`, with comments in braces, as in chess's PGN.

use super::{Given, Heading, Reading, RecordError, play_list, result, rule_name};
use crate::{
    game::Game,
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
    let (mut comments, mut claim) = (Vec::new(), heading.outcome());
    while !text.is_empty() {
        let (moves, rest) = text.split_once('{').unwrap_or((text, "}"));
        claim = play_list(&mut game, moves)?.or(claim);
        let (comment, rest) = rest.split_once('}').ok_or(RecordError::OpenComment)?;
        comments.push((game.moves().len(), printable_lines(comment)));
        text = rest;
    }
    if let Some(claim) = claim {
        game.end(result::off_the_board(claim));
    }
    let mut reading = Reading::with_heading(game, heading);
    let tree = &mut reading.study.tree;
    let nodes = tree.main_line();
    for (ply, comment) in comments {
        tree.add_comment(nodes[ply], &comment);
    }
    Ok(reading)
}
