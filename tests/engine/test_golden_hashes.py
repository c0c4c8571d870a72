"""Stored worlds depend on these values. If one changes, they no longer come back."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
from numpy._core._multiarray_umath import __cpu_dispatch__

from kit import ROOT, report

GOLDEN = {
    "island": ["543852ded8758c3e", "924cafcfb226e76c", "2c3875524be0b8c4"],
    "odd island": ["c57910bac7182392", "f9ada4ecf2c6a875", "9c6b797ae5658e82"],
    "large island": ["ba454e779f6cb6ad", "c2ac0a0bf71430f9", "7f5572906164d45c"],
    "flat": ["8c2a6b6e2838ade2", "dfcd22fc45bc58a8", "15519bcbc66c23b2"],
    "wishes": [
        "8d52235f4ce95ab3",
        [163, 147, 982],
        [160, 144, 98],
        [160, 200, 760],
        [158, 300, 722],
        [156, 400, 510],
        [155, 500, 453],
    ],
    "draws": "c2f5c961cc7f9155",
    "scale": "1d38e6b5f667859c",
    "ease": "07b5a2481cda757d",
    "blur": "6482ac638dbd6276",
    "curve": "45a3d378e90a12f1",
    "sqrt": "5fda51c217a32ced",
    "sin and cos": "4d820d3de92060ff",
    "slope": "813b1bfbdf96b911",
    "neighbours": "971eb4a55a424927",
    "distance": "c628d6e4624ff9f7",
    "trace": "d71c3ac1af9d28cc",
    "inside": "50de581689657b4b",
    "nearest": "318cb9d2f6493840",
    "count_near": "1f482f69aaec8e32",
    "centre_near": "d16a7822032c6fac",
    "steering": "4d51a06c807daa0e",
    "flow": "28f62bd03bb58d83",
    "coarse flow": "9209d85243e55d5e",
    "follow": "43b15313e089246a",
    "rules for mods": [
        "676e2810a0e553ac",
        "bac56762",
        "dd8a9b5d",
        "43d8ac79",
        "50a5778e",
        "96a6a4f4",
    ],
    "noise": "e66a5f2a47bd00fd",
}
HILL = "eeadd1b9e868404c16887752d88ce59ba35171c6fff5de74b2cd8f432bf48add"

MACHINES = {
    "hash seed 1": {"PYTHONHASHSEED": "1"},
    "hash seed 4242, optimised": {"PYTHONHASHSEED": "4242", "PYTHONOPTIMIZE": "2"},
    "no SIMD": {"NPY_DISABLE_CPU_FEATURES": " ".join(__cpu_dispatch__)},
}


@pytest.fixture(params=MACHINES)
def machine(request):
    return {**os.environ, **MACHINES[request.param]}


def test_worlds_and_maths_in_the_callers_process(machine):
    probe = Path(__file__).parents[1] / "helpers" / "golden_probe.py"
    assert json.loads(subprocess.check_output([sys.executable, probe], env=machine)) == GOLDEN


def test_the_sample_world_in_a_worker_verifies_on_another_machine(machine):
    made = report("run", ROOT / "examples" / "hill.toml", "-o", "hill.lw", env=machine)
    assert (made["world_hash"], made["deeds"], made["refused"]) == (HILL, 40, [])
    assert report("verify", "hill.lw")["world_hash"] == HILL


def test_simd_really_is_off_on_that_machine():
    code = (
        "from numpy._core._multiarray_umath import __cpu_dispatch__ as d, __cpu_features__ as f;"
        "print(len(d) > 0, any(f[name] for name in d))"
    )
    env = {**os.environ, **MACHINES["no SIMD"]}
    assert subprocess.check_output([sys.executable, "-c", code], env=env).split() == [
        b"True",
        b"False",
    ]
