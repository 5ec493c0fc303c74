"""Times `queenside.count` against the command line, in turn, and compares the best runs."""

import argparse
import os
import resource
import subprocess
import time
from collections.abc import Callable

import queenside


def processor_seconds() -> float:
    usages = map(resource.getrusage, (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN))
    return sum(usage.ru_utime + usage.ru_stime for usage in usages)


def timed(count: Callable[[], int]) -> tuple[float, float, int]:
    wall, processor = time.perf_counter(), processor_seconds()
    total = count()
    return time.perf_counter() - wall, processor_seconds() - processor, total


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", help="a release build of the command line")
    parser.add_argument("-n", type=int, default=18)
    parser.add_argument("--threads", type=int, default=os.cpu_count())
    parser.add_argument("--runs", type=int, default=15)
    options = parser.parse_args()
    command = [options.program, "count", str(options.n), "--threads", str(options.threads)]

    python, program = [], []
    for _ in range(options.runs):
        python.append(timed(lambda: queenside.count(options.n, threads=options.threads)))
        program.append(timed(lambda: int(subprocess.check_output(command))))
    if len({total for _, _, total in python + program}) != 1:
        raise SystemExit("the totals differ")
    for index, clock in enumerate(("wall", "processor")):
        ours, theirs = (min(run[index] for run in runs) for runs in (python, program))
        print(
            f"{clock}: Python {ours:.3f} s, command line {theirs:.3f} s, ratio {ours / theirs:.3f}"
        )


if __name__ == "__main__":
    main()
