//! Puzzles: the collection, the player's progress, and which to offer next. No I/O or clock.

pub mod collection;
mod progress;
mod theme;

pub use progress::{Happening, Progress};
pub use theme::{Theme, forced_block};

use std::time::Duration;

use crate::{
    engine::{Goal, Limits, Stop, quickest_win},
    game::{Cell, Game},
};

/// The work within which every first move of a puzzle must be decided, so that no verdict is slow.
pub const MOST_NODES: u64 = 400_000;

/// For finding out what a wrong move leads to.
pub const VERDICT_TIME: Duration = Duration::from_millis(50);

/// What a puzzle is known by, in every release.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Key {
    /// Its number in the collection, from 1.
    Id(usize),
    /// Its place among those from the player's own games, from 0.
    Own(usize),
}

impl Key {
    /// Its number in the course.
    pub const fn lesson(self) -> Option<usize> {
        if let Self::Id(id @ ..=collection::LESSONS) = self { Some(id) } else { None }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Puzzle {
    pub game: Game,
    pub goal: Goal,
    pub theme: Theme,
    /// The rating of a player who solves it at the first try half of the time, as estimated.
    pub difficulty: u16,
    /// Every first move that meets the goal.
    pub solutions: Vec<Cell>,
}

impl Puzzle {
    /// None unless from one to `most` moves meet the goal, and that can be decided quickly.
    pub fn new(game: &Game, goal: Goal, most: usize) -> Option<Self> {
        let limits = Limits::nodes(MOST_NODES);
        let solutions = goal.solutions(game, most, &limits).filter(|cells| !cells.is_empty())?;
        let theme = Theme::of(game, goal, &solutions, goal.explain(game, &limits)?.cell);
        let difficulty = theme::difficulty(game, goal, &solutions);
        Some(Self { game: game.on_the_board(), goal, theme, difficulty, solutions })
    }

    /// The quickest win in a position, if it has one that a goal can state.
    pub fn win_in(game: &Game, most: usize) -> Option<Self> {
        Self::new(game, Goal::Win(quickest_win(game, &Limits::nodes(MOST_NODES))?), most)
    }

    /// From a forced win that was missed. If that is too long to decide for every move, the puzzle
    /// is its last part.
    pub fn along(mut game: Game, line: &[Cell], stop: &Stop) -> Option<Self> {
        for pair in line.chunks(2).take_while(|_| !stop.is_raised()) {
            if let Some(puzzle) = Self::win_in(&game, usize::MAX) {
                return Some(puzzle);
            }
            pair.iter().try_for_each(|&cell| game.play(cell)).ok()?;
        }
        None
    }

    /// Whether all that it states is so.
    pub fn is_proved(&self) -> bool {
        let solutions = self.goal.solutions(&self.game, usize::MAX, &Limits::nodes(u64::MAX));
        let is_well_posed = match self.goal {
            Goal::Win(_) => !self.solutions.is_empty(),
            Goal::Defend(_) => self.solutions.len() == 1,
        };
        is_well_posed && !self.game.is_over() && solutions.as_ref() == Some(&self.solutions)
    }
}

#[cfg(test)]
mod tests;
