use crossterm::event::KeyCode;
use ratatui::style::{Color, Modifier};
use strum::VariantArray;

use super::{
    testing::{draw, find, text},
    *,
};
use crate::{
    app::{Event, Row, Stored, testing::Driver},
    game::{Level, Mark, Opening, Outcome, Rule, Rules, Seat, Seats, WinBy, testing::cell},
    i18n::Language,
    record::{RecordError, Summary},
    settings::Settings,
    store::{Entry, StoreError},
};

/// Each screen, and the keys that reach it on 3×3.
const SCREENS: [(&str, &str); 27] = [
    ("menu", ""),
    ("custom", "↓↓↓←↓"),
    ("playing", "15…←"),
    ("prompt", "25:a1"),
    ("help", "2?"),
    ("tip", "2142t…"),
    ("values", "251v…"),
    ("resigning", "25x"),
    ("resigned", "15…xy"),
    ("won", "1:a1 a2 b1 b2 c1⏎…"),
    ("review", "25873149↑…"),
    ("why", "25873149↑…w←"),
    ("games", "g"),
    ("analysis", "a579uu8…"),
    ("editing", "ae←x→o"),
    ("pruning", "a579ud"),
    ("opponent", "a5p→"),
    ("details", "15…ai"),
    ("naming", "25fmine"),
    ("copied", "251y"),
    ("names", "↑⏎Ada, Bo"),
    ("clocks", "↑⏎Ada, Bo⏎↑→→→2519"),
    ("drawing", "25d"),
    ("friend", "f"),
    ("lesson", "p…"),
    ("hint", "p…d…t"),
    ("solved", "p…tt…⏎…"),
];

fn reach(settings: Settings, keys: &str) -> Driver {
    let entry = |seats, outcome| Entry {
        path: "game.sgf".into(),
        saved: "2027-01-15T08:00:00".parse().unwrap(),
        summary: Summary {
            rules: Rules::GOMOKU,
            outcome,
            seats,
            practice: false,
            date: None,
            is_analysis: false,
        },
    };
    let hard = Seats::against(Seat::Computer(Level::HARD), Mark::X);
    let entries =
        vec![entry(hard, Some(Outcome::Win(Mark::O, WinBy::Line))), entry(Seats::FRIENDS, None)];
    let mut driver = Driver::new(settings);
    driver.send(Event::Stored(Stored::Unfinished(Some((Rules::GOMOKU, 23)))));
    driver.press(keys).send(Event::Stored(Stored::Listed(entries)));
    driver
}

fn picture(app: &App, width: u16, height: u16) -> Buffer {
    draw(&mut View::new(Colours::True), app, width, height)
}

fn screen(app: &App, width: u16, height: u16) -> String {
    text(&picture(app, width, height))
}

fn board(size: &str) -> Settings {
    Settings { rules: Rules::usual(size.parse().unwrap()), ..Settings::default() }
}

fn stones(size: &str) -> Settings {
    Settings { look: Look::Stones, ..board(size) }
}

/// Clicks on a text of the screen at 80×24.
fn click<'a>(driver: &'a mut Driver, wanted: &str) -> &'a mut Driver {
    let mut view = View::new(Colours::True);
    let buffer = draw(&mut view, &driver.app, 80, 24);
    let place = find(&buffer, wanted).unwrap_or_else(|| panic!("{wanted}:\n{}", text(&buffer)));
    driver.send(Event::Input(view.click(place).unwrap()))
}

#[test]
fn every_screen_in_every_language() {
    for &language in Language::VARIANTS {
        let screens = SCREENS.map(|(name, keys)| {
            let driver = reach(Settings { language, ..Settings::default() }, keys);
            format!("{name}\n{}", screen(&driver.app, 80, 24))
        });
        insta::assert_snapshot!(language.to_string(), screens.join("\n"));
    }
}

