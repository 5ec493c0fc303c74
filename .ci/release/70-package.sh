# The crates as a registry or a git URL would serve them: complete, installable, and light to depend on.
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
export CARGO_TARGET_DIR=${CARGO_TARGET_DIR:-$PWD/target}
cargo install --quiet --locked --debug --git "file://$PWD" queenside-cli --root "$scratch/cloned" \
  --config profile.dev.package.queenside.opt-level=0
test "$("$scratch/cloned/bin/queenside" count 15)" = 2279184

rm -rf "$CARGO_TARGET_DIR/package"
cargo package --quiet --locked --workspace --exclude queenside-bench --exclude queenside-py \
  --exclude queenside-manual --exclude queenside-web --no-verify --allow-dirty

mkdir "$scratch/.cargo"
echo '[patch.crates-io]' >"$scratch/.cargo/config.toml"
for package in "$CARGO_TARGET_DIR"/package/*.crate; do
  name=$(basename "${package%-[0-9]*}")
  mkdir "$scratch/$name"
  # Packages carry a fixed date, under which cargo would take changed files for old ones.
  tar -xzf "$package" --touch --strip-components 1 -C "$scratch/$name"
  [[ $name == queenside-cli ]] || echo "$name.path = '$scratch/$name'" >>"$scratch/.cargo/config.toml"
  ls "$scratch/$name"/{LICENSE-APACHE,LICENSE-MIT,README.md} >/dev/null
done

cd "$scratch"
# Only our own crates change source in the lock file. The rest keep their versions.
(cd queenside-cli && cargo update --quiet --workspace)
cargo install --quiet --locked --debug --path queenside-cli --root installed \
  --config profile.dev.package.queenside.opt-level=0
test "$(installed/bin/queenside count 15)" = 2279184

cargo new --quiet --vcs none user
cd user
echo 'queenside = "*"' >>Cargo.toml
echo 'fn main() { assert_eq!(queenside::count(8).unwrap(), 92); }' >src/main.rs
cp ../queenside/Cargo.lock .
cargo run --quiet
cargo tree --quiet --prefix none >dependencies
if grep -E '^(clap|wgpu|resvg|plotters|queenside-(draw|gpu))' dependencies; then
  echo "the library alone must not need these" >&2
  exit 1
fi
