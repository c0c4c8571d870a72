"""The things that the lab changes, one at a time, and what a difference under each one means."""

from collections.abc import Mapping
from dataclasses import dataclass, field

import numpy as np

_SIMD = np.show_config("dicts").get("SIMD Extensions", {}).get("found", [])


@dataclass(frozen=True, eq=False)
class Variation:
    kind: str
    """The subject knows it by this, and it is the kind of its findings."""
    when: str = ""
    cause: str = ""
    fix: str = ""
    variables: Mapping[str, str] = field(default_factory=dict)


BASELINE = Variation("baseline")
OVERFLOW = Variation("overflow")

_KEEP_STATE = "Keep all memory in `state`, and take all chance from `rng`"


_HASH_SEEDS = [
    Variation(
        "hash_seed",
        "under another hash seed",
        "it loops over a set of strings, or uses `hash()`",
        "Loop over `sorted(...)`, a list or a dict",
        {"PYTHONHASHSEED": str(seed)},
    )
    for seed in range(1, 7)
]

MORE_HASH_SEEDS = _HASH_SEEDS[2:]
"""For code that has sets, since two strings keep their order under every second seed."""

VARIATIONS = [
    Variation(
        "chance",
        "in a second process that is just like the first",
        "it takes chance from elsewhere, such as `random`, `np.random`, `np.empty` or a file",
        "Draw from `rng`",
    ),
    *_HASH_SEEDS,
    Variation(
        "cpu",
        "on a CPU without SIMD",
        "it uses float functions or an unstable sort, whose bits differ by CPU",
        "Use the SDK's integer maths, and sort with kind='stable'",
        {"NPY_DISABLE_CPU_FEATURES": " ".join(_SIMD)},
    ),
    Variation("clock", "at another time", "it reads the clock", "Use `tick`"),
    Variation(
        "working_folder",
        "in another working folder",
        "it opens a file by a relative path, or reads the folder's name",
        "Read the mod's files with `mod.read(path)`",
    ),
    Variation(
        "preview",
        "after previews of its cost, and readouts",
        "a cost, modifier or readout changes something that real deeds use, such as a shared "
        "stream of chance",
        f"Those must only look. {_KEEP_STATE}",
    ),
    Variation(
        "hidden_state",
        "after a save and resume",
        "it keeps memory at module level or in an object, which a save does not hold",
        _KEEP_STATE,
    ),
    Variation(
        "rollback",
        "after deeds that were previewed or refused",
        "it keeps memory outside `state`, which is not rolled back with a deed",
        _KEEP_STATE,
    ),
]
"""If several differ, the earliest is the likeliest cause."""

MIXTURES = [
    Variation(
        "mixed", variables={"PYTHONHASHSEED": "1", "NPY_DISABLE_CPU_FEATURES": " ".join(_SIMD)}
    ),
    _HASH_SEEDS[1],
]
"""For many mods at once, where it is enough to learn that something differs."""
