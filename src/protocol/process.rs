//! A child process that talks in lines and never outlives us.

use std::{
    io::{self, BufReader, Write},
    process::{Child, Command, Stdio},
    sync::mpsc::{self, Receiver},
    thread,
};

pub struct Process {
    child: Child,
    /// What it prints. The channel closes when it does.
    pub lines: Receiver<String>,
}

impl Process {
    /// Must be called on a thread that lives as long as the process is needed.
    pub fn spawn(program: &str, arguments: &[String]) -> io::Result<Self> {
        let mut command = Command::new(program);
        command.args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null());
        // A group of its own, so that whatever it starts can be ended with it.
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut command, 0);
        #[cfg(target_os = "linux")]
        end_with_this_thread(&mut command);
        let mut child = command.spawn()?;
        let output = child.stdout.take().expect("the output is piped");
        // Bounded, so that a chatterbox waits for us and does not fill the memory.
        let (sender, lines) = mpsc::sync_channel(256);
        thread::spawn(move || {
            super::lines(BufReader::new(output)).try_for_each(|line| sender.send(line))
        });
        Ok(Self { child, lines })
    }

    /// Sends lines, ended as managers end them.
    pub fn send(&mut self, lines: &str) -> io::Result<()> {
        let input = self.child.stdin.as_mut().expect("the input is piped");
        input.write_all(lines.replace('\n', "\r\n").as_bytes())
    }
}

/// Has the kernel end the child even when we are killed and no destructor runs.
#[cfg(target_os = "linux")]
#[expect(unsafe_code, reason = "the request can only be made between fork and exec")]
fn end_with_this_thread(command: &mut Command) {
    use std::os::unix::process::CommandExt;

    use rustix::process::{Signal, set_parent_process_death_signal};
    // SAFETY: the closure makes one system call, and neither allocates nor locks.
    unsafe {
        command.pre_exec(|| Ok(set_parent_process_death_signal(Some(Signal::KILL))?));
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        // Each of these fails only if the child has already gone.
        #[cfg(unix)]
        {
            use rustix::process::{Pid, Signal, kill_process_group};
            _ = kill_process_group(Pid::from_child(&self.child), Signal::KILL);
        }
        _ = self.child.kill();
        _ = self.child.wait();
    }
}
