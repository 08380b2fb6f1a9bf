//! The operations in plain Rust, which also serves as their definition.

use std::array::from_fn;

use super::{Bytes, LANES, Sums, Words};

macro_rules! lanewise {
    ($($(#[$doc:meta])* $name:ident = $lane:expr;)*) => {$(
        $(#[$doc])*
        #[inline(always)]
        pub fn $name(mut a: Words, b: Words) -> Words {
            for lane in 0..LANES {
                a.0[lane] = $lane(a.0[lane], b.0[lane]);
            }
            a
        }
    )*};
}

lanewise! {
    add = i16::wrapping_add;
    sub = i16::wrapping_sub;
    mul = i16::wrapping_mul;
    saturating_add = i16::saturating_add;
    min = i16::min;
    max = i16::max;
    /// `a * b / 32768`, rounded.
    mul_fraction = |a, b| ((i32::from(a) * i32::from(b) + 0x4000) >> 15) as i16;
    /// `a`, or zero where it equals `b`.
    zero_where_equal = |a, b| if a == b { 0 } else { a };
}

#[inline(always)]
pub fn shift_right_7(a: Words) -> Words {
    Words(a.0.map(|lane| lane >> 7))
}

/// The lanes of `low` and then of `high`, clamped to unsigned bytes.
#[inline(always)]
pub fn narrow(low: Words, high: Words) -> Bytes {
    Bytes(bytemuck::cast([low, high].map(|words| words.0.map(|lane| lane.clamp(0, 255) as u8))))
}

/// The inverse of [`narrow`].
#[inline(always)]
pub fn widen(bytes: Bytes) -> [Words; 2] {
    from_fn(|half| Words(from_fn(|lane| bytes.0[half * LANES + lane].into())))
}

#[inline(always)]
pub fn add_dot(mut sums: Sums, a: Words, b: Words) -> Sums {
    for lane in 0..LANES {
        sums.0[lane / 2] = sums.0[lane / 2].wrapping_add(i32::from(a.0[lane]) * i32::from(b.0[lane]));
    }
    sums
}

/// Adds the dot product of `inputs`, which are below 128, and signed `weights`.
#[inline(always)]
pub fn add_byte_dot(mut sums: Sums, inputs: Bytes, weights: Bytes) -> Sums {
    for lane in 0..2 * LANES {
        let product = i32::from(inputs.0[lane]) * i32::from(weights.0[lane] as i8);
        sums.0[lane / 4] = sums.0[lane / 4].wrapping_add(product);
    }
    sums
}
