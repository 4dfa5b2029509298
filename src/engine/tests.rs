use std::{collections::HashSet, num::NonZero, time::Duration};

use proptest::prelude::*;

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
        let cell = choose(engine, game, Level::BEST, game.moves().len() as u64);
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
        let best = choose(&mut engine, &game, Level::BEST, seed);
        assert_eq!(oracle.after(&mut game, best), truth);
        let blocks = |cell| line_through(game.board(), cell, game.to_move().other()).is_some();
        for level in Level::all().into_iter().skip(1) {
            let cell = choose(&mut engine, &game, level, seed);
            if truth == Proof::Win(1) {
                assert!(line_through(game.board(), cell, game.to_move()).is_some());
            } else if level >= Level::MEDIUM && game.legal_moves().any(blocks) {
                assert!(blocks(cell), "{level} after {:?}", game.moves());
            }
        }
    }
}

#[test]
fn each_level_beats_the_one_below() {
    let named = Level::distinct_on(Rules::CLASSIC);
    let (numbered, limits) = (Level::distinct_on(Rules::GOMOKU), Limits::nodes(3_000));
    // The limit on nodes levels the top of the ladder, which the benchmark measures.
    for (rules, levels, pairs, least) in
        [(Rules::CLASSIC, &named[..], 200, 0.53), (Rules::GOMOKU, &numbered[..9], 40, 0.58)]
    {
        for pair in levels.windows(2) {
            let openings = vec![Game::new(rules); pairs];
            let score = level_match(&openings, [pair[1], pair[0]], &limits, &mut rng(5));
            assert!(score >= least, "{} scores {score} on {rules}", pair[1]);
        }
    }
}

/// Whether some line of play beats a level from here, with either of two seeds for each move.
fn can_be_beaten(game: &Game, level: Level, computer: Mark) -> bool {
    if let Some(outcome) = game.outcome() {
        return outcome.winner() == Some(computer.other());
    }
    let beats = |cell| can_be_beaten(&after(game, cell), level, computer);
    if game.to_move() == computer {
        (0..2).any(|seed| beats(choose(&mut Engine::default(), game, level, seed)))
    } else {
        game.legal_moves().any(beats)
    }
}

#[test]
fn easy_medium_and_hard_can_be_beaten_at_noughts_and_crosses() {
    for level in [Level::EASY, Level::MEDIUM, Level::HARD] {
        assert!(can_be_beaten(&Game::new(Rules::CLASSIC), level, Mark::O), "{level}");
    }
}

#[test]
fn no_level_strays_far_from_the_stones() {
    let game = game("19", 5, "c3 d4 c5");
    for (level, seed) in
        Level::all().into_iter().skip(1).flat_map(|level| (0..20).map(move |seed| (level, seed)))
    {
        let cell = choose(&mut Engine::default(), &game, level, seed);
        assert!(cell.column() <= 6 && cell.row() <= 7, "{level} plays {cell}");
    }
}

#[test]
fn on_a_clock_a_move_leaves_time_for_the_rest() {
    for (left, increment) in [(0, 0), (90, 5_000), (1_000, 0), (1_000, 60_000), (300_000, 3_000)] {
        let [left, increment] = [left, increment].map(Duration::from_millis);
        let limits = Limits::nodes(u64::MAX).on_clock(Clock { left, increment });
        assert!(
            limits.time <= left.mul_f32(0.7)
                && limits.time >= left.saturating_sub(Duration::from_millis(100)) / 20
        );
    }
    assert!(time_policy::need(8, 0.95, 0.0) < 0.5 && time_policy::need(0, 0.3, 0.1) > 3.0);
}

#[test]
fn a_seed_repeats_a_move_and_other_seeds_vary_it() {
    for (level, rules) in Level::NAMED
        .into_iter()
        .flat_map(|(level, _)| [(level, Rules::CLASSIC), (level, Rules::GOMOKU)])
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
            let best = engine.choose(&game, Level::BEST, &ample(), &mut rng(0)).unwrap();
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
        for level in Level::all() {
            let cell = Engine::default().choose(&game, level, &limits, &mut rng(1)).unwrap();
            prop_assert_eq!(game.clone().play(cell), Ok(()));
        }
    }
}

proptest! {
    #![proptest_config(cases(200))]

    #[test]
    fn lines_are_ranked_sound_and_at_one_with_the_cells(mut game in any_endgame(), nodes in 0..300u64) {
        let scope = Scope { lines: 3, every_cell: true };
        let found = Engine::default().examine(&game, scope, &Limits::nodes(nodes)).unwrap();
        let mut oracle = Oracle::default();
        prop_assert_eq!(found.lines[0].variation.first(), found.analysis.best);
        let claim = found.analysis.verdict.proof();
        prop_assert!(claim.is_none_or(|claim| is_sound(claim, oracle.value(&mut game))));
        prop_assert!(claim.is_none_or(|claim| is_sound(claim, oracle.after(&mut game, found.analysis.best))));
        for Line { variation, .. } in &found.lines {
            let (cell, proof) = (variation.first(), variation.verdict.proof());
            prop_assert_eq!(proof.map(Proof::result), found.cells.get(&cell).map(|proof| proof.result()));
            prop_assert!(proof.is_none_or(|proof| is_sound(proof, oracle.after(&mut game, cell))));
        }
        prop_assert!(found.lines.is_sorted_by(|a, b| !b.variation.verdict.beats(a.variation.verdict)));
    }
}
