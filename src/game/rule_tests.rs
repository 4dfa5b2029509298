use super::{
    testing::{after, cell, set_up_under},
    *,
};

fn foul_at_h8(black: &str, white: &str) -> Option<Foul> {
    let game = set_up_under(Rule::Renju, [black, white], Mark::X);
    game.forbidden(cell("h8")).map(|forbidden| forbidden.foul)
}

#[test]
fn renju_judges_a_black_move_as_the_rule_book_does() {
    use Foul::{DoubleFour, DoubleThree, Overline};
    for (case, black, white, foul) in [
        ("two threes", "g8 i8 h7 h9", "", Some(DoubleThree)),
        ("two split threes", "f8 i8 h6 h5", "", Some(DoubleThree)),
        ("a three with no room for a straight four", "g8 i8 h7 h9", "e8 k8", None),
        ("a three whose fours would end in overlines", "g8 i8 h7 h9 d8 l8", "", None),
        ("a four and a three", "e8 f8 g8 h7 h9", "d8", None),
        ("a four and two threes", "e8 f8 g8 h7 h9 g7 i9", "d8", Some(DoubleThree)),
        ("a straight four", "e8 f8 g8", "", None),
        ("two fours", "e8 f8 g8 h5 h6 h7", "d8 h4", Some(DoubleFour)),
        ("two fours on a line", "e8 g8 i8 k8", "", Some(DoubleFour)),
        ("two fours on a line", "e8 f8 i8 k8 l8", "", Some(DoubleFour)),
        ("two fours on a line", "d8 e8 f8 j8 k8 l8", "", Some(DoubleFour)),
        ("a four that would only make six", "c8 e8 f8 g8 h5 h6 h7", "i8 h4", None),
        ("six", "e8 f8 g8 i8 j8", "", Some(Overline)),
        ("six and two threes", "e8 f8 g8 i8 j8 h7 h9 g7 i9", "", Some(Overline)),
        ("five and six", "e8 f8 g8 i8 j8 h4 h5 h6 h7", "", None),
        // The row's only straight four is at j8.
        ("a three that needs a double four", "g8 i8 h7 h9 j5 j6 j7", "e8 j4", None),
        ("a three that needs a five", "g8 i8 h7 h9 j4 j5 j6 j7", "e8 j3", None),
        ("a three that needs a double three", "g8 i8 h7 h9 j6 j7 k9 l10", "e8", None),
        ("the same, but that one is false", "g8 i8 h7 h9 j6 j7 k9 l10", "e8 j5", Some(DoubleThree)),
    ] {
        assert_eq!(foul_at_h8(black, white), foul, "{case}");
    }
}

#[test]
fn an_overline_wins_only_where_the_rule_lets_it() {
    for (rule, winners) in [
        (Rule::Freestyle, [Some(Mark::X), Some(Mark::O)]),
        (Rule::Standard, [None, None]),
        (Rule::Renju, [Some(Mark::O), Some(Mark::O)]),
    ] {
        let six = "e8 f8 g8 i8 j8";
        for (mover, stones) in Mark::BOTH.into_iter().zip([[six, ""], ["", six]]) {
            let mut game = set_up_under(rule, stones, mover);
            game.enter(cell("h8")).unwrap();
            assert_eq!(game.outcome().and_then(Outcome::winner), winners[mover.index()], "{rule}");
        }
    }
}

#[test]
fn a_five_wins_across_an_overline_and_is_the_line_that_is_marked() {
    let stones = ["e8 f8 g8 i8 j8 h4 h5 h6 h7", ""];
    for rule in [Rule::Standard, Rule::Renju] {
        let game = after(&set_up_under(rule, stones, Mark::X), cell("h8"));
        assert_eq!(game.winning_line(), Some(["h4", "h5", "h6", "h7", "h8"].map(cell).to_vec()));
    }
}

#[test]
fn a_forbidden_move_is_refused_to_a_player_and_loses_in_a_record() {
    let start = set_up_under(Rule::Renju, ["g8 i8 h7 h9", ""], Mark::X);
    let (mut game, h8) = (start.clone(), cell("h8"));
    assert_eq!(game.play(h8), Err(IllegalMove::Forbidden(h8, Foul::DoubleThree)));
    assert_eq!(game, start);
    assert!(game.forbidden_cells().eq([(h8, Foul::DoubleThree)]));
    game.enter(h8).unwrap();
    let lost = game.clone();
    assert_eq!(lost.outcome(), Some(Outcome::Win(Mark::O, WinBy::Foul)));
    game.undo();
    game.redo();
    assert_eq!(game, lost);
}

#[test]
fn black_draws_when_every_cell_left_is_forbidden() {
    let rules = Rules::usual("9".parse().unwrap()).under(Rule::Renju).unwrap();
    let mut board = Board::new(rules);
    for cell in rules.size().cells() {
        board.set(cell, Some(Mark::BOTH[(cell.column() / 2 + cell.row()) % 2]));
    }
    for name in ["a1", "b1", "d1", "e1", "f1"] {
        board.set(cell(name), Some(Mark::X));
    }
    board.set(cell("c1"), None);
    board.set(cell("i9"), None);
    let game = Game::from_setup(Setup { board, to_move: Mark::O }).unwrap();
    assert_eq!(after(&game, cell("i9")).outcome(), Some(Outcome::Draw(DrawBy::FullBoard)));
    assert_eq!(after(&game, cell("c1")).outcome(), None);
}

#[test]
fn the_tournament_rules_need_a_gomoku_board() {
    for (size, win, fits) in
        [("9", 5, true), ("26x9", 5, true), ("15x8", 5, false), ("15", 6, false)]
    {
        let rules = Rules::new(size.parse().unwrap(), win).unwrap();
        assert_eq!(rules.under(Rule::Renju).is_ok(), fits, "{size} {win}");
    }
}
