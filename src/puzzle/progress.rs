//! The player's progress, which is the sum of what has happened, and the puzzle that follows from it.

use std::collections::{BTreeMap, BTreeSet, HashSet};

use chrono::NaiveDate;

use super::{Key, Puzzle, collection};
use crate::game::{Board, Mark};

const FIRST_RATING: f32 = 800.0;
/// A failed puzzle returns once so many others have been tried, or on another day.
const RETURN_AFTER: usize = 5;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Happening {
    /// The first outcome each time that a puzzle is shown. It holds the difficulty, so that a later
    /// release may rate the puzzle anew and change nobody's rating.
    Tried {
        key: Key,
        difficulty: u16,
        is_clean: bool,
        day: NaiveDate,
    },
    /// The puzzle of this day was solved on it.
    Daily(NaiveDate),
    SkippedCourse,
    /// A win that the player missed.
    Found(Box<Puzzle>),
}

#[derive(Clone, Copy, Debug)]
struct LastTry {
    /// How many tries came before it.
    number: usize,
    is_clean: bool,
    day: NaiveDate,
}

#[derive(Clone, Debug, Default)]
pub struct Progress {
    /// From [`FIRST_RATING`].
    gain: f32,
    rated_tries: usize,
    tries: usize,
    /// Not hashed: a hash for each lesson, unrolled, takes the optimiser half a minute.
    last_tries: BTreeMap<Key, LastTry>,
    solved: BTreeSet<Key>,
    days: BTreeSet<NaiveDate>,
    has_skipped_course: bool,
    own: Vec<Puzzle>,
    own_positions: HashSet<(Board, Mark)>,
}

fn position(puzzle: &Puzzle) -> (Board, Mark) {
    (puzzle.game.board().clone(), puzzle.game.to_move())
}

impl Progress {
    pub fn add(&mut self, happening: Happening) {
        match happening {
            Happening::Tried { key, difficulty, is_clean, day } => {
                let last = LastTry { number: self.tries, is_clean, day };
                let is_first = self.last_tries.insert(key, last).is_none();
                self.tries += 1;
                self.solved.extend(is_clean.then_some(key));
                // A lesson gives its idea away, and the player has seen their own games reviewed.
                if is_first && matches!(key, Key::Id(_)) && key.lesson().is_none() {
                    self.rate(difficulty, is_clean);
                }
            }
            Happening::Daily(day) => _ = self.days.insert(day),
            Happening::SkippedCourse => self.has_skipped_course = true,
            Happening::Found(puzzle) => {
                if self.own_positions.insert(position(&puzzle)) {
                    self.own.push(*puzzle);
                }
            }
        }
    }

    /// Elo's formula, with large steps while little is known.
    fn rate(&mut self, difficulty: u16, is_clean: bool) {
        let lead = FIRST_RATING + self.gain - f32::from(difficulty);
        let expected = 1.0 / (1.0 + 10_f32.powf(-lead / 400.0));
        let step = (200.0 - 12.0 * self.rated_tries as f32).max(32.0);
        self.gain += step * (f32::from(is_clean) - expected);
        self.rated_tries += 1;
    }

    pub fn rating(&self) -> u16 {
        (FIRST_RATING + self.gain).round() as u16
    }

    pub fn solved(&self) -> usize {
        self.solved.len()
    }

    pub fn has_solved_daily(&self, day: NaiveDate) -> bool {
        self.days.contains(&day)
    }

    /// Days in a row whose puzzle was solved. Today's may still be to come.
    pub fn streak(&self, today: NaiveDate) -> usize {
        let days = std::iter::successors(Some(today), NaiveDate::pred_opt);
        let days = days.skip(usize::from(!self.has_solved_daily(today)));
        days.take_while(|day| self.days.contains(day)).count()
    }

    /// Whether a position is among the player's own puzzles.
    pub fn has(&self, puzzle: &Puzzle) -> bool {
        self.own_positions.contains(&position(puzzle))
    }

    pub fn puzzle(&self, key: Key) -> Option<Puzzle> {
        match key {
            Key::Id(id) => collection::get(id),
            Key::Own(index) => self.own.get(index).cloned(),
        }
    }

    /// A failed puzzle that is due, or one from the player's games, or the next lesson, or else the
    /// nearest to their rating. It is none of `passed`, unless nothing else is left.
    pub fn next(&self, today: NaiveDate, passed: &[Key]) -> Key {
        let is_open = |key: &Key| !passed.contains(key);
        let is_new = |key: &Key| is_open(key) && !self.last_tries.contains_key(key);
        let count = collection::count();
        let is_known = |key: &Key| match *key {
            Key::Id(id) => id <= count,
            Key::Own(index) => index < self.own.len(),
        };
        let tried = || self.last_tries.iter().filter(|(key, _)| is_open(key) && is_known(key));
        let is_due = |last: &LastTry| {
            !last.is_clean && (self.tries > last.number + RETURN_AFTER || last.day != today)
        };
        let due = tried().filter(|(_, last)| is_due(last)).min_by_key(|(_, last)| last.number);
        let lessons = if self.has_skipped_course { 0 } else { collection::LESSONS };
        let nearest = || {
            let rated = collection::difficulties().skip(collection::LESSONS);
            let fresh = rated.filter(|&(id, _)| is_new(&Key::Id(id)));
            // Within a band, the collection's own order keeps the themes mixed.
            fresh.min_by_key(|(_, difficulty)| difficulty.abs_diff(self.rating()) / 50)
        };
        (due.map(|(&key, _)| key))
            .or_else(|| (0..self.own.len()).map(Key::Own).find(is_new))
            .or_else(|| (1..=lessons).map(Key::Id).find(is_new))
            .or_else(|| nearest().map(|(id, _)| Key::Id(id)))
            .or_else(|| tried().min_by_key(|(_, last)| last.number).map(|(&key, _)| key))
            .unwrap_or(Key::Id(1))
    }
}
