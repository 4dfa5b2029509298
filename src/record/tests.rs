use proptest::prelude::*;
use strum::VariantArray;

use super::*;
use crate::{
    game::Level,
    game::{
        Mark,
        testing::{any_finished_game, cases, game},
    },
};

fn on(size: &str) -> Given {
    Given { size: Some(size.parse().unwrap()), win: None }
}

fn read(bytes: &[u8], given: Given) -> Result<Game, String> {
    read_text(bytes).and_then(|text| parse(&text, given)).map_err(|error| error.to_string())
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
        &utf16,
        b"(;FF[4]GM[4]SZ[15];B[hh];W[ig];B[jf])",
        b"\xef\xbb\xbf(\r\n;GM[1]SiZe[15]C[\xce\xe5\xd7\xd3 \\] (;B[aa\\])]\r\n;B[hh] ;W[ig];B[jf];)",
        b"(;GM[5]SZ[15]RU[Free-style];B[hh](;W[ig](;B[jf])(;B[aa]))(;W[bb]))",
        b"(;AB[hh][jf]AW[ig])",
        b"(;SZ[15]AB[hh]AW[ig];B[jf])",
        b"Piskvorky 15x15, 11:11, 0\r\n8,8,0\r\n9,7,120\r\n10,6,9\r\nRENJU.zip\r\nb.zip\r\n-1\r\n1,Freestyle15\r\n",
        b"8,8\n\n9, 7\n10,6",
    ];
    for form in forms {
        assert_eq!(read(form, on("15")), Ok(game("15", 5, "h8 i9 j10")), "{}", form.escape_ascii());
    }
    assert_eq!(
        read(b"(;SZ[7:6]AB[aa:ba]AW[gf])", Given::default()),
        Ok(game("7x6", 5, "a6 g1 b6"))
    );
}

#[test]
fn a_refusal_names_its_cause() {
    for (text, message) in [
        ("h8 i9 h8", "move 3: h8 is taken"),
        ("h8 z9", "move 2: z9 is off the board"),
        ("h8 2 3", "move 2: 2 is not a cell (write one like b2)"),
        ("h8 \x1b]0", "move 2: ?]0 is not a cell (write one like b2)"),
        ("a1 b1 a2 b2 a3 b3 a4 b4 a5 b5", "move 10: b5 comes after the end of the game"),
        (" \n", "it is empty"),
        ("(;SZ[19];B[aa])", "--size 15x15 contradicts the record, which says 19x19"),
        ("(;SZ[99])", "a board is N or WxH, with each side from 3 to 26"),
        ("(;B[aa];B[bb])", "move 2: it is O's turn, and no side may pass"),
        ("(;B[aa];W[zz])", "move 2: [zz] is off the board"),
        ("(;RU[Renju])", "it names the rule \"Renju\", which this game does not play"),
        (
            "(;AB[aa][bb][cc]AW[dd])",
            "3 black and 1 white set-up stones cannot arise by turns, black first",
        ),
        ("(;B[aa];AW[bb])", "it sets up or removes stones in the middle of the game"),
        ("(;TTV[2])", "it is in format 2, from a newer version of tictactoe"),
        ("(;B[aa])(;B[bb])", "it holds more than one game; put each in a file of its own"),
        ("(;B[aa];W bb)", "the SGF is damaged at \"W bb)\""),
        ("8,8\nx,7\n9,9", "move 2: x,7 is not a cell (write one like b2)"),
        ("8,8\n0,7", "move 2: 0,7 is off the board"),
        ("8,8\na.zip\n1,Renju15", "it names the rule \"Renju15\", which this game does not play"),
    ] {
        assert_eq!(read(text.as_bytes(), on("15")), Err(message.into()));
    }
    for text in ["h8", "(;B[aa])", "8,8"] {
        assert!(matches!(parse(text, Given::default()), Err(RecordError::NoSize)));
    }
}

#[test]
fn limits_of_size_and_nesting_hold_exactly() {
    let nested = |depth| "(;".repeat(depth) + &")".repeat(depth);
    assert!(parse(&nested(sgf_syntax::DEEPEST), on("15")).is_ok());
    assert!(matches!(parse(&nested(sgf_syntax::DEEPEST + 1), on("15")), Err(RecordError::TooDeep)));
    let empty_nodes = format!("({})", ";".repeat(LARGEST_FILE as usize - 2));
    assert!(read(empty_nodes.as_bytes(), on("15")).is_ok());
    assert!(matches!(read_text(std::io::repeat(b';')), Err(RecordError::TooLarge)));
}

fn any_record() -> impl Strategy<Value = Record> {
    let mark = prop::sample::select(&Mark::BOTH[..]);
    let computer = (mark.clone(), prop::sample::select(Level::VARIANTS))
        .prop_map(|(mark, level)| Opponent::Computer(mark, level));
    let opponent = prop_oneof![Just(Opponent::Friend), mark.prop_map(Opponent::Rival), computer];
    (any_finished_game(3..=26), 0..4, opponent).prop_map(|(mut game, undone, opponent)| {
        (0..undone).for_each(|_| _ = game.undo());
        Record { game, opponent }
    })
}

proptest! {
    #![proptest_config(cases(100))]

    #[test]
    fn a_record_survives_saving_and_no_part_of_one_passes_for_it(record in any_record()) {
        let text = record.to_string();
        prop_assert_eq!(&Record::parse(&text, Given::default())?, &record);
        let header = Header { rules: record.game.rules(), opponent: record.opponent, status: (&record.game).into() };
        prop_assert_eq!(Header::parse(&text)?, header);
        for length in (0..text.trim_end().len()).take(400) {
            prop_assert!(Record::parse(&text[..length], Given::default()).is_err() && Header::parse(&text[..length]).is_err());
        }
    }

    #[test]
    fn no_text_panics_or_gets_a_control_character_into_a_message(text in r"(\(;|\)|;|B\[|AB\[|SZ\[|RU\[|\]|aa|h8|Piskvorky |[0-9]|[,:\\\n\x1b\u{9b} é]){0,30}") {
        if let Err(error) = parse(&text, on("15")) {
            prop_assert!(!error.to_string().contains(char::is_control));
        }
    }
}
