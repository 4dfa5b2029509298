//! Runs a program in a pseudo-terminal, and reads its screen through a terminal emulator.

#![allow(dead_code, reason = "the tests, the benchmarks and the demo each use a part")]

use std::{
    ffi::OsStr,
    fs,
    io::{Read, Write},
    path::{Path, PathBuf},
    process::{Child, ExitStatus},
    time::{Duration, Instant},
};

use rustix::{
    event::{PollFd, PollFlags, poll},
    process::{Pid, Signal, kill_process},
    termios::{LocalModes, tcgetattr},
};

/// Cargo builds the program for tests and benchmarks, but not for the demo.
pub const GAME: &str = match option_env!("CARGO_BIN_EXE_tictactoe") {
    Some(path) => path,
    None => "target/release/tictactoe",
};
/// Only a failure waits this long.
const PATIENCE: Duration = Duration::from_secs(30);

/// A program in a terminal window.
pub struct Window {
    pub child: Child,
    pty: Option<pty_process::blocking::Pty>,
    pub emulator: vt100::Parser,
    /// Everything that it has written.
    pub output: Vec<u8>,
    /// When it was started, or last sent a key.
    pub asked: Instant,
}

impl Window {
    /// The game at 80×24 with a fixed seed, and its files under `home`.
    pub fn game(home: &Path, arguments: &[&str]) -> Self {
        Self::open(GAME, &[arguments, &["--seed", "1"]].concat(), home, (80, 24))
    }

    pub fn open(
        program: impl AsRef<OsStr>,
        arguments: &[&str],
        home: &Path,
        (columns, rows): (u16, u16),
    ) -> Self {
        let (pty, inner) = pty_process::blocking::open().unwrap();
        pty.resize(pty_process::Size::new(rows, columns)).unwrap();
        let command = pty_process::blocking::Command::new(program).args(arguments).env_clear();
        let command =
            command.env("HOME", home).env("TERM", "xterm-256color").env("PATH", "/usr/bin:/bin");
        let emulator = vt100::Parser::new(side(rows), side(columns), 0);
        let asked = Instant::now();
        Self {
            child: command.spawn(inner).unwrap(),
            pty: Some(pty),
            emulator,
            output: Vec::new(),
            asked,
        }
    }

    fn pty(&self) -> &pty_process::blocking::Pty {
        self.pty.as_ref().expect("the window is open")
    }

    pub fn send(&mut self, keys: &str) -> &mut Self {
        self.asked = Instant::now();
        self.pty().write_all(keys.as_bytes()).unwrap();
        self
    }

    /// Takes in whatever comes within `time`, and returns when it came.
    pub fn read(&mut self, time: Duration) -> Option<Instant> {
        let start = self.output.len();
        let arrived = self.receive(time);
        self.emulator.process(&self.output[start..]);
        arrived
    }

    /// The time from the last key to the last byte of the output that follows it. The emulator
    /// runs afterwards, so that it holds nothing up.
    pub fn burst(&mut self) -> Duration {
        let start = self.output.len();
        let mut last = self.receive(PATIENCE).expect("some output");
        while let Some(arrived) = self.receive(Duration::from_millis(10)) {
            last = arrived;
        }
        self.emulator.process(&self.output[start..]);
        last - self.asked
    }

    fn receive(&mut self, time: Duration) -> Option<Instant> {
        let (mut bytes, timeout) = ([0; 1 << 13], time.try_into().unwrap());
        let ready = poll(&mut [PollFd::new(self.pty(), PollFlags::IN)], Some(&timeout));
        let length = (ready == Ok(1)).then(|| self.pty().read(&mut bytes).ok())??;
        self.output.extend(&bytes[..length]);
        (length > 0).then(Instant::now)
    }

    pub fn text(&self) -> String {
        self.emulator.screen().contents()
    }

