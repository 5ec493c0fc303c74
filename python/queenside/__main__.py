"""The `queenside` command, which `python -m queenside` runs too."""

import os
import shutil
import signal
import sys
import sysconfig

from . import _native


def main() -> int:
    # The program handles Ctrl-C itself, and Python would add a traceback.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    return _native.run_program(sys.argv, _command())


def _command() -> str:
    """What a cluster's jobs are to start, which is not the interpreter."""
    if not sys.argv[0].endswith(".py"):
        return os.path.abspath(sys.argv[0])
    return shutil.which("queenside", path=sysconfig.get_path("scripts")) or "queenside"


if __name__ == "__main__":
    sys.exit(main())
