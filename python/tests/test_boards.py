import copy
import itertools
import pickle
from collections.abc import Sequence
from xml.etree import ElementTree

import numpy as np
import pandas as pd
import pytest

import queenside as qs

COLUMNS = [1, 3, 0, 2]


def test_a_board_is_a_sequence():
    board = qs.Board(COLUMNS)
    assert isinstance(board, Sequence)
    assert (len(board), board[0], board[-1], board[::2]) == (4, 1, 2, [1, 0])
    assert (list(reversed(board)), board.index(0), 3 in board) == ([2, 0, 3, 1], 2, True)
    assert board == COLUMNS
    assert board != [2, 0, 3, 1]
    assert len({board, qs.Board(COLUMNS), tuple(COLUMNS)}) == 1
    assert sorted([qs.Board([2, 0, 3, 1]), board])[0] is board
    for row in (4, -5, 10**30):
        with pytest.raises(IndexError):
            board[row]


@pytest.mark.parametrize(
    "columns",
    [
        tuple(COLUMNS),
        *(np.array(COLUMNS, dtype=dtype) for dtype in ("i1", "u8", ">i4", object)),
        np.array([1, 9, 3, 9, 0, 9, 2])[::2],
        list(np.array(COLUMNS)),
        pd.Series(COLUMNS, index=[3, 2, 1, 0]),
    ],
)
def test_any_sequence_of_integers_is_a_board(columns):
    assert qs.Board(columns) == qs.Board(iter(columns)) == COLUMNS
    assert qs.verify(columns)


def test_a_board_becomes_a_signed_array():
    assert np.diff(qs.Board(COLUMNS)).tolist() == [2, -3, 2]
    assert np.array(list(qs.solutions(6))).shape == (4, 6)


@pytest.mark.parametrize(
    ("columns", "error", "words"),
    [
        ([2, 4, 1, 3], ValueError, "row 1 .* count from 0"),
        (np.array([1, -1, 0, 2]), ValueError, "empty row is None"),
        (np.array([1, 3, 2**32, 2]), ValueError, "row 2"),
        (np.eye(4, 5, dtype=int), ValueError, "shape"),
        (2 * np.eye(4, dtype=int), ValueError, "only 0 and 1"),
        (np.array([1.0, 3.0, 0.0, 2.0]), TypeError, "float"),
        (np.ma.array(COLUMNS, mask=[0, 1, 0, 0]), TypeError, "row 1"),
        ([True, False], TypeError, "bool"),
        (set(COLUMNS), TypeError, "set"),
        (dict(enumerate(COLUMNS)), TypeError, "dict"),
        (range(10**12), ValueError, "rows"),
    ],
)
def test_what_is_not_a_board_is_named(columns, error, words):
    with pytest.raises(error, match=words):
        qs.verify(columns)


def test_verify_agrees_with_a_plain_check():
    for columns in itertools.product([None, *range(4)], repeat=4):
        queens = [(row, column) for row, column in enumerate(columns) if column is not None]
        pairs = [
            (a, b)
            for a, b in itertools.combinations(queens, 2)
            if abs(a[1] - b[1]) in (0, b[0] - a[0])
        ]
        verdict = qs.verify(columns)
        assert [conflict[:2] for conflict in verdict.conflicts] == pairs
        assert verdict.attacking_pairs == len(pairs)
        status = "invalid" if pairs else "solution" if len(queens) == 4 else "incomplete"
        assert (verdict.status, bool(verdict)) == (status, status == "solution")


def test_verify_reads_text_with_two_queens_in_a_row():
    assert qs.verify("Q.Q\n...\n...").conflicts == (((0, 0), (0, 2), "row"),)
    assert qs.verify("b4 d5", n=8).status == "incomplete"


def test_a_large_board_is_checked_and_shown_briefly():
    board = qs.solve(300_000, seed=1)
    assert qs.verify(board)
    columns = np.array(board)
    columns[0] = columns[1]
    assert not qs.verify(columns)
    assert len(str(board)) < 200
    assert len(board.svg()) < 500_000


@pytest.mark.parametrize("format", ["columns", "grid", "squares", "pairs", "fen", "json"])
@pytest.mark.parametrize("base", [0, 1])
def test_text_reads_back(format, base):
    board = qs.solve(9)
    assert qs.Board.parse(board.text(format, base=base)) == board


def test_orbits_partition_the_solutions():
    orbits = [board.orbit() for board in qs.solutions(8, fundamental=True)]
    assert sorted(itertools.chain(*orbits)) == list(qs.solutions(8))
    assert [qs.verify(orbit[0]).class_size for orbit in orbits] == list(map(len, orbits))


def drawables():
    instance = qs.Instance(8, queens="b4", blocked=[(0, 0)], sums=[14], differences=[-7])
    with pytest.raises(qs.ImpossibleError) as caught:
        qs.complete(4, queens=[(0, 0)], explain=True)
    boards = [qs.solve(8, method="genetic", seed=1), qs.complete(instance)]
    return [*boards, instance, qs.verify([0, 1, None]), caught.value.explanation]


def test_pictures(tmp_path):
    for drawable in drawables():
        assert ElementTree.fromstring(drawable._repr_svg_()).tag.endswith("svg")
        drawable.save(tmp_path / "board.svg")
        assert (tmp_path / "board.svg").read_text() == drawable.svg()
    qs.solve(4).save(tmp_path / "board.PNG")
    assert (tmp_path / "board.PNG").read_bytes().startswith(b"\x89PNG")
    with pytest.raises(ValueError, match="ends in"):
        qs.solve(4).save(tmp_path / "board.gif")


def test_results_survive_pickling():
    for result in [*drawables(), qs.study("pruning", sizes=[5])]:
        for twin in (pickle.loads(pickle.dumps(result)), copy.deepcopy(result)):
            assert twin == result
            assert twin.svg() == result.svg()


def test_a_grid_in_other_marks_is_judged_as_written():
    assert qs.verify("Q###\n#Q##\n##Q#\n###Q").status == "invalid"
    assert qs.Board.parse("o@oo\nooo@\n@ooo\noo@o", queen_mark="@") == [1, 3, 0, 2]


def test_doubtful_text_is_refused_and_names_the_remedy():
    crosses = "x x . .\n. . . .\n. . . .\n. . . ."
    for read in (qs.Instance, qs.Instance.parse):
        with pytest.raises(ValueError, match="blocked_mark="):
            read(crosses)
    assert qs.Instance.parse(crosses, blocked_mark="x").blocked == [(0, 0), (0, 1)]
    with pytest.raises(ValueError, match="blokced"):
        qs.Board.parse('{"columns": [1, 3, 0, 2], "blokced": [[0, 1]]}')


def test_a_picture_is_saved_through_a_link(tmp_path):
    link, board = tmp_path / "link.svg", qs.solve(4)
    link.symlink_to("board.svg")
    board.save(link)
    assert link.is_symlink()
    assert (tmp_path / "board.svg").read_text(encoding="utf-8") == board.svg()
