use proptest::prelude::*;

use super::*;
use crate::game::{
    Clocks, DrawBy, Level, Player, Seat, TimeControl, WinBy, random_move,
    testing::{after, any_set_up, cases, cell, game, mangled, rng, set_up},
};

/// Between them they hold every property and tag that is read.
const EVERY_PROPERTY: [&str; 6] = [
    "(;SZ[9]RU[Renju]PB[Ada]PW[Bo]DT[2027-01-02]TTV[2]TTK[5]TTF[W]TTT[5+3]TTB[9]TTW[80]TTO[3]TTS[five];B[ee];W[dd];B[cc];W[aa])",
    "(;SZ[3]TTC[W]TTL[7]TTV[2]TTK[3]TTP[1]TTR[cc][ab]TTE[B+R];B[bb];W[aa])",
    "(;SZ[4:3]TTC[B]TTG[77]RE[W+T]TTV[2]TTK[3];B[bb];W[aa])",
    "(;SZ[5]EV[Cup]TTV[2]TTK[4]TTA[1]AB[aa:ab]AW[ee]PL[W]C[a];W[cc](;B[dd]C[b])(;B[bb];W[ba]))",
    "[Black \"Ada\"]\n[Size \"9\"]\n[Rule \"Standard\"]\n1. e5 d4 {so} (1... f6) 2. c3 1-0\n",
    "  a b c\n3 X|.|O\n2 .|X|.\n1 .|.|O\n",
];

fn on(size: &str) -> Given {
    Given { size: Some(size.parse().unwrap()), ..Given::default() }
}

fn read_as(bytes: impl AsRef<[u8]>, given: Given) -> Result<Game, String> {
    let games = read(bytes.as_ref(), given).map_err(|error| error.to_string())?;
    let [Ok(reading)] = &games[..] else { return Err("it holds more than one game".into()) };
    Ok(reading.record.game.clone())
}

fn gomoku(bytes: impl AsRef<[u8]>) -> Result<Game, String> {
    read_as(bytes, on("15"))
}

#[test]
fn every_way_of_writing_a_game_gives_the_same_game() {
    let utf16: Vec<u8> = "\u{feff}h8 i9 j10".encode_utf16().flat_map(u16::to_le_bytes).collect();
    let forms: [&[u8]; _] = [
        b"h8 i9 j10",
        b"h8i9j10",
        b"H8,I9, J10\n",
        b"1. h8 i9\r\n2.j10\r\n",
        b"\xef\xbb\xbf1) h8\n2) i9\n\n3) j10",
        b"(1) h8 (2) i9 (3) j10",
        b"1,h8,i9\n2,j10\n",
        b"h8-i9-j10",
        b"['h8', 'i9!'] / j10?! *",
        "１、ｈ８，i9。2、j10；".as_bytes(),
        "“h8” → i9 — j10…".as_bytes(),
        &utf16,
        b"(;FF[4]GM[4]SZ[15];B[hh];W[ig];B[jf])\0\0",
        b"\xef\xbb\xbf(\r\n;GM[1]SiZe[15]C[\xce\xe5\xd7\xd3 \\] (;B[aa\\])]\r\n;B[hh] ;W[ig];B[jf];)",
        b"(;GM[5]SZ[15]RU[Free-style];B[hh](;W[ig](;B[jf])(;B[aa]))(;W[bb]))",
        b"(;GM[1]RU[Japanese]KM[6.5]5A[2]B2[aa];B[hh]PL[W];W[ig];B[jf])",
        b"My game (see [1]) (; a wink)\n(;B[hh];W[ig];B[jf])\n-- \nSent by mail (really)",
        // The last byte of each comment is that of a backslash, or of a closing bracket.
        b"(;CA[Big5];B[hh];W[ig]C[\xb3\x5c];B[jf])",
        b"(;CA[Shift_JIS];B[hh]C[\x95\x5c];W[ig]C[\x83\x5d];B[jf])",
        "(;CA[gb2312];B[hh]C[好];W[ig];B[jf])".as_bytes(),
        b"Piskvorky 15x15, 11:11, 0\r\n8,8,0\r\n9,7,120\r\n10,6,9\r\nRENJU.zip\r\nb5.zip\r\n-1\r\n1,Freestyle15\r\n",
        b"Round one\n\"Piskvorky 15x15\"; 11:11; 0\n8;8;0;\n;;\n\"9\"\t\"7\"\n10 6 9\n0",
        b"8,8\n\n9, 7\n10,6",
        b"2024-01-05\nRound 3, 2024\nPiskvorky 15x15\n8,8,0,1\n9,7,120ms\n10,6,0 # good\nP1\nYixin 2018 64\n-1\n2024-01-05",
        b"(see [1]) (;-) hi\n(;B[hh]C[options: a; B[x];W[ig];B[jf])\n(draft [v2])",
        // A comment that was cut in the middle of a character.
        b"(;CA[GB2312];B[hh];W[ig]C[\xd5\xc5\xc8];B[jf])",
        b"12. h8 13. i9 j10 14.",
        b"(h8, i9) (j10)",
    ];
    for form in forms {
        let history = gomoku(form).map(|game| game.history().collect::<Vec<_>>());
        let expected = game("15", 5, "h8 i9 j10").history().collect();
        assert_eq!(history, Ok(expected), "{}", form.escape_ascii());
    }
}

