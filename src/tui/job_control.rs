//! Sharing the terminal with a Unix shell.

use std::io;

use rustix::{
    process::{getpgrp, getpid, kill_current_process_group, kill_process},
    termios::{OptionalActions, Termios, tcgetattr, tcgetpgrp, tcsetattr},
};

/// A terminal that is not our controlling one has no background.
pub fn is_in_foreground() -> bool {
    tcgetpgrp(io::stdin()).ok().is_none_or(|group| group == getpgrp())
}

/// Stops this process, or all of its job, until it is continued.
pub fn stop(whole_job: bool) -> io::Result<()> {
    crate::system::with_default_stop(|signal| {
        if whole_job { kill_current_process_group(signal) } else { kill_process(getpid(), signal) }
            .map_err(io::Error::from)
    })
}

/// The line's modes as crossterm first set them. After a stop that cannot be caught, the shell has
/// changed them behind crossterm's back.
#[derive(Default)]
pub struct RawMode(Option<Termios>);

impl RawMode {
    pub fn reassert(&mut self) -> io::Result<()> {
        match &self.0 {
            Some(raw) => tcsetattr(io::stdin(), OptionalActions::Now, raw)?,
            None => self.0 = Some(tcgetattr(io::stdin())?),
        }
        Ok(())
    }
}
