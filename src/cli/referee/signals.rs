//! Turns Ctrl-C, and the system's other requests to end, into an orderly stop.

use anyhow::{Context, Result};

use crate::uci::client::Interrupt;

pub fn interrupt() -> Result<Interrupt> {
    let interrupt = Interrupt::default();
    let handle = interrupt.clone();
    respecting_nohup(|| ctrlc::set_handler(move || handle.trigger())).context("cannot catch Ctrl-C")?;
    Ok(interrupt)
}

/// The handler would take over hang-ups too, which `nohup` has asked to be ignored.
#[cfg(unix)]
fn respecting_nohup<T>(install: impl FnOnce() -> T) -> T {
    // SAFETY: ignoring a signal runs no code of ours.
    let ignore_hang_ups = || unsafe { libc::signal(libc::SIGHUP, libc::SIG_IGN) };
    let were_ignored = ignore_hang_ups() == libc::SIG_IGN;
    let outcome = install();
    if were_ignored {
        ignore_hang_ups();
    }
    outcome
}

#[cfg(not(unix))]
fn respecting_nohup<T>(install: impl FnOnce() -> T) -> T {
    install()
}
