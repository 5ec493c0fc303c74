import zlib

import pytest

import queenside as qs

PUBLISHED = [1, 1, 0, 0, 2, 10, 4, 40, 92, 352, 724, 2680, 14200, 73712, 365596, 2279184]


def test_totals_are_the_published_ones():
    assert [qs.count(n) for n in range(16)] == PUBLISHED
    assert type(qs.count(8)) is int


@pytest.mark.parametrize(
    "options",
    [
        {"method": "backtrack"},
        {"method": "color"},
        {"method": "pairs"},
        {"method": "pairs", "plan": 1},
        {"method": "halves", "plan": 2},
        {"kernel": "portable"},
        {"threads": 1},
    ],
)
def test_options_leave_the_total_alone(options):
    assert qs.count(11, **options) == 2680


def test_torus():
    assert [qs.count(n, torus=True) for n in (5, 6, 7, 11)] == [10, 0, 28, 88]


def test_classes():
    assert qs.count_classes(8) == qs.Classes(92, 12, {1: 0, 2: 0, 4: 1, 8: 11})


def test_a_shard_cannot_pass_for_a_total():
    shards = [qs.count_shard(12, index, of=3) for index in range(3)]
    assert sum(shard.subtotal for shard in shards) == 14200
    for as_number in (int, lambda shard: shard + 0):
        with pytest.raises(TypeError):
            as_number(shards[0])


def test_merging_gives_no_total_until_every_shard_is_there(tmp_path):
    for index in (0, 2):
        qs.count_shard(12, index, of=3, ledger=tmp_path / f"{index}.ledger")
    part = qs.merge(tmp_path)
    assert not part
    assert (part.n, part.total, part.missing_shards) == (12, None, ((1, 3),))
    assert 0 < part.blocks_counted < part.blocks
    with pytest.raises(ValueError, match="blocks are counted"):
        part.classes()

    qs.count_shard(12, 1, of=3, ledger=str(tmp_path / "1.ledger"))
    whole = qs.merge(tmp_path.glob("*.ledger"))
    assert whole
    assert (whole.total, whole.missing_shards) == (14200, ())
    assert whole.classes().fundamental == 1787


def test_shards_and_ledgers_know_their_plan_and_two_plans_do_not_merge(tmp_path):
    first = qs.count_shard(12, 0, of=2, method="pairs", plan=2, ledger=tmp_path / "0.ledger")
    assert (first.plan, qs.merge(tmp_path).plan) == (2, 2)
    assert qs.count_shard(12, 0, of=2, ledger=tmp_path / "0.ledger") == first
    assert first.subtotal + qs.count_shard(12, 1, of=2, plan=2).subtotal == 14200

    assert qs.count_shard(12, 1, of=2, ledger=tmp_path / "1.ledger").plan == 1
    with pytest.raises(qs.LedgerError, match="two plans"):
        qs.merge(tmp_path)
    with pytest.raises(ValueError, match="1, 2 or 3"):
        qs.estimate(12, plan=4)
    assert qs.count(12, plan=3) == 14200
    assert qs.estimate(12, samples=50).plan is None
    assert qs.estimate(12, samples=50, forecast=True).seconds_high > 0


def test_a_total_of_zero_is_still_whole(tmp_path):
    qs.count(3, ledger=tmp_path / "3.ledger")
    merged = qs.merge(tmp_path)
    assert merged
    assert merged.total == 0


def test_the_wrong_ledger_is_refused_and_kept(tmp_path):
    ledger = tmp_path / "count.ledger"
    qs.count(10, ledger=ledger)
    before = ledger.read_bytes()
    with pytest.raises(qs.LedgerError, match="n = 10"):
        qs.count(11, ledger=ledger)
    assert ledger.read_bytes() == before


def test_an_odd_total_is_refused(tmp_path):
    ledger = tmp_path / "4.ledger"
    qs.count(4, ledger=ledger)
    lines = (line.rsplit(" ", 1)[0] for line in ledger.read_text().splitlines())
    forged = (line.replace("4 1 2 ", "4 1 3 ") for line in lines)
    ledger.write_text("".join(f"{line} {zlib.crc32(line.encode()):08x}\n" for line in forged))
    for call in (lambda: qs.merge(ledger), lambda: qs.count(4, ledger=ledger)):
        with pytest.raises(qs.LedgerError, match="mirrored pairs"):
            call()


def test_a_missing_file_is_an_os_error(tmp_path):
    with pytest.raises(FileNotFoundError) as caught:
        qs.merge(tmp_path / "none.ledger")
    assert caught.value.filename == str(tmp_path / "none.ledger")


def test_an_estimate_is_near_and_repeats_from_its_seed():
    estimate = qs.estimate(14, samples=2000, seed=1)
    assert abs(estimate.solutions - PUBLISHED[14]) < 5 * estimate.standard_error
    drawn = qs.estimate(14, samples=100)
    assert qs.estimate(14, samples=100, seed=drawn.seed).solutions == drawn.solutions
    assert qs.estimate(14, seconds=0.05).core_seconds > 0


def test_an_audit_finds_a_forged_line_and_a_salvage_drops_it(tmp_path):
    ledger, new = tmp_path / "a.ledger", tmp_path / "new"
    qs.count(10, ledger=ledger)
    assert len(qs.audit(ledger, sample=3, seed=1).blocks) == 3
    assert qs.audit(ledger, sample=None, plan=1)
    with pytest.raises(ValueError, match="plan"):
        qs.audit(ledger, plan=2)
    with pytest.raises(TypeError, match="`kernel`"):
        qs.audit(ledger, kernel=0)

    *lines, last = ledger.read_text().splitlines()
    words = last.split()[:-1]
    words[2] = str(int(words[2]) + 2)
    forged = " ".join(words)
    ledger.write_text("\n".join([*lines, f"{forged} {zlib.crc32(forged.encode()):08x}", ""]))
    report = qs.audit(ledger, sample=None)
    (wrong,) = report.mismatches
    assert not report
    assert (wrong.ledger, wrong.recorded) == (ledger, wrong.recounted + 2)
    assert qs.salvage(ledger, new, drop_blocks=[wrong.block]).dropped == 1
    assert qs.count(10, ledger=new) == 724
