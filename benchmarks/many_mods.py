"""`mod list` and resolving, with 500 mods installed."""

import random
from pathlib import Path

from benchmarks.measuring import best, landwright, show, timer

COUNT = 500
CODE = "open({mark!r}, 'w').close()\n" + "# a line of the mod's code, of an ordinary length\n" * 100


def write(folder: Path, number: int, version: str, needs: list[int], mark: Path) -> Path:
    mod = folder / f"m{number}-{version}"
    (mod / "data").mkdir(parents=True)
    requires = "".join(f'm{other} = ">=1.0,<3"\n' for other in needs)
    (mod / "mod.toml").write_text(
        f'id = "m{number}"\nversion = "{version}"\napi = 1\ndescription = "Mod {number}."\n'
        f'[requires]\ncore_verbs = ">=1.0,<2"\n{requires}'
    )
    (mod / "plugin.py").write_text(CODE.format(mark=str(mark)))
    (mod / "data" / "table.json").write_text(str(list(range(number, number + 1000))))
    return mod


def main() -> None:
    rng, mark = random.Random(1), Path("imported").absolute()
    (empty,) = best(timer("mod", "list"))
    needs = [rng.sample(range(n), min(n, 3)) for n in range(COUNT + 1)]
    *mods, last = (write(Path(), n, "1.0", needs[n], mark) for n in range(COUNT + 1))
    show(f"installing {COUNT} mods at once", f"{landwright('mod', 'install', *mods, '-y'):.2f} s")
    show("mod list, with only the bundled mods", f"{empty:.2f} s")
    timers = {
        "mod list": timer("mod", "list"),
        "resolving one more": timer("mod", "install", last.absolute(), "--dry-run"),
        "resolving an update of all": timer("mod", "update", "--dry-run"),
    }
    for label, seconds in zip(timers, best(*timers.values()), strict=True):
        show(label, f"{seconds:.2f} s, {seconds / empty:.1f} times that", "1 s")
    show("mods imported", "SOME" if mark.exists() else "none")
