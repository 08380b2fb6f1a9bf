//! The model's file, which `tools/people/model_file.py` writes. All is little-endian.
//!
//! | Part | Content |
//! | --- | --- |
//! | Header | `TABIYAPM`, and the version as `u32`. A change of features is a new version too |
//! | Glance, look | Six matrices each. A matrix is its rows and width as `u32`, then for each row an `f32` scale and `i8` weights |
//! | Openings | A count as `u32`, then entries in order of key: Polyglot's key (`u64`) and move (`u16`), and a `u16` for each band |
//! | Checksum | A CRC-32 of all before it |

use super::Model;
use super::net::{Embedding, Matrix, Net};
use super::openings::{BANDS, Entry, Openings};

const MAGIC: &[u8; 8] = b"TABIYAPM";
const VERSION: u32 = 1;

/// Why bytes are not a model.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs)]
pub enum ModelError {
    #[error("it is not a model of people's play")]
    NotAModel,
    #[error("its format version is {0}, and this release reads version {VERSION}")]
    UnknownVersion(u32),
    #[error("it is damaged or cut short")]
    Damaged,
}

impl Model {
    /// Reads a model's file.
    ///
    /// # Errors
    /// When it is of another kind or version, or damaged.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, ModelError> {
        let mut reader = Reader(bytes.strip_prefix(MAGIC).ok_or(ModelError::NotAModel)?);
        match u32::from_le_bytes(reader.bytes()?) {
            VERSION => {}
            other => return Err(ModelError::UnknownVersion(other)),
        }
        let is_sealed =
            |(contents, sum): (&[u8], &[u8; 4])| crc32fast::hash(contents) == u32::from_le_bytes(*sum);
        if !bytes.split_last_chunk().is_some_and(is_sealed) {
            return Err(ModelError::Damaged);
        }
        Ok(Self { glance: reader.net()?, look: reader.net()?, openings: reader.openings()? })
    }
}

struct Reader<'a>(&'a [u8]);

impl Reader<'_> {
    fn bytes<const N: usize>(&mut self) -> Result<[u8; N], ModelError> {
        let (bytes, rest) = self.0.split_first_chunk().ok_or(ModelError::Damaged)?;
        self.0 = rest;
        Ok(*bytes)
    }

    fn count(&mut self) -> Result<usize, ModelError> {
        Ok(u32::from_le_bytes(self.bytes()?) as usize)
    }

    fn matrix(&mut self) -> Result<Matrix, ModelError> {
        let (rows, width) = (self.count()?, self.count()?);
        let mut weights = Vec::new();
        for _ in 0..rows {
            let scale = f32::from_le_bytes(self.bytes()?);
            let row = self.0.split_off(..width).ok_or(ModelError::Damaged)?;
            weights.extend(row.iter().map(|&byte| scale * f32::from(byte as i8)));
        }
        Ok(Matrix { width, weights })
    }

    fn embedding(&mut self) -> Result<Embedding, ModelError> {
        Ok(Embedding { dense: self.matrix()?, sparse: self.matrix()? })
    }

    fn net(&mut self) -> Result<Net, ModelError> {
        let (position, mv) = (self.embedding()?, self.embedding()?);
        Ok(Net { position, mv, hidden: self.matrix()?, output: self.matrix()? })
    }

    fn openings(&mut self) -> Result<Openings, ModelError> {
        let mut entries = Vec::new();
        for _ in 0..self.count()? {
            let (key, code) = (u64::from_le_bytes(self.bytes()?), u16::from_le_bytes(self.bytes()?));
            let mut weights = [0; BANDS];
            for weight in &mut weights {
                *weight = u16::from_le_bytes(self.bytes()?);
            }
            entries.push(Entry { key, code, weights });
        }
        Ok(Openings(entries))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const FILE: &[u8] = include_bytes!("people.model");

    #[test]
    fn the_embedded_model_is_small() {
        assert!(FILE.len() <= 300_000, "{}", FILE.len());
    }

    #[test]
    fn a_file_of_another_kind_or_version_or_with_damage_is_refused() {
        let changed = |at: usize| {
            let mut bytes = FILE.to_vec();
            bytes[at] ^= 2;
            Model::from_bytes(&bytes).err()
        };
        assert_eq!(changed(0), Some(ModelError::NotAModel));
        assert_eq!(changed(8), Some(ModelError::UnknownVersion(3)));
        assert_eq!(changed(5000), Some(ModelError::Damaged));
        for length in [8, 12, 5000, FILE.len() - 1] {
            assert_eq!(Model::from_bytes(&FILE[..length]).err(), Some(ModelError::Damaged), "{length}");
        }
    }
}
