need_packages cadical minizinc
cargo test --locked --test cli -- --ignored completing::
