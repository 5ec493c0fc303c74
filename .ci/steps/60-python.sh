need_packages python3 python3-venv libvulkan1 mesa-vulkan-drivers
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
python3 -m venv "$scratch/venv"
PATH="$scratch/venv/bin:$PATH"
pip install --quiet --disable-pip-version-check --requirement python/requirements-dev.txt

ruff check
ruff format --check
mypy

# The wheel holds nearly all the code, so it shows that the oldest supported Rust is enough.
(
  use_oldest_rust
  unset CARGO_TARGET_X86_64_UNKNOWN_LINUX_GNU_LINKER # Zig is to link it.
  python/build-wheel "$scratch/wheels"
)
release/check "$scratch"/wheels/*manylinux2014*.whl

# The rest runs against the installed wheel, as a user would have it.
pip install --quiet --disable-pip-version-check "$scratch"/wheels/*.whl
(cd "$scratch" && python -m mypy.stubtest queenside._native)
QUEENSIDE_TEST_GPU=1 pytest --quiet
