"""`compat` on 200 mods with planted faults, and `bisect` on 100."""

import json
import os
import subprocess
import sys
import time
from pathlib import Path
from typing import Any

from benchmarks.measuring import command

# isort: split
import planted_faults  # type: ignore[import-not-found]

COUNT = 200


def landwright(*arguments: object) -> tuple[Any, float]:
    began = time.perf_counter()
    output = subprocess.run(
        command(*arguments, "--json", "--yes"), stdout=subprocess.PIPE, check=False
    ).stdout
    return json.loads(output), time.perf_counter() - began


def compat() -> bool:
    due = planted_faults.plant("mods", *planted_faults.FAULTS)
    honest = planted_faults.honest("mods", COUNT - sum(len(mods) for _, mods in due))
    right = True
    for label in ("first", "after one mod changed"):
        report, seconds = landwright("compat", "mods", "--report", "report", "--overwrite")
        found = planted_faults.named(report["findings"])
        print(
            f"compat on {len(report['mods'])} mods, {label}: {seconds:.0f} s, "
            f"{report['jobs']['ran']} jobs; {len(found & due)} of {len(due)} faults named, "
            f"{len(found - due)} other findings"
        )
        for kind, mods in found ^ due:
            print(f"  {'missed' if (kind, mods) in due else 'unexpected'}: {kind} {sorted(mods)}")
        right &= found == due
        planted_faults.write("mods", honest[0], "height += deed.taper(77)")
    return right


def bisect() -> bool:
    right = True
    for name, verb in (
        ("fault alone", "raiser"),
        ("fault in a pair", "pair_b"),
        ("fault in a triple", "trio_c"),
    ):
        os.environ["LANDWRIGHT_HOME"] = str(Path(verb, "home").absolute())
        ((_, due),) = planted_faults.plant(folder := Path(verb, "mods"), name)
        ids = planted_faults.honest(folder, 100 - len(due))
        landwright("mod", "install", *folder.iterdir())
        steps = (f'[[step]]\nverb = "{one}_go"\nat = [30, 30]\n' for one in (*ids, verb))
        Path(f"{verb}.toml").write_text("size = 64\ncreative = true\n" + "".join(steps))
        report, seconds = landwright("bisect", f"{verb}.toml")
        print(
            f"bisect among 100 mods: {report['culprits']} in {report['runs']} runs, then "
            f"{report['deeds']} of {len(ids) + 1} deeds in {report['deed_runs']}; {seconds:.0f} s"
        )
        right &= {*report["culprits"]} == due
    return right


def main() -> None:
    if not all([compat(), bisect()]):
        sys.exit("The wrong mods were named.")
