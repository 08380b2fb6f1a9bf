//! Copies of databases that are in use.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use rusqlite::{Connection, OpenFlags};

/// Copies those of the files that exist, of whatever format, to a new folder. That is whole, or is not there.
pub fn back_up(files: &[PathBuf], folder: &Path) -> io::Result<()> {
    let folder = std::path::absolute(folder)?;
    if folder.symlink_metadata().is_ok() {
        return Err(io::Error::new(io::ErrorKind::AlreadyExists, "it exists, and a backup replaces nothing"));
    }
    let mut draft = tempfile::tempdir_in(folder.parent().unwrap_or(&folder))?;
    for file in files {
        if file.try_exists()? {
            let copy = draft.path().join(file.file_name().unwrap_or_default());
            let named = |error| io::Error::other(format!("copying {}: {error}", file.display()));
            snapshot(file, &copy).map_err(named)?;
        }
    }
    fs::rename(draft.path(), folder)?;
    draft.disable_cleanup(true);
    Ok(())
}

/// The copy is the database as one commit left it. No writer waits for it.
fn snapshot(file: &Path, copy: &Path) -> io::Result<()> {
    let name = copy.to_str().ok_or_else(|| io::Error::other("the path is not valid Unicode"))?;
    let database = Connection::open_with_flags(file, OpenFlags::SQLITE_OPEN_READ_WRITE);
    database.and_then(|it| it.execute("VACUUM INTO ?1", [name])).map_err(io::Error::other)?;
    File::options().write(true).open(copy)?.sync_all()
}
