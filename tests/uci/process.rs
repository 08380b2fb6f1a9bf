//! Drives the real binary over pipes.

use std::io::{BufRead, BufReader, Read, Write};
use std::process::{Child, ChildStdin, Command, Stdio};
use std::thread;
use std::time::Duration;

use crossbeam::channel::{self, Receiver, RecvTimeoutError};
use tabiya::unstable::uci::wire::{Info, Reply};

/// Only a hang takes this long, even on a loaded machine.
pub const PATIENCE: Duration = Duration::from_secs(60);

pub fn spawn() -> Child {
    let mut command = Command::new(env!("CARGO_BIN_EXE_tabiya"));
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
}

pub struct Process {
    pub child: Child,
    stdin: Option<ChildStdin>,
    lines: Receiver<String>,
}

impl Process {
    pub fn start() -> Self {
        let mut child = spawn();
        let (sender, lines) = channel::unbounded();
        let stdout = BufReader::new(child.stdout.take().unwrap());
        thread::spawn(move || stdout.lines().map(Result::unwrap).try_for_each(|line| sender.send(line)));
        Self { stdin: child.stdin.take(), child, lines }
    }

    /// Sends lines, separated by `;`, in one write.
    pub fn send(&mut self, script: &str) {
        self.send_bytes((script.replace(';', "\n") + "\n").as_bytes());
    }

    pub fn send_bytes(&mut self, bytes: &[u8]) {
        self.stdin.as_mut().unwrap().write_all(bytes).unwrap();
    }

    /// Sends a script and reads up to and including the first line that starts with `prefix`.
    pub fn ask(&mut self, script: &str, prefix: &str) -> Transcript {
        self.send(script);
        let mut lines = Vec::new();
        while !lines.last().is_some_and(|line: &String| line.starts_with(prefix)) {
            lines.push(
                self.lines.recv_timeout(PATIENCE).unwrap_or_else(|_| panic!("no '{prefix}' in {lines:#?}")),
            );
        }
        Transcript(lines)
    }

    /// What the engine has said after a short while.
    pub fn listen(&mut self) -> Transcript {
        thread::sleep(Duration::from_millis(300));
        Transcript(self.lines.try_iter().collect())
    }

    pub fn close_input(mut self) -> Transcript {
        self.stdin = None;
        self.await_exit()
    }

    /// Reads the rest of the output, and checks that the process ends quietly.
    pub fn await_exit(mut self) -> Transcript {
        let mut lines = Vec::new();
        loop {
            match self.lines.recv_timeout(PATIENCE) {
                Ok(line) => lines.push(line),
                Err(RecvTimeoutError::Disconnected) => break,
                Err(RecvTimeoutError::Timeout) => panic!("still running after {lines:#?}"),
            }
        }
        assert_quiet_exit(&mut self.child);
        Transcript(lines)
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

pub fn assert_quiet_exit(child: &mut Child) {
    let (sender, errors) = channel::bounded(1);
    let mut stderr = child.stderr.take().unwrap();
    thread::spawn(move || {
        let mut text = String::new();
        stderr.read_to_string(&mut text).map(|_| sender.send(text))
    });
    let errors = errors.recv_timeout(PATIENCE).inspect_err(|_| child.kill().unwrap());
    assert_eq!(errors.as_deref(), Ok(""));
    assert!(child.wait().unwrap().success());
}

/// Pipes a script into a fresh engine, and waits for it to end.
pub fn run(script: &str) -> Transcript {
    let mut process = Process::start();
    process.send(script);
    process.close_input()
}

#[derive(Debug)]
pub struct Transcript(pub Vec<String>);

impl Transcript {
    pub fn after<'a>(&'a self, prefix: &str) -> Vec<&'a str> {
        self.0.iter().filter_map(|line| line.strip_prefix(prefix)).collect()
    }

    pub fn best_moves(&self) -> Vec<&str> {
        self.after("bestmove ").into_iter().map(|rest| rest.split(' ').next().unwrap()).collect()
    }

    pub fn messages(&self) -> Vec<&str> {
        self.after("info string ")
    }

    /// The `info` lines that carry a score.
    pub fn reports(&self) -> Vec<Info> {
        let report = |line: &String| match Reply::parse(line)? {
            Reply::Info(info) => Some(*info).filter(|info| info.score.is_some()),
            _ => None,
        };
        self.0.iter().filter_map(report).collect()
    }

    pub fn last_report(&self) -> Info {
        self.reports().pop().unwrap_or_else(|| panic!("no score in {self:#?}"))
    }
}
