//! What the board shows of the application's state.

use super::{
    Ui,
    board::{Emphasis, Note, Picture},
    panel,
    theme::Tone,
};
use crate::{
    app::{
        AnalysisBoard, App, Attempt, GameOver, Hint, Notice, Overlay, Phase, Playing, Screen,
        Session, Winner,
    },
    engine::{Mistake, Purpose},
    game::{Cell, Duty, Game, IllegalMove, Mark, Player, forbidden},
    i18n::say,
    record::MoveFault,
};

/// None in the menu.
pub fn of(app: &App, ui: &Ui) -> Option<Picture> {
    match (&app.overlay, &app.screen) {
        (Some(Overlay::Why(why)), _) => {
            Some(line(app, &why.start, why.moves(), why.variation().moves.len()))
        }
        _ if let Some(board) = &app.analysis => Some(in_analysis(app, board, ui)),
        (_, Screen::Menu(_)) => Some(in_puzzle(app, app.puzzles.attempt.as_ref()?, ui)),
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
    if let Some(tip) = app.coach().and_then(|coach| coach.given_tip())
        && game.duty().is_none()
    {
        mark_shapes(&mut picture, &tip.purpose);
    }
    mark_forbidden(&mut picture, app, game, ui);
    picture
}

/// The forbidden cells, and the shapes that forbid one that was tried or played.
fn mark_forbidden(picture: &mut Picture, app: &App, game: &Game, ui: &Ui) {
    if game.rules().rule().restricts(game.to_move()) {
        for (cell, _) in game.forbidden_cells() {
            let sign = panel::forbidden_sign(ui).into();
            picture[cell].note = Some(Note { word: None, sign, tone: Tone::Bad });
        }
    }
    let tried = match app.notice {
        Some(Notice::Refused(MoveFault::Illegal(IllegalMove::Forbidden(cell, _)))) => Some(cell),
        _ => game.foul().map(|(cell, _)| cell),
    };
    if let Some(reason) = tried.and_then(|cell| forbidden(game.board(), cell)) {
        reason.shapes.into_iter().for_each(|cell| picture.mark(cell, Tone::Bad));
    }
}

fn put_cursor(picture: &mut Picture, cursor: Cell, ghost: Option<Mark>) {
    picture.cursor = Some(cursor);
    picture.focus = cursor;
    picture[cursor].ghost = ghost;
}

fn in_analysis(app: &App, board: &AnalysisBoard, ui: &Ui) -> Picture {
    if let Some(editor) = &board.editor {
        let mut picture = Picture::new(&editor.setup.board);
        put_cursor(&mut picture, board.cursor, None);
        return picture;
    }
    let game = board.game();
    let mut picture = annotated(app, game, ui);
    if let (None, Some(found)) = (app.values(), &board.coach.lines) {
        for (rank, line) in found.lines.iter().enumerate() {
            let note = panel::candidate(rank, line.variation.verdict, ui);
            picture[line.variation.first()].note = Some(note);
        }
    }
    for cell in game.winning_line().unwrap_or_default() {
        picture[cell].emphasis = Emphasis::Winning(Tone::Good);
    }
    put_cursor(&mut picture, board.cursor, (!game.is_over()).then_some(game.to_move()));
    picture
}

fn mark_shapes(picture: &mut Picture, Purpose { own, stopped, .. }: &Purpose) {
    for (cells, tone) in [(own, Tone::Good), (stopped, Tone::Bad)] {
        cells.iter().for_each(|&cell| picture.mark(cell, tone));
    }
}

fn in_play(app: &App, Playing { session, .. }: &Playing, ui: &Ui) -> Picture {
    let mut picture = annotated(app, session.game(), ui);
    if !matches!(session.persons_duty(), Some(Duty::Choose { .. })) {
        let ghost = session.is_persons_turn().then_some(session.game().to_move());
        put_cursor(&mut picture, session.cursor, ghost);
    }
    picture
}

fn in_puzzle(app: &App, attempt: &Attempt, ui: &Ui) -> Picture {
    let (game, trial) = (&attempt.game, attempt.trial());
    if let Phase::Missed(..) = attempt.phase {
        return line(app, game, &trial, trial.len());
    }
    let mut picture = annotated(app, &game.followed_by(&trial), ui);
    for cell in game.winning_line().unwrap_or_default() {
        picture[cell].emphasis = Emphasis::Winning(Tone::Good);
    }
    if attempt.phase == Phase::Open {
        // O has to work out where X may not play, except in a lesson or with a hint.
        if let Some(passed) =
            game.passed().filter(|_| attempt.key.lesson().is_some() || attempt.hint > Hint::None)
        {
            mark_forbidden(&mut picture, app, &passed, ui);
        }
        if let Some(shown) = &attempt.explanation {
            picture.mark(shown.cell, Tone::Good);
        }
        put_cursor(&mut picture, attempt.cursor, Some(game.to_move()));
    }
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
fn line(app: &App, start: &Game, shown: &[Cell], length: usize) -> Picture {
    let moves = app.pace.played_out(shown);
    let (before, after) = (start.followed_by(&moves[..moves.len() - 1]), start.followed_by(moves));
    let mut picture = plain(app, &after);
    picture.number(moves, 1);
    moves.iter().for_each(|&cell| picture[cell].is_in_line = true);
    // The board keeps its size as the line is stepped through.
    picture.has_long_numbers = length > 9;
    let tone = if before.to_move() == start.to_move() { Tone::Good } else { Tone::Bad };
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
