"""A bad argument raises TypeError or ValueError. A Rust panic would be neither."""

import doctest
import importlib
import itertools
import pkgutil
from importlib.metadata import version

import pytest

import queenside as qs

INTEGERS = {
    "count": qs.count,
    "threads": lambda x: qs.count(4, threads=x),
    "classes": qs.count_classes,
    "shard n": lambda x: qs.count_shard(x, 0, of=2),
    "index": lambda x: qs.count_shard(8, x, of=2),
    "of": lambda x: qs.count_shard(8, 0, of=x),
    "estimate": qs.estimate,
    "solve": qs.solve,
    **{
        method: lambda x, method=method: qs.solve(x, method=method)
        for method in ("product", "backtrack", "parity", "first", "local", "genetic")
    },
    **{
        name: lambda x, name=name: qs.solve(8, method=qs.Genetic(**{name: x}))
        for name in ("population", "tournament", "elite", "max_generations")
    },
    "solutions": qs.solutions,
    "measure": qs.measure,
    "trace": qs.trace,
    "max_steps": lambda x: qs.trace(4, max_steps=x),
    "sizes": lambda x: qs.study("pruning", sizes=[x]),
    "runs": lambda x: qs.study("methods", sizes=[4], runs=x),
    "column": lambda x: qs.verify([0, x]),
    "verify n": lambda x: qs.verify("b4 d5", n=x),
    "base": lambda x: qs.solve(4).text(base=x),
    "complete": qs.complete,
    "queens": lambda x: qs.complete(8, queens=[(x, 0)]),
    "blocked": lambda x: qs.complete(8, blocked=[(0, x)]),
    "sums": lambda x: qs.Instance(8, sums=[x]),
    "first_diagonals": lambda x: qs.Instance.parse(
        "n = 4 numdiags = 1 diags = [[3,1]]", first_diagonals=x
    ),
}
OUT_OF_RANGE = [-1, -(2**63), 2**31, 2**32 - 1, 2**32, 2**63 - 1, 2**64, 10**5000, -(10**5000)]


@pytest.mark.parametrize("name", INTEGERS)
def test_integers(name):
    for value in OUT_OF_RANGE:
        with pytest.raises(ValueError, match=r"must be|limit|large|no shard|asked for|elite|tourn"):
            INTEGERS[name](value)
    for value in (8.0, True, object(), 8j):
        with pytest.raises(
            TypeError, match=r"must be an integer|a whole number|a number or a name"
        ):
            INTEGERS[name](value)


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: qs.count(33), "limit of 32"),
        (lambda: qs.count(8, threads=0), "threads"),
        (lambda: qs.count(8, method="guess"), "`halves`, `pairs`"),
        (lambda: qs.count(8, kernel="guess"), "portable"),
        (lambda: qs.count(8, torus=True, ledger="unused"), "torus"),
        (lambda: qs.count(8, time_limit=-1), "time_limit"),
        (lambda: qs.count(8, time_limit=float("nan")), "time_limit"),
        (lambda: qs.count(8, ledger="a\0b"), "null"),
        (lambda: qs.count(8, ledger="\ud800"), "surrogate"),
        (lambda: qs.estimate(8, seconds=1, samples=9), "not both"),
        (lambda: qs.merge([]), "no ledger"),
        (lambda: qs.solve(8, seed=2**64), "seed"),
        (lambda: qs.solve(8, method="guess"), "genetic"),
        (lambda: qs.solve(8, method=qs.Genetic(mutation_rate=10**400)), "rate"),
        (lambda: qs.solve(20, method=qs.Product(outer=[0, 1, 2, 3])), "diagonal"),
        (lambda: qs.study("guess"), "pruning"),
        (lambda: qs.study("pruning", sizes=itertools.repeat(4)), "1000 sizes"),
        (lambda: qs.study("pruning", runs=2), "methods"),
        (lambda: qs.Board.parse("1Q2/4/4/4"), "each row"),
        (lambda: qs.Board([0, 1]).orbit(), "diagonal"),
        (lambda: qs.solve(4).text("guess"), "fen"),
        (lambda: qs.verify(""), "board"),
        (lambda: qs.verify([0], n=2), "1 rows"),
        (lambda: qs.Instance.parse("letting n = 4 letting init = [[0,1]]", n=5), "size 4"),
        (lambda: qs.Instance(8, differences=[-8]), "difference"),
        (lambda: qs.Instance(0, queens=[(0, 0)]), "off the"),
        (lambda: qs.Instance(8, queens=[(1, 2, 3)]), "pairs"),
    ],
)
def test_bad_values(call, words):
    with pytest.raises(ValueError, match=words):
        call()


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: qs.count("8"), "`n`"),
        (lambda: qs.count(8, True), "positional"),
        (lambda: qs.count(8, torus="no"), "bool"),
        (lambda: qs.count(8, method=1), "str"),
        (lambda: qs.count(8, progress=True), "progress"),
        (lambda: qs.count(8, ledger=1), "ledger"),
        (lambda: qs.count(8, time_limit="1"), "time_limit"),
        (lambda: qs.solve(8, method=qs.Genetic), "method"),
        (lambda: qs.verify(None), "board"),
        (lambda: qs.Board([None]), "row 0"),
        (lambda: qs.study("pruning", sizes=8), "sizes"),
        (lambda: qs.complete(8, queens=(1, 2)), "pairs"),
    ],
)
def test_wrong_types(call, words):
    with pytest.raises(TypeError, match=words):
        call()


@pytest.mark.parametrize("limit", [float("inf"), 1e300, 1e19, 10**5000], ids=range(4))
def test_an_endless_time_limit_is_no_limit(limit):
    assert qs.count(8, time_limit=limit) == 92


def test_seeds_may_run_past_the_largest():
    table = qs.study("methods", sizes=[4], runs=2, seed=2**64 - 1)
    assert {row["solved"] for row in table if row["method"] == "local"} == {2}


def test_version():
    assert qs.__version__ == version("queenside")


def test_the_examples_in_docstrings():
    names = [module.name for module in pkgutil.iter_modules(qs.__path__, "queenside.")]
    results = [doctest.testmod(importlib.import_module(name)) for name in ["queenside", *names]]
    assert sum(result.attempted for result in results) > 10
    assert not any(result.failed for result in results)
