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
fn bad_input_gets_one_line_that_names_the_cause() {
    for (arguments, cause) in [
        ("--size 2", "from 3 to 26"),
        ("--size 4 --win 5", "from 3 to 4"),
        ("--win -1", "from 3 to 26"),
        ("--level expert", "random, easy, medium, hard, best"),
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
        assert_eq!(run_as(&brain, "", "START 3\r\nTURN 0,0\r\n").stdout, b"OK\n1,1\n");
    }
}
