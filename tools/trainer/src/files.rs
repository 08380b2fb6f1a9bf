//! Files: writing them so that an interruption never leaves half of one, and naming them in errors.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::Path;

use anyhow::{Context, Result};

/// Writes `parts` under another name, and renames the file to `path` once it is whole.
pub fn write_whole<'a>(path: &Path, parts: impl IntoIterator<Item = &'a [u8]>) -> Result<()> {
    let draft = path.with_extension(format!("{}.part", std::process::id()));
    let write = || -> io::Result<()> {
        let mut file = BufWriter::new(File::create(&draft)?);
        parts.into_iter().try_for_each(|part| file.write_all(part))?;
        file.flush()?;
        fs::rename(&draft, path)
    };
    write()
        .inspect_err(|_| drop(fs::remove_file(&draft)))
        .with_context(|| format!("cannot write {}", path.display()))
}

pub fn cannot_read(path: &Path) -> String {
    format!("cannot read {}", path.display())
}
