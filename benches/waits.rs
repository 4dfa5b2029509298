//! Everything that a player waits for, through a pseudo-terminal.

mod common;

use std::{fs, path::Path, time::Duration};

use common::{
    cases, listed, median, row,
    support::{Window, eventually, games_folder, saved_games},
};
use tempfile::TempDir;
use tictactoe::{
    game::{Game, Level, Mark, Seat, Seats},
    record::Record,
};

const RUNS: usize = 5;

fn main() {
    let cases = cases();
    let each = |name: &str, run: &dyn Fn(&Path, &Game, &Game) -> Duration| {
        let time = |(whole, ply): &(Game, usize)| {
            median(RUNS, |_| run(TempDir::new().unwrap().path(), whole, &whole.truncated(*ply)))
        };
        row(name, cases.iter().map(time));
    };
    println!("{:<34}{:>10}{:>10}{:>10}", "screen, ms", "3×3", "15×15", "26×26");
    each("open a file", &|home, _, game| open(home, game).burst());
    each("a key (undo)", &|home, _, game| opened(home, game).send("u").burst());
    each("a move", &|home, whole, game| typed(opened(home, game), whole, game).burst());
    each("a move and its save", &|home, whole, game| {
        let window = typed(opened(home, game), whole, game);
        eventually("the save", || saved_games(home).pop());
        window.asked.elapsed()
    });
    for (level, _) in Level::NAMED {
        each(&format!("a reply by {level}"), &|home, whole, game| reply(home, whole, game, level));
    }
    each("a tip", &|home, _, game| {
        let said = ["wins", "holds", "try", "guess"];
        opened(home, game)
            .send("t")
            .until("a tip", |window| said.iter().any(|word| window.text().contains(word)))
    });
    each("all values", &|home, _, game| values(&mut opened(home, game)));
    each("the analysis board's first lines", &|home, _, game| {
        opened(home, game).send("a").until("a line", |window| window.text().contains(" A "))
    });
    each("a move on a friend's screen", &across_the_network);
    each("a whole review", &|home, whole, _| {
        let mut window = opened(home, whole);
        window.send("\x1b[H").until("the review", |window| {
            let text = window.text();
            text.contains("jump to") || text.contains("No mistake")
        })
    });
    println!("\n{:<34}{:>10}{:>10}{:>10}", "values of the empty board, ms", "3×3", "4×4", "5×5");
    row(
        "",
        ["3", "4", "5"].map(|size| {
            median(RUNS, |_| {
                let home = TempDir::new().unwrap();
                values(
                    Window::game(home.path(), &["--size", size])
                        .sees("Quit")
                        .send("2")
                        .sees("to move"),
                )
            })
        }),
    );
    let puzzle = |time: fn(&mut Window) -> Duration| {
        median(RUNS, |_| time(&mut Window::game(TempDir::new().unwrap().path(), &["puzzle", "13"])))
    };
    println!("\n{:<34}{:>10}{:>10}", "a puzzle, ms", "start", "verdict");
    row(
        "",
        [
            puzzle(|window| window.until("a puzzle", |window| window.text().contains("Lesson"))),
            puzzle(|window| {
                window.sees("Lesson").send(":a1").sees("a1").send("\r");
                window.until("a verdict", |window| window.text().contains("Try again"))
            }),
        ],
    );
    println!("\n{:<34}{:>10}{:>10}", "a tree of 111,110 moves, ms", "open", "analyse");
    row("", large_tree());
    println!("\n{:<34}{:>10}{:>10}{:>10}", "saved games, ms", "start", "continue", "list");
    for games in [0, 10_000, 100_000] {
        row(&games.to_string(), many_games(&cases[1].0, games));
    }
}

fn open(home: &Path, game: &Game) -> Window {
    let path = home.join("game.txt");
    fs::write(&path, listed(game)).unwrap();
    Window::game(
        home,
        &["open", path.to_str().unwrap(), "--size", &game.rules().size().to_string()],
    )
}

fn opened(home: &Path, game: &Game) -> Window {
    let mut window = open(home, game);
    window.burst();
    window
}

