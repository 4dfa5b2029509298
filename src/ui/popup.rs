//! Borders, and the box that lies over a screen.

use ratatui::{
    buffer::Buffer,
    layout::{Constraint, Margin, Rect, Size},
    text::{Line, Span},
    widgets::{Block, BorderType, Clear, StatefulWidget, Widget},
};

use super::{Targets, Ui, text::width};
use crate::app::Action;

pub fn border(title: &str, ui: &Ui) -> Block<'static> {
    let title =
        Line::from_iter([Span::raw("─"), Span::styled(format!(" {title} "), ui.theme.strong)]);
    Block::bordered().border_type(BorderType::Rounded).border_style(ui.theme.quiet).title(title)
}

/// An empty box. A click outside it closes it.
pub struct Popup<'a> {
    pub title: &'a str,
    pub ui: &'a Ui,
}

impl Popup<'_> {
    const PADDING: Margin = Margin::new(2, 1);

    /// The box in the middle of `within` for contents of this size, or as much as fits; then the
    /// room for the contents.
    pub fn place(within: Rect, contents: Size) -> [Rect; 2] {
        let Margin { horizontal, vertical } = Self::PADDING;
        let area = within.centered(
            Constraint::Length(contents.width + 2 * horizontal),
            Constraint::Length(contents.height + 2 * vertical),
        );
        [area, area.inner(Self::PADDING)]
    }
}

impl StatefulWidget for Popup<'_> {
    type State = Targets;

    fn render(self, area: Rect, buffer: &mut Buffer, targets: &mut Targets) {
        targets.add(buffer.area, Action::Close);
        targets.cover(area);
        Clear.render(area, buffer);
        // A wide character that the left edge cuts must go too, or it would hide the edge.
        for y in area.top()..area.bottom() {
            let before = area.x.checked_sub(1).and_then(|x| buffer.cell_mut((x, y)));
            if let Some(cell) = before.filter(|cell| width(cell.symbol()) > 1) {
                cell.set_char(' ');
            }
        }
        border(self.title, self.ui).render(area, buffer);
    }
}
