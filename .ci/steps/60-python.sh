need_python
ruff check
ruff format --check
mypy

rm -rf target/dev-wheel
maturin build --quiet --locked --compatibility linux --out target/dev-wheel
test_wheel target/dev-wheel/*.whl
