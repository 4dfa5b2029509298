//! Piskvork's format: a header with the size, a line `x,y,ms` for each move, then names and codes.

use super::{Given, MoveFault, RecordError, play};
use crate::{
    game::{Game, ParseCellError, Size},
    text::excerpt,
};

/// Gomocup's leagues under rules that we do not play. A closing line such as `1,Renju15` names one.
const OTHER_RULES: [&str; 3] = ["renju", "standard", "caro"];

fn lines(text: &str) -> impl Iterator<Item = &str> + Clone {
    text.split(['\r', '\n']).map(str::trim).filter(|line| !line.is_empty())
}

fn is_header(line: &str) -> bool {
    line.get(..7).is_some_and(|start| start.eq_ignore_ascii_case("piskvor"))
}

/// Whether a line is meant as a move, rightly written or not.
fn is_move(line: &str) -> bool {
    let numeric = |text: &str| text.chars().all(|c| c.is_ascii_digit() || " \t-".contains(c));
    line.contains(',') && line.split(',').take(2).all(numeric)
}

pub fn is_psq(text: &str) -> bool {
    lines(text).next().is_some_and(|line| is_header(line) || is_move(line))
}

pub fn parse(text: &str, given: Given) -> Result<Game, RecordError> {
    let mut lines = lines(text).peekable();
    let size = lines.next_if(|line| is_header(line)).map(|header| {
        header
            .split([' ', '\t', ','])
            .filter(|word| !word.is_empty())
            .nth(1)
            .unwrap_or_default()
            .parse::<Size>()
    });
    let lines: Vec<_> = lines.collect();
    // Anything before the last move must be a move too, or a damaged line would go unnoticed.
    let (moves, trailer) =
        lines.split_at(lines.iter().rposition(|line| is_move(line)).map_or(0, |last| last + 1));
    for (_, league) in trailer.iter().filter_map(|line| line.split_once(',')) {
        if OTHER_RULES.iter().any(|rule| league.trim().to_ascii_lowercase().starts_with(rule)) {
            return Err(RecordError::OtherRule(excerpt(league.trim())));
        }
    }
    let mut game = Game::new(given.rules(size.transpose()?, None)?);
    let size = game.rules().size();
    for line in moves {
        let place: Vec<_> = line.split(',').take(2).map(str::trim).collect();
        let index = |text: &str| text.parse::<usize>().ok()?.checked_sub(1);
        let cell = match place[..] {
            [x, y] if is_move(line) && !x.is_empty() && !y.is_empty() => index(x)
                .zip(index(y))
                .and_then(|(x, y)| size.cell_from_top(x, y))
                .ok_or(ParseCellError::OffBoard),
            _ => Err(ParseCellError::Malformed),
        };
        play(
            &mut game,
            cell.map_err(|error| MoveFault::Unreadable(excerpt(&place.join(",")), error)),
        )?;
    }
    Ok(game)
}
