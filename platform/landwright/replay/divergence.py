"""Saying what the first differing line of a timeline means, and who is to blame."""

from collections.abc import Mapping, Sequence
from typing import Any

from landwright import canonical
from landwright.engine.catalog import mod_of
from landwright.engine.receipt import Receipt
from landwright.errors import Divergence
from landwright.replay import timeline
from landwright.replay.reader import ReplayFile
from landwright.replay.records import Malformed

Line = Mapping[str, Any]

_ADVICE = (
    "The mods are the recorded ones, so either {who} does not give the same result every time "
    "(floats, `random`, the clock, or memory outside `deed.state`), or the file was edited."
)


def diagnose(
    file: ReplayFile, deeds: int, expected: Line, actual: Line, failures: Sequence[Receipt]
) -> Exception:
    """`deeds` deeds matched before these two lines."""
    first = min(expected, actual, key=_moment)
    together = _moment(expected) == _moment(actual)
    if "verb" in first:
        recorded = expected if together or first is expected else None
        replayed = actual if together or first is actual else None
        return _wrong_deed(file, deeds + 1, first, recorded, replayed, failures)
    if together:
        return _wrong_checkpoint(file, deeds, expected, actual)
    how = "lacks the" if first is actual else "has a stray"
    return Malformed(f"{timeline.PART} {how} checkpoint of tick {first['tick']:,}.")


def _moment(line: Line) -> tuple[int, bool, bool]:
    return line["tick"], "verb" not in line, "final" in line


def _wrong_deed(
    file: ReplayFile,
    number: int,
    deed: Line,
    recorded: Line | None,
    replayed: Line | None,
    failures: Sequence[Receipt],
) -> Divergence:
    tick, mod = deed["tick"], mod_of(deed["verb"])
    expected, actual = _digest(recorded, replayed), _digest(replayed, recorded)
    if replayed is None and (failure := next((f for f in failures if f.tick == tick), None)):
        how = "was refused" if failure.outcome == "refused" else "raised"
        actual += f", as it {how}: {failure.reason}"
    return Divergence(
        f"{file.name} diverged at deed {number:,}, on tick {tick:,}.\n"
        f"  mod       {mod}\n"
        f"  deed      {deed['verb']} at {deed['at']}, radius {deed['radius']}\n"
        f"  expected  {expected}\n"
        f"  actual    {actual}\n" + _ADVICE.format(who=mod),
        tick=tick,
        deed=number,
        mod=mod,
        verb=deed["verb"],
        place=deed["at"],
        expected=recorded and recorded["digest"],
        actual=replayed and replayed["digest"],
    )


def _digest(deed: Line | None, other: Line | None) -> str:
    """A deed's digest, and whatever else sets it apart from the other."""
    if deed is None:
        return "no deed"
    apart = (key for key in deed if other and key != "digest" and deed[key] != other[key])
    return ", ".join([deed["digest"], *(f"{key} {canonical.dumps(deed[key])}" for key in apart)])


def _wrong_checkpoint(file: ReplayFile, deeds: int, expected: Line, actual: Line) -> Divergence:
    layers, states = (_differing(expected[key], actual[key]) for key in ("layers", "state"))
    parts = [f"the layer {name}" for name in layers] + [f"the state of {name}" for name in states]
    mod: str | None = states[0] if states else None
    when = f"at the checkpoint of tick {actual['tick']:,}, after deed {deeds:,}"
    if actual["tick"] == 0:
        generator = file.envelope.recipe.generator
        mod, when = mod_of(generator), f"before any deed: {generator} made other land"
    return Divergence(
        f"{file.name} diverged {when}.\n"
        f"  differs   {', '.join(parts) or 'energy, daylight or the counts'}\n"
        f"  expected  {expected['world']}\n"
        f"  actual    {actual['world']}\n" + _ADVICE.format(who=mod or "one of them"),
        tick=actual["tick"],
        deed=deeds,
        mod=mod,
        verb=None,
        place=None,
        expected=expected["world"],
        actual=actual["world"],
    )


def _differing(one: Mapping[str, str], other: Mapping[str, str]) -> list[str]:
    return sorted(name for name in {*one, *other} if one.get(name) != other.get(name))
