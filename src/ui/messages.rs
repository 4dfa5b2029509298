//! The lines under the screen: what there is to say, or the move being typed.

use crossterm::event::KeyCode;
use ratatui::{
    buffer::Buffer,
    layout::{Constraint, Flex, Layout, Rect},
    style::Style,
    text::{Line, Span},
    widgets::{Paragraph, StatefulWidget, Widget},
};

use super::{
    Targets, Ui, panel,
    text::{width, wrap},
};
use crate::{
    app::{App, GameOver, Overlay, Playing, Screen, Session, TipState, keys::Context},
    game::Seat,
    i18n::say,
};

type Message = (String, Style);

pub struct Messages {
    lines: Vec<Line<'static>>,
    /// Answers or offers, on a line of their own under the rest.
    buttons: Vec<(String, KeyCode)>,
    button_style: Style,
}

impl Messages {
    /// Without a panel, they also say what it would have explained.
    pub fn new(app: &App, ui: &Ui, columns: u16, has_panel: bool) -> Self {
        let button_style = ui.theme.strong;
        if let Some(Overlay::Prompt(typed)) = &app.overlay {
            return Self {
                lines: vec![prompt(typed, ui, columns)],
                buttons: Vec::new(),
                button_style,
            };
        }
        let Ui { theme, words } = ui;
        let notice = app.notice.as_ref().map(|notice| (words.notice(notice), theme.accent));
        let warnings =
            app.warnings.shown().map(|(trouble, error)| (words.trouble(trouble, error), theme.bad));
        let messages =
            notice.or_else(|| about_state(app, ui, has_panel)).into_iter().chain(warnings);
        let lines = messages.flat_map(|(text, style)| {
            wrap(&text, columns).into_iter().map(move |line| line.style(style).centered())
        });
        Self { lines: lines.collect(), buttons: buttons(app, ui, has_panel), button_style }
    }

    pub const fn height(&self) -> u16 {
        self.lines.len() as u16 + !self.buttons.is_empty() as u16
    }
}

impl StatefulWidget for Messages {
    type State = Targets;

    fn render(self, area: Rect, buffer: &mut Buffer, targets: &mut Targets) {
        let row = area.rows().nth(self.lines.len()).unwrap_or_default();
        Paragraph::new(self.lines).render(area, buffer);
        if self.buttons.is_empty() {
            return;
        }
        targets.cover(area);
        let widths = self.buttons.iter().map(|(text, _)| Constraint::Length(width(text)));
        let places = Layout::horizontal(widths).flex(Flex::Center).spacing(3).split(row);
        for ((text, key), &place) in self.buttons.into_iter().zip(places.iter()) {
            Span::styled(text, self.button_style).render(place, buffer);
            targets.button(place, key);
        }
    }
}

fn buttons(app: &App, ui: &Ui, has_panel: bool) -> Vec<(String, KeyCode)> {
    let button = |key: char, text: String| (format!("[{key}] {text}"), KeyCode::Char(key));
    let answers = |yes: &str, no: &str| {
        vec![button('y', say!(ui.words.language, yes)), button('n', say!(ui.words.language, no))]
    };
    match (app.context(), &app.screen) {
        (Context::Resigning, _) => answers("key-resign", "key-keep-playing"),
        (Context::Deleting, _) => answers("key-delete", "key-keep"),
        (Context::GameOver, Screen::GameOver(over)) if !has_panel && over.review.is_none() => {
            Vec::from_iter(over.next_level().map(|level| button('+', ui.words.next_level(level))))
        }
        _ => Vec::new(),
    }
}

fn about_state(app: &App, ui: &Ui, has_panel: bool) -> Option<Message> {
    let Ui { theme, words } = ui;
    match (&app.overlay, &app.screen) {
        (Some(Overlay::Games(games)), _) => {
            games.deleting.then(|| (say!(words.language, "games-confirm"), theme.accent))
        }
        (Some(Overlay::Resigning), Screen::Playing(Playing { session, .. })) => {
            let side = words.side(session.resigner());
            Some((say!(words.language, "resign-confirm", side = side), theme.accent))
        }
        (Some(Overlay::Why(why)), _) => {
            Some((words.why(why, why.moves(app.pace.playing_out())).join("\n"), theme.strong))
        }
        (_, Screen::Menu(menu)) => Some((words.about_row(app, menu), theme.plain)),
        (_, Screen::Playing(Playing { session, fault: Some(fault), .. })) => {
            Some((words.fault(&computers_name(app, session, ui), fault), theme.accent))
        }
        (_, Screen::Playing(Playing { session, .. })) => {
            from_coach(app, ui, has_panel).or_else(|| {
                Some((reply(app, session, ui)?, theme.side(session.game().to_move().other())))
            })
        }
        (_, Screen::GameOver(over)) => {
            from_coach(app, ui, has_panel).or_else(|| Some(after_game(app, over, ui)))
        }
    }
}

/// A tip, or what there is to say about the values.
fn from_coach(app: &App, ui: &Ui, has_panel: bool) -> Option<Message> {
    let (Ui { theme, words }, game) = (ui, app.position()?);
    Some(match (&app.coach()?.tip, app.values()) {
        (TipState::Pending, _) => (say!(words.language, "tip-pending"), theme.quiet),
        (TipState::Given(tip), _) => (words.tip(game, &tip.variation), theme.strong),
        (_, Some(values)) if values.dead_draw => (say!(words.language, "dead-draw"), theme.strong),
        (_, Some(values)) if !has_panel => (panel::legend_in_a_line(values, game, ui), theme.plain),
        _ => return None,
    })
}

fn after_game(app: &App, over: &GameOver, ui: &Ui) -> Message {
    let (Ui { theme, words }, session) = (ui, &over.session);
    let offer = || say!(words.language, "review-offer");
    match (&over.review, over.mistake(), reply(app, session, ui)) {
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

/// Names the move that the computer has just made.
fn reply(app: &App, session: &Session, ui: &Ui) -> Option<String> {
    let cell = session.reply?.to_string();
    Some(say!(ui.words.language, "played", name = computers_name(app, session, ui), cell = cell))
}

fn computers_name(app: &App, session: &Session, ui: &Ui) -> String {
    match (session.seats().opponent(), &app.rival) {
        (Seat::Engine, Some(name)) => name.clone(),
        _ => say!(ui.words.language, "computer"),
    }
}

/// The question, as much of the end of the answer as fits, and a cursor.
fn prompt(typed: &str, ui: &Ui, columns: u16) -> Line<'static> {
    let question = say!(ui.words.language, "prompt") + " ";
    let room = columns.saturating_sub(width(&question));
    let starts = typed.char_indices().rev().map(|(start, _)| start).take(room.into());
    let start = starts.take_while(|&start| width(&typed[start..]) < room).last();
    Line::from_iter([
        Span::styled(question, ui.theme.accent),
        Span::styled(typed[start.unwrap_or(typed.len())..].to_owned(), ui.theme.strong),
        Span::styled(" ", ui.theme.plain.reversed()),
    ])
}
