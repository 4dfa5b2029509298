//! The box with a record's heading, and the whole of the comment on a move.

use ratatui::{
    buffer::Buffer,
    layout::{Rect, Size},
    text::Line,
    widgets::{Paragraph, StatefulWidget, Widget},
};

use super::{Targets, Ui, Words, popup::Popup, text::wrap_start};
use crate::{app::AnalysisBoard, i18n::say};

const WIDTH: u16 = 64;
/// No more of a comment is shown.
const MOST_LINES: usize = 400;

pub struct DetailsBox<'a> {
    pub board: &'a AnalysisBoard,
    pub ui: &'a Ui,
    /// In pages, of which the last is followed by the first.
    pub page: isize,
}

impl StatefulWidget for DetailsBox<'_> {
    type State = Targets;

    fn render(self, body: Rect, buffer: &mut Buffer, targets: &mut Targets) {
        let (Ui { theme, words }, study) = (self.ui, self.board.study());
        let columns = Popup::place(body, Size::new(WIDTH, 1))[1].width;
        let mut facts = words.players(&study.heading);
        facts.extend(words.stated_result(&study.heading, Words::outcome));
        let facts = facts.join("\n");
        let mut lines = Vec::new();
        for (text, style) in
            [(&facts[..], theme.strong), (study.tree.comment(self.board.node()), theme.plain)]
        {
            if !text.is_empty() {
                lines.extend(lines.last().map(|_| Line::default()));
                let wrapped = wrap_start(text, columns, MOST_LINES);
                lines.extend(wrapped.into_iter().map(|line| Line::styled(line, style)));
            }
        }
        if lines.is_empty() {
            lines.push(Line::styled(say!(words.language, "details-none"), theme.quiet));
        }
        let [area, inside] = Popup::place(body, Size::new(WIDTH, lines.len() as u16));
        let rows = usize::from(inside.height.max(1));
        let pages = lines.len().div_ceil(rows);
        let page = self.page.rem_euclid(pages as isize) as usize;
        let mut title = say!(words.language, "details");
        if pages > 1 {
            title += &format!(" {}/{pages}", page + 1);
        }
        Popup { title: &title, ui: self.ui }.render(area, buffer, targets);
        Paragraph::new(lines.split_off(page * rows)).render(inside, buffer);
    }
}
