//! What the standard library cannot do with child processes. Outside Unix these do nothing: there
//! an engine relies on the end of its input to learn that we are gone.

pub(super) use imp::*;

#[cfg(unix)]
mod imp {
    use std::os::fd::AsRawFd;
    use std::os::unix::process::CommandExt;
    use std::process::{Child, ChildStdin, Command};

    /// Gives the child a process group of its own, so that Ctrl-C reaches us alone and is not
    /// mistaken for a crash. Linux also kills it when this thread ends, even by `kill -9`.
    pub fn tie_to_this_thread(command: &mut Command) {
        command.process_group(0);
        #[cfg(target_os = "linux")]
        // SAFETY: the closure makes one system call, which is allowed between fork and exec.
        unsafe {
            command.pre_exec(|| {
                libc::prctl(libc::PR_SET_PDEATHSIG, libc::SIGKILL as libc::c_ulong);
                Ok(())
            });
        }
    }

    /// Kills whatever the child has started, as when it is a script around the real engine.
    pub fn kill_group(child: &Child) {
        // SAFETY: the call takes no pointers.
        unsafe { libc::killpg(child.id() as libc::pid_t, libc::SIGKILL) };
    }

    /// Makes a write to a full pipe fail with `WouldBlock`, so that it can have a deadline.
    pub fn never_block(pipe: &ChildStdin) {
        // SAFETY: the descriptor is open while `pipe` is borrowed, and the call takes no pointers.
        unsafe { libc::fcntl(pipe.as_raw_fd(), libc::F_SETFL, libc::O_NONBLOCK) };
    }
}

#[cfg(not(unix))]
mod imp {
    use std::process::{Child, ChildStdin, Command};

    pub fn tie_to_this_thread(_: &mut Command) {}
    pub fn kill_group(_: &Child) {}
    pub fn never_block(_: &ChildStdin) {}
}
