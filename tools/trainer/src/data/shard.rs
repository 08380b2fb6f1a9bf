//! A shard is a file of whole games' records, shuffled, after a header of 32 bytes.

use std::fs::{self, File};
use std::io::{Read, Seek, SeekFrom};
use std::ops::Range;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use bytemuck::{Pod, Zeroable};

use super::record::Record;
use crate::files::{self, cannot_read};

pub const EXTENSION: &str = "shard";
const MAGIC: [u8; 16] = *b"Tabiya positions";
const VERSION: u64 = 1;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Header {
    magic: [u8; 16],
    version: u64,
    records: u64,
}

/// A shard on disk whose header has been checked.
pub struct Shard {
    pub path: PathBuf,
    pub records: usize,
}

impl Shard {
    pub fn write(path: &Path, records: &[Record]) -> Result<()> {
        let header = Header { magic: MAGIC, version: VERSION, records: records.len() as u64 };
        files::write_whole(path, [bytemuck::bytes_of(&header), bytemuck::cast_slice(records)])
    }

    /// The shard at `path`, or all shards in the folder at `path` by name.
    pub fn find(path: &Path) -> Result<Vec<Self>> {
        let mut paths = vec![path.to_owned()];
        if path.is_dir() {
            let entries = fs::read_dir(path).with_context(|| format!("cannot list {}", path.display()))?;
            paths = entries.map(|entry| Ok(entry?.path())).collect::<Result<_>>()?;
            paths.retain(|path| path.extension().is_some_and(|extension| extension == EXTENSION));
            paths.sort();
            ensure!(!paths.is_empty(), "{} holds no shards", path.display());
        }
        paths.iter().map(|path| Self::open(path).with_context(|| cannot_read(path))).collect()
    }

    fn open(path: &Path) -> Result<Self> {
        let mut file = File::open(path)?;
        let mut header = Header::zeroed();
        let whole = file.read_exact(bytemuck::bytes_of_mut(&mut header)).is_ok();
        ensure!(whole && header.magic == MAGIC, "it is not a shard");
        ensure!(header.version == VERSION, "its format is version {}, not {VERSION}", header.version);
        let records =
            file.metadata()?.len().saturating_sub(size_of::<Header>() as u64) / size_of::<Record>() as u64;
        ensure!(records == header.records, "it holds {records} of its {} records", header.records);
        ensure!(records > 0, "it is empty");
        Ok(Self { path: path.to_owned(), records: records as usize })
    }

    /// Appends a range of the shard's records to `output`.
    pub fn read(&self, range: Range<usize>, output: &mut Vec<Record>) -> Result<()> {
        let start = output.len();
        output.resize(start + range.len(), Record::zeroed());
        let records = &mut output[start..];
        let mut read = || {
            let mut file = File::open(&self.path)?;
            file.seek(SeekFrom::Start((size_of::<Header>() + range.start * size_of::<Record>()) as u64))?;
            file.read_exact(bytemuck::cast_slice_mut(records))?;
            ensure!(records.iter().all(Record::is_sound), "a record is damaged");
            Ok(())
        };
        read().with_context(|| cannot_read(&self.path))
    }
}
