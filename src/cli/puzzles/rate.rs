//! `tabiya puzzles rate`.

use std::io;
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Context;

use crate::chess::Game;
use crate::cli::input::{self, Complaints};
use crate::puzzles::{Reader, Writer, rating};

/// Print a file of puzzles again, with an estimate from FEN and Moves in the column Rating
#[derive(clap::Args)]
pub struct Args {
    /// The CSV file, or - for standard input
    file: PathBuf,
    /// Fill the column Features, with what an estimate is made from, for the tool that fits it
    #[arg(long, hide = true)]
    features: bool,
}

pub fn run(args: &Args) -> anyhow::Result<ExitCode> {
    let progress = input::progress_over(std::slice::from_ref(&args.file));
    let name = input::name(&args.file);
    let cannot_read = || format!("cannot read {name}");
    let rows = Reader::new(input::open(&args.file, &progress)?).with_context(cannot_read)?;

    let (title, value_of): (_, fn(&Game) -> String) = match args.features {
        true => {
            ("Features", |line| Vec::from_iter(rating::features(line).iter().map(f32::to_string)).join(" "))
        }
        false => ("Rating", |line| rating::estimate(line).to_string()),
    };
    let columns = rows.columns().clone();
    let (known, width) = (columns.find(title), columns.names().len());
    let put = |fields: &mut Vec<String>, value| {
        fields.resize(fields.len().max(width), String::new());
        match known {
            Some(index) => fields[index] = value,
            None => fields.insert(width, value),
        }
    };
    let mut names = columns.names().to_vec();
    put(&mut names, title.to_owned());
    let mut out = Writer::with_columns(io::stdout().lock(), &names)?;

    let mut complaints = Complaints::default();
    for row in rows {
        let mut row = row.with_context(cannot_read)?;
        let complain =
            |error| progress.suspend(|| complaints.add(format_args!("{name}: line {}: {error}", row.line)));
        let value = columns.line(&row).map(|line| value_of(&line)).map_err(complain).unwrap_or_default();
        put(&mut row.fields, value);
        out.write_fields(&row.fields)?;
    }
    progress.finish_and_clear();
    out.flush()?;
    Ok(ExitCode::from(u8::from(complaints.count() > 0)))
}
