//! The commands that scripts use.

use std::{
    io::Write,
    path::Path,
    process::{Command, Output, Stdio},
};

use serde_json::{Value, json};

const GAME: &str = env!("CARGO_BIN_EXE_tictactoe");

fn run_as(program: &Path, arguments: &str, input: &str) -> Output {
    let home = tempfile::TempDir::new().unwrap();
    let mut command = Command::new(program);
    command
        .args(shlex::split(arguments).unwrap())
        .env("HOME", home.path())
        .env_remove("XDG_CONFIG_HOME");
    let mut child = command
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
    child.wait_with_output().unwrap()
}

fn printed(arguments: &str, input: &str) -> String {
    let output = run_as(GAME.as_ref(), arguments, input);
    assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
    String::from_utf8(output.stdout).unwrap()
}

fn fields(arguments: &str, input: &str, names: &[&str]) -> Value {
    let json: Value =
        serde_json::from_str(&printed(&format!("analyze --json {arguments}"), input)).unwrap();
    names.iter().map(|&name| json.get(name).unwrap().clone()).collect()
}

#[test]
fn analyze_prints_json() {
    let names = ["to_move", "result", "outcome", "plies", "best"];
    assert_eq!(fields("--moves 'a1 a2 b1'", "", &names), json!(["O", null, "loss", 4, "c1"]));
    assert_eq!(
        fields("- --size 3", "a1 a2 b2 c2 c3", &names),
        json!([null, "X", null, null, null])
    );
    assert_eq!(fields("--size 15 --time 0", "", &names[..4]), json!(["X", null, "unknown", null]));
    let cells = json!({"a3": "loss", "b3": "loss", "c1": "win", "c2": "draw", "c3": "loss"});
    assert_eq!(fields("--all --moves 'a1 a2 b1 b2'", "", &["cells"]), json!([cells]));
    assert_eq!(fields("--moves 'a1 a2 b1 b2'", "", &["line"]), json!([["c1"]]));
}

#[test]
fn a_review_in_json_has_the_mistakes_their_lines_and_the_chances() {
    let names = ["mistakes", "turning_point", "chances", "hindsight"];
    let review = fields("- --review", "(;SZ[3];B[ac];W[bb];B[bc];W[aa])", &names);
    let mistake = &review[0][0];
    assert_eq!((&mistake["move"], &mistake["proved"]), (&json!(4), &json!(true)));
    assert_eq!((&mistake["played"], &mistake["punishment"]), (&json!("a3"), &json!(["a3", "c1"])));
    assert_eq!((&mistake["better"], &mistake["line"][0]), (&json!("c1"), &json!("c1")));
    assert_eq!(
        review.as_array().unwrap()[1..],
        [json!(4), json!([0.5, 0.5, 0.5, 0.5, 1.0]), json!([])]
    );
}

#[test]
fn analyze_counts_set_up_stones_and_looks_past_a_resignation() {
    let names = ["to_move", "outcome", "best", "moves", "result", "ending"];
    let set_up = "(;SZ[3]AB[aa][ba]AW[ac][bc]PL[W]RE[B+R])";
    let resigned = json!({"winner": "X", "reason": "resignation"});
    assert_eq!(fields("-", set_up, &names), json!(["O", "win", "c1", 4, null, resigned]));
    let won = json!({"winner": "O", "reason": "line"});
    assert_eq!(fields("- --moves c1", set_up, &names), json!([null, null, null, 5, "O", won]));
    let mistakes = fields("- --review --moves 'a2'", set_up, &["mistakes"]);
    assert_eq!((&mistakes[0][0]["move"], &mistakes[0][0]["better"]), (&json!(5), &json!("c1")));
}

#[test]
fn analyze_speaks_to_people() {
    let expected = "\
3x3, 3 in a row

 3  + = =
 2  + + =
 1  X O =
    a b c

Playing there: + wins, = draws, - loses, ? is not proved.
X to move. X wins within 3 moves, starting with b2.
Line: b2 c3 a2 a3 c2

Move 2, b1, was a mistake by O. Now X can get two ways to win. Playing b2 would have saved it.
  Played: b1 b2 c3 a2 a3 c2
  Better: b2 c1 b1 b3 a3 c2 c3 a2
";
    assert_eq!(printed("analyze --moves 'a1 b1' --review", ""), expected);
}

#[test]
fn lines_are_ranked_and_a_limit_by_nodes_repeats() {
    let lines = &fields("- --lines 9", "X.O/.X./..O", &["lines"])[0];
    let outcomes: Vec<_> = lines.as_array().unwrap().iter().map(|line| &line["outcome"]).collect();
    assert_eq!(outcomes, ["draw", "loss", "loss", "loss", "loss"]);
    assert_eq!(lines[0]["line"][0], "c2");
    let ask = || {
        fields(
            "--size 15 --moves h8i9 --lines 3 --nodes 9000",
            "",
            &["lines", "best", "nodes", "depth"],
        )
    };
    let found = ask();
    assert_eq!((&found, &found[0][0]["line"][0]), (&ask(), &found[1]));
    assert!(found[0][0]["estimate"].as_f64() >= found[0][2]["estimate"].as_f64());
    assert!((5_000..10_000).contains(&found[2].as_u64().unwrap()) && found[3].as_u64() > Some(1));
}

