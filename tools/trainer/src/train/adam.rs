//! Trainable numbers and the AdamW step that changes them.

use anyhow::Result;
use tabiya::unstable::memory::LargeSlice;

use super::shape::TILE;

/// The largest weight whose quantised product with an activation fits 16 bits.
pub const WEIGHT_LIMIT: f32 = 1.98;
const MEAN_MEMORY: f32 = 0.9;
const SQUARE_MEMORY: f32 = 0.995;
const EPSILON: f32 = 1e-7;

pub type Row = [f32; TILE];

/// Rows of parameters, followed by the running means of their gradients and of the gradients' squares.
pub struct Parameters {
    table: LargeSlice<Row>,
}

/// The settings of one optimiser step.
#[derive(Clone, Copy)]
pub struct Adam {
    rate: f32,
    shrink: f32,
}

impl Adam {
    /// `step` counts from one.
    pub fn new(step: u64, rate: f32, decay: f32) -> Self {
        let filled = |memory: f32| 1.0 - memory.powf(step as f32);
        Self { rate: rate * filled(SQUARE_MEMORY).sqrt() / filled(MEAN_MEMORY), shrink: 1.0 - rate * decay }
    }

    /// For the output layer. Decaying only the first layer moves size from the activations, which would
    /// be clipped, to the output weights, which are coarsely rounded.
    pub fn without_decay(self) -> Self {
        Self { shrink: 1.0, ..self }
    }
}

impl Parameters {
    pub fn zeroed(rows: usize) -> Result<Self> {
        Ok(Self { table: LargeSlice::try_zeroed(3 * rows)? })
    }

    pub fn values(&self) -> &[Row] {
        &self.table[..self.table.len() / 3]
    }

    pub fn values_mut(&mut self) -> &mut [Row] {
        let rows = self.table.len() / 3;
        &mut self.table[..rows]
    }

    /// Everything that a checkpoint must keep.
    pub fn state(&self) -> &[u8] {
        bytemuck::cast_slice(&self.table)
    }

    pub fn state_mut(&mut self) -> &mut [u8] {
        bytemuck::cast_slice_mut(&mut self.table)
    }

    #[inline]
    pub fn update(&mut self, row: usize, gradient: &Row, adam: Adam) {
        let rows = self.table.len() / 3;
        let (values, moments) = self.table.split_at_mut(rows);
        let (means, squares) = moments.split_at_mut(rows);
        update_row(&mut values[row], &mut means[row], &mut squares[row], gradient, adam);
    }
}

fn update_row(values: &mut Row, means: &mut Row, squares: &mut Row, gradient: &Row, adam: Adam) {
    for unit in 0..TILE {
        means[unit] = MEAN_MEMORY * means[unit] + (1.0 - MEAN_MEMORY) * gradient[unit];
        squares[unit] = SQUARE_MEMORY * squares[unit] + (1.0 - SQUARE_MEMORY) * gradient[unit].powi(2);
        let step = adam.rate * means[unit] / (squares[unit].sqrt() + EPSILON);
        values[unit] = (values[unit] * adam.shrink - step).clamp(-WEIGHT_LIMIT, WEIGHT_LIMIT);
    }
}
