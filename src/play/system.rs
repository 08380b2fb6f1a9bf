//! Two favours asked of the operating system. The server works without either.

/// Lets the threads that carry moves go before the calling thread. A greater niceness yields more.
pub fn lower_thread_priority(niceness: i32) {
    // Elsewhere niceness belongs to the whole process.
    #[cfg(target_os = "linux")]
    // SAFETY: `nice` takes and returns plain integers.
    unsafe {
        libc::nice(niceness);
    }
    #[cfg(not(target_os = "linux"))]
    let _ = niceness;
}

/// Each connection is an open file, and many systems start a process with room for only 256 or 1,024.
pub fn allow_open_files(count: usize) {
    #[cfg(unix)]
    // SAFETY: both calls get a pointer to a live `rlimit`, and do not keep it.
    unsafe {
        let mut limit = libc::rlimit { rlim_cur: 0, rlim_max: 0 };
        if libc::getrlimit(libc::RLIMIT_NOFILE, &mut limit) == 0 {
            limit.rlim_cur = limit.rlim_cur.max(count as libc::rlim_t).min(limit.rlim_max);
            libc::setrlimit(libc::RLIMIT_NOFILE, &limit);
        }
    }
    #[cfg(not(unix))]
    let _ = count;
}

/// Tells the person who runs the server of a fault that it survives.
pub fn warn(text: impl std::fmt::Display) {
    use std::io::Write;
    let _ = writeln!(std::io::stderr(), "warning: {text}");
}
