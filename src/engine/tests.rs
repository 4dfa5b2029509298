use std::{collections::HashSet, num::NonZero, time::Duration};

use proptest::prelude::*;
use strum::VariantArray;

use super::{
    oracle::{Oracle, ample, any_endgame, any_uneven_set_ups, budget, is_sound},
    position::Position,
    *,
};
use crate::game::{
    Cell, Game, Level, Mark, Rules, line_through,
    testing::{after, any_open_game, any_set_up, cases, cell, classic_positions, game, rng},
};

fn choose(engine: &mut Engine, game: &Game, level: Level, seed: u64) -> Cell {
    engine.choose(game, level, &Limits::nodes(3_000), &mut rng(seed)).unwrap()
}

/// Best's chance against a random player, over every line. It must lose none.
fn chance_against_random(engine: &mut Engine, game: &Game, best: Mark) -> f64 {
    if let Some(outcome) = game.outcome() {
        assert_ne!(outcome.winner(), Some(best.other()), "{:?}", game.moves());
        return f64::from(outcome.winner().is_some());
    }
    if game.to_move() == best {
        let cell = choose(engine, game, Level::Best, game.moves().len() as u64);
        return chance_against_random(engine, &after(game, cell), best);
    }
    let replies = game.legal_moves();
    let chances: Vec<_> =
        replies.map(|cell| chance_against_random(engine, &after(game, cell), best)).collect();
    chances.iter().sum::<f64>() / chances.len() as f64
}

#[test]
fn best_never_loses_noughts_and_crosses_and_sets_the_best_traps() {
    for (mark, expected) in [(Mark::X, 191.0 / 192.0), (Mark::O, 866.0 / 945.0)] {
        let chance =
            chance_against_random(&mut Engine::default(), &Game::new(Rules::CLASSIC), mark);
        assert!((chance - expected).abs() < 1e-9, "{mark}: {chance}");
    }
}

#[test]
fn in_every_classic_position_best_is_exact_and_all_levels_take_a_win() {
    let (mut engine, mut oracle) = (Engine::default(), Oracle::default());
    for (seed, mut game) in (0..).zip(classic_positions()).filter(|(_, game)| !game.is_over()) {
        let truth = oracle.value(&mut game);
        let best = choose(&mut engine, &game, Level::Best, seed);
        assert_eq!(oracle.after(&mut game, best), truth);
        let blocks = |cell| line_through(game.board(), cell, game.to_move().other()).is_some();
        for level in [Level::Easy, Level::Medium, Level::Hard, Level::Best] {
            let cell = choose(&mut engine, &game, level, seed);
            if truth == Proof::Win(1) {
                assert!(line_through(game.board(), cell, game.to_move()).is_some());
            } else if level != Level::Easy && game.legal_moves().any(blocks) {
                assert!(blocks(cell), "{level} after {:?}", game.moves());
            }
        }
    }
}

#[test]
fn each_level_beats_the_one_below() {
    for pair in Level::VARIANTS.windows(2) {
        for (rules, games, least) in [(Rules::CLASSIC, 400, 0.57), (Rules::GOMOKU, 40, 0.8)] {
            let score =
                level_match(rules, [pair[1], pair[0]], games, &Limits::nodes(3_000), &mut rng(5));
            assert!(score >= least, "{} scores {score} on {rules}", pair[1]);
        }
    }
}

#[test]
fn a_seed_repeats_a_move_and_other_seeds_vary_it() {
    for (&level, rules) in
        Level::VARIANTS.iter().flat_map(|level| [(level, Rules::CLASSIC), (level, Rules::GOMOKU)])
    {
        let openings =
            || (0..16).map(|seed| choose(&mut Engine::default(), &Game::new(rules), level, seed));
        assert!(openings().eq(openings()), "{level}");
        assert!(openings().collect::<HashSet<_>>().len() > 1, "{level} on {rules}");
    }
}

#[test]
fn several_threads_find_the_defence() {
    let game = game("15", 5, "j7 j8 i8 h9 h7 j9 i7 k7 i9 i6 g7 f7 h8");
    let limits = Limits { threads: NonZero::new(3), ..Limits::nodes(20_000) };
    let best = Engine::default().analyze(&game, &limits).unwrap().best;
    let loses = |cell| {
        let reply = Engine::default().analyze(&after(&game, cell), &Limits::nodes(20_000)).unwrap();
        reply.verdict.proof().is_some_and(Proof::is_win)
    };
    // The policy alone goes wrong, so the move must come from the search.
    let unsearched = Engine::default().analyze(&game, &Limits::nodes(0)).unwrap().best;
    assert!(loses(unsearched));
    assert_eq!(best, cell("f6"));
    assert!(!loses(best));
}

