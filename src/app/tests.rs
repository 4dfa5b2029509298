use super::{testing::Driver, *};
use crate::{
    game::{
        IllegalMove, Level, Outcome, Turn, WinBy,
        testing::{cell, game},
    },
    protocol::RivalError,
    record::Reading,
    settings::Setting,
    store::{Cause, Entry, SavedGame, StoreError},
};

/// Two players; X wins on the diagonal after O's second-move mistake.
const X_WINS: &str = "25873149";

fn classic() -> Driver {
    Driver::on(Rules::CLASSIC)
}

fn counts(driver: &Driver) -> [usize; 3] {
    let [one, two] = Player::BOTH.map(Winner::Player);
    [one, Winner::Nobody, two].map(|winner| driver.app.score.count(winner))
}

fn paste(text: &str) -> Event {
    Event::Input(Input::Paste(text.into()))
}

fn opened(game: Game, opponent: Seat) -> Driver {
    let mut driver = classic();
    driver.app.open(Reading::of(game), opponent);
    driver.wait(0);
    driver
}

/// Delivers a move of our choosing as the computer's.
fn reply<'a>(driver: &'a mut Driver, name: &str) -> &'a mut Driver {
    let ticket = driver.job.as_ref().unwrap().ticket;
    driver.send(Event::Answer(ticket, Answer::Move(Ok(Turn::Move(cell(name))))))
}

/// The user has a1 and b1 against the computer's a2 and b2, and is to move.
fn one_from_winning() -> Driver {
    let mut driver = classic();
    reply(driver.press("11"), "a2").wait(1_000);
    reply(driver.press("2"), "b2").wait(1_000).wait(1_000);
    driver
}

fn is_over(driver: &Driver) -> bool {
    matches!(driver.app.screen, Screen::GameOver(_))
}

#[test]
fn the_states_follow_one_another() {
    let mut driver = classic();
    assert_eq!(driver.press("7").app.notice, Some(Notice::WrongChoice));
    std::assert_matches!(driver.press("2").app.screen, Screen::Playing(_));
    std::assert_matches!(driver.press(&X_WINS[1..]).app.screen, Screen::GameOver(_));
    std::assert_matches!(driver.press("u").app.screen, Screen::Playing(_));
    std::assert_matches!(driver.press("m").app.screen, Screen::Menu(_));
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
    driver.send(paste("q"));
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
fn a_pasted_list_is_played_for_both_sides_and_the_computer_goes_on_from_it() {
    for (start, thinks) in [("2:", false), ("1:", true)] {
        let mut driver = classic();
        driver.press(start).send(paste("1. B2 a1\r\n2. c3\n"));
        assert_eq!(driver.press("⏎").moves(), "b2 a1 c3");
        assert_eq!((driver.job.is_some(), driver.saves[&1].practice), (thinks, thinks));
    }
}

#[test]
fn a_result_counts_once_and_goes_with_its_move() {
    let mut driver = classic();
    assert_eq!(counts(driver.press(X_WINS).press("99 ")), [1, 0, 0]);
    assert_eq!(counts(driver.press("u")), [0, 0, 0]);
    assert_eq!(counts(driver.press("r⏎⏎m2")), [1, 0, 0]);
    assert_eq!(driver.app.score.last(), Some(Winner::Player(Player::One)));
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
    assert_eq!(driver.press("1").wait(400).app.notice, Some(Notice::NotYourTurn));
    assert_eq!(driver.press("←").app.session().unwrap().cursor, cell("a2"));
    driver.press("u5");
    for answer in late {
        driver.send(answer).wait(1_000);
    }
    assert!(driver.moves() == "b2" && driver.job.is_some());
    assert!(driver.press("n").job.is_none() && driver.press("5q").quit);
}

#[test]
fn a_rivals_fault_keeps_the_game_and_enter_asks_again() {
    let mut driver = classic();
    driver.app.rival = Some("rival".into());
    let ticket = driver.press("15").job.as_ref().unwrap().ticket;
    driver.send(Event::Answer(ticket, Answer::Move(Err(RivalError::Hung))));
    assert!(driver.job.is_none() && driver.moves() == "b2");
    assert_eq!(driver.press("⏎").job.as_ref().unwrap().question, Question::Move(Seat::Engine));
}

#[test]
fn the_menu_stores_only_what_it_changes() {
    let mut driver = Driver::new(Settings { level: Level::HARD, ..Settings::default() });
    driver.press("↓↓↓←↓←→→→→↓↓←");
    assert_eq!(driver.app.settings.rules, game("7x3", 4, "").rules());
    let remembered = |request: &Request| matches!(request, Request::Remember(Setting::Rules(_)));
    assert_eq!(driver.requests[1..].iter().map(remembered).collect::<Vec<_>>(), [true; 6]);
}

#[test]
fn an_opened_game_is_saved_only_once_a_move_is_made() {
    let mut driver = opened(game("3", 3, "a1 a2 b2 c2 c3"), Seat::Person);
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
    assert!(driver.press(X_WINS).review_job.is_none());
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
            StoreError::at("x".as_ref(), Cause::ReadOnly),
        )));
        driver.app.warnings.shown().count()
    });
    assert_eq!(shown, [1, 1, 0, 0]);
}

