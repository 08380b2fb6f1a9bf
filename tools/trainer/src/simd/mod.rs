//! The vector operations of the teacher and the trainer.
//!
//! The trainer is built on the machine that runs it, so the instruction set is chosen at compile time.

use bytemuck::{Pod, Zeroable};

#[cfg(target_feature = "avx2")]
mod avx2;
#[cfg(any(test, not(target_feature = "avx2")))]
mod plain;

#[cfg(target_feature = "avx2")]
pub use avx2::*;
#[cfg(not(target_feature = "avx2"))]
pub use plain::*;

/// How many numbers a [`Words`] holds.
pub const LANES: usize = 16;

/// A vector of 16-bit numbers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
#[repr(C, align(32))]
pub struct Words(pub [i16; LANES]);

/// A vector of bytes. Each operation says whether it reads them as signed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
#[repr(C, align(32))]
pub struct Bytes(pub [u8; 2 * LANES]);

/// A vector of the partial sums of a dot product.
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
#[repr(C, align(32))]
pub struct Sums(pub [i32; LANES / 2]);

impl Words {
    /// The same number in every lane.
    #[inline(always)]
    pub const fn splat(value: i16) -> Self {
        Self([value; LANES])
    }
}

impl Sums {
    /// The sum of all lanes.
    #[inline(always)]
    pub fn total(self) -> i32 {
        self.0.into_iter().fold(0, i32::wrapping_add)
    }
}

/// Clamps each lane to `0..=top`.
#[inline(always)]
pub fn clip(words: Words, top: i16) -> Words {
    min(max(words, Words::splat(0)), Words::splat(top))
}

#[cfg(all(test, target_feature = "avx2"))]
mod tests {
    use rand::rngs::SmallRng;
    use rand::{RngExt, SeedableRng};

    use super::*;

    #[test]
    fn avx2_agrees_with_the_plain_twin() {
        let mut rng = SmallRng::seed_from_u64(1);
        for _ in 0..1000 {
            let (a, b, sums) = (Words(rng.random()), Words(rng.random()), Sums(rng.random()));
            let (inputs, weights) = (Bytes(rng.random::<[u8; 32]>().map(|x| x / 2)), Bytes(rng.random()));
            macro_rules! compare {
                ($($name:ident $arguments:tt),*) => {
                    $(assert_eq!(avx2::$name $arguments, plain::$name $arguments, stringify!($name));)*
                };
            }
            compare!(add(a, b), sub(a, b), saturating_add(a, b), min(a, b), max(a, b), mul(a, b));
            compare!(mul_fraction(a, b), zero_where_equal(a, min(a, b)), narrow(a, b), widen(weights));
            compare!(shift_right_7(a), add_dot(sums, a, b), add_byte_dot(sums, inputs, weights));
        }
    }
}
