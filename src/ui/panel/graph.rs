//! Who was ahead, move by move: X above the axis and O below.

use ratatui::{
    buffer::Buffer,
    layout::{Constraint, Layout, Rect},
    text::Line,
    widgets::{Paragraph, StatefulWidget, Widget},
};

use crate::{
    app::{Action, GameOver},
    engine::{Review, Verdict},
    game::Mark,
    i18n::say,
    ui::{Targets, Ui, board::badge},
};

/// Rows on each side of the axis, of two steps each.
const ARM: u16 = 2;
const HEADING_ROWS: u16 = 2;

pub struct Graph<'a> {
    over: &'a GameOver,
    review: &'a Review,
    ui: &'a Ui,
}

impl<'a> Graph<'a> {
    /// None until the review starts.
    pub fn new(over: &'a GameOver, ui: &'a Ui) -> Option<Self> {
        Some(Self { over, review: over.review.as_ref()?, ui })
    }

    pub const fn height(&self) -> u16 {
        HEADING_ROWS + 2 * ARM + 1
    }

    fn verdict(&self, ply: usize) -> Option<Verdict> {
        self.review.verdicts.get(ply).copied().flatten()
    }

    fn heading(&self) -> Paragraph<'static> {
        let (Ui { theme, words }, game, shown) =
            (self.ui, self.over.session.game(), self.over.shown);
        let (number, total) = (game.move_number(shown), game.board().stones());
        let place = if self.over.current_ply() == Some(shown) {
            say!(words.language, "review-before", number = number)
        } else {
            say!(words.language, "review-position", number = number - 1, total = total)
        };
        let verdict = match self.verdict(shown) {
            Some(verdict) if !game.truncated(shown).is_over() => {
                words.verdict(verdict, game.turn_at(shown))
            }
            _ => say!(words.language, "ahead"),
        };
        Paragraph::new(vec![Line::raw(place), Line::styled(verdict, theme.quiet)])
    }

    /// Only a proved win reaches the edge.
    fn bar(&self, ply: usize, x: u16, axis: u16, buffer: &mut Buffer) {
        let Some(verdict) = self.verdict(ply) else { return };
        let (mover, lead) = (self.over.session.game().turn_at(ply), 2.0 * verdict.chance() - 1.0);
        let leader = if lead > 0.0 { mover } else { mover.other() };
        let most = 2 * ARM - u16::from(verdict.proof().is_none());
        let steps = (lead.abs() * f32::from(most)).round() as u16;
        for row in 1..=steps.div_ceil(2) {
            let (y, half) =
                if leader == Mark::X { (axis - row, '▄') } else { (axis + row, '▀') };
            let glyph = if 2 * row <= steps { '█' } else { half };
            buffer[(x, y)].set_char(glyph).set_style(self.ui.theme.side(leader).not_bold());
        }
    }
}

impl StatefulWidget for Graph<'_> {
    type State = Targets;

    fn render(self, area: Rect, buffer: &mut Buffer, targets: &mut Targets) {
        let (theme, shown) = (&self.ui.theme, self.over.shown);
        let [heading, rest] =
            area.layout(&Layout::vertical([Constraint::Length(HEADING_ROWS), Constraint::Fill(1)]));
        self.heading().render(heading, buffer);
        if area.height < self.height() {
            return;
        }
        let badges = Constraint::Length(badge(Mark::X, theme).width() as u16);
        let [labels, plot] =
            rest.layout(&Layout::horizontal([badges, Constraint::Fill(1)]).spacing(1));
        let axis = plot.y + ARM;
        badge(Mark::X, theme).render(Rect { y: axis - ARM, height: 1, ..labels }, buffer);
        badge(Mark::O, theme).render(Rect { y: axis + ARM, height: 1, ..labels }, buffer);
        let (columns, positions) =
            (usize::from(plot.width), self.over.session.game().moves().len() + 1);
        for (index, column) in plot.columns().enumerate() {
            let first = index * positions / columns;
            let span = first..((index + 1) * positions / columns).max(first + 1);
            let ply = if span.contains(&shown) { shown } else { span.end - 1 };
            let (line, style) = match self.verdict(ply) {
                _ if ply == shown => ('━', theme.accent),
                Some(_) => ('─', theme.quiet),
                None => ('·', theme.quiet),
            };
            buffer[(column.x, axis)].set_char(line).set_style(style);
            self.bar(ply, column.x, axis, buffer);
            targets.add(column, Action::ShowPly(ply));
        }
    }
}
