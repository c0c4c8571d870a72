"""`mod list` and resolving, with 500 mods installed. Run it with the project's Python."""

import os
import random
import subprocess
import sys
import tempfile
import time
from pathlib import Path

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


def seconds(*arguments: object) -> float:
    began = time.perf_counter()
    command = [sys.executable, "-m", "landwright", *map(str, arguments)]
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
    return time.perf_counter() - began


def main() -> None:
    rng = random.Random(1)
    with tempfile.TemporaryDirectory() as name:
        folder, mark = Path(name), Path(name, "imported")
        os.environ["LANDWRIGHT_HOME"] = str(folder / "home")
        empty = min(seconds("mod", "list") for _ in range(5))
        needs = [rng.sample(range(n), min(n, 3)) for n in range(COUNT + 1)]
        mods = [write(folder, n, "1.0", needs[n], mark) for n in range(COUNT + 1)]
        print(
            f"installing {COUNT} mods at once: {seconds('mod', 'install', *mods[:-1], '-y'):.2f} s"
        )
        print(f"mod list, with only the bundled mods: {empty:.2f} s")
        commands: dict[str, list[object]] = {
            "mod list": ["mod", "list"],
            "resolving one more": ["mod", "install", mods[-1], "--dry-run"],
            "resolving an update of all": ["mod", "update", "--dry-run"],
        }
        for label, arguments in commands.items():
            best = min(seconds(*arguments) for _ in range(5))
            print(f"{label}: {best:.2f} s, {best / empty:.1f} times that")
        print(f"mods imported: {'SOME' if mark.exists() else 'none'}")


if __name__ == "__main__":
    main()
