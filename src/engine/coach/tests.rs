use std::collections::BTreeMap;

use proptest::prelude::*;

use super::*;
use crate::{
    engine::{
        Engine, Limits, Proof,
        oracle::{Oracle, ample, any_endgame, any_uneven_set_ups},
    },
    game::{
        Board, Game, Mark, line_through, random_move,
        testing::{
            after, any_open_game, any_set_up, cases, cell, classic_positions, game, rng, set_up,
        },
    },
};

fn wins(board: &Board, mark: Mark) -> usize {
    board.empty_cells().filter(|&cell| line_through(board, cell, mark).is_some()).count()
}

fn can_fork(board: &Board, mark: Mark) -> bool {
    board.empty_cells().any(|cell| {
        let mut board = board.clone();
        board.set(cell, Some(mark));
        wins(&board, mark) > 1
    })
}

/// Holds a reason against the plain judge, and against minimax if an oracle is given.
fn check_tip(game: &Game, tip: &Tip, oracle: Option<&mut Oracle>) {
    let (mover, next) = (game.to_move(), after(game, tip.cell));
    let exact = oracle
        .map(|oracle| (oracle.value(&mut game.clone()), oracle.after(&mut game.clone(), tip.cell)));
    assert!(exact.is_none_or(|(best, played)| best == played), "{tip:?} after {:?}", game.moves());
    let is = |check: &dyn Fn(Proof) -> bool| exact.is_none_or(|(best, _)| check(best));
    let holds = match tip.reason {
        Reason::Wins => line_through(game.board(), tip.cell, mover).as_ref() == Some(&tip.about),
        Reason::Blocks => {
            line_through(game.board(), tip.cell, mover.other()).as_ref() == Some(&tip.about)
        }
        Reason::Forks => wins(next.board(), mover) > 1 && wins(next.board(), mover.other()) == 0,
        Reason::StopsOpenThree | Reason::StopsFork => {
            can_fork(game.board(), mover.other()) && !can_fork(next.board(), mover.other())
        }
        Reason::WinsWithin(moves) => is(&|best| best.is_win() && best.moves() <= moves),
        Reason::HoldsDraw => is(&|best| best == Proof::Draw),
        Reason::Resists => is(&|best| best.is_loss()),
        Reason::Guess => exact.is_none(),
    };
    assert!(holds, "{tip:?} after {:?}", game.moves());
}

/// From move `first` on, the mistakes must be exactly the moves that changed the result.
fn check_review(engine: &mut Engine, oracle: &mut Oracle, game: &Game, first: usize) {
    let limits = ample();
    let review = engine.review(game, &limits, |review| {
        if review.verdicts[first].is_some() {
            limits.stop.raise();
        }
    });
    for (ply, &cell) in game.moves().iter().enumerate().skip(first) {
        let mut before = game.truncated(ply);
        let best = oracle.value(&mut before).result();
        let mistake = review.mistake(ply);
        assert_eq!(mistake.is_some(), oracle.after(&mut before, cell).result() < best);
        assert!(mistake.is_none_or(|mistake| mistake.is_proved()
            && oracle.after(&mut before, mistake.better.best).result() == best));
    }
}

fn values(game: &Game) -> Values {
    let mut last = Values::default();
    Engine::default().values(game, &Limits::nodes(40_000), |values| last.clone_from(values));
    last
}

#[test]
fn tips_and_mistakes_are_true_in_every_classic_position() {
    let (mut engine, mut oracle) = (Engine::default(), Oracle::default());
    for game in classic_positions() {
        match engine.tip(&game, &ample()) {
            Some(tip) => check_tip(&game, &tip, Some(&mut oracle)),
            None => assert!(game.is_over()),
        }
        check_review(&mut engine, &mut oracle, &game, 0);
    }
}

#[test]
fn an_open_three_is_named_and_marked() {
    let game = game("15", 5, "h8 h9 i8 g10 a1 i9 j8");
    let tip = Engine::default().tip(&game, &Limits::nodes(5_000)).unwrap();
    assert_eq!(tip.reason, Reason::StopsOpenThree);
    assert!(["h8", "i8", "j8"].map(cell).iter().all(|stone| tip.about.contains(stone)));
    let values = values(&game);
    assert_eq!(values.threats, [cell("g8"), cell("k8")]);
    assert!(
        !values.every_cell
            && values.candidates.iter().all(|(cell, _)| values.threats.contains(cell))
    );
}

#[test]
fn a_draw_is_dead_only_when_no_play_can_make_a_line() {
    assert!(!values(&game("3", 3, "b2 a1 b1 b3 a2 c2")).dead_draw);
    // O lacks only c3, but the last move is X's.
    assert!(values(&game("3", 3, "b2 a1 b1 b3 a2 c2 a3 c1")).dead_draw);
}

#[test]
fn a_gomoku_review_finds_the_ignored_three_and_calls_it_unproved() {
    let game = game("15", 5, "h8 h9 i8 i9 j8 a1 k8 l8 g8");
    let review = Engine::default().review(&game, &Limits::nodes(30_000), |_| {});
    let mistake = review.mistake(5).unwrap();
    assert_eq!(mistake.played.verdict.proof(), Some(Proof::Loss(4)));
    assert!(review.is_complete() && !mistake.is_proved());
}

#[test]
fn the_same_stones_are_a_win_or_a_defence_by_whose_turn_it_is() {
    let mut engine = Engine::default();
    let mut reason = |to_move| {
        let game = set_up("15", 5, ["h8 i8 j8", "h9 i9 g10 a1 c3 o15"], to_move);
        let tip = engine.tip(&game, &Limits::nodes(2_000)).unwrap();
        check_tip(&game, &tip, None);
        tip.reason
    };
    assert_eq!(reason(Mark::X), Reason::Forks);
    assert_eq!(reason(Mark::O), Reason::StopsOpenThree);
    assert_eq!(reason(Mark::X), Reason::Forks);
}

/// Checks the tip and the values, then the review of a random finish.
fn check_coach(engine: &mut Engine, oracle: &mut Oracle, mut game: Game, seed: u64) {
    check_tip(&game, &engine.tip(&game, &ample()).unwrap(), Some(oracle));
    let mut proofs = BTreeMap::new();
    engine.values(&game, &ample(), |values| proofs.clone_from(&values.proofs));
    assert!(proofs.keys().copied().eq(game.legal_moves()));
    for (cell, proof) in proofs {
        assert_eq!(proof, oracle.after(&mut game, cell));
    }
    let first = game.moves().len();
    let mut rng = rng(seed);
    while let Some(cell) = random_move(&game, &mut rng) {
        game.play(cell).unwrap();
    }
    check_review(engine, oracle, &game, first);
}

proptest! {
    #![proptest_config(cases(120))]

    #[test]
    fn the_coach_agrees_with_minimax(game in any_endgame(), seed: u64) {
        check_coach(&mut Engine::default(), &mut Oracle::default(), game, seed);
    }

    #[test]
    fn the_coach_is_right_on_set_ups_whoever_is_to_move(games in any_uneven_set_ups(), seed: u64) {
        let (mut engine, mut oracle) = (Engine::default(), Oracle::default());
        for game in games {
            check_coach(&mut engine, &mut oracle, game, seed);
        }
    }

    #[test]
    fn tips_are_true_on_larger_boards(game in prop_oneof![any_open_game(7..=12), any_set_up(7..=12)]) {
        check_tip(&game, &Engine::default().tip(&game, &Limits::nodes(1_000)).unwrap(), None);
    }
}
