//! The Playing and GameOver screens: the board, with a panel beside it.

use ratatui::layout::Rect;

use super::{
    board::{BoardView, Note, Outline, Picture, whole_size},
    canvas::{Canvas, centred, take_columns, take_rows},
    panel,
    theme::BoardTheme,
};
use crate::{
    app::{App, GameOver, Playing, TipState},
    engine::{Proof, Values},
    game::{Board, Cell, Game, Rules},
    i18n::{Language, say},
};

const WIDEST_GAP: u16 = 3;
/// The panel gives way to a board that would have less than this.
const LEAST_BOARD_WIDTH: u16 = 26;
const LEAST_PANEL_HEIGHT: u16 = 20;

pub fn draw_playing(
    canvas: &mut Canvas,
    app: &App,
    playing: &Playing,
    view: &mut BoardView,
    body: Rect,
) {
    let (session, theme) = (&playing.session, &canvas.theme.board);
    let mut picture = picture(session.game(), theme);
    let values = playing.values.as_ref().filter(|_| session.shows_values);
    if let Some(values) = values {
        picture.notes = value_notes(values, session.game().board(), canvas.language, theme);
    } else if app.rules().size() == Rules::CLASSIC.size() {
        let digits = app.rules().size().cells().zip('1'..);
        picture.notes =
            digits.map(|(cell, digit)| Note::new(cell, &[digit.to_string()], theme.grid)).collect();
    }
    if let TipState::Given(tip) = &playing.tip {
        picture.outlines.extend(tip.about.iter().map(|&cell| (cell, Outline::Marked, theme.good)));
    }
    picture.outlines.push((session.cursor, Outline::Cursor, theme.cursor));
    picture.cursor = Some(session.cursor);
    if let Some(mut area) = board_and_score(canvas, app, &picture, view, body) {
        if let Some(values) = values {
            panel::legend(canvas, values, session.game().to_move(), &mut area);
        }
        panel::moves(canvas, session.game(), None, area);
    }
}

pub fn draw_game_over(
    canvas: &mut Canvas,
    app: &App,
    over: &GameOver,
    view: &mut BoardView,
    body: Rect,
) {
    let (game, theme) = (over.session.game().truncated(over.shown), &canvas.theme.board);
    let mut picture = picture(&game, theme);
    if let Some(mistake) = over.mistake() {
        for (cell, word, sign, style) in [
            (mistake.played.best, "legend-played", "?", theme.bad),
            (mistake.better.best, "legend-better", "!", theme.good),
        ] {
            picture.notes.push(Note::new(cell, &[say!(canvas.language, word), sign.into()], style));
            picture.outlines.push((cell, Outline::Marked, style));
        }
        picture.focus = mistake.played.best;
    }
    if let Some(mut area) = board_and_score(canvas, app, &picture, view, body) {
        panel::graph(canvas, over, &mut area);
        panel::moves(canvas, over.session.game(), Some(over), area);
    }
}

/// The marks, with the winning line or else the last move.
fn picture<'a>(game: &'a Game, theme: &BoardTheme) -> Picture<'a> {
    let mut picture = Picture::new(game.board());
    let last = game.moves().last().copied();
    picture.focus = last.unwrap_or(picture.focus);
    if let Some(line) = game.winning_line() {
        picture.winning.clone_from(&line);
        picture.outlines.extend(line.iter().map(|&cell| (cell, Outline::Marked, theme.good)));
    } else {
        let style = theme.marks[game.to_move().other().index()];
        picture.outlines.extend(last.map(|cell| (cell, Outline::Last, style)));
    }
    picture
}

/// Returns what is left of the panel, if there is room for one.
fn board_and_score(
    canvas: &mut Canvas,
    app: &App,
    picture: &Picture,
    view: &mut BoardView,
    mut body: Rect,
) -> Option<Rect> {
    let room = Rect { width: body.width.saturating_sub(panel::WIDTH + 1), ..body };
    if room.width < LEAST_BOARD_WIDTH {
        panel::summary(canvas, app, take_rows(&mut body, 1));
        view.draw(canvas, picture, body);
        return None;
    }
    let size = whole_size(app.rules().size(), room).unwrap_or(room.as_size());
    let gap = WIDEST_GAP.min(room.width - size.width);
    let mut area =
        centred(body, size.width + gap + panel::WIDTH, size.height.max(LEAST_PANEL_HEIGHT));
    view.draw(canvas, picture, take_columns(&mut area, size.width));
    take_columns(&mut area, gap);
    panel::score(canvas, app, &mut area);
    Some(area)
}

fn value_notes(
    values: &Values,
    board: &Board,
    language: Language,
    theme: &BoardTheme,
) -> Vec<Note> {
    let note = |cell: Cell| {
        let rank = values.candidates.iter().position(|&(candidate, _)| candidate == cell);
        Some(match (values.proofs.get(&cell), rank) {
            (Some(proof @ Proof::Win(_)), _) => {
                let moves = proof.moves();
                Note::new(
                    cell,
                    &[say!(language, "value-win", moves = moves), format!("+{moves}"), "+".into()],
                    theme.good,
                )
            }
            (Some(Proof::Draw), _) => {
                Note::new(cell, &[say!(language, "value-draw"), "=".into()], theme.even)
            }
            (Some(Proof::Loss(_)), _) => {
                Note::new(cell, &[say!(language, "value-loss"), "-".into()], theme.bad)
            }
            (None, Some(rank)) => Note::new(cell, &[panel::candidate_letter(rank)], theme.cursor),
            (None, None) if values.threats.contains(&cell) => {
                Note::new(cell, &["!".into()], theme.bad)
            }
            (None, None) if values.every_cell => Note::new(cell, &["?".into()], theme.label),
            (None, None) => return None,
        })
    };
    board.empty_cells().filter_map(note).collect()
}
