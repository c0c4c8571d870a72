"""Finds mods that use the same name, or patch the same value."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence

from landwright.engine.loading.kinds import KINDS
from landwright.lab.compat.mods_under_test import ModsUnderTest, Pair
from landwright.lab.findings import Finding, Severity
from landwright.mods.content.mod import Mod

Names = Mapping[str, Mapping[str, Sequence[str]]]
"""By mod, the ids of its verbs, generators, layers and entity types."""

_SHARED = (
    "{count} mods each have their own {kind} named '{name}'. If two of them are enabled, the bare "
    "name is ambiguous in scripts and commands, and players see it twice.\nFix: rename one."
)
_PATCHED = (
    "Each of these mods patches {name}, so the one that loads last wins.\n"
    "Fix: declare a conflict, or list the other under [optional] to load after it."
)
_INHERITED = (
    "Each of these mods says that it was once called '{name}'.\n"
    "Fix: keep that id in the 'former_ids' of only one."
)


def find(tested: ModsUnderTest, names: Names) -> Iterator[Finding]:
    def claimed(
        severity: Severity, text: str, claims: Callable[[Mod], Iterable[str]], kind: str = ""
    ) -> Iterator[Finding]:
        owners: dict[str, list[str]] = {}
        for mod in tested.by_id.values():
            for name in dict.fromkeys(claims(mod)):
                owners.setdefault(name, []).append(mod.id)
        for name, ids in owners.items():
            meeting = [
                i
                for i in ids
                if any(_can_clash(tested, i, other, text is _PATCHED) for other in ids)
            ]
            if meeting:
                message = text.format(kind=kind, name=name, count=len(meeting))
                yield Finding(severity, "clash", tuple(meeting), message, f"{kind} {name}".strip())

    yield from claimed("error", _INHERITED, lambda mod: mod.manifest.former_ids)
    yield from claimed("warning", _PATCHED, _patched)
    # Signals are left out: players never see them, and a mod gives another's by its full id.
    for table in ("verbs", "generators", "layers", "entities"):

        def bare(mod: Mod, table: str = table) -> list[str]:
            return [name.partition(":")[2] for name in names.get(mod.id, {}).get(table, ())]

        yield from claimed("warning", _SHARED, bare, KINDS[table].noun)


def _can_clash(tested: ModsUnderTest, one: str, other: str, unless_ordered: bool) -> bool:
    ordered = tested.by_id[one].depends_on(other) or tested.by_id[other].depends_on(one)
    return (
        one != other
        and Pair((one, other)) not in tested.conflicts
        and not (unless_ordered and ordered)
    )


def _patched(mod: Mod) -> Iterator[str]:
    for verb, patch in mod.manifest.patches.items():
        for key in patch:
            if key == "defaults":
                yield from (f"the default {name} of {verb}" for name in patch[key])
            else:
                yield f"the {key.removesuffix('_percent')} of {verb}"
