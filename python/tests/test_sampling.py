import math
import pickle

import pytest

import queenside as qs


def test_an_estimate_goes_past_a_float_and_forecasts_no_time_there():
    estimate = qs.estimate(300, samples=200, seed=1)
    assert estimate.solutions == math.inf
    assert math.isnan(estimate.core_seconds)
    assert 490 < estimate.log10 < 494
    assert estimate.trusted
    with pytest.raises(ValueError, match="forecast"):
        qs.estimate(40, method="pairs")


def test_a_sample_too_small_to_trust_says_so():
    with pytest.warns(RuntimeWarning, match="cannot be trusted") as caught:
        assert not qs.estimate(50, samples=3, seed=1).trusted
    assert caught[0].filename == __file__


def test_completions_are_estimated():
    puzzle = qs.Instance(14, queens="a1", blocked="c3 e2")
    estimate = puzzle.estimate(samples=2000, seed=1)
    assert abs(estimate.solutions - puzzle.count()) < 4 * estimate.standard_error


def test_the_sampled_map_is_near_the_exact_one_and_both_draw():
    exact, sampled = qs.count_by_square(8), qs.estimate_by_square(8, samples=5000, seed=1)
    shares = [count / 92 for row in exact.squares for count in row]
    assert [share for row in sampled.squares for share in row] == pytest.approx(shares, abs=0.02)
    assert "from 5000 samples" in sampled.svg()
    assert exact.png().startswith(b"\x89PNG")
    assert pickle.loads(pickle.dumps(exact)) == exact


def test_skip_and_rank_are_inverses():
    board = next(qs.solutions(14, skip=300_000))
    assert qs.rank(board) == 300_000
    assert [qs.rank(board) for board in qs.solutions(7)] == list(range(40))
    assert len(list(qs.solutions(12, symmetric="quarter"))) == 8


def test_a_sample_repeats_from_its_seed_and_bounds_its_distance():
    drawn = qs.sample(40, count=5)
    assert all(map(qs.verify, drawn))
    assert qs.sample(40, count=5, seed=drawn.seed, threads=1) == drawn
    assert 0 < pickle.loads(pickle.dumps(drawn)).distance < 0.02
    with pytest.raises(qs.ImpossibleError):
        qs.sample(3)


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: qs.solutions(8, skip=92), "past the end"),
        (lambda: qs.solutions(8, symmetric="third"), "`half` or `quarter`"),
        (lambda: qs.rank([0, 1, 2, 3]), "diagonal"),
        (lambda: qs.rank(qs.solve(25)), "limit of 24"),
        (lambda: qs.count_by_square(25), "limit of 24"),
        (lambda: qs.sample(8, tolerance=1), "tolerance"),
    ],
)
def test_bad_input_names_its_cause(call, cause):
    with pytest.raises(ValueError, match=cause):
        call()
