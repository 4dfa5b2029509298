//! What stands beside the analysis board: the record's heading, the engine's lines, the moves.

use crossterm::event::KeyCode;
use ratatui::{
    buffer::Buffer,
    layout::{Constraint, Layout, Rect},
    text::{Line, Span},
    widgets::{Paragraph, StatefulWidget, Widget},
};

use super::{MoveList, legend, stack};
use crate::{
    app::{Action, AnalysisBoard, App},
    engine::Examination,
    game::Mark,
    i18n::say,
    record::Heading,
    text::listed,
    ui::{
        Targets, Ui, Words,
        board::badge,
        text::{clipped, wrap},
    },
};

/// A title, and two rows for each of three lines. They are kept, so that the moves stay in place.
const ENGINE_ROWS: u16 = 7;
/// With less, the heading gives way to the moves. `i` shows it.
const ROWS_FOR_A_HEADING: u16 = 18;

pub struct AnalysisPanel<'a> {
    pub app: &'a App,
    pub board: &'a AnalysisBoard,
    pub ui: &'a Ui,
    pub has_words: bool,
}

/// Whose turn it is, or how the line has ended.
pub fn turn(board: &AnalysisBoard, ui: &Ui) -> Line<'static> {
    let (Ui { theme, words }, game) = (ui, board.game());
    let to_move = board.editor.as_ref().map_or(game.to_move(), |editor| editor.setup.to_move);
    match game.outcome().filter(|_| board.editor.is_none()) {
        Some(outcome) => Line::styled(words.outcome(outcome), theme.strong),
        None => super::status::side_to_move(to_move, ui),
    }
}

/// The engine's moves for a window with no panel. No-break spaces keep each on one line.
pub fn lines_in_a_line(found: &Examination, ui: &Ui) -> String {
    let entries = found.lines.iter().enumerate().map(|(rank, line)| {
        let note = legend::candidate(rank, line.variation.verdict, ui);
        let value = ui.words.value(line.variation.verdict);
        format!("{} {} {value}", note.sign, line.variation.first()).replace(' ', "\u{a0}")
    });
    entries.collect::<Vec<_>>().join("  ")
}

impl StatefulWidget for AnalysisPanel<'_> {
    type State = Targets;

    fn render(self, area: Rect, buffer: &mut Buffer, targets: &mut Targets) {
        let Self { app, board, ui, .. } = self;
        if board.editor.is_some() {
            let mut lines = vec![turn(board, ui), Line::default()];
            lines.extend(wrap(&say!(ui.words.language, "editor-guide"), area.width));
            targets.button(Rect { height: 1, ..area }, KeyCode::Tab);
            return Paragraph::new(lines).render(area, buffer);
        }
        let heading =
            if area.height < ROWS_FOR_A_HEADING { Vec::new() } else { self.heading(area.width) };
        let values =
            app.values().map(|values| legend::lines(values, board.game(), self.has_words, ui));
        let rows = values.as_ref().map_or(ENGINE_ROWS, |lines| lines.len() as u16 + 1);
        let [top, middle, _, rest] = stack(area, [heading.len() as u16, rows + 1, 0]);
        Paragraph::new(heading).render(top, buffer);
        targets.button(top, KeyCode::Char('i'));
        let [status, middle] = middle.layout(&first_row());
        turn(board, ui).render(status, buffer);
        match values {
            Some(lines) => Paragraph::new(lines).render(middle, buffer),
            None => self.engine(middle, buffer, targets),
        }
        let [fork, moves] = rest.layout(&first_row());
        self.fork(fork, buffer, targets);
        MoveList::of_analysis(board, ui).render(moves, buffer, targets);
    }
}

fn first_row() -> Layout {
    Layout::vertical([Constraint::Length(1), Constraint::Fill(1)])
}

