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
    bare, empty, hour, crowded_empty, crowded_hour = best(
        lambda: floor.seconds(work), *(timer("verify", save) for save in saves)
    )
    net, crowded = hour - empty, crowded_hour - crowded_empty
    show("the bare loop", f"{bare / floor.HOUR * 1e6:.1f} µs a deed")
    each = f"{net / floor.HOUR * 1e6:.1f} µs a deed, {net / bare:.2f} times that"
    show("verify, net of start-up", each, "3 times")
    show("lean", f"{lean.stat().st_size / floor.HOUR:.1f} bytes a deed", "24")
    show("with 100 other mods, net of start-up", f"{crowded / net - 1:+.0%}", "+10%")
    show("the start-up with them", f"{crowded_empty:.2f} s, against {empty:.2f} s")
