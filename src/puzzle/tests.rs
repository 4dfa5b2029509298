use std::collections::HashSet;

use chrono::NaiveDate;
use rand::seq::IndexedRandom;
use strum::VariantArray;

use super::{collection::LESSONS, *};
use crate::game::testing::rng;

fn day(number: u32) -> NaiveDate {
    NaiveDate::from_ymd_opt(2027, 1, number).unwrap()
}

fn tried(progress: &mut Progress, key: Key, is_clean: bool) {
    let difficulty = progress.puzzle(key).unwrap().difficulty;
    progress.add(Happening::Tried { key, difficulty, is_clean, day: day(2) });
}

#[test]
fn the_collection_is_large_varied_and_distinct_under_symmetry() {
    let puzzles: Vec<_> = collection::all().map(|(_, puzzle)| puzzle).collect();
    let forms: HashSet<_> =
        puzzles.iter().map(|puzzle| puzzle.game.board().as_freestyle().canonical()).collect();
    assert!(puzzles.len() > 1_000 + LESSONS && forms.len() == puzzles.len());
    assert!(
        Theme::VARIANTS.iter().all(|&theme| puzzles.iter().any(|puzzle| puzzle.theme == theme))
    );
    let bytes: Vec<_> =
        puzzles.iter().flat_map(|puzzle| collection::encode(puzzle).unwrap()).collect();
    assert!(bytes == collection::BYTES);
}

#[test]
fn the_course_and_a_sample_of_the_rest_are_proved() {
    let rest: Vec<_> = (LESSONS + 1..=collection::count()).collect();
    for id in (1..=LESSONS).chain(rest.sample(&mut rng(1), 60).copied()) {
        assert!(collection::get(id).unwrap().is_proved(), "puzzle {id}");
    }
    let mut wrong = collection::get(1).unwrap();
    wrong.solutions = wrong.game.legal_moves().collect();
    assert!(!wrong.is_proved());
}

#[test]
fn each_day_has_its_own_puzzle() {
    let ids: HashSet<_> = day(1).iter_days().take(997).map(collection::daily).collect();
    assert!(ids.len() == 997 && ids.iter().all(|&id| id > LESSONS && id <= collection::count()));
}

#[test]
fn the_course_comes_first_and_the_rating_then_finds_the_players_strength() {
    for strength in [600, 1_700] {
        let mut progress = Progress::default();
        for number in 1..=LESSONS + 60 {
            let key = progress.next(day(2), &[]);
            assert!(number > LESSONS || key == Key::Id(number));
            let is_clean =
                number <= LESSONS || progress.puzzle(key).unwrap().difficulty <= strength;
            tried(&mut progress, key, is_clean);
        }
        assert!(progress.rating().abs_diff(strength) < 200, "{}", progress.rating());
    }
}

#[test]
fn a_failed_puzzle_returns_later_and_only_its_first_try_is_rated() {
    let (mut progress, failed) = (Progress::default(), Key::Id(100));
    tried(&mut progress, failed, false);
    let rating = progress.rating();
    assert!(rating < 800 && progress.next(day(3), &[]) == failed);
    for _ in 0..5 {
        let key = progress.next(day(2), &[]);
        assert_ne!(key, failed);
        tried(&mut progress, key, true);
    }
    assert_eq!(progress.next(day(2), &[]), failed);
    tried(&mut progress, failed, true);
    assert!(progress.rating() == rating && progress.next(day(3), &[]) != failed);
}

#[test]
fn a_streak_lasts_until_a_whole_day_is_missed() {
    let mut progress = Progress::default();
    [1, 3, 4].into_iter().for_each(|number| progress.add(Happening::Daily(day(number))));
    assert_eq!([4, 5, 6].map(|number| progress.streak(day(number))), [2, 2, 0]);
}
