# The NEON kernel under emulation, built by the oldest supported Rust. That Rust checks the rest too.
need_packages gcc-aarch64-linux-gnu libc6-dev-arm64-cross qemu-user
toolchain=${XDG_CACHE_HOME:-$HOME/.cache}/queenside/rust-1.94.0
[ -x "$toolchain/bin/cargo" ] ||
  micromamba create -y -q -p "$toolchain" -c conda-forge rust=1.94.0 rust-std-aarch64-unknown-linux-gnu=1.94.0

export PATH=$toolchain/bin:$PATH CARGO_TARGET_DIR=target/oldest
export CARGO_TARGET_X86_64_UNKNOWN_LINUX_GNU_LINKER=cc
export CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_LINKER=aarch64-linux-gnu-gcc
export CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_RUNNER="qemu-aarch64 -L /usr/aarch64-linux-gnu"
arm=(--locked --target aarch64-unknown-linux-gnu -p queenside)
cargo clippy "${arm[@]}" -- -D warnings
cargo test "${arm[@]}" --release --lib count::
cargo test "${arm[@]}" --release --test counting totals::
cargo check --locked --workspace --all-features
