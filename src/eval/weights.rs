//! A network's numbers, and its file.
//!
//! All little-endian: the magic `TABIYANN`; as `u32` the format version, hidden units, output buckets and
//! scale; 32 bytes of king buckets; the arrays of [`Weights`] in their order; a CRC-32 of all before it.

use super::features::ROWS_PER_BUCKET;

/// The first layer's numbers are this many times their real values, and activations are clipped to it.
pub const FEATURE_SCALE: i32 = 255;
/// The output weights are this many times their real values.
pub const OUTPUT_SCALE: i32 = 64;

const MAGIC: &[u8; 8] = b"TABIYANN";
const VERSION: u32 = 1;
const HEADER_LEN: usize = 56;

/// Why bytes are not a network.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum NetworkError {
    #[error("it is not a Tabiya network")]
    NotANetwork,
    #[error("its format version is {0}, and this release reads version {VERSION}")]
    UnknownVersion(u32),
    #[error("its shape is not supported: {0}")]
    Shape(&'static str),
    #[error("it has {found} bytes, and its shape needs {needed}")]
    Length { found: usize, needed: usize },
    #[error("its checksum is wrong, so it is damaged")]
    Checksum,
}

/// A quantised network as plain numbers.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Weights {
    /// Units for each side: a multiple of 64, up to 2048.
    pub hidden: usize,
    /// The bucket, below 32, for each square of the king on files a to d, rank by rank.
    pub king_buckets: [u8; 32],
    /// The number of output heads, from 1 to 32. The count of pieces picks one.
    pub output_buckets: usize,
    /// `hidden` for each row of [`super::features`].
    pub feature_weights: Vec<i16>,
    /// One for each unit.
    pub feature_biases: Vec<i16>,
    /// For each head, `hidden` for the side to move and `hidden` for the other; within ±128.
    pub output_weights: Vec<i16>,
    /// One for each head, times both scales.
    pub output_biases: Vec<i32>,
    /// What an output of 1 is worth.
    pub scale: i32,
}

impl Weights {
    /// The network's file.
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = MAGIC.to_vec();
        let header = [VERSION, self.hidden as u32, self.output_buckets as u32, self.scale as u32];
        bytes.extend(header.into_iter().flat_map(u32::to_le_bytes));
        bytes.extend(self.king_buckets);
        let shorts = self.feature_weights.iter().chain(&self.feature_biases).chain(&self.output_weights);
        bytes.extend(shorts.flat_map(|weight| weight.to_le_bytes()));
        bytes.extend(self.output_biases.iter().flat_map(|bias| bias.to_le_bytes()));
        bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
        bytes
    }

    /// Reads a network's file.
    ///
    /// # Errors
    /// When the bytes are not a whole, sound network.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, NetworkError> {
        let file = NetworkFile::check(bytes)?;
        Ok(Self {
            hidden: file.hidden,
            king_buckets: file.king_buckets,
            output_buckets: file.output_biases.len(),
            feature_weights: shorts(file.feature_weights).collect(),
            feature_biases: shorts(file.feature_biases).collect(),
            output_weights: shorts(file.output_weights).collect(),
            output_biases: file.output_biases,
            scale: file.scale,
        })
    }
}

/// A checked file, with its large arrays still in place.
pub(super) struct NetworkFile<'a> {
    pub hidden: usize,
    pub king_buckets: [u8; 32],
    pub feature_weights: &'a [u8],
    pub feature_biases: &'a [u8],
    pub output_weights: &'a [u8],
    pub output_biases: Vec<i32>,
    pub scale: i32,
}

impl<'a> NetworkFile<'a> {
    pub fn check(bytes: &'a [u8]) -> Result<Self, NetworkError> {
        if !bytes.starts_with(MAGIC) || bytes.len() < HEADER_LEN {
            return Err(NetworkError::NotANetwork);
        }
        let word = |at: usize| u32::from_le_bytes(std::array::from_fn(|index| bytes[at + index]));
        let [version, hidden, heads, scale] = [8, 12, 16, 20].map(word);
        if version != VERSION {
            return Err(NetworkError::UnknownVersion(version));
        }
        let king_buckets = std::array::from_fn(|index| bytes[24 + index]);
        let (hidden, heads, buckets) = (hidden as usize, heads as usize, bucket_count(&king_buckets));
        require(
            hidden % 64 == 0 && (64..=2048).contains(&hidden),
            "the width must be a multiple of 64, up to 2048",
        )?;
        require((1..=32).contains(&heads) && buckets <= 32, "there must be 1 to 32 buckets of each kind")?;
        require((1..=10_000).contains(&scale), "the scale must be 1 to 10000")?;

        let lengths = [buckets * ROWS_PER_BUCKET * hidden * 2, hidden * 2, heads * hidden * 4, heads * 4];
        let checksum_at = HEADER_LEN + lengths.iter().sum::<usize>();
        if bytes.len() != checksum_at + 4 {
            return Err(NetworkError::Length { found: bytes.len(), needed: checksum_at + 4 });
        }
        if crc32fast::hash(&bytes[..checksum_at]) != word(checksum_at) {
            return Err(NetworkError::Checksum);
        }
        let mut rest = &bytes[HEADER_LEN..];
        let [feature_weights, feature_biases, output_weights, biases] =
            lengths.map(|length| rest.split_off(..length).unwrap_or_default());
        // The kernels multiply an activation by its weight in sixteen bits.
        require(
            shorts(output_weights).all(|weight| weight.unsigned_abs() <= 128),
            "an output weight is beyond 128",
        )?;
        let output_biases = biases.as_chunks().0.iter().map(|&bias| i32::from_le_bytes(bias)).collect();
        let scale = scale as i32;
        Ok(Self {
            hidden,
            king_buckets,
            feature_weights,
            feature_biases,
            output_weights,
            output_biases,
            scale,
        })
    }
}

fn require(holds: bool, rule: &'static str) -> Result<(), NetworkError> {
    if holds { Ok(()) } else { Err(NetworkError::Shape(rule)) }
}

pub(super) fn bucket_count(king_buckets: &[u8; 32]) -> usize {
    king_buckets.iter().max().map_or(0, |&last| usize::from(last) + 1)
}

pub(super) fn shorts(bytes: &[u8]) -> impl Iterator<Item = i16> {
    bytes.as_chunks().0.iter().map(|&pair| i16::from_le_bytes(pair))
}
