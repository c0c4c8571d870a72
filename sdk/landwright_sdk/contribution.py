"""What everything that a hook returns has in common."""

import sys
from dataclasses import dataclass


@dataclass(frozen=True)
class Contribution:
    """What a hook returns a list of.

    A mod's verbs, generators, systems, listeners, modifiers and upgrades all need different names.
    """

    name: str
    """Up to 64 lower-case letters, digits and `_`. Its id is `<mod id>:<name>`."""

    def __post_init__(self) -> None:
        # The host finds a mistake in it only after the hook has returned, and must name the line.
        caller = sys._getframe(2)
        vars(self)["_made_at"] = caller.f_code.co_filename, caller.f_lineno
