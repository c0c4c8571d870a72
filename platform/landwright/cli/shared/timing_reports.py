"""Describes timings, as JSON and as lines of text. It is slow to import: do so late."""

from typing import Any

from landwright.engine.catalog import Catalog, mod_of
from landwright.engine.loading.nouns import noun_of, parts_of
from landwright.engine.timer import Timings


def timings_json(timings: Timings, catalog: Catalog) -> dict[str, Any]:
    return {
        "seconds": timings.seconds,
        "engine": timings.engine_seconds,
        "mods": [{"mod": mod, "seconds": seconds} for mod, seconds in timings.slowest_mods()],
        "contributions": [
            {"contribution": one, "mod": mod_of(one), "kind": kind} | timing._asdict()
            for name, timing in timings.slowest()
            for one, kind in [_id_and_kind(catalog, name)]
        ],
    }


def timing_lines(timings: Timings, catalog: Catalog) -> list[str]:
    def spent(seconds: float) -> tuple[str, str]:
        return _ms(seconds), f"{seconds / (timings.seconds or 1):5.0%}"

    rows = [("Timings", "", f"{'ms':>11}", "share", f"{'ticks':>9}", "ms a tick", "worst ms")]
    for mod, seconds in timings.slowest_mods():
        rows.append((mod, "", *spent(seconds), "", "", ""))
        for name, (own, _, ticks, _, worst) in timings.slowest(mod):
            each = f"{ticks:9,}", f"{1000 * own / max(ticks, 1):9,.2f}", f"{1000 * worst:8,.2f}"
            rows.append((*_id_and_kind(catalog, name), *spent(own), *each))
    rows.append(("the engine", "", *spent(timings.engine_seconds), "", "", ""))
    return [
        f"{'  ' * bool(kind) + name:{max(len(row[0]) for row in rows) + 2}}  {kind:11}"
        f"{'  '.join(figures)}".rstrip()
        for name, kind, *figures in rows
    ]


def _ms(seconds: float) -> str:
    return f"{1000 * seconds:11,.1f}"


def _id_and_kind(catalog: Catalog, timed_name: str) -> tuple[str, str]:
    contribution, noun = parts_of(timed_name)
    return contribution, noun or noun_of(catalog, contribution)
