//! The network in training. Tiles of hidden units are independent until the output, so threads take whole
//! tiles, and the result does not depend on how many threads there are.

use anyhow::Result;
use rand::rngs::SmallRng;
use rand::{RngExt, SeedableRng};
use rayon::prelude::*;

use super::adam::{Adam, Parameters, Row};
use super::backward::Backward;
use super::batch::Batch;
use super::forward::{Forward, WordRow};
use super::loss::Slopes;
use super::shape::{FIRST_ONE, INPUTS, OUTPUT_ONE, Shape, TILE};

pub struct Model {
    pub shape: Shape,
    pub tiles: Vec<Tile>,
    /// One row, with a bias for each output bucket.
    pub output_biases: Parameters,
}

pub struct Tile {
    pub parameters: Parameters,
    pub forward: Forward,
}

/// One thread's working space, shared by the tiles it works on so that it stays in cache.
#[derive(Clone, Copy, bytemuck::Zeroable)]
#[repr(C, align(64))]
struct Scratch {
    weights: [WordRow; INPUTS],
    backward: Backward,
}

thread_local! {
    static SCRATCH: std::cell::RefCell<Box<Scratch>> = bytemuck::zeroed_box::<Scratch>().into();
}

impl Model {
    pub fn zeroed(shape: Shape) -> Result<Self> {
        shape.check()?;
        let tile = |_| Ok(Tile { parameters: Parameters::zeroed(shape.rows())?, forward: Forward::new()? });
        let tiles = (0..shape.hidden as usize / TILE).map(tile).collect::<Result<_>>()?;
        Ok(Self { shape, tiles, output_biases: Parameters::zeroed(1)? })
    }

    /// A model whose buckets all start out alike, and whose output changes sign with the side to move.
    pub fn random(shape: Shape, seed: u64) -> Result<Self> {
        let mut model = Self::zeroed(shape)?;
        let mut rng = SmallRng::seed_from_u64(seed);
        let mut random_row = |limit: f32| -> Row { std::array::from_fn(|_| rng.random_range(-limit..limit)) };
        for tile in &mut model.tiles {
            let values = tile.parameters.values_mut();
            values[shape.shared_rows_start()..shape.bias_row()].fill_with(|| random_row(0.06));
            values[shape.bias_row()] = [0.1; TILE];
            let mover = random_row(0.2).map(|weight| weight + 0.1_f32.copysign(weight));
            for head in 0..shape.heads() {
                values[shape.head_row(head)] =
                    if head % 2 == 0 { mover } else { mover.map(|weight| -weight) };
            }
        }
        Ok(model)
    }

    /// The output for each record of the batch.
    pub fn forward(&mut self, batch: &Batch) -> Result<Vec<f32>> {
        self.tiles.par_iter_mut().with_max_len(1).try_for_each(|Tile { parameters, forward }| {
            SCRATCH.with_borrow_mut(|scratch| {
                forward.run(&self.shape, parameters.values(), batch, &mut scratch.weights)
            })
        })?;

        let mut sums = vec![0.0; batch.views.len()];
        for tile in &self.tiles {
            sums.iter_mut().zip(&tile.forward.outputs).for_each(|(sum, &output)| *sum += output as f32);
        }
        let biases = &self.output_biases.values()[0];
        let mut outputs: Vec<f32> = batch
            .records
            .iter()
            .map(|record| biases[self.shape.output_bucket(record.piece_count())])
            .collect();
        for (view, sum) in batch.views.iter().zip(sums) {
            outputs[view.record as usize] += sum * (FIRST_ONE * FIRST_ONE * OUTPUT_ONE).recip();
        }
        Ok(outputs)
    }

    /// Follows a forward pass on the same batch. `slopes` are the derivatives of the loss by its outputs.
    pub fn learn(&mut self, batch: &Batch, slopes: &[f32], adam: Adam) {
        let mut bias_gradient = [0.0; TILE];
        for (record, slope) in batch.records.iter().zip(slopes) {
            bias_gradient[self.shape.output_bucket(record.piece_count())] += slope;
        }
        self.output_biases.update(0, &bias_gradient, adam.without_decay());

        let slopes = Slopes::new(batch, slopes);
        self.tiles.par_iter_mut().with_max_len(1).for_each(|Tile { parameters, forward }| {
            let update = |row, gradient: &Row| {
                parameters.update(
                    row,
                    gradient,
                    if row > self.shape.bias_row() { adam.without_decay() } else { adam },
                );
            };
            SCRATCH.with_borrow_mut(|scratch| {
                scratch.backward.run(&self.shape, batch, forward, &slopes, update)
            });
        });
    }

    pub fn parameters(&self) -> impl Iterator<Item = &Parameters> {
        self.tiles.iter().map(|tile| &tile.parameters).chain([&self.output_biases])
    }

    pub fn parameters_mut(&mut self) -> impl Iterator<Item = &mut Parameters> {
        self.tiles.iter_mut().map(|tile| &mut tile.parameters).chain([&mut self.output_biases])
    }
}
