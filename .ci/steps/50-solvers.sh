need_packages cadical minizinc
need_crate veripb 3.0.2
cargo test --locked --test cli -- --ignored completing:: proving::
cargo test --locked --lib -- --ignored veripb
