need_packages cadical minizinc
cargo test --locked --test completing -- --ignored
