use proptest::prelude::*;

use super::*;
use crate::{
    engine::{
        Proof,
        oracle::{Oracle, any_endgame, is_sound},
    },
    game::{
        Board, Setup, line_through,
        testing::{any_open_game, any_set_up, cases, cell, game},
    },
};

fn winning_points(board: &Board, mark: Mark) -> PointSet {
    board
        .empty_cells()
        .filter(|&cell| line_through(board, cell, mark).is_some())
        .map(Point::from)
        .collect()
}

#[test]
fn each_pattern_matches_its_diagram() {
    let diagrams = [
        "O.*.O", "O*....", "..*...", "OX*...", ".X..*.", "..X*...", "OXX*..", ".XX.*.", "..XX*..",
        "OXXX*.", ".XXX*.", "XXXX*",
    ];
    for (diagram, pattern) in diagrams.into_iter().zip(Pattern::ALL) {
        let centre = diagram.find('*').unwrap();
        let word = |signs: &str| {
            diagram
                .match_indices(|sign| signs.contains(sign))
                .map(|(at, _)| 1 << (at + 4 - centre))
                .sum()
        };
        assert_eq!(
            Pattern::of(pattern::Segment { own: word("X"), open: word("X."), spoilers: 0 }, 5),
            pattern,
            "{diagram}"
        );
    }
}

#[test]
fn filling_the_gap_in_six_wins() {
    let position = Position::from(&game("9", 5, "a1 a9 b1 c9 c1 e9 e1 g9 f1 i9"));
    assert!(position.root_moves().into_iter().map(Point::cell).eq([cell("d1")]));
}

proptest! {
    #![proptest_config(cases(150))]

    #[test]
    fn threats_agree_with_the_plain_judge(game in prop_oneof![any_open_game(3..=9), any_set_up(3..=9)]) {
        let position = Position::from(&game);
        for (cell, mark) in game.board().empty_cells().flat_map(|cell| Mark::BOTH.map(|mark| (cell, mark))) {
            let threat = position.threat(cell.into(), mark);
            prop_assert_eq!(threat == Threat::Five, line_through(game.board(), cell, mark).is_some());
            prop_assert_eq!(position.fours(mark).contains(cell.into()), threat >= Threat::Four);
            if winning_points(game.board(), mark).is_empty() {
                let mut board = game.board().clone();
                board.set(cell, Some(mark));
                let wins = winning_points(&board, mark);
                prop_assert_eq!(position.completions(cell.into(), mark).collect::<PointSet>(), wins);
                let ways = usize::from(threat >= Threat::Four) + usize::from(threat == Threat::Fork);
                prop_assert_eq!(ways, wins.into_iter().count().min(2));
            }
        }
    }

    #[test]
    fn undo_equals_a_fresh_position_and_threats_are_counted(game in any_open_game(3..=26)) {
        let mut position = Position::from(&game);
        let half = game.moves().len() / 2;
        while position.ply() > half {
            position.undo();
        }
        let fresh = Position::from(&game.truncated(half));
        prop_assert!(position.summary == fresh.summary && position.cells == fresh.cells && position.lines == fresh.lines);
        for threat in [Threat::DoubleThree, Threat::Four, Threat::FourAndMore, Threat::FourThree, Threat::Fork, Threat::Five] {
            let points = position.empty_points().into_iter();
            let count = points.filter(|&point| position.threat(point, Mark::O) == threat).count();
            prop_assert_eq!(position.threat_counts(Mark::O).count(threat), count);
        }
    }

    #[test]
    fn a_set_up_has_the_key_of_its_stones_and_its_turn(game in any_open_game(3..=26)) {
        let played = Position::from(&game);
        for to_move in Mark::BOTH {
            let setup = Setup { board: game.board().clone(), to_move };
            let position = Position::from(&Game::from_setup(setup)?);
            prop_assert_eq!(position.key() == played.key(), to_move == game.to_move());
            prop_assert_eq!((position.ply(), position.last_move()), (0, None));
            prop_assert_eq!(position.empty_count(), game.legal_moves().count());
        }
    }

    #[test]
    fn tactics_agree_with_minimax(mut game in any_endgame()) {
        let (position, mut oracle) = (Position::from(&game), Oracle::default());
        match position.tactics() {
            Tactics::Wins(plies, _) => {
                for point in position.root_moves() {
                    prop_assert!(is_sound(Proof::Win(plies.into()), oracle.after(&mut game, point.cell())));
                }
            }
            Tactics::Loses => prop_assert_eq!(oracle.value(&mut game), Proof::Loss(2)),
            Tactics::Defend => {
                for point in position.empty_points() {
                    let lost = oracle.after(&mut game, point.cell()) == Proof::Loss(4);
                    prop_assert!(lost || position.defences().contains(point));
                }
            }
            _ => {}
        }
    }

    /// Endgames have no room for open threes, so these are played out by the plain rules above.
    #[test]
    fn a_win_in_five_plies_beats_every_reply(game in any_open_game(6..=9)) {
        let mut position = Position::from(&game);
        if let Tactics::Wins(5, _) = position.tactics() {
            position.play(position.root_moves().into_iter().next().unwrap());
            for reply in position.empty_points() {
                prop_assert_ne!(position.threat(reply, position.to_move()), Threat::Five);
                let next = position.with_move(reply, |position| position.tactics());
                prop_assert!(matches!(next, Tactics::Wins(1 | 3, _)));
            }
        }
    }
}
