//! What the collection is to hold.

use std::{collections::HashSet, ops::RangeInclusive};

use color_eyre::{Result, eyre::OptionExt};
use rand::{SeedableRng, rngs::Xoshiro256PlusPlus, seq::SliceRandom};
use rayon::prelude::*;
use tictactoe::{
    engine::Goal,
    game::{Board, Mark, Rule, Rules, Size},
    puzzle::{
        Puzzle,
        Theme::{self, *},
        collection::LESSONS,
    },
};

use crate::mine;

/// The side of the board, the theme, and the winner's moves.
type Kind = (usize, Theme, RangeInclusive<u8>);

const ANY: RangeInclusive<u8> = 1..=u8::MAX;
const GAMES_AT_ONCE: u64 = 100;
/// A kind that so many games on its board have not filled is left short.
const MOST_GAMES: u64 = 2_000;

/// In the order of the catalogues' `lesson-` messages. Each is the plainest of its kind.
const COURSE: [Kind; LESSONS] = [
    (3, Finish, ANY),
    (3, Block, ANY),
    (3, Fork, ANY),
    (5, Fork, ANY),
    (5, StopFork, ANY),
    (15, Finish, ANY),
    (15, Block, ANY),
    (15, OpenThree, ANY),
    (15, Fork, ANY),
    (15, Four, 3..=3),
    (15, DoubleThree, ANY),
    (15, FourThree, ANY),
    (15, ContinuousFours, 4..=4),
    (15, Defence, 3..=3),
    (15, Forbidden, 2..=2),
];

#[rustfmt::skip]
const QUOTAS: &[(Kind, usize)] = &[
    ((3, Finish, ANY), 16), ((3, Block, ANY), 16), ((3, Fork, ANY), 16), ((3, Four, ANY), 5),
    ((4, Finish, ANY), 6), ((4, Block, ANY), 6), ((4, Fork, ANY), 8),
    ((5, Fork, ANY), 45), ((5, StopFork, ANY), 23), ((5, Four, ANY), 30), ((5, Threats, ANY), 10),
    ((5, Defence, ANY), 15),
    ((6, Fork, ANY), 40), ((6, StopFork, ANY), 8), ((6, Four, ANY), 40), ((6, Threats, ANY), 25),
    ((9, OpenThree, ANY), 15), ((9, Fork, ANY), 8), ((9, FourThree, ANY), 25),
    ((9, DoubleThree, ANY), 12), ((9, ContinuousFours, ANY), 25),
    ((15, Finish, ANY), 15), ((15, Block, ANY), 20), ((15, OpenThree, ANY), 30), ((15, Fork, ANY), 25),
    ((15, Four, ANY), 55), ((15, FourThree, ANY), 100), ((15, DoubleThree, ANY), 45),
    ((15, Threats, ANY), 60), ((15, ContinuousFours, 4..=4), 80), ((15, ContinuousFours, 5..=6), 100),
    ((15, ContinuousFours, 7..=12), 19), ((15, Defence, 3..=3), 15), ((15, Defence, 4..=7), 15),
    ((15, Forbidden, 1..=2), 25), ((15, Forbidden, 3..=12), 45),
];

fn rules((side, theme, _): &Kind) -> Result<Rules> {
    let rule = if *theme == Forbidden { Rule::Renju } else { Rule::Freestyle };
    Ok(Rules::usual(Size::new(*side, *side)?).under(rule)?)
}

fn is_of(puzzle: &Puzzle, (side, theme, lengths): &Kind) -> bool {
    puzzle.game.rules().size().width() == *side
        && puzzle.theme == *theme
        && lengths.contains(&puzzle.goal.target().within)
}

/// The lesson on renju is about forcing X onto a forbidden cell.
fn teaches(puzzle: &Puzzle) -> bool {
    puzzle.theme != Forbidden
        || puzzle.game.to_move() == Mark::O && matches!(puzzle.goal, Goal::Win(_))
}

/// The puzzles to add to those that are known.
pub fn fill(mut puzzles: Vec<Puzzle>) -> Result<Vec<Puzzle>> {
    let known = puzzles.len();
    let mut forms =
        puzzles.iter().map(|puzzle| puzzle.game.board().as_freestyle().canonical()).collect();
    let mut boards = QUOTAS.iter().map(|(kind, _)| rules(kind)).collect::<Result<Vec<_>>>()?;
    boards.dedup();
    for board in boards {
        fill_board(board, &mut puzzles, &mut forms);
    }
    let mut new = puzzles.split_off(known);
    new.shuffle(&mut Xoshiro256PlusPlus::seed_from_u64(0));
    for (place, kind) in COURSE.iter().enumerate().skip(known) {
        let fitting =
            (place..new.len()).filter(|&index| is_of(&new[index], kind) && teaches(&new[index]));
        let plainest =
            fitting.min_by_key(|&index| (new[index].solutions.len(), new[index].difficulty));
        new.swap(place, plainest.ok_or_eyre("a lesson has no puzzle")?);
    }
    Ok(new)
}

/// A game gives at most one puzzle, so that no two are steps of the same win.
fn fill_board(board: Rules, puzzles: &mut Vec<Puzzle>, forms: &mut HashSet<Board>) {
    let lacking = |puzzles: &[Puzzle]| -> Vec<_> {
        let is_short = |(kind, quota): &&(Kind, usize)| {
            rules(kind).is_ok_and(|rules| rules == board)
                && puzzles.iter().filter(|puzzle| is_of(puzzle, kind)).count() < *quota
        };
        QUOTAS.iter().filter(is_short).map(|(kind, _)| kind).collect()
    };
    for first in (0..MOST_GAMES).step_by(GAMES_AT_ONCE as usize) {
        let wanted = lacking(puzzles);
        if wanted.is_empty() {
            return;
        }
        println!(
            "{board}, {first} games: {} puzzles, {} kinds lacking",
            puzzles.len(),
            wanted.len()
        );
        let is_wanted = |puzzle: &Puzzle| wanted.iter().any(|kind| is_of(puzzle, kind));
        let mined = (first..first + GAMES_AT_ONCE).into_par_iter().map(|seed| {
            let candidates = mine::candidates(board, seed).into_iter();
            candidates
                .filter(|puzzle| is_wanted(puzzle) && mine::is_good(puzzle))
                .collect::<Vec<_>>()
        });
        for game in mined.collect::<Vec<_>>() {
            let wanted = lacking(puzzles);
            let mut fitting =
                game.into_iter().filter(|puzzle| wanted.iter().any(|kind| is_of(puzzle, kind)));
            puzzles.extend(
                fitting.find(|puzzle| forms.insert(puzzle.game.board().as_freestyle().canonical())),
            );
        }
    }
    for kind in lacking(puzzles) {
        println!(
            "only {} of {kind:?}",
            puzzles.iter().filter(|puzzle| is_of(puzzle, kind)).count()
        );
    }
}
