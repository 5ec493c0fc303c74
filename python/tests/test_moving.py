import pickle

import pytest

import queenside as qs

START = [4, 5, 6, 3, 4, 5, 6, 5]


def test_costs_are_the_attacking_pairs_after_each_move():
    costs = qs.Board(START).costs()
    for row in range(8):
        for column in range(8):
            moved = [*START[:row], column, *START[row + 1 :]]
            assert costs.squares[row][column] == qs.verify(moved).attacking_pairs
    assert (costs.attacking_pairs, len(costs.best)) == (17, 8)
    assert str(costs).endswith("8 moves would leave 12, the fewest")
    assert ">18<" in pickle.loads(pickle.dumps(costs)).svg()


def test_a_climb_starts_where_it_is_told_and_a_stall_is_giving_up():
    with pytest.raises(qs.GaveUpError, match="no more steps") as caught:
        qs.solve(8, method=qs.HillClimbing(start=START, max_steps=1), seed=1)
    assert [row["conflicts"] for row in caught.value.run.conflicts] == [17, 12]
    stuck = [0, 2, 4, 6, 1, 3, 5, 7]
    with pytest.raises(qs.GaveUpError):
        qs.solve(8, method=qs.HillClimbing(start=stuck, restarts=0))
    assert qs.solve(8, method=qs.HillClimbing(start=stuck), seed=1).run.restarts > 0
    assert qs.solve(8, method=qs.HillClimbing(start=stuck, sideways=100), seed=1).run.restarts == 0


def test_the_schedule_sets_the_length_of_an_attempt():
    halving = qs.Annealing(temperature=8, cooling=0.5, final_temperature=1, restarts=0)
    with pytest.raises(qs.GaveUpError) as caught:
        qs.solve(30, method=halving, seed=1)
    assert (caught.value.run.work, caught.value.run.unit) == (4, "steps")


def test_the_textbook_s_genetic_search():
    method = qs.Genetic(encoding="free", selection="proportional")
    assert "in proportion to fitness" in qs.trace(8, method=method, seed=1).html
    assert qs.verify(qs.solve(8, method=method, seed=1))


@pytest.mark.parametrize("method", ["hill-climbing", "min-conflicts", "annealing", "genetic"])
def test_a_trace_makes_the_moves_that_solve_makes(method):
    trace = qs.trace(8, method=method)
    run = qs.solve(8, method=method, seed=trace.seed).run
    assert trace.result.startswith(f"Solved in {run.work:,} ")


def test_a_tree_is_saved_as_its_name_says(tmp_path):
    trace = pickle.loads(pickle.dumps(qs.trace(6, order="fewest", forward_check=True)))
    for name, start in [("t.svg", b"<svg"), ("t.PNG", b"\x89PNG"), ("t.html", b"<!DOCTYPE")]:
        trace.save(tmp_path / name)
        assert (tmp_path / name).read_bytes().startswith(start)
    assert trace.svg().count('class="node') == 83


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: qs.solve(9, method=qs.MinConflicts(start=START)), "8 rows, not 9"),
        (lambda: qs.solve(8, method=qs.Annealing(cooling=1)), "cooling factor"),
        (lambda: qs.solve(8, method=qs.HillClimbing(sideways=-1)), "sideways"),
        (lambda: qs.solve(8, method=qs.Genetic(encoding="binary")), "encoding"),
        (lambda: qs.measure(8, order="most"), "order"),
        (lambda: qs.measure(8, method="dlx", half=True), "backtrack"),
        (lambda: qs.trace(8, method="annealing", first=True), "backtrack"),
        (lambda: qs.trace(8, method="dlx"), "local or genetic"),
        (lambda: qs.trace(8, method="annealing").svg(), "tree"),
        (lambda: qs.study("ordering", kind="queens"), "phase-transition"),
        (lambda: qs.solve(65).costs().svg(), "up to 64 rows"),
    ],
)
def test_a_bad_setting_names_its_cause(call, cause):
    with pytest.raises(ValueError, match=cause):
        call()
