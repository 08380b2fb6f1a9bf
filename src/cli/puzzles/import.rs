//! `tabiya puzzles import`.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use anyhow::{Context, ensure};

use crate::cli::input::{self, Complaints};
use crate::cli::interrupt::on_interrupt;
use crate::cli::play::data_dir;
use crate::puzzles::{Import, Imported, Reader};

static INTERRUPTED: AtomicBool = AtomicBool::new(false);

/// Add puzzles to those of `tabiya play`, which may be running
#[derive(clap::Args)]
pub struct Args {
    /// Lichess's download (.csv or .csv.zst), any CSV with the columns FEN and Moves, or - for standard input
    file: PathBuf,
    /// The data folder of `tabiya play` [default: `tabiya` in the platform's data folder]
    #[arg(long, value_name = "DIR")]
    data_dir: Option<PathBuf>,
}

pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    let folder = data_dir(args.data_dir)?;
    let mut complaints = Complaints::default();
    let (read, Imported { new, total }) =
        import(&args.file, &folder, &mut complaints).context("nothing was imported")?;
    let bad = complaints.count();
    writeln!(io::stdout(), "Puzzles: {read}, of which new: {new}. Bad rows: {bad}.")?;
    writeln!(io::stdout(), "Imported puzzles in {}: {total}.", folder.display())?;
    Ok(ExitCode::from(u8::from(bad > 0)))
}

/// Returns the number of good rows too.
fn import(file: &Path, folder: &Path, complaints: &mut Complaints) -> anyhow::Result<(u64, Imported)> {
    let (name, progress) = (input::name(file), input::progress_over(&[file.to_owned()]));
    let cannot_read = || format!("cannot read {name}");
    let rows = Reader::new(input::open(file, &progress)?).with_context(cannot_read)?;
    let columns = rows.columns().clone();
    // An orderly end gives back the disk that the unfinished import took.
    on_interrupt(|| INTERRUPTED.store(true, Relaxed));
    let (mut import, mut read) = (Import::begin(folder)?, 0);
    for row in rows.take_while(|_| !INTERRUPTED.load(Relaxed)) {
        let row = row.with_context(cannot_read)?;
        match columns.puzzle(&row) {
            Ok(puzzle) => {
                import.add(&puzzle)?;
                read += 1;
            }
            Err(error) => {
                progress.suspend(|| complaints.add(format_args!("{name}: line {}: {error}", row.line)))
            }
        }
    }
    ensure!(!INTERRUPTED.load(Relaxed), "it was interrupted");
    ensure!(read > 0, "{name} holds no puzzles that can be read");
    let imported = import.commit()?;
    progress.finish_and_clear();
    Ok((read, imported))
}
