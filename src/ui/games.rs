//! The box of past games: the user's record, and the list.

use ratatui::{
    buffer::Buffer,
    layout::{Constraint, Layout, Rect, Size},
    text::Line,
    widgets::{HighlightSpacing, Row, StatefulWidget, Table, TableState, Widget},
};

use super::{POINTER, Targets, Ui, Words, popup::Popup, text::first_shown};
use crate::{
    app::{Action, Games, LevelRecord, Winner},
    game::{Player, Seat, Seats},
    i18n::say,
    record::Summary,
    store::Entry,
};

const LARGEST: Size = Size::new(72, 36);
/// More of the record is reached by selecting a game that belongs to it.
const MOST_RECORD_ROWS: u16 = 5;

pub struct GamesBox<'a> {
    pub games: &'a Games,
    pub ui: &'a Ui,
}

impl StatefulWidget for GamesBox<'_> {
    type State = Targets;

    fn render(self, body: Rect, buffer: &mut Buffer, targets: &mut Targets) {
        let Self { games, ui } = self;
        let language = ui.words.language;
        let entries = games.entries.as_deref().unwrap_or_default();
        let mut title = say!(language, "past-games");
        if !entries.is_empty() {
            title += &format!(" {}/{}", games.selected + 1, entries.len());
        }
        let rows = entries.len().min(LARGEST.height.into()) as u16 + MOST_RECORD_ROWS + 2;
        let height = rows.clamp(4 * MOST_RECORD_ROWS, LARGEST.height);
        let [area, inside] = Popup::place(body, Size { height, ..LARGEST });
        Popup { title: &title, ui }.render(area, buffer, targets);
        let Some(selected) = entries.get(games.selected) else {
            let id = if games.entries.is_some() { "games-none" } else { "games-reading" };
            let line = Line::styled(say!(language, id), ui.theme.quiet).centered();
            return line.render(inside.centered_vertically(Constraint::Length(1)), buffer);
        };
        let shown = (games.records.len() as u16).min(MOST_RECORD_ROWS).min(inside.height / 4);
        let record_rows = if shown == 0 { 0 } else { shown + 2 };
        let [record, list] = inside
            .layout(&Layout::vertical([Constraint::Length(record_rows), Constraint::Fill(1)]));
        let record = Rect { height: record.height.saturating_sub(1), ..record };
        self.render_record(selected.summary, record, buffer);
        self.render_list(entries, list, buffer, targets);
    }
}

impl GamesBox<'_> {
    /// A row for each board and level, with that of the selected game in bold.
    fn render_record(&self, selected: Summary, area: Rect, buffer: &mut Buffer) {
        let (Ui { theme, words }, records) = (self.ui, &self.games.records);
        let is_wide = area.width >= LARGEST.width;
        let row = |record: &LevelRecord| {
            let board =
                if is_wide { words.rules(record.rules) } else { words.brief_rules(record.rules) };
            let counts = [record.won, record.drawn, record.lost, record.practice];
            let counts = counts.map(|count| Line::raw(count.to_string()).right_aligned());
            Row::new([board, words.level(record.level)].map(Line::raw).into_iter().chain(counts))
        };
        let heading = |id: &str| {
            let id = if is_wide { id.into() } else { format!("{id}.brief") };
            Line::raw(say!(words.language, id))
        };
        let counts = ["record-won", "record-drawn", "record-lost", "record-practice"].map(heading);
        let count_widths =
            counts.iter().map(|count| Constraint::Length(count.width().max(3) as u16));
        let widths: Vec<_> = [Constraint::Fill(1 + u16::from(is_wide)), Constraint::Min(8)]
            .into_iter()
            .chain(count_widths)
            .collect();
        let header = [heading("record-title"), Line::default()];
        let header = header.into_iter().chain(counts.map(Line::right_aligned));
        let table = Table::new(records.iter().map(row), widths)
            .header(Row::new(header).style(theme.quiet))
            .column_spacing(1 + u16::from(is_wide))
            .highlight_symbol(if is_wide { "  " } else { "" })
            .highlight_spacing(HighlightSpacing::Always)
            .row_highlight_style(theme.strong);
        let its_record = records.iter().position(|record| {
            (record.rules, Seat::Computer(record.level))
                == (selected.rules, selected.seats.opponent())
        });
        StatefulWidget::render(
            table,
            area,
            buffer,
            &mut TableState::new().with_selected(its_record),
        );
    }

    /// Only the rows on show are made, since there may be a hundred thousand.
    fn render_list(
        &self,
        entries: &[Entry],
        area: Rect,
        buffer: &mut Buffer,
        targets: &mut Targets,
    ) {
        let (Ui { theme, words }, selected) = (self.ui, self.games.selected);
        let is_wide = area.width >= LARGEST.width;
        let first = first_shown(selected, entries.len(), area.height);
        let mut rows = Vec::new();
        for ((index, entry), place) in entries.iter().enumerate().skip(first).zip(area.rows()) {
            let summary = entry.summary;
            let (result, opponent) = if summary.is_analysis {
                let name = say!(words.language, "analysis");
                if is_wide { (String::new(), name) } else { (name, String::new()) }
            } else {
                (result(words, summary, is_wide), opponent(words, summary.seats))
            };
            rows.push(Row::new(if is_wide {
                [long_date(entry), words.rules(summary.rules), opponent, result]
            } else {
                let date = summary.date.unwrap_or(entry.saved.date()).format("%m-%d");
                [date.to_string(), words.brief_rules(summary.rules), result, opponent]
            }));
            targets.add(place, Action::PickGame(index));
        }
        let widths = if is_wide {
            [17, 22, 12, 16].map(Constraint::Length)
        } else {
            [Constraint::Length(5), Constraint::Length(5), Constraint::Min(11), Constraint::Fill(1)]
        };
        let table =
            Table::new(rows, widths).highlight_symbol(POINTER).row_highlight_style(theme.accent);
        let mut state = TableState::new().with_selected(selected - first);
        StatefulWidget::render(table, area, buffer, &mut state);
    }
}

fn opponent(words: &Words, seats: Seats) -> String {
    match (seats.opponent(), seats.name(Player::Two)) {
        (Seat::Person, Some(_)) => seats.names.to_string(),
        (_, Some(name)) => name.to_string(),
        (seat, None) => words.seat(seat),
    }
}

/// The day of the game, and the time too if its file has not been touched on another.
fn long_date(entry: &Entry) -> String {
    match entry.summary.date {
        Some(date) if date != entry.saved.date() => date.to_string(),
        _ => entry.saved.format("%Y-%m-%d %H:%M").to_string(),
    }
}

fn result(
    words: &Words,
    Summary { outcome, seats, practice, .. }: Summary,
    is_wide: bool,
) -> String {
    let Some(outcome) = outcome else { return say!(words.language, "games-unfinished") };
    let id = match Winner::of(outcome, seats) {
        Winner::Player(Player::One) if seats.opponent() != Seat::Person => {
            match (practice, is_wide) {
                (false, _) => "games-won",
                (true, true) => "games-practice",
                (true, false) => "record-practice",
            }
        }
        Winner::Player(Player::Two) if seats.opponent() != Seat::Person => "games-lost",
        _ => return words.result(outcome, seats),
    };
    say!(words.language, id)
}
