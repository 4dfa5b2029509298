use std::time::{Duration, SystemTime};

use strum::VariantArray;

use super::*;
use crate::{
    app::{Event, Stored, testing::Driver},
    game::Level,
    game::{Mark, Rules, testing::cell},
    i18n::Language,
    record::{Header, Opponent, Status},
    store::{Entry, Listing, Settings},
};

/// Each screen, and the keys that reach it on 3×3.
const SCREENS: [(&str, &str); 9] = [
    ("menu", ""),
    ("playing", "2581←"),
    ("prompt", "25:a1"),
    ("help", "2?"),
    ("tip", "2142t…"),
    ("values", "251v…"),
    ("game_over", "25873149"),
    ("review", "25873149↑…"),
    ("games", "g"),
];

fn reach(settings: Settings, keys: &str) -> Driver {
    let entry = |opponent, status| Entry {
        path: "game.sgf".into(),
        played: SystemTime::UNIX_EPOCH + Duration::from_secs(1_800_000_000),
        header: Header { rules: Rules::GOMOKU, opponent, status },
    };
    let entries = vec![
        entry(Opponent::Computer(Mark::O, Level::Hard), Status::Won(Mark::O)),
        entry(Opponent::Friend, Status::Unfinished),
    ];
    let mut driver = Driver::new(settings);
    driver.send(Event::Stored(Stored::Unfinished(Some((Rules::GOMOKU, 22)))));
    driver
        .press(keys)
        .send(Event::Stored(Stored::Listed(Listing { entries, zone: jiff::tz::TimeZone::UTC })));
    driver
}

fn draw(view: &mut View, app: &App, width: u16, height: u16) -> Buffer {
    let mut buffer = Buffer::empty(Rect::new(0, 0, width, height));
    view.draw(app, &mut buffer);
    buffer
}

fn text(buffer: &Buffer) -> String {
    let mut text = String::new();
    for row in buffer.area.rows() {
        let mut x = 0;
        while let Some(cell) = buffer.cell((x, row.y)) {
            text += cell.symbol();
            x += canvas::width(cell.symbol()).max(1);
        }
        text.push('\n');
    }
    text
}

fn screen(app: &App, width: u16, height: u16) -> String {
    text(&draw(&mut View::new(true), app, width, height))
}

fn board(size: &str) -> Settings {
    Settings { rules: Rules::usual(size.parse().unwrap()), ..Settings::default() }
}

#[test]
fn every_screen_in_every_language() {
    for &language in Language::VARIANTS {
        let screens = SCREENS.map(|(name, keys)| {
            format!(
                "{name}\n{}",
                screen(&reach(Settings { language, ..Settings::default() }, keys).app, 80, 24)
            )
        });
        insta::assert_snapshot!(language.to_string(), screens.join("\n"));
    }
}

#[test]
fn looks_and_sizes() {
    let play = "2:d3 d4 c3 e4⏎←";
    let screens = [
        screen(&reach(Settings { look: Look::Stones, ..board("7x6") }, play).app, 80, 24),
        screen(&reach(Settings { look: Look::Ascii, ..board("5") }, play).app, 80, 24),
        screen(&reach(board("20"), play).app, 80, 24),
        screen(&reach(board("26"), "2⏎").app, 40, 14),
        screen(&reach(board("3"), "258").app, 30, 12),
        screen(&reach(board("3"), "").app, 30, 12),
        screen(&reach(board("3"), "").app, 29, 3),
    ];
    insta::assert_snapshot!(screens.join("\n"));
}

#[test]
fn every_screen_draws_at_every_size() {
    let mut view = View::new(true);
    let sizes = (0..=84).flat_map(|width| (0..=25).map(move |height| (width, height)));
    let drivers = SCREENS
        .map(|(_, keys)| reach(Settings { language: Language::Chinese, ..board("3") }, keys));
    let large = reach(board("26"), "2⏎v…");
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
    for (size, width, height) in
        [("3", 30, 12), ("3", 200, 55), ("7x6", 80, 24), ("20", 80, 24), ("15", 200, 55)]
    {
        let (mut view, driver) = (View::new(true), reach(board(size), "2"));
        let buffer = draw(&mut view, &driver.app, width, height);
        let find = |wanted: &dyn Fn(Position) -> bool| {
            buffer.area.positions().find(|&place| wanted(place)).unwrap()
        };
        let letter = |sign: &'static str| {
            move |buffer: &Buffer, place: Position| buffer[place].symbol() == sign
        };
        let first_click = find(&|place| view.click(place).is_some());
        let below = |place: Position| {
            view.click(Position { y: place.y.saturating_sub(1), ..place }).is_some()
        };
        let column = find(&|place| letter("c")(&buffer, place) && below(place)).x;
        let row = find(&|place| {
            let alone = place.x > 0 && buffer[(place.x - 1, place.y)].symbol() == " ";
            letter("3")(&buffer, place)
                && alone
                && place.x < first_click.x
                && place.y >= first_click.y
        });
        assert_eq!(
            view.click(Position::new(column, row.y)),
            Some(Action::Place(cell("c3"))),
            "{size}"
        );
        assert_eq!(view.click(Position::new(u16::MAX, u16::MAX)), None);
    }
}

#[test]
fn the_ascii_look_is_seven_bit_and_no_color_sets_no_colour() {
    for (_, keys) in SCREENS {
        assert!(
            screen(&reach(Settings { look: Look::Ascii, ..board("3") }, keys).app, 80, 24)
                .is_ascii()
        );
        for &look in Look::VARIANTS {
            let buffer = draw(
                &mut View::new(false),
                &reach(Settings { look, ..board("3") }, keys).app,
                80,
                24,
            );
            assert!(buffer.content.iter().all(|cell| (cell.fg, cell.bg) == Default::default()));
        }
    }
}
