//! What stands beside the board: whose turn, the score, the coach's legend or graph, the moves.

use ratatui::{layout::Rect, style::Style};

use super::{
    canvas::{Canvas, first_shown, take_columns, take_rows, width},
    words,
};
use crate::{
    app::{Action, App, GameOver, Screen, Session, Winner},
    engine::{Proof, Values, Verdict},
    game::Level,
    game::{Game, Mark},
    i18n::say,
    record::{Opponent, Status},
    store::Look,
};

pub const WIDTH: u16 = 23;

/// Whose turn it is, or who won.
fn status(canvas: &Canvas, app: &App, session: &Session) -> (String, Style) {
    let (language, theme, mover) = (canvas.language, canvas.theme, session.game().to_move());
    let stalled = matches!(&app.screen, Screen::Playing(playing) if playing.fault.is_some());
    let (id, mark) = match (Status::from(session.game()), session.opponent().mark()) {
        (Status::Drawn, _) => return (say!(language, "draw"), theme.strong),
        (Status::Won(mark), None) => ("mark-wins", mark),
        (Status::Won(mark), Some(computer)) => {
            (if mark == computer { "computer-wins" } else { "you-win" }, mark)
        }
        (Status::Unfinished, None) => ("to-move", mover),
        (Status::Unfinished, Some(computer)) if computer != mover => ("your-move", mover),
        (Status::Unfinished, Some(_)) => (if stalled { "waiting" } else { "thinking" }, mover),
    };
    (say!(language, id, mark = mark), theme.side(mark))
}

/// The status and the score on one row, for a window with no room for the panel.
pub fn summary(canvas: &mut Canvas, app: &App, mut row: Rect) {
    let Some(session) = app.session() else { return };
    let ((text, style), score) = (status(canvas, app, session), app.score());
    take_columns(&mut row, 1);
    let rest = canvas.text(row, &text, style);
    let [home, drawn, away] =
        [Winner::Home, Winner::Nobody, Winner::Away].map(|winner| score.count(winner));
    canvas.right(rest, &format!("{home}-{drawn}-{away} "), canvas.theme.quiet);
}

pub fn score(canvas: &mut Canvas, app: &App, area: &mut Rect) {
    let Some(session) = app.session() else { return };
    let (language, theme, score, opponent) =
        (canvas.language, canvas.theme, app.score(), session.opponent());
    let (text, style) = status(canvas, app, session);
    canvas.text(take_rows(area, 2), &text, style);
    let name = |winner| match (winner, opponent, &app.rival) {
        (Winner::Nobody, ..) => say!(language, "last-draw"),
        (_, Opponent::Friend, _) => say!(language, "player", number = winner as u8 + 1),
        (Winner::Home, ..) => say!(language, "you"),
        (Winner::Away, Opponent::Rival(_), Some(name)) => name.clone(),
        (Winner::Away, ..) => say!(language, "computer"),
    };
    for mark in Mark::BOTH.map(Some).into_iter().chain([None]) {
        let winner = mark.map_or(Winner::Nobody, |mark| Winner::playing(mark, opponent));
        let (mut row, count) = (take_rows(area, 1), format!(" {}", score.count(winner)));
        canvas.right(row, &count, theme.strong);
        row.width = row.width.saturating_sub(width(&count));
        let sign = take_columns(&mut row, if theme.look == Look::Stones { 5 } else { 2 });
        let Some(mark) = mark else {
            canvas.text(row, &say!(language, "draws"), theme.quiet);
            continue;
        };
        if theme.look == Look::Stones {
            let style = Style { bg: theme.board.paper, ..theme.board.marks[mark.index()] };
            canvas.text(sign, &format!(" {}{mark} ", theme.board.glyphs[mark.index()]), style);
        } else {
            canvas.text(sign, &mark.to_string(), theme.side(mark));
        }
        let row = canvas.text(row, &name(winner), theme.plain);
        let level = match opponent {
            Opponent::Computer(_, level) => Some(level),
            Opponent::Rival(_) if app.rival.is_none() => Some(Level::Best),
            _ => None,
        };
        let level = level
            .filter(|_| winner == Winner::Away)
            .map(|level| format!(" {}", words::level(language, level)));
        if let Some(level) = level.filter(|level| width(level) <= row.width) {
            canvas.text(row, &level, theme.quiet);
        }
    }
    if let Some(last) = score.last.filter(|_| !session.game().is_over()) {
        canvas.text(
            take_rows(area, 1),
            &say!(language, "last-game", winner = name(last)),
            theme.quiet,
        );
    }
    take_rows(area, 1);
}

pub fn candidate_letter(rank: usize) -> String {
    char::from(b'A' + rank as u8).into()
}

