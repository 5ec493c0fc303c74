import pickle

import pandas
import pytest

import queenside as qs

LEVEL = ["AAAB", "CABB", "CCDB", "CDDD"]


def test_counts():
    assert qs.count((2, 3)) == qs.count("3x2") == 2
    assert qs.count(10, piece="superqueen") == 4
    assert qs.count(8, pieces=2) == 1288
    assert qs.count(41, symmetric="quarter") == 101492736
    assert qs.count_classes(4, piece="semiqueen").total == 7
    assert qs.Instance("1x3", pieces=2, walls="b1").count() == 1


def test_a_board_keeps_its_rules():
    board = qs.solve(100, piece="superqueen")
    assert len(board) == 100
    assert qs.verify(list(board), piece="superqueen")
    assert '"piece":"superqueen"' in pickle.loads(pickle.dumps(board)).text("json")
    with pytest.raises(ValueError, match="other rules"):
        qs.verify(board, piece="semiqueen")
    with pytest.raises(ValueError, match="standard rules"):
        qs.rank(qs.solve(5, torus=True))


def test_a_board_with_empty_or_crowded_rows_is_no_sequence():
    first, second = qs.solutions((3, 2))
    assert (first.queens, first == second, len({first, second})) == ([(0, 0), (2, 1)], False, 2)
    assert str(qs.complete("1x3", pieces=2, walls=[(0, 1)])) == "Q # Q"
    assert qs.verify(first)
    assert qs.verify([0, None, 1], n=(3, 2))
    with pytest.raises(TypeError, match="queens"):
        first[0]


def test_regions():
    level = qs.Instance(4, regions=LEVEL)
    assert level == qs.Instance("\n".join(LEVEL)) == pickle.loads(pickle.dumps(level))
    assert level == eval(repr(level), vars(qs))
    assert qs.complete(level) == [1, 3, 0, 2]
    assert qs.verify([0, 1, None, None], instance=level).conflicts[0].line == "region"
    assert 'class="region"' in level.svg()
    assert level.export("opb").startswith("* #variable= 16")


def test_what_makes_no_sense_is_refused():
    with pytest.raises(ValueError, match="b2 is a wall"):
        qs.Instance(4, queens="b2", walls="b2")
    with pytest.raises(ValueError, match="needs 4 regions"):
        qs.Instance(4, regions=["AAAA"] * 4)
    with pytest.raises(qs.ImpossibleError):
        qs.solve(6, torus=True)


def test_other_rules_take_boards_as_the_standard_ones_do():
    assert qs.verify([1, float("nan"), 0, None], torus=True).status == "incomplete"
    assert qs.verify(pandas.DataFrame([[1, 0, 0], [0, 0, 1]]), n=(2, 3))
    for unordered in ({0: 1, 1: 3, 2: 0, 3: 2}, {1, 3, 0, 2}):
        with pytest.raises(TypeError, match="a sequence of columns"):
            qs.verify(unordered, piece="semiqueen")


def test_a_rectangle_takes_a_mask():
    assert qs.Instance("2x3", blocked=[[1, 0, 0], [0, 0, 1]]).blocked == [(0, 0), (1, 2)]
    assert qs.Instance("3x2", blocked=[[0, 1], [1, 0], [1, 1]]).blocked == [(0, 1), (1, 0), (1, 1)]


def test_the_row_of_a_rectangle_has_its_size(tmp_path):
    (tmp_path / "board.txt").write_text("1 3")
    assert qs.verify_all(tmp_path, n="2x3")[0]["n"] == [2, 3]
