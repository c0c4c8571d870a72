"""`python bootstrap.py benchmark [PART...]`"""

import argparse
import importlib
import os
import tempfile
from contextlib import chdir
from pathlib import Path

PARTS = (
    "starting",
    "sculpting",
    "verbs",
    "long_game",
    "saving",
    "systems",
    "long_life",
    "living_island",
    "ecology",
    "large_map",
    "queries",
    "herd",
    "idle",
    "instruments",
    "large_state",
    "many_mods",
    "index_site",
    "heavy_art",
    "window",
    "panels",
    "lettering",
    "compat",
    "gate",
)

parser = argparse.ArgumentParser(prog="bootstrap.py benchmark")
parser.add_argument("parts", nargs="*", metavar="PART", help=f"any of {', '.join(PARTS)}")
for part in parser.parse_args().parts or PARTS:
    if part not in PARTS:
        parser.error(f"there is no part {part}. Choose from {', '.join(PARTS)}")
    module = importlib.import_module(f"benchmarks.{part}")
    print(f"\n{part}", flush=True)
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        os.environ["LANDWRIGHT_HOME"] = str(Path("home").absolute())
        module.main()
