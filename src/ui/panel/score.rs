//! The players, and the games that each has won.

use ratatui::{
    buffer::Buffer,
    layout::{Constraint, Rect},
    text::{Line, Span},
    widgets::{Row, Table, Widget},
};

use super::WIDTH;
use crate::{
    app::{App, Session, Winner},
    game::{Level, Mark, Player, Seat},
    i18n::say,
    ui::{
        Ui,
        board::badge,
        text::{clipped, width},
    },
};

pub struct ScoreTable<'a> {
    pub app: &'a App,
    pub session: &'a Session,
    pub ui: &'a Ui,
}

impl ScoreTable<'_> {
    pub fn height(&self) -> u16 {
        if self.is_for_a_record() { 2 } else { 3 + u16::from(self.last().is_some()) }
    }

    /// The players of a game from elsewhere have no score here.
    fn is_for_a_record(&self) -> bool {
        self.session.is_between_friends()
            && Mark::BOTH.into_iter().any(|mark| self.session.recorded_name(mark).is_some())
    }

    /// The last game's result, while the next is played.
    fn last(&self) -> Option<Winner> {
        if self.session.game().is_over() { None } else { self.app.score.last() }
    }

    fn name(&self, winner: Winner) -> String {
        let language = self.ui.words.language;
        match (winner, self.session.seats().opponent(), &self.app.rival) {
            (Winner::Nobody, ..) => say!(language, "last-draw"),
            (Winner::Player(player), Seat::Person | Seat::Remote, _) => {
                let seats = self.session.seats();
                let recorded = self.session.recorded_name(seats.mark(player));
                recorded.map_or_else(
                    || self.ui.words.player(seats, player),
                    |name| clipped(name, WIDTH),
                )
            }
            (Winner::Player(Player::One), ..) => say!(language, "you"),
            (_, Seat::Engine, Some(name)) => name.clone(),
            _ => say!(language, "computer"),
        }
    }

    /// The level that a player plays at. Best stands in for an engine that is not there.
    fn level(&self, player: Player) -> Option<String> {
        let level = match (player, self.session.seats().opponent()) {
            (Player::Two, Seat::Computer(level)) => level,
            (Player::Two, Seat::Engine) if self.app.rival.is_none() => Level::BEST,
            _ => return None,
        };
        Some(self.ui.words.level(level))
    }
}

impl Widget for ScoreTable<'_> {
    fn render(self, area: Rect, buffer: &mut Buffer) {
        let (Ui { theme, words }, score) = (self.ui, &self.app.score);
        let count =
            |winner| Line::styled(score.count(winner).to_string(), theme.strong).right_aligned();
        let player_row = |mark| {
            let player = self.session.seats().player(mark);
            let level =
                self.level(player).map(|level| Span::styled(format!(": {level}"), theme.quiet));
            let name = [Span::raw(self.name(Winner::Player(player)))].into_iter().chain(level);
            // Nobody has a side until the offer is answered.
            let is_chosen = self.session.game().duty().is_none();
            Row::new([
                if is_chosen { badge(mark, theme).into() } else { Line::styled("?", theme.quiet) },
                Line::from_iter(name),
                if self.is_for_a_record() {
                    Line::default()
                } else {
                    count(Winner::Player(player))
                },
            ])
        };
        let draws = Line::styled(say!(words.language, "draws"), theme.quiet);
        let rows = Mark::BOTH.map(player_row).into_iter();
        let rows = rows.chain([Row::new([Line::default(), draws, count(Winner::Nobody)])]);
        let badges = Constraint::Length(badge(Mark::X, theme).width() as u16);
        let most = [Player::One, Player::Two]
            .map(Winner::Player)
            .into_iter()
            .chain([Winner::Nobody])
            .map(|winner| score.count(winner))
            .max();
        let digits = Constraint::Length(most.unwrap_or(0).to_string().len() as u16);
        Table::new(rows, [badges, Constraint::Fill(1), digits]).render(area, buffer);
        if let (Some(last), Some(row)) = (self.last(), area.rows().nth(3)) {
            let text = say!(words.language, "last-game", winner = self.name(last));
            Line::styled(text, theme.quiet).render(row, buffer);
        }
    }
}

/// The score for a window with no panel, with the computer under its level's name.
pub fn score_in_a_line(app: &App, session: &Session, ui: &Ui, columns: u16) -> Line<'static> {
    let table = ScoreTable { app, session, ui };
    let part = |player| {
        let name = if session.is_between_friends() {
            ui.words.holder(session.seats(), session.seats().mark(player))
        } else {
            table.level(player).unwrap_or_else(|| table.name(Winner::Player(player)))
        };
        format!("{name} {}", app.score.count(Winner::Player(player)))
    };
    let players = Player::BOTH.map(part).join(" · ");
    let draws = say!(ui.words.language, "draws");
    let whole = format!("{players} · {draws} {}", app.score.count(Winner::Nobody));
    let text = if width(&whole) <= columns { whole } else { players };
    Line::styled(format!(" {text} "), ui.theme.plain)
}
