//! Reads the network file that Stockfish 15.1 writes with `export_net`.

use std::fs::File;
use std::io::{self, BufReader, Read};
use std::path::Path;

use anyhow::{Context, Result, ensure};
use bytemuck::{Pod, Zeroable};
use tabiya::unstable::memory::LargeSlice;

use super::{HEADS, Head, ROWS, Teacher};

const VERSION: u32 = 0x7AF3_2F20;

impl Teacher {
    pub fn load(path: &Path) -> Result<Self> {
        let teacher = File::open(path).map_err(Into::into).and_then(|file| Self::read(BufReader::new(file)));
        teacher.with_context(|| format!("cannot read {} as the network of Stockfish 15.1", path.display()))
    }

    pub(super) fn read(mut input: impl Read) -> Result<Self> {
        let input = &mut input;
        let [version, _hash, description_length] = take::<[u32; 3]>(input)?;
        ensure!(version == VERSION, "its version is {version:#x}, not {VERSION:#x}");
        io::copy(&mut input.take(description_length.into()), &mut io::sink())?;

        let _hash: u32 = take(input)?;
        let biases = take(input)?;
        let (mut rows, mut material) = (LargeSlice::try_zeroed(ROWS)?, LargeSlice::try_zeroed(ROWS)?);
        fill(input, &mut rows)?;
        fill(input, &mut material)?;
        let heads = (0..HEADS).map(|_| read_head(input)).collect::<Result<_>>()?;
        ensure!(input.read(&mut [0])? == 0, "the file is too long");
        Ok(Self { biases, rows, material, heads })
    }
}

fn read_head(input: &mut impl Read) -> Result<Head> {
    let _hash: u32 = take(input)?;
    Ok(Head {
        first_biases: take(input)?,
        first_weights: take(input)?,
        second_biases: take(input)?,
        second_weights: take(input)?,
        last_bias: take(input)?,
        last_weights: take(input)?,
    })
}

fn take<T: Pod>(input: &mut impl Read) -> Result<T> {
    let mut value = Zeroable::zeroed();
    fill(input, std::slice::from_mut(&mut value))?;
    Ok(value)
}

fn fill<T: Pod>(input: &mut impl Read, values: &mut [T]) -> Result<()> {
    input.read_exact(bytemuck::cast_slice_mut(values)).context("the file is too short")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_bad_file_is_refused_with_its_cause() {
        let cause = |words: &[u32]| Teacher::read(bytemuck::cast_slice(words)).err().unwrap().to_string();
        assert_eq!(cause(&[1, 0, 0]), "its version is 0x1, not 0x7af32f20");
        assert_eq!(cause(&[VERSION, 0, u32::MAX, 7]), "the file is too short");
    }
}
