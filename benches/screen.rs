//! Start-up, a key, memory and idling on an 8×8 board, beside chess-tui if `CHESS_TUI` names it.
//! Reads `/proc`, so it needs Linux.

mod common;

use std::{
    fs,
    time::{Duration, Instant},
};

use common::{
    median, row,
    support::{GAME, Window},
};
use tempfile::TempDir;

const IDLE: Duration = Duration::from_secs(3);

struct Program {
    path: String,
    arguments: &'static [&'static str],
    /// The keys from the menu to a game for two.
    to_board: &'static [&'static str],
}

fn main() {
    let ours = Program { path: GAME.into(), arguments: &["--size", "8"], to_board: &["2"] };
    let peer = std::env::var("CHESS_TUI").ok().map(|path| Program {
        path,
        arguments: &[],
        to_board: &["\r"; 3],
    });
    for size in [(80, 24), (200, 55)] {
        println!(
            "\n{:<34}{:>10}{:>10}",
            format!("{}×{}", size.0, size.1),
            "tictactoe",
            "chess-tui"
        );
        let programs: Vec<_> = [&ours].into_iter().chain(&peer).collect();
        let figures = measure(&programs, size);
        let names = [
            "first frame, ms",
            "key to redraw, ms",
            "peak memory, MiB",
            "idle bytes a second",
            "idle CPU, ms a second",
        ];
        for (index, name) in names.into_iter().enumerate() {
            row(name, figures.iter().map(|figures| figures[index]));
        }
    }
}

fn measure(programs: &[&Program], size: (u16, u16)) -> Vec<[f64; 5]> {
    let home = TempDir::new().unwrap();
    let open =
        |program: &Program| Window::open(&program.path, program.arguments, home.path(), size);
    for program in programs {
        // How much of a program counts as resident depends on how it came into the page cache, so
        // each is read afresh from the disk.
        let file = fs::File::open(&program.path).unwrap();
        file.sync_all().unwrap();
        rustix::fs::fadvise(&file, 0, None, rustix::fs::Advice::DontNeed).unwrap();
    }
    let starts = in_turns(programs.len(), 101, |index, _| open(programs[index]).burst());
    let mut windows = Vec::new();
    for program in programs {
        let mut window = open(program);
        window.burst();
        program.to_board.iter().for_each(|key| _ = window.send(key).burst());
        windows.push(window);
    }
    let keys = in_turns(programs.len(), 301, |index, run| {
        windows[index].send(["\x1b[D", "\x1b[C"][run % 2]).burst()
    });
    let figures = |(index, window)| {
        let [memory, bytes, cpu] = idle(window);
        [starts[index], keys[index], memory, bytes, cpu]
    };
    windows.iter_mut().enumerate().map(figures).collect()
}

/// Each program's median. They take turns, so that a slow spell of the machine falls on all alike.
fn in_turns(
    programs: usize,
    runs: usize,
    mut time: impl FnMut(usize, usize) -> Duration,
) -> Vec<f64> {
    let times: Vec<Vec<_>> =
        (0..runs).map(|run| (0..programs).map(|index| time(index, run)).collect()).collect();
    (0..programs).map(|index| median(runs, |run| times[run][index])).collect()
}

/// Peak memory, and the bytes and the CPU time of each second in which no key comes.
fn idle(window: &mut Window) -> [f64; 3] {
    // What it wrote while another was measured does not count.
    while window.read(Duration::ZERO).is_some() {}
    let process = format!("/proc/{}", window.child.id());
    let (bytes, cpu, started) = (window.output.len(), cpu_nanoseconds(&process), Instant::now());
    while started.elapsed() < IDLE {
        window.read(IDLE / 100);
    }
    let per_second = |amount: f64| amount / IDLE.as_secs_f64();
    let status = fs::read_to_string(format!("{process}/status")).unwrap();
    let memory = first_number(status.split("VmHWM:").nth(1).unwrap()) / 1024.0;
    let idle_bytes = per_second((window.output.len() - bytes) as f64);
    [memory, idle_bytes, per_second(cpu_nanoseconds(&process) - cpu) / 1e6]
}

fn cpu_nanoseconds(process: &str) -> f64 {
    let threads = fs::read_dir(format!("{process}/task")).unwrap().flatten();
    threads
        .map(|thread| first_number(&fs::read_to_string(thread.path().join("schedstat")).unwrap()))
        .sum()
}

fn first_number(text: &str) -> f64 {
    text.split_whitespace().next().unwrap().parse().unwrap()
}