#[test]
fn a_result_goes_with_its_move_even_in_a_game_that_was_opened_again() {
    let mut driver = classic();
    driver.press(X_WINS).send(Event::Stored(Stored::Saved(1, "game".into())));
    let record = driver.saves[&1].clone();
    for (path, after_undo) in [("another", [1, 0, 0]), ("game", [0, 0, 0])] {
        let saved = SavedGame {
            reading: Reading::of(record.game.clone()),
            path: path.into(),
            origin: None,
        };
        driver.press("m").send(Event::Stored(Stored::Loaded(Some(saved.into()))));
        assert_eq!((counts(&driver), counts(driver.press("u"))), ([1, 0, 0], after_undo));
    }
    assert_eq!(counts(driver.press("r")), [1, 0, 0]);
}

#[test]
fn a_move_that_the_game_refuses_is_a_fault_and_not_a_wait() {
    let mut driver = classic();
    let Screen::Playing(playing) = &reply(driver.press("15"), "b2").app.screen else { panic!() };
    assert_eq!(playing.fault, Some(RivalError::Illegal("b2".into())));
}

#[test]
fn resigning_asks_first_and_can_be_taken_back() {
    let mut driver = classic();
    assert!(!is_over(driver.press("15…xnx⎋")) && !driver.quit);
    let resigned = Some(Outcome::Win(Mark::O, WinBy::Resignation));
    assert_eq!(driver.press("xy").saves[&1].game.outcome(), resigned);
    let moves = driver.moves();
    assert_eq!((counts(&driver), counts(driver.press("u"))), ([0, 0, 1], [0; 3]));
    assert_eq!(driver.moves(), moves);
    assert_eq!(driver.press("r").saves[&1].game.outcome(), resigned);
    assert_eq!(driver.press("p").moves(), moves);
}

#[test]
fn after_a_change_of_sides_the_computer_moves_and_the_win_is_whose_seat_made_it() {
    let mut driver = one_from_winning();
    assert_eq!(counts(reply(driver.press("s"), "c1").wait(1_000)), [0, 0, 1]);
    assert_eq!(driver.saves[&1].seats, Seats::against(Seat::Computer(Level::RANDOM), Mark::O));
    assert_eq!(classic().press("2s").app.notice, Some(Notice::NoComputer));
}

#[test]
fn an_opened_game_is_played_on_against_a_level_from_the_side_to_move() {
    let mut resigned = game("3", 3, "b2");
    resigned.resign(Mark::O);
    assert!(is_over(&opened(resigned.clone(), Seat::Person)));
    let mut driver = opened(resigned, Seat::Computer(Level::HARD));
    assert!(driver.job.is_none() && driver.press("1…").moves().len() == "b2 a1 c3".len());
    assert_eq!(driver.saves[&1].seats.of(Mark::X), Seat::Computer(Level::HARD));
}