#[test]
fn set_up_stones_come_in_any_counts_with_their_side_to_move() {
    for (text, stones, to_move) in [
        ("(;AB[aa:ba]AW[gf])", ["a6 b6", "g1"], Mark::O),
        ("(;AB[aa]AW[gf])", ["a6", "g1"], Mark::X),
        ("(;AB[aa]AW[gf]PL[W])", ["a6", "g1"], Mark::O),
        ("(;AW[aa:ca];PL[2])", ["", "a6 b6 c6"], Mark::O),
        ("(;AB[aa:ca];AE[ba]AW[ca]PL[B])", ["a6", "c6"], Mark::X),
    ] {
        assert_eq!(read_as(text, on("7x6")), Ok(set_up("7x6", 5, stones, to_move)), "{text}");
    }
    let handicap = after(&set_up("7x6", 5, ["a6 b6 c6", ""], Mark::O), cell("g1"));
    assert_eq!(read_as("(;AB[aa:ca];W[gf])", on("7x6")), Ok(handicap));
}

#[test]
fn a_stated_result_ends_a_game_that_the_board_does_not() {
    for (text, outcome) in [
        ("(;RE[B+R];B[aa])", Some(Outcome::Win(Mark::X, WinBy::Resignation))),
        ("(;RE[W+Resign];B[aa])", Some(Outcome::Win(Mark::O, WinBy::Resignation))),
        ("(;RE[W+Time];B[aa])", Some(Outcome::Win(Mark::O, WinBy::Time))),
        ("(;RE[B+];B[aa])", Some(Outcome::Win(Mark::X, WinBy::Award))),
        ("(;RE[0];B[aa])", Some(Outcome::Draw(DrawBy::Agreement))),
        ("(;RE[Void];B[aa])", None),
        ("(;B[aa];RE[B+T])", Some(Outcome::Win(Mark::X, WinBy::Time))),
        ("(;AB[aa:ca]AW[ab][bb]PL[B])", Some(Outcome::Win(Mark::X, WinBy::Line))),
        ("(;RE[W+R];B[aa];W[ab];B[ba];W[bb];B[ca])", Some(Outcome::Win(Mark::X, WinBy::Line))),
        ("1. a1 b1 2. c1 1-0", Some(Outcome::Win(Mark::X, WinBy::Award))),
        ("a1 (0:1)", Some(Outcome::Win(Mark::O, WinBy::Award))),
        ("a1 1/2 - 1/2\n", Some(Outcome::Draw(DrawBy::Agreement))),
    ] {
        assert_eq!(read_as(text, on("3")).map(|game| game.outcome()), Ok(outcome), "{text}");
    }
}

