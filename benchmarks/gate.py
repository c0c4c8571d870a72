"""`--deep` on ordinary mods, and `index check` of one submission to an index of 500."""

import sys
from pathlib import Path

from benchmarks.compat import landwright
from landwright.community import review
from landwright.community.repository import Repository
from landwright.community.submissions import zip_name
from landwright.lab.compat.gate import Judgement
from landwright.mods.content import archive
from landwright.mods.content.mod import Mod
from landwright.mods.measured import Measured
from landwright.mods.store import shipped
from landwright.mods.trust import authorship
from landwright.mods.trust.minisign import SecretKey
from landwright.version import VERSION

# isort: split
import planted_faults  # type: ignore[import-not-found]

ORDINARY = "craters", "rain", "rivers", "volcano", "forest"
COUNT = 500


def ordinary_mods() -> bool:
    right = True
    for name in ORDINARY:
        _, usual_s = landwright("mod", "check", folder := shipped("examples") / name)
        report, seconds = landwright("mod", "check", folder, "--deep")
        tried = report["mods"][0]["deep"]
        print(
            f"mod check --deep on {name}: {seconds:.0f} s, {seconds / usual_s:.1f} times the usual "
            f"check; {tried['deeds']:,} deeds, {tried['days']} days, {tried['tests']} tests"
        )
        right &= all(one["severity"] != "error" for one in report["findings"])
    return right


def submissions() -> bool:
    """The 500 are taken in unjudged, so the first submission also fills the cache."""
    landwright("key", "new")
    landwright("index", "init", "isle")
    repository, key = Repository.at(Path("isle")), SecretKey.new()
    *published, first, second = planted_faults.honest("mods", COUNT + 2)
    for name in published:
        data = archive.pack(
            authorship.signed(mod := Mod.read(Path("mods", name)), key).content.packed
        )
        (path := repository.submissions / zip_name(mod)).write_bytes(data)
        Path(f"{path}.minisig").write_text(key.sign(data))
    passed = Judgement([], Measured("passed", 0, VERSION))
    review.check(repository, lambda mods: {mod.hash: passed for mod in mods}, print)
    landwright("index", "accept", "isle")
    right = True
    for cache, name in ("cold", first), ("warm", second):
        landwright("mod", "publish", Path("mods", name), "--to", "isle")
        report, seconds = landwright("index", "check", "isle")
        print(f"index check of one submission among {COUNT} mods, {cache} cache: {seconds:.0f} s")
        right &= [one["passed"] for one in report["submissions"]] == [True]
        landwright("index", "accept", "isle")
    return right


def main() -> None:
    if not all([ordinary_mods(), submissions()]):
        sys.exit("An honest mod failed.")
