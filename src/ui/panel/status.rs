//! Whose turn it is, or a banner with the result.

use ratatui::{
    buffer::Buffer,
    layout::{Alignment, Rect},
    text::{Line, Span},
    widgets::{Paragraph, Widget},
};

use crate::{
    app::{App, Screen, Session},
    game::{Duty, Mark, Outcome},
    i18n::say,
    ui::{Ui, board::badge, picture::result_tone, theme::Tone},
};

pub fn side_to_move(mark: Mark, ui: &Ui) -> Line<'static> {
    let text = say!(ui.words.language, "to-move", side = ui.words.side(mark));
    // "X to move" has its mark already.
    if ui.theme.has_stones() {
        with_badge(text, mark, ui)
    } else {
        Line::styled(text, ui.theme.side(mark))
    }
}

pub fn with_badge(text: String, mark: Mark, Ui { theme, .. }: &Ui) -> Line<'static> {
    Line::from_iter([badge(mark, theme), Span::raw(" "), Span::styled(text, theme.side(mark))])
}

/// A result on a block of colour. It has room for the detail in three rows.
pub fn banner(
    result: &str,
    detail: Option<String>,
    tone: Tone,
    rows: u16,
    ui: &Ui,
) -> Paragraph<'static> {
    let result = match tone {
        Tone::Good => format!("★ {result} ★"),
        Tone::Even => format!("= {result} ="),
        Tone::Bad | Tone::Open => result.into(),
    };
    let lines = if rows < 3 {
        vec![result]
    } else {
        vec![String::new(), result, detail.unwrap_or_default()]
    };
    let lines: Vec<_> = lines.into_iter().map(Line::raw).collect();
    Paragraph::new(lines).centered().style(ui.theme.tone(tone).reversed())
}

pub struct Status<'a> {
    pub app: &'a App,
    pub session: &'a Session,
    pub ui: &'a Ui,
    /// Of whose turn it is. A banner is always centred.
    pub alignment: Alignment,
}

impl Status<'_> {
    /// The rows that it would like. It makes do with one.
    pub const fn height(&self) -> u16 {
        if self.session.game().is_over() { 3 } else { 1 }
    }

    fn turn(&self) -> Line<'static> {
        let (Ui { theme, words }, session) = (self.ui, self.session);
        let (game, mover) = (session.game(), session.game().to_move());
        let (seats, actor) = (session.seats(), session.seats().player(game.actor()));
        let is_friends_turn = session.is_remote() && !session.is_persons_turn();
        let id = match &self.app.screen {
            _ if game.duty().is_some() && (session.is_between_friends() || is_friends_turn) => {
                let name = words.player(seats, actor);
                let is_choosing = matches!(game.duty(), Some(Duty::Choose { .. }));
                let id = if is_choosing { "swap2-choosing" } else { "swap2-player" };
                return Line::styled(say!(words.language, id, name = name), theme.strong);
            }
            _ if is_friends_turn || session.is_between_friends() && seats.name(actor).is_some() => {
                let text = say!(words.language, "to-move", side = words.player(seats, actor));
                return with_badge(text, mover, self.ui);
            }
            _ if session.is_between_friends() => return side_to_move(mover, self.ui),
            _ if matches!(session.persons_duty(), Some(Duty::Choose { .. })) => {
                return Line::styled(say!(words.language, "your-choice"), theme.strong);
            }
            _ if !session.is_computers_turn() => "your-move",
            Screen::Playing(playing) if playing.fault.is_some() => "waiting",
            _ => "thinking",
        };
        with_badge(say!(words.language, id), mover, self.ui)
    }

    fn banner(&self, outcome: Outcome, tone: Tone, rows: u16) -> Paragraph<'static> {
        let (Ui { theme, words }, session) = (self.ui, self.session);
        let result = words.result(outcome, session.seats());
        let is_practice = session.is_practice() && tone == Tone::Good;
        match words.ending(outcome) {
            Some(reason) if rows < 3 && !outcome.is_on_the_board() => {
                let line = Line::raw(format!("{result}: {reason}"));
                Paragraph::new(line).centered().style(theme.tone(tone).reversed())
            }
            reason => {
                let practice = is_practice.then(|| say!(words.language, "practice"));
                banner(&result, reason.or(practice), tone, rows, self.ui)
            }
        }
    }
}

impl Widget for Status<'_> {
    fn render(self, area: Rect, buffer: &mut Buffer) {
        match self.session.game().outcome().zip(result_tone(self.session)) {
            Some((outcome, tone)) => self.banner(outcome, tone, area.height).render(area, buffer),
            None => self.turn().alignment(self.alignment).render(area, buffer),
        }
    }
}