#[test]
fn a_refusal_names_its_cause() {
    let overline = "a1 a3 b1 c3 c1 e3 e1 g3 f1 i3 d1 k3";
    for (text, message) in [
        ("h8 i9 h8", "move 3: h8 is taken"),
        ("h8 z9", "move 2: z9 is off the board"),
        ("h8 2 3", "move 2: 2 is not a cell (write one like b2)"),
        ("h8 9 j10", "move 2: 9 is not a cell"),
        ("h8、9、j10", "move 2: 9 is not a cell"),
        ("h8 i9 10.", "move 3: 10 is not a cell"),
        ("h8 i9 (j10 k11) g7", "move 3: j10 is in brackets"),
        ("(;B[hh]) ;White [ig]", "the SGF is damaged"),
        ("(;B[hh];C[nice w[ig])", "C[...] runs on into w[ig]"),
        ("(;PB[\u{fffd}\\]RU[Renju];B[hh])", "PB[...] runs on into RU[Renju]"),
        ("(;B[hh];RU[Renju])", "it names the rule \"Renju\" only after the first move"),
        ("8,8\n7,oo,0", "move 2: 7,oo,0 is not a cell"),
        ("h1-0", "move 2: 0 is not a cell"),
        ("h8 \x1bc", "move 2: ?c is not a cell"),
        ("a1 b1 a2 b2 a3 b3 a4 b4 a5 b5", "move 10: b5 comes after the end of the game"),
        (
            overline,
            "move 12: play goes on after 6 in a row, so the game seems to be played under exactly five",
        ),
        (" \n", "it is empty"),
        ("(;SZ[19];B[aa])", "--size 15x15 contradicts the record, which says 19x19"),
        ("(;SZ[99])", "a board is N or WxH, with each side from 3 to 26"),
        ("(;B[aa];B[bb])", "move 2: it is O's turn, and no side may pass"),
        ("(;B[aa];W[tt])", "move 2: it is O's turn, and no side may pass"),
        ("(;B[aa];PL[B])", "move 2: it is O's turn"),
        ("(;AB[aa]PL[B];W[bb])", "move 2: it is X's turn"),
        ("(;B[aa];W[zz])", "move 2: [zz] is off the board"),
        ("(;RU[Caro])", "it names the rule \"Caro\", which this game does not play"),
        ("(;AB[aa][bb][cc]AW[dd])", "3 black and 1 white set-up stones do not show whose move"),
        ("(;AB[aa]AW[aa])", "[aa] is set up twice"),
        ("(;AB[aa:ea]AW[ab:eb])", "its set-up is impossible: both sides"),
        ("(;B[aa];AW[bb])", "it sets up or removes stones in the middle of the game"),
        ("(;QPR[hh,hg,jf];B[gg])", "it keeps stones in QPR"),
        ("(;B[gg];QSLW[ig])", "it keeps stones in QSLW"),
        ("(;TTV[3])", "it is in format 3, from a newer version of tictactoe"),
        ("(;B[aa];W bb)", "the SGF is damaged at \"W bb)\""),
        ("(;B[aa]);W[bb])", "the SGF is damaged at \"W[bb]\""),
        ("(;B[aa](;W[bb]);B[cc])", "the SGF is damaged at \";B[cc])\""),
        ("(;B[aa]C[good;W[bb])", "C[...] runs on into W[bb]"),
        ("(;B[aa]C[\u{fffd}\\];W[bb])", "C[...] runs on into W[bb]"),
        ("8,8\nx,7\n9,9", "move 2: x,7 is not a cell"),
        ("8,8\n9,,7\n", "move 2: 9,,7 is not a cell"),
        ("8,8\n9,x,0\na.zip\n-1", "move 2: 9,x,0 is not a cell"),
        ("8,8\n0,7", "move 2: 0,7 is off the board"),
        ("8,8, 9,9, 7,7", "move 1: \"8,8, 9,9, 7,7\" is more than x,y,time"),
        ("Piskvorky 15x15, 11:11, 0 8,8,0", "move 1: \"Piskvorky"),
        ("Piskvorky 15x15\nh8 i9", "move 1: h8 i9 is not a cell"),
        ("8,8\na.zip\n1;Caro15", "it names the rule \"Caro15\", which this game does not play"),
    ] {
        let refusal = gomoku(text).unwrap_err();
        assert!(refusal.starts_with(message), "{text}: {refusal}");
    }
    for text in ["h8", "(;B[aa])", "8,8"] {
        std::assert_matches!(read(text.as_bytes(), Given::default()), Err(RecordError::NoSize));
    }
    let others: [&[u8]; _] =
        [b"\xffRenLib\xff\x03\0\xff\x78", b"We met at 5 (on the A1) to play.", b"42"];
    for bytes in others {
        std::assert_matches!(read(bytes, Given::default()), Err(RecordError::NotARecord));
    }
}

