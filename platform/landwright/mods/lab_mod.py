"""The lab's mod, whose verbs spawn any type's entities and emit any signal.

It joins a world only for a trial, a script or a test that needs those verbs. So spawning and
emitting are ordinary deeds, which are recorded and replayed like any other.
"""

import functools
from dataclasses import replace
from pathlib import Path

from landwright.mods.composition import Composition, Member, ModSet
from landwright.mods.content.h1 import MANIFEST, Content
from landwright.mods.content.mod import Mod

ID = "_lab"
SPAWN, EMIT = VERBS = f"{ID}:spawn_entities", f"{ID}:emit_signal"
TAKEN = f"The id {ID} belongs to Landwright's own mod for tests. Choose another."


def for_world(composition: Composition) -> Mod:
    """The lab's mod for a world with these mods. It depends on each, to reach what they declare."""
    return _depending_on(tuple(sorted({member.id for member in composition.members} - {ID})))


def is_own(member: Member, composition: Composition) -> bool:
    """Whether a world's mod is the lab's mod of this Landwright, which needs no installing."""
    return member.id == ID and member.hash == for_world(composition).hash


def added(modset: ModSet) -> ModSet:
    others = removed(modset)
    mod = for_world(others.composition)
    composition = Composition((*others.composition.members, Member.of(mod, {})))
    return replace(others, composition=composition, mods=(*others.mods, mod))


def removed(modset: ModSet) -> ModSet:
    return modset.only({mod.id for mod in modset.mods} - {ID})


@functools.lru_cache(maxsize=16)
def _depending_on(mod_ids: tuple[str, ...]) -> Mod:
    lines = [f'id = "{ID}"', 'version = "1.0.0"', "api = 1", "[optional]"]
    manifest = "\n".join([*lines, *(f'{mod_id} = "*"' for mod_id in mod_ids)]).encode()
    code = Path(__file__).with_name("lab_verbs.py").read_bytes()
    return Mod.of(Content.of([(MANIFEST, manifest), ("plugin.py", code)], ID), ID, linked=True)