impl AnalysisPanel<'_> {
    fn heading(&self, columns: u16) -> Vec<Line<'static>> {
        let (Ui { theme, words }, heading) = (self.ui, &self.board.study().heading);
        let mut lines = Vec::new();
        for mark in Mark::BOTH {
            if let Some(name) = words.contestant(heading, mark) {
                let badge = badge(mark, theme);
                let name = clipped(&name, columns - 1 - badge.width() as u16);
                lines.push(Line::from_iter([badge, Span::raw(" "), Span::raw(name)]));
            }
        }
        let result = words.stated_result(heading, Words::winner);
        let result = result.map(|result| say!(words.language, "stated-result", result = result));
        for fact in heading.get(Heading::DATE).into_iter().chain(result.as_deref()) {
            lines.push(Line::styled(clipped(fact, columns), theme.quiet));
        }
        lines
    }

    fn engine(&self, area: Rect, buffer: &mut Buffer, targets: &mut Targets) {
        let (Ui { theme, words }, board) = (self.ui, self.board);
        if board.game().is_over() {
            return;
        }
        let found = board.coach.lines.as_ref();
        let id = match found {
            Some(found) if found.analysis.verdict.proof().is_some() => "engine-proved",
            _ if !board.runs_engine => "engine-stopped",
            _ if board.coach.lines_done => "engine-done",
            _ => "engine-thinking",
        };
        let mut rows = area.rows();
        let title = rows.next().unwrap_or_default();
        Line::styled(say!(words.language, id), theme.quiet).render(title, buffer);
        targets.button(title, KeyCode::Char('s'));
        for (rank, line) in found.iter().flat_map(|found| &found.lines).enumerate() {
            let (Some(first), Some(second)) = (rows.next(), rows.next()) else { break };
            let (variation, cell) = (&line.variation, line.variation.first());
            let note = legend::candidate(rank, variation.verdict, self.ui);
            if variation.verdict.proof().is_none() {
                let depth = say!(words.language, "depth", depth = line.depth);
                Line::styled(depth, theme.quiet).right_aligned().render(first, buffer);
            }
            Line::from_iter([
                Span::styled(note.sign, theme.tone(note.tone).bold()),
                Span::styled(format!(" {:<3} ", cell.to_string()), theme.strong),
                Span::styled(words.value(variation.verdict), theme.tone(note.tone)),
            ])
            .render(first, buffer);
            let mut rest = &variation.moves[1..];
            while listed(rest).len() + 2 > second.width.into() && !rest.is_empty() {
                rest = &rest[..rest.len() - 1];
            }
            Line::styled(format!("  {}", listed(rest)), theme.quiet).render(second, buffer);
            targets.add(first.union(second), Action::Place(cell));
        }
    }

    /// The moves that have been tried from here, or else in place of the last; or the line's name.
    fn fork(&self, area: Rect, buffer: &mut Buffer, targets: &mut Targets) {
        let (Ui { theme, words }, board) = (self.ui, self.board);
        let (tree, node, path) = (&board.study().tree, board.node(), board.path());
        let (choices, ply) = match (tree.children(node), tree.siblings(node)) {
            (choices @ [_, _, ..], _) => (choices, board.ply()),
            (_, choices @ [_, _, ..]) => (choices, board.ply() - 1),
            _ if !tree.has_variations() => return,
            _ => {
                let id =
                    if board.main_line_plies() < board.ply() { "variation" } else { "main-line" };
                return Line::styled(say!(words.language, id), theme.quiet).render(area, buffer);
            }
        };
        let label = format!("{}:", board.game().move_number(ply));
        let mut x = buffer.set_stringn(area.x, area.y, label, area.width.into(), theme.quiet).0;
        // Four columns each; the one on this line stays in sight.
        let room = usize::from(area.right() - x) / 4;
        let current = choices.iter().position(|choice| path.contains(choice)).unwrap_or(0);
        let first = (current + 1).saturating_sub(room);
        for (index, &choice) in choices.iter().enumerate().skip(first).take(room) {
            let name = tree.cell(choice).map_or_default(|cell| cell.to_string());
            let place = Rect { x: x + 1, width: name.len() as u16, ..area };
            if index > first {
                Span::styled("/", theme.quiet).render(Rect { x, width: 1, ..area }, buffer);
            }
            let style = if index == current { theme.accent } else { theme.plain };
            Span::styled(name, style.underlined()).render(place, buffer);
            targets.add(place, Action::ShowNode(choice));
            x = place.right();
        }
    }
}
