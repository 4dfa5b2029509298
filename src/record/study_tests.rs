//! Variations, comments, diagrams, tagged lists and files of several games.

use proptest::prelude::*;

use super::*;
use crate::game::{
    Opening, Rule, Tree, WinBy, random_move,
    testing::{any_set_up, cases, game, rng, set_up, under},
};

fn one(text: &str, given: Given) -> Result<Reading, String> {
    let mut games = read_text(text, given).map_err(|error| error.to_string())?;
    assert_eq!(games.len(), 1, "{text}");
    Ok(games.remove(0).unwrap())
}

fn plain(text: &str) -> Result<Game, String> {
    one(text, Given::default()).map(|reading| reading.record.game)
}

fn moves_of(study: &Study) -> String {
    study.to_string().split_once('\n').unwrap().1.replace('\n', "")
}

#[test]
fn every_way_of_drawing_a_position_gives_the_same_one() {
    for text in [
        "X.O/.X./..O",
        "x-o\r\n-x-\r\n--o\r\n",
        "X _ O\n_ X _\n_ _ O",
        "X . O / . X . / . . O /",
        "X|.|O\n.|X|.\n.|.|O",
        "X|.|O\n-|-|-\n.|X|.\n-|-|-\n.|.|O",
        "|X|_|0|\n|_|X|_|\n|_|_|0|",
        " X |   | O \n---+---+---\n   | X |   \n---+---+---\n   |   | O ",
        "X| |O\n-----\n |X| \n-----\n | |O",
        "-------------\n| X |   | O |\n|   | X |   |\n|   |   | O |\n-------------",
        " 3  X . O\n 2  . X .\n 1  . . O\n    a b c\n",
        "Ｘ．Ｏ／．Ｘ．／．．Ｏ",
    ] {
        assert_eq!(plain(text), Ok(set_up("3", 3, ["a3 b2", "c3 c1"], Mark::X)), "{text}");
    }
    assert_eq!(plain("----/-x--/----"), Ok(set_up("4x3", 4, ["b2", ""], Mark::O)));
    assert_eq!(plain("---\n---\n---"), Ok(game("3", 3, "")));
}

#[test]
fn a_diagram_needs_its_side_to_move_only_if_the_counts_do_not_show_it() {
    let o_moves = Given { to_move: Some(Mark::O), ..Given::default() };
    for (text, stones) in [("XX./.../...", ["a3 b3", ""]), ("X../.O./...", ["a3", "b2"])] {
        assert_eq!(one(text, o_moves).unwrap().record.game, set_up("3", 3, stones, Mark::O));
    }
    assert!(one("(;SZ[3]AB[aa]PL[B])", o_moves).unwrap_err().contains("--to-move O contradicts"));
    for (text, message) in [
        ("XX./.../...", "2 black and 0 white set-up stones do not show whose move it is"),
        ("XXX/OO./O..", "its set-up is impossible: X has a winning line"),
        ("XXX/OOO/...", "its set-up is impossible: both sides"),
        ("X.O/.X/..O", "row 2 of the diagram has 2 cells, and the first has 3"),
        ("X.O/.Z./..O", "row 2 of the diagram holds \"Z\""),
        ("X.O.X...O", "the diagram is 9x1"),
    ] {
        assert!(plain(text).unwrap_err().starts_with(message), "{text}: {:?}", plain(text));
    }
}

#[test]
fn a_move_list_may_stand_under_tags() {
    let text = "[Event \"The \\\"Open\\\"\"]\r\n[Black \"Ada\x1b\"] [White \"?\"]\n[Date \"2024.01.05\"]\n\
        [Rule \"Renju\"]\n[Result \"0-1\"]\n\n1. h8 {not h9 [sic]} 1... i9 2. j10 *\n";
    let Reading { record, study, .. } = one(text, Given::default()).unwrap();
    let mut expected = under(Rule::Renju, "15", "h8 i9 j10");
    expected.end(Outcome::Win(Mark::O, WinBy::Award));
    assert_eq!(record.game, expected);
    let facts = Heading::TAGS.map(|tag| study.heading.get(tag));
    assert_eq!(facts[..4], [Some("Ada?"), None, Some("The \"Open\""), Some("2024.01.05")]);
    assert_eq!(moves_of(&study), ";B[hh]C[not h9 \\[sic\\]];W[ig];B[jf])");
    assert!(plain("[Size \"9\"]\nh8 {open").unwrap_err().contains("never closed"));
    let sides = one(
        "[Size \"3\"]\n1. a1 $1 b2 (1... b1 {bad} 2. b2 (2. a1)) (1... c3) 2. c3",
        Given::default(),
    );
    let Reading { study, cut_lines, .. } = sides.unwrap();
    let expected = ";B[ac](;W[bb];B[ca])(;W[bc]C[bad];B[bb])(;W[ca]))";
    assert_eq!((moves_of(&study).as_str(), cut_lines), (expected, 1));
}

