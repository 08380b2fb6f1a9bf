//! Reads just enough of a table's header to know how long the file must be.
//!
//! The usual test, that the length is 16 more than a multiple of 64, passes one cut file in 64.

use std::fs::File;
use std::io::{self, BufReader, ErrorKind, Read, Seek};
use std::path::Path;

const OUTCOME_MAGIC: [u8; 4] = [0x71, 0xe8, 0x23, 0x5d];
const DISTANCE_MAGIC: [u8; 4] = [0xd7, 0x66, 0x0c, 0xa5];
const BLOCK_ALIGNMENT: u64 = 64;
const CHECKSUM_BYTES: u64 = 16;

/// Flags of a part: one side to move, and with pawns one file of the leading pawn.
const HAS_VALUE_MAPS: u8 = 0x02;
const HAS_WIDE_MAPS: u8 = 0x10;
const IS_CONSTANT: u8 = 0x80;

/// What a name such as `KRPvKR.rtbw` says.
pub struct TableName {
    /// A DTZ table, not a WDL table.
    pub holds_distances: bool,
    /// How many there are of each kind of piece, kings included and pawns left out.
    officers: Vec<u64>,
    /// The pawns of each side that has any, the smaller group first.
    pawns: Vec<u64>,
}

impl TableName {
    /// `None` for a file that is not named like a table.
    pub fn parse(file_name: &str) -> Option<Self> {
        let (material, extension) = file_name.split_once('.')?;
        let sides: [&str; 2] = material.split_once('v')?.into();
        let is_army = |side: &&str| {
            side.strip_prefix('K').is_some_and(|rest| rest.chars().all(|c| "QRBNP".contains(c)))
        };
        if !matches!(extension, "rtbw" | "rtbz") || material.len() > 8 || !sides.iter().all(is_army) {
            return None;
        }
        let groups = |letters: &str| -> Vec<u64> {
            let counts = sides
                .iter()
                .flat_map(|side| letters.chars().map(|letter| side.matches(letter).count() as u64));
            counts.filter(|&count| count > 0).collect()
        };
        let mut pawns = groups("P");
        pawns.sort_unstable();
        Some(Self { holds_distances: extension == "rtbz", officers: groups("KQRBN"), pawns })
    }

    /// How many positions one part indexes.
    fn positions(&self, pawn_file: u64) -> u64 {
        let mut groups = self.officers.clone();
        groups.sort_unstable();
        let (mut positions, placed) = match self.pawns[..] {
            // The kings, with a third lone piece if there is one, are placed first, up to symmetry.
            [] if groups.get(2) == Some(&1) => (31_332, groups.drain(..3).sum()),
            [] => (462, groups.drain(..2).sum()),
            [leading, ref others @ ..] => {
                let others: u64 = others.iter().sum();
                let on_file: u64 =
                    (0..6).map(|rank| choose(47 - 12 * pawn_file - 2 * rank, leading - 1)).sum();
                (on_file * choose(48 - leading, others), leading + others)
            }
        };
        let mut free_squares = 64 - placed;
        for size in groups {
            positions *= choose(free_squares, size);
            free_squares -= size;
        }
        positions
    }
}

fn choose(from: u64, count: u64) -> u64 {
    (0..count).fold(1, |ways, taken| ways * from.saturating_sub(taken) / (taken + 1))
}

/// Fails with `InvalidData` if the file is no such table, and with `UnexpectedEof` if it is cut.
pub fn check(path: &Path, name: &TableName) -> io::Result<()> {
    let file = File::open(path)?;
    let length = file.metadata()?.len();
    let needed = Header(BufReader::new(file)).content_length(name)?;
    if length < needed + CHECKSUM_BYTES || length % BLOCK_ALIGNMENT != CHECKSUM_BYTES {
        return Err(ErrorKind::UnexpectedEof.into());
    }
    Ok(())
}

#[derive(Default)]
struct Part {
    flags: u8,
    index_bytes: u64,
    block_bytes: u64,
}

struct Header(BufReader<File>);

impl Header {
    fn content_length(mut self, name: &TableName) -> io::Result<u64> {
        if self.bytes()? != if name.holds_distances { DISTANCE_MAGIC } else { OUTCOME_MAGIC } {
            return Err(ErrorKind::InvalidData.into());
        }
        let [layout] = self.bytes()?;
        let sides = if !name.holds_distances && layout & 1 == 1 { 2 } else { 1 };
        let files = if name.pawns.is_empty() { 1 } else { 4 };
        let pieces: u64 = name.officers.iter().chain(&name.pawns).sum();
        self.skip(files * (pieces + name.pawns.len().max(1) as u64))?;
        self.align()?;

        let parts = (0..files * sides).map(|index| self.part(name.positions(index / sides)));
        let parts = parts.collect::<io::Result<Vec<Part>>>()?;
        if name.holds_distances {
            parts.iter().try_for_each(|part| self.skip_value_maps(part.flags))?;
            self.align()?;
        }
        let indexes_end = self.0.stream_position()? + parts.iter().map(|part| part.index_bytes).sum::<u64>();
        Ok(parts
            .iter()
            .fold(indexes_end, |end, part| end.next_multiple_of(BLOCK_ALIGNMENT) + part.block_bytes))
    }

    fn part(&mut self, positions: u64) -> io::Result<Part> {
        let [flags, block_bits] = self.bytes()?;
        if flags & IS_CONSTANT != 0 {
            return Ok(Part { flags, ..Part::default() });
        }
        let [span_bits, spare_blocks] = self.bytes()?;
        let blocks = u64::from(u32::from_le_bytes(self.bytes()?));
        let [longest_code, shortest_code] = self.bytes()?;
        if block_bits > 24 || span_bits > 48 || shortest_code > longest_code {
            return Err(ErrorKind::InvalidData.into());
        }
        self.skip(2 * (u64::from(longest_code - shortest_code) + 1))?;
        let symbols = u64::from(u16::from_le_bytes(self.bytes()?));
        self.skip(3 * symbols + symbols % 2)?;
        let index_bytes = 6 * positions.div_ceil(1 << span_bits) + 2 * (blocks + u64::from(spare_blocks));
        Ok(Part { flags, index_bytes, block_bytes: blocks << block_bits })
    }

    /// There is one map for each outcome that is not a draw.
    fn skip_value_maps(&mut self, flags: u8) -> io::Result<()> {
        if flags & HAS_VALUE_MAPS == 0 {
            return Ok(());
        }
        for _ in 0..4 {
            let length = if flags & HAS_WIDE_MAPS == 0 {
                u64::from(u8::from_le_bytes(self.bytes()?))
            } else {
                self.align()?;
                2 * u64::from(u16::from_le_bytes(self.bytes()?))
            };
            self.skip(length)?;
        }
        Ok(())
    }

    fn bytes<const N: usize>(&mut self) -> io::Result<[u8; N]> {
        let mut bytes = [0; N];
        self.0.read_exact(&mut bytes)?;
        Ok(bytes)
    }

    fn skip(&mut self, count: u64) -> io::Result<()> {
        self.0.seek_relative(count as i64)
    }

    fn align(&mut self) -> io::Result<()> {
        let offset = self.0.stream_position()?;
        self.skip(offset % 2)
    }
}
