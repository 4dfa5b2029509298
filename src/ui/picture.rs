//! What the board shows of the application's state.

use super::{
    Ui,
    board::{Emphasis, Note, Picture},
    panel,
    theme::Tone,
};
use crate::{
    app::{App, GameOver, Playing, Screen, Session, TipState, Winner},
    engine::Reason,
    game::{Game, Player},
    i18n::say,
};

/// None in the menu.
pub fn of(app: &App, ui: &Ui) -> Option<Picture> {
    match &app.screen {
        Screen::Menu(_) => None,
        Screen::Playing(playing) => Some(in_play(app, playing, ui)),
        Screen::GameOver(over) => Some(after_game(app, over, ui)),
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

/// The marks, the last move and any move numbers.
fn plain(app: &App, game: &Game) -> Picture {
    let mut picture = Picture::new(game.board());
    if let Some(&last) = game.moves().last() {
        picture.focus = last;
        picture[last].emphasis = Emphasis::Last;
        picture[last].landing = app.pace.landing();
    }
    if app.shows_numbers {
        for (ply, &cell) in game.moves().iter().enumerate() {
            picture[cell].number = Some(game.move_number(ply));
        }
    }
    picture
}

fn in_play(app: &App, playing: &Playing, ui: &Ui) -> Picture {
    let (session, game) = (&playing.session, playing.session.game());
    let mut picture = plain(app, game);
    picture.cursor = Some(session.cursor);
    picture.focus = session.cursor;
    picture[session.cursor].ghost = (!session.is_computers_turn()).then_some(game.to_move());
    if let (Some(values), true) = (&playing.values, session.shows_values) {
        for cell in game.legal_moves() {
            picture[cell].note = panel::value_note(values, cell, ui);
        }
    }
    if let TipState::Given(tip) = &playing.tip {
        let is_threat =
            matches!(tip.reason, Reason::Blocks | Reason::StopsOpenThree | Reason::StopsFork);
        for &cell in &tip.about {
            picture.mark(cell, if is_threat { Tone::Bad } else { Tone::Good });
        }
    }
    picture
}

fn after_game(app: &App, over: &GameOver, ui: &Ui) -> Picture {
    let game = over.session.game().truncated(over.shown);
    let mut picture = plain(app, &game);
    if let (Some(line), Some(tone)) = (game.winning_line(), result_tone(&over.session)) {
        let swept =
            app.pace.sweep().map_or(line.len(), |part| (part * line.len() as f32).ceil() as usize);
        for &cell in line.iter().take(swept) {
            picture[cell].emphasis = Emphasis::Winning(tone);
        }
        picture.is_faded = app.pace.sweep().is_none() && over.review.is_none();
    } else {
        picture.is_faded = over.review.is_none() && result_tone(&over.session) == Some(Tone::Even);
    }
    if let Some(mistake) = over.mistake() {
        for (cell, word, sign, tone) in [
            (mistake.played.best, "note-played", "?", Tone::Bad),
            (mistake.better.best, "note-better", "*", Tone::Good),
        ] {
            let word = Some(say!(ui.words.language, word));
            picture[cell].note = Some(Note { word, sign: sign.into(), tone });
            picture.mark(cell, tone);
        }
        picture.focus = mistake.played.best;
    }
    picture
}
