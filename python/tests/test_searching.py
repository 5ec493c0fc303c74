import itertools
import pickle

import pandas as pd
import pytest

import queenside as qs

METHODS = ["auto", "construct", "product", "backtrack", "parity", "first", "local", "genetic"]
METHODS += ["fewest", "dlx", "hill-climbing", "min-conflicts", "annealing"]
TOPICS = ["pruning", "symmetry", "forward-checking", "first-solution", "methods", "products"]
TOPICS += ["ordering", "local-search", "phase-transition"]


@pytest.mark.parametrize("method", METHODS)
def test_each_method_solves_or_proves_impossible(method):
    board = qs.solve(20, method=method, seed=1)
    assert len(board) == 20
    assert qs.verify(board)
    with pytest.raises(qs.ImpossibleError, match="n = 3"):
        qs.solve(3, method=method)


@pytest.mark.parametrize("method", ["local", "genetic", "hill-climbing", "annealing"])
def test_a_drawn_seed_repeats_the_run(method):
    board = qs.solve(12, method=method)
    assert qs.solve(12, method=method, seed=board.run.seed) == board


def test_a_seed_asks_for_a_random_board():
    assert qs.solve(50).run.seed is None
    assert qs.solve(50, seed=0) == qs.solve(50, method="local", seed=0) != qs.solve(50, seed=1)


def test_a_product_of_given_boards():
    board = qs.solve(20, method=qs.Product(outer=[2, 0, 3, 1], inner=[0, 2, 4, 1, 3]))
    assert board[:5] == [10, 12, 14, 11, 13]


def test_giving_up_is_not_impossible():
    with pytest.raises(qs.GaveUpError) as caught:
        qs.solve(60, method=qs.Genetic(population=2, max_generations=3), seed=1)
    error = pickle.loads(pickle.dumps(caught.value))
    assert not isinstance(error, qs.ImpossibleError)
    assert (error.reason, error.run.work, error.run.unit) == ("stalled", 3, "generations")
    assert error.fewest_conflicts == error.run.generations[-1]["best"] > 0

    with pytest.raises(qs.GaveUpError, match="stalled"):
        qs.solve(1000, method=qs.Local(max_swaps=1), seed=1)


@pytest.mark.parametrize("n", range(8))
def test_solutions_are_the_safe_permutations(n):
    def is_safe(columns):
        return all(len({c + way * r for r, c in enumerate(columns)}) == n for way in (1, -1))

    assert list(qs.solutions(n)) == list(filter(is_safe, itertools.permutations(range(n))))


def test_no_solution_is_lost_between_batches():
    boards = list(qs.solutions(12))
    assert len(set(boards)) == len(boards) == 14200
    assert sum(1 for _ in qs.solutions(12, fundamental=True)) == 1787
    assert sum(1 for _ in qs.solutions(11, torus=True)) == 88


def test_solutions_are_lazy_but_refuse_at_once():
    qs.solutions(1000)
    assert next(qs.solutions(23)) == qs.solve(23, method="first")
    with pytest.raises(ValueError, match="limit"):
        qs.solutions(1025)


def test_each_switch_reaches_the_search():
    assert qs.measure(4) == qs.Effort(17, 2, (1, 4, 6, 4, 2))
    assert qs.measure(4, pruning=False).nodes == 341
    assert qs.measure(8, half=True).solutions == 46
    assert qs.measure(8, forward_check=True).nodes == 1165
    assert qs.measure(8, parity=True).solutions == 5
    assert qs.measure(8, first=True).nodes == qs.solve(8, method="backtrack").run.work == 114
    assert qs.measure(7, torus=True).solutions == 28
    assert qs.measure(8, order="fewest", forward_check=True).nodes == 1069
    assert qs.measure(8, middle_out=True, forward_check=True, first=True).nodes == 10
    assert qs.measure(8, method="dlx").solutions == 92
    assert qs.measure(8, method="dlx", first=True).nodes == qs.solve(8, method="dlx").run.work
    assert qs.solve(30, method="fewest").run.work == 119
    assert qs.solve(30, method=qs.Backtrack(order="fewest", middle_out=True)).run.work == 63


def test_trace(tmp_path):
    trace = qs.trace(6, max_steps=10)
    assert (trace.steps, trace.cut_short) == (10, True)
    assert not qs.trace(4).cut_short
    assert "<script" in trace.html
    assert "<script" not in trace._repr_html_()
    trace.save(tmp_path / "trace.html")
    assert (tmp_path / "trace.html").read_text(encoding="utf-8") == trace.html


@pytest.mark.parametrize("topic", TOPICS)
@pytest.mark.parametrize("sizes", [[1], [2], range(4, 8)])
def test_pandas_takes_a_study(topic, sizes):
    table = qs.study(topic, sizes=sizes)
    frame = pd.DataFrame(table)
    assert frame.shape == (len(table), len(table[0]))
    assert set(frame.iloc[:, 0]) == set(sizes)
    assert table._repr_html_().count("<tr>") == min(len(table), 60) + 1
    assert table.svg().startswith("<svg")


def test_a_long_study_warns_first():
    with pytest.warns(RuntimeWarning, match="hours"), pytest.raises(qs.GaveUpError):
        qs.study("pruning", sizes=[20], time_limit=0)


def test_the_first_solution_resumes():
    with pytest.raises(qs.GaveUpError) as caught:
        qs.solve(20, method=qs.First(resume=[0, 2, 4]), time_limit=0)
    assert caught.value.run.fixed == (0, 2, 4)
    with pytest.warns(RuntimeWarning, match="3 rows on trust"):
        assert qs.solve(20, method=qs.First(resume=[0, 2, 4])) == qs.solve(20, method="backtrack")