/// Types the next move of `whole`, and then presses Enter.
fn typed(mut window: Window, whole: &Game, game: &Game) -> Window {
    window.send(&format!(":{}", whole.moves()[game.moves().len()])).burst();
    window.send("\r");
    window
}

fn across_the_network(home: &Path, whole: &Game, _: &Game) -> Duration {
    let (size, other_home) = (whole.rules().size().to_string(), TempDir::new().unwrap());
    let mut host =
        Window::game(home, &["host", "--bind", "127.0.0.1", "--port", "0", "--size", &size]);
    let mut guest = Window::game(other_home.path(), &["join", &host.invitation()]);
    guest.sees("to move");
    host.sees("Your move");
    let host = typed(host, whole, &whole.truncated(0));
    guest.asked = host.asked;
    guest.until("the move", |window| window.text().contains("Your move"))
}

fn save(home: &Path, name: usize, record: &Record) {
    fs::create_dir_all(games_folder(home)).unwrap();
    fs::write(games_folder(home).join(format!("{name}.sgf")), record.to_string()).unwrap();
}

fn reply(home: &Path, whole: &Game, game: &Game, level: Level) -> Duration {
    save(home, 0, &Record::new(game.clone(), Seats::against(Seat::Computer(level), Mark::X)));
    let mut window = Window::game(home, &["--animate", "false"]);
    window.sees("Continue").send("c").sees("Your move");
    let number = format!("{} ", game.moves().len() + 2);
    let listed = |text: &str| {
        text.match_indices(&number).map(|(at, _)| &text[at + number.len()..]).any(|rest| {
            rest.starts_with(char::is_lowercase) && rest[1..].starts_with(char::is_numeric)
        })
    };
    typed(window, whole, game).until("a reply", |window| listed(&window.text()))
}

/// The time to the last change on the screen, within the default second.
fn values(window: &mut Window) -> Duration {
    window.send("v");
    std::iter::from_fn(|| window.read(Duration::from_millis(700))).last().unwrap() - window.asked
}

/// Ten moves at each of five plies.
fn large_tree() -> [f64; 2] {
    fn branches(ply: u8) -> String {
        let (colour, row) = (if ply.is_multiple_of(2) { 'B' } else { 'W' }, char::from(b'a' + ply));
        let rest = if ply < 4 { branches(ply + 1) } else { String::new() };
        ('a'..='j').map(|column| format!("(;{colour}[{column}{row}]{rest})")).collect()
    }
    let home = TempDir::new().unwrap();
    let path = home.path().join("tree.sgf");
    fs::write(&path, format!("(;SZ[15]{})", branches(0))).unwrap();
    let open = || Window::game(home.path(), &["open", path.to_str().unwrap()]);
    let shown =
        |window: &mut Window, word| window.until(word, |window| window.text().contains(word));
    [
        median(RUNS, |_| shown(&mut open(), "variations")),
        median(RUNS, |_| shown(open().sees("variations").send("a"), "Engine")),
    ]
}

fn many_games(game: &Game, count: usize) -> [f64; 3] {
    let home = TempDir::new().unwrap();
    for name in 0..count {
        let game = if name % 10 == 0 { game.truncated(20) } else { game.clone() };
        save(
            home.path(),
            name,
            &Record::new(game, Seats::against(Seat::Computer(Level::HARD), Mark::X)),
        );
    }
    let start = || Window::game(home.path(), &[]);
    let sees = |window: &mut Window, words: [&str; 2]| {
        window.until(words[0], |window| words.iter().any(|word| window.text().contains(word)))
    };
    let after = |key, words| {
        median(RUNS, |_| {
            let mut window = start();
            sees(&mut window, ["Continue", if count == 0 { "q quit" } else { "Continue" }]);
            sees(window.send(key), words)
        })
    };
    [
        median(51, |_| sees(&mut start(), ["q quit"; 2])),
        after("c", ["Your move", "no unfinished"]),
        after("g", ["Your record", "No games"]),
    ]
}
