"""Makes the worlds that the pytest fixtures give to a mod's tests."""

from collections.abc import Mapping, Sequence
from contextlib import ExitStack, closing
from dataclasses import replace
from pathlib import Path
from typing import Any

from landwright.base.errors import InvalidInput, Unresolvable
from landwright.engine.wishes.answer import proposal_json
from landwright.mods import lab_mod
from landwright.mods.content.h1 import MANIFEST
from landwright.mods.content.load_order import with_requirements
from landwright.mods.content.mod import Mod
from landwright.mods.profile import FLAT_GENERATOR
from landwright.mods.store import bundled_ids, example_mods
from landwright.testing.session import LabSession
from landwright.worker.setup import Setup, StrPath
from landwright_sdk import Proposal


def new(
    folder: Path,
    home: Path,
    mods: Sequence[StrPath] = (),
    settings: Mapping[str, Mapping[str, Any]] = {},
    proposals: Sequence[Proposal] | None = None,
    **world: Any,
) -> LabSession:
    """Start a game with the mod in `folder`. `world` holds options for `Session.new`.

    `mods` names more mods, as folders beside `folder` or as example mods. Required mods are found
    in those places unasked.
    `proposals` answer the wishes in order. Difficulty 0 is then always granted, and 1000 never.
    """
    offered = example_mods() | _neighbours(folder)
    chosen = [_named(source, folder.parent, offered) for source in (folder, *mods)]
    found = with_requirements(chosen, offered)
    for mod in found.values():
        if missing := ", ".join(sorted(mod.manifest.requires.keys() - {*found, *bundled_ids()})):
            raise Unresolvable(
                f"{mod} needs {missing}, and tests never use your installed mods. Unzip or copy it "
                f"into {folder.parent}, or run the tests with `landwright mod check --deep`."
            )
    sources = [mod.place for mod in found.values()]
    tables = {mod_id: dict(table) for mod_id, table in settings.items()}
    if proposals is not None:
        replies = list(map(_reply, proposals))
        tables.setdefault("llm_adjudicator", {}).update(provider="scripted", replies=replies)
        tables.setdefault("dice", {}).setdefault("floor", 0)
    usual: dict[str, Any] = {"size": 128, "generator": FLAT_GENERATOR, "creative": True}
    setup = _with_lab(Setup(home, sources, tables))
    with ExitStack() as unless_done:
        session = unless_done.enter_context(LabSession.new(**usual | world, setup=setup))
        session.add_local_mods(setup.enabled().local())
        unless_done.pop_all()
    return session


def _with_lab(setup: Setup) -> Setup:
    """Add the lab's mod, but only if there is anything for it to spawn or emit."""
    with closing(setup.start(modset := setup.for_new_world())) as loaded:
        if not (loaded.catalog.entities or loaded.catalog.signals):
            return setup
    return replace(setup, mods=[*setup.mods, lab_mod.for_world(modset.composition)])


def _named(source: StrPath, beside: Path, offered: Mapping[str, Mod]) -> Mod:
    if not (beside / source).exists() and str(source) in offered:
        return offered[str(source)]
    return Mod.read(beside / source)


def _neighbours(folder: Path) -> dict[str, Mod]:
    found = {}
    for manifest in sorted(folder.parent.glob(f"*/{MANIFEST}")):
        try:
            mod = Mod.read(manifest.parent)
        except InvalidInput:
            continue
        found[mod.id] = mod
    return found


def _reply(proposal: Proposal) -> dict[str, Any]:
    reply = proposal_json(proposal)
    effects = [{k: v for k, v in effect.items() if v is not None} for effect in reply["effects"]]
    return reply | {"effects": effects}
