//! Plays for a Gomocup manager: one thread reads, so that `END` is heard while the other thinks.

use std::{
    io::{self, Read, Write},
    sync::mpsc::{self, SyncSender},
    thread,
    time::{Duration, Instant},
};

use super::{
    command::Command,
    lines::{Line, lines},
    session::{Brain, Session},
};
use crate::engine::Stop;

/// The most lines that are read ahead of the one being answered.
const BACKLOG: usize = 1 << 14;
/// A script sends `END` together with its commands. Those that take no thought get this long from
/// when they came.
const LAST_ANSWERS: Duration = Duration::from_millis(50);

/// Answers commands until `END` or the end of input.
pub fn serve(
    brain: Brain,
    input: impl Read + Send + 'static,
    mut output: impl Write,
) -> io::Result<()> {
    let (sender, lines) = mpsc::sync_channel(BACKLOG);
    let ended = brain.limits.stop.clone();
    let stop = ended.clone();
    thread::Builder::new().spawn(move || read_ahead(input, sender, &stop))?;
    let mut session = Session::new(brain);
    for line in lines {
        let reply = session.answer(&line);
        if ended.is_raised() {
            break;
        }
        if let Some(reply) = reply {
            writeln!(output, "{reply}")?;
            output.flush()?;
        }
    }
    Ok(())
}

fn read_ahead(input: impl Read, sender: SyncSender<Line>, stop: &Stop) {
    let mut last_came = Instant::now();
    for line in lines(input) {
        if matches!(&line, Line::Text(text) if Command::parse(text) == Ok(Command::End)) {
            drop(sender);
            thread::sleep(LAST_ANSWERS.saturating_sub(last_came.elapsed()));
            return stop.raise();
        }
        last_came = Instant::now();
        if sender.send(line).is_err() {
            return;
        }
    }
}
