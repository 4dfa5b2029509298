//! The analysis board, as keys and pastes reach it.

use super::{keys::Context, testing::Driver, *};
use crate::{
    game::{Level, Mark, Tree, testing::cell},
    record::{self, Given},
    text::listed,
};

const RECORD: &str = "(;SZ[3]PB[Ada]C[start];B[bb](;W[aa]C[solid];B[cc])(;W[ba]C[loses]))";

fn opened(text: &str) -> Driver {
    let mut driver = Driver::on(Rules::CLASSIC);
    let games = record::read_text(text, Given::default()).unwrap();
    driver.app.open_file("games.sgf".into(), games, Seat::Person);
    driver
}

fn board(driver: &Driver) -> &AnalysisBoard {
    driver.app.analysis.as_ref().expect("the analysis board is open")
}

/// The moves of the one study that has been saved, as SGF writes them.
fn saved(driver: &Driver) -> String {
    let [study] = Vec::from_iter(driver.studies.values())[..] else { panic!("not one study") };
    study.to_string().split_once('\n').unwrap().1.replace('\n', "")
}

#[test]
fn an_opened_game_has_its_players_names_until_it_is_played_on() {
    let mut driver = opened(RECORD);
    assert_eq!(driver.app.session().unwrap().recorded_name(Mark::X), Some("Ada"));
    assert_eq!(driver.press("6").app.session().unwrap().recorded_name(Mark::X), None);
}

#[test]
fn it_opens_from_every_state_and_leaves_that_as_it_was() {
    for (keys, state, shown) in [
        ("", Context::Menu, ""),
        ("251", Context::Playing, "b2 a1"),
        ("214253…←←", Context::GameOver, "a1 a2 b1"),
    ] {
        let mut driver = Driver::on(Rules::CLASSIC);
        let (before, saves) = (driver.press(keys).moves(), driver.saves.clone());
        assert_eq!(driver.press("a").moves(), shown);
        assert_eq!(driver.press("9a").app.context(), state);
        assert_eq!((driver.moves(), &driver.saves), (before, &saves));
        // What was tried is still there.
        let board = board(driver.press("a"));
        let tried = board.study().tree.end_of_line(board.node());
        assert!(
            board.study().tree.has_variations()
                || board.study().tree.cell(tried) == Some(cell("c3"))
        );
    }
}

#[test]
fn the_computer_waits_meanwhile_and_playing_on_after_a_look_is_practice() {
    let mut driver = Driver::on(Rules::CLASSIC);
    assert_eq!(driver.press("15a").job.as_ref().unwrap().question, Question::Lines);
    assert_eq!(driver.press("…").moves(), "b2");
    assert_eq!(driver.press("a…").app.session().unwrap().game().moves().len(), 2);
    assert!(driver.app.session().unwrap().is_practice());
}

#[test]
fn variations_are_made_walked_switched_promoted_and_deleted() {
    let mut driver = Driver::on(Rules::CLASSIC);
    assert_eq!(saved(driver.press("a579uu81")), ";B[bb](;W[aa];B[ca])(;W[ba];B[ac]))");
    assert_eq!(driver.press("⇱⇲").moves(), "b2 b3 a1");
    assert_eq!(driver.press("⇥r").moves(), "b2 a3 c3");
    assert_eq!(saved(driver.press("⇥+")), ";B[bb](;W[ba];B[ac])(;W[aa];B[ca]))");
    assert_eq!(driver.press("dn").moves(), "b2 b3");
    assert_eq!(saved(driver.press("dy")), ";B[bb];W[aa];B[ca])");
    assert_eq!(driver.press("⇥").app.notice, Some(Notice::NoOtherVariation));
    assert_eq!(saved(driver.press("⇲d")), ";B[bb];W[aa])");
}

#[test]
fn a_records_notes_are_shown_and_it_is_saved_as_ours_only_once_changed() {
    let mut driver = opened(RECORD);
    assert_eq!(driver.app.notice, Some(Notice::HasNotes));
    let there = board(driver.press("a⇥"));
    assert_eq!(there.study().tree.comment(there.node()), "loses");
    assert_eq!(there.study().heading.get(record::Heading::PLAYERS[0]), Some("Ada"));
    assert!(driver.press("⇱…").studies.is_empty());
    assert!(saved(driver.press("1")).contains("(;W[ba]C[loses]))(;B[ac])"));
}

#[test]
fn the_engine_runs_until_it_has_a_proof_or_is_stopped() {
    let mut driver = Driver::on(Rules::CLASSIC);
    let found = board(driver.press("a58…")).coach.lines.clone().unwrap();
    assert!(
        found.lines.len() == 3 && found.lines.iter().all(|line| line.variation.verdict.is_win())
    );
    assert!(driver.job.is_none() && driver.press("u").job.is_some());
    assert!(driver.press("s").job.is_none() && driver.press("r").job.is_none());
    assert!(driver.press("s").job.is_some());
}

#[test]
fn an_unfinished_game_has_review_marks_on_its_own_line_only() {
    let mut driver = Driver::on(Rules::CLASSIC);
    let plies =
        |driver: &Driver| Vec::from_iter(board(driver).mistakes().map(|mistake| mistake.ply));
    assert_eq!(plies(driver.press("2581a……")), [1]);
    assert_eq!(driver.press("[").moves(), "b2 b3");
    assert!(plies(driver.press("u7")).is_empty());
    assert_eq!(driver.press("36⇱]…").moves(), "b2 a3 c1 c2");
}

