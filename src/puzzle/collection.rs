//! The puzzles in the binary. They are read where they lie, so starting costs nothing.
//!
//! A puzzle's id is its place in the file, so a release may only add to the end. Each is a header,
//! then a byte for each move and for each solution: the cell's index.

use bytemuck::{Pod, Zeroable};
use chrono::{Datelike, NaiveDate};
use strum::VariantArray;

use super::{Puzzle, Theme};
use crate::{
    engine::{Goal, Target},
    game::{Game, Rule, Rules, Size},
};

pub const BYTES: &[u8] = include_bytes!("../../assets/puzzles.bin");
/// The first so many are the course.
pub const LESSONS: usize = 15;
/// The puzzles of the day are among so many after the course, so that later ones change no day's.
const DAILY_POOL: usize = 997;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Header {
    width: u8,
    height: u8,
    win: u8,
    rule: u8,
    is_defence: u8,
    by_fours: u8,
    within: u8,
    theme: u8,
    difficulty_in_tens: u8,
    moves: u8,
    solutions: u8,
}

fn entries() -> impl Iterator<Item = (&'static Header, &'static [u8])> {
    let mut rest = BYTES;
    std::iter::from_fn(move || {
        let header: &Header = bytemuck::from_bytes(rest.split_off(..size_of::<Header>())?);
        Some((header, rest.split_off(..usize::from(header.moves) + usize::from(header.solutions))?))
    })
}

pub fn count() -> usize {
    entries().count()
}

/// Each id, with its difficulty.
pub fn difficulties() -> impl Iterator<Item = (usize, u16)> {
    (1..).zip(entries().map(|(header, _)| 10 * u16::from(header.difficulty_in_tens)))
}

pub fn all() -> impl Iterator<Item = (usize, Puzzle)> {
    (1..)
        .zip(entries().map(|(header, cells)| decode(header, cells).expect("a test reads them all")))
}

pub fn get(id: usize) -> Option<Puzzle> {
    let (header, cells) = entries().nth(id.checked_sub(1)?)?;
    decode(header, cells)
}

/// The id of a day's puzzle. The pool's size is prime, so every one comes before any comes again.
pub fn daily(day: NaiveDate) -> usize {
    const STRIDE: usize = 389;
    LESSONS + 1 + day.num_days_from_ce().unsigned_abs() as usize * STRIDE % DAILY_POOL
}

fn decode(header: &Header, cells: &[u8]) -> Option<Puzzle> {
    let size = Size::new(header.width.into(), header.height.into()).ok()?;
    let rule = *Rule::VARIANTS.get(usize::from(header.rule))?;
    let mut game = Game::new(Rules::new(size, header.win.into()).ok()?.under(rule).ok()?);
    let cell = |&index: &u8| {
        size.cell(usize::from(index) % size.width(), usize::from(index) / size.width())
    };
    let mut cells = cells.iter().map(cell).collect::<Option<Vec<_>>>()?;
    let solutions = cells.split_off(header.moves.into());
    cells.into_iter().try_for_each(|cell| game.play(cell)).ok()?;
    let target = Target { within: header.within, by_fours: header.by_fours == 1 };
    Some(Puzzle {
        game,
        goal: if header.is_defence == 1 { Goal::Defend(target) } else { Goal::Win(target) },
        theme: *Theme::VARIANTS.get(usize::from(header.theme))?,
        difficulty: 10 * u16::from(header.difficulty_in_tens),
        solutions,
    })
}

/// None unless it is a game from the empty board, with every number small enough for a byte.
pub fn encode(puzzle: &Puzzle) -> Option<Vec<u8>> {
    let Puzzle { game, goal, theme, difficulty, solutions } = puzzle;
    let (rules, size, byte) = (game.rules(), game.rules().size(), |n: usize| u8::try_from(n).ok());
    let header = Header {
        width: byte(size.width())?,
        height: byte(size.height())?,
        win: byte(rules.win())?,
        rule: rules.rule() as u8,
        is_defence: matches!(goal, Goal::Defend(_)).into(),
        by_fours: goal.target().by_fours.into(),
        within: goal.target().within,
        theme: *theme as u8,
        difficulty_in_tens: byte(usize::from(*difficulty) / 10)?,
        moves: byte(game.moves().len())?,
        solutions: byte(solutions.len())?,
    };
    let cells = game.moves().iter().chain(solutions).map(|&cell| byte(size.index(cell)));
    let bytes = bytemuck::bytes_of(&header).iter().copied().map(Some).chain(cells);
    if game.setup().is_usual() { bytes.collect() } else { None }
}
