//! The menu widget, beside a preview of the board.

use ratatui::{
    buffer::Buffer,
    layout::{Constraint, Flex, Layout, Rect},
    text::{Line, Span},
    widgets::{List, ListState, Paragraph, StatefulWidget, Widget},
};
use strum::VariantArray;

use super::{
    POINTER, Targets, Ui, ViewState,
    board::{BoardWidget, Picture, whole_size},
    text::{clipped, first_shown, padded},
};
use crate::{
    app::{Action, App, Menu, Row},
    game::{Board, Mark, Names, Rules},
    i18n::say,
    settings::Look,
};

const WIDTH: u16 = 41;
/// The columns before a setting's `‹`, in a column of full width and in a narrow one.
const LABEL_WIDTHS: [u16; 2] = [17, 12];
/// The lines of a custom board's measures, under the preview.
const MEASURES_WIDTH: u16 = 29;
/// The lines that always have a place beside the preview, and a gap between groups.
const HEIGHT: u16 = (Row::VARIANTS.len() - Row::CUSTOM.len() - Row::ASIDE.len() - 1 + 2) as u16;
const GAP: u16 = 2;
const TITLE: [[&str; 3]; 3] = [
    ["▀█▀ █ █▀▀   ", "▀█▀ █▀█ █▀▀   ", "▀█▀ █▀█ █▀▀"],
    [" █  █ █     ", " █  █▀█ █     ", " █  █ █ █▀▀"],
    [" ▀  ▀ ▀▀▀   ", " ▀  ▀ ▀ ▀▀▀   ", " ▀  ▀▀▀ ▀▀▀"],
];
const ASCII_TITLE: [[&str; 3]; 3] = [
    ["___ _  __   ", "___  _   __   ", "___  _   __"],
    [" |  | /     ", " |  |_| /     ", " |  | | |_ "],
    [" |  | \\__   ", " |  | | \\__   ", " |  |_| |__"],
];
const TITLE_HEIGHT: u16 = TITLE.len() as u16;

/// No line moves when a setting changes. Only in a window too narrow for the preview do a custom
/// board's measures push in, below the line that brought them.
pub struct MenuScreen<'a> {
    pub app: &'a App,
    pub menu: &'a Menu,
    pub ui: &'a Ui,
}

impl StatefulWidget for MenuScreen<'_> {
    type State = ViewState;

    fn render(self, body: Rect, buffer: &mut Buffer, state: &mut ViewState) {
        let has_preview = body.width >= WIDTH + GAP + MEASURES_WIDTH && body.height >= HEIGHT;
        // About square, as most boards are.
        let preview_width = (2 * body.height + 2).min(body.width.saturating_sub(WIDTH + GAP));
        let widths = [WIDTH, if has_preview { preview_width } else { 0 }].map(Constraint::Length);
        let spacing = if has_preview { GAP } else { 0 };
        let [column, preview] =
            body.layout(&Layout::horizontal(widths).flex(Flex::Center).spacing(spacing));
        if has_preview {
            self.render_preview(preview, buffer, state);
        }

        let usual = HEIGHT + u16::from(self.menu.shows(Row::Opened));
        let usual = usual + if has_preview { 0 } else { Row::ASIDE.len() as u16 };
        let height = usual + if has_preview { 0 } else { Row::CUSTOM.len() as u16 };
        let spare = column.height.saturating_sub(height);
        let has_title = column.width == WIDTH && spare >= TITLE_HEIGHT;
        let title_rows = if has_title { spare.min(TITLE_HEIGHT + 1) } else { 0 };
        let heights = [title_rows, height].map(Constraint::Length);
        let [title, list] = column.layout(&Layout::vertical(heights).flex(Flex::Center));
        self.title().render(title, buffer);
        let mut rows = Vec::new();
        for &row in Row::VARIANTS {
            let is_aside = Row::CUSTOM.contains(&row) || Row::ASIDE.contains(&row);
            if self.menu.shows(row) && !(has_preview && is_aside) {
                rows.push(Some(row));
            }
            let has_gaps = list.height >= if self.menu.is_custom { height } else { usual };
            if row == Row::Language && has_gaps || row == Row::Quit && list.height >= HEIGHT {
                rows.push(None);
            }
        }
        let label_width = LABEL_WIDTHS[usize::from(list.width < WIDTH)];
        self.render_rows(&rows, label_width, list, buffer, &mut state.targets);
    }
}

