//! The real program in a real pseudo-terminal.

#![cfg(unix)]

mod support;

use std::{fs, os::unix::process::ExitStatusExt, time::Duration};

use rustix::process::{Pid, Signal, kill_process};
use support::{GAME, Window, eventually, games_folder, saved_games};
use tempfile::TempDir;

fn start(arguments: &[&str]) -> (Window, TempDir) {
    let home = TempDir::new().unwrap();
    let mut window = Window::game(home.path(), arguments);
    window.sees("Two players");
    (window, home)
}

/// The game, started by a shell script in which `$0` is the program. Only friends play there, so
/// nothing is left to chance.
fn scripted(script: &str) -> (Window, TempDir) {
    let home = TempDir::new().unwrap();
    (Window::open("sh", &["-c", script, GAME], home.path(), (80, 24)), home)
}

/// The process that wrote its number to `~/pid`.
fn pid(home: &TempDir) -> Pid {
    eventually("a process", || {
        let text = fs::read_to_string(home.path().join("pid")).ok()?;
        Pid::from_raw(text.strip_suffix('\n')?.parse().ok()?)
    })
}

fn wait_for_save(home: &TempDir, moves: &str) {
    eventually(moves, || {
        saved_games(home.path()).iter().any(|game| game.contains(moves)).then_some(())
    });
}

#[test]
fn two_players_play_a_whole_game_and_review_it() {
    let (mut window, _home) = start(&[]);
    window.send("9").sees("Choose 1, 2 or 3").send("2").sees("X to move");
    window
        .send("\r")
        .sees("O to move")
        .send(" ")
        .sees("b2 is taken")
        .send(":d4\r")
        .sees("d4 is off the board");
    // An arrow and Ctrl-J, a full-width digit, Ctrl-H in the prompt, and a click on a1.
    window.send("\x1b[A\n７:c2\x081\r\x1b[<0;12;17M").sees("5 a1");
    window.send("49").sees("X wins").send("\x1b[A").sees("Move 2, b3");
    assert!(window.send("q").ends_cleanly().success());
}

#[test]
fn best_beats_a_careless_player() {
    let (mut window, _home) = start(&["--level", "best", "--animate", "false"]);
    window.send("1");
    for turn in 1.. {
        let text = window.sees("Your move").text();
        let names = ["a1", "b1", "c1", "a2", "b2", "c2", "a3", "b3", "c3"];
        let free = names.into_iter().find(|name| !text.contains(name)).unwrap();
        window.send(&format!(":{free}\r"));
        window.until("a reply", |window| {
            let text = window.text();
            names.iter().filter(|&name| text.contains(name)).count() == 2 * turn
                && !text.contains("Thinking")
        });
        if window.text().contains("Computer wins") {
            break;
        }
    }
    assert!(window.send("n").sees("Last game: Computer").send("\x03").ends_cleanly().success());
}

#[test]
fn every_way_of_ending_restores_the_terminal() {
    for keys in ["3", "q", "\x1b", "\x03", "ｑ"] {
        let (mut window, home) = start(&[]);
        assert!(window.send(keys).ends_cleanly().success());
        assert_eq!(fs::read_dir(home.path()).unwrap().count(), 0, "launching wrote something");
    }
    for signal in [Signal::TERM, Signal::HUP, Signal::INT] {
        let (mut window, _home) = start(&["--size", "15", "--level", "best", "--time", "99000"]);
        let status = window.send("1\r").sees("Thinking").signal(signal).ends_cleanly();
        assert_eq!(status.signal(), Some(signal.as_raw()));
    }
}

#[test]
fn a_closed_window_ends_the_program_even_with_no_signal() {
    // The shell leads the session and ignores the hang-up, so the game never hears of it.
    let (mut window, home) = scripted("trap '' HUP; \"$0\"");
    window.sees("Two players").send("25").sees("O to move");
    assert!(window.close().success());
    assert_eq!(saved_games(home.path()).len(), 1);
}

#[test]
fn ctrl_z_hands_the_terminal_back_until_fg() {
    let (mut window, _home) = scripted("set -m; \"$0\"; echo stopped; read _; fg");
    window.sees("Two players").send("25").sees("O to move").send("\x1a").sees("stopped");
    assert!(window.is_restored());
    assert!(
        window
            .send("\n")
            .sees("O to move")
            .send("1")
            .sees("2 a1")
            .send("q")
            .ends_cleanly()
            .success()
    );
}

