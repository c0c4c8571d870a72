"""Describes worlds and runs, as JSON and as lines of text. It is slow to import: do so late."""

import itertools
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict
from typing import TYPE_CHECKING, Any

from landwright.base.errors import ModFault
from landwright.base.text import counted
from landwright.cli.shared.terminal import columns
from landwright.engine.rules.receipt import AnyReceipt, StepReceipt, WishReceipt
from landwright.engine.state.origin import Recipe
from landwright.game.messages import Message
from landwright.mods import lab_mod
from landwright.mods.composition import Composition, Member
from landwright.mods.recorded import Match
from landwright.replay.format.envelope import Census, Envelope, Summary
from landwright.view import wish_text
from landwright_sdk import TICKS_PER_SECOND

if TYPE_CHECKING:
    from landwright.game.rehearsal.difference import Difference

Receipts = Sequence[tuple[int, AnyReceipt]]

_MAX_STEPS_SHOWN = 20


def world_json(composition: Composition, recipe: Recipe, summary: Summary) -> dict[str, Any]:
    mods = [{"id": m.id, "version": m.version, "hash": m.hash} for m in composition.members]
    return {**asdict(summary), **asdict(recipe), "composition": composition.id, "mods": mods}


def world_lines(headline: str, composition: Composition, summary: Summary) -> list[str]:
    minutes, seconds = divmod(summary.ticks // TICKS_PER_SECOND, 60)
    played = f"{counted(summary.deeds, 'deed')} in {counted(summary.ticks, 'tick')}"
    rows = [
        ("played", f"{played} ({minutes // 60}:{minutes % 60:02}:{seconds:02})"),
        ("energy", str(summary.energy)),
        ("daylight", str(summary.daylight)),
        ("world hash", summary.world_hash),
        ("composition", composition.id),
    ]
    return [headline, *columns(rows, "  ")]


def census_lines(census: Census) -> list[str]:
    counts = [
        f"{count:,} {name}{' (dormant)' * (name in census.dormant_types)}"
        for name, count in census.entities.items()
    ]
    lines = [f"Entities: {', '.join(counts)}"] if counts else []
    if census.delayed_signals:
        lines.append(f"Waiting: {counted(census.delayed_signals, 'delayed signal')}")
    return lines


def suspension_lines(suspended: Sequence[str] | None) -> list[str]:
    if suspended is None:
        return [
            "The file is lean, so only `landwright verify` can tell whether anything is suspended."
        ]
    if not suspended:
        return []
    return [
        f"Suspended: {', '.join(suspended)}",
        "  A system that ran out of time or memory is tried again at a dawn.",
        "  Resume them in the window, or with `landwright run SCRIPT --from SAVE --resume`.",
    ]


def file_contents(
    name: str, envelope: Envelope, matches: list[Match], suspended: Sequence[str] | None
) -> tuple[dict[str, Any], list[str]]:
    composition, recipe = envelope.composition, envelope.recipe
    data = world_json(composition, recipe, envelope.summary)
    data |= {
        "format": envelope.format,
        "hash": envelope.hash,
        "lean": envelope.lean,
        "suspended": suspended,
        **asdict(envelope.census),
        "parent": envelope.parent and asdict(envelope.parent),
        "parts": {part: asdict(about) for part, about in envelope.parts.items()},
        "made_with": envelope.made_with,
    }
    rows = []
    for entry, match in zip(data["mods"], matches, strict=True):
        installed = match.mod is not None or lab_mod.is_own(match.member, composition)
        carried = match.member.id in envelope.carried
        entry |= {"settings": match.member.settings, "installed": installed, "carried": carried}
        status = ("installed" if installed else "MISSING") + (", in the file" if carried else "")
        rows.append((entry["id"], entry["version"], entry["hash"], status))
    world = f"{recipe.generator}, {recipe.size} x {recipe.size}, seed {recipe.seed}"
    headline = f"{name}: {world}{', creative' if recipe.creative else ''}"
    sizes = Counter[str]()
    for part, about in envelope.parts.items():
        sizes["keyframes/" if part.startswith("keyframes/") else part] += about.bytes
    parts = [(part, f"{size:,} bytes") for part, size in sizes.items()]
    return data, [
        *world_lines(headline, composition, envelope.summary),
        *census_lines(envelope.census),
        *suspension_lines(suspended),
        *(
            [f"It continues the save {p.file[:16]} from tick {p.ticks:,}."]
            if (p := envelope.parent) and not envelope.history
            else []
        ),
        "Mods, in load order:",
        *columns(rows, "  "),
        "Parts:",
        *columns(parts, "  "),
        *columns([["Made with " + ", ".join(map(" ".join, envelope.made_with.items()))]]),
    ]


def failure_entries(failures: Receipts) -> list[dict[str, Any]]:
    return [{"step": n, "reason": r.reason, "tick": r.tick, "mod": r.mod} for n, r in failures]


def failure_lines(failures: Receipts, what: str) -> Iterator[str]:
    """One line for each step of the script, however often the step was repeated."""
    steps = [
        list(group) for _, group in itertools.groupby(failures, lambda one: (one[0], _who(one[1])))
    ]
    for group in steps[:_MAX_STEPS_SHOWN]:
        number, first = group[0]
        times = f" {len(group):,} times, first" if len(group) > 1 else ""
        reason = first.reason.replace("\n", "\n  ")  # indented, so it cannot pose as a step
        yield f"Step {number}: {_who(first)} {what}{times} on tick {first.tick}: {reason}"
    if len(steps) > _MAX_STEPS_SHOWN:
        yield f"The same for {counted(len(steps) - _MAX_STEPS_SHOWN, 'more step')}; see --json."


def _who(receipt: AnyReceipt) -> str:
    if isinstance(receipt, WishReceipt):
        return f"{receipt.mod}, in a wish,"
    return f"{receipt.system}, now suspended," if isinstance(receipt, StepReceipt) else receipt.verb


def message_lines(messages: Sequence[Message], readouts: Sequence[Sequence[str]]) -> list[str]:
    rows = [(f"tick {m.tick:,}", m.mod, m.text) for m in messages[-_MAX_STEPS_SHOWN:]]
    return [
        *(["The last messages:", *columns(rows, "  ")] if rows else []),
        *(["Readouts:", *columns(readouts, "  ")] if readouts else []),
    ]


def wish_entries(receipts: Receipts) -> list[dict[str, Any]]:
    return [_wish_entry(step, wish) for step, wish in receipts if isinstance(wish, WishReceipt)]


def _wish_entry(step: int, wish: WishReceipt) -> dict[str, Any]:
    """A wish in which a mod failed is reported as refused. It is also listed among the faults."""
    entry = {"step": step, **wish.to_json(), "effects": [e.to_json() for e in wish.effects]}
    del entry["tried"]
    return entry if wish.committed else entry | {"outcome": "refused"}


def wish_lines(receipts: Receipts) -> Iterator[str]:
    for step, wish in receipts:
        if isinstance(wish, WishReceipt):
            rows = [("wish", wish.wish), ("judged by", wish.adjudicator)]
            if wish.committed:
                rows += [("narration", wish.narration), ("odds", wish_text.odds(wish))]
                rows += [("effects", wish_text.effects(wish))]
            elif wish.outcome == "refused":
                rows += [("reason", wish.reason)]
            yield f"Step {step}: {wish_text.outcome(wish).lower()}."
            yield from columns([row for row in rows if row[1]], "  ")


def fault_error(faults: Receipts, output: str) -> ModFault:
    step, first = faults[0]
    mods = sorted({receipt.mod for _, receipt in faults})
    lines = [
        *failure_lines(faults, "failed"),
        f"Each failure was rolled back, the run went on, and {output} was written.",
        *(
            f"Tell the author of {mod}. `landwright mod disable {mod}` keeps it out of new worlds."
            for mod in mods
        ),
    ]
    return ModFault("\n".join(lines), mod=first.mod, step=step, tick=first.tick)


def mod_changes(old: Composition, new: Composition) -> list[dict[str, Any]]:
    """The mods that differ. `from` is None for an added mod, and `to` for a removed one."""
    was, now = ({m.id: m for m in composition.members} for composition in (old, new))

    def side(member: Member | None) -> dict[str, Any] | None:
        if member is None:
            return None
        return {"version": member.version, "hash": member.hash, "settings": member.settings}

    sides = ((i, side(was.get(i)), side(now.get(i))) for i in sorted({*was, *now}))
    return [{"id": i, "from": one, "to": other} for i, one, other in sides if one != other]


def mod_change_lines(changes: Sequence[Mapping[str, Any]]) -> list[str]:
    def how(old: Any, new: Any) -> str:
        if not (old and new):
            return f"{new['version']} added" if new else f"{old['version']} left out"
        if old["version"] != new["version"]:
            return f"{old['version']} -> {new['version']}"
        if old["hash"] != new["hash"]:
            return f"{new['version']}, with different files"
        pairs = ((key, old["settings"].get(key), value) for key, value in new["settings"].items())
        return ", ".join(f"{key} {was} -> {now}" for key, was, now in pairs if was != now)

    rows = [(change["id"], how(change["from"], change["to"])) for change in changes]
    return ["Mods:", *columns(rows, "  ")] if rows else ["The mods are the same."]


def rerun_line(difference: "Difference | None") -> str:
    if difference is None:
        return "The enabled mods give an identical world."
    tick, deed, _, verb, what = difference
    where = f"at deed {deed:,} ({verb}), on" if verb else f"after deed {deed:,}, by"
    return f"The world differs {where} tick {tick:,}: {what}"


def chapters_json(envelopes: Sequence[Envelope]) -> list[dict[str, Any]]:
    return [
        {"first_tick": one.first_tick, "composition": one.composition.id, **asdict(one.summary)}
        for one in envelopes
    ]


def chapter_lines(envelopes: Sequence[Envelope]) -> list[str]:
    """Nothing for a world that has always had the same mods."""
    rows = []
    for number, one in enumerate(envelopes, 1):
        changes = mod_changes(envelopes[max(number - 2, 0)].composition, one.composition)
        ticks = f"ticks {one.first_tick:,} to {one.summary.ticks:,}"
        deeds = counted(one.summary.deeds - (one.parent.deeds if one.parent else 0), "deed")
        rows.append((str(number), ticks, deeds, ", ".join(map(_short_change, changes))))
    return ["Chapters, one for each set of mods:", *columns(rows, "  ")] if len(rows) > 1 else []


def _short_change(change: Mapping[str, Any]) -> str:
    old, new = change["from"], change["to"]
    if not (old and new):
        return f"{'added' if new else 'removed'} {change['id']}"
    if old["version"] != new["version"]:
        return f"{change['id']} {old['version']} to {new['version']}"
    return f"edited {change['id']}" if old["hash"] != new["hash"] else f"{change['id']}'s settings"
