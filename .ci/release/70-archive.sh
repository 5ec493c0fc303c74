# The release workflow runs only on GitHub, so it is linted, and its scripts are run. The wheel
# step runs the other.
need_conda linters actionlint shellcheck
actionlint
shellcheck release/* python/build-wheel playground/build

need_python
dist=$(mktemp -d)
trap 'rm -rf "$dist"' EXIT
release/binary "$dist" --debug --config profile.dev.package.queenside.opt-level=0
release/check "$dist"/*
if release/seal v0.0.0 "$dist" 2>/dev/null; then
  echo "a wrong tag was accepted" >&2
  exit 1
fi
archive=$(basename "$dist"/*)
release/seal "v$(cut -d- -f2 <<<"$archive")" "$dist"
(cd "$dist" && sha256sum --check SHA256SUMS)