#[test]
fn moves_that_took_no_time_at_the_start_were_prescribed() {
    for (times, prescribed) in
        [([0, 0, 0, 9], 3), ([2, 0, 5, 0], 2), ([2, 5, 0, 0], 0), ([0; 4], 0)]
    {
        let lines = (1..).zip(times).map(|(n, time)| format!("{n},{n},{time}\n"));
        let game = gomoku(lines.collect::<String>()).unwrap();
        let saved = Record::new(game.clone(), Seats::FRIENDS).to_string();
        assert_eq!((game.prescribed(), gomoku(saved)), (prescribed, Ok(game)));
    }
}

#[test]
fn limits_of_size_and_nesting_hold_exactly() {
    let nested = |depth| "(;".repeat(depth) + &")".repeat(depth);
    assert!(gomoku(nested(sgf::DEEPEST)).is_ok());
    assert!(gomoku(nested(sgf::DEEPEST + 1)).unwrap_err().contains("nested"));
    assert!(gomoku(format!("({})", ";".repeat(LARGEST_FILE as usize - 2))).is_ok());
    std::assert_matches!(read(std::io::repeat(b';'), on("15")), Err(RecordError::TooLarge));
}

#[test]
fn a_file_is_ours_only_while_nobody_has_added_to_it() {
    let text = Record::new(game("15", 5, "h8 i9"), Seats::FRIENDS).to_string();
    let is_ours =
        |text: &str| sgf::is_ours(text, &sgf::parse(text, Given::default()).unwrap().to_string());
    assert!(is_ours(&text) && is_ours(&text.replace("TTV[2]", "TTV[1]")));
    for (old, new) in [
        (";W[ig]", ";W[ig]C[good]"),
        (";W[ig]", "(;W[ig])(;W[aa])"),
        ("Player X", "Ayşe, who learnt it from her aunt"),
        ("TTK", "DT[1999]TTK"),
        (")", ")\nA note"),
        ("(", "A note\n("),
        ("AP[tictactoe", "AP[Another"),
    ] {
        assert!(!is_ours(&text.replace(old, new)), "{new}");
    }
}

