need_packages chromium
cargo test --locked --test searching -- --ignored
