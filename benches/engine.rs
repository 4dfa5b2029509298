//! The search's speed, the engine through the command line and the protocol, the levels, and
//! the verdicts of puzzles.
//!
//! A word picks sections by name: `cargo bench --bench engine -- nodes`.

mod common;

use std::{
    process::Command,
    time::{Duration, Instant},
};

use common::{cases, listed, median, rng, row, support::GAME};
use rand::seq::IteratorRandom;
use tictactoe::{
    engine::{
        Engine, Goal, Judgement, Limits, level_match, network::Network, opening::even_opening,
        search::Search,
    },
    game::{Cell, Game, Level, Rules},
    protocol::Rival,
    puzzle::{VERDICT_TIME, collection},
};

const RUNS: usize = 5;

fn main() {
    let sections: [(&str, fn()); _] = [
        ("nodes", nodes),
        ("solver", solver),
        ("commands", commands),
        ("levels", levels),
        ("puzzles", puzzles),
    ];
    // Cargo passes `--bench`.
    let filter = std::env::args().skip(1).find(|word| !word.starts_with('-')).unwrap_or_default();
    for (name, section) in sections {
        if name.contains(&filter) {
            section();
            println!();
        }
    }
}

/// A fixed number of nodes on fixed positions. The total of the depths reached is a signature:
/// it stays the same through any change that only affects speed.
fn nodes() {
    const POSITIONS: u64 = 20;
    const NODES: u64 = 100_000;
    let games: Vec<_> = (0..POSITIONS).map(middle_game).collect();
    let mut nodes = 0;
    let mut depths = 0;
    let milliseconds = median(RUNS, |_| {
        nodes = 0;
        depths = 0;
        let started = Instant::now();
        for game in &games {
            let choice = Search::new(Network::embedded()).run(&game.into(), &Limits::nodes(NODES));
            nodes += choice.nodes;
            depths += u32::from(choice.depth);
        }
        started.elapsed()
    });
    println!(
        "the search on {POSITIONS} positions of 15×15, one thread: {nodes} nodes, signature {depths}"
    );
    row("thousands of nodes a second", [nodes as f64 / milliseconds]);
}

/// An even opening and six moves by Hard, so that few searches end early on a forced win.
fn middle_game(seed: u64) -> Game {
    let mut rng = rng(seed);
    let mut search = Search::new(Network::embedded());
    let mut game = even_opening(Rules::GOMOKU, 0.1, 5_000, &mut search, &mut rng);
    let mut engine = Engine::default();
    for _ in 0..6 {
        if let Some(cell) = engine.choose(&game, Level::HARD, &Limits::nodes(5_000), &mut rng) {
            game.play(cell).unwrap();
        }
    }
    game
}

fn solver() {
    println!("the empty board, ms on one thread and on every core");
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
        ("8", "5"),
    ] {
        let mut outcome = String::new();
        let runs =
            if ["9x4", "8x7"].contains(&size) || (size, win) == ("8", "5") { 1 } else { RUNS };
        let times = [&["--threads", "1"][..], &[]].map(|threads| {
            median(runs, |_| {
                let flags = ["--size", size, "--win", win, "--time", "600000"];
                let (time, json) = analyze(&[&flags, threads].concat());
                outcome = json["outcome"].to_string();
                time
            })
        });
        row(&format!("{size} K={win} {outcome}"), times);
    }
}

fn commands() {
    let cases = cases();
    println!("{:<34}{:>10}{:>10}{:>10}", "command line and protocol, ms", "3×3", "15×15", "26×26");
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
    for (level, _) in Level::NAMED {
        let time = |(whole, ply): &(Game, usize)| {
            median(RUNS, |_| {
                let mut engine =
                    Rival::new(format!("'{GAME}' engine --level {level}").parse().unwrap());
                engine
                    .turn(&whole.truncated(*ply), &Limits::time(Duration::from_secs(1)))
                    .unwrap()
                    .1
            })
        };
        row(&format!("a protocol move by {level}"), cases.iter().map(time));
    }
}

/// Each step of the ladder: from the empty board on 3×3, and from even openings on 15×15.
fn levels() {
    let limits = Limits::time(Duration::from_secs(1));
    let opening = |seed| {
        even_opening(
            Rules::GOMOKU,
            0.1,
            10_000,
            &mut Search::new(Network::embedded()),
            &mut rng(seed),
        )
    };
    for openings in [vec![Game::new(Rules::CLASSIC); 2_000], (0..100).map(opening).collect()] {
        let rules = openings[0].rules();
        println!("score on {rules}, %");
        for pair in Level::distinct_on(rules).windows(2) {
            let is_slow = pair[1] == Level::BEST && rules == Rules::GOMOKU;
            let openings = if is_slow { &openings[..25] } else { &openings };
            let score = level_match(openings, [pair[1], pair[0]], &limits, &mut rng(7));
            row(&format!("{} against {}", pair[1], pair[0]), [100.0 * score]);
        }
    }
}

/// At each step of each puzzle: the verdict on a right move, and on three others.
fn puzzles() {
    let (limits, mut engine, mut times) = (Limits::nodes(u64::MAX), Engine::default(), Vec::new());
    for (id, puzzle) in collection::all() {
        let (mut game, mut goal) = (puzzle.game, puzzle.goal);
        loop {
            let mut judge = |cell| {
                let started = Instant::now();
                let judgement = engine.judge(&game, goal, cell, &Limits::time(VERDICT_TIME));
                times.push(started.elapsed().as_secs_f64() * 1e3);
                judgement
            };
            let is_near = |&cell: &Cell| {
                game.moves().iter().any(|stone| {
                    stone.column().abs_diff(cell.column()).max(stone.row().abs_diff(cell.row())) < 2
                })
            };
            for cell in game.legal_moves().filter(is_near).sample(&mut rng(id as u64), 3) {
                judge(cell);
            }
            let right = goal.explain(&game, &limits).unwrap().cell;
            let Some(Judgement::Right(reply)) = judge(right) else { break };
            game = game.followed_by(&[right, reply]);
            goal = Goal::Win(goal.target().after_a_move());
        }
    }
    times.sort_by(f64::total_cmp);
    println!(
        "{} verdicts on puzzles, ms: the median, the 99th percentile and the longest",
        times.len()
    );
    row("", [50, 99, 100].map(|percent| times[(times.len() - 1) * percent / 100]));
}

fn analyze(arguments: &[&str]) -> (Duration, serde_json::Value) {
    let started = Instant::now();
    let output = Command::new(GAME).args(["analyze", "--json"]).args(arguments).output().unwrap();
    (started.elapsed(), serde_json::from_slice(&output.stdout).unwrap())
}
