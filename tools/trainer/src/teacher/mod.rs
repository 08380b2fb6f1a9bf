//! The teacher: Stockfish's CC0 network, read as data and run in this process to label positions.

mod file;
#[cfg(test)]
mod tests;

use std::array::from_fn;

use arrayvec::ArrayVec;
use tabiya::unstable::chess::Position;
use tabiya::unstable::memory::{LargeSlice, prefetch};

use crate::board::{Board, KINDS, squares};
use crate::simd::{self, Bytes, LANES, Sums, Words};

const WIDTH: usize = 1024;
const ROWS_PER_BUCKET: usize = 11 * 64;
const ROWS: usize = 32 * ROWS_PER_BUCKET;
const HEADS: usize = 8;
/// How many vectors of a sum stay in registers while rows are applied.
const REGISTERS: usize = 16;

type Row = [Words; WIDTH / LANES];
type Activations = [Bytes; WIDTH / size_of::<Bytes>()];

/// The teacher's weights, which threads share.
pub struct Teacher {
    biases: Row,
    rows: LargeSlice<Row>,
    material: LargeSlice<[i32; HEADS]>,
    heads: Vec<Head>,
}

/// The small layers for one range of piece counts.
struct Head {
    first_biases: [i32; 16],
    first_weights: [Activations; 16],
    second_biases: [i32; 32],
    second_weights: [Bytes; 32],
    last_bias: i32,
    last_weights: Bytes,
}

/// The first layer's sum for the board last seen with one side's king on one square.
#[derive(Clone)]
struct CachedSum {
    sum: Row,
    material: [i32; HEADS],
    pieces: [u64; KINDS],
}

/// Scores positions. The weights far outgrow the CPU's cache, so it is fastest on runs of similar positions.
pub struct Labeller<'a> {
    teacher: &'a Teacher,
    /// Indexed by side, then king square.
    cache: Vec<CachedSum>,
}

impl<'a> Labeller<'a> {
    pub fn new(teacher: &'a Teacher) -> Self {
        let empty = CachedSum { sum: teacher.biases, material: [0; HEADS], pieces: [0; KINDS] };
        Self { teacher, cache: vec![empty; 2 * 64] }
    }

    /// The static score for the side to move, in the teacher's raw units.
    pub fn score(&mut self, position: &Position) -> i32 {
        let mover = position.side_to_move();
        let head = (position.occupied().count() as usize - 1) / 4;
        let boards = [mover, !mover].map(|side| Board::seen_by(side, position));
        let slots = [0, 1].map(|half| (mover as usize ^ half) * 64 + boards[half].own_king());
        // Both sides' rows are asked for before either's are used, so that the waits for memory overlap.
        let changes = [0, 1].map(|half| self.cache[slots[half]].move_to(self.teacher, &boards[half]));

        let mut activations = Activations::default();
        let mut material = [0; 2];
        for half in 0..2 {
            let cached = &mut self.cache[slots[half]];
            cached.apply(self.teacher, &changes[half]);
            activate(&cached.sum, &mut activations.as_chunks_mut().0[half]);
            material[half] = cached.material[head];
        }
        ((material[0] - material[1]) / 2 + self.teacher.heads[head].score(&activations)) / 16
    }
}

/// The rows by which a board differs from the cached one.
#[derive(Default)]
struct Changes {
    added: ArrayVec<u16, 32>,
    removed: ArrayVec<u16, 32>,
}

impl CachedSum {
    /// Takes `board` as the new one, and returns what must be applied to the sum.
    fn move_to(&mut self, teacher: &Teacher, board: &Board) -> Changes {
        let mirror = if board.own_king() % 8 < 4 { 7 } else { 0 };
        let king = board.own_king() ^ mirror;
        let bucket = 4 * (7 - king / 8) + (7 - king % 8);
        let (rows, material) = (&*teacher.rows, &*teacher.material);
        let mut changes = Changes::default();
        for (kind, (&now, &before)) in board.pieces.iter().zip(&self.pieces).enumerate() {
            // Own and enemy pieces alternate, and both kings share a plane.
            let plane = (2 * (kind % 6) + kind / 6).min(10);
            for square in squares(now ^ before) {
                let row = bucket * ROWS_PER_BUCKET + plane * 64 + (square ^ mirror);
                prefetch(&material[row]);
                rows[row][..REGISTERS].iter().step_by(2).for_each(prefetch);
                let list = if now >> square & 1 == 1 { &mut changes.added } else { &mut changes.removed };
                list.push(row as u16);
            }
        }
        self.pieces = board.pieces;
        changes
    }

    fn apply(&mut self, teacher: &Teacher, changes: &Changes) {
        self.apply_rows(teacher, &changes.added, simd::add, i32::wrapping_add);
        self.apply_rows(teacher, &changes.removed, simd::sub, i32::wrapping_sub);
    }

    /// Goes row by row, since memory is fastest when read in order.
    #[inline(always)]
    fn apply_rows(
        &mut self,
        teacher: &Teacher,
        rows: &[u16],
        on_words: impl Fn(Words, Words) -> Words,
        on_material: impl Fn(i32, i32) -> i32,
    ) {
        for (index, &row) in rows.iter().enumerate() {
            let next = &teacher.rows[usize::from(*rows.get(index + 1).unwrap_or(&row))];
            let (weights, material) = (&teacher.rows[usize::from(row)], &teacher.material[usize::from(row)]);
            for line in (0..self.sum.len()).step_by(2) {
                prefetch(&next[line]);
                self.sum[line] = on_words(self.sum[line], weights[line]);
                self.sum[line + 1] = on_words(self.sum[line + 1], weights[line + 1]);
            }
            self.material = from_fn(|head| on_material(self.material[head], material[head]));
        }
    }
}

/// Multiplies the two clipped halves of a sum.
fn activate(sum: &Row, output: &mut [Bytes; WIDTH / 2 / size_of::<Bytes>()]) {
    let (low, high) = sum.split_at(sum.len() / 2);
    let product =
        |i: usize| simd::shift_right_7(simd::mul(simd::clip(low[i], 127), simd::clip(high[i], 127)));
    for (i, bytes) in output.iter_mut().enumerate() {
        *bytes = simd::narrow(product(2 * i), product(2 * i + 1));
    }
}

impl Head {
    fn score(&self, activations: &Activations) -> i32 {
        let mut first = self.first_biases;
        for (outputs, weights) in first.chunks_exact_mut(8).zip(self.first_weights.as_chunks::<8>().0) {
            let mut sums = [Sums::default(); 8];
            for (i, &inputs) in activations.iter().enumerate() {
                sums = from_fn(|unit| simd::add_byte_dot(sums[unit], inputs, weights[unit][i]));
            }
            outputs.iter_mut().zip(sums).for_each(|(output, sum)| *output += sum.total());
        }

        let mut hidden = Bytes::default();
        for (i, &value) in first[..15].iter().enumerate() {
            hidden.0[i] = (i64::from(value).pow(2) >> 19).min(127) as u8;
            hidden.0[15 + i] = rescale(value);
        }
        let dot = |inputs, weights| simd::add_byte_dot(Sums::default(), inputs, weights).total();
        let second = Bytes(from_fn(|i| rescale(self.second_biases[i] + dot(hidden, self.second_weights[i]))));
        let skip = i64::from(first[15]) * 9600 / 8128;
        self.last_bias + dot(second, self.last_weights) + skip as i32
    }
}

fn rescale(value: i32) -> u8 {
    (value >> 6).clamp(0, 127) as u8
}
