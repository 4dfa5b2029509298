//! What stands beside a puzzle: the task, the player's standing, and where to go next.

use crossterm::event::KeyCode;
use ratatui::{
    buffer::Buffer,
    layout::{Alignment, Rect},
    text::{Line, Span},
    widgets::{Paragraph, StatefulWidget, Widget},
};

use super::{WIDTH, keypad, offered, stack, status};
use crate::{
    app::{Attempt, Phase, Puzzles},
    i18n::say,
    ui::{
        Targets, Ui,
        text::{padded, width, wrap},
        theme::Tone,
    },
};

/// The side to move and two rows of the task, or the banner.
const STATUS_ROWS: u16 = 3;

pub struct PuzzleStatus<'a> {
    pub attempt: &'a Attempt,
    pub ui: &'a Ui,
}

impl Widget for PuzzleStatus<'_> {
    fn render(self, area: Rect, buffer: &mut Buffer) {
        let Self { attempt, ui } = self;
        let (mover, task) = (attempt.game.to_move(), ui.words.task(attempt, ""));
        if attempt.phase == Phase::Solved {
            let solved = say!(ui.words.language, "solved");
            status::banner(&solved, None, Tone::Good, area.height, ui).render(area, buffer);
        } else if area.height < STATUS_ROWS {
            status::with_badge(task, mover, ui).alignment(Alignment::Center).render(area, buffer);
        } else {
            let task = wrap(&task, area.width).into_iter().map(|line| line.style(ui.theme.strong));
            let lines: Vec<_> = [status::side_to_move(mover, ui)].into_iter().chain(task).collect();
            Paragraph::new(lines).render(area, buffer);
        }
    }
}

pub struct PuzzlePanel<'a> {
    pub puzzles: &'a Puzzles,
    pub attempt: &'a Attempt,
    pub ui: &'a Ui,
}

impl StatefulWidget for PuzzlePanel<'_> {
    type State = Targets;

    fn render(self, area: Rect, buffer: &mut Buffer, targets: &mut Targets) {
        let Self { attempt, ui, .. } = self;
        let (standing, (choices, keys)): (_, (Vec<_>, Vec<_>)) =
            (self.standing(), self.choices().into_iter().unzip());
        let [top, middle, buttons, rest] =
            stack(area, [STATUS_ROWS, standing.len() as u16, choices.len() as u16]);
        PuzzleStatus { attempt, ui }.render(top, buffer);
        Paragraph::new(standing).render(middle, buffer);
        Paragraph::new(choices).render(buttons, buffer);
        for (key, row) in keys.into_iter().zip(buttons.rows()) {
            targets.button(row, key);
        }
        Paragraph::new(keypad(attempt.game.rules(), ui)).render(rest, buffer);
    }
}

impl PuzzlePanel<'_> {
    fn standing(&self) -> Vec<Line<'static>> {
        // A lesson is not rated.
        if self.attempt.key.lesson().is_some() {
            return Vec::new();
        }
        let (Ui { theme, words }, Puzzles { progress, today, .. }) = (self.ui, self.puzzles);
        let rating = match i32::from(progress.rating()) - i32::from(self.puzzles.earlier_rating) {
            0 => progress.rating().to_string(),
            change => format!("({change:+}) {}", progress.rating()),
        };
        let row = |(id, figure): (&str, String)| {
            let label = padded(&say!(words.language, id), WIDTH - width(&figure));
            Line::from_iter([Span::styled(label, theme.quiet), Span::styled(figure, theme.strong)])
        };
        let rows = [
            ("puzzle-difficulty", self.attempt.puzzle.difficulty.to_string()),
            ("puzzle-rating", rating),
            ("puzzle-count", progress.solved().to_string()),
            ("puzzle-streak", progress.streak(*today).to_string()),
        ];
        rows.map(row).into()
    }

    fn choices(&self) -> Vec<(Line<'static>, KeyCode)> {
        let Self { puzzles, attempt, ui } = *self;
        let is_daily_open =
            !puzzles.progress.has_solved_daily(puzzles.today) && !puzzles.is_daily(attempt);
        let first = match attempt.phase {
            Phase::Solved => (KeyCode::Enter, "choice-next"),
            Phase::Missed(..) => (KeyCode::Enter, "choice-try-again"),
            Phase::Open | Phase::Judging(_) => (KeyCode::Char('t'), "choice-hint"),
        };
        let choices = [
            Some(first),
            is_daily_open.then_some((KeyCode::Char('d'), "puzzle-daily")),
            attempt.key.lesson().map(|_| (KeyCode::Char('s'), "choice-skip")),
        ];
        offered(choices, ui)
    }
}
