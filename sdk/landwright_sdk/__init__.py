"""All that a Landwright mod may import. Submodules are private."""

from .adjudicators import MAX_EFFECTS, MAX_NARRATION, Adjudicator, Effect, NoAnswer, Proposal, Wish
from .cells import CELL, HEIGHT_MAX, HEIGHT_MIN, Area, Cells
from .chance import Stream
from .dice import HOPELESS, Check, Dice, Roll, Roller
from .generators import Generator, Land
from .hooks import API, ModContext, hookimpl, hookspec
from .maths import ONE, blur, ease, noise, scale
from .verbs import Command, Deed, Landform, Refusal, Verb, VerbCard

__all__ = [
    "API",
    "CELL",
    "HEIGHT_MAX",
    "HEIGHT_MIN",
    "HOPELESS",
    "MAX_EFFECTS",
    "MAX_NARRATION",
    "ONE",
    "Adjudicator",
    "Area",
    "Cells",
    "Check",
    "Command",
    "Deed",
    "Dice",
    "Effect",
    "Generator",
    "Land",
    "Landform",
    "ModContext",
    "NoAnswer",
    "Proposal",
    "Refusal",
    "Roll",
    "Roller",
    "Stream",
    "Verb",
    "VerbCard",
    "Wish",
    "blur",
    "ease",
    "hookimpl",
    "hookspec",
    "noise",
    "scale",
]
