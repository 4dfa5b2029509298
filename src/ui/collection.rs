//! The box in which to choose among the games of one file.

use ratatui::{
    buffer::Buffer,
    layout::{Constraint, Rect, Size},
    text::Line,
    widgets::{Row, StatefulWidget, Table, TableState},
};

use super::{POINTER, Targets, Ui, popup::Popup, text::first_shown};
use crate::{
    app::{Action, Collection},
    game::Mark,
    i18n::say,
    record::{Heading, Reading},
};

const LARGEST: Size = Size::new(72, 36);

pub struct CollectionBox<'a> {
    pub collection: &'a Collection,
    pub ui: &'a Ui,
}

impl CollectionBox<'_> {
    /// Who played, or else on what board; the result; the date.
    fn describe(&self, reading: &Reading) -> [String; 3] {
        let (words, game, heading) = (&self.ui.words, &reading.record.game, &reading.study.heading);
        let name = match Mark::BOTH.map(|mark| words.contestant(heading, mark)) {
            [None, None] => words.rules(game.rules()),
            names => names.map(|name| name.unwrap_or_else(|| "?".into())).join(" - "),
        };
        let moves = say!(words.language, "moves", count = game.board().stones());
        let result = game.outcome().map(|outcome| format!("{}, ", words.winner(outcome)));
        let date = heading.get(Heading::DATE).unwrap_or_default();
        [name, result.unwrap_or_default() + &moves, date.into()]
    }
}

impl StatefulWidget for CollectionBox<'_> {
    type State = Targets;

    fn render(self, body: Rect, buffer: &mut Buffer, targets: &mut Targets) {
        let (Ui { theme, words }, Collection { games, selected, .. }) = (self.ui, self.collection);
        let title =
            format!("{} {}/{}", say!(words.language, "collection"), selected + 1, games.len());
        let height = games.len().min(LARGEST.height.into()) as u16;
        let [area, inside] = Popup::place(body, Size { height, ..LARGEST });
        Popup { title: &title, ui: self.ui }.render(area, buffer, targets);
        let first = first_shown(*selected, games.len(), inside.height);
        let mut rows = Vec::new();
        for ((index, entry), place) in games.iter().enumerate().skip(first).zip(inside.rows()) {
            let number = Line::raw((index + 1).to_string()).right_aligned();
            let texts = match entry {
                Ok(reading) => self.describe(reading).map(Line::raw).into(),
                Err(_) => vec![Line::styled(say!(words.language, "collection-bad"), theme.bad)],
            };
            rows.push(Row::new([number].into_iter().chain(texts)));
            targets.add(place, Action::PickGame(index));
        }
        let [result, date] = if inside.width < LARGEST.width { [0, 0] } else { [22, 10] };
        let digits = games.len().ilog10() as u16 + 1;
        let widths = [Constraint::Length(digits), Constraint::Fill(1), result.into(), date.into()];
        let table =
            Table::new(rows, widths).highlight_symbol(POINTER).row_highlight_style(theme.accent);
        table.render(inside, buffer, &mut TableState::new().with_selected(selected - first));
    }
}
