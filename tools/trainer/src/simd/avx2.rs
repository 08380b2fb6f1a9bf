//! The operations in AVX2. `plain.rs` says what each one does.

use std::arch::x86_64::*;

use bytemuck::cast;

use super::{Bytes, Sums, Words};

macro_rules! operations {
    ($($name:ident($($argument:ident: $type:ty),*) -> $result:ty = $body:expr;)*) => {$(
        #[inline(always)]
        pub fn $name($($argument: $type),*) -> $result {
            $(let $argument: __m256i = cast($argument);)*
            // SAFETY: this module is compiled only for targets with AVX2, and no operation touches memory.
            cast(unsafe { $body })
        }
    )*};
}

operations! {
    add(a: Words, b: Words) -> Words = _mm256_add_epi16(a, b);
    sub(a: Words, b: Words) -> Words = _mm256_sub_epi16(a, b);
    mul(a: Words, b: Words) -> Words = _mm256_mullo_epi16(a, b);
    saturating_add(a: Words, b: Words) -> Words = _mm256_adds_epi16(a, b);
    min(a: Words, b: Words) -> Words = _mm256_min_epi16(a, b);
    max(a: Words, b: Words) -> Words = _mm256_max_epi16(a, b);
    mul_fraction(a: Words, b: Words) -> Words = _mm256_mulhrs_epi16(a, b);
    zero_where_equal(a: Words, b: Words) -> Words = _mm256_andnot_si256(_mm256_cmpeq_epi16(a, b), a);
    shift_right_7(a: Words) -> Words = _mm256_srai_epi16::<7>(a);
    narrow(low: Words, high: Words) -> Bytes =
        _mm256_permute4x64_epi64::<0b11_01_10_00>(_mm256_packus_epi16(low, high));
    widen(bytes: Bytes) -> [Words; 2] = [
        _mm256_cvtepu8_epi16(_mm256_castsi256_si128(bytes)),
        _mm256_cvtepu8_epi16(_mm256_extracti128_si256::<1>(bytes)),
    ];
    add_dot(sums: Sums, a: Words, b: Words) -> Sums = _mm256_add_epi32(sums, _mm256_madd_epi16(a, b));
    add_byte_dot(sums: Sums, inputs: Bytes, weights: Bytes) -> Sums =
        _mm256_add_epi32(sums, _mm256_madd_epi16(_mm256_maddubs_epi16(inputs, weights), _mm256_set1_epi16(1)));
}
