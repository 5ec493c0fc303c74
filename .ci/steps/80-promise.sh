# What was released keeps working: its public items are all there, and its tests still compile.
released=6f0d876
# The tool reads rustdoc's unstable JSON, so both versions are pinned.
use_oldest_rust
need_crate "${semver_checks[@]}"

old=$(mktemp -d)
trap 'rm -rf "$old"' EXIT
git archive "$released" | tar -x --touch -C "$old"
cargo-semver-checks semver-checks -p queenside -p queenside-draw \
  --baseline-root "$old" --default-features --release-type minor

# Today's libraries, under the released tests, benchmarks and front ends.
for crate in queenside queenside-draw queenside-gpu; do
  rm -r "$old/crates/$crate/src"
  cp -r "crates/$crate"/{src,Cargo.toml} "$old/crates/$crate"
done
cp Cargo.lock "$old"
(cd "$old" && cargo check --quiet --workspace --exclude queenside-gpu --all-targets)
