"""The base class of everything that a hook returns."""

import sys
from dataclasses import dataclass


@dataclass(frozen=True)
class Contribution:
    """Something that a mod adds to the game. Each hook returns a list of contributions.

    A mod's verbs, generators, features, systems, listeners, modifiers and upgrades all need
    different names.
    """

    name: str
    """Up to 64 lower-case letters, digits and `_`. The contribution's id is `<mod id>:<name>`."""

    def __post_init__(self) -> None:
        # Record where this was made, so that the host can name the line of a mistake found later.
        caller = sys._getframe(2)
        vars(self)["_made_at"] = caller.f_code.co_filename, caller.f_lineno
