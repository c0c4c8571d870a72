"""`verify` with several jobs says what it says with one."""

import json

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from kit import error, forge, install, landwright, on_lines, report
from landwright import InvalidInput, LandwrightError, Setup, verify
from long_games import ants, saved

FEWER = settings(max_examples=settings.default.max_examples // 3)


def outcome(path, setup, jobs):
    try:
        return verify(path, setup, jobs).summary
    except LandwrightError as problem:
        return problem.kind, str(problem), problem.details


def test_each_job_has_a_worker_and_no_tick_is_played_twice():
    install(ants("if work.tick % 1200 == 4: print('tick', work.tick)", top="print('loaded')\n"))
    *_, last = hashes = saved(3)
    for jobs, workers in (1, 1), (2, 2), (50, 4):
        result = landwright("verify", "game.lw", "--jobs", jobs, "--timings")
        assert hashes[last][:12] in result.stdout
        assert 2 * (jobs > 1) <= result.stderr.count("loaded") <= workers
        assert sorted(
            int(line.split()[-1]) for line in result.stderr.splitlines() if "tick" in line
        ) == [4, 1204, 2404]
    timings = report("verify", "game.lw", "--jobs", 3, "--timings")["timings"]
    assert '"ticks": 900' in json.dumps(timings)


def test_a_wrong_number_of_jobs_is_refused():
    assert "--jobs" in error("verify", "game.lw", "--jobs", 0, status=2)["message"]
    with pytest.raises(InvalidInput, match="'jobs' must be a whole number from 1"):
        verify("game.lw", jobs="all")


EDITS = {
    "none": lambda lines, n: None,
    "drop": lambda lines, n: lines.pop(n),
    "repeat": lambda lines, n: lines.insert(n, lines[n]),
    "swap": lambda lines, n: lines.insert(n, lines.pop(n - 1)),
    "later": lambda lines, n: lines[n].update(tick=lines[n]["tick"] + 1200),
    "stale": lambda lines, n: lines.insert(n, lines[1]),
    "other": lambda lines, n: lines[n].update(
        {"digest": "0" * 8} if "digest" in lines[n] else {"targets": [[5, 5]]}
    ),
}


@pytest.fixture
def setup():
    saved(2, setup := Setup(mods=[ants()], isolated=True))
    return setup


@FEWER
@given(
    st.sampled_from(["timeline.jsonl", "inputs.jsonl"]),
    st.lists(st.tuples(st.sampled_from(list(EDITS)), st.integers(1, 700)), min_size=1, max_size=2),
)
@example("timeline.jsonl", [("none", 1)])
@example("timeline.jsonl", [("other", 500), ("other", 20)])
@example("inputs.jsonl", [("other", 4)])
@example("inputs.jsonl", [("stale", 4)])
def test_any_forged_log_gets_the_same_verdict(setup, part, edits):
    def edit(lines):
        for name, place in edits:
            EDITS[name](lines, place % (len(lines) - 1))

    forge("game.lw", on_lines(part, edit))
    alone = outcome("forged.lw", setup, 1)
    assert outcome("forged.lw", setup, 3) == alone
    if len(edits) == 1 and (part, edits[0][0]) != ("inputs.jsonl", "other"):  # idle input may aim
        assert isinstance(alone, tuple) == (edits[0][0] != "none")


def test_lines_that_lie_between_two_legs_are_noticed(setup):
    def repeat_a_checkpoint(lines):
        place = next(n for n, one in enumerate(lines) if "world" in one and one["tick"] == 1200)
        lines[place:place] = lines[place], lines[1]

    forge("game.lw", on_lines("timeline.jsonl", repeat_a_checkpoint))
    assert outcome("forged.lw", setup, 3) == outcome("forged.lw", setup, 1)
    assert outcome("forged.lw", setup, 3)[0] == "divergence"


def test_a_mod_that_hangs_in_a_later_leg_ends_with_the_time_limit(monkeypatch):
    monkeypatch.setenv("LANDWRIGHT_TIMEOUT", "600")
    install(ants("while work.tick == 1204 and 'worker' in sys.argv[0]: pass", top="import sys\n"))
    saved(2)
    assert (
        "within 2.0 s"
        in error("verify", "game.lw", "--jobs", 3, "--timeout", 2, status=1, timeout=30)["message"]
    )
