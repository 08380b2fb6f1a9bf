//! The files of games and positions that commands read.

use std::collections::HashSet;
use std::fmt::Display;
use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use indicatif::ProgressBar;

use crate::notation::packed;
use crate::notation::text::printable;

/// Whether a path stands for standard input or output.
pub fn is_dash(path: &Path) -> bool {
    path.as_os_str() == "-"
}

/// What to call an input in a message.
pub fn name(path: &Path) -> String {
    if is_dash(path) { "standard input".into() } else { printable(&path.to_string_lossy()) }
}

/// Fails if a file is missing or named twice, which should not come to light only after the files before it.
pub fn check_list(files: &[PathBuf]) -> anyhow::Result<()> {
    let mut seen = HashSet::new();
    for file in files {
        if !is_dash(file) {
            fs::metadata(file).with_context(|| format!("cannot open {}", name(file)))?;
        }
        let is_new = seen.insert(fs::canonicalize(file).unwrap_or_else(|_| file.clone()));
        ensure!(is_new, "{} is named twice, and its games would count twice", name(file));
    }
    Ok(())
}

/// A bar for the bytes of these files, which is hidden if one is a pipe.
pub fn progress_over(files: &[PathBuf]) -> ProgressBar {
    let size = |file: &PathBuf| fs::metadata(file).ok().filter(fs::Metadata::is_file).map(|file| file.len());
    files.iter().map(size).sum::<Option<u64>>().map_or_else(ProgressBar::hidden, super::progress_bar)
}

/// Opens a file, or standard input, and unpacks it if need be. `progress` counts the bytes that are read.
pub fn open(path: &Path, progress: &ProgressBar) -> anyhow::Result<Box<dyn Read>> {
    let source: Box<dyn Read> = match is_dash(path) {
        true => Box::new(io::stdin()),
        false => Box::new(File::open(path).with_context(|| format!("cannot open {}", name(path)))?),
    };
    packed::unpack(progress.wrap_read(source)).with_context(|| format!("cannot read {}", name(path)))
}

/// Names the faults of an input on stderr, until there are too many to read.
#[derive(Default)]
pub struct Complaints {
    count: u64,
}

impl Complaints {
    pub fn count(&self) -> u64 {
        self.count
    }

    pub fn add(&mut self, complaint: impl Display) {
        const SHOWN: u64 = 20;
        self.count += 1;
        let _ = match self.count {
            ..=SHOWN => writeln!(io::stderr(), "{complaint}"),
            count if count == SHOWN + 1 => writeln!(io::stderr(), "Further faults are not listed."),
            _ => Ok(()),
        };
    }
}
