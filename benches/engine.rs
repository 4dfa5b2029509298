//! The engine through the command line and the protocol, and the ladder of levels.

mod common;

use std::{
    process::Command,
    time::{Duration, Instant},
};

use common::{cases, listed, median, rng, row, support::GAME};
use strum::VariantArray;
use tictactoe::{
    engine::{Engine, Limits},
    game::Level,
    game::{Game, Mark, Rules},
    protocol::Rival,
};

const RUNS: usize = 5;

fn main() {
    println!("the empty board, one thread, ms");
    for (size, win) in [
        ("5", "4"),
        ("6", "4"),
        ("8", "4"),
        ("7x4", "4"),
        ("8x4", "4"),
        ("8x6", "5"),
        ("7", "5"),
        ("9x4", "4"),
        ("8x7", "5"),
    ] {
        let mut outcome = String::new();
        let runs = if ["9x4", "8x7"].contains(&size) { 1 } else { RUNS };
        let time = median(runs, |_| {
            let (time, json) =
                analyze(&["--size", size, "--win", win, "--threads", "1", "--time", "60000"]);
            outcome = json["outcome"].to_string();
            time
        });
        row(&format!("{size} K={win} {outcome}"), [time]);
    }
    let cases = cases();
    println!(
        "\n{:<34}{:>10}{:>10}{:>10}",
        "command line and protocol, ms", "3×3", "15×15", "26×26"
    );
    for flag in ["", "--all", "--review"] {
        let time = |(whole, ply): &(Game, usize)| {
            let game = if flag == "--review" { whole.clone() } else { whole.truncated(*ply) };
            let (size, moves) = (game.rules().size().to_string(), listed(&game));
            let arguments: Vec<_> = ["--size", &size, "--moves", &moves, flag]
                .into_iter()
                .filter(|word| !word.is_empty())
                .collect();
            median(3, |_| analyze(&arguments).0)
        };
        row(&format!("analyze {flag}"), cases.iter().map(time));
    }
    for level in Level::VARIANTS {
        let time = |(whole, ply): &(Game, usize)| {
            median(RUNS, |_| {
                let mut engine =
                    Rival::new(format!("'{GAME}' engine --level {level}").parse().unwrap());
                engine
                    .choose(&whole.truncated(*ply), &Limits::time(Duration::from_secs(1)))
                    .unwrap()
                    .1
            })
        };
        row(&format!("a protocol move by {level}"), cases.iter().map(time));
    }
    println!("\n{:<34}{:>10}{:>10}", "score at 100 ms a move, %", "3×3", "15×15");
    for pair in Level::VARIANTS.windows(2) {
        let games = if pair[1] == Level::Best { 40 } else { 1_000 };
        let scores = [(Rules::CLASSIC, 4_000), (Rules::GOMOKU, games)]
            .map(|(rules, games)| score(rules, pair[1], pair[0], games));
        row(&format!("{} against {}", pair[1], pair[0]), scores);
    }
}

fn analyze(arguments: &[&str]) -> (Duration, serde_json::Value) {
    let started = Instant::now();
    let output = Command::new(GAME).args(["analyze", "--json"]).args(arguments).output().unwrap();
    (started.elapsed(), serde_json::from_slice(&output.stdout).unwrap())
}

fn score(rules: Rules, level: Level, against: Level, games: usize) -> f64 {
    let (mut engine, mut rng, limits) =
        (Engine::default(), rng(7), Limits::time(Duration::from_millis(100)));
    let points = (0..games).map(|number| {
        let (mut game, mark) = (Game::new(rules), Mark::BOTH[number % 2]);
        while let Some(cell) = engine.choose(
            &game,
            if game.to_move() == mark { level } else { against },
            &limits,
            &mut rng,
        ) {
            game.play(cell).unwrap();
        }
        game.outcome()
            .unwrap()
            .winner()
            .map_or(50.0, |winner| if winner == mark { 100.0 } else { 0.0 })
    });
    points.sum::<f64>() / games as f64
}