/// What the signs in the cells mean.
pub fn legend(canvas: &mut Canvas, values: &Values, mover: Mark, area: &mut Rect) {
    let (language, theme) = (canvas.language, canvas.theme);
    let mut lines = Vec::new();
    for (rank, &(cell, verdict)) in values.candidates.iter().enumerate() {
        let (sign, text, style) = match verdict.proof() {
            Some(proof @ Proof::Win(_)) => {
                ("+".into(), say!(language, "value-win", moves = proof.moves()), theme.good)
            }
            Some(Proof::Draw) => ("=".into(), say!(language, "value-draw"), theme.plain),
            Some(Proof::Loss(_)) => ("-".into(), say!(language, "value-loss"), theme.bad),
            None => (
                candidate_letter(rank),
                say!(language, "legend-guess", percent = words::percent(verdict.chance())),
                theme.accent,
            ),
        };
        lines.push((sign, format!("{:<4}{text}", cell.to_string()), style));
    }
    let signs = [
        ("+n", "legend-win", theme.good, values.every_cell),
        ("=", "legend-draw", theme.plain, values.every_cell),
        ("-", "legend-loss", theme.bad, values.every_cell),
        ("?", "legend-open", theme.quiet, values.every_cell),
        (
            "!",
            "legend-threat",
            theme.bad,
            !values.threats.is_empty() && !values.candidates.is_empty(),
        ),
    ];
    let shown = signs.into_iter().filter(|&(.., shown)| shown);
    lines.extend(shown.map(|(sign, id, style, _)| {
        (sign.into(), say!(language, id, other = mover.other()), style)
    }));
    for (sign, text, style) in lines {
        let mut row = take_rows(area, 1);
        canvas.text(take_columns(&mut row, 3), &sign, style);
        canvas.text(row, &text, theme.plain);
    }
    take_rows(area, 1);
}

/// Who was ahead: X above the axis and O below. Only a proved win reaches the edge.
pub fn graph(canvas: &mut Canvas, over: &GameOver, area: &mut Rect) {
    /// Rows on each side of the axis, of two steps each.
    const ARM: u16 = 2;
    let (Some(review), language, theme) = (&over.review, canvas.language, canvas.theme) else {
        return;
    };
    let total = over.session.game().moves().len();
    let heading =
        if over.current_move() == over.shown { "review-position" } else { "review-before" };
    canvas.text(
        take_rows(area, 1),
        &say!(language, heading, number = over.current_move(), total = total),
        theme.plain,
    );
    let verdict = |moves: usize| review.verdicts.get(moves).copied().flatten();
    let standing = verdict(over.shown).filter(|_| over.shown < total);
    let standing = standing
        .map(|verdict| words::standing(language, verdict, over.session.game().turn_at(over.shown)));
    canvas.text(
        take_rows(area, 1),
        &standing.unwrap_or_else(|| say!(language, "ahead")),
        theme.quiet,
    );
    if area.height < 2 * ARM + 3 {
        return;
    }
    let mut plot = take_rows(area, 2 * ARM + 2);
    let (labels, axis) = (take_columns(&mut plot, 2), plot.y + ARM);
    canvas.put(labels.x, axis - ARM, 'X', theme.side(Mark::X));
    canvas.put(labels.x, axis + ARM, 'O', theme.side(Mark::O));
    let (columns, positions) = (usize::from(plot.width), total + 1);
    for (index, column) in plot.columns().enumerate() {
        let first = index * positions / columns;
        let span = first..((index + 1) * positions / columns).max(first + 1);
        let moves = if span.contains(&over.shown) { over.shown } else { span.end - 1 };
        let (line, style) = match verdict(moves) {
            _ if moves == over.shown => ('━', theme.accent),
            Some(_) => ('─', theme.quiet),
            None => ('·', theme.quiet),
        };
        canvas.put(column.x, axis, line, style);
        canvas.target(column, Action::ShowMove(moves));
        let Some(verdict) = verdict(moves) else { continue };
        let lead = 2.0 * verdict.chance() - 1.0;
        let leader = {
            let mover = over.session.game().turn_at(moves);
            if lead > 0.0 { mover } else { mover.other() }
        };
        let most = 2 * ARM - u16::from(matches!(verdict, Verdict::Estimated(_)));
        let steps = (lead.abs() * f32::from(most)).round() as u16;
        for row in 1..=steps.div_ceil(2) {
            let (y, half) =
                if leader == Mark::X { (axis - row, '▄') } else { (axis + row, '▀') };
            canvas.put(
                column.x,
                y,
                if 2 * row <= steps { '█' } else { half },
                theme.side(leader).not_bold(),
            );
        }
    }
}

/// The moves, two to a row. In a review they carry their mistakes, and can be clicked.
pub fn moves(canvas: &mut Canvas, game: &Game, over: Option<&GameOver>, area: Rect) {
    let (theme, moves) = (canvas.theme, game.moves());
    let current = over.map_or(moves.len(), GameOver::current_move);
    let first = first_shown(current / 2, moves.len().div_ceil(2), area.height);
    let digits = moves.len().max(10).ilog10() as usize + 1;
    for (pair, mut row) in (first..).zip(area.rows()) {
        for (ply, cell) in moves.iter().enumerate().skip(2 * pair).take(2) {
            let (number, place) = (ply + 1, take_columns(&mut row, WIDTH.div_ceil(2)));
            let rest = canvas.text(place, &format!("{number:>digits$} "), theme.quiet);
            let style = match over {
                Some(over) if number == current && over.review.is_some() => theme.strong.reversed(),
                _ if number == current => theme.strong,
                _ if number > current => theme.quiet,
                _ => theme.plain,
            };
            let rest = canvas.text(rest, &cell.to_string(), style);
            if let Some(mistake) = over.and_then(|over| over.review.as_ref()?.mistake(ply)) {
                canvas.text(rest, if mistake.is_proved() { "??" } else { "?" }, theme.bad.bold());
            }
            canvas.target(place, Action::ShowMove(number));
        }
    }
}
