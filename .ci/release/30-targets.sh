# Windows, macOS and WebAssembly are type-checked, and not run.
use_oldest_rust
for target in x86_64-pc-windows-msvc aarch64-apple-darwin; do
  cargo clippy --locked --target "$target" -p queenside -p queenside-cli -- -D warnings
done
# What std lacks on this target compiles, and fails only when it runs. So a lint looks for it.
CLIPPY_CONF_DIR=$PWD/.ci/wasm RUSTFLAGS='-C target-feature=+simd128' \
  cargo clippy --locked --target wasm32-unknown-unknown \
  -p queenside -p queenside-draw -p queenside-web --no-default-features -- -D warnings
