"""Five hours of a living world: verifying on every core, and the first seek or rewind."""

import sys
from pathlib import Path

from benchmarks.measuring import best, command, peak_megabytes, seconds_of, show, timer
from benchmarks.systems import living_world
from landwright.replay import reader

SEEKING = """
import sys
from pathlib import Path
from landwright import Setup
from landwright.saves.playback import Playback
Playback(Path("five.lw"), Setup(isolated=True)).seek(int(sys.argv[1]))
"""


def main() -> None:
    living_world("five.lw", 5)
    with reader.opened(Path("five.lw")) as file:
        ends = [*(one.tick for one in file.keyframes()), file.envelope.summary.ticks]
    show("the file", f"{Path('five.lw').stat().st_size / 1e6:.1f} MB, {len(ends) - 1} keyframes")
    serial, shared = best(
        timer("verify", "five.lw", "--jobs", 1), timer("verify", "five.lw"), rounds=1
    )
    show("verify", f"{shared:.1f} s, {serial / shared:.2f} times as fast as one job", "1.7 times")
    # The tick just before a keyframe is the farthest from the one before.
    rewind = command("rewind", "five.lw", "-o", "early.lw", "--overwrite", "--tick")
    times = {tick - 1: seconds_of([*rewind, str(tick - 1)]) for tick in [*ends, ends[-1] + 1]}
    worst = str(max(times, key=times.__getitem__))
    for what, line in ("rewind", rewind), ("seek", [sys.executable, "-c", SEEKING]):
        seconds, megabytes = seconds_of([*line, worst]), peak_megabytes([*line, worst])
        figure = (
            f"{seconds:.1f} s, 1/{serial / seconds:.0f} of one job's verify, {megabytes:.0f} MB"
        )
        show(f"the slowest first {what}", figure, "1/12, 300 MB")
