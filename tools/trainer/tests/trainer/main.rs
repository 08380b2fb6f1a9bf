//! The trainer's commands, through the real binary.

mod generate;
mod train;

use std::path::Path;
use std::process::Command;

const FIXTURE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/version-1.shard");

fn trainer(folder: &Path, arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_tabiya-trainer"));
    command.current_dir(folder).args(arguments.split(' '));
    command
}

/// Runs a command that must succeed, and returns all that it printed.
fn run(folder: &Path, arguments: &str) -> String {
    let output = trainer(folder, arguments).output().unwrap();
    let text = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
    assert!(output.status.success(), "{arguments}: {text}");
    text
}

fn assert_refused(folder: &Path, arguments: &str, cause: &str) {
    let output = trainer(folder, arguments).output().unwrap();
    let message = String::from_utf8(output.stderr).unwrap();
    assert_eq!(output.status.code(), Some(2), "{arguments}: {message}");
    assert!(message.contains(cause), "{arguments}: {message}");
}

fn read(folder: &Path, name: &str) -> Vec<u8> {
    std::fs::read(folder.join(name)).unwrap()
}
