//! Piskvork's format: a header with the size, a line `x,y,ms` for each move, then names and codes.

use super::{Given, Heading, MoveFault, Reading, RecordError, play, rule_name};
use crate::{
    game::{Cell, Game, ParseCellError, Rule, Size},
    text::{excerpt, narrowed},
};

/// Gomocup's leagues. A closing line such as `1,Renju15` names one.
const LEAGUES: [&str; 5] = ["freestyle", "fastgame", "standard", "renju", "caro"];
/// Spreadsheets save the commas as any of these.
const DELIMITERS: [char; 3] = [',', ';', '\t'];
/// The name, the size, the two players' levels, and who began.
const HEADER_FIELDS: usize = 4;

fn lines(text: &str) -> impl Iterator<Item = &str> {
    text.split(['\r', '\n']).map(str::trim).filter(|line| fields(line).next().is_some())
}

fn fields(line: &str) -> impl Iterator<Item = &str> {
    let parts = |c: char| DELIMITERS.contains(&c) || c.is_whitespace() || c == '"';
    line.split(parts).filter(|field| !field.is_empty())
}

fn is_number(field: &str) -> bool {
    let digits = field.trim_prefix('-');
    !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit())
}

fn is_header(line: &str) -> bool {
    let start = fields(line).next().and_then(|name| name.get(..7));
    start.is_some_and(|start| start.eq_ignore_ascii_case("piskvor"))
}

/// Whether a line could be a move, however damaged. Names, dates and codes cannot.
fn may_be_a_move(line: &str) -> bool {
    let is_cell = |field: &&str| field.parse::<Cell>().is_ok();
    let is_short = |field: &str| field.len() <= 3;
    match fields(line).collect::<Vec<_>>()[..] {
        [x, y, ..] if is_number(x) && is_number(y) => true,
        [x, y, ..] if line.contains(DELIMITERS) && is_short(x) && is_short(y) => {
            is_number(x) || is_number(y)
        }
        [_] => false,
        ref fields => fields.iter().all(is_cell),
    }
}

pub fn is_psq(text: &str) -> bool {
    let starts_with_a_move = lines(text).next().is_some_and(|line| {
        line.contains(DELIMITERS)
            && fields(line).take(2).filter(|field| is_number(field)).count() == 2
    });
    starts_with_a_move || lines(text).any(is_header)
}

/// Each header but the first starts another game.
pub fn games(text: &str) -> Vec<&str> {
    let (mut games, mut start, mut at, mut has_begun) = (Vec::new(), 0, 0, false);
    for line in text.split_inclusive(['\r', '\n']) {
        if is_header(line) && has_begun {
            games.push(&text[start..at]);
            start = at;
        }
        has_begun = has_begun || is_header(line) || lines(line).any(may_be_a_move);
        at += line.len();
    }
    games.push(&text[start..]);
    games
}

pub fn parse(text: &str, given: Given) -> Result<Reading, RecordError> {
    let text = narrowed(text);
    let lines: Vec<_> = lines(&text).collect();
    let header = lines.iter().position(|line| is_header(line));
    // A title may stand above the header, but no moves.
    let (header, body) = match header {
        Some(at) => (Some(lines[at]), &lines[at + 1..]),
        None => (None, &lines[..]),
    };
    // Anything before the last move must be a move too, or a damaged line would go unnoticed.
    let end = body.iter().rposition(|line| may_be_a_move(line)).map_or(0, |last| last + 1);
    let (moves, trailer) = body.split_at(end);
    let rule = league(trailer)?;
    let size =
        header.map(|header| fields(header).nth(1).unwrap_or_default().parse()).transpose()?;
    let mut game = Game::new(given.rules(Given { size, rule, ..Given::default() })?);
    if let Some(header) = header.filter(|header| fields(header).count() > HEADER_FIELDS) {
        let extra: Vec<_> = fields(header).skip(HEADER_FIELDS).collect();
        if may_be_a_move(&extra.join(",")) {
            play(&mut game, Err(MoveFault::Crowded(excerpt(header))))?;
        }
    }
    let size = game.rules().size();
    for line in moves {
        play(&mut game, cell(line, size))?;
    }
    game.prescribe(prescribed(moves));
    Ok(Reading::with_heading(game, heading(trailer)))
}

/// The players, X first, are named by their programs' archives.
fn heading(trailer: &[&str]) -> Heading {
    let mut heading = Heading::default();
    let names = trailer.iter().filter_map(|line| {
        let (name, ending) = line.rsplit_once('.')?;
        ["zip", "exe"].iter().any(|known| ending.eq_ignore_ascii_case(known)).then_some(name)
    });
    for (tag, name) in Heading::PLAYERS.into_iter().zip(names) {
        heading.set(tag, name);
    }
    heading
}

/// The stones of a tournament's opening took no time, though the first may show the engine's start.
/// If no move took any, the file does not record times.
fn prescribed(moves: &[&str]) -> usize {
    let is_instant = |line: &&str| fields(line).nth(2).is_none_or(|time| time == "0");
    match moves.iter().skip(1).position(|line| !is_instant(line)) {
        Some(0) => usize::from(is_instant(&moves[0])),
        Some(after_the_first) => after_the_first + 1,
        None => 0,
    }
}

fn league(trailer: &[&str]) -> Result<Option<Rule>, RecordError> {
    for name in trailer.iter().filter_map(|line| fields(line).nth(1)) {
        match LEAGUES.into_iter().find(|league| name.to_ascii_lowercase().starts_with(league)) {
            Some("fastgame") => return Ok(Some(Rule::Freestyle)),
            Some(league) => {
                return rule_name::parse(league).or(Err(RecordError::OtherRule(excerpt(name))));
            }
            None => {}
        }
    }
    Ok(None)
}

/// Column then row, from 1 at the top left.
fn cell(line: &str, size: Size) -> Result<Cell, MoveFault> {
    let unreadable = |text: &str, error| MoveFault::Unreadable(excerpt(text), error);
    // With a field left empty, the time would pass for a row.
    let has_gap = line.split(DELIMITERS).take(2).any(|field| field.trim().is_empty());
    match fields(line).collect::<Vec<_>>()[..] {
        [x, y, ref rest @ ..] if is_number(x) && is_number(y) && !has_gap => {
            let is_a_place =
                |pair: &[&str]| pair.iter().all(|n| n.parse().is_ok_and(|n: u8| n > 0));
            if rest.windows(2).any(is_a_place) {
                return Err(MoveFault::Crowded(excerpt(line)));
            }
            let index = |text: &str| text.parse::<usize>().ok()?.checked_sub(1);
            let cell = index(x).zip(index(y)).and_then(|(x, y)| size.cell_from_top(x, y));
            cell.ok_or_else(|| unreadable(&format!("{x},{y}"), ParseCellError::OffBoard))
        }
        _ => Err(unreadable(line, ParseCellError::Malformed)),
    }
}
