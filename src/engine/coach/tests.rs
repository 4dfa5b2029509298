use std::{collections::BTreeMap, num::NonZero};

use proptest::prelude::*;

use super::*;
use crate::{
    engine::{
        Engine, Limits, Proof, Variation,
        oracle::{Oracle, ample, any_endgame, any_uneven_set_ups},
    },
    game::{
        Board, Cell, Game, Mark, Outcome, Rules, Setup, line_through, random_move,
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

/// Holds the words for a move against the plain judge.
fn check_purpose(game: &Game, cell: Cell, purpose: &Purpose) {
    let (mover, board, next) = (game.to_move(), game.board(), after(game, cell));
    let line = line_through(board, cell, mover);
    let threats = wins(next.board(), mover).saturating_sub(wins(board, mover));
    let attack_holds = match purpose.attack {
        Some(Attack::Five) => line.as_ref() == Some(&purpose.own),
        _ if line.is_some() => false,
        Some(Attack::OpenFour | Attack::DoubleFour) => wins(next.board(), mover) > 1,
        Some(Attack::Four | Attack::FourThree) => wins(next.board(), mover) > 0,
        Some(Attack::OpenThree | Attack::DoubleThree) => can_fork(next.board(), mover),
        _ => threats == 0,
    };
    let defence_holds = match purpose.defence {
        Some(Defence::BlocksFour) => {
            line_through(board, cell, mover.other()).as_ref() == Some(&purpose.stopped)
        }
        Some(Defence::StopsOpenThree | Defence::StopsFork) => {
            can_fork(board, mover.other())
                && (wins(board, mover.other()) > 0 || !can_fork(next.board(), mover.other()))
        }
        _ => line.is_some() || line_through(board, cell, mover.other()).is_none(),
    };
    let is_marked_well = purpose.own.iter().all(|&cell| next.board().get(cell) == Some(mover))
        && purpose
            .stopped
            .iter()
            .all(|&stone| stone == cell || board.get(stone) == Some(mover.other()));
    assert!(attack_holds && defence_holds && is_marked_well, "{cell}: {purpose:?} in {game:?}");
}

/// A line must be legal, and a proved win or loss must end as it says, in the time that it says.
fn check_variation(game: &Game, variation: &Variation) {
    let end = variation.moves.iter().fold(game.clone(), |game, &cell| after(&game, cell));
    let (winner, plies) = match variation.verdict.proof() {
        Some(Proof::Win(plies)) => (game.to_move(), plies),
        Some(Proof::Loss(plies)) => (game.to_move().other(), plies),
        _ => return,
    };
    let holds = end.outcome().and_then(Outcome::winner) == Some(winner)
        && variation.moves.len() <= plies.into();
    assert!(holds, "{variation:?} in {game:?}");
}

fn check_tip(game: &Game, Tip { variation, purpose }: &Tip, oracle: Option<&mut Oracle>) {
    check_purpose(game, variation.first(), purpose);
    check_variation(game, variation);
    let Some(oracle) = oracle else { return };
    let best = oracle.value(&mut game.clone());
    assert_eq!(variation.verdict.proof(), Some(best));
    assert_eq!(oracle.after(&mut game.clone(), variation.first()), best);
    // Each side does its best, so the line is as long as the proof.
    assert!(best.plies().is_none_or(|plies| variation.moves.len() == usize::from(plies)));
}

/// The mistakes must be exactly the moves that changed the result.
fn check_review(oracle: &mut Oracle, game: &Game) {
    let review = Review::of(game, &ample(), |_| {});
    for (ply, &cell) in game.moves().iter().enumerate() {
        let mut before = game.truncated(ply);
        let best = oracle.value(&mut before).result();
        let mistake = review.mistake(ply);
        assert_eq!(mistake.is_some(), oracle.after(&mut before, cell).result() < best);
        let Some(mistake) = mistake else { continue };
        assert!(mistake.is_proved() && mistake.played.first() == cell);
        assert_eq!(oracle.after(&mut before, mistake.better.first()).result(), best);
        check_variation(&before, &mistake.played);
        check_variation(&before, &mistake.better);
    }
    // It is the loser's last mistake, unless the game was lost from the start.
    let loser = game.outcome().and_then(Outcome::winner).map(Mark::other);
    let mut plies = review.mistakes.iter().map(|mistake| mistake.ply);
    let last = plies.rfind(|&ply| Some(game.turn_at(ply)) == loser);
    assert_eq!(review.turning_point, last, "{game:?}");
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
        if game.is_over() {
            check_review(&mut oracle, &game);
        }
    }
}

#[test]
fn the_first_tip_in_gomoku_is_the_centre() {
    let tip = Engine::default().tip(&Game::new(Rules::GOMOKU), &Limits::nodes(5_000)).unwrap();
    assert_eq!(tip.variation.first().to_string(), "h8");
}

#[test]
fn an_open_three_is_named_and_marked() {
    let game = game("15", 5, "h8 h9 i8 g10 a1 i9 j8");
    let tip = Engine::default().tip(&game, &Limits::nodes(5_000)).unwrap();
    assert_eq!(tip.purpose.defence, Some(Defence::StopsOpenThree));
    assert_eq!(tip.purpose.stopped, ["h8", "i8", "j8"].map(cell));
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
    let game = game("15", 5, "b2 h8 c2 h9 d2 a15 e2 f2 a2");
    let review = Review::of(&game, &Limits::nodes(30_000), |_| {});
    let mistake = review.mistake(5).unwrap();
    assert_eq!(mistake.played.verdict.proof(), Some(Proof::Loss(4)));
    assert!(review.is_complete && !mistake.is_proved());
    assert_eq!(review.turning_point, Some(5));
}

/// O ignores an open three. X misses the win, and then ignores one too.
const SEESAW: &str = "b2 h8 c2 h9 d2 a15 o1 e2 o3 h10 o5 h11 h12 h7";

#[test]
fn a_review_is_the_same_on_any_number_of_threads_and_reports_its_turning_point_first() {
    let game = game("15", 5, SEESAW);
    let review_on = |threads| {
        let limits = Limits { threads: NonZero::new(threads), ..Limits::nodes(30_000) };
        let mut first = None;
        let review = Review::of(&game, &limits, |review| {
            first = first.or(review.mistakes.first().map(|mistake| mistake.ply));
        });
        assert_eq!(first, review.turning_point);
        review
    };
    let review = review_on(1);
    assert_eq!(review, review_on(3));
    let turning_point = review.turning_point.unwrap();
    assert!(review.mistakes.len() > 1 && game.turn_at(turning_point) == Mark::X);
    for mistake in &review.mistakes {
        check_variation(&game.truncated(mistake.ply), &mistake.played);
        check_variation(&game.truncated(mistake.ply), &mistake.better);
    }
}

#[test]
fn a_lead_that_one_quiet_move_gives_up_is_found() {
    // X leads until l8, move 15.
    let moves = "h8 i9 j7 h9 j9 j8 k7 i7 i10 k8 h6 i5 i6 g6 l8 f5 h5 g4 h7 h4 g8 f9 f8 e8 \
                 j6 d7 j5 k4 j4 j3 k6 l6 m9 n10 e6 c6 g10 b5";
    let review = Review::of(&game("15", 5, moves), &Limits::nodes(100_000), |_| {});
    assert!(review.mistake(14).is_some());
    assert!(review.mistake(review.turning_point.unwrap()).unwrap().cost() > 0.2);
}

#[test]
fn a_beginner_who_was_behind_from_the_start_is_still_shown_a_turning_point() {
    let review = |moves| Review::of(&game("15", 5, moves), &Limits::nodes(30_000), |_| {});
    assert_eq!(review("h8 a1 i8 a2 j8 a3 k8 a4 l8").turning_point.map(|ply| ply % 2), Some(1));
    assert!(review("h8 g8 h9 g9 h10 g10 h11 g11 h12").mistake(5).is_some());
}

#[test]
fn prescribed_stones_are_nobodys_mistake() {
    let mut game = game("15", 5, "h8 a1 i8 a15 j9 o1 i9");
    let flagged = |game: &Game| {
        let review = Review::of(game, &Limits::nodes(30_000), |_| {});
        review.mistakes.iter().any(|mistake| mistake.ply < 4)
    };
    assert!(flagged(&game));
    game.prescribe(4);
    assert!(!flagged(&game));
}

#[test]
fn shapes_have_their_usual_names() {
    let shapes = [
        ("h8 i8", "j8", Attack::OpenThree, 3),
        ("h8 i8 j9 j10", "j8", Attack::DoubleThree, 5),
        ("h8 i8 j8", "k8", Attack::OpenFour, 4),
        ("a8 b8 c8", "d8", Attack::Four, 4),
        ("a8 b8 c8 d9 d10", "d8", Attack::FourThree, 6),
        ("a8 b8 c8 d7 d6 d4", "d8", Attack::DoubleFour, 7),
    ];
    for (stones, played, attack, marked) in shapes {
        let purpose = Purpose::of(&set_up("15", 5, [stones, "o1"], Mark::X), cell(played));
        assert_eq!((purpose.attack, purpose.own.len()), (Some(attack), marked), "{stones}");
    }
}

#[test]
fn a_move_with_no_shape_has_its_open_lines_counted() {
    let lines = |moves, played| Purpose::of(&game("3", 3, moves), cell(played)).open_lines;
    assert_eq!([lines("", "b2"), lines("", "a1"), lines("b2", "b1")], [4, 3, 1]);
}

#[test]
fn a_win_is_by_continuous_fours_only_if_every_reply_is_forced() {
    let is_by_fours = |stones| {
        let game = set_up("15", 5, [stones, "o1"], Mark::X);
        let tip = Engine::default().tip(&game, &Limits::nodes(20_000)).unwrap();
        assert!(tip.variation.verdict.proof().is_some_and(Proof::is_win));
        wins_by_fours(&game, &tip.variation)
    };
    assert!(is_by_fours("a8 b8 c8 d9 d10"));
    assert!(!is_by_fours("h8 i8 j9 j10"));
}

#[test]
fn the_same_stones_are_a_win_or_a_defence_by_whose_turn_it_is() {
    let mut engine = Engine::default();
    let mut purpose = |to_move| {
        let game = set_up("15", 5, ["h8 i8 j8", "h9 i9 g10 a1 c3 o15"], to_move);
        let tip = engine.tip(&game, &Limits::nodes(2_000)).unwrap();
        check_tip(&game, &tip, None);
        tip.purpose
    };
    assert_eq!(purpose(Mark::X).attack, Some(Attack::OpenFour));
    assert_eq!(purpose(Mark::O).defence, Some(Defence::StopsOpenThree));
    assert_eq!(purpose(Mark::X).attack, Some(Attack::OpenFour));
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
    let start = Setup { board: game.board().clone(), to_move: game.to_move() };
    let mut game = Game::from_setup(start).unwrap();
    let mut rng = rng(seed);
    while let Some(cell) = random_move(&game, &mut rng) {
        game.play(cell).unwrap();
    }
    check_review(oracle, &game);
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
