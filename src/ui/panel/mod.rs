//! What stands beside the board: whose turn or the result, the score, the coach, the moves.

mod graph;
mod legend;
mod moves;
mod score;
mod status;

use crossterm::event::KeyCode;
use graph::Graph;
pub use legend::{legend_in_a_line, value_note};
use moves::MoveList;
use ratatui::{
    buffer::Buffer,
    layout::{Alignment, Layout, Rect},
    text::{Line, Span},
    widgets::{Paragraph, StatefulWidget, Widget},
};
use score::ScoreTable;
pub use score::score_in_a_line;
pub use status::Status;

use super::{Targets, Ui, text::padded};
use crate::{
    app::{App, GameOver, Playing, Screen, Session},
    game::Rules,
    i18n::say,
};

pub const WIDTH: u16 = 26;

pub struct Panel<'a> {
    pub app: &'a App,
    pub session: &'a Session,
    pub ui: &'a Ui,
    /// Whether the board's cells have room for the values as words.
    pub has_words: bool,
}

impl StatefulWidget for Panel<'_> {
    type State = Targets;

    fn render(self, area: Rect, buffer: &mut Buffer, targets: &mut Targets) {
        let Self { app, session, ui, .. } = self;
        let (status, score) = (
            Status { app, session, ui, alignment: Alignment::Left },
            ScoreTable { app, session, ui },
        );
        let over = if let Screen::GameOver(over) = &app.screen { Some(over) } else { None };
        let (lines, buttons) = match &app.screen {
            Screen::Playing(playing) => (self.in_play(playing), Vec::new()),
            Screen::GameOver(over) if over.review.is_none() => {
                self.choices(over).into_iter().unzip()
            }
            _ => Default::default(),
        };
        let graph = over.and_then(|over| Graph::new(over, ui));
        // A review needs the room more than the result and the score do.
        let is_cramped = graph.is_some() && area.height < 30;
        let heights = [
            if is_cramped { 1 } else { status.height() },
            if is_cramped { 0 } else { score.height() },
            graph.as_ref().map_or(lines.len() as u16, Graph::height),
        ];
        let [status_area, score_area, middle, moves] = stack(area, heights);
        status.render(status_area, buffer);
        score.render(score_area, buffer);
        match graph {
            Some(graph) => graph.render(middle, buffer, targets),
            None => Paragraph::new(lines).render(middle, buffer),
        }
        for (key, row) in buttons.into_iter().zip(middle.rows()) {
            targets.button(row, key);
        }
        MoveList { game: session.game(), over, ui }.render(moves, buffer, targets);
    }
}

/// Parts of these heights with a blank row under each, then all that is left.
fn stack(area: Rect, heights: [u16; 3]) -> [Rect; 4] {
    let mut left = area.height;
    let [first, second, third] = heights.map(|height| {
        let taken = if height == 0 { 0 } else { left.min(height + 1) };
        left -= taken;
        taken
    });
    let mut parts: [Rect; 4] = area.layout(&Layout::vertical([first, second, third, left]));
    for (part, height) in parts.iter_mut().zip(heights) {
        part.height = part.height.min(height);
    }
    parts
}

impl Panel<'_> {
    /// The legend of the values; else, on 3×3, which digit is which cell.
    fn in_play(&self, Playing { session, values, .. }: &Playing) -> Vec<Line<'static>> {
        let Ui { theme, words } = self.ui;
        if let (Some(values), true) = (values, session.shows_values) {
            return legend::lines(values, session.game(), self.has_words, self.ui);
        }
        if session.game().rules().size() != Rules::CLASSIC.size() {
            return Vec::new();
        }
        let labels = [say!(words.language, "keypad"), String::new(), String::new()];
        let line = |(label, digits): (String, &str)| {
            Line::styled(format!("{}{digits}", padded(&label, WIDTH - 5)), theme.quiet)
        };
        labels.into_iter().zip(["7 8 9", "4 5 6", "1 2 3"]).map(line).collect()
    }

    /// Where to go next, as buttons.
    fn choices(&self, over: &GameOver) -> Vec<(Line<'static>, KeyCode)> {
        let Ui { theme, words } = self.ui;
        let button = |label: &str, text: String, key| {
            let label = Span::styled(format!("[{label:^5}]"), theme.strong);
            (Line::from_iter([label, Span::raw(" "), Span::raw(text)]), key)
        };
        let next =
            over.next_level().map(|level| button("+", words.next_level(level), KeyCode::Char('+')));
        next.into_iter()
            .chain([
                button("Enter", say!(words.language, "choice-again"), KeyCode::Enter),
                button("↑", say!(words.language, "choice-mistakes"), KeyCode::Up),
            ])
            .collect()
    }
}
