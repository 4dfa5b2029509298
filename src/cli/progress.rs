//! A line on a terminal that shows that the work goes on.

use std::{
    io::{self, IsTerminal, Write},
    sync::mpsc::{self, RecvTimeoutError},
    thread,
    time::{Duration, Instant},
};

const TICK: Duration = Duration::from_millis(250);

/// Shows `what` and the time since `started` on standard error, once that is long enough to wonder.
/// The line is gone when the work returns.
pub fn with_progress<T>(what: &str, started: Instant, work: impl FnOnce() -> T) -> T {
    if !io::stderr().is_terminal() {
        return work();
    }
    let (working, done) = mpsc::channel::<()>();
    thread::scope(|scope| {
        // Progress that cannot be shown is no reason to stop.
        _ = thread::Builder::new().spawn_scoped(scope, move || {
            let (mut wait, mut line) = (TICK.saturating_sub(started.elapsed()), String::new());
            while done.recv_timeout(wait) == Err(RecvTimeoutError::Timeout) {
                line = format!("{what}: {:.1} s", started.elapsed().as_secs_f32());
                _ = write!(io::stderr(), "\r{line}");
                wait = TICK;
            }
            if !line.is_empty() {
                _ = write!(io::stderr(), "\r{}\r", " ".repeat(line.len()));
            }
        });
        let _working = working;
        work()
    })
}
