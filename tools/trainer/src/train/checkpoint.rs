//! Saves and restores a run: the model, the optimiser's memory, and how far it has come.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use bytemuck::{Pod, Zeroable};

use super::adam::Parameters;
use super::model::Model;
use super::shape::Shape;
use crate::data::loader::Cursor;
use crate::files;

const MAGIC: [u8; 16] = *b"Tabiya training\0";
const VERSION: u64 = 1;

#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Progress {
    /// Optimiser steps and samples, counting those of the runs that this one went on from.
    pub steps: u64,
    pub samples: u64,
    /// How much of this run's schedule is done, from 0 to 1.
    pub fraction: f64,
    pub cursor: Cursor,
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Header {
    magic: [u8; 16],
    version: u64,
    shape: Shape,
    progress: Progress,
}

pub fn save(path: &Path, model: &Model, progress: Progress) -> Result<()> {
    let header = Header { magic: MAGIC, version: VERSION, shape: model.shape, progress };
    let parts = || [bytemuck::bytes_of(&header)].into_iter().chain(model.parameters().map(Parameters::state));
    let mut checksum = crc32fast::Hasher::new();
    parts().for_each(|part| checksum.update(part));
    files::write_whole(path, parts().chain([&checksum.finalize().to_le_bytes()[..]]))
}

pub fn load(path: &Path) -> Result<(Model, Progress)> {
    let loaded = std::fs::read(path).map_err(Into::into).and_then(|bytes| parse(&bytes));
    loaded.with_context(|| files::cannot_read(path))
}

pub fn is_checkpoint(bytes: &[u8]) -> bool {
    bytes.starts_with(&MAGIC)
}

pub fn parse(bytes: &[u8]) -> Result<(Model, Progress)> {
    const DAMAGED: &str = "the checkpoint is cut short or damaged";
    ensure!(is_checkpoint(bytes), "it is not a checkpoint");
    let (contents, checksum) = bytes.split_last_chunk().context(DAMAGED)?;
    let (header, mut rest) = contents.split_at_checked(size_of::<Header>()).context(DAMAGED)?;
    let header: Header = bytemuck::pod_read_unaligned(header);
    ensure!(header.version == VERSION, "its format is version {}, not {VERSION}", header.version);
    ensure!(crc32fast::hash(contents) == u32::from_le_bytes(*checksum), DAMAGED);

    let mut model = Model::zeroed(header.shape)?;
    for state in model.parameters_mut().map(Parameters::state_mut) {
        state.copy_from_slice(rest.split_off(..state.len()).context(DAMAGED)?);
    }
    Ok((model, header.progress))
}

impl Progress {
    pub fn is_done(&self) -> bool {
        // Summing the steps' shares may fall a hair short of one.
        self.fraction > 1.0 - 1e-9
    }
}
