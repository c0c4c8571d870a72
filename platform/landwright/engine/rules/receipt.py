"""What became of a command, a wish or a step, and how that is written as JSON."""

from collections.abc import Callable, Mapping
from dataclasses import asdict
from typing import Any, Literal, NamedTuple, TypeAlias

from landwright.base import canonical
from landwright.engine import texts
from landwright.engine.catalog import mod_of
from landwright.engine.loading.dice import roll_of
from landwright.engine.params import Params
from landwright_sdk import Check, Roll

Outcome = Literal["done", "refused", "fault"]
TextEncoder: TypeAlias = Callable[[str], Any]
"""`str` gives the source text, and `texts.to_json` keeps what it takes to translate it."""


class Receipt(NamedTuple):
    """What became of a command. Only a `done` one changed the world, and enters the timeline."""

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
    said: tuple[str, ...] = ()
    """The deed's messages to the player."""
    line: tuple[tuple[int, int], ...] = ()
    """The command's points, if it had more than one."""
    reason: str = ""
    """Why the command was refused, or what went wrong and where."""
    culprit: str = ""
    """The mod at fault, if it is not the verb's."""
    waived: tuple[object, ...] = ()
    """In a creative world, the cost, price and lock that it was spared. Only the lab reads this."""

    @property
    def mod(self) -> str:
        return self.culprit or mod_of(self.verb)

    @property
    def committed(self) -> bool:
        return self.outcome == "done"

    def to_json(self, text: TextEncoder = str) -> dict[str, Any]:
        params, rolls = canonical.loads(self.params.text), list(map(asdict, self.rolls))
        fields = self._asdict() | {"params": params, "rolls": rolls, **_texts(self, text)}
        del fields["waived"]
        return fields

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> "Receipt":
        aim = {"at": tuple(data["at"]), "line": tuple(map(tuple, data.get("line", ())))}
        return cls(**{**_with_defaults(data), **aim, "params": Params(data["params"])})


class StepReceipt(NamedTuple):
    """One step of a system or a listener. A fault suspends it."""

    tick: int
    system: str
    outcome: Literal["done", "fault"]
    digest: str = ""
    rolls: tuple[Check | Roll, ...] = ()
    said: tuple[str, ...] = ()
    reason: str = ""
    culprit: str = ""
    halted: bool = False
    """Whether the fault might not happen again on replay."""

    @property
    def mod(self) -> str:
        return self.culprit or mod_of(self.system)

    @property
    def committed(self) -> bool:
        return self.outcome == "done"

    def to_json(self, text: TextEncoder = str) -> dict[str, Any]:
        return self._asdict() | {"rolls": list(map(asdict, self.rolls)), **_texts(self, text)}


def _texts(receipt: Receipt | StepReceipt, text: TextEncoder) -> dict[str, Any]:
    return {"said": tuple(map(text, receipt.said)), "reason": text(receipt.reason)}


def _with_defaults(data: Mapping[str, Any]) -> dict[str, Any]:
    """The fields of a receipt's JSON. A timeline's line omits the outcome and empty fields."""
    rolls, reason = tuple(map(roll_of, data.get("rolls", ()))), data.get("reason", "")
    said = texts.all_from_json(data["said"]) if "said" in data else ()
    decoded = {"rolls": rolls, "said": said, "reason": texts.from_json(reason)}
    return {"outcome": "done", **data, **decoded}


class WishReceipt(NamedTuple):
    """What became of a wish. `granted` and `failed` cost a daylight; the rest change nothing."""

    tick: int
    wish: str
    adjudicator: str
    outcome: Literal["granted", "failed", "refused", "fault"]
    narration: str = ""
    size: int = 0
    """How much of the budget its effects use."""
    proposed: int = 0
    """The difficulty that the adjudicator proposed. The check's may be higher."""
    dice: str = ""
    check: Check | None = None
    tried: tuple[Receipt, ...] = ()
    """The receipts of its effects, from their trial on a copy of the world."""
    reason: str = ""
    mod: str = ""
    """The mod whose verb refused, or which is at fault."""

    @property
    def effects(self) -> tuple[Receipt, ...]:
        """The effects that were applied: all or none."""
        return self.tried if self.outcome == "granted" else ()

    @property
    def said(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(text for effect in self.effects for text in effect.said))

    @property
    def committed(self) -> bool:
        return self.check is not None

    def to_json(self, text: TextEncoder = str) -> dict[str, Any]:
        check = None if self.check is None else asdict(self.check)
        tried = [effect.to_json(text) for effect in self.tried]
        return self._asdict() | {"check": check, "tried": tried, "reason": text(self.reason)}

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> "WishReceipt":
        tried = tuple(map(Receipt.from_json, data["tried"]))
        check, reason = data["check"] and roll_of(data["check"]), data.get("reason", "")
        return cls(**{**data, "check": check, "tried": tried, "reason": texts.from_json(reason)})


AnyDeed: TypeAlias = Receipt | WishReceipt
"""The receipts that count among the world's deeds, if they are committed."""
AnyReceipt: TypeAlias = AnyDeed | StepReceipt


def receipt_of(data: Mapping[str, Any]) -> AnyReceipt:
    if "system" in data:
        return StepReceipt(**_with_defaults(data))
    return WishReceipt.from_json(data) if "wish" in data else Receipt.from_json(data)
