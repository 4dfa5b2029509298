//! The lines under the screen: what there is to say, or the move being typed.

use crossterm::event::KeyCode;
use ratatui::{
    buffer::Buffer,
    layout::{Constraint, Flex, Layout, Rect},
    text::{Line, Span},
    widgets::{Paragraph, StatefulWidget, Widget},
};

use super::{
    Targets, Ui, friend,
    guidance::{Message, Room, about_opening, about_state},
    text::{width, wrap},
};
use crate::{
    app::{App, Field, Overlay, Screen, keys::Context},
    game::Mark,
    i18n::say,
};

/// With fewer columns, three buttons fit only if they are written tightly.
const NARROW: u16 = 40;

type Button = (Span<'static>, KeyCode);

pub struct Messages {
    lines: Vec<Line<'static>>,
    /// Answers or offers, on a line of their own under the rest.
    buttons: Vec<Button>,
}

impl Messages {
    pub fn new(app: &App, ui: &Ui, room: Room) -> Self {
        let (Ui { theme, words }, columns) = (ui, room.columns);
        let notice = app.notice.as_ref().map(|notice| (words.notice(notice), theme.accent));
        let lines_of = |(text, style): Message| {
            wrap(&text, columns).into_iter().map(move |line| line.style(style).centered())
        };
        if let Some(Overlay::Field(field, typed)) = &app.overlay {
            let question = match field {
                Field::Moves if app.analysis.is_some() => "prompt-import",
                Field::Moves => "prompt",
                Field::FileName => "prompt-name",
                Field::Names => "prompt-names",
                Field::Invitation => "prompt-invitation",
            };
            let line = prompt(question, &typed.replace('\n', " "), ui, columns);
            let advice = (*field == Field::Invitation)
                .then(|| (say!(words.language, "friend-join.about"), theme.quiet));
            let lines = [line].into_iter().chain(notice.or(advice).into_iter().flat_map(lines_of));
            return Self { lines: lines.collect(), buttons: Vec::new() };
        }
        let warnings =
            app.warnings.shown().map(|(trouble, error)| (words.trouble(trouble, error), theme.bad));
        let link = friend::messages(app, ui);
        // What the friend asks, or that they have gone, matters more than their last move.
        let is_displaced = !link.is_empty()
            && app.overlay.is_none()
            && !matches!(&app.screen, Screen::GameOver(over) if over.review.is_some());
        let messages = notice
            .or_else(|| if is_displaced { None } else { about_state(app, ui, room) })
            .into_iter()
            .chain(link)
            .chain(about_opening(app, ui))
            .chain(warnings);
        Self { lines: messages.flat_map(lines_of).collect(), buttons: buttons(app, ui, room) }
    }

    pub const fn height(&self) -> u16 {
        self.lines.len() as u16 + !self.buttons.is_empty() as u16
    }
}

impl StatefulWidget for Messages {
    type State = Targets;

    fn render(mut self, area: Rect, buffer: &mut Buffer, targets: &mut Targets) {
        // The buttons stay in sight, even if the text does not all fit.
        let room = usize::from(area.height) - usize::from(!self.buttons.is_empty());
        self.lines.truncate(room);
        let row = area.rows().nth(self.lines.len()).unwrap_or_default();
        Paragraph::new(self.lines).render(area, buffer);
        if self.buttons.is_empty() {
            return;
        }
        targets.cover(area);
        let widths = self.buttons.iter().map(|(text, _)| Constraint::Length(text.width() as u16));
        let places = Layout::horizontal(widths)
            .flex(Flex::Center)
            .spacing(if area.width < NARROW { 1 } else { 3 })
            .split(row);
        for ((text, key), &place) in self.buttons.into_iter().zip(places.iter()) {
            text.render(place, buffer);
            targets.button(place, key);
        }
    }
}

fn buttons(app: &App, ui: &Ui, room: Room) -> Vec<Button> {
    let Ui { theme, words } = ui;
    let button = |key: char, text: String| {
        let label =
            if room.columns < NARROW { format!("{key}:{text}") } else { format!("[{key}] {text}") };
        (Span::styled(label, theme.strong), KeyCode::Char(key))
    };
    let answers = |yes: &str, no: &str| {
        vec![button('y', say!(words.language, yes)), button('n', say!(words.language, no))]
    };
    match (app.context(), &app.overlay, &app.screen) {
        (Context::Resigning, ..) => answers("key-resign", "key-keep-playing"),
        (Context::Drawing, ..) => answers("key-agree", "key-keep-playing"),
        (Context::Asked | Context::Challenged, ..) => answers("key-agree", "key-refuse"),
        (Context::Deleting, ..) => answers("key-delete", "key-keep"),
        (Context::Replacing, ..) => answers("key-replace", "key-keep"),
        (Context::Opponent, &Some(Overlay::Opponent(seat)), _) => vec![
            (Span::styled(" ‹ ", theme.strong), KeyCode::Left),
            (
                Span::styled(format!(" {} ", words.seat(seat)), theme.accent.reversed()),
                KeyCode::Enter,
            ),
            (Span::styled(" › ", theme.strong), KeyCode::Right),
        ],
        (Context::Sides, _, Screen::Playing(playing)) => {
            let answer = |(key, answer): (char, &Option<Mark>)| match answer {
                Some(mark) => button(key, words.side(*mark)),
                None => button(key, say!(words.language, "swap2-add-two")),
            };
            let mut buttons: Vec<_> = ('1'..).zip(playing.answers()).map(answer).collect();
            buttons[playing.selected].0.style = theme.accent.reversed();
            buttons
        }
        (Context::GameOver, _, Screen::GameOver(over))
            if !room.has_panel && over.review.is_none() =>
        {
            Vec::from_iter(over.next_level().map(|level| button('+', words.next_level(level))))
        }
        _ => Vec::new(),
    }
}

/// The question, as much of the end of the answer as fits, and a cursor.
fn prompt(question: &str, typed: &str, ui: &Ui, columns: u16) -> Line<'static> {
    let question = say!(ui.words.language, question) + " ";
    let room = columns.saturating_sub(width(&question));
    let starts = typed.char_indices().rev().map(|(start, _)| start).take(room.into());
    let start = starts.take_while(|&start| width(&typed[start..]) < room).last();
    Line::from_iter([
        Span::styled(question, ui.theme.accent),
        Span::styled(typed[start.unwrap_or(typed.len())..].to_owned(), ui.theme.strong),
        Span::styled(" ", ui.theme.plain.reversed()),
    ])
}
