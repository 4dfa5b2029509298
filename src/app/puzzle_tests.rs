//! Puzzles, as keys reach them.

use super::{testing::Driver, *};
use crate::{
    engine::{Goal, Judgement},
    game::Cell,
    puzzle::{Key, Theme, collection},
};

fn at(wanted: Wanted) -> Driver {
    let mut driver = Driver::on(Rules::CLASSIC);
    driver.app.ask_for_puzzle(wanted);
    driver.wait(0).press("…");
    driver
}

/// The first rated puzzle of a theme on a board.
fn themed(theme: Theme, rules: Rules) -> Driver {
    let mut rated = collection::all().skip(collection::LESSONS);
    let found = rated.find(|(_, puzzle)| puzzle.theme == theme && puzzle.game.rules() == rules);
    at(Wanted::Id(found.unwrap().0))
}

fn attempt(driver: &Driver) -> &Attempt {
    driver.app.puzzles.attempt.as_ref().unwrap()
}

fn play(driver: &mut Driver, cell: Cell) {
    driver.press(&format!(":{cell}⏎…"));
}

/// Takes the last of the right moves each time, so not the one that a hint gives.
fn solve(driver: &mut Driver) {
    while attempt(driver).phase != Phase::Solved {
        let Attempt { game, goal, .. } = attempt(driver);
        let limits = crate::engine::Limits::nodes(u64::MAX);
        play(driver, goal.solutions(game, usize::MAX, &limits).unwrap().pop().unwrap());
    }
}

fn a_wrong_move(driver: &Driver) -> Cell {
    let Attempt { game, puzzle, .. } = attempt(driver);
    game.legal_moves().find(|cell| !puzzle.solutions.contains(cell)).unwrap()
}

#[test]
fn the_course_is_solved_in_order_and_moves_no_rating() {
    let mut driver = Driver::on(Rules::CLASSIC);
    driver.press("p…");
    for number in 1..=collection::LESSONS {
        assert_eq!(attempt(&driver).key, Key::Id(number));
        solve(&mut driver);
        let Attempt { game, puzzle, .. } = attempt(&driver);
        if let Goal::Win(target) = puzzle.goal {
            assert_eq!(game.outcome().unwrap().winner(), Some(puzzle.game.to_move()));
            assert_eq!(
                game.moves().len() - puzzle.game.moves().len() + 1,
                2 * usize::from(target.within)
            );
        }
        driver.press("⏎…");
    }
    assert_eq!((driver.progress.solved(), driver.progress.rating()), (collection::LESSONS, 800));
    assert!(attempt(&driver).key.lesson().is_none() && driver.saves.is_empty());
}

#[test]
fn a_wrong_move_is_refuted_costs_once_and_can_be_tried_again() {
    let mut driver = themed(Theme::Block, Rules::CLASSIC);
    let wrong = a_wrong_move(&driver);
    play(&mut driver, wrong);
    std::assert_matches!(attempt(&driver).phase, Phase::Missed(_, Judgement::Refuted(_)));
    assert_eq!(attempt(&driver).trial(), [wrong, attempt(&driver).puzzle.solutions[0]]);
    let rating = driver.progress.rating();
    assert!(rating < 800 && driver.press("w").app.shows_line());
    play(driver.press("w⏎"), wrong);
    solve(&mut driver);
    assert_eq!((driver.progress.rating(), driver.progress.solved()), (rating, 0));
}

#[test]
fn a_slower_win_is_no_failure() {
    let slower = collection::all().skip(collection::LESSONS).take(200).find_map(|(id, puzzle)| {
        let Goal::Win(target) = puzzle.goal else { return None };
        let longer = Goal::Win(crate::engine::Target { within: target.within + 1, ..target });
        let moves = longer.solutions(&puzzle.game, 99, &crate::engine::Limits::nodes(2_000))?;
        Some((id, moves.into_iter().find(|cell| !puzzle.solutions.contains(cell))?))
    });
    let (id, cell) = slower.unwrap();
    let mut driver = at(Wanted::Id(id));
    play(&mut driver, cell);
    std::assert_matches!(attempt(&driver).phase, Phase::Missed(_, Judgement::OtherWin(_)));
    solve(&mut driver);
    assert!(driver.progress.rating() > 800);
}

#[test]
fn hints_come_in_steps_and_only_the_theme_is_free() {
    let mut driver = themed(Theme::FourThree, Rules::GOMOKU);
    solve(driver.press("t…"));
    assert_eq!(attempt(&driver).is_clean, Some(true));

    for theme in [Theme::FourThree, Theme::Defence] {
        let mut driver = themed(theme, Rules::GOMOKU);
        let Attempt { cursor, puzzle, is_clean, .. } = attempt(driver.press("tt…"));
        assert!(puzzle.solutions.contains(cursor) && *is_clean == Some(false));
        let Some(Overlay::Why(why)) = &driver.press("t…").app.overlay else { panic!("no line") };
        assert!(why.start.followed_by(why.moves()).winning_line().is_some());
    }
}

#[test]
fn keys_that_run_ahead_of_a_puzzle_or_a_verdict_wait_for_it() {
    let solution = collection::get(1).unwrap().solutions[0];
    let mut driver = Driver::on(Rules::CLASSIC);
    driver.press(&format!("p:{solution}⏎n‥‥‥"));
    assert_eq!((attempt(&driver).key, driver.progress.solved()), (Key::Id(2), 1));
    // A disk that never answers keeps nobody in.
    assert!(driver.press("nq").wait(400).quit);
}

#[test]
fn the_puzzle_of_the_day_starts_a_streak() {
    let mut driver = at(Wanted::Next);
    solve(driver.press("d…"));
    assert_eq!(driver.progress.streak(driver.app.puzzles.today), 1);
}

#[test]
fn a_solved_puzzle_goes_to_the_analysis_board_and_back() {
    let mut driver = themed(Theme::Fork, Rules::CLASSIC);
    let start = attempt(&driver).game.clone();
    solve(&mut driver);
    assert_eq!(driver.press("a").app.position(), Some(&start));
    assert_eq!(driver.press("a").app.context(), Context::Solved);
    assert_eq!(driver.press("m").app.context(), Context::Menu);
}

#[test]
fn a_win_that_was_missed_in_a_reviewed_game_becomes_the_next_puzzle_once() {
    let mut driver = Driver::on(Rules::CLASSIC);
    for _ in 0..2 {
        driver.press("m2:b2 b3 b1 a2 a1 c1 c3⏎…↑………");
    }
    let Attempt { key, game, puzzle, .. } = attempt(driver.press("mp…"));
    assert!(*key == Key::Own(0) && game.moves().len() == 2 && puzzle.is_proved());
    assert_eq!(driver.progress.puzzle(Key::Own(1)), None);
}

#[test]
fn without_storage_progress_lasts_for_the_run() {
    let mut driver = Driver::on(Rules::CLASSIC);
    driver.press("ps");
    for _ in 0..3 {
        driver.send(Event::Stored(Stored::Progress(None, Default::default())));
    }
    assert_eq!(attempt(&driver).key.lesson(), None);
}
