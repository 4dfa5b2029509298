//! An engine's process: it talks in lines, cannot hold us up, and never outlives us.

use std::{
    io::{self, Write},
    process::{Child, Command, ExitStatus, Stdio},
    sync::mpsc::{self, Receiver, RecvTimeoutError, Sender},
    thread,
    time::{Duration, Instant},
};

use super::{
    RivalCommand, RivalError,
    lines::{Line, lines},
};
use crate::engine::Stop;

/// How long the protocol lets an engine tidy up after `END`.
const TIME_TO_END: Duration = Duration::from_secs(1);
/// How often a wait looks at the stop flag.
const POLL: Duration = Duration::from_millis(5);
/// A longer gap between two looks means that we were suspended, which is not the engine's delay.
const LONGEST_GAP: Duration = Duration::from_millis(100);

pub struct Process {
    child: Child,
    /// Another thread writes, so that an engine that never reads blocks only that one.
    input: Sender<String>,
    /// The channel closes when the engine's output does.
    output: Receiver<Line>,
}

impl Process {
    /// Must be called on a thread that lives as long as the process is needed.
    pub fn spawn(rival: &RivalCommand) -> io::Result<Self> {
        let mut command = Command::new(&rival.program);
        command.args(&rival.arguments);
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null());
        // A group of its own, so that whatever it starts can be ended with it.
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut command, 0);
        #[cfg(target_os = "linux")]
        crate::system::end_with_this_thread(&mut command);
        let mut child = command.spawn()?;
        let mut stdin = child.stdin.take().expect("the input is piped");
        let stdout = child.stdout.take().expect("the output is piped");
        let (input, to_write) = mpsc::channel::<String>();
        // Bounded, so that a chatterbox waits for us and does not fill the memory.
        let (read, output) = mpsc::sync_channel(256);
        let process = Self { child, input, output };
        thread::Builder::new()
            .spawn(move || to_write.iter().try_for_each(|text| stdin.write_all(text.as_bytes())))?;
        thread::Builder::new().spawn(move || lines(stdout).try_for_each(|line| read.send(line)))?;
        Ok(process)
    }

    /// Sends lines, ended as managers end them. If the engine has gone, the next wait says how.
    pub fn send(&self, lines: &str) {
        _ = self.input.send(lines.replace('\n', "\r\n"));
    }

    /// The first thing that `read` makes of a line, within `time`.
    pub fn wait_for<T>(
        &mut self,
        mut time: Duration,
        stop: &Stop,
        mut read: impl FnMut(&str) -> Option<T>,
    ) -> Result<T, RivalError> {
        while !stop.is_raised() {
            let looked = Instant::now();
            match self.output.recv_timeout(POLL) {
                Ok(Line::Text(line)) => {
                    if let Some(found) = read(&line) {
                        return Ok(found);
                    }
                }
                Ok(Line::TooLong) | Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => return Err(self.fault(TIME_TO_END)),
            }
            time = time.saturating_sub(looked.elapsed().min(LONGEST_GAP));
            if time.is_zero() {
                return Err(self.fault(Duration::ZERO));
            }
        }
        Err(RivalError::Stopped)
    }

    /// Why an engine says no more.
    fn fault(&mut self, patience: Duration) -> RivalError {
        let Some(status) = self.exit_within(patience) else { return RivalError::Hung };
        #[cfg(unix)]
        if let Some(signal) = std::os::unix::process::ExitStatusExt::signal(&status) {
            return RivalError::Killed(signal);
        }
        RivalError::Exited(status.code().unwrap_or_default())
    }

    fn exit_within(&mut self, time: Duration) -> Option<ExitStatus> {
        let deadline = Instant::now() + time;
        loop {
            match self.child.try_wait() {
                Ok(None) if Instant::now() < deadline => {
                    // Its last words must not keep it waiting on a full pipe.
                    self.output.try_iter().take(1_000).for_each(drop);
                    thread::sleep(Duration::from_millis(1));
                }
                status => return status.ok().flatten(),
            }
        }
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.send("END\n");
        self.exit_within(TIME_TO_END);
        // Each of these fails only if there is nothing left to end.
        #[cfg(unix)]
        {
            use rustix::process::{Pid, Signal, kill_process_group};
            _ = kill_process_group(Pid::from_child(&self.child), Signal::KILL);
        }
        _ = self.child.kill();
        _ = self.child.wait();
    }
}
