//! The file that `--pgn` names, written so that neither it nor the input can be damaged.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, bail};
use same_file::Handle;
use tempfile::TempPath;

use crate::notation::text::printable;

pub struct AnnotatedFile {
    file: File,
    /// Where the games gather until they take the place of `path`. A pipe or device has none.
    draft: Option<TempPath>,
    path: PathBuf,
}

impl AnnotatedFile {
    /// Prepares to write `path`. `input` is the file being read, or `None` for standard input.
    pub fn create(path: &Path, input: Option<&Path>) -> anyhow::Result<Self> {
        if path.is_file() && is_input(path, input) {
            bail!("--pgn names the input file, which is never changed; choose another name");
        }
        Self::open(path).with_context(|| cannot_write(path))
    }

    fn open(path: &Path) -> io::Result<Self> {
        let existing = fs::metadata(path).ok();
        if existing.is_some() {
            // This also finds out now, and not after the work, that the file is read-only.
            let file = File::options().write(true).open(path)?;
            if !path.is_file() {
                return Ok(Self { file, draft: None, path: path.to_owned() });
            }
        }
        // A link stays a link.
        let path = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
        let folder = path.parent().unwrap_or(&path);
        let draft = tempfile::Builder::new()
            .prefix(".tabiya-review-")
            .make_in(folder, |name| File::create_new(name))?;
        let (file, draft) = draft.into_parts();
        if let Some(existing) = existing {
            file.set_permissions(existing.permissions())?;
        }
        Ok(Self { file, draft: Some(draft), path })
    }

    pub fn write(&mut self, text: &str) -> anyhow::Result<()> {
        self.file.write_all(text.as_bytes()).with_context(|| cannot_write(&self.path))
    }

    /// Puts the file in place. Dropping it instead leaves the old one as it was.
    pub fn finish(self) -> anyhow::Result<()> {
        let Some(draft) = self.draft else { return Ok(()) };
        self.file.sync_all().with_context(|| cannot_write(&self.path))?;
        drop(self.file);
        draft.persist(&self.path).with_context(|| cannot_write(&self.path))
    }
}

fn is_input(path: &Path, input: Option<&Path>) -> bool {
    let input = match input {
        // Opening a named pipe again could block.
        Some(input) if !input.is_file() => return false,
        Some(input) => Handle::from_path(input),
        None => Handle::stdin(),
    };
    matches!((input, Handle::from_path(path)), (Ok(input), Ok(output)) if input == output)
}

fn cannot_write(path: &Path) -> String {
    format!("cannot write {}", printable(&path.to_string_lossy()))
}
