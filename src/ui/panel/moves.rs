//! The list of moves. They carry their mistakes and their forks, and can be clicked.

use ratatui::{
    buffer::Buffer,
    layout::{Constraint, Rect},
    text::{Line, Span},
    widgets::{Row, StatefulWidget, Table, Widget},
};

use crate::{
    app::{Action, AnalysisBoard, GameOver},
    engine::Mistake,
    game::{Game, Mark},
    ui::{Targets, Ui, text::first_shown},
};

pub struct MoveList<'a> {
    game: &'a Game,
    /// The move that the board is at.
    current: Option<usize>,
    /// Whether the user is walking through the moves.
    is_walked: bool,
    mistakes: Vec<&'a Mistake>,
    /// The plies at which another move has been tried.
    forks: Vec<usize>,
    ui: &'a Ui,
}

impl<'a> MoveList<'a> {
    pub fn of_game(game: &'a Game, over: Option<&'a GameOver>, ui: &'a Ui) -> Self {
        let review = over.and_then(|over| over.review.as_ref());
        Self {
            game,
            current: over.map_or(game.moves().len().checked_sub(1), GameOver::current_ply),
            is_walked: review.is_some(),
            mistakes: review.iter().flat_map(|review| &review.mistakes).collect(),
            forks: Vec::new(),
            ui,
        }
    }

    pub fn of_analysis(board: &'a AnalysisBoard, ui: &'a Ui) -> Self {
        let (path, tree) = (board.path(), &board.study().tree);
        Self {
            game: board.line(),
            current: board.ply().checked_sub(1),
            is_walked: true,
            mistakes: board.mistakes().collect(),
            forks: (0..path.len()).filter(|&ply| tree.siblings(path[ply]).len() > 1).collect(),
            ui,
        }
    }

    fn entry(&self, ply: usize) -> Line<'static> {
        let (theme, game) = (&self.ui.theme, self.game);
        let digits = game.board().stones().max(10).ilog10() as usize + 1;
        let style = match Some(ply).cmp(&self.current) {
            std::cmp::Ordering::Less => theme.plain,
            std::cmp::Ordering::Equal if self.is_walked => theme.accent.reversed(),
            std::cmp::Ordering::Equal => theme.strong,
            std::cmp::Ordering::Greater => theme.quiet,
        };
        let flag = match self.mistakes.iter().find(|mistake| mistake.ply == ply) {
            Some(mistake) if mistake.is_proved() => "??",
            Some(_) => "?",
            None => "",
        };
        Line::from_iter([
            Span::styled(format!("{:>digits$} ", game.move_number(ply)), theme.quiet),
            Span::styled(game.moves()[ply].to_string(), style),
            Span::styled(flag, theme.bad),
            Span::styled(if self.forks.contains(&ply) { " +" } else { "" }, theme.accent),
        ])
    }
}

impl StatefulWidget for MoveList<'_> {
    type State = Targets;

    /// X's moves on the left and O's on the right.
    fn render(self, area: Rect, buffer: &mut Buffer, targets: &mut Targets) {
        let (plies, column) = (self.game.moves().len(), area.width / 2);
        let skipped = usize::from(self.game.setup().to_move == Mark::O);
        let focus = (self.current.unwrap_or(0) + skipped) / 2;
        let first = first_shown(focus, (plies + skipped).div_ceil(2), area.height);
        let mut rows = Vec::new();
        for (pair, place) in (first..(plies + skipped).div_ceil(2)).zip(area.rows()) {
            rows.push(Row::new([0, 1].map(|side| match (2 * pair + side).checked_sub(skipped) {
                Some(ply) if ply < plies => {
                    let place = Rect { x: place.x + side as u16 * column, width: column, ..place };
                    targets.add(place, Action::ShowPly(ply + 1));
                    self.entry(ply)
                }
                _ => Line::default(),
            })));
        }
        let table = Table::new(rows, [Constraint::Length(column); 2]).column_spacing(0);
        Widget::render(table, area, buffer);
    }
}