    /// Reads until something holds, and returns the time from the last key to the bytes that did it.
    pub fn until(&mut self, what: &str, mut holds: impl FnMut(&mut Self) -> bool) -> Duration {
        let (started, mut arrived) = (Instant::now(), self.asked);
        while !holds(self) {
            assert!(started.elapsed() < PATIENCE, "waited in vain for {what}:\n{}", self.text());
            arrived = self.read(Duration::from_millis(5)).unwrap_or_else(Instant::now);
        }
        arrived - self.asked
    }

    pub fn sees(&mut self, text: &str) -> &mut Self {
        self.until(text, |window| window.text().contains(text));
        self
    }

    /// The one that a host shows.
    pub fn invitation(&mut self) -> String {
        let text = self.sees("tictactoe join ").sees("Waiting for your friend").text();
        text.split_once("tictactoe join ").unwrap().1.split(' ').next().unwrap().into()
    }

    /// Clicks on the start of a text that is on the screen.
    pub fn click(&mut self, text: &str) -> &mut Self {
        let screen = self.sees(text).text();
        let mut places = screen
            .lines()
            .enumerate()
            .filter_map(|(row, line)| Some((line, line.find(text)?, row)));
        let (line, start, row) = places.next().expect("the text is on one line");
        let column = line[..start].chars().count();
        self.send(&format!("\x1b[<0;{0};{1}M\x1b[<0;{0};{1}m", column + 1, row + 1))
    }

    pub fn resize(&mut self, columns: u16, rows: u16) -> &mut Self {
        self.emulator.screen_mut().set_size(side(rows), side(columns));
        self.pty().resize(pty_process::Size::new(rows, columns)).unwrap();
        self
    }

    pub fn signal(&mut self, signal: Signal) -> &mut Self {
        kill_process(Pid::from_child(&self.child), signal).unwrap();
        self
    }

    /// Closes the window, and waits for the program to end.
    pub fn close(&mut self) -> ExitStatus {
        self.pty = None;
        eventually("the program to end", || self.child.try_wait().unwrap())
    }

    /// Waits for the program to end, and checks that it left the terminal as it found it.
    pub fn ends_cleanly(&mut self) -> ExitStatus {
        self.until("the end", |window| window.child.try_wait().unwrap().is_some());
        while self.read(Duration::ZERO).is_some() {}
        assert!(self.is_restored(), "the terminal was not restored");
        self.child.wait().unwrap()
    }

    pub fn is_restored(&self) -> bool {
        let screen = self.emulator.screen();
        let cooked = tcgetattr(self.pty())
            .unwrap()
            .local_modes
            .contains(LocalModes::ICANON | LocalModes::ECHO);
        let mouse = screen.mouse_protocol_mode() != vt100::MouseProtocolMode::None;
        cooked
            && !(mouse
                || screen.alternate_screen()
                || screen.hide_cursor()
                || screen.bracketed_paste())
    }
}

impl Drop for Window {
    fn drop(&mut self) {
        _ = self.child.kill();
        _ = self.child.wait();
    }
}

/// Tries until there is a value.
pub fn eventually<T>(what: &str, mut attempt: impl FnMut() -> Option<T>) -> T {
    let started = Instant::now();
    loop {
        if let Some(value) = attempt() {
            return value;
        }
        assert!(started.elapsed() < PATIENCE, "waited in vain for {what}");
        std::thread::sleep(Duration::from_micros(200));
    }
}

pub fn games_folder(home: &Path) -> PathBuf {
    home.join(".local/share/tictactoe")
}

/// The text of each saved game.
pub fn saved_games(home: &Path) -> Vec<String> {
    let paths =
        fs::read_dir(games_folder(home)).into_iter().flatten().flatten().map(|file| file.path());
    let games = paths.filter(|path| path.extension().is_some_and(|extension| extension == "sgf"));
    games.filter_map(|path| fs::read_to_string(path).ok()).collect()
}

fn side(length: u16) -> std::num::NonZero<u16> {
    length.try_into().expect("a window has a size")
}
