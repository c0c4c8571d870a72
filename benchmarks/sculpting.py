"""Verifying an hour of sculpting, against a bare numpy loop, and among 100 other mods."""

from pathlib import Path

from benchmarks import floor
from benchmarks.measuring import best, landwright, save_of, show, timer


def main() -> None:
    import planted_faults  # type: ignore[import-not-found]

    work = floor.dabs(floor.HOUR)
    scripts = {"empty": floor.WORLD, "hour": floor.script(work)}
    saves = [save_of(name, script) for name, script in scripts.items()]
    lean = save_of("lean", scripts["hour"], "--lean")
    planted_faults.honest("mods", 100)
    landwright("mod", "install", *Path("mods").iterdir(), "--yes")
    saves += [save_of(f"crowded-{name}", script) for name, script in scripts.items()]
    timers = [timer("verify", save) for save in saves]
    bare, empty, hour, crowded_empty, crowded_hour, serial = best(
        lambda: floor.seconds(work), *timers, timer("verify", saves[1], "--jobs", 1)
    )
    net, crowded = hour - empty, crowded_hour - crowded_empty
    show("the bare loop", f"{bare / floor.HOUR * 1e6:.1f} µs a deed")
    for what, seconds, goal in ("verify", net, 2), ("with one job", serial - empty, 3):
        each = f"{seconds / floor.HOUR * 1e6:.1f} µs a deed, {seconds / bare:.2f} times that"
        show(f"{what}, net of start-up", each, f"{goal} times")
    show("the file", f"{saves[1].stat().st_size / 1e6:.1f} MB", "11 MB")
    show("lean", f"{lean.stat().st_size / floor.HOUR:.1f} bytes a deed", "24")
    show("with 100 other mods, net of start-up", f"{crowded / net - 1:+.0%}", "+10%")
    show("the start-up with them", f"{crowded_empty:.2f} s, against {empty:.2f} s")
