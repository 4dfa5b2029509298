//! The boxes that lie over a screen: the help, and the list of past games.

use ratatui::layout::{Margin, Rect};
use strum::VariantArray;

use super::{
    canvas::{Canvas, centred, first_shown, take_columns, take_rows, width, wrap},
    words,
};
use crate::{
    app::{Action, App, Games, Winner, keys},
    game::Level,
    i18n::{Language, say},
    record::{Header, Opponent, Status},
    store::Listing,
};

/// Clears a box in the middle of `within`, and returns its padded inside.
fn open(canvas: &mut Canvas, within: Rect, width: u16, height: u16, title: &str) -> Rect {
    let area = centred(within, width + 4, height + 2);
    canvas.target(canvas.buffer.area, Action::Close);
    canvas.target(area, Action::Keep);
    canvas.clear(area);
    canvas.border(area, title).inner(Margin::new(1, 0))
}

pub fn help(canvas: &mut Canvas, app: &App, window: Rect) {
    const KEY_WIDTH: u16 = 11;
    let (language, theme) = (canvas.language, canvas.theme);
    let bindings = keys::bindings(app.context_under_help());
    let lines: Vec<_> = bindings
        .map(|binding| (binding, say!(language, format!("{}.help", binding.message))))
        .collect();
    let columns = KEY_WIDTH + lines.iter().map(|(_, phrase)| width(phrase)).max().unwrap_or(0);
    let goal = wrap(&say!(language, "goal", win = app.rules().win()), columns);
    let rows = (goal.len() + 1 + lines.len()) as u16;
    let mut area = open(canvas, window, columns, rows, &say!(language, "help"));
    if area.width < columns || area.height < rows {
        // A small window gets the footer's words, in two columns.
        let places = [0, 1].into_iter().flat_map(|half| {
            let column = Rect { x: area.x + half * area.width / 2, width: area.width / 2, ..area };
            column.rows().take(lines.len().div_ceil(2))
        });
        for ((binding, _), place) in lines.iter().zip(places) {
            let rest = canvas.text(place, binding.label, theme.accent);
            canvas.text(rest, &format!(" {}", say!(language, binding.message)), theme.plain);
        }
        return;
    }
    for line in goal.iter().map(String::as_str).chain([""]) {
        canvas.text(take_rows(&mut area, 1), line, theme.plain);
    }
    for ((binding, phrase), mut row) in lines.iter().zip(area.rows()) {
        canvas.text(take_columns(&mut row, KEY_WIDTH), binding.label, theme.accent);
        canvas.text(row, phrase, theme.plain);
    }
}

pub fn games(canvas: &mut Canvas, games: &Games, body: Rect) {
    /// The date, the board, the opponent and the result.
    const COLUMNS: [u16; 4] = [18, 21, 16, 13];
    const MOST_ROWS: u16 = 36;
    let (language, theme) = (canvas.language, canvas.theme);
    let columns = 2 + COLUMNS.iter().sum::<u16>();
    let mut area = open(canvas, body, columns, MOST_ROWS, &say!(language, "past-games"));
    let Some(Listing { entries, zone }) =
        games.listing.as_ref().filter(|listing| !listing.entries.is_empty())
    else {
        let id = if games.listing.is_some() { "games-none" } else { "games-reading" };
        return canvas.centre(area, &say!(language, id), theme.quiet);
    };
    let roomy = area.width == columns;
    if roomy && area.height > 8 {
        records(canvas, games, entries.len(), take_rows(&mut area, 4));
    }
    let first = first_shown(games.selected, entries.len(), area.height);
    for ((index, entry), mut row) in entries.iter().enumerate().skip(first).zip(area.rows()) {
        let selected = index == games.selected;
        canvas.target(row, Action::PickGame(index));
        canvas.text(take_columns(&mut row, 2), if selected { "▸" } else { "" }, theme.accent);
        let date = |format| {
            let time = jiff::Timestamp::try_from(entry.played).unwrap_or_default();
            zone.to_datetime(time).strftime(format).to_string()
        };
        let style = if selected { theme.accent } else { theme.plain };
        let (rules, [opponent, result]) = (entry.header.rules, describe(language, entry.header));
        if roomy {
            let fields = [date("%Y-%m-%d %H:%M"), words::rules(language, rules), opponent, result];
            for (field, columns) in fields.iter().zip(COLUMNS) {
                canvas.text(take_columns(&mut row, columns), field, style);
            }
        } else {
            canvas.text(
                row,
                &format!("{} {} {result} {opponent}", date("%m-%d"), words::size(rules.size())),
                style,
            );
        }
    }
}

/// The user's results against each level.
fn records(canvas: &mut Canvas, games: &Games, total: usize, mut area: Rect) {
    let (language, theme) = (canvas.language, canvas.theme);
    take_columns(&mut area, 2);
    let heading = take_rows(&mut area, 1);
    canvas.text(heading, &say!(language, "games-record"), theme.quiet);
    canvas.right(heading, &format!("{}/{total}", games.selected + 1), theme.quiet);
    let columns = area.width / Level::VARIANTS.len() as u16;
    for (&level, record) in Level::VARIANTS.iter().zip(&games.records) {
        let mut column = take_columns(&mut area, columns);
        let [won, drawn, lost] =
            [Winner::Home, Winner::Nobody, Winner::Away].map(|winner| record.count(winner));
        canvas.text(take_rows(&mut column, 1), &words::level(language, level), theme.plain);
        canvas.text(column, &format!("{won}-{drawn}-{lost}"), theme.strong);
    }
}

/// A game's opponent and result.
fn describe(language: Language, Header { opponent, status, .. }: Header) -> [String; 2] {
    let against = match opponent {
        Opponent::Friend => say!(language, "play-friend"),
        Opponent::Computer(_, level) => words::level(language, level),
        Opponent::Rival(_) => say!(language, "games-rival"),
    };
    let result = match (status, opponent.mark()) {
        (Status::Unfinished, _) => say!(language, "games-unfinished"),
        (Status::Drawn, _) => say!(language, "draw"),
        (Status::Won(mark), None) => say!(language, "mark-wins", mark = mark),
        (Status::Won(mark), Some(computer)) => {
            say!(language, if mark == computer { "games-lost" } else { "games-won" })
        }
    };
    [against, result]
}
