//! A small network that scores each move. It adds its floats in a fixed order, so all machines agree.

use super::inputs::{Features, Inputs, ONE};

/// A row of weights for each input.
pub struct Matrix {
    pub width: usize,
    pub weights: Vec<f32>,
}

impl Matrix {
    #[cfg(test)]
    fn rows(&self) -> usize {
        self.weights.len() / self.width.max(1)
    }

    fn add_row(&self, row: usize, times: f32, sums: &mut [f32]) {
        if times != 0.0 {
            let weights = self.weights.get(row * self.width..(row + 1) * self.width).unwrap_or_default();
            sums.iter_mut().zip(weights).for_each(|(sum, weight)| *sum += times * weight);
        }
    }

    /// The next layer, from the one before and its ReLU. The last row is the bias.
    fn after(&self, layer: &[f32]) -> Vec<f32> {
        let mut sums = vec![0.0; self.width];
        let inputs = layer.iter().map(|input| input.max(0.0)).chain([1.0]);
        inputs.enumerate().for_each(|(row, input)| self.add_row(row, input, &mut sums));
        sums
    }
}

/// The first layer's weights for one set of [`Features`].
pub struct Embedding {
    pub dense: Matrix,
    pub sparse: Matrix,
}

impl Embedding {
    fn add(&self, features: &Features, sums: &mut [f32]) {
        for (row, &number) in features.dense.iter().enumerate() {
            self.dense.add_row(row, f32::from(number) / ONE, sums);
        }
        features.sparse.iter().for_each(|&row| self.sparse.add_row(row.into(), 1.0, sums));
    }

    #[cfg(test)]
    fn fits(&self, features: &Features) -> bool {
        self.dense.rows() == features.dense.len()
            && features.sparse.iter().all(|&row| usize::from(row) < self.sparse.rows())
    }
}

/// Two hidden layers. Its two outputs are a move's score at a rating of 1600, and how that grows with the rating.
pub struct Net {
    pub position: Embedding,
    pub mv: Embedding,
    pub hidden: Matrix,
    pub output: Matrix,
}

impl Net {
    /// The natural logarithm of each move's probability.
    pub fn log_probabilities(&self, inputs: &Inputs) -> Vec<f32> {
        let mut shared = vec![0.0; self.mv.dense.width];
        self.position.add(&inputs.position, &mut shared);
        let score = |(prior, features): &(f32, Features)| {
            let mut first = shared.clone();
            self.mv.add(features, &mut first);
            let outputs = self.output.after(&self.hidden.after(&first));
            prior + outputs.iter().zip([1.0, inputs.standing]).map(|(output, by)| output * by).sum::<f32>()
        };
        let scores: Vec<f32> = inputs.moves.iter().map(score).collect();
        let highest = scores.iter().copied().fold(f32::MIN, f32::max);
        let total = highest + libm::logf(scores.iter().map(|score| libm::expf(score - highest)).sum());
        scores.iter().map(|score| score - total).collect()
    }

    /// Whether it has a weight for each of these features, and no more.
    #[cfg(test)]
    pub fn fits(&self, inputs: &Inputs) -> bool {
        self.position.fits(&inputs.position)
            && inputs.moves.iter().all(|(_, features)| self.mv.fits(features))
    }
}
