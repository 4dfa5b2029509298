//! The list of moves. In a review they carry their mistakes, and can be clicked.

use ratatui::{
    buffer::Buffer,
    layout::{Constraint, Rect},
    text::{Line, Span},
    widgets::{Row, StatefulWidget, Table, Widget},
};

use crate::{
    app::{Action, GameOver},
    game::{Game, Mark},
    ui::{Targets, Ui, text::first_shown},
};

pub struct MoveList<'a> {
    pub game: &'a Game,
    pub over: Option<&'a GameOver>,
    pub ui: &'a Ui,
}

impl MoveList<'_> {
    fn entry(&self, ply: usize, current: Option<usize>) -> Line<'static> {
        let (theme, game) = (&self.ui.theme, self.game);
        let review = self.over.and_then(|over| over.review.as_ref());
        let digits = game.board().stones().max(10).ilog10() as usize + 1;
        let style = match Some(ply).cmp(&current) {
            std::cmp::Ordering::Less => theme.plain,
            std::cmp::Ordering::Equal if review.is_some() => theme.accent.reversed(),
            std::cmp::Ordering::Equal => theme.strong,
            std::cmp::Ordering::Greater => theme.quiet,
        };
        let flag = match review.and_then(|review| review.mistake(ply)) {
            Some(mistake) if mistake.is_proved() => "??",
            Some(_) => "?",
            None => "",
        };
        Line::from_iter([
            Span::styled(format!("{:>digits$} ", game.move_number(ply)), theme.quiet),
            Span::styled(game.moves()[ply].to_string(), style),
            Span::styled(flag, theme.bad),
        ])
    }
}

impl StatefulWidget for MoveList<'_> {
    type State = Targets;

    /// X's moves on the left and O's on the right.
    fn render(self, area: Rect, buffer: &mut Buffer, targets: &mut Targets) {
        let (plies, column) = (self.game.moves().len(), area.width / 2);
        let current = self.over.map_or(plies.checked_sub(1), GameOver::current_ply);
        let skipped = usize::from(self.game.setup().to_move == Mark::O);
        let focus = (current.unwrap_or(0) + skipped) / 2;
        let first = first_shown(focus, (plies + skipped).div_ceil(2), area.height);
        let mut rows = Vec::new();
        for (pair, place) in (first..(plies + skipped).div_ceil(2)).zip(area.rows()) {
            rows.push(Row::new([0, 1].map(|side| match (2 * pair + side).checked_sub(skipped) {
                Some(ply) if ply < plies => {
                    let place = Rect { x: place.x + side as u16 * column, width: column, ..place };
                    targets.add(place, Action::ShowPly(ply + 1));
                    self.entry(ply, current)
                }
                _ => Line::default(),
            })));
        }
        let table = Table::new(rows, [Constraint::Length(column); 2]).column_spacing(0);
        Widget::render(table, area, buffer);
    }
}
