//! The help: the goal, and every key as a line that can be chosen.

use ratatui::{
    buffer::Buffer,
    layout::{Constraint, Layout, Rect, Size},
    text::Span,
    widgets::{HighlightSpacing, Paragraph, Row, StatefulWidget, Table, TableState, Widget},
};

use super::{
    POINTER, Targets, Ui,
    popup::Popup,
    text::{first_shown, width, wrap},
};
use crate::{
    app::{Action, App, keys::Binding},
    game::{Opening, Rule},
    i18n::say,
};

/// For a rule that takes some explaining.
const RULE_COLUMNS: u16 = 72;
const FEWEST_KEYS: u16 = 2;

pub struct HelpBox<'a> {
    pub app: &'a App,
    pub ui: &'a Ui,
    pub selected: usize,
}

impl StatefulWidget for HelpBox<'_> {
    type State = Targets;

    fn render(self, window: Rect, buffer: &mut Buffer, targets: &mut Targets) {
        let (theme, language) = (&self.ui.theme, self.ui.words.language);
        let bindings = self.app.help_lines();
        let keys = bindings.iter().map(|binding| width(binding.label)).max().unwrap_or(0) + 1;
        let describe = |suffix: &str| -> Vec<_> {
            let phrase =
                |binding: &&Binding| say!(language, format!("{}{suffix}", binding.message));
            bindings.iter().map(phrase).collect()
        };
        let columns = |phrases: &[String]| {
            width(POINTER) + keys + 1 + phrases.iter().map(|text| width(text)).max().unwrap_or(0)
        };
        let mut phrases = describe(".help");
        let columns = columns(&phrases);
        // The footer stays in sight, with the help's own keys.
        let above_footer = Rect { height: window.height - 1, ..window };
        let rules = self.app.rules();
        let is_plain = rules.rule() == Rule::Freestyle && rules.opening() == Opening::Free;
        let widest = if is_plain { columns } else { columns.max(RULE_COLUMNS) };
        let widest = Popup::place(above_footer, Size::new(widest, 1))[1].width;
        let goal = wrap(&self.ui.words.goal(rules), widest);
        let (goal_rows, lines) = (goal.len() as u16 + 1, bindings.len() as u16);
        let [area, inside] = Popup::place(above_footer, Size::new(widest, goal_rows + lines));
        Popup { title: &say!(language, "help"), ui: self.ui }.render(area, buffer, targets);
        let is_narrow = inside.width < columns;
        if is_narrow {
            phrases = describe("");
        }
        // Everyone knows the plain rule. Another is worth making the keys scroll.
        let goal_rows = match is_plain {
            true if is_narrow || inside.height < goal_rows + lines => 0,
            _ => goal_rows.min(inside.height - FEWEST_KEYS),
        };
        let [goal_area, list] =
            inside.layout(&Layout::vertical([Constraint::Length(goal_rows), Constraint::Fill(1)]));
        Paragraph::new(goal).render(goal_area, buffer);

        let rows = bindings.iter().zip(phrases).map(|(binding, phrase)| {
            Row::new([Span::styled(binding.label, theme.strong), Span::raw(phrase)])
        });
        let table = Table::new(rows, [Constraint::Length(keys), Constraint::Fill(1)])
            .highlight_symbol(POINTER)
            .highlight_spacing(HighlightSpacing::Always)
            .row_highlight_style(theme.accent);
        let first = first_shown(self.selected, bindings.len(), list.height);
        let mut state = TableState::new().with_offset(first).with_selected(self.selected);
        StatefulWidget::render(table, list, buffer, &mut state);
        for (binding, row) in bindings[first..].iter().zip(list.rows()) {
            if let Some(key) = binding.button() {
                targets.add(row, Action::FromHelp(key));
            }
        }
        if first + usize::from(list.height) < bindings.len() {
            buffer[(area.right() - 1, list.bottom() - 1)].set_char('↓').set_style(theme.accent);
        }
    }
}
