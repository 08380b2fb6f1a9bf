//! The flags of `train`, and the schedule that they describe.

use std::path::PathBuf;
use std::time::Duration;

use super::loss::Loss;
use super::shape::{Shape, parse_king_buckets};
use crate::{number_in, parse_count};

/// The rate rises from zero over this many steps, while the optimiser learns the size of its gradients.
const WARM_UP_STEPS: u64 = 100;
/// The score for an output of one, in a new network.
const SCALE: u64 = 450;

#[derive(clap::Args)]
pub struct Options {
    /// Shards, or folders of them. Each epoch takes in new shards. One named twice is read twice
    #[arg(required = true)]
    pub data: Vec<PathBuf>,
    /// Where the run is saved. If the file exists, the run resumes from it
    #[arg(long, value_name = "FILE")]
    pub checkpoint: PathBuf,
    /// Go on from this network or checkpoint, in its shape, rather than from random weights
    #[arg(long, value_name = "FILE", conflicts_with_all = ["hidden", "king_buckets", "output_buckets"])]
    pub init: Option<PathBuf>,
    /// The shard that is held out to measure the error [default: the first]
    #[arg(long, value_name = "SHARD")]
    pub validation: Option<PathBuf>,

    /// Hidden units for each side
    #[arg(long, default_value_t = 512, help_heading = "Shape")]
    hidden: u32,
    /// The bucket of each king square on files a to d, from the first rank up; the last digit repeats
    #[arg(long, default_value = "0123/4455/6666/6666/7", value_parser = parse_king_buckets, help_heading = "Shape")]
    king_buckets: [u8; 32],
    /// Output layers, chosen by piece count
    #[arg(long, default_value_t = 8, help_heading = "Shape")]
    output_buckets: u32,

    #[command(flatten, next_help_heading = "Schedule")]
    length: Length,
    /// The learning rate at the start
    #[arg(long, default_value_t = 0.0018, value_parser = number_in(0.0..=1.0))]
    rate: f32,
    /// The learning rate at the end, reached on a straight line
    #[arg(long, default_value_t = 0.0, value_parser = number_in(0.0..=1.0))]
    final_rate: f32,
    /// Weight decay in the first layer
    #[arg(long, default_value_t = 0.04, value_parser = number_in(0.0..=1.0))]
    pub decay: f32,
    /// Samples in a step, rounded up to a multiple of 8
    #[arg(long, default_value_t = 32768, value_parser = clap::value_parser!(u32).range(1..=1 << 20))]
    pub batch: u32,
    #[command(flatten)]
    pub loss: Loss,
    /// Seeds the random weights
    #[arg(long, default_value_t = 1)]
    pub seed: u64,
    /// Seconds between checkpoints
    #[arg(long, default_value_t = 60, value_name = "SECONDS")]
    pub save_every: u64,
}

#[derive(clap::Args)]
#[group(required = true, multiple = false)]
struct Length {
    /// Train on this many samples, such as 300M
    #[arg(long, value_parser = parse_count)]
    samples: Option<u64>,
    /// Train for this long
    #[arg(long, value_parser = number_in(0.001..=1e6))]
    minutes: Option<f32>,
}

impl Options {
    pub fn shape(&self) -> Shape {
        Shape {
            hidden: self.hidden,
            output_buckets: self.output_buckets,
            scale: SCALE,
            king_buckets: self.king_buckets,
        }
    }

    /// The share of the run that a step stands for.
    pub fn share_of_run(&self, samples: usize, time: Duration) -> f64 {
        match self.length.minutes {
            Some(minutes) => time.as_secs_f64() / 60.0 / f64::from(minutes),
            None => samples as f64 / self.length.samples.unwrap_or(1) as f64,
        }
    }

    pub fn rate(&self, step: u64, fraction: f64) -> f32 {
        let warmth = step.min(WARM_UP_STEPS) as f32 / WARM_UP_STEPS as f32;
        warmth * (self.rate + (self.final_rate - self.rate) * fraction as f32)
    }
}
