//! Takes the terminal over, and gives it back however the program ends or stops.

use std::{
    io::{self, IsTerminal, Write},
    sync::atomic::{AtomicBool, Ordering::Relaxed},
};

use crossterm::{
    cursor::{Hide, Show},
    event::{DisableBracketedPaste, DisableMouseCapture, EnableBracketedPaste},
    execute, queue,
    style::{Attribute, SetAttribute},
    terminal::{self, EnterAlternateScreen, LeaveAlternateScreen},
};

#[cfg(unix)]
use super::job_control;

/// Whether there is anything to restore. The panic hook and the signal thread need to know too.
static TAKEN: AtomicBool = AtomicBool::new(false);

/// Why the game cannot run here, if it cannot.
pub fn unfit() -> Option<&'static str> {
    if !io::stdin().is_terminal() || !io::stdout().is_terminal() {
        Some(
            "the game needs a terminal for its input and output; for scripts, there is `tictactoe analyze`",
        )
    } else if std::env::var_os("TERM").is_some_and(|term| term == "dumb") {
        Some("the game needs a terminal that can move its cursor, and TERM is dumb")
    } else {
        None
    }
}

/// The terminal's full-screen modes. Dropping it restores the shell's.
#[derive(Default)]
pub struct Modes {
    are_set: bool,
    #[cfg(unix)]
    raw: job_control::RawMode,
}

impl Modes {
    pub const fn are_set(&self) -> bool {
        self.are_set
    }

    /// Has them set again: a shell resets some of them while the game is stopped.
    pub const fn doubt(&mut self) {
        self.are_set = false;
    }

    /// Sets them, unless the game is in the background; says whether it did.
    pub fn set(&mut self) -> io::Result<bool> {
        if !is_in_foreground() {
            return Ok(false);
        }
        let was_taken = TAKEN.swap(true, Relaxed);
        terminal::enable_raw_mode()?;
        #[cfg(unix)]
        self.raw.reassert()?;
        let mut output = io::stdout();
        if !was_taken {
            queue!(output, EnterAlternateScreen)?;
        }
        queue!(output, Hide)?;
        // Old Windows consoles have no bracketed paste, and the game can do without.
        _ = queue!(output, EnableBracketedPaste);
        if cfg!(windows) {
            queue!(output, crossterm::event::EnableMouseCapture)?;
        } else {
            // Clicks and the wheel only: crossterm's command also asks for every movement.
            output.write_all(b"\x1b[?1000h\x1b[?1006h")?;
        }
        self.are_set = true;
        Ok(true)
    }

    /// Hands the terminal to the shell, and returns when the job is continued.
    pub fn suspend(&mut self, whole_job: bool) -> io::Result<()> {
        restore();
        self.are_set = false;
        #[cfg(unix)]
        job_control::stop(whole_job)?;
        #[cfg(not(unix))]
        let _ = whole_job;
        Ok(())
    }
}

impl Drop for Modes {
    fn drop(&mut self) {
        restore();
    }
}

fn is_in_foreground() -> bool {
    #[cfg(unix)]
    return job_control::is_in_foreground();
    #[cfg(not(unix))]
    true
}

/// Undoes every mode. Errors are ignored, since the window may have gone.
pub fn restore() {
    if TAKEN.swap(false, Relaxed) {
        let mut output = io::stdout();
        _ = execute!(output, DisableMouseCapture);
        _ = execute!(output, DisableBracketedPaste);
        _ = execute!(output, SetAttribute(Attribute::Reset), LeaveAlternateScreen, Show);
        leave_raw_mode();
    }
}

/// In the background the line's modes are the shell's, and touching them would stop the game.
pub fn leave_raw_mode() {
    if is_in_foreground() {
        _ = terminal::disable_raw_mode();
    }
}
