//! No line from a GUI or an engine causes a panic, and what is read is written as one line again.

#![no_main]

use tabiya::unstable::uci::wire::{Command, Reply, ReplyKind};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    for line in String::from_utf8_lossy(bytes).lines() {
        ReplyKind::of(line);
        let command = Command::parse(line).ok().map(|command| command.to_string());
        let reply = Reply::parse(line).map(|reply| reply.to_string());
        assert!(command.iter().chain(&reply).all(|written| !written.contains('\n')));
    }
});