#[test]
fn any_stop_gives_the_keys_back_after_fg() {
    // A shell puts its own modes back while a job is stopped.
    let script =
        "set -m; sh -c 'echo $$ >~/pid; exec \"$0\"' \"$0\"; stty sane; echo stopped; read _; fg";
    for signal in [Signal::TSTP, Signal::STOP] {
        let (mut window, home) = scripted(script);
        window.sees("Two players").send("25").sees("O to move").sees("1 b2");
        // A stop in the middle of a frame would leave half of an escape code.
        while window.read(Duration::from_millis(200)).is_some() {}
        kill_process(pid(&home), signal).unwrap();
        window.sees("stopped");
        assert_eq!(window.is_restored(), signal == Signal::TSTP);
        window.send("\n").until("a repaint", |window| {
            window.text().contains("O to move") && !window.text().contains("stopped")
        });
        assert!(window.send("1").sees("2 a1").send("q").ends_cleanly().success());
    }
}

#[test]
fn a_stopped_game_can_be_killed_or_left_in_the_background() {
    let stop = "set -m; \"$0\"; echo stopped; read _";
    let (mut window, _home) =
        scripted(&format!("{stop}; kill %1; bg; wait %1; echo ended $?; read _"));
    window.sees("Two players").send("\x1a").sees("stopped").send("\n").sees("ended 143");
    assert!(window.is_restored());

    let (mut window, _home) =
        scripted(&format!("{stop}; bg; echo ready; read line; echo got $line; read _; fg"));
    window.sees("Two players").send("\x1a").sees("stopped").send("\n").sees("ready");
    assert!(window.send("mine\n").sees("got mine").is_restored());
    assert!(window.send("\n").sees("Two players").send("q").ends_cleanly().success());
}

#[test]
fn ctrl_z_does_nothing_where_no_shell_could_continue_the_game() {
    let (mut window, _home) = start(&[]);
    window.send("\x1a").until("the modes again", |window| {
        String::from_utf8_lossy(&window.output).matches("\x1b[?1049h").count() == 2
    });
    assert!(window.send("25").sees("O to move").send("q").ends_cleanly().success());
}

#[test]
fn ctrl_c_quits_in_the_middle_of_any_sequence() {
    for keys in ["\x1b[200~abc", "\x1b[<0;1", "\x1b[M", "\x1b[?", "\x1b"] {
        let (mut window, _home) = start(&[]);
        assert!(window.send(&format!("{keys}\x03")).ends_cleanly().success());
    }
}

#[test]
fn keys_with_alt_do_nothing() {
    let (mut window, _home) = start(&[]);
    window.send("25\x1bq\x1bu\x1b[1;3A\x1b\r\x1b1").send("9").sees("2 c3").sees("1 b2");
}

#[test]
fn awkward_input_neither_quits_nor_sticks() {
    let (mut window, _home) = start(&[]);
    window.send("2\x1b[200~quit\x1b[201~\x1b[<0;0;0M").sees("X to move");
    window.send(&format!("{}\r", "h".repeat(3_000))).sees("1 a2");
    for (rest, seen) in [("[A\r", "2 a3"), ("[<0;14;17M", "3 a1")] {
        window.send("\x1b");
        std::thread::sleep(Duration::from_millis(2));
        window.send(rest).sees(seen);
    }
    assert!(window.send("q").ends_cleanly().success());
}

#[test]
fn the_screen_follows_the_window_and_is_silent_when_idle() {
    let (mut window, _home) = start(&[]);
    window.resize(20, 5).sees("too small").resize(100, 30).sees("q quit");
    while window.read(Duration::from_millis(200)).is_some() {}
    assert_eq!(window.send("z").read(Duration::from_millis(100)), None);
}

