//! `inspect`: what kinds of position a set of shards holds.

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::Result;

use super::record::Record;
use super::shard::Shard;

/// Shards are shuffled, so their first records are a fair sample.
const SAMPLE_PER_SHARD: usize = 1 << 15;

#[derive(clap::Args)]
pub struct Options {
    /// Shards, or folders of them
    #[arg(required = true)]
    data: Vec<PathBuf>,
}

pub fn run(options: &Options) -> Result<()> {
    let (mut total, mut sample) = (0, Vec::new());
    for path in &options.data {
        for shard in Shard::find(path)? {
            total += shard.records;
            shard.read(0..shard.records.min(SAMPLE_PER_SHARD), &mut sample)?;
        }
    }
    let with_result = sample.iter().filter(|record| record.points().is_some()).count();
    let lines = [
        format!("{total} positions, {}% with a game result", 100 * with_result / sample.len()),
        histogram("pieces", &sample, &[2, 5, 9, 13, 17, 21, 25, 29], Record::piece_count),
        histogram("|score|", &sample, &[0, 100, 200, 400, 800, 1200, 2000], |r| {
            r.score.unsigned_abs().into()
        }),
        histogram("king rank", &sample, &[1, 2, 3, 4, 5], |record| record.kings()[0] / 8 + 1),
        histogram("king file", &sample, &[1, 3, 4, 5, 6, 7, 8], |record| record.kings()[0] % 8 + 1),
    ];
    // A reader that has gone away is no error.
    let _ = writeln!(io::stdout(), "{}", lines.join("\n"));
    Ok(())
}

/// The share of records in each of the ranges that begin at `starts`.
fn histogram(name: &str, sample: &[Record], starts: &[usize], measure: fn(&Record) -> usize) -> String {
    let mut counts = vec![0; starts.len()];
    for record in sample {
        counts[starts.partition_point(|&start| start <= measure(record)) - 1] += 1;
    }
    let share = |count| 100.0 * f64::from(count) / sample.len() as f64;
    let cells = starts.iter().zip(counts).map(|(start, count)| format!("{start:>6}+ {:4.1}%", share(count)));
    format!("{name:<10}{}", cells.collect::<String>())
}