#[test]
fn one_bad_game_in_a_file_does_not_spoil_the_others() {
    for text in [
        "(;B[hh])\nnext:\n(;B[zz])(;B[hh];W[ig])",
        "(;FF[4];B[hh])(;FF[4];B[hh]C[cut short\n(;FF[4];B[hh];W[ig])",
        "[Event \"a\"]\n1. h8\n\n[Event \"b\"]\n1. h8 h8\n[Black \"c\"]\n[Event \"c\"]\nh8 i9",
        "Piskvorky 15x15\n8,8,0\n-1\nPiskvorky 15x15\n8,x,0\nPiskvorky 15x15\n8,8,0\n9,7,0",
    ] {
        let games = read_text(text, Given { size: Some(Rules::GOMOKU.size()), ..Given::default() });
        let length = |entry: Entry| entry.ok().map(|reading| reading.record.game.moves().len());
        let lengths: Vec<_> = games.unwrap().into_iter().map(length).collect();
        assert_eq!(lengths, [Some(1), None, Some(2)], "{text}");
    }
    let many = "(;B[aa])".repeat(MOST_GAMES + 1);
    assert_eq!(read_text(&many, Given::default()), Err(RecordError::TooManyGames));
}

#[test]
fn a_side_line_that_cannot_be_played_is_cut_and_counted() {
    for (text, kept, cut_lines) in [
        ("(;SZ[3];B[aa](;W[bb])(;W[cc];B[aa];W[ab])(;W[ca]))", "(;W[bb])(;W[cc])(;W[ca])", 1),
        ("(;SZ[3];B[aa](;W[bb])(;W[](;B[cc])(;B[ab]))(;AB[cc];W[ca]))", ";W[bb]", 2),
        ("(;SZ[3](;AB[cc];B[aa];W[bb])(;B[aa];W[ab]))", ";W[bb]", 1),
    ] {
        let reading = one(text, Given::default()).unwrap();
        assert_eq!(
            (moves_of(&reading.study), reading.cut_lines),
            (format!(";B[aa]{kept})"), cut_lines)
        );
    }
}

#[test]
fn a_comment_is_text_and_nothing_else() {
    let text = "(;SZ[3]N[name]C[a \\] b\\\\\r\nc\\\nd\te\x1b[2J\u{202e}])";
    let study = one(text, Given::default()).unwrap().study;
    assert_eq!(study.tree.comment(Tree::ROOT), "name\na ] b\\\ncd e?[2J?");
}

#[test]
fn a_record_names_its_rule_or_takes_the_one_that_is_given() {
    let renju = Given { rule: Some(Rule::Renju), ..Given::default() };
    for (text, given, rule) in [
        ("(;SZ[15]RU[4])", Given::default(), Rule::Renju),
        ("(;SZ[15]RU[Standard Gomoku])", Given::default(), Rule::Standard),
        ("(;SZ[15]RU[Gomoku])", Given::default(), Rule::Freestyle),
        ("(;SZ[15]RU[Japanese])", renju, Rule::Renju),
        ("h8 i9", renju, Rule::Renju),
        ("Piskvorky 15x15\n8,8,0\na.zip\nb.zip\n-1\n2,Standard1", Given::default(), Rule::Standard),
    ] {
        assert_eq!(one(text, given).unwrap().record.game.rules().rule(), rule, "{text}");
    }
    assert!(one("(;SZ[15]RU[0])", renju).unwrap_err().starts_with("--rule renju contradicts"));
    assert!(plain("(;SZ[8]RU[Renju])").unwrap_err().starts_with("renju needs five in a row"));
    let foul = one("g8 a1 i8 c1 h7 e1 h9 g1 h8", renju).unwrap().record;
    assert_eq!(foul.game.outcome(), Some(Outcome::Win(Mark::O, WinBy::Foul)));
    assert_eq!(sgf::summary(&foul.to_string()), Ok(foul.summary()));
    assert_eq!(plain(&foul.to_string()), Ok(foul.game));
    let swap2 = Given { opening: Some(Opening::Swap2), ..renju };
    assert_eq!(one("h8 i9 j10 k11", swap2).unwrap().record.game.prescribed(), 3);
}

proptest! {
    #![proptest_config(cases(100))]

    #[test]
    fn a_study_survives_saving(
        start in any_set_up(3..=9),
        steps in prop::collection::vec((0..12usize, r"[a\]\[\\;B\n(é]{0,6}"), 0..40),
    ) {
        let mut study = Study::of(&start);
        let (tree, mut rng) = (&mut study.tree, rng(1));
        let mut walker = tree.walker(Tree::ROOT);
        for (ply, comment) in steps {
            walker.rewind(tree, ply);
            if let Some(cell) = random_move(walker.game(), &mut rng) {
                walker.enter(tree, cell)?;
            }
            tree.add_comment(walker.node(), comment.trim());
        }
        let text = study.to_string();
        let read = sgf::reading(&text, Given::default())?;
        prop_assert!(read.is_analysis && read.cut_lines == 0);
        prop_assert_eq!(read.study.tree.count(Tree::ROOT), study.tree.count(Tree::ROOT));
        prop_assert_eq!(read.study.to_string(), text);
    }

    #[test]
    fn a_position_survives_being_copied(game in any_set_up(3..=26)) {
        let (size, win) = (Some(game.rules().size()), Some(game.rules().win()));
        let text = position_text(&game);
        prop_assume!(!text.is_empty());
        let read = one(&text, Given { size, win, to_move: Some(game.to_move()), ..Given::default() });
        let read = read.unwrap().record.game;
        prop_assert_eq!(read.board(), game.board());
    }
}

proptest! {
    #![proptest_config(cases(3_000))]

    #[test]
    fn no_text_panics_a_reader(text in r#"(\[Size "3"\]|\[A "|"\]|[{}(/|\n xo.+é-]|a1|b2|1 |\(;|\)|B\[aa\]|SZ\[3\]){0,24}"#) {
        for error in read_text(&text, Given::default()).into_iter().flatten().filter_map(Result::err) {
            prop_assert!(!error.to_string().contains(char::is_control));
        }
    }
}
