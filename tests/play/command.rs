//! The real binary.

use std::io::{BufRead, BufReader};
use std::net::{SocketAddr, TcpListener};
use std::path::Path;
use std::process::{Child, Command, Stdio};

use tempfile::TempDir;

use crate::client::{Client, pair, play_in_turn};

pub fn command(data_dir: &Path) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_tabiya"));
    command.args(["play", "--no-open", "--data-dir"]).arg(data_dir);
    command
}

/// Killed, with no chance to save anything, when it is dropped.
pub struct Process(Child, pub SocketAddr);

impl Process {
    pub fn start(mut command: Command) -> Self {
        let mut child = command.args(["--listen", "localhost:0"]).stdout(Stdio::piped()).spawn().unwrap();
        // This closes its stdout after the first line, which it must survive.
        let line = BufReader::new(child.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        Self(child, line.strip_prefix("Play at http://").unwrap().trim_end_matches('/').parse().unwrap())
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

#[test]
fn an_acknowledged_move_survives_a_kill() {
    let folder = TempDir::new().unwrap();
    let data_dir = folder.path().join("not yet/thère");
    let first = Process::start(command(&data_dir));
    let [mut white, mut black] = pair(first.1, ["Host", "Guest"], serde_json::Value::Null);
    play_in_turn(&mut white, &mut black, "e4 e5");
    white.play("Nf3");
    drop(first);

    let second = Process::start(command(&data_dir));
    let mut again = Client::connect(second.1, &[("cookie", &black.cookie)]);
    again.open_game(&black.game["game"]);
    again.play("Nc6");
    assert_eq!(again.moves(), ["e4", "e5", "Nf3", "Nc6"]);
}

#[test]
fn bad_flags_name_their_cause() {
    let folder = TempDir::new().unwrap();
    let file = folder.path().join("file");
    std::fs::write(&file, "").unwrap();
    let holder = TcpListener::bind("127.0.0.1:0").unwrap();
    let taken = holder.local_addr().unwrap().to_string();
    for (data_dir, flags, cause) in [
        (folder.path(), ["--listen", "8064"], "an IP address and a port"),
        (folder.path(), ["--listen", &taken], "choose another port with --listen"),
        (folder.path(), ["--public-url", "example.org"], "expected a URL"),
        (&file, ["--listen", "127.0.0.1:0"], "cannot use the data folder"),
    ] {
        let output = command(data_dir).args(flags).output().unwrap();
        let stderr = String::from_utf8_lossy(&output.stderr);
        assert!(output.status.code() == Some(2) && stderr.contains(cause), "{flags:?}: {stderr}");
    }
}

#[cfg(unix)]
#[test]
fn a_server_under_nohup_outlives_its_terminal() {
    let folder = TempDir::new().unwrap();
    let (mut nohup, server) = (Command::new("nohup"), command(folder.path()));
    nohup.arg(server.get_program()).args(server.get_args()).stdin(Stdio::null());
    let process = Process::start(nohup);
    // SAFETY: `kill` takes plain integers, and the process is ours.
    assert_eq!(unsafe { libc::kill(process.0.id() as libc::pid_t, libc::SIGHUP) }, 0);
    // The reply takes longer than a stop would.
    let mut player = Client::connect(process.1, &[]);
    player.challenge(serde_json::json!({"color": "black"}));
    player.play("a6");
}
