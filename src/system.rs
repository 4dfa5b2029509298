//! The system calls that no safe library makes for us. All of the crate's `unsafe` is here.

#![expect(unsafe_code, reason = "each block is a system call that has no safe form")]

use std::io;

use rustix::process::Signal;

/// Has the kernel end the child even when we are killed and no destructor runs.
#[cfg(target_os = "linux")]
pub fn end_with_this_thread(command: &mut std::process::Command) {
    use std::os::unix::process::CommandExt;
    // SAFETY: the closure makes one system call, and neither allocates nor locks.
    unsafe {
        command
            .pre_exec(|| Ok(rustix::process::set_parent_process_death_signal(Some(Signal::KILL))?));
    }
}

/// Lets SIGTSTP, which we otherwise catch, do what it does by default while `send` sends it.
/// SIGSTOP would need no `unsafe`, but it also stops a job that no shell can continue.
pub fn with_default_stop(send: impl FnOnce(Signal) -> io::Result<()>) -> io::Result<()> {
    // SAFETY: all zeros is a valid `sigaction`, which asks for the default; both pointers are to
    // live values, and the handler that is put back is the one that was taken out.
    unsafe {
        let (default, mut ours) = std::mem::zeroed();
        if libc::sigaction(libc::SIGTSTP, &default, &mut ours) != 0 {
            return Err(io::Error::last_os_error());
        }
        let sent = send(Signal::TSTP);
        libc::sigaction(libc::SIGTSTP, &ours, std::ptr::null_mut());
        sent
    }
}