#[test]
fn the_environment_is_respected() {
    let (mut window, _home) = scripted("TERM=dumb \"$0\"");
    assert_eq!(window.sees("TERM is dumb").ends_cleanly().code(), Some(2));
    assert!(!window.output.contains(&0x1b));
    let (mut window, _home) = scripted("NO_COLOR=1 LANG=tr_TR.UTF-8 \"$0\" --look stones");
    window.sees("İki oyuncu").send("25").sees("Sıra: Beyaz");
    let cells = (0..24).flat_map(|row| (0..80).map(move |column| (row, column)));
    let mut cells = cells.filter_map(|(row, column)| window.emulator.screen().cell(row, column));
    assert!(
        cells.all(|cell| (cell.fgcolor(), cell.bgcolor())
            == (vt100::Color::Default, vt100::Color::Default))
    );
}

#[test]
fn a_killed_game_continues_with_its_history_and_the_menus_settings() {
    let (mut window, home) = start(&["--look", "ascii"]);
    window.send("jjjl2:a1 b2 c3\ru").sees("2 b2");
    wait_for_save(&home, "TTR[cb]");
    drop(window);
    let settings = fs::read_to_string(home.path().join(".config/tictactoe/settings.toml")).unwrap();
    assert_eq!(settings, "version = 1\nsize = \"4x4\"\nwin = 4\n");
    let mut window = Window::game(home.path(), &[]);
    window.sees("Continue 4×4, move 3").send("c").sees("2 b2").send("r").sees("3 c3");
    window
        .send("mg")
        .sees("Unfinished")
        .send("d")
        .sees("Delete this game")
        .send("y")
        .sees("No games yet");
    assert!(saved_games(home.path()).is_empty());
}

#[test]
fn two_processes_on_one_game_lose_no_move() {
    let (mut first, home) = start(&[]);
    assert!(first.send("25q").ends_cleanly().success());
    let mut windows = [(); 2].map(|()| Window::game(home.path(), &[]));
    windows.iter_mut().for_each(|window| _ = window.sees("Continue").send("c").sees("O to move"));
    windows.iter_mut().zip(["12q", "98q"]).for_each(|(window, keys)| _ = window.send(keys));
    assert!(windows.iter_mut().all(|window| window.ends_cleanly().success()));
    wait_for_save(&home, ";B[bb];W[ac];B[bc])");
    wait_for_save(&home, ";B[bb];W[ca];B[ba])");
}

#[test]
fn the_game_plays_on_when_storage_fails() {
    let home = TempDir::new().unwrap();
    fs::write(home.path().join(".local"), "").unwrap();
    Window::game(home.path(), &[])
        .sees("Games are not being saved: Not a directory")
        .send("25873149")
        .sees("X wins");
}

#[test]
fn an_opened_record_is_never_changed() {
    let home = TempDir::new().unwrap();
    let (path, record) = (home.path().join("theirs.sgf"), "(;SZ[15]PB[\x1b]0;x\x07];B[hh])");
    fs::write(&path, record.replace("\x1b]", "\x1b\\]")).unwrap();
    let before = fs::read(&path).unwrap();
    let mut window = Window::game(home.path(), &["open", path.to_str().unwrap()]);
    window.sees("O to move");
    assert!(!games_folder(home.path()).exists());
    assert!(window.send("h\rq").ends_cleanly().success());
    wait_for_save(&home, ";B[hh];W[gh])");
    assert!(fs::read(&path).unwrap() == before && !window.output.contains(&0x07));
}

#[test]
fn another_engine_plays_and_only_the_flag_brings_it_back() {
    let (mut window, home) = start(&["--opponent", &format!("'{GAME}' engine")]);
    assert!(window.send("11").sees("tictactoe played b2").send("q").ends_cleanly().success());
    Window::game(home.path(), &[])
        .sees("Continue")
        .send("c")
        .sees("It goes on against Best")
        .send("2")
        .sees("4 c1");
    let (mut window, _home) = start(&["--opponent", "false"]);
    window.send("15").sees("false stopped running, with status 1. The game is kept").sees("1 b2");
}

#[cfg(target_os = "linux")]
#[test]
fn a_hung_engine_never_outlives_the_game() {
    for signal in [Signal::TERM, Signal::KILL] {
        let (mut window, home) = start(&["--opponent", "sh -c 'echo $$ > ~/pid; exec sleep 99'"]);
        window.send("15").sees("Thinking");
        let pid = pid(&home).as_raw_pid();
        window.signal(signal);
        let state = || fs::read_to_string(format!("/proc/{pid}/stat"));
        eventually("the engine to end", || {
            state().map_or(true, |state| state.contains(") Z")).then_some(())
        });
    }
}

