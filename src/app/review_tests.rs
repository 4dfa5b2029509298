//! The coach and the review, as keys reach them.

use super::{testing::Driver, *};
use crate::{
    game::{
        Level,
        testing::{cell, game},
    },
    record::Reading,
};

/// O errs at move 2 and X at move 3. Then O throws the draw away at move 4, and loses.
const SEESAW: &str = "b2 b3 b1 a2 a1 c1 c3";

fn opened(moves: &str) -> Driver {
    let mut driver = Driver::on(Rules::CLASSIC);
    driver.app.open(Reading::of(game("3", 3, moves)), Seat::Person);
    driver.wait(1_000);
    driver
}

fn over(driver: &Driver) -> &GameOver {
    let Screen::GameOver(over) = &driver.app.screen else { panic!("the game is not over") };
    over
}

fn why(driver: &Driver) -> &Why {
    let Some(Overlay::Why(why)) = &driver.app.overlay else { panic!("no line is shown") };
    why
}

#[test]
fn the_first_jump_goes_to_the_turning_point_and_later_ones_go_in_order() {
    let mut driver = opened(SEESAW);
    assert_eq!(over(driver.press("←←←←←←…↑")).shown, 3);
    assert_eq!(over(driver.press("↑")).shown, 2);
    assert_eq!(over(driver.press("↑↑")).shown, 1);
    assert_eq!(over(driver.press("↓")).shown, 2);
}

#[test]
fn someone_who_beat_the_computer_sees_their_own_mistake_first() {
    let mut driver = Driver::on(Rules::CLASSIC);
    let easy = Seats::against(Seat::Computer(Level::EASY), Mark::X);
    driver.app.begin(Record::new(game("3", 3, SEESAW), easy), None);
    assert_eq!(over(driver.wait(1_000).press("↑…")).shown, 2);
}

#[test]
fn a_line_is_stepped_through_and_leaves_the_game_as_it_was() {
    let mut driver = Driver::on(Rules::CLASSIC);
    assert_eq!(driver.press("25819w").app.notice, Some(Notice::NothingToExplain));
    assert_eq!(driver.press("tw").app.notice, None);
    let line = why(driver.press("…w"));
    assert_eq!((line.variation().first(), line.shown), (cell("a3"), 3));
    assert_eq!(why(driver.wait(5_000).press("←←←")).shown, 1);
    assert_eq!(why(driver.press("→")).shown, 2);
    assert!(driver.press("⎋").app.overlay.is_none() && !driver.quit);
    assert_eq!(driver.moves(), "b2 b3 a1 c3");
}

#[test]
fn a_mistake_has_two_lines_and_a_missed_win_comes_first() {
    let mut driver = opened(SEESAW);
    assert_eq!(why(driver.press("↑…w")).kind(), LineKind::Punishment);
    assert_eq!(why(&driver).variation().first(), cell("a2"));
    assert_eq!(why(driver.wait(5_000).press("↓")).kind(), LineKind::Best);
    assert_eq!(why(driver.press("⎋↑w")).kind(), LineKind::Best);
}

#[test]
fn tips_and_values_are_about_the_position_under_review() {
    let mut driver = opened(SEESAW);
    let tip = over(driver.press("t…")).coach.given_tip().unwrap();
    assert_eq!(tip.variation.moves, [cell("c3")]);
    let coach = &over(driver.press("←v…")).coach;
    assert!(coach.given_tip().is_none());
    assert_eq!(coach.values.as_ref().unwrap().proofs.len(), 4);
}

#[test]
fn leaving_the_review_of_an_opened_game_costs_nothing() {
    for leave in ["n", "m", "n5m25"] {
        let mut driver = opened(SEESAW);
        driver.press("↑…↑").wait(1_000).press(leave);
        assert!(driver.app.can_go_back());
        let over = over(driver.press("b"));
        assert_eq!((over.session.game().moves().len(), over.shown), (7, 2));
        assert!(over.review.as_ref().unwrap().is_complete);
    }
}
