use super::{testing::Driver, *};
use crate::{
    game::Level,
    game::{
        IllegalMove,
        testing::{cell, game},
    },
    protocol::RivalError,
    store::{Setting, StoreError},
};

/// Two players; X wins on the diagonal after O's second-move mistake.
const X_WINS: &str = "25873149";

fn classic() -> Driver {
    Driver::on(Rules::CLASSIC)
}

fn counts(driver: &Driver) -> [u32; 3] {
    [Winner::Home, Winner::Nobody, Winner::Away].map(|winner| driver.app.score().count(winner))
}

#[test]
fn the_states_follow_one_another() {
    let mut driver = classic();
    assert_eq!(driver.press("7").app.notice, Some(Notice::WrongChoice));
    assert!(matches!(driver.press("2").app.screen, Screen::Playing(_)));
    assert!(matches!(driver.press(&X_WINS[1..]).app.screen, Screen::GameOver(_)));
    assert!(matches!(driver.press("u").app.screen, Screen::Playing(_)));
    assert!(matches!(driver.press("m").app.screen, Screen::Menu(_)));
    assert!(!driver.quit && driver.press("3").quit);
}

#[test]
fn esc_closes_a_box_before_it_quits_and_q_is_a_column_in_the_prompt() {
    assert!(
        !classic().press("?⎋g⎋2:⎋").quit
            && classic().press("?⎋⎋").quit
            && classic().press("?q").quit
    );
    let mut driver = Driver::on(Rules::usual("19".parse().unwrap()));
    assert_eq!(driver.press("2:q3⏎").moves(), "q3");
    driver.send(Event::Paste("q".into()));
    assert!(!driver.quit);
}

#[test]
fn the_cursor_starts_in_the_centre_and_stops_at_the_edges() {
    assert_eq!(classic().press("2⏎←←←↑↑ lllj⏎:1 2⏎:1,1⏎").moves(), "b2 a3 c2 b1 a1");
}

#[test]
fn a_refused_move_costs_no_turn() {
    let mut driver = classic();
    assert_eq!(
        driver.press("255").app.notice,
        Some(Notice::Refused(IllegalMove::Taken(cell("b2")).into()))
    );
    for typed in ["d4", "0 0", "-1 2", "99999999999999999999 1", "abc", "a1 b2"] {
        driver.press(&format!(":{typed}⏎"));
        assert!(driver.app.notice.is_some() && driver.app.overlay.is_none(), "{typed}");
        assert_eq!(driver.moves(), "b2");
    }
}

#[test]
fn a_pasted_list_is_played_only_between_friends() {
    for (start, moves) in [("2:", "b2 a1 c3"), ("1:", "")] {
        let mut driver = classic();
        driver.press(start).send(Event::Paste("1. B2 a1\r\n2. c3\n".into()));
        assert_eq!(driver.press("⏎").moves(), moves);
    }
}

#[test]
fn a_result_counts_once_and_goes_with_its_move() {
    let mut driver = classic();
    assert_eq!(counts(driver.press(X_WINS).press("99 ")), [1, 0, 0]);
    assert_eq!(counts(driver.press("u")), [0, 0, 0]);
    assert_eq!(counts(driver.press("r⏎⏎m2")), [1, 0, 0]);
    assert_eq!(driver.app.score().last, Some(Winner::Home));
    assert_eq!(counts(driver.press("m1")), [0, 0, 0]);
}

#[test]
fn undo_and_redo_go_by_the_users_turns() {
    let mut driver = classic();
    let played = driver.press("15…").moves();
    assert_eq!(driver.press("u").moves(), "");
    assert_eq!((driver.press("r").moves(), &driver.job), (played, &None));
    let mut driver = Driver::new(Settings { first: First::Computer, ..Settings::default() });
    assert_eq!(driver.press("1…u").app.notice, Some(Notice::NothingToUndo));
}

#[test]
fn the_first_move_alternates() {
    let mut driver = Driver::new(Settings { first: First::Alternate, ..Settings::default() });
    assert_eq!(["1", "n", "m1"].map(|keys| driver.press(keys).job.is_some()), [false, true, false]);
}

#[test]
fn keys_work_while_the_engine_is_silent_and_its_late_reply_is_dropped() {
    let mut driver = classic();
    let late = driver.press("15").answers();
    assert_eq!(driver.press("1").app.notice, Some(Notice::NotYourTurn));
    assert_eq!(driver.press("←").app.session().unwrap().cursor, cell("a2"));
    driver.press("u5");
    late.into_iter().for_each(|answer| driver.send(answer));
    assert!(driver.moves() == "b2" && driver.job.is_some());
    assert!(driver.press("n").job.is_none() && driver.press("5q").quit);
}

#[test]
fn a_rivals_fault_keeps_the_game_and_enter_asks_again() {
    let mut driver = classic();
    driver.app.rival = Some("rival".into());
    let ticket = driver.press("15").job.as_ref().unwrap().ticket;
    driver.send(Event::Answer(ticket, Answer::Move(Err(RivalError::Crashed))));
    assert!(driver.job.is_none() && driver.moves() == "b2");
    assert_eq!(
        driver.press("⏎").job.as_ref().unwrap().question,
        Question::Move(Opponent::Rival(Mark::O))
    );
}

#[test]
fn the_menu_stores_only_what_it_changes() {
    let mut driver = Driver::new(Settings { level: Level::Hard, ..Settings::default() });
    driver.press("↓↓↓↓←→→→→↓↓←");
    assert_eq!(driver.app.settings.rules, game("7x3", 4, "").rules());
    let remembered = |request: &Request| matches!(request, Request::Remember(Setting::Rules(_)));
    assert_eq!(driver.requests[1..].iter().map(remembered).collect::<Vec<_>>(), [true; 5]);
}

#[test]
fn an_opened_game_is_saved_only_once_a_move_is_made() {
    let mut driver = classic();
    driver.app.open(game("3", 3, "a1 a2 b2 c2 c3"));
    assert_eq!(counts(&driver), [0; 3]);
    assert!(driver.press("uur").saves.is_empty());
    assert_eq!(driver.press("2").saves[&1].game, game("3", 3, "a1 a2 b2 c2 b1"));
}

#[test]
fn a_tip_moves_the_cursor_and_the_next_move_ends_it() {
    let mut driver = classic();
    assert_eq!(driver.press("2142t…⏎").moves(), "a1 a2 b1 c1");
    assert!(driver.press("t").job.is_some() && driver.press("9").job.is_none());
}

#[test]
fn the_review_waits_to_be_asked_and_playing_on_leaves_the_game_intact() {
    let mut driver = classic();
    assert!(driver.press(X_WINS).job.is_none());
    let Screen::GameOver(over) = &driver.press("↑…").app.screen else { panic!() };
    assert_eq!((over.shown, over.mistake().unwrap().ply), (1, 1));
    assert_eq!(driver.press("p1").moves(), "b2 a1");
    assert!(driver.saves[&1].game.is_over() && driver.saves.len() == 2);
}

#[test]
fn a_trouble_with_storage_is_told_once() {
    let mut driver = classic();
    let shown = ["25", "1", "2", "3"].map(|keys| {
        driver.press(keys).send(Event::Stored(Stored::Failed(
            Trouble::Saving,
            StoreError::at("x".as_ref(), "full"),
        )));
        driver.app.warnings.shown().count()
    });
    assert_eq!(shown, [1, 1, 0, 0]);
}
