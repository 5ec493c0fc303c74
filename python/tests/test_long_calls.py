"""Each call here would run for years, so a test ends only if the call can be stopped."""

import signal
import threading

import pytest

import queenside as qs

TIMED = {
    "count": lambda **options: qs.count(27, **options),
    "backtrack": lambda **options: qs.count(27, method="backtrack", **options),
    "torus": lambda **options: qs.count(31, torus=True, **options),
    "classes": lambda **options: qs.count_classes(27, **options),
    "shard": lambda **options: qs.count_shard(27, 0, of=2, **options),
    "solve": lambda **options: qs.solve(200, method="backtrack", **options),
    "measure": lambda **options: qs.measure(30, **options),
    "completions": lambda **options: qs.Instance(40).count(**options),
}
ENDLESS = {
    **TIMED,
    "estimate": lambda **options: qs.estimate(20, samples=10**15, **options),
    "solutions": lambda **options: next(qs.solutions(200, **options)),
    "listing": lambda **options: list(qs.Instance(40).completions(**options)),
}


class Enough(Exception):
    pass


def stop(_progress):
    raise Enough


@pytest.mark.parametrize("name", ENDLESS)
def test_ctrl_c_stops_a_call(name):
    # The timer is Python code, so it also shows that the call has released the GIL.
    timer = threading.Timer(0.1, signal.raise_signal, [signal.SIGINT])
    previous = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        timer.start()
        with pytest.raises(KeyboardInterrupt):
            ENDLESS[name]()
    finally:
        timer.cancel()
        signal.signal(signal.SIGINT, previous)
    assert qs.count(8) == 92


@pytest.mark.parametrize("name", TIMED)
def test_the_time_limit_gives_up(name):
    with pytest.raises(qs.GaveUpError) as caught:
        TIMED[name](time_limit=0.02)
    assert caught.value.reason == "time_limit"


def test_completing_gives_up_at_the_time_limit():
    with pytest.raises(qs.GaveUpError, match="time limit"):
        qs.complete(1_000_000, time_limit=0)


@pytest.mark.parametrize("name", ["count", "solve", "measure", "estimate", "solutions"])
def test_an_exception_in_the_callback_stops_the_call(name):
    with pytest.raises(Enough):
        ENDLESS[name](progress=stop)


def test_progress_comes_on_the_calling_thread_and_ends_full():
    reports, threads = [], set()

    def record(progress):
        reports.append(progress)
        threads.add(threading.get_ident())
        assert qs.count(6) == 4

    qs.count(17, progress=record)
    assert threads == {threading.get_ident()}
    assert reports[-1].done == reports[-1].total
    assert reports[-1].unit == "blocks"
    assert [report.done for report in reports] == sorted(report.done for report in reports)


def test_a_stopped_count_resumes_from_its_ledger(tmp_path):
    def stop_after_a_block(progress):
        if progress.done:
            raise Enough

    ledger = tmp_path / "18.ledger"
    with pytest.raises(Enough):
        qs.count(18, ledger=ledger, threads=1, kernel="portable", progress=stop_after_a_block)
    before, reports = qs.merge(ledger), []
    assert 0 < before.blocks_counted < before.blocks
    assert qs.count(18, ledger=ledger, progress=reports.append) == 666_090_624
    assert reports[-1].done == before.blocks - before.blocks_counted