impl MenuScreen<'_> {
    /// The rows to keep for the sentence about the selected line.
    pub const fn message_rows(inside: Rect) -> u16 {
        if inside.width < 60 { 3 } else { 2 }
    }

    fn title(&self) -> Paragraph<'static> {
        let theme = &self.ui.theme;
        let styles = [theme.ink(Mark::X), theme.strong, theme.ink(Mark::O)];
        let line = |words: [&'static str; 3]| {
            let words =
                words.into_iter().zip(styles).map(|(word, style)| Span::styled(word, style));
            Line::from_iter([Span::raw("  ")].into_iter().chain(words))
        };
        let art = if theme.look == Look::Ascii { ASCII_TITLE } else { TITLE };
        Paragraph::new(Vec::from(art.map(line)))
    }

    fn render_preview(&self, area: Rect, buffer: &mut Buffer, state: &mut ViewState) {
        let (rules, ui) = (self.app.settings.rules, self.ui);
        let caption = if self.menu.is_custom { Row::CUSTOM.len() as u16 } else { 1 };
        let heights = [
            Constraint::Fill(1),
            Constraint::Length(caption),
            Constraint::Length(Row::ASIDE.len() as u16),
        ];
        let [room, below, last] = area.layout(&Layout::vertical(heights));
        if whole_size(rules.size(), &ui.theme, false, room.as_size()).is_some() {
            let picture = Picture::new(&sample(rules));
            BoardWidget { picture: &picture, ui }.render(room, buffer, state);
        }
        let mut list = |rows: &[Option<Row>], area: Rect| {
            let area = area.centered_horizontally(Constraint::Length(MEASURES_WIDTH));
            self.render_rows(rows, LABEL_WIDTHS[1], area, buffer, &mut state.targets);
        };
        list(&Row::ASIDE.map(Some), last);
        if self.menu.is_custom {
            list(&Row::CUSTOM.map(Some), below);
        } else {
            Line::styled(ui.words.rules(rules), ui.theme.quiet).centered().render(below, buffer);
        }
    }

    /// Rows and gaps as a list, which scrolls to keep the selected row in sight.
    fn render_rows(
        &self,
        rows: &[Option<Row>],
        label_width: u16,
        area: Rect,
        buffer: &mut Buffer,
        targets: &mut Targets,
    ) {
        let selected = rows.iter().position(|&row| row == Some(self.menu.selected));
        let first = first_shown(selected.unwrap_or(0), rows.len(), area.height);
        let line =
            |row: &Option<Row>| row.map_or_default(|row| self.line(row, label_width, area.width));
        let mut state = ListState::default().with_offset(first).with_selected(selected);
        StatefulWidget::render(List::new(rows.iter().map(line)), area, buffer, &mut state);
        for (&row, place) in rows[first..].iter().zip(area.rows()) {
            let Some(row) = row else { continue };
            targets.add(place, Action::Pick(row, 1));
            if let Content::Setting(..) = self.content(row) {
                // A click on the label is to read about the setting.
                targets.add(Rect { width: label_width + 1, ..place }, Action::Select(row));
                targets.add(
                    Rect { x: place.x + label_width + 1, width: 3, ..place },
                    Action::Pick(row, -1),
                );
            }
        }
        if first + usize::from(area.height) < rows.len() {
            buffer[(area.x, area.bottom() - 1)].set_char('↓').set_style(self.ui.theme.accent);
            targets.add(Rect::new(area.x, area.bottom() - 1, 2, 1), Action::Wheel(1));
        }
    }

    fn line(&self, row: Row, label_width: u16, columns: u16) -> Line<'static> {
        let (theme, is_selected) = (&self.ui.theme, row == self.menu.selected);
        let lit = |style| if is_selected { theme.accent } else { style };
        let pointer = Span::styled(if is_selected { POINTER } else { "  " }, theme.accent);
        match self.content(row) {
            Content::Command(key, text) => Line::from_iter([
                pointer,
                Span::styled(format!("{key}  "), lit(theme.strong)),
                Span::styled(text, lit(theme.plain)),
            ]),
            Content::Setting(label, value) => {
                let indent = if label_width == LABEL_WIDTHS[0] { "   " } else { "" };
                let label = format!("{indent}{}", say!(self.ui.words.language, label));
                let room = columns.saturating_sub(label_width + 6);
                Line::from_iter([
                    pointer,
                    Span::styled(padded(&label, label_width) + "‹ ", lit(theme.quiet)),
                    Span::styled(padded(&clipped(&value, room), room), lit(theme.plain)),
                    Span::styled(" ›", lit(theme.quiet)),
                ])
            }
        }
    }

    fn content(&self, row: Row) -> Content {
        use Content::{Command, Setting};
        let (settings, words) = (self.app.settings, &self.ui.words);
        let (language, rules) = (words.language, settings.rules);
        match row {
            Row::PlayComputer => Command('1', say!(language, "play-computer")),
            Row::PlayFriend => Command('2', say!(language, "play-friend")),
            Row::Quit => Command('3', say!(language, "quit")),
            Row::Board if self.menu.is_custom => {
                Setting("setting-board", say!(language, "board-custom"))
            }
            Row::Board => Setting("setting-board", words.preset(rules)),
            Row::Width => Setting("setting-width", rules.size().width().to_string()),
            Row::Height => Setting("setting-height", rules.size().height().to_string()),
            Row::Win => Setting("setting-win", rules.win().to_string()),
            Row::Rule => Setting("setting-rule", say!(language, format!("rule-{}", rules.rule()))),
            Row::Opening => {
                Setting("setting-opening", say!(language, format!("opening-{}", rules.opening())))
            }
            Row::Level => {
                let name = self.app.rival.clone().unwrap_or_else(|| words.level(settings.level));
                Setting("setting-level", name)
            }
            Row::Time => {
                let time = match (settings.time.as_secs(), settings.time.subsec_millis()) {
                    (seconds, 0) => say!(language, "seconds", count = seconds),
                    _ => say!(language, "milliseconds", count = settings.time.as_millis()),
                };
                Setting("setting-time", time)
            }
            Row::First => {
                Setting("setting-first", say!(language, format!("first-{}", settings.first)))
            }
            Row::Look => Setting("setting-look", say!(language, format!("look-{}", settings.look))),
            Row::Animate => {
                Setting("setting-animate", say!(language, format!("animate-{}", settings.animate)))
            }
            Row::Language => Setting("setting-language", say!(language, "language")),
            Row::Clock => match settings.clock.0 {
                Some(control) => Setting("setting-clock", control.to_string()),
                None => Setting("setting-clock", say!(language, "clock-off")),
            },
            Row::Names if settings.names == Names::default() => {
                Setting("setting-names", say!(language, "names-none"))
            }
            Row::Names => Setting("setting-names", settings.names.to_string()),
            Row::Friend => Command('f', say!(language, "friend")),
            Row::Puzzles => Command('p', say!(language, "puzzles")),
            Row::Analysis => Command('a', say!(language, "analysis")),
            Row::Games => Command('g', say!(language, "past-games")),
            Row::Opened => Command('b', say!(language, "opened")),
            Row::Continue => {
                let (rules, number) = self.menu.unfinished.unwrap_or((rules, 1));
                let size = words.brief_rules(rules);
                Command('c', say!(language, "continue", size = size, number = number))
            }
        }
    }
}

/// What a row shows.
enum Content {
    /// Its key, and what it does.
    Command(char, String),
    /// The message of its label, and its value.
    Setting(&'static str, String),
}

/// A board on which X has just made a line, to show the size, K and the look.
fn sample(rules: Rules) -> Board {
    let (size, win) = (rules.size(), rules.win());
    let (right, up) = (usize::from(size.width() >= win), usize::from(size.height() >= win));
    let start = |side: usize, step: usize| (side - 1 - step * (win - 1)) / 2;
    let (left, bottom) = (start(size.width(), right), start(size.height(), up));
    let mut board = Board::new(rules);
    let mut place = |column, row, mark| {
        if let Some(cell) = size.cell(column, row) {
            board.set(cell, Some(mark));
        }
    };
    for n in 0..win {
        let (column, row) = (left + n * right, bottom + n * up);
        place(column, row, Mark::X);
        if n + 1 < win {
            let is_above = right == 1 && (up == 0 || n % 2 == 0);
            place(column + usize::from(!is_above), row + usize::from(is_above), Mark::O);
        }
    }
    board
}
