//! Checks a list of folders before Fathom sees it. Fathom trusts what it finds: it reads past the
//! end of a cut table, and of a list that ends in a separator.

use std::fs;
use std::io::ErrorKind;
use std::path::Path;

use super::TablebaseError;
use super::header::{self, TableName};

const SEPARATOR: &str = if cfg!(windows) { ";" } else { ":" };

/// The list without empty entries, once every table in it has been found whole.
pub fn check(paths: &str) -> Result<String, TablebaseError> {
    let folders: Vec<&str> =
        paths.split(SEPARATOR).map(str::trim).filter(|folder| !folder.is_empty()).collect();
    let mut outcome_tables = 0;
    for folder in &folders {
        outcome_tables += check_folder(Path::new(folder))?;
    }
    if outcome_tables == 0 {
        return Err(TablebaseError::NoTables(paths.to_owned()));
    }
    Ok(folders.join(SEPARATOR))
}

/// Counts the outcome tables.
fn check_folder(folder: &Path) -> Result<usize, TablebaseError> {
    let unreadable = |cause| TablebaseError::Unreadable { path: folder.to_owned(), cause };
    let mut outcome_tables = 0;
    for entry in fs::read_dir(folder).map_err(unreadable)? {
        let entry = entry.map_err(unreadable)?;
        if let Some(name) = entry.file_name().to_str().and_then(TableName::parse) {
            check_table(&entry.path(), &name)?;
            outcome_tables += usize::from(!name.holds_distances);
        }
    }
    Ok(outcome_tables)
}

fn check_table(path: &Path, name: &TableName) -> Result<(), TablebaseError> {
    header::check(path, name).map_err(|cause| match cause.kind() {
        ErrorKind::UnexpectedEof => TablebaseError::Incomplete(path.to_owned()),
        ErrorKind::InvalidData => TablebaseError::NotATable(path.to_owned()),
        _ => TablebaseError::Unreadable { path: path.to_owned(), cause },
    })
}