#[test]
fn looks_and_sizes() {
    let renju = Settings { rules: Rules::GOMOKU.under(Rule::Renju).unwrap(), ..board("15") };
    let swap2 = Settings { rules: Rules::GOMOKU.opened_by(Opening::Swap2), ..stones("15") };
    let play = "2:d3 d4 c3 e4⏎←";
    let screens = [
        screen(&reach(stones("7x6"), play).app, 80, 24),
        screen(&reach(stones("15"), play).app, 80, 24),
        screen(&reach(Settings { look: Look::Ascii, ..board("5") }, play).app, 80, 24),
        screen(&reach(board("20"), play).app, 80, 24),
        screen(&reach(board("26"), "2⏎").app, 40, 14),
        screen(&reach(board("3"), "15…v…").app, 45, 20),
        screen(&reach(board("3"), "258").app, 30, 12),
        screen(&reach(board("3"), "").app, 30, 12),
        screen(&reach(board("3"), "").app, 29, 3),
        screen(&reach(renju, "2:g8 a1 i8 c1 h7 e1 h9 g1⏎:h8⏎").app, 80, 24),
        screen(&reach(renju, "2?").app, 80, 24),
        screen(&reach(swap2, "2⏎").app, 80, 24),
        screen(&reach(swap2, "2:h8 i9 j10⏎").app, 30, 12),
        screen(&reach(board("3"), "a58…").app, 30, 12),
    ];
    insta::assert_snapshot!(screens.join("\n"));
}

#[test]
fn every_screen_draws_at_every_size() {
    let mut view = View::new(Colours::True);
    let widths = [0, 1, 2].into_iter().chain(29..=84);
    let sizes = widths
        .flat_map(|width| [0, 1].into_iter().chain(11..=25).map(move |height| (width, height)));
    let drivers = SCREENS
        .map(|(_, keys)| reach(Settings { language: Language::Chinese, ..board("3") }, keys));
    let large = reach(stones("26"), "2⏎v…");
    for (width, height) in sizes {
        for driver in drivers.iter().chain([&large]) {
            let buffer = draw(&mut view, &driver.app, width, height);
            let whole = width >= SMALLEST.width && height >= SMALLEST.height;
            assert_eq!(buffer.cell((0, 0)).is_some_and(|cell| cell.symbol() == "╭"), whole);
        }
    }
}

#[test]
fn a_click_lands_on_the_cell_that_the_labels_name() {
    let windows = [
        ("3", 30, 12),
        ("3", 200, 55),
        ("7x6", 80, 24),
        ("20", 80, 24),
        ("15", 120, 36),
        ("15", 200, 55),
    ];
    for ((size, width, height), look) in
        windows.into_iter().flat_map(|window| [board, stones].map(|look| (window, look)))
    {
        let (mut view, driver) = (View::new(Colours::True), reach(look(size), "2"));
        let buffer = draw(&mut view, &driver.app, width, height);
        let is_cell =
            |place: &Position| matches!(view.click(*place), Some(Input::Action(Action::Place(_))));
        let cells: Vec<_> = buffer.area.positions().filter(is_cell).collect();
        let (first, last) = (cells[0], cells[cells.len() - 1]);
        let label = |sign: &str, is_near: &dyn Fn(Position) -> bool| {
            let is_alone = |place: Position| buffer[(place.x - 1, place.y)].symbol() == " ";
            buffer
                .area
                .positions()
                .find(|&place| buffer[place].symbol() == sign && is_near(place) && is_alone(place))
                .unwrap()
        };
        let column = label("c", &|place| place.y > last.y && place.x <= last.x).x;
        let row = label("3", &|place| place.x < first.x && place.y >= first.y).y;
        let expected = Some(Input::Action(Action::Place(cell("c3"))));
        assert_eq!(view.click(Position::new(column, row)), expected, "{size}");
        assert_eq!(view.click(Position::new(u16::MAX, u16::MAX)), None);
    }
}

#[test]
fn the_ascii_look_is_seven_bit_and_no_color_sets_no_colour() {
    for ((_, keys), size) in SCREENS.into_iter().flat_map(|screen| [(screen, "3"), (screen, "15")])
    {
        let ascii = reach(Settings { look: Look::Ascii, ..board(size) }, keys);
        assert!(
            screen(&ascii.app, 80, 24).is_ascii() && screen(&ascii.app, 45, 20).is_ascii(),
            "{keys}"
        );
        for &look in Look::VARIANTS {
            let driver = reach(Settings { look, ..board(size) }, keys);
            let buffer = draw(&mut View::new(Colours::None), &driver.app, 80, 24);
            assert!(buffer.content.iter().all(|cell| (cell.fg, cell.bg) == Default::default()));
        }
    }
}

