use std::{io::Cursor, time::Duration};

use proptest::prelude::*;

use super::*;
use crate::{
    engine::Limits,
    game::Level,
    game::testing::{cases, rng},
};

fn replies(input: &str) -> Vec<String> {
    let player = Player { win: None, level: Level::Best, limits: Limits::nodes(300), rng: rng(0) };
    let mut output = Vec::new();
    serve(player, Cursor::new(input.replace('|', "\r\n")), &mut output).unwrap();
    String::from_utf8(output).unwrap().lines().map(String::from).collect()
}

#[test]
fn stones_come_in_any_order_and_the_win_is_taken() {
    let stones = "3,0,1|0,0,1|9,9,2|9,8,2|1,0,1|2,0,1|9,7,2|9,6,2";
    assert_eq!(
        replies(&format!("INFO folder x y|START 20|BOARD|{stones}|DONE|END|ABOUT")),
        ["OK", "4,0"]
    );
    assert_eq!(replies("RECTSTART 3,3|BOARD|0,0,2|1,0,2|1,1,1|done"), ["OK", "2,0"]);
}

#[test]
fn bad_lines_are_answered_and_change_nothing() {
    let lines = [
        ("BEGIN", "ERROR there is no board before START"),
        ("START 2", "ERROR a board is N or WxH, with each side from 3 to 26"),
        ("START 3", "OK"),
        ("HELLO \x1b[2J", "UNKNOWN HELLO ?[2J"),
        ("TURN 3,0", "ERROR 3,0 is off the board"),
        ("TURN -1", "ERROR TURN needs x,y, not \"-1\""),
        ("INFO rule 4|TURN 0,0", "ERROR rule 4 is not played; only 0, five or more in a row"),
        (
            "INFO rule 0|INFO timeout_turn soon|TURN 0,0",
            "ERROR INFO timeout_turn needs a number, not \"soon\"",
        ),
        ("TURN 0,0", "1,1"),
        ("TURN 1,1", "ERROR 1,1 is taken"),
        ("BOARD|0,0,1|DONE", "ERROR it cannot be my turn with 1 stones against 0"),
        ("BOARD|0,0,3|1,1,1|DONE", "ERROR a stone is x,y,1 or x,y,2, not \"0,0,3\""),
        ("TAKEBACK 2,2", "ERROR 2,2 is empty"),
        ("INFO timeout_turn 9223372036854775807|TURN 0,1", "0,2"),
        ("TAKEBACK 0,2", "OK"),
        ("TAKEBACK 0,1", "OK"),
        ("INFO time_left -5|INFO max_memory 1|TURN 1,0", "2,0"),
        ("BOARD|0,0,2|1,0,2|2,0,2|0,1,1|1,1,1|DONE", "ERROR the game is over"),
    ];
    assert_eq!(replies(&lines.map(|(line, _)| line).join("|")), lines.map(|(_, reply)| reply));
}

#[test]
fn an_endless_line_is_one_bad_line() {
    let replies = replies(&format!("START 3{}x|START 3", " ".repeat(100_000)));
    assert!(replies.len() == 2 && replies[0].starts_with("ERROR") && replies[1] == "OK");
}

#[cfg(unix)]
#[test]
fn each_way_that_a_rival_fails_is_told_apart() {
    use crate::game::testing::{cell, game};
    let ask = |command: &str| {
        let limits = Limits::time(Duration::ZERO);
        Rival::new(command.parse().unwrap())
            .choose(&game("15", 5, "a15"), &limits)
            .map(|(cell, _)| cell)
    };
    let answering = |reply: &str| {
        ask(&format!("sh -c 'read _; echo OK; echo MESSAGE hello; {reply}; cat >/dev/null'"))
    };
    assert_eq!(answering("echo 1,0"), Ok(cell("b15")));
    assert_eq!(answering("echo 0,0"), Err(RivalError::Illegal("0,0".into())));
    assert_eq!(answering("echo -1,40"), Err(RivalError::Illegal("-1,40".into())));
    assert_eq!(
        answering("printf \"ERROR \\033[2J\\n\""),
        Err(RivalError::Refused("ERROR ?[2J".into()))
    );
    assert_eq!(answering("exit 1"), Err(RivalError::Crashed));
    assert_eq!(answering("true"), Err(RivalError::Hung));
    assert!(matches!(ask("./no-such-engine"), Err(RivalError::Start(_))));
}

proptest! {
    #![proptest_config(cases(200))]

    #[test]
    fn no_input_stops_the_engine_answering(input in r"((START|RECTSTART|TURN|TAKEBACK|BOARD|DONE|BEGIN|RESTART|INFO time_left|) -?[0-4](,[0-4]){0,2}\||BOARD\||DONE\|){0,20}") {
        let replies = replies(&format!("{input}DONE|ABOUT"));
        prop_assert!(replies.last().unwrap().starts_with("name=\"tictactoe\""));
    }
}
