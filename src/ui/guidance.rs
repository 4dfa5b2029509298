//! What the message lines say about each state.

use ratatui::style::Style;

use super::{Ui, panel, puzzles, text::wrap_start};
use crate::{
    app::{AnalysisBoard, App, GameOver, Overlay, Playing, Screen, Session, TipState},
    game::{Duty, Mark, Player, Seat, Seats, Stage, Turn},
    i18n::say,
    record::RecordError,
    text::listed,
};

pub type Message = (String, Style);

/// The room that messages have without moving the board.
#[derive(Clone, Copy)]
pub struct Room {
    pub columns: u16,
    pub rows: u16,
    /// Without one, they also say what it would have explained.
    pub has_panel: bool,
}

pub fn about_state(app: &App, ui: &Ui, room: Room) -> Option<Message> {
    let Ui { theme, words } = ui;
    if let Some(overlay) = &app.overlay {
        return about_overlay(app, overlay, ui);
    }
    if let Some(board) = &app.analysis {
        return from_coach(app, ui, room).or_else(|| in_analysis(board, ui, room));
    }
    match &app.screen {
        Screen::Menu(_) if let Some(attempt) = &app.puzzles.attempt => {
            puzzles::message(attempt, ui, room)
        }
        Screen::Menu(menu) => Some((words.about_row(app, menu), theme.plain)),
        Screen::Playing(Playing { session, fault: Some(fault), .. }) => {
            Some((words.fault(&opponents_name(app, session, ui), fault), theme.accent))
        }
        Screen::Playing(Playing { session, .. }) => {
            from_coach(app, ui, room).or_else(|| in_play(app, session, ui))
        }
        Screen::GameOver(over) => {
            from_coach(app, ui, room).or_else(|| Some(after_game(app, over, ui)))
        }
    }
}

fn about_overlay(app: &App, overlay: &Overlay, ui: &Ui) -> Option<Message> {
    let Ui { theme, words } = ui;
    let question = match overlay {
        Overlay::Why(why) => {
            let said = words.why(why, app.pace.played_out(why.moves()));
            return Some((said.join("\n"), theme.strong));
        }
        Overlay::Games(games) if games.deleting => say!(words.language, "games-confirm"),
        Overlay::Resigning => {
            let side = words.holder(app.session()?.seats(), app.session()?.resigner());
            say!(words.language, "resign-confirm", side = side)
        }
        Overlay::Drawing => {
            let session = app.session()?;
            let [by, to] = [session.game().to_move(), session.game().to_move().other()];
            let [name, other] = [by, to].map(|mark| words.holder(session.seats(), mark));
            say!(words.language, "draw-confirm", name = name, other = other)
        }
        Overlay::Pruning => {
            say!(words.language, "prune-confirm", count = app.analysis.as_ref()?.moves_from_here())
        }
        Overlay::Replacing(name) => say!(words.language, "replace-confirm", name = name),
        Overlay::Opponent(_) => {
            say!(words.language, "opponent-choice", side = words.side(app.position()?.to_move()))
        }
        _ => return None,
    };
    Some((question, theme.accent))
}

/// A tip, or what there is to say about the values.
fn from_coach(app: &App, ui: &Ui, room: Room) -> Option<Message> {
    let (Ui { theme, words }, game) = (ui, app.position()?);
    Some(match (&app.coach()?.tip, app.values()) {
        (TipState::Pending, _) => (say!(words.language, "tip-pending"), theme.quiet),
        (TipState::Given(tip), _) if let Some(duty) = game.duty() => {
            let id = if let Duty::Place(_) = duty { "swap2-tip" } else { "swap2-tip-side" };
            let verdict = words.verdict(tip.variation.verdict, game.to_move());
            (
                say!(words.language, id, cells = listed(&tip.variation.moves), verdict = verdict),
                theme.strong,
            )
        }
        (TipState::Given(tip), _) => (words.tip(game, &tip.variation), theme.strong),
        (_, Some(values)) if values.dead_draw => (say!(words.language, "dead-draw"), theme.strong),
        (_, Some(values)) if !room.has_panel => {
            (panel::legend_in_a_line(values, game, ui), theme.plain)
        }
        _ => return None,
    })
}

/// The step of Swap2 that the user is at. It stays under any other message.
pub fn about_opening(app: &App, ui: &Ui) -> Option<Message> {
    let session = app.session().filter(|_| app.analysis.is_none() && app.overlay.is_none())?;
    let (Ui { theme, words }, game, duty) = (ui, session.game(), session.persons_duty()?);
    let id = match (duty, game.stage()) {
        (Duty::Place(_), Stage::Five) => "swap2-add",
        (Duty::Place(_), _) => "swap2-offer",
        (Duty::Choose { may_add_two: true }, _) => "swap2-first-choice",
        (Duty::Choose { may_add_two: false }, _) => "swap2-last-choice",
    };
    let [x, o, next] = [Mark::X, Mark::O, game.to_move()].map(|mark| words.side(mark));
    let count = if let Duty::Place(count) = duty { count } else { 0 };
    Some((say!(words.language, id, x = x, o = o, side = next, count = count), theme.strong))
}