fn any_record() -> impl Strategy<Value = Record> {
    let level = prop::sample::select(Level::all()).prop_map(Seat::Computer);
    let mark = prop::sample::select(&Mark::BOTH[..]);
    let against =
        (prop_oneof![Just(Seat::Engine), Just(Seat::Person), Just(Seat::Remote), level], mark)
            .prop_map(|(opponent, mark)| Seats::against(opponent, mark));
    let seats = prop_oneof![Just(Seats::FRIENDS), against];
    let ending = prop::sample::select(vec![
        Outcome::Win(Mark::X, WinBy::Resignation),
        Outcome::Win(Mark::O, WinBy::Time),
        Outcome::Win(Mark::O, WinBy::Award),
        Outcome::Draw(DrawBy::Agreement),
    ]);
    let game = (any_set_up(3..=26), 0..30u64, ending, 0..4).prop_map(
        |(mut game, moves, ending, undone)| {
            for seed in 0..moves {
                let Some(cell) = random_move(&game, &mut rng(seed)) else { break };
                game.play(cell).unwrap();
            }
            game.end(ending);
            (0..undone).for_each(|_| _ = game.undo());
            game
        },
    );
    let clock = prop::option::of((1..99_u64, 0..99_u64, 0..9_000_000_u64));
    (game, seats, any::<bool>(), clock, "[a\\]\\[\\\\ ]{0,9}").prop_map(
        |(game, mut seats, practice, clock, name)| {
            if !seats.opponent().is_computer() {
                seats.names = name.parse().unwrap();
            }
            let clocks = clock.map(|(minutes, seconds, spent)| {
                let mut clocks = Clocks::new(TimeControl::new(minutes, seconds));
                clocks.spend(Player::Two, std::time::Duration::from_millis(spent));
                clocks
            });
            let remote_id = (seats.opponent() == Seat::Remote).then_some(u64::MAX);
            let date = chrono::NaiveDate::from_ymd_opt(2027, 1, 2);
            Record { game, seats, clocks, practice, date, remote_id }
        },
    )
}

proptest! {
    #![proptest_config(cases(100))]

    #[test]
    fn a_record_survives_saving_and_no_part_of_one_passes_for_it(record in any_record()) {
        let text = record.to_string();
        prop_assert_eq!(&sgf::parse(&text, Given::default())?, &record);
        prop_assert_eq!(sgf::summary(&text)?, record.summary());
        prop_assert!(sgf::is_ours(&text, &text));
        for length in (0..text.trim_end().len()).take(400) {
            let part = &text[..length];
            prop_assert!(sgf::parse(part, Given::default()).is_err() && sgf::summary(part).is_err());
        }
    }
}

proptest! {
    #![proptest_config(cases(3_000))]

    #[test]
    fn no_text_panics_or_gets_a_control_character_into_a_message(text in r"(\(;|\)|;|B\[|AB\[|SZ\[|RU\[|\]|aa|h8|Piskvorky |[0-9]|[-,:\\\n\x1b\u{9b} é½]){0,30}") {
        if let Err(error) = gomoku(&text) {
            prop_assert!(!error.contains(char::is_control));
        }
    }

    #[test]
    fn a_mangled_record_is_refused_or_is_written_as_it_was_read(text in mangled(&EVERY_PROPERTY)) {
        for reading in read_text(&text, Given::default()).into_iter().flatten().flatten() {
            let (game, tree) = (&reading.record.game, &reading.study.tree);
            let end = tree.walker(tree.end_of_line(Tree::ROOT));
            prop_assert!(end.game().moves().starts_with(game.moves()));
            for (written, game) in [(reading.record.to_string(), game), (reading.study.to_string(), end.game())] {
                prop_assert!(!written.contains(|c: char| c.is_control() && c != '\n'));
                let again = sgf::parse(&written, Given::default());
                prop_assert_eq!(again.as_ref().map(|again| again.game.board()), Ok(game.board()));
            }
        }
    }

    /// Whatever one stray byte does to the punctuation, the four moves are read or the file refused.
    #[test]
    fn one_stray_mark_never_hides_a_move(at in 0..64usize, mark in r"[\\()\[;, ]", delete: bool) {
        for text in ["(;SZ[15];B[hh]C[ok];W[ig];B[jf]C[so];W[aa])", "Piskvorky 15x15, 11:11, 0\n8,8,0\n9,7,0\n10,6,0\n1,1,0\n-1"] {
            let mut damaged = text.to_owned();
            let at = at % text.len();
            match damaged.as_bytes()[at].is_ascii_alphanumeric() || !delete {
                true => damaged.insert_str(at, &mark),
                false => _ = damaged.remove(at),
            }
            if let Ok(game) = gomoku(&damaged) {
                prop_assert_eq!(game.moves().len(), 4, "{}", damaged);
            }
        }
    }
}
