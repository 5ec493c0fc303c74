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
