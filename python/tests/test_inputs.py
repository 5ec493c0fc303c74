"""Paths, matrices, masks, series with gaps, and batches."""

import os
import pickle

import numpy as np
import pandas as pd
import pytest

import queenside as qs

COLUMNS = [1, 3, 0, 2]
MATRIX = np.eye(4, dtype=int)[COLUMNS]


@pytest.mark.parametrize(
    "form", [np.array, np.ndarray.tolist, list, pd.DataFrame, lambda m: m == 1, lambda m: m / 1]
)
def test_a_matrix_is_a_board_and_a_mask_is_clues(form):
    assert qs.Board(form(MATRIX)) == COLUMNS
    assert qs.verify(form(MATRIX))
    assert qs.Instance(form(MATRIX)) == qs.Instance(COLUMNS)
    assert qs.Instance(4, blocked=form(MATRIX)).blocked == list(enumerate(COLUMNS))
    assert qs.complete(4, blocked=form(MATRIX)) == [2, 0, 3, 1]


def test_a_matrix_may_hold_any_queens():
    crowded = [[1, 0, 1], [0, 0, 0], [0, 0, 0]]
    verdict = pickle.loads(pickle.dumps(qs.verify(crowded)))
    assert verdict.conflicts == (((0, 0), (0, 2), "row"),)
    assert verdict.svg().startswith("<svg")
    with pytest.raises(ValueError, match="one queen in each row"):
        qs.Board(crowded)


def test_two_pairs_on_a_board_of_two_are_no_mask():
    assert qs.Instance(2, blocked=[(1, 1), (0, 1)]).blocked == [(0, 1), (1, 1)]
    assert qs.Instance(2, blocked=[(True, True), (False, False)]).blocked == [(0, 0), (0, 1)]


@pytest.mark.parametrize("dtype", [None, "float32", "Int64"])
def test_a_series_may_have_gaps(dtype):
    assert qs.complete(pd.Series([1, None, None, 2], dtype=dtype)) == COLUMNS


def test_a_fraction_is_no_column():
    with pytest.raises(TypeError, match="row 0"):
        qs.verify([1.5, np.nan, 0, 2])


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_path_names_a_file(tmp_path, encoding):
    file = tmp_path / "board.txt"
    file.write_text("2 4 1 3\r\n", encoding=encoding)
    assert qs.verify(file)
    assert qs.Board.parse(file) == qs.complete(file) == COLUMNS
    with pytest.raises(FileNotFoundError):
        qs.Instance(tmp_path / "missing")


def test_a_board_is_held_against_an_instance():
    instance = qs.Instance(4, blocked="b4")
    verdict = qs.verify(COLUMNS, instance=instance)
    assert (verdict.status, verdict.broken_clues) == (
        "invalid",
        ("the blocked square b4 holds a queen",),
    )
    assert qs.verify("s SATISFIABLE\nv 3 5 12 14 0\n", instance=instance)
    with pytest.raises(ValueError, match="5 x 5"):
        qs.verify(qs.solve(5), instance=instance)


