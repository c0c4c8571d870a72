"""Whatever a reader is given, it finds the right result or refuses in words."""

import os
import random
from pathlib import Path

import pytest

from fuzzing.mutating import mutated
from fuzzing.targets import REFUSALS, TARGETS

CASES = 2 * int(os.environ.get("EXAMPLES", 25))


@pytest.mark.parametrize("target", TARGETS)
def test_seeded_edits_of_good_samples(target):
    samples, judge = TARGETS[target]()
    for sample in samples:
        judge(sample)
    chance, refused = random.Random(1), 0
    for _ in range(CASES):
        Path("last case").write_bytes(data := mutated(chance.choice(samples), chance))
        try:
            judge(data)
        except REFUSALS as refusal:
            refused += bool(str(refusal))
    assert refused or target == "journal"  # which gives back what came before the damage
