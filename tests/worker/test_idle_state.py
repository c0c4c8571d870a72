"""A tick does no work on state that nobody has touched. `benchmarks/idle.py` gives the times."""

import tracemalloc

import psutil
import pytest

from kit import FLAT, verb_mod
from landwright import Session, Setup

pytestmark = pytest.mark.usefixtures("cold_workers")


@pytest.mark.linux("a count of a process's bytes")
def test_untouched_state_is_neither_sent_nor_parsed_nor_hashed_again():
    hoard = verb_mod("hoard", "deed.state['all'] = list(range(33_000))")
    others = psutil.Process().children()
    with Session.new(**FLAT, setup=Setup(mods=[hoard], isolated=True)) as game:
        (worker,) = (one for one in psutil.Process().children() if one not in others)
        game.do("hoard:go", (5, 5))
        hashes, sent = {game.world_hash}, worker.io_counters().write_chars
        tracemalloc.start()
        try:
            for _ in range(10):
                game.wait(1)
                hashes.add(game.world_hash)
            _, peak = tracemalloc.get_traced_memory()
        finally:
            tracemalloc.stop()
        assert worker.io_counters().write_chars - sent < 10_000
        assert peak < 100_000
        assert (len(hashes), game.state("hoard")["all"][-1]) == (11, 32_999)