#[test]
fn the_computers_move_waits_a_third_of_a_second_and_then_nothing_runs() {
    let mut driver = classic();
    assert_eq!(driver.press("15‥").wait(320).moves(), "b2");
    assert_eq!(driver.app.wake_at(), Some(Duration::from_millis(330)));
    assert!(driver.wait(10).moves().len() > 2 && driver.app.pace.landing().is_some());
    assert_eq!(driver.wait(300).app.wake_at(), None);

    let mut driver = Driver::new(Settings { animate: false, ..Settings::default() });
    assert!(driver.press("15‥").moves().len() > 2 && driver.app.wake_at().is_none());
}

#[test]
fn a_key_ends_the_pause_and_counts_even_if_it_comes_before_the_reply() {
    let mut driver = classic();
    assert_eq!(reply(driver.press("15"), "a1").press("9").moves(), "b2 a1 c3");
    assert_eq!(reply(driver.press("7←"), "c1").moves(), "b2 a1 c3 c1 a3");
    assert_eq!((driver.app.pace.landing(), &driver.app.notice), (None, &None));
}

#[test]
fn a_double_press_does_not_skip_the_result() {
    let mut driver = one_from_winning();
    assert!(driver.press("→⏎").app.pace.sweep().is_some());
    assert!(is_over(driver.wait(200).press("⏎")) && driver.app.wake_at().is_none());
    assert!(!is_over(driver.wait(400).press("⏎")));
    assert!(!is_over(one_from_winning().press("3⏎")));

    let mut driver = one_from_winning();
    assert!(is_over(reply(driver.press("7"), "c2").press("⏎")));
}

#[test]
fn beating_a_level_offers_the_next() {
    let mut driver = one_from_winning();
    let seats = driver.press("3+").app.session().unwrap().seats();
    assert_eq!(seats.opponent(), Seat::Computer(Level::EASY));
    assert_eq!(driver.requests.last(), Some(&Request::Remember(Setting::Level(Level::EASY))));
    assert!(is_over(driver.press("xy+")) && is_over(classic().press(X_WINS).press("+")));
}

#[test]
fn a_win_with_help_is_practice_but_looking_back_at_one_is_not() {
    for (keys, practice) in
        [("3", false), ("3uurr", false), ("t3", true), ("v3", true), ("ur3", true), ("ss3", true)]
    {
        let mut driver = one_from_winning();
        assert!(is_over(driver.press(keys)), "{keys}");
        assert_eq!(driver.saves[&1].practice, practice, "{keys}");
    }
    assert!(one_from_winning().press("3p3").saves[&2].practice);
}

#[test]
fn the_record_is_kept_for_each_board_and_level() {
    let entry = |rules, level, winner, practice| Entry {
        path: "game".into(),
        saved: Default::default(),
        summary: crate::record::Summary {
            rules,
            outcome: Some(Outcome::Win(winner, WinBy::Line)),
            seats: Seats::against(Seat::Computer(level), Mark::O),
            practice,
            date: None,
            is_analysis: false,
        },
    };
    let entries = vec![
        entry(Rules::GOMOKU, Level::EASY, Mark::O, false),
        entry(Rules::CLASSIC, Level::HARD, Mark::X, true),
        entry(Rules::CLASSIC, Level::EASY, Mark::O, true),
        entry(Rules::CLASSIC, Level::EASY, Mark::O, false),
    ];
    let mut driver = classic();
    driver.press("g").send(Event::Stored(Stored::Listed(entries)));
    let Some(Overlay::Games(games)) = &driver.app.overlay else { panic!() };
    let rows: Vec<_> =
        games.records.iter().map(|row| (row.level, row.won, row.lost, row.practice)).collect();
    assert_eq!(rows, [(Level::EASY, 1, 0, 1), (Level::HARD, 0, 1, 0), (Level::EASY, 1, 0, 0)]);
}

#[test]
fn arrows_and_enter_meant_for_the_board_do_not_skip_a_loss() {
    let mut driver = one_from_winning();
    reply(driver.press("↑↑⏎"), "c2");
    for key in ["→", "←", "⏎"] {
        assert!(is_over(driver.wait(130).press(key)));
    }
}

#[test]
fn resigning_or_changing_sides_leaves_undone_moves_in_their_game() {
    for keys in ["xy", "s…"] {
        let mut driver = one_from_winning();
        driver.press("3uuu").press(keys);
        assert_eq!((driver.saves[&1].game.undone().count(), driver.saves.len()), (5, 2));
    }
}
