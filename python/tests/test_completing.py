import pickle
import random

import numpy as np
import pytest

import queenside as qs

SOLUTIONS = list(qs.solutions(8))


@pytest.mark.parametrize("seed", range(40))
def test_completions_are_the_solutions_that_keep_the_clues(seed):
    chance = random.Random(seed)
    squares = [(chance.randrange(8), chance.randrange(8)) for _ in range(6)]
    queens, blocked = squares[: seed % 3], squares[3:]
    total, difference = chance.randrange(15), chance.randrange(-7, 8)
    expected = [
        board
        for board in SOLUTIONS
        if all(board[row] == column for row, column in queens)
        and all(board[row] != column for row, column in blocked)
        and all(r + c != total and r - c != difference for r, c in enumerate(board))
    ]

    instance = qs.Instance(
        8, queens=queens, blocked=blocked, sums=[total], differences=[difference]
    )
    assert sorted(instance.completions()) == expected
    assert instance.count() == len(expected)
    if expected:
        assert qs.complete(instance) in expected
    else:
        with pytest.raises(qs.ImpossibleError) as caught:
            qs.complete(instance, explain=True)
        assert caught.value.explanation.clues.count() == 0


def test_every_way_to_give_the_clues():
    instance = qs.Instance(8, queens=[(4, 1), (3, 3)])
    ways = [
        qs.Instance(8, queens="b4 d5"),
        qs.Instance(np.int64(8), queens=np.array([[3, 3], [4, 1]])),
        qs.Instance([None, None, None, 3, 1, None, None, None]),
        qs.Instance("8/8/8/3Q4/1Q6/8/8/8"),
        qs.Instance("letting n = 8 letting init = [[4,1], [3,3]]"),
        qs.Instance(qs.Instance(8, queens="b4"), queens="d5", blocked=""),
        qs.Instance.parse(". . . 4 2 . . .", base=1),
        qs.Instance.parse("b4 d5", n=8),
        eval(repr(instance), vars(qs)),
    ]
    assert set(ways) == {instance}


def test_first_diagonals():
    text = "n = 8\nnumdiags = 2\ndiags = [[3,1], [7,0]]"
    assert qs.Instance.parse(text) == qs.Instance(8, sums=[3], differences=[0])
    assert qs.Instance.parse(text, first_diagonals=1) == qs.Instance(8, sums=[3])


def test_an_outright_clash_is_named_unasked():
    with pytest.raises(qs.ImpossibleError, match="a8") as caught:
        qs.complete(8, queens="a8 c2 h1")
    assert caught.value.explanation.clues.queens == [(0, 0), (7, 7)]
    with pytest.raises(qs.ImpossibleError) as caught:
        qs.complete(4, queens="a4")
    assert caught.value.explanation is None


def test_an_explanation_draws_the_line_that_it_starves():
    with pytest.raises(qs.ImpossibleError) as caught:
        qs.complete(8, queens="h4 a3 b1", explain=True)
    why = pickle.loads(pickle.dumps(caught.value.explanation))
    assert "no room left" in why.svg()
    assert "no room left" not in why.clues.svg()


def test_a_completion_draws_its_clues():
    board = qs.complete(8, queens="b4 d5")
    assert board.svg() != qs.Board(board).svg()


def test_a_large_board():
    board = qs.complete(100_000, queens=[(0, 5), (99_999, 7)])
    assert qs.verify(board)
    assert (board[0], board[-1]) == (5, 7)


def test_hints_lead_to_the_one_answer_and_the_hardest_is_the_grade():
    puzzle = board = qs.Instance(8, queens="d8 a6 c5")
    grades = []
    while hint := board.hint():
        assert hint.square in (hint.after.queens if hint.is_queen else hint.after.blocked)
        grades.append(hint.grade)
        board = hint.after
    assert board.queens == list(enumerate(qs.complete(puzzle)))
    assert puzzle.grade() == max(grades, key=["easy", "medium", "hard", "expert"].index)
    assert qs.Instance(8).grade() is None


def test_a_hint_at_a_dead_end_explains_it():
    with pytest.raises(qs.ImpossibleError) as caught:
        qs.Instance(4, queens="a4").hint()
    assert caught.value.explanation.clues.queens == [(0, 0)]
