"""All that a Landwright mod may import. Submodules are private."""

from .adjudicators import Adjudicator, Effect, Proposal, Wish
from .cells import CELL, HEIGHT_MAX, HEIGHT_MIN, Area, Cells
from .chance import Stream
from .generators import Generator, Land
from .hooks import API, ModContext, hookimpl
from .maths import ONE, blur, ease, noise, scale
from .verbs import Command, Deed, Refusal, Verb

__all__ = [
    "API",
    "CELL",
    "HEIGHT_MAX",
    "HEIGHT_MIN",
    "ONE",
    "Adjudicator",
    "Area",
    "Cells",
    "Command",
    "Deed",
    "Effect",
    "Generator",
    "Land",
    "ModContext",
    "Proposal",
    "Refusal",
    "Stream",
    "Verb",
    "Wish",
    "blur",
    "ease",
    "hookimpl",
    "noise",
    "scale",
]
