//! Runs the real binary to its end.

use std::time::Duration;

use assert_cmd::Command;
use serde_json::Value;

pub struct Outcome {
    pub code: i32,
    pub out: String,
    pub errors: String,
}

impl Outcome {
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.out).unwrap_or_else(|_| panic!("{}{}", self.out, self.errors))
    }

    #[track_caller]
    pub fn assert_refused(&self, cause: &str) {
        assert!(self.code == 2 && self.errors.contains(cause), "no '{cause}' in: {}", self.errors);
    }
}

/// Runs a command line, split as a shell would, on some standard input.
pub fn tabiya(line: &str, input: impl Into<Vec<u8>>) -> Outcome {
    let mut command = Command::new(env!("CARGO_BIN_EXE_tabiya"));
    command.args(shlex::split(line).unwrap()).write_stdin(input).timeout(Duration::from_secs(120));
    let (output, text) = (command.output().unwrap(), |bytes| String::from_utf8(bytes).unwrap());
    Outcome { code: output.status.code().unwrap(), out: text(output.stdout), errors: text(output.stderr) }
}

/// Writes a file, and returns its path as a word of a command line.
pub fn saved(folder: &tempfile::TempDir, name: &str, content: impl AsRef<[u8]>) -> String {
    let path = folder.path().join(name);
    std::fs::write(&path, content).unwrap();
    shlex::try_quote(path.to_str().unwrap()).unwrap().into()
}
