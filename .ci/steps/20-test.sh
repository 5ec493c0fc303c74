cargo test --locked
