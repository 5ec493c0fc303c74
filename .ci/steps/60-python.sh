need_packages python3 python3-venv
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
python3 -m venv "$scratch/venv"
PATH="$scratch/venv/bin:$PATH"
pip install --quiet --disable-pip-version-check --requirement python/requirements-dev.txt

ruff check
ruff format --check
mypy

# The rest runs against the installed wheel, as a user would have it.
maturin build --quiet --release --locked --out "$scratch/wheels"
pip install --quiet --disable-pip-version-check "$scratch"/wheels/*.whl
(cd "$scratch" && python -m mypy.stubtest queenside._native)
pytest --quiet
cp examples/tour.ipynb "$scratch"
jupyter execute "$scratch/tour.ipynb"
