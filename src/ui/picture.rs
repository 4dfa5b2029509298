//! What the board shows of the application's state.

use super::{
    Ui,
    board::{Emphasis, Note, Picture},
    panel,
    theme::Tone,
};
use crate::{
    app::{App, GameOver, Overlay, Playing, Screen, Session, Why, Winner},
    engine::{Mistake, Purpose},
    game::{Cell, Game, Player},
    i18n::say,
};

/// None in the menu.
pub fn of(app: &App, ui: &Ui) -> Option<Picture> {
    match (&app.overlay, &app.screen) {
        (_, Screen::Menu(_)) => None,
        (Some(Overlay::Why(why)), _) => Some(line(app, why)),
        (_, Screen::Playing(playing)) => Some(in_play(app, playing, ui)),
        (_, Screen::GameOver(over)) => Some(after_game(app, over, ui)),
    }
}

/// How the result feels to whoever is at the keyboard; none while the game goes on.
pub fn result_tone(session: &Session) -> Option<Tone> {
    Some(match Winner::of(session.game().outcome()?, session.seats()) {
        Winner::Nobody => Tone::Even,
        Winner::Player(Player::Two) if !session.is_between_friends() => Tone::Bad,
        Winner::Player(_) => Tone::Good,
    })
}

/// The marks and the last move.
fn plain(app: &App, game: &Game) -> Picture {
    let mut picture = Picture::new(game.board());
    if let Some(&last) = game.moves().last() {
        picture.focus = last;
        picture[last].emphasis = Emphasis::Last;
        picture[last].landing = app.pace.landing();
    }
    picture
}

/// The same, with whatever the user has asked for: move numbers, the values, a tip's shapes.
fn annotated(app: &App, game: &Game, ui: &Ui) -> Picture {
    let mut picture = plain(app, game);
    if app.shows_numbers {
        picture.number(game.moves(), game.move_number(0));
    }
    if let Some(values) = app.values() {
        for cell in game.legal_moves() {
            picture[cell].note = panel::value_note(values, cell, ui);
        }
    }
    if let Some(tip) = app.coach().and_then(|coach| coach.given_tip()) {
        mark_shapes(&mut picture, &tip.purpose);
    }
    picture
}

fn mark_shapes(picture: &mut Picture, Purpose { own, stopped, .. }: &Purpose) {
    for (cells, tone) in [(own, Tone::Good), (stopped, Tone::Bad)] {
        cells.iter().for_each(|&cell| picture.mark(cell, tone));
    }
}

fn in_play(app: &App, Playing { session, .. }: &Playing, ui: &Ui) -> Picture {
    let mut picture = annotated(app, session.game(), ui);
    picture.cursor = Some(session.cursor);
    picture.focus = session.cursor;
    picture[session.cursor].ghost =
        (!session.is_computers_turn()).then_some(session.game().to_move());
    picture
}

fn after_game(app: &App, over: &GameOver, ui: &Ui) -> Picture {
    let (game, tone) = (&over.position, result_tone(&over.session));
    let mut picture = annotated(app, game, ui);
    let line = game.winning_line().unwrap_or_default();
    let swept =
        app.pace.sweep().map_or(line.len(), |part| (part * line.len() as f32).ceil() as usize);
    for &cell in line.iter().take(swept) {
        picture[cell].emphasis = Emphasis::Winning(tone.unwrap_or(Tone::Good));
    }
    let has_faded_look = !line.is_empty() || tone == Some(Tone::Even);
    picture.is_faded = has_faded_look && app.pace.sweep().is_none() && over.review.is_none();
    match (over.coach.given_tip(), over.mistake()) {
        (Some(tip), _) => {
            point_at(&mut picture, tip.variation.first(), "note-best", "*", Tone::Good, ui)
        }
        (None, Some(mistake)) if app.values().is_none() => {
            mark_mistake(&mut picture, mistake, game, ui)
        }
        (None, _) => {}
    }
    picture
}

fn mark_mistake(picture: &mut Picture, mistake: &Mistake, game: &Game, ui: &Ui) {
    point_at(picture, mistake.better.first(), "note-better", "*", Tone::Good, ui);
    point_at(picture, mistake.played.first(), "note-played", "?", Tone::Bad, ui);
    mark_shapes(picture, &Purpose::of(&game.truncated(mistake.ply), mistake.better.first()));
}

fn point_at(picture: &mut Picture, cell: Cell, word: &str, sign: &str, tone: Tone, ui: &Ui) {
    picture[cell].note =
        Some(Note { word: Some(say!(ui.words.language, word)), sign: sign.into(), tone });
    picture.mark(cell, tone);
    picture.focus = cell;
}

/// Green is for the side whose move the line is about, and red for the other.
fn line(app: &App, why: &Why) -> Picture {
    let moves = why.moves(app.pace.playing_out());
    let (before, after) = (why.game_after(moves.len() - 1), why.game_after(moves.len()));
    let mut picture = plain(app, &after);
    picture.number(moves, 1);
    moves.iter().for_each(|&cell| picture[cell].is_in_line = true);
    // The board keeps its size as the line is stepped through.
    picture.has_long_numbers = why.variation().moves.len() > 9;
    let tone = if before.to_move() == why.start.to_move() { Tone::Good } else { Tone::Bad };
    match after.winning_line() {
        Some(line) => {
            line.into_iter().for_each(|cell| picture[cell].emphasis = Emphasis::Winning(tone))
        }
        None => Purpose::of(&before, moves[moves.len() - 1])
            .own
            .into_iter()
            .for_each(|cell| picture.mark(cell, tone)),
    }
    picture
}
