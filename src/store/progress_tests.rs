use std::fs;

use proptest::prelude::*;
use tempfile::TempDir;

use super::*;
use crate::{
    game::testing::{cases, game, mangled},
    puzzle::{Happening, Key, Progress, Puzzle},
};

/// With an id that only a later release could have.
const FORMAT_1: &str = include_str!("../../tests/format-1/puzzles.jsonl");

fn store_with(text: &str) -> (Store, PathBuf, TempDir) {
    let home = TempDir::new().unwrap();
    let path = home.path().join("tictactoe/puzzles.jsonl");
    fs::create_dir(home.path().join("tictactoe")).unwrap();
    fs::write(&path, text).unwrap();
    (Store::within(home.path(), home.path()), path, home)
}

fn day() -> chrono::NaiveDate {
    "2027-01-02".parse().unwrap()
}

fn solved(id: usize) -> Option<Happening> {
    Some(Happening::Tried { key: Key::Id(id), difficulty: 900, is_clean: true, day: day() })
}

fn figures(progress: &Progress) -> (u16, usize, usize) {
    (progress.rating(), progress.solved(), progress.streak(day()))
}

#[test]
fn format_1_is_written_and_read_whole() {
    let own = Puzzle::win_in(&game("3", 3, "b2 b3"), usize::MAX).unwrap();
    let (store, path, _home) = store_with("");
    for happening in [
        solved(20),
        Some(Happening::Tried {
            key: Key::Id(60_000),
            difficulty: 700,
            is_clean: false,
            day: day(),
        }),
        Some(Happening::Daily(day())),
        Some(Happening::SkippedCourse),
        Some(Happening::Found(own.clone().into())),
    ] {
        store.progress(happening).unwrap();
    }
    let read = |text: &str| store_with(text).0.progress(None).unwrap();
    for progress in [read(&fs::read_to_string(path).unwrap()), read(FORMAT_1)] {
        assert_eq!(figures(&progress), (780, 1, 1));
        assert_eq!(progress.puzzle(Key::Own(0)).unwrap().solutions, own.solutions);
        assert_eq!(progress.next(day().succ_opt().unwrap(), &[]), Key::Own(0));
    }
}

#[test]
fn a_kill_at_any_byte_loses_only_the_line_being_written() {
    let (store, path, _home) = store_with("");
    for length in 0..FORMAT_1.len() {
        fs::write(&path, &FORMAT_1[..length]).unwrap();
        store.progress(solved(30)).unwrap();
        let first_is_whole = length >= FORMAT_1.find('\n').unwrap();
        assert_eq!(store.progress(None).unwrap().solved(), 1 + usize::from(first_is_whole));
    }
}

#[test]
fn two_windows_keep_each_others_progress() {
    let (store, _, _home) = store_with("");
    std::thread::scope(|scope| {
        for first in [100, 200] {
            let store = &store;
            scope.spawn(move || (first..first + 40).for_each(|id| _ = store.progress(solved(id))));
        }
    });
    assert_eq!(store.progress(None).unwrap().solved(), 80);
}

#[test]
fn a_newer_file_is_left_as_it_is() {
    let text = FORMAT_1.replace("\"version\":1", "\"version\":2");
    let (store, path, _home) = store_with(&text);
    assert!(store.progress(solved(30)).is_err());
    assert_eq!(fs::read_to_string(path).unwrap(), text);
}

proptest! {
    #![proptest_config(cases(1_000))]

    #[test]
    fn mangled_progress_is_refused_or_leads_to_a_puzzle_that_can_be_played(text in mangled(&[FORMAT_1])) {
        let (store, _, _home) = store_with(&text);
        if let Ok(progress) = store.progress(None) {
            let puzzle = progress.puzzle(progress.next(day(), &[]));
            prop_assert!(puzzle.is_some_and(|puzzle| !puzzle.game.is_over()));
        }
    }
}
