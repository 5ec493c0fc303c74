import json

import pytest

import queenside as qs


def test_puzzles_come_with_their_steps(tmp_path):
    made = list(qs.puzzles("regions", 7, count=3, grade="medium", seed=1))
    for puzzle in made:
        steps = puzzle.instance.steps()
        assert (steps.steps, steps.score, steps.grade) == (puzzle.steps, puzzle.score, "medium")
        assert steps.answer == puzzle.answer == qs.complete(puzzle.instance)
        assert qs.generate("regions", 7, grade="medium", seed=puzzle.seed) == puzzle.instance
    lines = "\n".join(json.dumps(one.instance.rules | {"name": one.name}) for one in made)
    answers = tmp_path / "answers.txt"
    answers.write_text(f"Puzzle 2: {list(made[1].answer)}\nPuzzle 1: {list(made[1].answer)}\n")
    rows = qs.verify_all(answers, puzzles=lines)
    assert [row["verdict"] for row in rows] == ["solution", "invalid"]


def test_a_small_board_runs_out():
    with pytest.raises(qs.GaveUpError, match="only 1 different puzzle"):
        list(qs.puzzles("puzzle", 4, count=2, seed=1))


def test_a_sheet_has_each_puzzle_and_its_answer():
    assert qs.sheet("puzzle", 8, count=5, seed=1).count("<svg") == 10


def test_the_player_is_blamed():
    with pytest.raises(qs.ImpossibleError) as raised:
        qs.Instance(qs.Instance(8, queens="c7"), queens="a8").hint()
    assert raised.value.explanation.take_back == ((0, 0),)


def test_attacks():
    attacks = qs.Instance(3, queens="a1").attacks()
    assert len(attacks.squares) == attacks.svg().count('class="shaded"') == 6