#[test]
fn true_colour_is_sent_only_to_a_terminal_that_has_it() {
    let driver = reach(stones("15"), "2:h8 i9⏎");
    for (colours, is_true) in [(Colours::True, true), (Colours::Indexed, false)] {
        let buffer = draw(&mut View::new(colours), &driver.app, 120, 36);
        let mut colours = buffer.content.iter().flat_map(|cell| [cell.fg, cell.bg]);
        assert_eq!(colours.any(|colour| matches!(colour, Color::Rgb(..))), is_true);
    }
}

#[test]
fn the_last_move_stands_out_wherever_the_cursor_is() {
    for (look, colours) in
        [board, stones].into_iter().flat_map(|look| [(look, Colours::True), (look, Colours::None)])
    {
        for ((width, height), keys) in [(80, 24), (120, 36), (200, 55)]
            .into_iter()
            .flat_map(|window| ["", "←", "→", "↑"].map(|keys| (window, keys)))
        {
            // The same marks and cursor, with h8 played last or not.
            let [last, earlier] = ["2:a1 b1 h8⏎", "2:h8 b1 a1⏎→→→→→→→↑↑↑↑↑↑↑"].map(|moves| {
                let mut view = View::new(colours);
                let buffer =
                    draw(&mut view, &reach(look("15"), moves).press(keys).app, width, height);
                let is_h8 = |place: &Position| {
                    view.click(*place) == Some(Input::Action(Action::Place(cell("h8"))))
                };
                buffer
                    .area
                    .positions()
                    .filter(is_h8)
                    .map(|place| buffer[place].clone())
                    .collect::<Vec<_>>()
            });
            assert_ne!(last, earlier, "{colours:?} {width} {keys}");
        }
    }
}

#[test]
fn moves_are_numbered_on_every_board_that_has_room() {
    let keys = "2:a1 b1 c1 d1 e1 f1 g1 h1 i1 j1 k1 l1 m1 n1 o1 a2 h8⏎↑↑";
    for (look, (width, height)) in [board, stones]
        .into_iter()
        .flat_map(|look| [(80, 24), (120, 36), (200, 55)].map(|window| (look, window)))
    {
        let mut driver = reach(look("15"), keys);
        let without = screen(&driver.app, width, height).matches("17").count();
        assert_eq!(
            screen(&driver.press("#").app, width, height).matches("17").count(),
            without + 1
        );
    }
}

#[test]
fn a_win_a_loss_and_a_draw_have_banners_of_their_own() {
    let banners = [
        ("1:a1 a2 b1 b2 c1⏎…", "You win", Color::Green),
        ("1:a1 a2 b1 b2 c3 c2⏎…", "Computer wins", Color::Red),
        ("1:b2 a1 b1 b3 a2 c2 a3 c1 c3⏎…", "Draw =", Color::Reset),
    ];
    for (keys, words, colour) in banners {
        let buffer = picture(&reach(board("3"), keys).app, 80, 24);
        let cell = &buffer[find(&buffer, words).unwrap()];
        assert!(cell.fg == colour && cell.modifier.contains(Modifier::REVERSED), "{words}");
    }
}

#[test]
fn no_line_of_the_menu_moves_when_a_setting_changes() {
    for (width, height) in [(80, 24), (120, 36), (200, 55)] {
        let places = |driver: &Driver| {
            let mut view = View::new(Colours::True);
            let area = draw(&mut view, &driver.app, width, height).area;
            let pick = |place| match view.click(place) {
                Some(Input::Action(Action::Pick(row, step))) if !Row::CUSTOM.contains(&row) => {
                    Some((place, row, step))
                }
                _ => None,
            };
            area.positions().filter_map(pick).collect::<Vec<_>>()
        };
        let mut driver = reach(board("3"), "↓↓");
        let before = places(&driver);
        for key in "↓→→→→→→→→→→→→→↓→→→→→↓→→→→→→↓→→→↓→→→↓→→↓→→→".chars()
        {
            assert_eq!(places(driver.press(&key.to_string())), before);
        }
    }
}

