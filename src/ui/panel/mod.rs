//! What stands beside the board: whose turn or the result, the score, the coach, the moves.

mod analysis;
mod clocks;
mod graph;
mod legend;
mod moves;
mod puzzle;
mod score;
mod status;

pub use analysis::{AnalysisPanel, lines_in_a_line, turn};
pub use clocks::clock_line;
use crossterm::event::KeyCode;
use graph::Graph;
pub use legend::{candidate, forbidden_sign, legend_in_a_line, value_note};
use moves::MoveList;
pub use puzzle::{PuzzlePanel, PuzzleStatus};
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
    app::{App, GameOver, Screen, Session},
    game::Rules,
    i18n::say,
};

pub const WIDTH: u16 = 26;
/// For the banner, the score and some moves.
const ROWS_BESIDE_A_GRAPH: u16 = 16;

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
        let (lines, buttons) = match (app.values().zip(app.position()), over) {
            (Some((values, game)), _) => {
                (legend::lines(values, game, self.has_words, ui), Vec::new())
            }
            (None, None) => (keypad(app.rules(), ui), Vec::new()),
            (None, Some(over)) => self.choices(over).into_iter().unzip(),
        };
        let graph = if app.values().is_some() {
            None
        } else {
            over.and_then(|over| Graph::new(over, app.shows_line(), ui))
        };
        let buttons = if graph.is_some() { Vec::new() } else { buttons };
        // A review needs the room more than the result and the score do.
        let is_cramped =
            graph.as_ref().is_some_and(|graph| area.height < graph.height() + ROWS_BESIDE_A_GRAPH);
        let clocks = clock_line(app, session, ui).filter(|_| over.is_none());
        let heights = [
            if is_cramped { 1 } else { status.height() + 2 * u16::from(clocks.is_some()) },
            if is_cramped { 0 } else { score.height() },
            graph.as_ref().map_or(lines.len() as u16, Graph::height),
        ];
        let [status_area, score_area, middle, moves] = stack(area, heights);
        status.render(status_area, buffer);
        if let (Some(clocks), Some(row)) = (clocks, status_area.rows().nth(2)) {
            clocks.render(row, buffer);
        }
        score.render(score_area, buffer);
        match graph {
            Some(graph) => graph.render(middle, buffer, targets),
            None => Paragraph::new(lines).render(middle, buffer),
        }
        for (key, row) in buttons.into_iter().zip(middle.rows()) {
            targets.button(row, key);
        }
        MoveList::of_game(session.game(), over, ui).render(moves, buffer, targets);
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

/// On 3×3, which digit is which cell.
fn keypad(rules: Rules, Ui { theme, words }: &Ui) -> Vec<Line<'static>> {
    if rules.size() != Rules::CLASSIC.size() {
        return Vec::new();
    }
    let labels = [say!(words.language, "keypad"), String::new(), String::new()];
    let line = |(label, digits): (String, &str)| {
        Line::styled(format!("{}{digits}", padded(&label, WIDTH - 5)), theme.quiet)
    };
    labels.into_iter().zip(["7 8 9", "4 5 6", "1 2 3"]).map(line).collect()
}

/// A button on a line of its own.
fn choice(key: KeyCode, text: String, ui: &Ui) -> (Line<'static>, KeyCode) {
    let label = match key {
        KeyCode::Char(letter) => letter.to_string(),
        KeyCode::Up => "↑".into(),
        _ => "Enter".into(),
    };
    let label = Span::styled(format!("[{label:^5}]"), ui.theme.strong);
    (Line::from_iter([label, Span::raw(" "), Span::raw(text)]), key)
}

/// A [`choice`] for each key and message that is on offer.
fn offered<const N: usize>(
    choices: [Option<(KeyCode, &str)>; N],
    ui: &Ui,
) -> Vec<(Line<'static>, KeyCode)> {
    let button = |(key, id): (_, &str)| choice(key, say!(ui.words.language, id), ui);
    choices.into_iter().flatten().map(button).collect()
}

impl Panel<'_> {
    /// Where to go next.
    fn choices(&self, over: &GameOver) -> Vec<(Line<'static>, KeyCode)> {
        let (ui, words) = (self.ui, &self.ui.words);
        let next = |level| choice(KeyCode::Char('+'), words.next_level(level), ui);
        let (is_own, is_remote) = (over.session.is_own(), over.session.is_remote());
        let others = [
            is_own.then_some((KeyCode::Enter, "choice-again")),
            Some((KeyCode::Up, "choice-mistakes")),
            (is_own && !is_remote).then_some((KeyCode::Char('u'), "choice-undo")),
            (!is_own).then_some((KeyCode::Char('a'), "analysis")),
        ];
        over.next_level().map(next).into_iter().chain(offered(others, ui)).collect()
    }
}
