//! What every screen has: the border, the title, the message line and the footer.

use ratatui::{
    layout::{Margin, Rect},
    style::Style,
};

use super::{
    canvas::{Canvas, take_columns, take_rows, width, wrap},
    words,
};
use crate::{
    app::{App, Overlay, Screen, TipState, keys},
    i18n::say,
};

/// Returns the area that is left for the screen's own widgets.
pub fn draw(canvas: &mut Canvas, app: &App, area: Rect) -> Rect {
    let language = canvas.language;
    let title = app
        .session()
        .map_or_else(|| say!(language, "title"), |_| words::rules(language, app.rules()));
    let mut inside = canvas.border(area, &title);
    footer(canvas, app, Rect { y: area.bottom() - 1, height: 1, ..area }.inner(Margin::new(2, 0)));
    let columns = inside.width - 2;
    let messages = messages(canvas, app).into_iter();
    let lines: Vec<_> = messages
        .flat_map(|(text, style)| wrap(&text, columns).into_iter().map(move |line| (line, style)))
        .collect();
    let body_rows = inside.height - lines.len().clamp(1, usize::from(inside.height) / 2) as u16;
    let body = take_rows(&mut inside, body_rows);
    let rest = inside.inner(Margin::new(1, 0));
    if let Some(Overlay::Prompt(typed)) = &app.overlay {
        prompt(canvas, typed, rest);
    }
    for ((line, style), row) in lines.iter().zip(rest.rows()) {
        canvas.centre(row, line, *style);
    }
    body
}

/// What there is to say, most pressing first. The prompt takes the place of all of it.
fn messages(canvas: &Canvas, app: &App) -> Vec<(String, Style)> {
    let (language, theme) = (canvas.language, canvas.theme);
    let notice = app.notice.as_ref().map(|notice| (words::notice(language, notice), theme.accent));
    let state = || match (&app.overlay, &app.screen) {
        (Some(Overlay::Games(games)), _) => {
            games.deleting.then(|| (say!(language, "games-confirm"), theme.accent))
        }
        (_, Screen::Menu(_)) => None,
        (_, Screen::Playing(playing)) => match (&playing.fault, &playing.tip) {
            (Some(fault), _) => Some((
                words::fault(language, app.rival.as_deref().unwrap_or_default(), fault),
                theme.accent,
            )),
            (_, TipState::Pending) => Some((say!(language, "tip-pending"), theme.quiet)),
            (_, TipState::Given(tip)) => {
                Some((words::tip(language, tip, playing.session.game().to_move()), theme.strong))
            }
            _ => {
                let dead = playing
                    .values
                    .as_ref()
                    .filter(|values| values.dead_draw && playing.session.shows_values);
                dead.map(|_| (say!(language, "dead-draw"), theme.strong))
            }
        },
        (_, Screen::GameOver(over)) => Some(match (over.mistake(), &over.review) {
            (Some(mistake), _) => (words::mistake(language, mistake), theme.strong),
            (None, Some(review)) => (words::review(language, review), theme.plain),
            (None, None) => (say!(language, "review-offer"), theme.quiet),
        }),
    };
    let warnings = app
        .warnings
        .shown()
        .map(|(trouble, error)| (words::trouble(language, trouble, error), theme.bad));
    match app.overlay {
        Some(Overlay::Prompt(_)) => Vec::new(),
        _ => notice.or_else(state).into_iter().chain(warnings).collect(),
    }
}

fn prompt(canvas: &mut Canvas, typed: &str, row: Rect) {
    let mut rest = canvas.text(row, &say!(canvas.language, "prompt"), canvas.theme.accent);
    take_columns(&mut rest, 1);
    let starts = typed.char_indices().rev().map(|(start, _)| start).take(rest.width.into());
    let start = starts.take_while(|&start| width(&typed[start..]) < rest.width).last();
    let rest = canvas.text(rest, &typed[start.unwrap_or(typed.len())..], canvas.theme.strong);
    canvas.text(rest, " ", canvas.theme.plain.reversed());
}

/// The hints that fit, in the table's order.
fn footer(canvas: &mut Canvas, app: &App, mut row: Rect) {
    let bindings = keys::bindings(app.context()).filter(|binding| binding.priority > 0);
    let mut hints: Vec<_> =
        bindings.map(|binding| (binding, say!(canvas.language, binding.message))).collect();
    let columns =
        |(binding, word): &(&keys::Binding, String)| width(binding.label) + width(word) + 3;
    while hints.iter().map(columns).sum::<u16>() > row.width {
        let least = (0..hints.len()).min_by_key(|&index| hints[index].0.priority);
        hints.remove(least.unwrap_or_default());
    }
    for (binding, word) in hints {
        row = canvas.text(row, &format!(" {}", binding.label), canvas.theme.plain);
        row = canvas.text(row, &format!(" {word} "), canvas.theme.quiet);
    }
}
