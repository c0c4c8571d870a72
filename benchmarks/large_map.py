"""The memory of a 4096² world with six mods and one eruption."""

from pathlib import Path

from benchmarks.measuring import landwright, megabytes, show

MODS = "volcano", "rain", "forest", "rivers", "night_siege", "craters"
ERUPTION = 'seed = 1\nsize = 4096\ncreative = true\n[[step]]\nverb = "erupt"\nat = [2048, 2048]\n'
SCULPTING = '[[step]]\nverb = "raise"\nat = [900, 900]\nradius = 1\nrepeat = 30000\n'


def main() -> None:
    landwright("mod", "install", *MODS, "--yes")
    for what, more in (
        ("a day", "[[step]]\nwait = 4800\n"),
        ("sculpting, with keyframes", SCULPTING),
    ):
        Path("game.toml").write_text(ERUPTION + more)
        peaks = {"run": megabytes("run", "game.toml", "-o", "game.lw", "--overwrite")}
        peaks |= {
            f"--jobs {jobs}": megabytes("verify", "game.lw", "--jobs", jobs) for jobs in (1, 64)
        }
        peaks["the file"] = Path("game.lw").stat().st_size / 1e6
        show(what, ", ".join(f"{name} {mb:.0f} MB" for name, mb in peaks.items()), "1,000 MB")
