"""Landwright's Python API. Mods import `landwright_sdk` instead."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from landwright.base.errors import (
    DamagedFile,
    Divergence,
    InvalidInput,
    LandwrightError,
    MissingMods,
    ModFault,
    Unresolvable,
    Unverifiable,
)
from landwright.version import VERSION

if TYPE_CHECKING:
    from landwright.engine.rules.receipt import Receipt, StepReceipt, WishReceipt
    from landwright.engine.snapshot import Snapshot
    from landwright.engine.wishes.answer import Answer
    from landwright.game.messages import Message
    from landwright.game.session import Session
    from landwright.saves.verifying import verify
    from landwright.worker.setup import Setup

__version__ = VERSION
__all__ = [
    "Answer",
    "DamagedFile",
    "Divergence",
    "InvalidInput",
    "LandwrightError",
    "Message",
    "MissingMods",
    "ModFault",
    "Receipt",
    "Session",
    "Setup",
    "Snapshot",
    "StepReceipt",
    "Unresolvable",
    "Unverifiable",
    "WishReceipt",
    "verify",
]

# These need numpy, which `landwright --help` should not wait for.
_LAZY = {
    "Answer": "engine.wishes.answer",
    "Message": "game.messages",
    "Receipt": "engine.rules.receipt",
    "Session": "game.session",
    "Setup": "worker.setup",
    "Snapshot": "engine.snapshot",
    "StepReceipt": "engine.rules.receipt",
    "WishReceipt": "engine.rules.receipt",
    "verify": "saves.verifying",
}


def __getattr__(name: str) -> Any:
    if name not in _LAZY:
        raise AttributeError(f"module 'landwright' has no attribute {name!r}")
    return getattr(import_module(f"landwright.{_LAZY[name]}"), name)
