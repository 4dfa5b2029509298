//! Takes the terminal over, and gives it back however the program ends.

use std::{
    io::{self, IsTerminal, Write},
    panic,
    sync::mpsc::Sender,
    thread,
};

use crossterm::{
    cursor::{Hide, Show},
    event::{DisableBracketedPaste, DisableMouseCapture, EnableBracketedPaste},
    execute, queue,
    style::{Attribute, SetAttribute},
    terminal::{self, EnterAlternateScreen, LeaveAlternateScreen},
};
use ratatui::{buffer::Buffer, layout::Rect};
#[cfg(unix)]
use signal_hook::{
    consts::{SIGCONT, SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGWINCH},
    iterator::Signals,
};

use super::{Ending, Message, input, painter::Painter};

/// No more of a window is used, whatever size it claims.
const LARGEST: Rect = Rect::new(0, 0, 1_000, 500);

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

/// A signal that ends the program.
#[derive(Clone, Copy, Debug)]
pub struct Signal(pub i32);

impl Signal {
    /// Ends the program as the signal would have, so that the shell sees why.
    pub fn take_effect(self) -> ! {
        #[cfg(unix)]
        {
            _ = signal_hook::low_level::emulate_default_handler(self.0);
        }
        std::process::exit(128 + self.0)
    }
}

/// The terminal in full-screen mode. Dropping it restores the shell's.
pub struct Tty {
    painter: Painter,
    #[cfg(unix)]
    signals: Option<Signals>,
}

impl Tty {
    pub fn open(sender: &Sender<Message>) -> io::Result<Self> {
        let (report, sender, main) = (panic::take_hook(), sender.clone(), thread::current().id());
        panic::set_hook(Box::new(move |panic| {
            if thread::current().id() == main {
                restore();
                report(panic);
            } else {
                // The loop may be drawing, so it must be the one to restore.
                _ = sender.send(Message::End(Ending::Panicked(panic.to_string())));
            }
        }));
        // Caught before any mode changes, and before the size is read.
        #[cfg(unix)]
        let signals = Some(Signals::new([SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGWINCH, SIGCONT])?);
        let mut tty = Self {
            painter: Painter::default(),
            #[cfg(unix)]
            signals,
        };
        tty.enter()?;
        Ok(tty)
    }

    fn enter(&mut self) -> io::Result<()> {
        terminal::enable_raw_mode()?;
        let mut output = io::stdout();
        queue!(output, EnterAlternateScreen, Hide)?;
        // Old Windows consoles have no bracketed paste, and the game can do without.
        _ = queue!(output, EnableBracketedPaste);
        if cfg!(windows) {
            queue!(output, crossterm::event::EnableMouseCapture)?;
        } else {
            // Clicks only: crossterm's command also asks for a report of every movement.
            output.write_all(b"\x1b[?1000h\x1b[?1006h")?;
        }
        self.repaint()
    }

    /// Starts the threads for keys and signals. Neither is ever joined: a read on a closed window
    /// may not return.
    pub fn listen(&mut self, sender: Sender<Message>) {
        #[cfg(unix)]
        if let Some(signals) = self.signals.take() {
            let sender = sender.clone();
            thread::spawn(move || forward_signals(signals, &sender));
        }
        thread::spawn(move || input::forward(&sender));
    }

    /// Writes only the cells that changed, so nothing at all if none did.
    pub fn draw(&mut self, draw: impl FnOnce(&mut Buffer)) -> io::Result<()> {
        self.painter.paint(&mut io::stdout(), draw)
    }

    /// Has the next frame drawn whole, at the window's size.
    pub fn repaint(&mut self) -> io::Result<()> {
        self.painter.start_afresh(window())
    }

    /// Ctrl-Z: hands the terminal to the shell, and takes it back on `fg`.
    pub fn suspend(&mut self) -> io::Result<()> {
        restore();
        #[cfg(unix)]
        rustix::process::kill_current_process_group(rustix::process::Signal::TSTP)?;
        self.enter()
    }
}

impl Drop for Tty {
    fn drop(&mut self) {
        if !thread::panicking() {
            restore();
        }
    }
}

fn window() -> Rect {
    let size = if cfg!(unix) {
        terminal::window_size().map(|size| (size.columns, size.rows))
    } else {
        terminal::size()
    };
    let (columns, rows) = size.unwrap_or_default();
    Rect::new(0, 0, columns, rows).intersection(LARGEST)
}

/// Undoes every mode. Errors are ignored, since the window may have gone.
fn restore() {
    let mut output = io::stdout();
    _ = execute!(output, DisableMouseCapture);
    _ = execute!(output, DisableBracketedPaste);
    _ = execute!(output, SetAttribute(Attribute::Reset), LeaveAlternateScreen, Show);
    _ = terminal::disable_raw_mode();
}

#[cfg(unix)]
fn forward_signals(mut signals: Signals, sender: &Sender<Message>) {
    for signal in &mut signals {
        if matches!(signal, SIGWINCH | SIGCONT) {
            _ = sender.send(Message::Repaint);
            continue;
        }
        _ = sender.send(Message::End(Ending::Signalled(Signal(signal))));
        // The loop ends at once, unless it is stuck writing to a terminal that reads nothing.
        thread::sleep(2 * super::HEARTBEAT);
        _ = terminal::disable_raw_mode();
        Signal(signal).take_effect();
    }
}
