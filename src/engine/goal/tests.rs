use proptest::prelude::*;

use super::*;
use crate::{
    engine::{
        oracle::{Oracle, ample, any_endgame, is_sound},
        rule_tests::endgames,
    },
    game::testing::{after, cases, cell, game},
};

fn within(within: u8) -> Target {
    Target { within, by_fours: false }
}

/// Holds both goals, of every length, and every verdict against minimax.
fn check(mut game: Game) {
    let mut oracle = Oracle::default();
    let moves: Vec<_> = game.legal_moves().collect();
    let truths: Vec<_> =
        moves.into_iter().map(|cell| (cell, oracle.after(&mut game, cell))).collect();
    for length in 1..=4 {
        let is_soon = |proof: Proof| proof.moves() <= length.into();
        let those = |wanted: &dyn Fn(Proof) -> bool| {
            Some(
                truths.iter().filter(|&&(_, proof)| wanted(proof)).map(|&(cell, _)| cell).collect(),
            )
        };
        let (win, defend) = (Goal::Win(within(length)), Goal::Defend(within(length)));
        let solutions = |goal: Goal| goal.solutions(&game, usize::MAX, &ample());
        assert_eq!(solutions(win), those(&|proof| proof.is_win() && is_soon(proof)), "{game:?}");
        assert_eq!(solutions(defend), those(&|proof| !(proof.is_loss() && is_soon(proof))));
        for (&(cell, truth), goal) in truths.iter().zip([win, defend].into_iter().cycle()) {
            match Engine::default().judge(&game, goal, cell, &ample()).unwrap() {
                Judgement::Solved => assert!(solutions(goal).unwrap().contains(&cell)),
                Judgement::Right(reply) => {
                    let left = oracle.after(&mut after(&game, cell), reply);
                    assert!(is_soon(truth) && left.before_move() == truth);
                }
                Judgement::OtherWin(moves) => assert!(truth.is_win() && truth.moves() <= moves),
                Judgement::Refuted(line) => assert!(is_sound(line.verdict.proof().unwrap(), truth)),
                unproved => panic!("{unproved:?} in {game:?}"),
            }
        }
    }
}

proptest! {
    #![proptest_config(cases(100))]

    #[test]
    fn goals_and_verdicts_agree_with_minimax(game in any_endgame()) {
        check(game);
    }
}

#[test]
fn they_agree_under_standard_and_renju_too() {
    endgames(6).take(150).for_each(check);
}

#[test]
fn a_move_that_misses_the_goal_is_blamed_for_no_more_than_is_proved() {
    // X has the four-three k8 in both, and in the first two open twos as well.
    let [rich, bare] = ["h8 g8 i8 a1 j8 a15 k9 o1 k10 o15", "h8 g8 i8 j9 j8 l10 k9 o1 k10 a15"]
        .map(|moves| game("15", 5, moves));
    let judge =
        |game, goal, name| Engine::default().judge(game, goal, cell(name), &ample()).unwrap();
    let (quick, by_fours) = (Goal::Win(within(3)), Goal::Win(Target { within: 3, by_fours: true }));
    assert_eq!(quickest_win(&rich, &ample()), Some(within(3)));
    assert_eq!(judge(&rich, quick, "k8"), Judgement::Right(cell("l8")));
    std::assert_matches!(judge(&rich, quick, "j9"), Judgement::OtherWin(4..));
    std::assert_matches!(judge(&bare, quick, "o8"), Judgement::Parried(_));
    assert_eq!(judge(&bare, by_fours, "o8"), Judgement::NoFour);
}
