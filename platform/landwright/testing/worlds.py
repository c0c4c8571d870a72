"""Makes the worlds that the pytest fixtures give to a mod's tests."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from landwright.base.errors import InvalidInput
from landwright.engine.wishes.answer import proposal_json
from landwright.game.session import Session
from landwright.mods.content.h1 import MANIFEST
from landwright.mods.content.load_order import with_requirements
from landwright.mods.content.mod import Mod
from landwright.mods.profile import FLAT_GENERATOR
from landwright.worker.setup import Setup, StrPath
from landwright_sdk import Proposal


def new(
    folder: Path,
    home: Path,
    mods: Sequence[StrPath] = (),
    settings: Mapping[str, Mapping[str, Any]] = {},
    proposals: Sequence[Proposal] | None = None,
    **world: Any,
) -> Session:
    """Start a game with the mod in `folder`. `world` holds options for `Session.new`.

    `mods` names more mods, as folders beside `folder`. Required mods are found there unasked.
    `proposals` answer the wishes in order. Difficulty 0 is then always granted, and 1000 never.
    """
    chosen = [Mod.read(folder.parent / source) for source in (folder, *mods)]
    sources = [mod.place for mod in with_requirements(chosen, _neighbours(folder)).values()]
    tables = {mod_id: dict(table) for mod_id, table in settings.items()}
    if proposals is not None:
        replies = list(map(_reply, proposals))
        tables.setdefault("llm_adjudicator", {}).update(provider="scripted", replies=replies)
        tables.setdefault("dice", {}).setdefault("floor", 0)
    usual: dict[str, Any] = {"size": 128, "generator": FLAT_GENERATOR, "creative": True}
    return Session.new(**usual | world, setup=Setup(home, sources, tables))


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
