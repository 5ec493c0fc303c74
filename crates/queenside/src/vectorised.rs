//! Compiles a loop twice, and picks the faster copy at run time.

/// Runs `kernel`, with AVX2 where the processor has it.
///
/// Only what is inlined here gains, so mark the closure and its callees `#[inline(always)]`.
#[inline(always)]
#[allow(unsafe_code)]
pub fn vectorised<T>(kernel: impl FnOnce() -> T) -> T {
    #[cfg(target_arch = "x86_64")]
    if is_x86_feature_detected!("avx2")
        && is_x86_feature_detected!("bmi1")
        && is_x86_feature_detected!("popcnt")
    {
        #[target_feature(enable = "avx2,bmi1,popcnt")]
        fn with_avx2<T>(kernel: impl FnOnce() -> T) -> T {
            kernel()
        }
        // SAFETY: each feature that the function enables was detected just above.
        return unsafe { with_avx2(kernel) };
    }
    kernel()
}

/// The top bit of each word, the first word's lowest. Compilers miss the instruction that does this.
#[inline(always)]
#[allow(unsafe_code)]
pub fn top_bits(words: [u32; 16]) -> u16 {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: every x86-64 processor has SSE2, and any 64 bytes are four valid vectors.
    unsafe {
        use std::arch::x86_64::{__m128i, _mm_movemask_epi8, _mm_packs_epi16, _mm_packs_epi32};
        let [a, b, c, d] = std::mem::transmute::<[u32; 16], [__m128i; 4]>(words);
        _mm_movemask_epi8(_mm_packs_epi16(_mm_packs_epi32(a, b), _mm_packs_epi32(c, d))) as u16
    }
    #[cfg(not(target_arch = "x86_64"))]
    (0..16).map(|index| ((words[index] >> 31) << index) as u16).sum()
}

/// A bit for each word that is not zero, the first word's lowest.
#[inline(always)]
#[allow(unsafe_code)]
pub fn nonzero_lanes(words: [u16; 16]) -> u16 {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: every x86-64 processor has SSE2, and any 32 bytes are two valid vectors.
    unsafe {
        use std::arch::x86_64::{
            __m128i, _mm_cmpeq_epi16, _mm_movemask_epi8, _mm_packs_epi16, _mm_setzero_si128,
        };
        let [a, b] = std::mem::transmute::<[u16; 16], [__m128i; 2]>(words);
        let zero = _mm_setzero_si128();
        !_mm_movemask_epi8(_mm_packs_epi16(_mm_cmpeq_epi16(a, zero), _mm_cmpeq_epi16(b, zero)))
            as u16
    }
    #[cfg(not(target_arch = "x86_64"))]
    (0..16).map(|index| u16::from(words[index] != 0) << index).sum()
}
