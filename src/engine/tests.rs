use std::{collections::HashSet, num::NonZero, time::Duration};

use proptest::prelude::*;
use strum::VariantArray;

use super::{
    oracle::{Oracle, ample, any_endgame, budget, is_sound},
    position::Position,
    prover::Depth,
    *,
};
use crate::game::{
    Cell, Game, Level, Mark, Rules, line_through,
    testing::{after, any_open_game, cases, cell, classic_positions, game, rng},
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
    let replies = game.board().empty_cells();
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
            } else if level != Level::Easy && game.board().empty_cells().any(blocks) {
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
fn wins_by_open_threes_are_proved_unless_a_counter_four_refutes_them() {
    let mut prover = Prover::default();
    prover.prepare(100_000, usize::MAX);
    // X has two open twos, and j8 makes both into threes.
    let plain = game("15", 5, "h8 a1 i8 a15 j9 o1 j10 o15");
    let win = prover.win(&mut (&plain).into(), Depth::vct_steps(), &mut budget()).unwrap();
    assert_eq!(win.proof, Proof::Win(5));
    // Here O answers j8 with the four g11, whose block is no threat, and then j11 with another.
    let mut refuted = Position::from(&game("15", 5, "h8 f11 i8 e11 j9 d11 j10 h12 c11 h13 j8"));
    assert_eq!(prover.loss(&mut refuted, Depth::vcf_steps(), &mut budget()), None);
}

#[test]
fn a_win_proved_on_a_large_board_is_played_out_within_its_length() {
    let mut game = game("15", 5, "h8 a1 i9 a15 i8 o1");
    let mut engine = Engine::default();
    let Some(Verdict::Proved(Proof::Win(plies))) =
        engine.analyze(&game, &ample()).map(|analysis| analysis.verdict)
    else {
        panic!("three free stones win");
    };
    while !game.is_over() {
        game.play(engine.choose(&game, Level::Best, &Limits::nodes(20_000), &mut rng(0)).unwrap())
            .unwrap();
    }
    assert_eq!(game.outcome().unwrap().winner(), Some(Mark::X));
    assert!(game.moves().len() <= 6 + usize::from(plies));
}

#[test]
fn several_threads_find_the_defence() {
    let limits = Limits { threads: NonZero::new(3), ..Limits::nodes(5_000) };
    let best = Engine::default().analyze(&game("15", 5, "h8 h9 i8 g10 j8"), &limits).unwrap().best;
    assert!([cell("g8"), cell("k8")].contains(&best));
}

proptest! {
    #![proptest_config(cases(200))]

    #[test]
    fn every_cell_agrees_with_minimax(mut game in any_endgame()) {
        let mut oracle = Oracle::default();
        let (analysis, cells) = Engine::default().analyze_all(&game, &ample()).unwrap();
        prop_assert_eq!(analysis.verdict, Verdict::Proved(oracle.value(&mut game)));
        prop_assert_eq!(cells.len(), game.board().empty_cells().count());
        for (cell, proof) in cells {
            prop_assert!(is_sound(proof, oracle.after(&mut game, cell)));
        }
    }

    /// The solver shares no pruning with the prover, and is itself held against minimax.
    #[test]
    fn the_prover_agrees_with_the_solver(game in any_open_game(4..=6), memory in prop_oneof![Just(0), Just(1 << 20)]) {
        let (mut position, mut engine) = (Position::from(&game), Engine::default());
        let mut short = engine.begin(&Limits { memory, ..Limits::nodes(1_500) });
        if let Some(claim) = engine.prover.win_or_loss(&mut position, &mut short) {
            engine.solver.prepare(1 << 22);
            let mut problem = engine.solver.problem(&position).unwrap();
            let solution = problem.solve(&mut budget()).unwrap();
            prop_assert!(is_sound(claim, problem.shorten(solution, &mut budget()).proof));
        }
    }

    #[test]
    fn every_level_moves_legally_with_no_time_or_memory(game in any_open_game(3..=26), stopped: bool) {
        let limits = Limits { memory: 0, ..Limits::time(Duration::from_secs(u64::from(stopped))) };
        limits.stop.raise();
        for &level in Level::VARIANTS {
            let cell = Engine::default().choose(&game, level, &limits, &mut rng(1)).unwrap();
            prop_assert_eq!(game.clone().play(cell), Ok(()));
        }
    }
}
