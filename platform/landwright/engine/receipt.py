"""What became of a command or a wish, and how that is written as JSON."""

from collections.abc import Mapping
from dataclasses import asdict
from typing import Any, Literal, NamedTuple, TypeAlias

from landwright import canonical
from landwright.engine.catalog import mod_of
from landwright.engine.dice import roll_of
from landwright.engine.params import Params
from landwright_sdk import Check, Roll

Outcome = Literal["done", "refused", "fault"]


class Receipt(NamedTuple):
    """Only a receipt that is `done` changed the world, and only those enter the timeline."""

    tick: int
    verb: str
    at: tuple[int, int]
    radius: int
    params: Params
    outcome: Outcome
    cost: int = 0
    digest: str = ""
    """A short hash of what the deed wrote."""
    rolls: tuple[Check | Roll, ...] = ()
    reason: str = ""
    """Why it was refused, or what went wrong and where."""
    culprit: str = ""
    """The mod at fault, if it is not the verb's."""

    @property
    def mod(self) -> str:
        return self.culprit or mod_of(self.verb)

    @property
    def committed(self) -> bool:
        return self.outcome == "done"

    def to_json(self) -> dict[str, Any]:
        params, rolls = canonical.loads(self.params.text), list(map(asdict, self.rolls))
        return self._asdict() | {"params": params, "rolls": rolls}

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> "Receipt":
        rolls = tuple(map(roll_of, data.get("rolls", ())))
        parts = {"at": tuple(data["at"]), "params": Params(data["params"]), "rolls": rolls}
        return cls(**{"outcome": "done", **data, **parts})


class WishReceipt(NamedTuple):
    """A wish that was `granted` or `failed` cost one daylight. The others changed nothing."""

    tick: int
    wish: str
    adjudicator: str
    outcome: Literal["granted", "failed", "refused", "fault"]
    narration: str = ""
    size: int = 0
    """How much of the budget its effects use."""
    proposed: int = 0
    """The adjudicator's difficulty. That of the check may be higher."""
    dice: str = ""
    check: Check | None = None
    tried: tuple[Receipt, ...] = ()
    """Its effects, as they went on a copy of the world."""
    reason: str = ""
    mod: str = ""
    """The mod whose verb refused, or which is at fault."""

    @property
    def effects(self) -> tuple[Receipt, ...]:
        """Those that were applied: all or none."""
        return self.tried if self.outcome == "granted" else ()

    @property
    def committed(self) -> bool:
        return self.check is not None

    def to_json(self) -> dict[str, Any]:
        check = None if self.check is None else asdict(self.check)
        return self._asdict() | {"check": check, "tried": [e.to_json() for e in self.tried]}

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> "WishReceipt":
        tried = tuple(map(Receipt.from_json, data["tried"]))
        return cls(**{**data, "check": data["check"] and roll_of(data["check"]), "tried": tried})


AnyReceipt: TypeAlias = Receipt | WishReceipt


def receipt_of(data: Mapping[str, Any]) -> AnyReceipt:
    return WishReceipt.from_json(data) if "wish" in data else Receipt.from_json(data)
