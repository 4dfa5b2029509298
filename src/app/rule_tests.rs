//! Renju and Swap2, as keys reach them.

use super::{keys::Context, testing::Driver, *};
use crate::{
    game::{Duty, Foul, IllegalMove, Level, Opening, Rule, testing::cell},
    record::{Given, sgf},
};

fn swap2(first: First) -> Driver {
    let rules = Rules::GOMOKU.opened_by(Opening::Swap2);
    Driver::new(Settings { rules, first, level: Level::HARD, ..Settings::default() })
}

fn session(driver: &Driver) -> &Session {
    let session = driver.app.session().unwrap();
    // Whatever the step, the file holds it.
    if let Some(saved) = driver.saves.get(&session.id()) {
        let read = sgf::parse(&saved.to_string(), Given::default()).unwrap();
        assert_eq!(&read.game, session.game());
    }
    session
}

fn users_mark(driver: &Driver) -> Mark {
    session(driver).seats().mark(Player::One)
}

#[test]
fn a_forbidden_move_costs_a_person_no_turn() {
    let mut driver = Driver::on(Rules::GOMOKU.under(Rule::Renju).unwrap());
    let before = driver.press("2:g8 a1 i8 c1 h7 e1 h9 g1⏎").moves();
    let refusal = Notice::Refused(IllegalMove::Forbidden(cell("h8"), Foul::DoubleThree).into());
    assert_eq!(driver.press(":h8⏎").app.notice, Some(refusal.clone()));
    std::assert_matches!(driver.press(":o15 o14 h8⏎").app.notice, Some(Notice::BadList(_)));
    assert_eq!(driver.moves(), before);
    assert_eq!(driver.press("a:h8⏎").app.notice, Some(refusal));
}

#[test]
fn the_computer_takes_the_better_side_of_an_offer() {
    for (offer, users) in [("h8 a1 i8", Mark::O), ("a1 h8 o15", Mark::X)] {
        let mut driver = swap2(First::You);
        assert_eq!(users_mark(driver.press(&format!("1:{offer}⏎…"))), users, "{offer}");
        assert!(!session(&driver).is_computers_turn() && session(&driver).game().duty().is_none());
        assert_eq!(driver.press("u").app.notice, Some(Notice::ChoiceStands));
    }
}

#[test]
fn the_user_answers_the_computers_offer_in_any_of_three_ways() {
    for (keys, users, moves) in [("1…", Mark::X, 4), ("→⏎…", Mark::O, 3)] {
        let mut driver = swap2(First::Computer);
        assert_eq!(driver.press("1…").app.context(), Context::Sides);
        assert_eq!(users_mark(driver.press(keys)), users);
        assert_eq!(session(&driver).game().moves().len(), moves);
    }
    let mut driver = swap2(First::Computer);
    assert_eq!(session(driver.press("1…3:a15⏎")).persons_duty(), Some(Duty::Place(1)));
    assert_eq!(driver.press("s").app.notice, Some(Notice::ChooseFirst));
    assert_eq!(session(driver.press("u")).persons_duty(), Some(Duty::Place(2)));
    assert_eq!(driver.press("u").app.context(), Context::Sides);
    assert_eq!(session(driver.press("3t…⏎t…⏎…")).game().prescribed(), 5);
}

#[test]
fn friends_are_led_through_every_step() {
    let mut driver = swap2(First::You);
    assert_eq!(driver.press("2:h8 i9 j10 k11⏎").app.notice, Some(Notice::ChooseFirst));
    assert_eq!(session(driver.press(":h8 i9⏎")).game().prescribed(), 2);
    assert_eq!(session(driver.press(":j10⏎⏎3:a1 b1⏎")).game().actor(), Mark::X);
    assert_eq!(users_mark(driver.press("32")), Mark::O);
    assert_eq!(
        (driver.app.context(), session(&driver).game().to_move()),
        (Context::Playing, Mark::O)
    );
}