#[test]
fn many_games_go_on_past_a_bad_one() {
    let games = "(;SZ[3];B[bb])(;SZ[3];B[zz])(;SZ[4])";
    let output = run_as(GAME.as_ref(), "analyze absent - --json", games);
    let game = |line| serde_json::from_str::<Value>(line).unwrap()["game"].clone();
    let [printed, errors] =
        [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    assert_eq!(printed.lines().map(game).collect::<Vec<_>>(), [1, 3]);
    assert!(errors.lines().count() == 2 && errors.contains("standard input, game 2: move 1"));
    assert_eq!(output.status.code(), Some(2));
}

#[test]
fn a_review_as_sgf_keeps_the_game_and_adds_comments_and_variations() {
    let sgf = printed("analyze - --sgf", "(;SZ[3]PB[Ada];B[ac];W[bb];B[bc];W[aa]C[oops])");
    assert!(
        sgf.contains("PB[Ada]") && sgf.contains("(;W[aa]C[oops\nMove 4, a3, was a mistake"),
        "{sgf}"
    );
    assert!(sgf.contains("(;W[cc]C[c1 holds the draw"), "{sgf}");
    assert_eq!(fields("-", &sgf, &["moves", "best"]), json!([4, "c1"]));
}

#[test]
fn a_main_line_that_ends_before_its_variation_is_judged_where_it_ends() {
    let record = "(;SZ[3];B[bb](;C[adjourned])(;W[ba];B[aa]))";
    assert!(printed("analyze -", record).contains("The record has variations"));
    let sgf = printed("analyze - --sgf", record);
    assert!(sgf.contains(";B[bb]C[adjourned\nO to move. A draw"), "{sgf}");
}

#[test]
fn all_on_a_large_board_shows_candidates() {
    let text = printed("analyze --size 15 --moves h8i9j10k11 --all --nodes 9000", "");
    assert!(!text.contains('?') && text.contains("\nE  "), "{text}");
}

#[test]
fn renju_has_forbidden_cells_and_a_forbidden_move_loses() {
    let moves = "--rule renju --nodes 100 --moves 'g8 a1 i8 c1 h7 e1 h9 g1";
    let open = fields(&format!("{moves}'"), "", &["rule", "size", "forbidden"]);
    assert_eq!(open, json!(["renju", "15x15", {"h8": "double-three"}]));
    let lost = fields(&format!("{moves} h8' --review"), "", &["result", "ending", "turning_point"]);
    assert_eq!(lost, json!(["O", {"winner": "O", "reason": "forbidden"}, 9]));
}

#[test]
fn bad_input_gets_one_line_that_names_the_cause() {
    for (arguments, cause) in [
        ("--size 2", "from 3 to 26"),
        ("--size 4 --win 5", "from 3 to 4"),
        ("--size 8 --rule renju", "renju needs five in a row"),
        ("--rule caro", "'caro'"),
        ("--win -1", "from 3 to 26"),
        ("--level expert", "random, easy"),
        ("--lang de", "en, zh, tr"),
        ("--seed x", "from 0 to"),
        ("--threads 0", "from 1 to 64"),
        ("--opponent ''", "names no program"),
        ("--colour", "--colour"),
        ("", "needs a terminal"),
        ("analyze --moves 'b2 b2'", "move 2: b2 is taken"),
        ("analyze -", "standard input: it is empty"),
        ("open 'no\x1b[2Jfile'", "no?[2Jfile"),
    ] {
        let output = run_as(GAME.as_ref(), arguments, "");
        let message = String::from_utf8(output.stderr).unwrap();
        assert!(message.contains(cause) && message.lines().count() == 1, "{arguments}: {message}");
        assert_eq!((output.status.code(), output.stdout), (Some(2), Vec::new()));
    }
}

#[test]
fn the_manual_and_completions_know_every_flag() {
    for command in ["man", "completions bash", "completions zsh", "completions fish"] {
        let text = printed(command, "");
        assert!(
            ["opponent", "review", "threads"].iter().all(|flag| text.contains(flag)),
            "{command}"
        );
    }
}

#[test]
fn a_closed_pipe_ends_quietly() {
    for arguments in [&["man"][..], &["completions", "bash"], &["analyze"], &["--help"]] {
        let (_, writer) = std::io::pipe().unwrap();
        let output = Command::new(GAME).args(arguments).stdout(writer).output().unwrap();
        assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
    }
}

#[cfg(unix)]
#[test]
fn a_name_that_begins_with_pbrain_starts_the_engine() {
    let folder = tempfile::TempDir::new().unwrap();
    for brain in ["pbrain-test", "PBRAIN-TEST"].map(|name| folder.path().join(name)) {
        _ = std::os::unix::fs::symlink(GAME, &brain);
        let said = run_as(&brain, "", "START 3\r\nTURN 0,0\r\n").stdout;
        assert!(said.starts_with(b"OK\nMESSAGE ") && said.ends_with(b"\n1,1\n"));
    }
}

#[test]
fn puzzles_are_listed_and_analyze_agrees_with_them() {
    let list = printed("puzzle --list", "");
    let puzzles: Vec<Value> =
        list.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert!(puzzles.len() > 1_000);
    for puzzle in puzzles.iter().take(15).filter(|puzzle| puzzle["goal"] == "win") {
        let [size, win, rule, moves] = ["size", "win", "rule", "moves"].map(|name| &puzzle[name]);
        let flags =
            format!("--size {size} --win {win} --rule {rule} --moves {moves} --nodes 99999");
        let plies = 2 * puzzle["within"].as_u64().unwrap() - 1;
        assert_eq!(fields(&flags, "", &["outcome", "plies"]), json!(["win", plies]));
    }
    assert_eq!(run_as(GAME.as_ref(), "puzzle 0", "").status.code(), Some(2));
}