fn in_play(app: &App, session: &Session, ui: &Ui) -> Option<Message> {
    let (Ui { theme, words }, game) = (ui, session.game());
    if game.duty().is_some() {
        return None;
    }
    if session.is_between_friends()
        && game.fixed_moves() > 0
        && game.moves().len() == game.fixed_moves()
    {
        let [one, two] = Player::BOTH.map(|player| words.side(session.seats().mark(player)));
        let [first, second] = Player::BOTH.map(|player| words.player(session.seats(), player));
        let said = say!(
            words.language,
            "swap2-settled",
            first = first,
            one = one,
            second = second,
            two = two
        );
        return Some((said, theme.strong));
    }
    let forbidden =
        (session.is_persons_turn() && game.forbidden_cells().next().is_some()).then(|| {
            say!(
                words.language,
                "forbidden-legend",
                sign = panel::forbidden_sign(ui),
                side = words.side(Mark::X)
            )
        });
    let said =
        [reply(app, session, ui), forbidden].into_iter().flatten().reduce(|first, second| {
            say!(words.language, "two-sentences", first = first, second = second)
        });
    Some((said?, theme.side(game.to_move().other())))
}

fn after_game(app: &App, over: &GameOver, ui: &Ui) -> Message {
    let (Ui { theme, words }, session) = (ui, &over.session);
    let offer = || say!(words.language, "review-offer");
    let foul = session.game().foul().map(|(cell, foul)| words.forbidden(cell, foul));
    match (&over.review, over.mistake(), foul.or_else(|| reply(app, session, ui))) {
        (Some(review), Some(mistake), _) => {
            (words.mistake(mistake, review, session.game(), session.seats()), theme.strong)
        }
        (Some(review), None, _) => (words.review(review), theme.plain),
        (None, _, Some(reply)) => {
            (say!(words.language, "two-sentences", first = reply, second = offer()), theme.plain)
        }
        (None, _, None) => (offer(), theme.plain),
    }
}

fn in_analysis(board: &AnalysisBoard, ui: &Ui, room: Room) -> Option<Message> {
    let (Ui { theme, words }, game) = (ui, board.game());
    if let Some(editor) = &board.editor {
        return Some(match editor.game() {
            Ok(_) => (
                say!(words.language, "editor-ready", side = words.side(editor.setup.to_move)),
                theme.plain,
            ),
            Err(error) => (words.bad_record(&RecordError::from(error)), theme.bad),
        });
    }
    let comment = board.study().tree.comment(board.node());
    Some(match (board.review(), board.mistake(), &board.coach.lines) {
        (Some(review), _, _) if board.awaits_a_mistake() => (words.review(review), theme.plain),
        _ if !comment.is_empty() => (start_of(comment, ui, room), theme.plain.italic()),
        (Some(review), Some(mistake), _) => {
            (words.mistake(mistake, review, game, Seats::FRIENDS), theme.strong)
        }
        (.., Some(found)) if !room.has_panel => (panel::lines_in_a_line(found, ui), theme.plain),
        _ if game.board().stones() == 0 && board.line().moves().is_empty() => {
            (say!(words.language, "analysis-guide"), theme.plain)
        }
        (.., found) => (words.analysis(found.as_ref()?.analysis, game.to_move()), theme.plain),
    })
}

/// As much of a comment as there is room for, and how to read the rest.
fn start_of(comment: &str, ui: &Ui, Room { columns, rows, .. }: Room) -> String {
    let rows = usize::from(rows);
    let mut lines = wrap_start(comment, columns, rows + 1);
    if lines.len() > rows {
        let more = say!(ui.words.language, "comment-more");
        lines = wrap_start(comment, columns.saturating_sub(super::text::width(&more)), rows);
        return lines.join("\n") + &more;
    }
    lines.join("\n")
}

/// Says what the computer, or a friend elsewhere, has just done.
fn reply(app: &App, session: &Session, ui: &Ui) -> Option<String> {
    let (turn, game, words) = (session.reply.as_ref()?, session.game(), &ui.words);
    let has_chosen = game.fixed_moves() > 0 && game.moves().len() == game.fixed_moves() + 1;
    let (id, took) = match turn {
        Turn::TakeX => ("swap2-took", Mark::X),
        Turn::Move(_) if has_chosen => ("swap2-took-and-played", Mark::O),
        Turn::Move(_) | Turn::Offer(_) => ("played", game.to_move().other()),
    };
    Some(say!(
        words.language,
        id,
        name = opponents_name(app, session, ui),
        cell = listed(turn.cells()),
        side = words.side(took),
        other = words.side(took.other()),
    ))
}

fn opponents_name(app: &App, session: &Session, ui: &Ui) -> String {
    match (session.seats().opponent(), &app.rival) {
        (Seat::Engine, Some(name)) => name.clone(),
        (Seat::Remote, _) => ui.words.player(session.seats(), Player::Two),
        _ => say!(ui.words.language, "computer"),
    }
}
