//! Drains an engine's standard error, keeping the end of it to explain a crash.

use std::convert::Infallible;
use std::fs::File;
use std::io::{self, Read, Write};
use std::process::ChildStderr;
use std::sync::{Arc, Mutex, PoisonError};
use std::thread;
use std::time::Duration;

use crossbeam::channel::{Receiver, bounded};

use crate::notation::text::printable;

const KEPT_BYTES: usize = 400;

pub(super) struct StderrTail {
    bytes: Arc<Mutex<Vec<u8>>>,
    closed: Receiver<Infallible>,
}

impl StderrTail {
    /// Reads `pipe` on a thread of its own, copying all of it to `copy`.
    pub fn follow(mut pipe: ChildStderr, mut copy: Option<File>) -> io::Result<Self> {
        let bytes = Arc::<Mutex<Vec<u8>>>::default();
        let (open, closed) = bounded(1);
        let shared = Arc::clone(&bytes);
        thread::Builder::new().name("engine stderr".into()).spawn(move || {
            let _open = open;
            let mut buffer = [0; 4096];
            while let Ok(length @ 1..) = pipe.read(&mut buffer) {
                copy.take_if(|file| file.write_all(&buffer[..length]).is_err());
                let mut tail = shared.lock().unwrap_or_else(PoisonError::into_inner);
                tail.extend_from_slice(&buffer[..length]);
                let excess = tail.len().saturating_sub(KEPT_BYTES);
                tail.drain(..excess);
            }
        })?;
        Ok(Self { bytes, closed })
    }

    /// The last words of an engine that has ended, on one line and safe to print.
    pub fn last_words(&self) -> String {
        let _ = self.closed.recv_timeout(Duration::from_secs(1));
        let bytes = self.bytes.lock().unwrap_or_else(PoisonError::into_inner);
        printable(&String::from_utf8_lossy(&bytes).split_whitespace().collect::<Vec<_>>().join(" "))
    }
}
