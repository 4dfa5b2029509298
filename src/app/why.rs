//! `w`: the line behind a tip or a mistake, played out on the board.

use super::{Action, App, Notice, Overlay, Screen, TipState};
use crate::{
    engine::{Line, Variation},
    game::{Cell, Game},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LineKind {
    /// What a tip or a better move leads to.
    Best,
    /// How a mistake is punished.
    Punishment,
    /// What a defence has to stop.
    Threat,
}

#[derive(Debug)]
pub struct Why {
    /// The position that the lines start from.
    pub start: Game,
    /// The one on show comes first.
    lines: Vec<(LineKind, Variation)>,
    /// How many of its moves are on the board, at least one.
    pub shown: usize,
}

impl Why {
    pub(super) fn new(start: Game, lines: Vec<(LineKind, Variation)>) -> Self {
        Self { start, shown: lines[0].1.moves.len(), lines }
    }

    pub fn kind(&self) -> LineKind {
        self.lines[0].0
    }

    pub fn variation(&self) -> &Variation {
        &self.lines[0].1
    }

    pub const fn has_another(&self) -> bool {
        self.lines.len() > 1
    }

    /// The moves that are on the board, once they have been played out.
    pub fn moves(&self) -> &[Cell] {
        &self.variation().moves[..self.shown]
    }

    fn show(&mut self, moves: usize) {
        self.shown = moves.clamp(1, self.variation().moves.len());
    }
}

impl App {
    /// The lines that `w` would show. A missed win comes before the punishment.
    pub(super) fn why(&self) -> Option<Why> {
        if let (None, Some(attempt)) = (&self.analysis, &self.puzzles.attempt) {
            return attempt.why();
        }
        let (start, coach) = (self.position()?, self.coach()?);
        let mistake = match (&self.analysis, &self.screen) {
            (Some(board), _) => board.mistake(),
            (None, Screen::GameOver(over)) => over.mistake(),
            (None, _) => None,
        };
        if let Some(tip) = coach.given_tip() {
            return Some(Why::new(
                start.on_the_board(),
                vec![(LineKind::Best, tip.variation.clone())],
            ));
        }
        let Some(mistake) = mistake else {
            let best = |line: &Line| (LineKind::Best, line.variation.clone());
            return Some(Why::new(
                start.clone(),
                coach.lines.as_ref()?.lines.iter().map(best).collect(),
            ));
        };
        let mut lines = vec![
            (LineKind::Punishment, mistake.played.clone()),
            (LineKind::Best, mistake.better.clone()),
        ];
        if mistake.better.verdict.is_win() {
            lines.reverse();
        }
        Some(Why::new(start.truncated(mistake.ply), lines))
    }

    pub(super) fn ask_why(&mut self) {
        self.overlay = self.why().map(Overlay::Why);
        match &self.overlay {
            Some(Overlay::Why(why)) if self.settings.animate => {
                self.pace.start_playing_out(why.shown)
            }
            Some(_) => {}
            // A notice would hide the tip when it comes.
            None if self.coach().is_some_and(|coach| matches!(coach.tip, TipState::Pending)) => {}
            None if self.coach().is_none() => {}
            None => self.notice = Some(Notice::NothingToExplain),
        }
    }

    pub(super) fn act_in_why(&mut self, action: Action) {
        let Some(Overlay::Why(why)) = &mut self.overlay else { return };
        match action {
            Action::Arrow(0, up) => {
                if up > 0 {
                    why.lines.rotate_right(1)
                } else {
                    why.lines.rotate_left(1)
                }
                why.show(usize::MAX);
            }
            Action::Arrow(step, _) | Action::Wheel(step) => {
                why.show(why.shown.saturating_add_signed(step))
            }
            Action::ShowPly(moves) => why.show(moves),
            _ => {}
        }
    }
}
