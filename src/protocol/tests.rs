use std::{io::Cursor, time::Duration};

use proptest::prelude::*;

use super::{lines::Line, session::Session, *};
use crate::{
    engine::Limits,
    game::{
        Level, Rule, Rules,
        testing::{cases, rng},
    },
};

fn brain(limits: Limits) -> Brain {
    Brain { win: None, rule: Rule::Freestyle, level: Level::BEST, limits, rng: rng(0) }
}

fn served(limits: Limits, input: &str) -> Vec<String> {
    let mut output = Vec::new();
    serve(brain(limits), Cursor::new(input.replace('|', "\r\n")), &mut output).unwrap();
    String::from_utf8(output).unwrap().lines().map(String::from).collect()
}

fn replies(input: &str) -> Vec<String> {
    let mut replies = served(Limits::nodes(300), input);
    replies.retain(|reply| !reply.starts_with("MESSAGE"));
    replies
}

#[test]
fn the_search_is_reported_and_keeps_to_a_limit_of_nodes_or_depth() {
    let report = |limit: &str| {
        let input = format!("START 15|INFO {limit}|YXBOARD|7,7,1|DONE|TURN 8,6");
        let [_, message, answer] = &served(Limits::nodes(200_000), &input)[..] else { panic!() };
        let words: Vec<_> = message.split(' ').collect();
        let [x, y] = numbers(answer).unwrap();
        assert_eq!(words[12], Rules::GOMOKU.size().cell_from_top(x, y).unwrap().to_string());
        (words[2].to_owned(), words[6].parse::<u64>().unwrap())
    };
    assert!((5_000..5_100).contains(&report("max_node 5000").1));
    assert_eq!(report("max_depth 3").0, "3-3");
    let won = served(Limits::nodes(300), "START 3|BOARD|0,0,1|1,0,1|0,1,2|1,1,2|DONE");
    assert!(
        won[1].starts_with("MESSAGE depth 1-1 ev +M1 ") && won[1].ends_with(" pv c3"),
        "{won:?}"
    );
}

#[test]
fn stones_come_in_any_order_and_counts_and_the_win_is_taken() {
    let stones = "3,0,1|0,0,1|9,9,2|9,8,2|1,0,1|2,0,1|9,7,2|9,6,2";
    assert_eq!(replies(&format!("INFO folder x y|START 20|BOARD|{stones}|DONE")), ["OK", "4,0"]);
    assert_eq!(replies("RECTSTART 3,3|BOARD|0,0,2|1,0,2|1,1,1|done"), ["OK", "2,0"]);
    assert_eq!(replies("START 3\rBOARD\r0,2,1\r1,2,1\rDONE\r"), ["OK", "2,2"]);
}

#[test]
fn the_rule_decides_whether_six_in_a_row_is_played() {
    let (own, other) = ("0,0,1|1,0,1|2,0,1|4,0,1|5,0,1", "0,9,2|1,9,2|2,9,2|3,9,2|9,4,2");
    // With one more stone for the opponent, we are White.
    for (rule, extra, reply) in
        [(0, "", "3,0"), (1, "", "4,9"), (4, "", "4,9"), (4, "9,6,2|", "3,0"), (1, "9,6,2|", "4,9")]
    {
        let input = format!("START 15|INFO rule {rule}|BOARD|{own}|{other}|{extra}DONE");
        assert_eq!(replies(&input), ["OK", reply], "rule {rule} {extra}");
    }
}

#[test]
fn swap2_is_offered_and_the_better_side_taken() {
    let answer = |stones: &str| replies(&format!("START 15|SWAP2BOARD|{stones}DONE")).remove(1);
    assert_eq!(answer("").split(' ').filter(|place| numbers::<2>(place).is_some()).count(), 3);
    assert_eq!(answer("7,7|0,0|8,7|"), "SWAP");
    assert!(numbers::<2>(&answer("0,0|7,7|14,14|8,7|0,14|")).is_some());
}

#[test]
fn end_cuts_a_move_short_and_nothing_more_is_said() {
    // With no limit at all, only `END` can end this move.
    let waiting = "INFO timeout_turn 100|ABOUT|".repeat(1_000);
    let input = format!("START 20|BOARD|10,10,2|11,11,1|3,3,2|DONE|{waiting}END|ABOUT");
    assert!(served(Limits::nodes(u64::MAX), &input).iter().all(|reply| reply == "OK"));
}

