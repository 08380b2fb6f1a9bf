//! Deals records for training. Shards are shuffled inside, so it is enough to shuffle slices of them.

use std::ops::Range;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use bytemuck::{Pod, Zeroable};
use rand::SeedableRng;
use rand::rngs::SmallRng;
use rand::seq::SliceRandom;

use super::record::Record;
use super::shard::Shard;

/// Enough to mix a batch well, and few enough that a disk can keep up.
const SLICES_PER_BATCH: usize = 8;

/// A place in the order of the data, from which reading can resume.
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Cursor {
    pub epoch: u64,
    pub slice: u64,
}

pub struct Loader {
    sources: Vec<PathBuf>,
    held_out: PathBuf,
    shards: Vec<Shard>,
    /// The epoch's slices, as a shard's index and a range of its records.
    slices: Vec<(usize, Range<usize>)>,
    slice_length: usize,
    cursor: Cursor,
}

impl Loader {
    /// Reads every shard in `sources` but `held_out`. Each epoch looks for new shards.
    pub fn new(sources: &[PathBuf], held_out: &Path, batch: usize, cursor: Cursor) -> Result<Self> {
        let held_out = held_out.canonicalize()?;
        let slice_length = batch.div_ceil(SLICES_PER_BATCH);
        let mut loader = Self {
            sources: sources.to_vec(),
            held_out,
            shards: vec![],
            slices: vec![],
            slice_length,
            cursor,
        };
        loader.plan_epoch()?;
        Ok(loader)
    }

    pub fn cursor(&self) -> Cursor {
        self.cursor
    }

    /// How many records an epoch has.
    pub fn records(&self) -> usize {
        self.slices.len() * self.slice_length
    }

    /// Replaces the contents of `records` with the next batch.
    pub fn read(&mut self, records: &mut Vec<Record>) -> Result<()> {
        records.clear();
        for _ in 0..SLICES_PER_BATCH {
            if self.cursor.slice >= self.slices.len() as u64 {
                self.cursor = Cursor { epoch: self.cursor.epoch + 1, slice: 0 };
                self.plan_epoch()?;
            }
            let (shard, range) = self.slices[self.cursor.slice as usize].clone();
            self.shards[shard].read(range, records)?;
            self.cursor.slice += 1;
        }
        Ok(())
    }

    fn plan_epoch(&mut self) -> Result<()> {
        self.shards.clear();
        for source in &self.sources {
            self.shards.extend(Shard::find(source)?);
        }
        self.shards.retain(|shard| !shard.path.canonicalize().is_ok_and(|path| path == self.held_out));
        self.slices.clear();
        let length = self.slice_length;
        for (index, shard) in self.shards.iter().enumerate() {
            self.slices.extend(
                (0..shard.records / length).map(|slice| (index, slice * length..(slice + 1) * length)),
            );
        }
        ensure!(
            !self.slices.is_empty(),
            "nothing to train on: one shard is held out, and another needs at least {length} records"
        );
        self.slices.shuffle(&mut SmallRng::seed_from_u64(self.cursor.epoch));
        Ok(())
    }
}
