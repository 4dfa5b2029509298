use proptest::prelude::*;

use super::{
    testing::{any_finished_game, any_set_up, cases, cell, classic_positions, game, rng, set_up},
    *,
};

fn count_games(game: &mut Game, totals: &mut [u32; 3]) {
    if let Some(outcome) = game.outcome() {
        totals[outcome.winner().map_or(2, Mark::index)] += 1;
        return;
    }
    for cell in game.rules().size().cells() {
        if game.play(cell).is_ok() {
            count_games(game, totals);
            game.undo();
        }
    }
}

#[test]
fn noughts_and_crosses_has_the_known_games_and_positions() {
    let mut totals = [0; 3];
    count_games(&mut Game::new(Rules::CLASSIC), &mut totals);
    assert_eq!(totals, [131_184, 77_904, 46_080]);
    let positions = classic_positions();
    assert_eq!(positions.len(), 5_478);
    assert_eq!(positions.iter().filter(|game| game.is_over()).count(), 958);
}

#[test]
fn lines_that_are_easy_to_misjudge() {
    for (size, win, moves, winner) in [
        ("4", 3, "c1 a4 d1 c4 a2", None),
        ("3", 3, "b1 a2 b2 c2 c3", None),
        ("3", 3, "a1 a2 b2 c2 c3", Some(Mark::X)),
        ("3", 3, "a3 a1 b3 b1 a2 c1", Some(Mark::O)),
        ("3", 3, "a3 b3 c3 a2 b2", None),
        ("3", 3, "a1 b1 c1 a2 b2 c2 b3 a3 c3", Some(Mark::X)),
    ] {
        let outcome = game(size, win, moves).outcome().map(Outcome::winner);
        assert_eq!(outcome, winner.map(Some), "{moves}");
    }
}

#[test]
fn six_in_a_row_wins_and_is_marked_whole() {
    let game = game("9", 5, "a1 a9 b1 c9 c1 e9 e1 g9 f1 i9 d1");
    let line = ["a1", "b1", "c1", "d1", "e1", "f1"].map(cell).to_vec();
    assert_eq!(game.outcome(), Some(Outcome::Win(Mark::X, WinBy::Line)));
    assert_eq!(game.winning_line(), Some(line));
}

#[test]
fn a_set_up_says_who_moves_and_counts_in_move_numbers() {
    let mut game = set_up("3", 3, ["a3 b3", "a1 b1"], Mark::O);
    assert_eq!((game.undo(), game.move_number(0)), (None, 5));
    game.play(cell("c1")).unwrap();
    assert_eq!(game.outcome(), Some(Outcome::Win(Mark::O, WinBy::Line)));
    assert_eq!([0, 1].map(|ply| game.turn_at(ply)), [Mark::O, Mark::X]);
    assert_eq!(game.legal_moves().count(), 0);
}

#[test]
fn an_impossible_set_up_is_refused() {
    let mut setup = set_up("3", 3, ["a3 b3 c3", "a1 b1"], Mark::O).setup().clone();
    assert_eq!(Game::from_setup(setup.clone()).unwrap().winning_line().unwrap().len(), 3);
    setup.to_move = Mark::X;
    assert_eq!(Game::from_setup(setup.clone()), Err(SetupError::WinnerToMove(Mark::X)));
    setup.board.set(cell("c1"), Some(Mark::O));
    assert_eq!(Game::from_setup(setup), Err(SetupError::TwoWinners));
}

#[test]
fn a_resignation_is_a_step_that_can_be_undone_and_redone() {
    let (open, resigned) = (game("3", 3, "b2"), Outcome::Win(Mark::O, WinBy::Resignation));
    let mut game = open.clone();
    game.end(Outcome::Win(Mark::X, WinBy::Line));
    game.resign(Mark::X);
    game.resign(Mark::O);
    assert_eq!((game.outcome(), game.on_the_board()), (Some(resigned), open));
    assert_eq!(game.play(cell("a1")), Err(IllegalMove::GameOver(cell("a1"))));
    let steps = [Step::End(resigned), Step::Move(cell("b2"))].map(Some);
    assert_eq!([game.undo(), game.undo()], steps);
    assert_eq!([game.redo(), game.redo()], [steps[1], steps[0]]);
    assert_eq!(game.outcome(), Some(resigned));
}

#[test]
fn a_player_keeps_the_seat_when_sides_change() {
    let hard = Seat::Computer(Level::HARD);
    let mut seats = Seats::against(hard, Mark::X);
    seats.change_sides();
    assert_eq!(Mark::BOTH.map(|mark| seats.of(mark)), [hard, Seat::Person]);
    assert_eq!((seats.mark(Player::One), seats.opponent()), (Mark::O, hard));
}

