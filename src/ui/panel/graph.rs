//! Where the review stands, and who was ahead move by move: X above the axis and O below.

use ratatui::{
    buffer::Buffer,
    layout::{Constraint, Layout, Rect},
    style::Color,
    text::Line,
    widgets::{Paragraph, StatefulWidget, Widget},
};

use crate::{
    app::{Action, GameOver},
    engine::Review,
    game::{Mark, Rules},
    i18n::say,
    ui::{Targets, Ui, board::badge},
};

/// Rows of bars on each side of the axis, of two steps each. Beyond them is a row for proofs.
const ARM: u16 = 2;
const HEADING_ROWS: u16 = 2;
/// The bars and the proofs on both sides, the axis, and its numbers.
const PLOT_ROWS: u16 = 2 * (ARM + 1) + 2;

pub struct Graph<'a> {
    over: &'a GameOver,
    review: &'a Review,
    /// Whether the board shows a line, of which the position's verdict would be untrue.
    shows_line: bool,
    ui: &'a Ui,
}

impl<'a> Graph<'a> {
    /// None until the review starts.
    pub fn new(over: &'a GameOver, shows_line: bool, ui: &'a Ui) -> Option<Self> {
        Some(Self { over, review: over.review.as_ref()?, shows_line, ui })
    }

    /// Noughts and crosses is too short for a graph to say anything.
    pub fn height(&self) -> u16 {
        let is_classic = self.over.session.game().rules() == Rules::CLASSIC;
        HEADING_ROWS + if is_classic { 0 } else { PLOT_ROWS }
    }

    fn heading(&self) -> Paragraph<'static> {
        let (Ui { theme, words }, GameOver { position, shown, .. }) = (self.ui, self.over);
        let (number, total) =
            (position.board().stones(), self.over.session.game().board().stones());
        let place = if self.over.current_ply() == Some(*shown) {
            say!(words.language, "review-before", number = number + 1)
        } else {
            say!(words.language, "review-position", number = number, total = total)
        };
        let verdict = match self.review.standings.get(*shown) {
            Some(&standing) if !position.is_over() && !self.shows_line => {
                words.standing(standing, position.to_move())
            }
            _ => String::new(),
        };
        Paragraph::new(vec![Line::raw(place), Line::styled(verdict, theme.quiet)])
    }

    /// A proved win is a full bar with a point on it. No estimate, however high, has one.
    fn bar(&self, ply: usize, x: u16, axis: u16, buffer: &mut Buffer) {
        let Some(standing) = self.review.standings.get(ply) else { return };
        let (mover, lead) =
            (self.over.session.game().turn_at(ply), 2.0 * standing.verdict.chance() - 1.0);
        let leader = if lead > 0.0 { mover } else { mover.other() };
        let (is_proved, ink) =
            (standing.verdict.proof().is_some(), badge(leader, &self.ui.theme).style);
        let steps = (lead.abs() * f32::from(2 * ARM)).round() as u16;
        let mut put = |row: u16, [above, below]: [char; 2]| {
            let (y, glyph) =
                if leader == Mark::X { (axis - row, above) } else { (axis + row, below) };
            buffer[(x, y)].set_char(glyph).set_style(ink.not_bold());
        };
        for row in 1..=steps.div_ceil(2) {
            put(row, if 2 * row <= steps { ['█'; 2] } else { ['▄', '▀'] });
        }
        if is_proved && steps > 0 {
            put(ARM + 1, ['▲', '▼']);
        }
    }

    /// Numbers every so many moves, as close as they fit.
    fn move_numbers(&self, row: Rect, buffer: &mut Buffer) {
        let game = self.over.session.game();
        let (first, positions) = (game.setup().board.stones(), game.moves().len() + 1);
        let columns = |moves: usize| moves * usize::from(row.width) / positions;
        let step =
            [1, 2, 5, 10, 20, 50, 100].into_iter().find(|&step| columns(step) >= 4).unwrap_or(200);
        for number in (first..first + positions).filter(|number| number.is_multiple_of(step)) {
            let (text, offset) = (number.to_string(), columns(number - first) as u16);
            if usize::from(offset) + text.len() <= row.width.into() {
                buffer.set_string(row.x + offset, row.y, text, self.ui.theme.quiet);
            }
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
        if rest.height < PLOT_ROWS {
            return;
        }
        let badges = Constraint::Length(badge(Mark::X, theme).width() as u16);
        let [labels, plot] =
            rest.layout(&Layout::horizontal([badges, Constraint::Fill(1)]).spacing(1));
        let axis = plot.y + ARM + 1;
        // Black and white bars need the wood behind them, as stones do.
        buffer.set_style(Rect { height: PLOT_ROWS - 1, ..rest }, badge(Mark::X, theme).style);
        badge(Mark::X, theme).render(Rect { y: axis - ARM, height: 1, ..labels }, buffer);
        badge(Mark::O, theme).render(Rect { y: axis + ARM, height: 1, ..labels }, buffer);
        self.move_numbers(Rect { y: plot.y + PLOT_ROWS - 1, height: 1, ..plot }, buffer);
        let (columns, positions) =
            (usize::from(plot.width), self.over.session.game().moves().len() + 1);
        for (index, column) in plot.columns().enumerate() {
            let first = index * positions / columns;
            let span = first..((index + 1) * positions / columns).max(first + 1);
            let ply = if span.contains(&shown) { shown } else { span.end - 1 };
            // One sign, however wide the bar: two would say that the mistake is proved.
            let starts_a_bar = index == 0 || (index - 1) * positions / columns < first;
            let follows_a_mistake = starts_a_bar
                && self.review.mistakes.iter().any(|mistake| span.contains(&(mistake.ply + 1)));
            let (line, style) = if ply == shown {
                ('━', theme.accent.bg(Color::Reset))
            } else if follows_a_mistake {
                ('?', theme.bad)
            } else {
                (if self.review.standings.is_empty() { '·' } else { '─' }, theme.quiet)
            };
            buffer[(column.x, axis)].set_char(line).set_style(style);
            self.bar(ply, column.x, axis, buffer);
            targets.add(column, Action::ShowPly(ply));
        }
    }
}
