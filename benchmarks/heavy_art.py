"""What 100 MB of art in a mod adds to `verify`, `mod list`, saving and a hot reload."""

import operator
import os
import random
import shutil
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from statistics import median

from benchmarks.measuring import landwright, megabytes, save_of, show
from landwright import Session, Setup
from landwright.game.hot_reload import child_of

# isort: split
from kit import verb_mod  # type: ignore[import-not-found]

BYTES = 10**8
COUNTS = 4, 1000
ROUNDS = 15
GOAL = "1.2"


def write(folder: Path, count: int) -> None:
    rng = random.Random(1)
    art = {f"art/{n // 50}/{n}.png": rng.randbytes(BYTES // count) for n in range(count)}
    verb_mod("heavy", "height += 1", files=art, folder=folder)


@contextmanager
def at_home(name: str) -> Iterator[Path]:
    os.environ["LANDWRIGHT_HOME"] = str(home := Path(f"{name}-home").absolute())
    yield home


def prepare(count: int, link: bool) -> str:
    """A home with the mod, and a save of the same name."""
    with at_home(name := f"{'carried' if link else 'installed'}-{count}"):
        landwright("mod", "install", f"mod-{count}", "--yes", *["--link"] * link)
        save_of(name, 'seed = 1\n[[step]]\nverb = "heavy:go"\nat = [9, 9]')
    return name


def running(command: str, cold: bool, measure: Callable[..., float], name: str) -> float:
    with at_home(name) as home:
        if cold:
            shutil.rmtree(home / "cache", ignore_errors=True)
        return measure(*command.split(), *[f"{name}.lw"] * (command == "verify"))


def by_turns(measures: list[Callable[[], float]], rounds: int) -> list[float]:
    """The first one's median, and then each other's median ratio to it within a round."""
    plain, *others = zip(*([one() for one in measures] for _ in range(rounds)), strict=True)
    return [median(plain), *(median(map(operator.truediv, one, plain)) for one in others)]


def compare(label: str, run: Callable[..., float], names: list[str], goal: str = "") -> None:
    seconds, *slower = by_turns([partial(run, landwright, name) for name in names], ROUNDS)
    peak, *larger = by_turns([partial(run, megabytes, name) for name in names], 3)
    show(f"{label}, with no art", f"{seconds:.2f} s and {peak:.0f} MB")
    for count, long, large in zip(COUNTS, slower, larger, strict=True):
        show(f"  with {count:,} files", f"{long:.2f} times as long, {large:.2f} the memory", goal)


def timed(work: Callable[[], object]) -> float:
    began = time.perf_counter()
    work()
    return time.perf_counter() - began


def playing(count: int) -> list[float]:
    """The seconds to start a game, save it twice, copy that save, and reload its mod twice."""
    setup, games = Setup(mods=[folder := Path(f"mod-{count}")], isolated=True), list[Session]()

    def reload(amount: int) -> None:
        verb_mod("heavy", f"height += {amount}", folder=folder)
        games.append(child_of(games[-1], setup.for_new_world(), setup))

    def copy() -> None:
        with Path("1.lw").open("rb") as old, Path("copy.lw").open("wb") as new:
            shutil.copyfileobj(old, new, 2**20)
            os.fsync(new.fileno())

    verb_mod("heavy", "height += 1", folder=folder)
    times = [timed(lambda: games.append(Session.new(seed=1, setup=setup)))]
    times += [timed(partial(games[0].save, f"{n}.lw", overwrite=True)) for n in (1, 2)]
    times += [timed(copy), *(timed(partial(reload, amount)) for amount in (2, 3))]
    for game in games:
        game.close()
    return times


def main() -> None:
    for count in (0, *COUNTS):
        write(Path(f"mod-{count}"), count)
    for link in (False, True):
        names = [prepare(count, link) for count in (0, *COUNTS)]
        how = "linked, and carried" if link else "installed"
        for command in ("mod list", "verify"):
            compare(f"{command}, {how}", partial(running, command, False), names, GOAL)
            compare("the same with an empty cache", partial(running, command, True), names)
    with at_home("playing"):
        rounds = [[playing(count) for count in (0, *COUNTS)] for _ in range(3)]
    for count, times in zip((0, *COUNTS), zip(*rounds, strict=True), strict=True):
        start, first, second, copy, *reloads = map(min, zip(*times, strict=True))
        show(f"a game that carries {count:,} files of art", f"starts in {start:.2f} s")
        show("  first and second save", f"{first:.2f} s and {second:.2f} s; a copy {copy:.2f} s")
        show("  first and second reload", " and ".join(f"{one:.2f} s" for one in reloads))