#[test]
fn a_refused_move_gives_its_reason_and_changes_nothing() {
    let mut open = game("3", 3, "b2");
    assert_eq!(open.play(cell("b2")), Err(IllegalMove::Taken(cell("b2"))));
    assert_eq!(open.play(cell("d4")), Err(IllegalMove::OffBoard(cell("d4"))));
    assert_eq!(open, game("3", 3, "b2"));
    let mut won = game("3", 3, "a1 a2 b2 c2 c3");
    assert_eq!(won.play(cell("b1")), Err(IllegalMove::GameOver(cell("b1"))));
}

#[test]
fn typed_cells() {
    for text in ["c2", "C2", " c 2 ", "2 3", "2,3", "2, 3"] {
        assert_eq!(Cell::from_typed(text), Ok(cell("c2")), "{text}");
    }
    for text in ["0 0", "-1 2", "99999999999999999999 1", "a0", "a27"] {
        assert_eq!(Cell::from_typed(text), Err(ParseCellError::OffBoard), "{text}");
    }
    for text in ["", "abc", "2", "1 2 3", "é2", "b2 c3", "a1 2"] {
        assert_eq!(Cell::from_typed(text), Err(ParseCellError::Malformed), "{text}");
    }
}

#[test]
fn sizes_and_lines_are_checked() {
    for text in ["2", "27", "3x", "259x3", "-3", "x"] {
        assert_eq!(text.parse::<Size>(), Err(RulesError::Size), "{text}");
    }
    for (text, win) in [("3", 3), ("3x4", 4), ("6", 4), ("7×3", 5), ("26", 5)] {
        let size = text.parse().unwrap();
        assert_eq!(Rules::usual(size).win(), win);
        assert!(Rules::new(size, 2).is_err() && Rules::new(size, size.longer_side() + 1).is_err());
    }
}

#[test]
fn the_random_opponent_is_uniform_over_empty_cells() {
    let (game, mut rng) = (game("3", 3, "b2 a1 c3"), rng(1));
    let mut counts = std::collections::BTreeMap::new();
    for _ in 0..6_000 {
        *counts.entry(random_move(&game, &mut rng).unwrap()).or_insert(0) += 1;
    }
    assert!(counts.keys().copied().eq(game.board().empty_cells()));
    assert!(counts.values().all(|count| (900..1_100).contains(count)));
}

/// Looks at every window of K cells.
fn naive_winner(board: &Board) -> Option<Mark> {
    let size = board.size();
    size.cells().find_map(|start| {
        let mark = board.get(start)?;
        let filled = |(right, up): (isize, isize)| {
            (0..board.rules().win() as isize).all(|n| {
                size.step(start, (n * right, n * up)).and_then(|cell| board.get(cell)) == Some(mark)
            })
        };
        [(1, 0), (0, 1), (1, 1), (-1, 1)].into_iter().any(filled).then_some(mark)
    })
}

proptest! {
    #![proptest_config(cases(200))]

    #[test]
    fn judging_agrees_with_a_naive_scan(mut game in any_finished_game(3..=26)) {
        let winner = naive_winner(game.board());
        prop_assert_eq!(game.outcome().unwrap().winner(), winner);
        prop_assert_eq!(judge(game.board(), game.to_move()).unwrap().winner(), winner);
        if let Some(line) = game.winning_line() {
            prop_assert!(line.len() >= game.rules().win());
            prop_assert!(line.iter().all(|&cell| game.board().get(cell) == winner));
        }
        game.undo();
        prop_assert_eq!((naive_winner(game.board()), judge(game.board(), game.to_move())), (None, None));
    }

    #[test]
    fn play_undo_and_redo_equal_a_fresh_replay(
        start in any_set_up(3..=5),
        steps in prop::collection::vec(0..4u8, 0..80),
    ) {
        let (mut game, mut rng) = (start.clone(), rng(2));
        for step in steps {
            match step {
                0 => drop(game.undo()),
                1 => drop(game.redo()),
                _ => drop(random_move(&game, &mut rng).map(|cell| game.play(cell))),
            }
            let mut fresh = start.clone();
            game.moves().iter().try_for_each(|&cell| fresh.play(cell))?;
            prop_assert_eq!(game.on_the_board(), fresh);
        }
    }

    #[test]
    fn notation_round_trips(column in 0..26usize, row in 0..26usize) {
        let cell = Cell::new(column, row).unwrap();
        prop_assert_eq!(cell.to_string().parse(), Ok(cell));
    }
}