#[test]
fn any_position_can_be_set_up_and_an_impossible_one_says_why() {
    let mut driver = Driver::on(Rules::CLASSIC);
    // X on the middle row, and then O to move, as no count shows.
    std::assert_matches!(driver.press("aex←x→→x⇥e").app.notice, Some(Notice::BadRecord(_)));
    assert_eq!(driver.app.context(), Context::Editing);
    let game = board(driver.press("⏎e")).game().clone();
    assert_eq!(
        (record::diagram::write(game.board()), game.to_move()),
        (".../XXO/...".into(), Mark::X)
    );
    assert_eq!(driver.studies.values().next().unwrap().tree.start().setup(), game.setup());
    assert_eq!(board(driver.press("en⎋")).game(), &game);
}

#[test]
fn play_goes_on_from_any_position_against_any_level() {
    let mut driver = Driver::on(Rules::CLASSIC);
    let session = driver.press("a5p→⏎").app.session().unwrap();
    assert_eq!(session.seats(), Seats::against(Seat::Computer(Level::EASY), Mark::O));
    assert!(session.is_practice() && driver.app.analysis.is_none() && driver.moves() == "b2");
}

#[test]
fn a_paste_may_be_moves_a_diagram_or_a_record() {
    let mut driver = Driver::on(Rules::CLASSIC);
    assert_eq!(driver.paste("q").app.context(), Context::Menu);
    assert_eq!(driver.paste("x . . .\r. o . .\r. . . .\r. . . x\r").app.rules().size().area(), 16);
    assert_eq!(driver.paste("a1 b1").moves(), "a1 b1");
    assert_eq!(driver.paste("a1b1c1").moves(), "a1 b1 c1");
    assert!(matches!(driver.paste("quit").app.notice, Some(Notice::Refused(_))) && !driver.quit);
    assert_eq!(board(driver.paste(RECORD)).study().tree.comment(Tree::ROOT), "start");
    assert_eq!(driver.press(":XXX/.../.XO⏎").app.context(), Context::Editing);
    std::assert_matches!(
        driver.press("⎋").paste("XO./X./...").app.notice,
        Some(Notice::BadRecord(_))
    );
}

#[test]
fn a_file_of_several_games_offers_a_choice() {
    let mut driver = opened("(;SZ[3];B[aa])(;SZ[3];B[zz])(;SZ[4];B[bb])");
    std::assert_matches!(driver.press("↓⏎").app.notice, Some(Notice::BadRecord(_)));
    assert_eq!(driver.press("↓⏎").moves(), "b3");
    assert_eq!(driver.press("o⇱⏎").moves(), "a3");
}

#[test]
fn a_slip_costs_neither_the_set_up_nor_the_line() {
    let mut driver = Driver::on(Rules::CLASSIC);
    assert_eq!(driver.press("aex").paste("b1").app.context(), Context::Editing);
    assert_eq!(driver.press("⎋:a1 b1⏎:b1 c1⏎").moves(), "a1 b1");
}

#[test]
fn the_game_stays_the_main_line_and_its_result_stays_with_it() {
    let mut driver = Driver::on(Rules::CLASSIC);
    assert_eq!(board(driver.press("2a12a58xya")).main_line_plies(), 2);
    assert!(board(&driver).study().heading.outcome().is_some());
    assert!(board(driver.press("⇥+")).study().heading.outcome().is_none());
}

#[test]
fn y_copies_the_position_on_the_screen() {
    let mut driver = Driver::on(Rules::GOMOKU);
    assert_eq!(driver.press("2y").app.notice, Some(Notice::NothingToCopy));
    assert_eq!(driver.press(":h8 i9 j10⏎y").clipboard, "h8i9j10");
    assert_eq!(driver.press("auy").app.notice, Some(Notice::Copied("h8i9".into())));
    assert_eq!(driver.paste("X../.O./..X").press("y").clipboard, "a3b2c1");
    assert_eq!(driver.press("e⇥ey").clipboard, "X../.O./..X");
}

#[test]
fn a_file_is_replaced_only_after_asking() {
    let mut driver = opened(RECORD);
    for (answer, may_replace) in [("n", false), ("y", true)] {
        driver
            .press("fquiz 1⏎")
            .send(Event::Stored(Stored::InTheWay("quiz 1".into())))
            .press(answer);
        let Some(Request::Export { name, may_replace: asked, sources, document }) =
            driver.requests.last()
        else {
            panic!("nothing is exported")
        };
        assert_eq!((name.as_str(), *asked), ("quiz 1", may_replace));
        assert_eq!(listed(&Vec::from_iter(sources.iter().map(|path| path.display()))), "games.sgf");
        assert!(document.to_string().contains("C[loses]"));
    }
}

#[test]
fn the_review_waits_for_the_first_lines_and_for_no_later_ones() {
    let mut driver = opened(RECORD);
    assert!(driver.press("a").job.is_some() && driver.review_job.is_none());
    let ticket = driver.press("‥").review_job.as_ref().unwrap().ticket;
    assert_eq!(driver.press("u").review_job.as_ref().unwrap().ticket, ticket);
}