/// Runs itself again in a process of its own, since the limit is on a whole process.
#[cfg(target_os = "linux")]
#[test]
fn with_little_address_space_it_uses_the_threads_and_memory_that_it_can_have() {
    const INSIDE: &str = "TICTACTOE_TEST_IS_LIMITED";
    if std::env::var_os(INSIDE).is_some() {
        // Tables are sized for a long search, which the stop then cuts short.
        let limits = Limits { threads: NonZero::new(64), ..Limits::nodes(u64::MAX) };
        limits.stop.raise();
        let game = game("15", 5, "h8 h9 i8");
        assert!(Engine::default().analyze(&game, &limits).is_some());
        let limits = Limits { threads: NonZero::new(64), ..Limits::nodes(2_000) };
        let mut engine = Engine::default();
        assert!(engine.analyze_all(&game, &limits).is_some());
        assert!(super::Review::of(&game, &limits, |_| {}).is_complete);
        return;
    }
    for kibibytes in ["262144", "131072", "65536"] {
        let output = std::process::Command::new("sh")
            .args(["-c", r#"ulimit -v "$1" && exec "$0" with_little_address_space"#])
            .arg(std::env::current_exe().unwrap())
            .arg(kibibytes)
            .env(INSIDE, "1")
            .output()
            .unwrap();
        let passed = String::from_utf8_lossy(&output.stdout).contains("1 passed");
        assert!(output.status.success() && passed, "{kibibytes} KiB: {output:?}");
    }
}

proptest! {
    #![proptest_config(cases(200))]

    #[test]
    fn every_cell_agrees_with_minimax(mut game in any_endgame()) {
        let mut oracle = Oracle::default();
        let (analysis, cells) = Engine::default().analyze_all(&game, &ample()).unwrap();
        prop_assert_eq!(analysis.verdict, Verdict::Proved(oracle.value(&mut game)));
        prop_assert_eq!(cells.len(), game.legal_moves().count());
        for (cell, proof) in cells {
            prop_assert!(is_sound(proof, oracle.after(&mut game, cell)));
        }
    }

    /// One engine for both, so that a table or a stated bound that ignored the turn would show.
    #[test]
    fn set_ups_agree_with_minimax_whoever_is_to_move(games in any_uneven_set_ups()) {
        let (mut engine, mut oracle) = (Engine::default(), Oracle::default());
        for mut game in games {
            let truth = oracle.value(&mut game);
            let (analysis, cells) = engine.analyze_all(&game, &ample()).unwrap();
            prop_assert_eq!(analysis.verdict, Verdict::Proved(truth));
            prop_assert_eq!(cells.len(), game.legal_moves().count());
            for (cell, proof) in cells {
                prop_assert!(is_sound(proof, oracle.after(&mut game, cell)));
            }
            let best = engine.choose(&game, Level::Best, &ample(), &mut rng(0)).unwrap();
            prop_assert_eq!(oracle.after(&mut game, best), truth);
        }
    }

    /// The solver's search is independent of the prover's, and is itself held against minimax.
    #[test]
    fn the_prover_agrees_with_the_solver(game in prop_oneof![any_open_game(4..=6), any_set_up(4..=6)], memory in prop_oneof![Just(0), Just(1 << 20)]) {
        let (mut position, mut engine) = (Position::from(&game), Engine::default());
        let mut short = engine.begin(&position, &Limits { memory, ..Limits::nodes(1_500) });
        if let Some(claim) = engine.prover.win_or_loss(&mut position, &mut short) {
            engine.solver.prepare(1 << 22);
            let mut problem = engine.solver.problem(&position).unwrap();
            let solution = problem.solve(&mut budget()).unwrap();
            prop_assert!(is_sound(claim, problem.shorten(solution, &mut budget()).proof));
        }
    }

    #[test]
    fn every_level_moves_legally_with_no_time_or_memory(game in prop_oneof![any_open_game(3..=26), any_set_up(3..=26)], stopped: bool) {
        let limits = Limits { memory: 0, ..Limits::time(Duration::from_secs(u64::from(stopped))) };
        limits.stop.raise();
        for &level in Level::VARIANTS {
            let cell = Engine::default().choose(&game, level, &limits, &mut rng(1)).unwrap();
            prop_assert_eq!(game.clone().play(cell), Ok(()));
        }
    }
}