#[test]
fn time_spent_suspended_is_not_held_against_another_engine() {
    // It answers only once the game has been stopped for longer than any engine may take.
    let engine = "read _; echo OK; read _; echo UNKNOWN; : >~/asked; \
                  until [ -e ~/go ]; do sleep 0.01; done; sleep 0.1; echo 0,0; cat >/dev/null";
    let (mut window, home) = start(&["--time", "0", "--opponent", &format!("sh -c '{engine}'")]);
    window.send("15").sees("Thinking");
    eventually("the question", || home.path().join("asked").exists().then_some(()));
    window.signal(Signal::STOP);
    std::thread::sleep(Duration::from_millis(3_200));
    fs::write(home.path().join("go"), "").unwrap();
    window.signal(Signal::CONT).sees("played a3");
}

#[test]
fn no_undo_deletes_a_game_or_changes_a_file_that_a_person_wrote() {
    let (mut window, home) = start(&[]);
    window
        .send("214253mg")
        .sees("X wins")
        .send("\r")
        .sees("5 c1")
        .send("uuuuuu")
        .sees("No move to take back");
    assert!(window.send("q").ends_cleanly().success());
    let mut window = Window::game(home.path(), &[]);
    window.sees("Continue").send("c").sees("X to move").send("rrrrr").sees("X wins");
    assert!(window.send("q").ends_cleanly().success());

    let (path, theirs) =
        (games_folder(home.path()).join("theirs.sgf"), "(;SZ[9]C[mine];B[ee](;W[ff])(;W[aa]))");
    fs::write(&path, theirs).unwrap();
    let mut window = Window::game(home.path(), &[]);
    window.sees("Continue").send("c").sees("has variations").send("uu:a1\r").sees("1 a1");
    assert!(window.send("q").ends_cleanly().success());
    assert_eq!(
        (fs::read_to_string(path).unwrap().as_str(), saved_games(home.path()).len()),
        (theirs, 3)
    );
}

#[test]
fn a_resigned_record_opens_at_its_end_and_a_set_up_is_played_on() {
    let home = TempDir::new().unwrap();
    let path = home.path().join("theirs.sgf");
    fs::write(&path, "(;SZ[3]RE[B+R]AB[aa][ba][bb]AW[ac]PL[W];W[ca];B[ab])").unwrap();
    let open = |flags: &[&str]| {
        Window::game(home.path(), &[&["open", path.to_str().unwrap()], flags].concat())
    };
    open(&[]).sees("O resigned").send("h").sees("Move 5 of 6");
    let mut window = open(&["--level", "best"]);
    window.sees("Your move").send("6").sees("Computer wins").sees("7 c2");
    wait_for_save(&home, "AW[ac]PL[W]\n;W[ca];B[ab];W[cb];B[");
}

#[test]
fn a_fast_player_loses_no_key_to_the_pause() {
    let (mut window, _home) = start(&["--level", "best"]);
    window.send("1124").sees("Computer wins");
}

#[test]
fn a_double_click_does_not_reach_the_next_screen() {
    let (mut window, _home) = start(&[]);
    // Both clicks are on "Two players", where a cell of the board then lies.
    window.send(&"\x1b[<0;10;6M".repeat(2)).sees("X to move").send("3").sees("1 c1");
}

#[test]
fn progress_in_puzzles_outlasts_a_kill() {
    let (mut window, home) = start(&[]);
    window.send("p").sees("Lesson 1/").send("tt\r").sees("Solved").send("n").sees("Lesson 2/");
    window.send("s").sees("No. ").signal(Signal::KILL);
    Window::game(home.path(), &["puzzle"]).sees("No. ").send("d").sees("· Today's puzzle");
}

#[test]
fn moves_are_copied_through_the_terminal() {
    let (mut window, _home) = start(&[]);
    window.send("251y").sees("Copied: b2a1");
    assert!(String::from_utf8_lossy(&window.output).contains("\x1b]52;c;YjJhMQ=="));
}
