//! Two real processes that play each other over loopback.

#![cfg(unix)]

mod support;

use std::{
    collections::VecDeque,
    io::{Read, Write},
    net::{Shutdown, TcpListener, TcpStream},
    sync::{Arc, Mutex},
    thread,
    time::Duration,
};

use rustix::process::Signal;
use support::{Window, eventually, saved_games};
use tempfile::TempDir;

/// Passes the stream on in pieces of a few bytes, with delays, and cuts it where it is told.
#[derive(Clone, Default)]
struct Proxy(Arc<Mutex<Traffic>>);

#[derive(Default)]
struct Traffic {
    /// So many more bytes pass before each of the next cuts.
    plan: VecDeque<usize>,
    cuts: usize,
    seen: Vec<u8>,
}

impl Proxy {
    /// Returns the invitation that leads through it.
    fn serve(&self, invitation: &str) -> String {
        let (address, secret) = invitation.split_once('/').unwrap();
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let through = format!("{}/{secret}", listener.local_addr().unwrap());
        let (proxy, address) = (self.clone(), address.to_owned());
        thread::spawn(move || {
            for guest in listener.incoming().flatten() {
                let Ok(host) = TcpStream::connect(&address) else { return };
                let ends = [guest, host].map(Arc::new);
                for side in [0, 1] {
                    let (proxy, from, to) =
                        (proxy.clone(), ends[side].clone(), ends[1 - side].clone());
                    thread::spawn(move || proxy.pass(&from, &to));
                }
            }
        });
        through
    }

    fn pass(&self, mut from: &TcpStream, mut to: &TcpStream) {
        let mut byte = [0];
        to.set_nodelay(true).unwrap();
        while from.read_exact(&mut byte).is_ok()
            && self.lets_by(byte[0])
            && to.write_all(&byte).is_ok()
        {
            if byte[0] % 8 == 0 {
                thread::sleep(Duration::from_micros(byte[0].into()));
            }
        }
        _ = [from, to].map(|end| end.shutdown(Shutdown::Both));
    }

    fn lets_by(&self, byte: u8) -> bool {
        let mut traffic = self.0.lock().unwrap();
        traffic.seen.push(byte);
        let is_cut = traffic.plan.pop_front_if(|left| *left == 0).is_some();
        traffic.cuts += usize::from(is_cut);
        if let (false, Some(left)) = (is_cut, traffic.plan.front_mut()) {
            *left -= 1;
        }
        !is_cut
    }
}

fn host(home: &TempDir, flags: &str) -> (Window, String) {
    let flags = format!("host --bind 127.0.0.1 --port 0 --animate false {flags}");
    let mut host = Window::game(home.path(), &flags.split_whitespace().collect::<Vec<_>>());
    let invitation = host.invitation();
    (host, invitation)
}

fn join(home: &TempDir, invitation: &str) -> Window {
    Window::game(home.path(), &["join", invitation, "--names", "Beatrice", "--animate", "false"])
}

/// A window that nobody reads would stall.
fn both_see(windows: &mut [Window; 2], text: &str) {
    eventually(text, || {
        windows.iter_mut().for_each(|window| while window.read(Duration::ZERO).is_some() {});
        windows.iter().all(|window| window.text().contains(text)).then_some(())
    });
}

fn play(windows: &mut [Window; 2], ply: usize, cell: &str) {
    windows[ply % 2].send(&format!(":{cell}\r"));
    both_see(windows, &format!("{} {cell}", ply + 1));
}

/// The one saved game, once it has so many moves.
fn saved(home: &TempDir, moves: usize) -> String {
    eventually("one whole file", || match &saved_games(home.path())[..] {
        [game] if game.matches(';').count() == moves + 1 => Some(game.clone()),
        _ => None,
    })
}

#[test]
fn a_cut_at_any_byte_loses_no_move_and_doubles_none() {
    let (homes, proxy) = ([(); 2].map(|()| TempDir::new().unwrap()), Proxy::default());
    let (host, invitation) = host(&homes[0], "--size 14");
    let mut windows = [host, join(&homes[1], &proxy.serve(&invitation))];
    both_see(&mut windows, "Beatrice");
    // The marks lie in pairs, like bricks, so that nobody wins.
    let cells = (0..14).flat_map(|row| (0..14).map(move |column| (column, row)));
    let (x, o): (Vec<_>, Vec<_>) = cells.partition(|(column, row)| (column / 2 + row) % 2 == 0);
    for (ply, (column, row)) in x.into_iter().zip(o).flat_map(<[_; 2]>::from).enumerate() {
        // A guest's move and its confirmation are under 98 bytes, and joining again under 196.
        proxy.0.lock().unwrap().plan = [ply / 2, ply].into();
        play(&mut windows, ply, &format!("{}{}", char::from(b'a' + column), row + 1));
    }
    both_see(&mut windows, "= Draw =");
    let games = homes.each_ref().map(|home| saved(home, 196));
    assert_eq!(games[0].lines().last(), games[1].lines().last());

    let (traffic, secret) = (proxy.0.lock().unwrap(), invitation.split_once('/').unwrap().1);
    assert!(traffic.cuts > 200, "{}", traffic.cuts);
    let seen = String::from_utf8_lossy(&traffic.seen);
    assert!(
        !seen.contains("Beatrice") && !seen.contains(secret) && !games.concat().contains(secret)
    );
}

#[test]
fn a_game_outlives_the_guests_window_and_the_hosts() {
    let homes = [(); 2].map(|()| TempDir::new().unwrap());
    let (first, invitation) = host(&homes[0], "--clock 60+1");
    let mut windows = [first, join(&homes[1], &invitation)];
    both_see(&mut windows, "Beatrice");
    play(&mut windows, 0, "b2");
    play(&mut windows, 1, "a1");
    saved(&homes[1], 2);
    windows[1].signal(Signal::KILL);
    windows[0].sees("Connection lost").send(":c3\r").sees("3 c3");
    windows[1] = join(&homes[1], &invitation);
    windows[1].sees("Your move");
    play(&mut windows, 3, "a3");

    assert!(windows[0].send("q").ends_cleanly().success());
    windows[1].sees("Your friend has left");
    (windows[0], _) = host(&homes[0], "");
    windows[0].send("\x1b").sees("Continue").send("c").sees("Host this game again").send("\r");
    let another = windows[0].invitation();
    windows[1].send("i2").sees("Invitation:").send(&format!("{another}\r"));
    both_see(&mut windows, "Enter place");
    for (ply, cell) in [(4, "c1"), (5, "a2")] {
        play(&mut windows, ply, cell);
    }
    windows[0].sees("Beatrice wins");
    windows[1].sees("You win");
    assert!(homes.iter().all(|home| saved(home, 6).contains("RE[W+]")));
}

#[test]
fn silence_shows_and_heals() {
    let homes = [(); 2].map(|()| TempDir::new().unwrap());
    let (host, invitation) = host(&homes[0], "");
    let mut windows = [host, join(&homes[1], &invitation)];
    both_see(&mut windows, "Beatrice");
    play(&mut windows, 0, "b2");
    windows[0].signal(Signal::STOP);
    windows[1].send("1").sees("2 a1").sees("Connection lost");
    windows[0].signal(Signal::CONT).sees("2 a1");
    play(&mut windows, 2, "c3");
}
