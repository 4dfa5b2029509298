use proptest::prelude::*;
use rand::seq::IndexedRandom;

use super::*;
use crate::{
    engine::{
        Analysis, Engine, Limits, Verdict,
        oracle::{Oracle, ample, any_endgame, is_sound},
    },
    game::{
        Cell, Game, Level,
        testing::{after, cases, game, rng},
    },
};

/// Gomoku positions that the side to move wins: by threes, and by fours that are slower than threes.
const WON: [&str; 3] = [
    "h8 a1 i9 a15 i8 o1",
    "d14 e10 a10 b12 a12 b13 b14 c8 e9 a13 b10 e11 c12 e8 e13 f13",
    "h8 h9 i9 a1 g10 o1 j7 a15",
];

fn stated_win(engine: &mut Engine, game: &Game, limits: &Limits) -> (Cell, u16) {
    match engine.analyze(game, limits) {
        Some(Analysis { best, verdict: Verdict::Proved(Proof::Win(plies)), .. }) => (best, plies),
        other => panic!("{other:?} after {:?}", game.moves()),
    }
}

/// Holds the winner to a win within `plies`. At each turn the defender tries up to four of the
/// moves that do not lose at once.
fn check_bound(game: &Game, plies: u16, winner: &mut impl FnMut(&Game, u16) -> (Cell, u16)) {
    let (cell, plies) = winner(game, plies);
    let game = after(game, cell);
    if game.is_over() {
        return assert!(game.winning_line().is_some());
    }
    assert!(plies >= 3, "no win in time after {:?}", game.moves());
    for defence in Position::from(&game).root_moves().into_iter().take(4) {
        let game = after(&game, defence.cell());
        assert!(!game.is_over(), "the defence holds after {:?}", game.moves());
        check_bound(&game, plies - 2, winner);
    }
}

#[test]
fn best_and_tips_keep_a_stated_bound_with_no_further_search() {
    // With no budget and no table, only the record of the proof can show the way.
    let nothing = Limits::nodes(0);
    let no_table = Limits { memory: 0, ..Limits::nodes(0) };
    for game in WON.map(|moves| game("15", 5, moves)) {
        let mut engine = Engine::default();
        let (_, plies) = stated_win(&mut engine, &game, &Limits::nodes(50_000));
        check_bound(&game, plies, &mut |game, plies| {
            (engine.choose(game, Level::BEST, &nothing, &mut rng(0)).unwrap(), plies)
        });
        check_bound(&game, plies, &mut |game, plies| {
            let tip = engine.tip(game, &no_table).unwrap();
            if let Some(Proof::Win(stated)) = tip.variation.verdict.proof() {
                assert!(stated <= plies, "{tip:?} after {:?}", game.moves());
            }
            (tip.variation.first(), plies)
        });
    }
}

#[test]
fn fresh_analyses_keep_a_stated_bound() {
    for game in WON.map(|moves| game("15", 5, moves)) {
        check_bound(&game, u16::MAX, &mut |game, bound| {
            let (cell, plies) = stated_win(&mut Engine::default(), game, &Limits::nodes(50_000));
            assert!(plies <= bound, "{plies} plies, not {bound}, after {:?}", game.moves());
            (cell, plies)
        });
    }
}

#[test]
fn the_solver_keeps_a_stated_bound_on_a_smaller_budget() {
    for game in [
        game("8", 5, "e3 b4 h3 a1 b5 c1 h7 g7 c3 g1"),
        game("8", 5, "g5 d4 e2 a8 e1 a2 e4 h2 e7 g6"),
        game("9x4", 4, "b3 i4 h4 h1"),
    ] {
        let mut engine = Engine::default();
        let (_, plies) = stated_win(&mut engine, &game, &Limits::nodes(50_000));
        check_bound(&game, plies, &mut |game, bound| {
            let (cell, plies) = stated_win(&mut engine, game, &Limits::nodes(3_000));
            assert!(plies <= bound, "{plies} plies, not {bound}, after {:?}", game.moves());
            (cell, plies)
        });
    }
}

proptest! {
    #![proptest_config(cases(200))]

    /// A bound that is carried through a game must stay true, however badly the game is played.
    #[test]
    fn stated_bounds_stay_true_through_any_play(mut game in any_endgame(), seed: u64) {
        let (mut engine, mut oracle, mut rng) = (Engine::default(), Oracle::default(), rng(seed));
        engine.analyze(&game, &ample());
        while !game.is_over() {
            if let Some(bound) = engine.stated.get(&Position::from(&game)) {
                prop_assert!(is_sound(bound, oracle.value(&mut game)));
            }
            let level = *[Level::RANDOM, Level::MEDIUM].choose(&mut rng).unwrap();
            game.play(engine.choose(&game, level, &ample(), &mut rng).unwrap())?;
        }
    }
}