#[test]
fn a_new_game_does_not_inherit_the_last_ones_clock() {
    let mut session = Session::new(brain(Limits::nodes(300)));
    for line in ["INFO time_left 0", "START 3", "BEGIN"] {
        session.answer(&Line::Text(line.into()));
        assert_eq!(session.limits().unwrap().time, Duration::ZERO);
    }
    session.answer(&Line::Text("RESTART".into()));
    assert!(session.limits().unwrap().time > Duration::ZERO);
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
        ("INFO rule 4|TURN 0,0", "ERROR renju needs five in a row, on a board of at least 9x9"),
        (
            "INFO rule 9|TURN 0,0",
            "ERROR rule 9 (caro) is not played; only 0 (freestyle), 1 (standard) and 4 (renju)",
        ),
        ("INFO rule 0|SWAP2BOARD|0,0|DONE", "ERROR SWAP2BOARD needs 0, 3 or 5 stones"),
        (
            "INFO rule 0|INFO timeout_turn soon|TURN 0,0",
            "ERROR INFO timeout_turn needs a number, not \"soon\"",
        ),
        ("TURN 0,0", "1,1"),
        ("TURN 1,1", "ERROR 1,1 is taken"),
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
fn a_line_past_the_limit_is_an_error_and_changes_nothing() {
    let padded = |line: &str, bytes: usize| format!("{line:bytes$}");
    let error = "ERROR a line is over 4096 bytes";
    let input = [
        "START 3|TURN 0,0",
        &padded("RESTART", 4_097),
        &padded("END", 5_000),
        &format!("BOARD|{}|DONE", padded("2,2,2", 5_000)),
        "TAKEBACK 1,1",
        &padded("RESTART", 4_096),
    ];
    assert_eq!(replies(&input.join("|")), ["OK", "1,1", error, error, error, "OK", "OK"]);
}

#[cfg(unix)]
mod rivals {
    use std::fs;

    use tempfile::TempDir;

    use super::*;
    use crate::game::{
        Cell, Game, Mark, Opening, Turn,
        testing::{after, cell, game, set_up, set_up_under},
    };

    /// An engine in shell, which logs what it reads. `arms` of a `case` come before the usual ones.
    fn scripted(arms: &str) -> (Rival, TempDir) {
        let folder = TempDir::new().unwrap();
        let script = format!(
            "cd '{}'; n=0; while read -r line; do line=${{line%?}}; echo \"$line\" >>log
             case $line in {arms} START*|RESTART) echo OK;; ABOUT) echo UNKNOWN;; END) exit;;
             BEGIN|TURN*|DONE) n=$((n+1)); echo MESSAGE 1,1; echo $n,0;; esac; done",
            folder.path().display()
        );
        let command = format!("sh -c {}", shlex::try_quote(&script).unwrap());
        (Rival::new(command.parse().unwrap()), folder)
    }

    fn ask(rival: &mut Rival, game: &Game) -> Result<Cell, RivalError> {
        match rival.turn(game, &Limits::time(Duration::ZERO))? {
            (Turn::Move(cell), _) => Ok(cell),
            (turn, _) => panic!("{turn:?} is no move"),
        }
    }

    /// What the engine has read by the time that it is dropped, less `INFO`.
    fn heard(rival: Rival, folder: &TempDir) -> String {
        drop(rival);
        let log = fs::read_to_string(folder.path().join("log")).unwrap();
        log.lines().filter(|line| !line.starts_with("INFO")).collect::<Vec<_>>().join("|")
    }

    #[test]
    fn a_board_is_cleared_before_another_is_sent_and_end_comes_last() {
        let first = "START 15|ABOUT|TURN 7,7|TURN 7,6|RESTART";
        let last = "BOARD|7,7,2|1,0,1|8,6,2|DONE|END";
        let afresh = format!("{first}|END|START 15|ABOUT|{last}");
        for (arms, expected) in [
            ("", format!("{first}|{last}")),
            ("RESTART) echo UNKNOWN;; DONE) echo 9,9;;", afresh.clone()),
            ("RESTART) ;; DONE) echo 9,9;;", afresh),
        ] {
            let (mut rival, folder) = scripted(arms);
            for moves in ["h8", "h8 b15 h9", "h8 b15 i9"] {
                ask(&mut rival, &game("15", 5, moves)).unwrap();
            }
            assert_eq!(heard(rival, &folder), expected);
        }
    }

    #[test]
    fn set_up_stones_go_by_turns_with_their_owners() {
        let (mut rival, folder) = scripted("");
        let game = after(&set_up("15", 5, ["a1 b1 c1", "a2"], Mark::O), cell("o15"));
        ask(&mut rival, &game).unwrap();
        let expected = "START 15|ABOUT|BOARD|2,14,1|1,14,1|0,13,2|0,14,1|14,0,2|DONE|END";
        assert_eq!(heard(rival, &folder), expected);
    }

    #[test]
    fn after_swap2_play_starts_with_a_board() {
        let (mut rival, folder) =
            scripted("SWAP2BOARD) a=SWAP;; BOARD) a='1, 0';; DONE) echo $a;;");
        let mut game = Game::new(game("15", 5, "").rules().opened_by(Opening::Swap2));
        game.take_turn(&Turn::Offer(["h8", "a1", "i8"].map(cell).into()));
        let (turn, _) = rival.turn(&game, &Limits::time(Duration::ZERO)).unwrap();
        assert_eq!(game.take_turn(&turn), Some(true));
        assert_eq!(ask(&mut rival, &after(&game, cell("g8"))), Ok(cell("b15")));
        let expected = "START 15|ABOUT|SWAP2BOARD|7,7|0,14|8,7|DONE|RESTART|\
            BOARD|7,7,1|0,14,2|8,7,1|6,7,2|DONE|END";
        assert_eq!(heard(rival, &folder), expected);
    }

    #[test]
    fn a_rival_is_told_the_rule_and_its_forbidden_move_stands() {
        let (mut rival, folder) = scripted("DONE) echo 7,7;;");
        let game = set_up_under(Rule::Renju, ["g8 i8 h7 h9", "a1 c1 e1 g1"], Mark::X);
        assert_eq!(ask(&mut rival, &game), Ok(cell("h8")));
        assert!(fs::read_to_string(folder.path().join("log")).unwrap().contains("INFO rule 4"));
    }

    #[test]
    fn an_engine_may_suggest_end_lines_with_cr_and_name_itself() {
        let arms = r#"START*) printf 'ok\r';; TURN*) printf 'SUGGEST 1,0\r';; PLAY*) printf '1,0\r';;
            ABOUT) printf 'author="name", name="Brain\033[2J"\r';;"#;
        let (mut rival, folder) = scripted(arms);
        assert_eq!(ask(&mut rival, &game("15", 5, "h8")), Ok(cell("b15")));
        assert_eq!(rival.name(), Some("Brain?[2J"));
        assert_eq!(heard(rival, &folder), "START 15|ABOUT|TURN 7,7|PLAY 1,0|END");
        assert_eq!("python3 -u x/bot.py".parse::<RivalCommand>().unwrap().name(), "bot.py");
    }

    #[test]
    fn a_late_answer_to_about_is_no_move() {
        for (about, name) in [("name=\\\"Bot\\\"", Some("Bot")), ("5 in a row by Bob, 2003", None)]
        {
            let (mut rival, _folder) =
                scripted(&format!("ABOUT) ;; TURN*) echo {about}; echo 1,0;;"));
            assert_eq!(
                (ask(&mut rival, &game("15", 5, "h8")), rival.name()),
                (Ok(cell("b15")), name)
            );
        }
    }

    #[test]
    fn each_way_that_a_rival_fails_is_told_apart() {
        let game = game("15", 5, "a15");
        for (answer, error) in [
            ("echo 0,0", RivalError::Illegal("0,0".into())),
            ("echo SUGGEST -1,40", RivalError::Illegal("-1,40".into())),
            ("printf 'ERROR \\033[2J\\n'", RivalError::Refused("ERROR ?[2J".into())),
            ("exit 7", RivalError::Exited(7)),
            ("kill -KILL $$", RivalError::Killed(9)),
            ("", RivalError::Hung),
        ] {
            let (mut rival, _folder) = scripted(&format!("TURN*) {answer};;"));
            assert_eq!(ask(&mut rival, &game), Err(error));
        }
        let mut absent = Rival::new("./no-such-engine".parse().unwrap());
        std::assert_matches!(ask(&mut absent, &game), Err(RivalError::Start(_)));
    }

    #[test]
    fn an_engine_that_never_reads_holds_nothing_up() {
        let process = process::Process::spawn(&"sleep 999".parse().unwrap());
        let mut process = process.unwrap();
        process.send(&"more than a pipe holds\n".repeat(50_000));
        let answer = process.wait_for(Duration::ZERO, &Default::default(), |_| Some(()));
        assert_eq!(answer, Err(RivalError::Hung));
    }
}

proptest! {
    #![proptest_config(cases(200))]

    #[test]
    fn no_input_stops_the_engine_answering(input in r"((START|RECTSTART|TURN|TAKEBACK|BOARD|DONE|BEGIN|RESTART|INFO (time_left|rule|max_node|max_depth)|) -?[0-49](,[0-4]){0,2}\||(YX|SWAP2|)BOARD\||DONE\|){0,20}") {
        let replies = replies(&format!("{input}DONE|ABOUT"));
        prop_assert!(replies.last().unwrap().starts_with("name=\"tictactoe\""));
    }
}
