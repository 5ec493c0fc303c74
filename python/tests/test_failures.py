import subprocess
import sys

import pytest

import queenside as qs


@pytest.mark.parametrize(
    ("text", "remedy"),
    [("2 2 1 3", "base=0"), ("b4 d5", "n="), ("letting n = 4 letting init = []", "Instance")],
)
def test_a_remedy_names_arguments_and_not_flags(text, remedy):
    with pytest.raises(ValueError, match=remedy) as caught:
        qs.Board.parse(text)
    assert " -" not in str(caught.value)


@pytest.mark.skipif(sys.platform != "linux", reason="limits the address space")
def test_a_board_too_large_for_the_memory_is_an_exception():
    script = """
import queenside, resource
resource.setrlimit(resource.RLIMIT_AS, (2**30, 2**30))
for n in (10**9, 15 * 10**7):
    try:
        queenside.solve(n)
    except MemoryError:
        print("refused")
"""
    ran = subprocess.run([sys.executable, "-c", script], capture_output=True, check=True)
    assert ran.stdout.split() == [b"refused"] * 2
