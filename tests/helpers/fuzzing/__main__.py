"""From tests/helpers: `python -m fuzzing TARGET [libFuzzer's flags]`. It needs atheris."""

import os
import random
import sys
import tempfile
from contextlib import suppress
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["landwright", "landwright_sdk", "tomllib", "zipfile"]):
    from fuzzing.mutating import mutated
    from fuzzing.targets import REFUSALS, TARGETS


def mutate(data, most, seed):
    return mutated(data, random.Random(seed))[:most] if seed % 3 else atheris.Mutate(data, most)


def attempt(data):
    with suppress(*REFUSALS):
        judge(data)


if len(sys.argv) < 2 or sys.argv[1] not in TARGETS:
    sys.exit(f"Name a target: {', '.join(TARGETS)}")
findings = f"-artifact_prefix={Path.cwd()}/{sys.argv[1]}-"
os.chdir(tempfile.mkdtemp(prefix="landwright-fuzzing-"))
os.environ["LANDWRIGHT_HOME"] = str(Path("home").absolute())
samples, judge = TARGETS[sys.argv[1]]()
if sys.argv[1] == "dice":  # a plugin is not imported by name
    atheris.instrument_all()
Path("corpus").mkdir()
for number, sample in enumerate(samples):
    Path("corpus", str(number)).write_bytes(sample)
flags = ["-timeout=20", "-max_len=40000", findings, *sys.argv[2:], "corpus"]
atheris.Setup([sys.argv[0], *flags], attempt, custom_mutator=mutate)
atheris.Fuzz()
