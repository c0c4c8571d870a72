"""The checks that every machine gets. Each returns what it found, or raises Failure."""

import json
import os
import shutil
import subprocess
import sys
import zipfile
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from PIL import Image

from release.machine import Failure, Machine, Word, require

TESTS = (
    "tests/base",
    "tests/engine/test_golden_hashes.py",
    "tests/mods/test_long_paths.py",
    "tests/mods/test_mod_hash.py",
    "tests/sdk",
    "tests/worker/test_audit_hook.py",
    "tests/replay/test_released_files.py::test_a_golden_home_keeps_all_that_the_player_put_there",
)
"""Those that depend most on the system or the CPU. All the tests would take hours."""


def sample(machine: Machine) -> str:
    """The README's first command, with no display."""
    (picture := machine.project / "sample" / "hill.png").unlink(missing_ok=True)
    printed = machine.run(machine.system_python, "bootstrap.py", "play", SSH_CONNECTION="none")
    require("comes back bit for bit" in printed, f"The sample was not verified:\n{printed}")
    with Image.open(picture) as image:
        require(image.getcolors(10_000) is None, f"{picture} is no shaded map.")
    return "sculpted, verified and drawn"


def suite(machine: Machine, arguments: Sequence[str]) -> str:
    """The README's second command."""
    printed = machine.run(machine.system_python, "bootstrap.py", "test", "-q", *arguments)
    require(" passed" in (summary := printed.splitlines()[-1]), f"No test ran:\n{printed}")
    return summary


def saves(machine: Machine) -> str:
    wanted = {
        folder / name: summary["world_hash"]
        for folder in sorted(machine.project.glob("tests/golden/format-*"))
        for name, summary in json.loads((folder / "expected.json").read_bytes())["saves"].items()
    }
    require(wanted, "There are no golden saves.")
    found = machine.run(machine.python, "-m", "release.world_hashes", *wanted).split()
    for (save, world_hash), theirs in zip(wanted.items(), found, strict=True):
        require(theirs == world_hash, f"{save} gives {theirs}, and not {world_hash}.")
    largest = max(wanted, key=os.path.getsize)  # the command shares this one among workers
    theirs = landwright(machine, "verify", largest, "--jobs", "2")["world_hash"]
    require(theirs == wanted[largest], f"In workers, {largest} gives {theirs}.")
    counts = Counter(save.parent.name for save in wanted)
    return ", ".join(f"{count} of {folder}" for folder, count in counts.items())


def installing(machine: Machine) -> str:
    """A new mod is checked, packed, installed from its zip, and removed."""
    folder, packed = machine.home / "geysers", machine.home / "geysers.zip"
    landwright(machine, "mod", "new", folder)
    landwright(machine, "mod", "check", folder)
    landwright(machine, "mod", "pack", folder, "-o", packed)
    landwright(machine, "mod", "install", packed, "volcano", "--yes")
    require({"geysers", "volcano"} <= _mods(machine), "A mod was not installed.")
    landwright(machine, "mod", "remove", "geysers", "--yes")
    require(not list(machine.home.glob("store/*geysers*")), "A mod was not removed.")
    return "new, check, pack, install and remove"


def island(machine: Machine) -> str:
    """The same script gives the same timeline, and so the same hashes, as on this computer."""
    script = machine.project / "release" / "island.toml"
    theirs, ours = machine.home / "theirs.lw", machine.home / "ours.lw"
    landwright(machine, "mod", "install", "living_island", "--yes")
    made = landwright(machine, "run", script, "-o", theirs)
    on_host(machine, "mod", "install", "living_island", "--yes")
    wanted = on_host(machine, "run", script, "-o", ours)
    for key in ("composition", "world_hash"):
        require(made[key] == wanted[key], f"Its {key} is {made[key]}, and here {wanted[key]}.")
    require(_timeline(theirs) == _timeline(ours), f"See `landwright diff {ours} {theirs}`.")
    return f"{made['ticks']:,} ticks give {made['world_hash'][:16]}, as here"


def landwright(machine: Machine, *words: Word) -> Any:
    return json.loads(machine.run(machine.python, "-P", "-m", "landwright", *words, "--json"))


def on_host(machine: Machine, *words: Word) -> Any:
    """Run the machine's copy of the project on this computer's Python, with a home of its own."""
    path = os.pathsep.join(str(machine.project / one) for one in ("platform", "sdk"))
    result = subprocess.run(
        [sys.executable, "-P", "-m", "landwright", *words, "--json"],
        capture_output=True,
        text=True,
        env=os.environ | {"PYTHONPATH": path, "LANDWRIGHT_HOME": str(machine.home / "host")},
    )
    if result.returncode:
        raise Failure(f"On this computer, {words} failed:\n{result.stdout}{result.stderr}")
    return json.loads(result.stdout)


def empty_home(machine: Machine) -> None:
    shutil.rmtree(machine.home, ignore_errors=True)
    machine.home.mkdir()


def _mods(machine: Machine) -> set[str]:
    return {mod["id"] for mod in landwright(machine, "mod", "list")["mods"]}


def _timeline(save: Path) -> bytes:
    with zipfile.ZipFile(save) as file:
        return file.read("timeline.jsonl")
