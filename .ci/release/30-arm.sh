# The NEON kernel under emulation, built by the oldest supported Rust.
need_packages gcc-aarch64-linux-gnu libc6-dev-arm64-cross qemu-user
use_oldest_rust
export CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_LINKER=aarch64-linux-gnu-gcc
export CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_RUNNER="qemu-aarch64 -L /usr/aarch64-linux-gnu"
arm=(--locked --target aarch64-unknown-linux-gnu -p queenside)
cargo clippy "${arm[@]}" -- -D warnings
cargo test "${arm[@]}" --release --lib count:: -- --skip count::plan::
cargo test "${arm[@]}" --release --test counting totals::