def test_a_batch_has_a_row_for_everything(tmp_path):
    (tmp_path / "a.txt").write_text("Ann: 2 4 1 3\nBob: 1 2 3 4\n")
    (tmp_path / "b.txt").write_text("")
    (tmp_path / "empty").mkdir()
    (tmp_path / ".hidden").write_text("")
    with pytest.warns(UserWarning, match="passed over"):
        rows = qs.verify_all([tmp_path, tmp_path / "missing"])
    assert [(row["label"], row["verdict"], row["attacking_pairs"]) for row in rows] == [
        ("Ann", "solution", 0),
        ("Bob", "invalid", 6),
        *[(None, "unreadable", None)] * 3,
    ]
    assert all(row["detail"] for row in rows[1:])
    first = qs.verify_all(tmp_path / "a.txt", instance=qs.Instance(4, blocked="b4"))[0]
    assert first["detail"] == "the blocked square b4 holds a queen"


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="needs named pipes")
def test_a_pipe_in_a_folder_is_a_row_and_is_not_waited_for(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    assert [row["detail"] for row in qs.verify_all(tmp_path)] == ["this is not a plain file"]


def test_a_batch_of_instances_reports_its_effort(tmp_path):
    for name, queen in [("a", "b4"), ("b", "a4")]:
        (tmp_path / name).write_text(qs.Instance(4, queens=queen).text())
    table = pd.DataFrame(qs.complete_all(tmp_path))
    assert list(table["verdict"]) == ["solved", "impossible"]
    assert table["board"][0] == COLUMNS
    assert table["nodes"][0] == qs.complete(4, queens="b4").run.work == 1
    assert {row["verdict"] for row in qs.complete_all(tmp_path, time_limit=0)} == {"gave_up"}


def test_a_batch_takes_the_options_of_a_reader_and_counts(tmp_path):
    (tmp_path / "a").write_text("b4 d5")
    (tmp_path / "b").write_text("2 4 1 3")
    rows = qs.verify_all(tmp_path, n=8)
    assert [(row["verdict"], row["queens"]) for row in rows] == [
        ("incomplete", 2),
        ("unreadable", None),
    ]
    assert [row["total"] for row in qs.complete_all(tmp_path, n=8, count=True)] == [2, None]
    (tmp_path / "b").write_text(qs.Instance(1000).text())
    refused = qs.complete_all(tmp_path / "b", count=True)[0]
    assert refused["verdict"] == "unreadable"
    assert "limit" in refused["detail"]


def test_a_table_with_one_missing_value_still_has_whole_boards():
    table = pd.DataFrame([COLUMNS, [1, None, 0, None]])
    assert list(table.apply(lambda row: qs.verify(row).status, axis=1)) == [
        "solution",
        "incomplete",
    ]


def test_squares_that_could_be_meant_another_way(tmp_path, monkeypatch):
    assert qs.Instance(8, queens=["b4", "d5"]) == qs.Instance(8, queens="b4 d5")
    with pytest.warns(UserWarning, match="zip"):
        qs.Instance(8, queens=(np.array([0, 3]), np.array([2, 4])))
    with pytest.raises(ValueError, match="board has 8 rows"):
        qs.Instance(8, blocked=np.eye(4, dtype=bool))
    monkeypatch.chdir(tmp_path)
    (tmp_path / "2413").write_text("1 2 3 4")
    with pytest.warns(UserWarning, match="Path"):
        assert qs.verify("2413")


def test_a_generated_instance_keeps_its_seed_and_reads_back_as_a_board():
    drawn = pickle.loads(pickle.dumps(qs.generate("blocked", 8)))
    assert qs.generate("blocked", 8, seed=drawn.seed) == drawn
    assert all(qs.Instance(drawn.text(name)) == drawn for name in ("grid", "fen", "json"))


def test_a_file_holds_what_its_name_says(tmp_path):
    qs.study("pruning", sizes=[4, 5]).save(tmp_path / "chart.png")
    assert (tmp_path / "chart.png").read_bytes().startswith(b"\x89PNG")
    with pytest.raises(ValueError, match="svg"):
        qs.trace(4).save(tmp_path / "tree.pdf")
    with pytest.raises(FileNotFoundError, match=r"missing.no\.pbp"):
        qs.complete(4, queens="a4", proof=tmp_path / "missing" / "no.pbp")


def test_a_class_list_has_a_row_for_each_student(tmp_path):
    sheet = "ID;Name;Try 1;Try 2\r\n7;José;1 2 3 4;2 4 1 3\r\n8;Zoë;3 1 4 2;\r\n"
    (tmp_path / "class.csv").write_bytes(sheet.encode("cp1252"))
    assert "answer=" in qs.verify_all(tmp_path)[0]["detail"]
    rows = qs.verify_all(tmp_path, answer="try 2", label=2)
    assert [(row["label"], row["verdict"]) for row in rows] == [
        (None, "skipped"),
        ("José", "solution"),
        ("Zoë", "unreadable"),
    ]


def test_clues_that_clash_are_impossible_in_a_count_too(tmp_path):
    (tmp_path / "a").write_text("Q Q . .\n" + ". . . .\n" * 3)
    [row] = qs.complete_all(tmp_path, count=True)
    assert (row["verdict"], row["total"]) == ("impossible", 0)
    assert "attack" in row["detail"]


@pytest.mark.parametrize(
    ("answer", "verdict"),
    [
        ("2 4 1 3", "solution"),
        ("First, 1 2 4 3. Then, at last, [2, 4, 1, 3].", "solution"),
        ('{"draft": [1, 2, 4, 3], "answer": [2, 4, 1, 3]}', "solution"),
        ("2 4 1 3, or rather 2 4 3 1", "invalid"),
        (np.array(COLUMNS), "solution"),
        ([1, None, 0, None], "incomplete"),
        (b"b4 d3 a2 c1", "solution"),
        ("2 4 1 9", "unreadable"),
        ("1 3 5 2 4", "unreadable"),
        ("\ud800 \0", "unreadable"),
        ("[" * 100_000, "unreadable"),
        ("", "unreadable"),
        (None, "unreadable"),
        (float("nan"), "unreadable"),
        ([10**5000], "unreadable"),
    ],
    ids=lambda value: type(value).__name__,
)
def test_any_answer_of_a_data_set_gets_a_verdict(answer, verdict):
    found = qs.check(answer, n=4, extract="last")
    assert (found.verdict, bool(found)) == (verdict, verdict == "solution")
    assert (found.detail is None) == (verdict in ("solution", "incomplete"))


def test_checks_make_a_frame_and_only_a_bad_argument_raises():
    table = pd.DataFrame([qs.check(answer) for answer in ["2 4 1 3", "2 4 1 3\n3 1 4 2"]])
    assert list(table["verdict"]) == ["solution", "unreadable"]
    assert table["queens"][0] == list(enumerate(COLUMNS))
    assert qs.check("b4 d3 a2 c1", instance=qs.Instance(4, blocked="b4")).verdict == "invalid"
    with pytest.raises(ValueError, match="`all` or `last`"):
        qs.check("2 4 1 3", extract="first")
