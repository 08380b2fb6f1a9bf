//! How wrong an output is, and which records are worth a backward pass.

use rand::{Rng, RngExt};

use super::batch::Batch;
use crate::data::record::Record;

/// A score this high, in the teacher's units, stands for odds of e to one.
const SCORE_PER_LOGIT: f32 = 450.0;
/// What a slope of typical size becomes in 16 bits.
const TYPICAL_SLOPE: f32 = 256.0;

/// The loss is a power of the error in the mover's expected share of the point.
#[derive(Clone, Copy, clap::Args)]
pub struct Loss {
    /// The power of the error that is minimised
    #[arg(long, default_value_t = 2.3, value_parser = crate::number_in(1.0..=4.0))]
    pub exponent: f32,
    /// The game result's share of the target, in records that have one
    #[arg(long, default_value_t = 0.0, value_parser = crate::number_in(0.0..=1.0))]
    pub result_weight: f32,
}

impl Loss {
    /// The error of the network's score, and the derivative of the loss by that score, up to a constant factor.
    #[inline]
    pub fn error_and_slope(&self, score: f32, record: &Record) -> (f32, f32) {
        let by_score = expected_points(record.score.into());
        let target = by_score + self.result_weight * (record.points().unwrap_or(by_score) - by_score);
        let expected = expected_points(score);
        let error = expected - target;
        let steepness = self.exponent * error.abs().powf(self.exponent - 1.0).copysign(error);
        (error, steepness * expected * (1.0 - expected))
    }
}

#[inline]
fn expected_points(score: f32) -> f32 {
    1.0 / (1.0 + (score * -SCORE_PER_LOGIT.recip()).exp())
}

/// The derivative of the loss by the output, for one view.
#[derive(Clone, Copy)]
pub struct Slope {
    pub view: u32,
    pub value: i16,
}

/// The views that take part in the backward pass.
pub struct Slopes {
    /// What a value of one stands for.
    pub unit: f32,
    pub by_bucket: Vec<Vec<Slope>>,
}

impl Slopes {
    /// Quantises a slope for each record, and leaves out the zeroes.
    pub fn new(batch: &Batch, slopes: &[f32]) -> Self {
        let unit = root_mean_square(slopes) / TYPICAL_SLOPE;
        let values: Vec<i16> = slopes.iter().map(|slope| (slope / unit).round_ties_even() as i16).collect();
        let slope =
            |view: usize| Slope { view: view as u32, value: values[batch.views[view].record as usize] };
        let by_bucket = batch.buckets.iter().map(|views| {
            // Written without a branch, which could not be predicted.
            let (mut kept, mut count) = (vec![Slope { view: 0, value: 0 }; views.len()], 0);
            for slope in views.clone().map(slope) {
                kept[count] = slope;
                count += usize::from(slope.value != 0);
            }
            kept.truncate(count);
            kept
        });
        Self { unit, by_bucket: by_bucket.collect() }
    }
}

/// Rounds each small slope at random to zero or to a threshold, keeping its expected value. Most records
/// then skip the backward pass, and the gradient gets only a little noisier.
pub fn thin_out(slopes: &mut [f32], rng: &mut impl Rng) {
    let threshold = root_mean_square(slopes);
    for slope in slopes {
        let kept = rng.random::<f32>() * threshold < slope.abs();
        *slope = f32::from(kept) * slope.abs().max(threshold).copysign(*slope);
    }
}

pub fn root_mean_square(values: &[f32]) -> f32 {
    (values.iter().map(|value| value * value).sum::<f32>() / values.len() as f32).sqrt()
}
