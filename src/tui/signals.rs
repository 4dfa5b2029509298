//! Signals and panics, which reach the loop as messages so that it alone restores the terminal.

use std::{io, panic, sync::mpsc::Sender, thread};

#[cfg(unix)]
use signal_hook::consts::{SIGCONT, SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP, SIGWINCH};

use super::{Ending, Message, modes};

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

/// Signals that are caught, and wait to be forwarded.
pub struct Signals(#[cfg(unix)] signal_hook::iterator::Signals);

impl Signals {
    pub fn catch(sender: &Sender<Message>) -> io::Result<Self> {
        let (report, sender, main) = (panic::take_hook(), sender.clone(), thread::current().id());
        panic::set_hook(Box::new(move |panic| {
            if thread::current().id() == main {
                modes::restore();
                report(panic);
            } else {
                // The loop may be drawing, so it must be the one to restore.
                _ = sender.send(Message::End(Ending::Panicked(panic.to_string())));
            }
        }));
        Ok(Self(
            #[cfg(unix)]
            signal_hook::iterator::Signals::new([
                SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP, SIGCONT, SIGWINCH,
            ])?,
        ))
    }

    #[cfg(unix)]
    pub fn forward(mut self, sender: Sender<Message>) -> io::Result<()> {
        let forward = move || {
            for signal in &mut self.0 {
                match signal {
                    SIGWINCH | SIGCONT => _ = sender.send(Message::Repaint),
                    SIGTSTP => _ = sender.send(Message::Suspend { whole_job: false }),
                    _ => end(Signal(signal), &sender),
                }
            }
        };
        thread::Builder::new().spawn(forward).map(drop)
    }

    #[cfg(not(unix))]
    pub fn forward(self, _: Sender<Message>) -> io::Result<()> {
        Ok(())
    }
}

#[cfg(unix)]
fn end(signal: Signal, sender: &Sender<Message>) -> ! {
    _ = sender.send(Message::End(Ending::Signalled(signal)));
    // The loop ends at once, unless it is stuck writing to a terminal that reads nothing.
    thread::sleep(2 * super::HEARTBEAT);
    modes::leave_raw_mode();
    signal.take_effect()
}
