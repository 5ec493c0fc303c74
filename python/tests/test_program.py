"""The command that the package brings, and that both give the same answers."""

import json
import os
import signal
import subprocess
import sys
import sysconfig
import time
from pathlib import Path

import pytest

import queenside as qs

COMMAND = str(Path(sysconfig.get_path("scripts"), "queenside"))
WAYS = pytest.mark.parametrize("program", [[COMMAND], [sys.executable, "-m", "queenside"]])


def run(line, *more, program=(COMMAND,), text=""):
    words = [*program, *line.split(), *map(str, more)]
    return subprocess.run(words, input=text, capture_output=True, text=True, check=False)


@WAYS
def test_output_and_exit_codes(program):
    assert run("count 10", program=program).stdout == "724\n"
    assert run("verify -", program=program, text="1 2 3 4").returncode == 1
    assert run("count 99", program=program).returncode == 2
    assert "Usage: queenside " in run("--help", program=program).stdout


@WAYS
def test_ctrl_c_gives_no_traceback(program, tmp_path):
    ledger = tmp_path / "a.ledger"
    words = [*program, "count", "26", "--ledger", ledger]
    with subprocess.Popen(words, stderr=subprocess.PIPE, text=True) as child:
        while not ledger.exists():
            assert child.poll() is None
            time.sleep(0.01)
        child.send_signal(signal.SIGINT)
        assert "Traceback" not in child.communicate()[1]
    assert child.returncode == 130


@WAYS
def test_a_cluster_runs_the_command_and_not_the_interpreter(program, tmp_path):
    assert run("slurm 12 --shards 2 --dry-run --dir", tmp_path, program=program).returncode == 0
    assert f"exec {COMMAND} count" in (tmp_path / "count.sbatch").read_text()


@pytest.mark.parametrize("kind", ["queens", "blocked", "diagonals", "puzzle"])
def test_instances_and_their_exports_are_the_same(kind):
    instance = qs.generate(kind, 9, seed=3)
    for name in ("essence", "asp", "minizinc", "pycsp3"):
        assert instance.text(name) == run(f"generate {kind} 9 --seed 3 --format {name}").stdout
    for to in ("dimacs", "minizinc", "opb"):
        assert instance.export(to) == run(f"export - --to {to}", text=instance.text()).stdout


def test_proofs_are_the_same(tmp_path):
    ours, theirs = tmp_path / "ours", tmp_path / "theirs"
    assert qs.solve(20, method=qs.First(proof=ours)) == qs.solve(20, method="backtrack")
    run("solve 20 --method first --proof", theirs)
    with pytest.raises(qs.ImpossibleError):
        qs.complete(4, queens="a4", proof=ours / "corner.pbp")
    run("complete -n 4 --queens a4 --proof", theirs / "corner.pbp")
    qs.complete(4, queens="b4", proof=ours / "solved.pbp")
    with pytest.raises(ValueError, match="not the first"), pytest.warns(match="on trust"):
        qs.solve(8, method=qs.First(resume=[0, 5], proof=ours))

    def files(folder):
        return {file.name: file.read_bytes() for file in folder.iterdir()}

    assert len(files(ours)) == 4
    assert files(ours) == files(theirs)


@pytest.mark.skipif("QUEENSIDE_TEST_GPU" not in os.environ, reason="needs the wheel, and a driver")
def test_the_wheel_counts_on_a_graphics_adapter():
    listed = json.loads(run("adapters --json").stdout)["adapters"]
    assert [adapter._asdict() for adapter in qs.adapters()] == listed
    assert qs.count(12, kernel=qs.adapters()[0].kernel) == 14200
    assert run("count 12 --kernel gpu --method pairs").stdout == "14200\n"