#[test]
fn the_mouse_alone_plays_resigns_reviews_and_leaves() {
    let mut driver = reach(board("3"), "");
    click(click(&mut driver, "Play the computer"), "Enter place").press("…");
    click(click(click(&mut driver, "? help"), "Give the game up"), "[y] resign");
    click(click(&mut driver, "Look back").press("…"), "←");
    driver.send(Event::Input(Input::Action(Action::Wheel(-1))));
    assert!(screen(&driver.app, 80, 24).contains("Move 0 of 2"));
    assert!(click(click(&mut driver, "m menu"), "q quit").quit);
}

#[test]
fn every_key_in_the_help_can_be_clicked() {
    for keys in ["1", "1xy"] {
        let (mut view, mut driver) = (View::new(Colours::True), reach(board("15"), keys));
        let area = draw(&mut view, &driver.press("?").app, 80, 24).area;
        let buttons: Vec<_> = area.positions().filter_map(|place| view.click(place)).collect();
        let wanted: Vec<KeyCode> =
            driver.app.help_lines().iter().filter_map(|line| line.button()).collect();
        assert!(
            wanted.len() > 8
                && wanted
                    .iter()
                    .all(|&key| buttons.contains(&Input::Action(Action::FromHelp(key))))
        );
    }
}

#[test]
fn the_offer_of_every_next_level_fits_the_panel() {
    for &language in Language::VARIANTS {
        for level in Level::distinct_on(Rules::GOMOKU).into_iter().skip(1) {
            let offer =
                format!("[  +  ] {}", Words { language, ..Words::default() }.next_level(level));
            assert!(super::text::width(&offer) <= panel::WIDTH, "{offer}");
        }
    }
}

#[test]
fn chinese_is_wrapped_between_its_characters_and_not_only_at_spaces() {
    let lines = super::text::wrap("a2 不对。对手下一步就能连成三个，赢下这一局。", 12);
    assert_eq!(lines[0].to_string(), "a2 不对。对");
}

#[test]
fn a_tip_gives_the_result_before_the_shape() {
    let said = |keys| {
        let driver = reach(board("3"), keys);
        let Screen::Playing(playing) = &driver.app.screen else { panic!("no game") };
        Words::default().tip(playing.session.game(), &playing.coach.given_tip().unwrap().variation)
    };
    assert_eq!(
        said("25819t…"),
        "a3 wins within 2 moves: it blocks O's line and makes two threats at once."
    );
    assert!(said("25871t…").starts_with("c1 wins."));
    assert!(said("2587t…").starts_with("X can force a win"));
}

#[test]
fn a_count_has_its_unit_and_a_translated_message_has_no_english() {
    let shown = screen(&reach(board("3"), "25819743←…").app, 80, 24);
    assert!(shown.contains("wins within 1 move ") && !shown.contains("1 mistakes"), "{shown}");
    let words = Words { language: Language::Chinese, look: Look::Stones };
    let error = StoreError::at("/".as_ref(), RecordError::Truncated);
    let message = words.trouble(crate::app::Trouble::Opening, &error) + &words.side(Mark::X);
    assert!(!message.contains(|c: char| c.is_ascii_alphabetic()), "{message}");
}

#[test]
fn the_analysis_board_names_the_computer_in_the_players_language() {
    let settings =
        Settings { language: Language::Turkish, level: Level::EASY, ..Settings::default() };
    let driver = reach(settings, "15…a");
    let shown = screen(&driver.app, 80, 24);
    assert!(shown.contains("O Kolay") && !shown.contains("Player"), "{shown}");
}

#[test]
fn the_graph_gives_a_mistake_one_sign_however_wide_its_bar() {
    let driver = reach(board("4"), "2:a1 a2 b1 b2 c1 c2 d1⏎…⇱…");
    let shown = screen(&driver.app, 80, 24);
    assert!(shown.contains("─?─") && !shown.contains("─??"), "{shown}");
}
