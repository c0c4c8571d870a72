"""Saying what the first differing line of a timeline means, and who is to blame."""

from collections.abc import Mapping, Sequence
from typing import Any

from landwright import canonical
from landwright.engine.catalog import mod_of
from landwright.engine.receipt import AnyReceipt
from landwright.errors import Divergence
from landwright.replay import timeline
from landwright.replay.reader import ReplayFile
from landwright.replay.records import Malformed
from landwright.text import shortened

Line = Mapping[str, Any]

_ADVICE = (
    "The mods are the recorded ones, so either {who} does not give the same result every time "
    "(floats, `random`, the clock, or memory outside `deed.state`), or the file was edited."
)


def diagnose(
    file: ReplayFile, deeds: int, expected: Line, actual: Line, failures: Sequence[AnyReceipt]
) -> Exception:
    """`deeds` deeds matched before these two lines."""
    first = min(expected, actual, key=_moment)
    together = _moment(expected) == _moment(actual)
    if _is_deed(first):
        recorded = expected if together or first is expected else None
        replayed = actual if together or first is actual else None
        return _wrong_deed(file, deeds + 1, first, recorded, replayed, failures)
    if together:
        return _wrong_checkpoint(file, deeds, expected, actual)
    how = "lacks the" if first is actual else "has a stray"
    return Malformed(f"{timeline.PART} {how} checkpoint of tick {first['tick']:,}.")


def _is_deed(line: Line) -> bool:
    return "world" not in line


def _moment(line: Line) -> tuple[int, bool, bool]:
    return line["tick"], not _is_deed(line), "final" in line


def _wrong_deed(
    file: ReplayFile,
    number: int,
    deed: Line,
    recorded: Line | None,
    replayed: Line | None,
    failures: Sequence[AnyReceipt],
) -> Divergence:
    tick, what = deed["tick"], ""
    failure = None if replayed else next((f for f in failures if f.tick == tick), None)
    if "wish" in deed:
        what = f"the wish {canonical.dumps(deed['wish'])}"
        effects = zip(
            *(line.get("effects", ()) if line else () for line in (recorded, replayed)),
            strict=False,
        )
        if pair := next((pair for pair in effects if pair[0] != pair[1]), None):
            recorded, replayed = pair
            deed, what = pair[0], f"{what}, in its effect "
    if "verb" in deed:
        mod: str | None = mod_of(deed["verb"])
        what += f"{deed['verb']} at {deed['at']}, radius {deed['radius']}"
    else:
        mod = _blamed_for_wish(recorded, replayed, failure)
    expected, actual = _result(recorded, replayed), _result(replayed, recorded)
    if failure:
        how = "was refused" if failure.outcome == "refused" else "raised"
        actual += f", as it {how}: {failure.reason}"
    return Divergence(
        f"{file.name} diverged at deed {number:,}, on tick {tick:,}.\n"
        f"  mod       {mod or 'unknown'}\n"
        f"  deed      {what}\n"
        f"  expected  {expected}\n"
        f"  actual    {actual}\n" + _ADVICE.format(who=mod or "one of them"),
        tick=tick,
        deed=number,
        mod=mod,
        verb=deed.get("verb"),
        place=deed.get("at"),
        expected=recorded and recorded.get("digest"),
        actual=replayed and replayed.get("digest"),
    )


def _blamed_for_wish(
    recorded: Line | None, replayed: Line | None, failure: AnyReceipt | None
) -> str | None:
    """When no effect is seen to differ."""
    if recorded and replayed and recorded.get("size") == replayed.get("size"):
        return mod_of(replayed["dice"]) if recorded["check"] != replayed["check"] else None
    return (failure.mod or None) if failure else None


def _result(deed: Line | None, other: Line | None) -> str:
    """A deed's digest or a wish's outcome, and whatever else sets it apart from the other."""
    if deed is None:
        return "no deed"
    head = "digest" if "digest" in deed else "outcome"
    keys = (key for key in deed if key not in (head, "effects"))
    apart = (key for key in keys if other and deed[key] != other.get(key))
    shown = (f"{key} {shortened(canonical.dumps(deed[key]), 200)}" for key in apart)
    return ", ".join([deed[head], *shown])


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
