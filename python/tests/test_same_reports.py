"""The same jobs through the command line and Python give the same reports."""

import dataclasses
import json

import pytest
from test_program import run

import queenside as qs

PUZZLE = qs.Instance(8, queens="d8 a6 c5")
CLUES = "-n 8 --queens d8,a6,c5"


def fields(result, *names, **renamed):
    """A result's attributes, under the names that the command line has for them."""
    names = names or [field.name for field in dataclasses.fields(result)]
    named = {name: name for name in names if name not in renamed.values()} | renamed
    return {name: getattr(result, own) for name, own in named.items()}


def solved(board):
    return {"columns": list(board)} | {board.run.unit: board.run.work}


def plain(value):
    """As JSON holds it, but that counts are numbers."""
    if isinstance(value, dict):
        return {str(name): plain(own) for name, own in value.items()}
    if isinstance(value, list | tuple):
        return list(map(plain, value))
    return int(value) if isinstance(value, str) and value.isdigit() else value


def explanation():
    with pytest.raises(qs.ImpossibleError) as caught:
        qs.complete(6, queens="a6 d5", explain=True)
    why = caught.value.explanation
    clues = {"queens": why.clues.queens, "blocked": [], "diagonals": []}
    clues["take_back"] = [list(square) for square in why.take_back]
    return {"explanation": clues | {"minimal": why.is_minimal, "text": str(why)}}


JOBS = {
    "count 13 --torus": lambda: {"total": qs.count(13, torus=True)},
    "count 9 --classes": lambda: fields(qs.count_classes(9), "total", classes="by_size"),
    "count 23 --shard 999999/1000000": lambda: fields(
        qs.count_shard(23, 999_999, of=10**6), "n", "subtotal", "plan"
    ),
    "count 14 --shard 1/3": lambda: fields(qs.count_shard(14, 1, of=3), "subtotal", "plan"),
    "count 6 --by-square": lambda: fields(qs.count_by_square(6), "squares"),
    "estimate 40 --samples 500 --seed 1": lambda: fields(
        qs.estimate(40, samples=500, seed=1), "log10", "trusted", estimate="solutions"
    ),
    "solve 30 --seed 4": lambda: {"columns": list(qs.solve(30, seed=4))},
    "solve 12 --method genetic --seed 2": lambda: {
        "columns": list(qs.solve(12, method="genetic", seed=2))
    },
    "solve 12 --method annealing --seed 2": lambda: {
        "columns": list(qs.solve(12, method="annealing", seed=2))
    },
    "sample 20 --seed 3": lambda: {"columns": list(qs.sample(20, seed=3)[0])},
    "measure 8 --forward-check": lambda: fields(qs.measure(8, forward_check=True), "nodes"),
    "study pruning --sizes 4..6": lambda: {"rows": qs.study("pruning", sizes=range(4, 7))},
    f"complete {CLUES}": lambda: solved(qs.complete(PUZZLE)),
    f"complete {CLUES} --count": lambda: {"total": PUZZLE.count()},
    f"complete {CLUES} --grade": lambda: {"grade": PUZZLE.grade()},
    f"complete {CLUES} --hint": lambda: fields(PUZZLE.hint(), "text", "grade", blocked="square"),
    "complete -n 6 --queens a6,d5 --explain": explanation,
    "verify -": lambda: fields(qs.verify("2,4,3,1"), "status", "attacking_pairs"),
}


@pytest.mark.parametrize("line", JOBS)
def test_a_job(line):
    ours, theirs = (
        plain(JOBS[line]()),
        plain(json.loads(run(f"{line} --json", text="2,4,3,1").stdout)),
    )
    assert ours == {name: theirs[name] for name in ours}


ANSWERS = "Homework\nName,Answer\nAnn,2 4 1 3\nBob,b4 d3 c2 a1\nCy,\nDi,2 . 1 .\nEd,2 2 1 3\n"
INSTANCES = "".join(
    json.dumps(instance) + "\n"
    for instance in [
        {"n": 8, "queens": [[0, 3]]},
        {"n": 4, "queens": [[0, 0]]},
        {"n": 8, "queens": [[0, 0], [1, 1]]},
        {"n": 8, "blokced": []},
    ]
)


@pytest.mark.parametrize(
    ("line", "call", "text"),
    [
        ("verify", qs.verify_all, ANSWERS),
        ("verify -n 5", lambda file: qs.verify_all(file, n=5), ANSWERS),
        ("complete", qs.complete_all, INSTANCES),
        ("complete --count", lambda file: qs.complete_all(file, count=True), INSTANCES),
        ("complete --explain", lambda file: qs.complete_all(file, explain=True), INSTANCES),
    ],
    ids=range(5),
)
def test_a_batch(line, call, text, tmp_path):
    file, report = tmp_path / "items", tmp_path / "report.json"
    file.write_text(text)
    run(line, file, "--report", report)

    def comparable(row):
        # Each words a remedy in its own way, after a semicolon.
        detail = row["detail"] and row["detail"].split(";")[0]
        return plain(row) | {"detail": detail, "seconds": None, "board": None}

    ours, theirs = call(file), json.loads(report.read_text())
    assert len(ours) >= 4
    assert list(map(comparable, ours)) == list(map(comparable, theirs))
