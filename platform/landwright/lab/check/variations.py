"""The conditions that `mod check` varies, one at a time, and what a difference means in each."""

from collections.abc import Mapping
from dataclasses import dataclass, field

import numpy as np

_SIMD = np.show_config("dicts").get("SIMD Extensions", {}).get("found", [])


@dataclass(frozen=True, eq=False)
class Variation:
    kind: str
    """The name that the lab's worker knows it by, which is also the kind of its findings."""
    when: str = ""
    cause: str = ""
    fix: str = ""
    """`when`, `cause` and `fix` are phrases for a finding's message."""
    variables: Mapping[str, str] = field(default_factory=dict)
    """Environment variables for the worker."""


BASELINE = Variation("baseline")
OVERFLOW = Variation("overflow")

_KEEP_STATE = "Keep all data in `state`, and take all random numbers from `rng`"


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
"""Used only for code that has sets. Two strings keep their order under half of all seeds."""

HIDDEN_STATE = Variation(
    "hidden_state",
    "after a save and resume",
    "it keeps data in a global or in an object, which a save does not hold",
    _KEEP_STATE,
)

WORKING_FOLDER = Variation(
    "working_folder",
    "in another working folder",
    "it opens a file by a relative path, or reads the folder's name",
    "Read the mod's files with `mod.read(path)`",
)

PREVIEW = Variation(
    "preview",
    "after its cost was previewed, and readouts and panels were read",
    "a cost, lock, modifier, readout or panel changes something that real deeds use, such as a "
    "shared random stream",
    f"Those must have no side effects. {_KEEP_STATE}",
)

VARIATIONS = [
    Variation(
        "chance",
        "in a second, identical process",
        "it gets random values from outside the world, such as `random`, `np.random`, `np.empty` "
        "or a file",
        "Take random numbers from `rng`",
    ),
    *_HASH_SEEDS,
    Variation(
        "cpu",
        "on a CPU without SIMD",
        "it uses float functions or an unstable sort, whose results differ between CPUs",
        "Use the SDK's integer maths, and sort with kind='stable'",
        {"NPY_DISABLE_CPU_FEATURES": " ".join(_SIMD)},
    ),
    Variation("clock", "when the clock shows another time", "it reads the clock", "Use `tick`"),
    WORKING_FOLDER,
    PREVIEW,
    HIDDEN_STATE,
    Variation(
        "rollback",
        "after deeds that were previewed or refused",
        "it keeps data outside `state`, which is not rolled back with a deed",
        _KEEP_STATE,
    ),
]
"""If the result differs under several, the first in this list is the likeliest cause."""

MIXTURES = [
    Variation(
        "mixed", variables={"PYTHONHASHSEED": "1", "NPY_DISABLE_CPU_FEATURES": " ".join(_SIMD)}
    ),
    _HASH_SEEDS[1],
]
"""A cheaper set, for learning only that something differs."""
