//! The three-input gates that circuits are made of.
//!
//! AVX-512 computes any of them in one instruction, given its truth table. Left to itself the compiler regroups
//! the formulas and ends up with two thirds more instructions, so the table is passed explicitly.

use fearless_simd::Simd;

use super::Words;

/// Defines a gate by its formula, as a function of three vectors.
macro_rules! gate {
    ($(#[$doc:meta])* $name:ident($a:ident, $b:ident, $c:ident) = $formula:expr) => {
        $(#[$doc])*
        #[inline(always)]
        pub fn $name<V: Words>($a: V, $b: V, $c: V) -> V {
            #[cfg(target_arch = "x86_64")]
            if let Some(avx512) = fearless_simd::Simd::level($a.token()).as_avx512().filter(|_| V::LEN == 16) {
                use fearless_simd::{Avx512, prelude::*, u32x16};
                use std::arch::x86_64::{__m512i, _mm512_ternarylogic_epi32};
                const TABLE: u8 = {
                    let ($a, $b, $c) = (0xf0u8, 0xccu8, 0xaau8);
                    $formula
                };
                fearless_simd::kernel!(
                    #[inline(always)]
                    fn look_up(avx512: Avx512, a: __m512i, b: __m512i, c: __m512i) -> u32x16<Avx512> {
                        _mm512_ternarylogic_epi32::<{ TABLE as i32 }>(a, b, c).simd_into(avx512)
                    }
                );
                let native = |vector: V| u32x16::from_slice(avx512, vector.as_slice()).into();
                let result = look_up(avx512, native($a), native($b), native($c));
                return V::from_slice($a.token(), result.as_slice());
            }
            unit!($a, $formula)
        }
    };
}
pub(super) use gate;

#[inline(always)]
pub fn has_ternary_logic<V: Words>(vector: V) -> bool {
    match vector.token().level() {
        #[cfg(target_arch = "x86_64")]
        fearless_simd::Level::Avx512(_) => true,
        _ => false,
    }
}

gate!(parity(a, b, c) = a ^ b ^ c);
gate!(majority(a, b, c) = (a & b) | (c & (a ^ b)));
gate!(select(condition, yes, no) = no ^ (condition & (yes ^ no)));
gate!(flipped_by_both(a, b, c) = a ^ (b & c));
gate!(all_three(a, b, c) = a & b & c);
