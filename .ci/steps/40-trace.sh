need_packages chromium
cargo test --locked --test page -- --ignored
