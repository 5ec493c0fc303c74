need_packages python3 python3-venv
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
python3 -m venv "$scratch/venv"
PATH="$scratch/venv/bin:$PATH"
pip install --quiet --disable-pip-version-check --requirement python/requirements-dev.txt

ruff check
ruff format --check
mypy

python/build-wheel "$scratch/wheels"
python3 -m venv "$scratch/bare"
(
  # shellcheck disable=SC2123
  PATH=$scratch/bare/bin
  pip install --quiet --disable-pip-version-check --no-index "$scratch"/wheels/*manylinux2014*.whl
  [[ $(queenside count 15) == 2279184 ]]
  [[ $(python -c 'import queenside; print(queenside.count(15))') == 2279184 ]]
)

# The rest runs against the installed wheel, as a user would have it.
pip install --quiet --disable-pip-version-check "$scratch"/wheels/*.whl
(cd "$scratch" && python -m mypy.stubtest queenside._native)
pytest --quiet
cp examples/tour.ipynb "$scratch"
jupyter execute "$scratch/tour.ipynb"
