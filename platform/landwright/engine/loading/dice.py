"""The dice that a world rolls with."""

from collections.abc import Callable
from dataclasses import asdict
from typing import Any, TypeVar

from landwright.base import documents
from landwright.engine import blame
from landwright.engine.blame import Mistake, OtherModsMistake
from landwright.engine.constants import WISH_FLOOR
from landwright.engine.loading import checks
from landwright.mods.content.mod import Mod
from landwright_sdk import HOPELESS, Check, Dice, Refusal, Roll, Stream

DiceResult = TypeVar("DiceResult", Check, Roll)


class WorldDice:
    """The dice of all mods combined: `check` and `roll` each come from the last mod with one.

    A mod that replaces another's dice must depend on that mod.
    """

    def __init__(self) -> None:
        self.ids: dict[str, str] = {}
        """Under `check` and `roll`, the id of the dice that supply that function."""
        self.floor = WISH_FLOOR
        self._suppliers: list[Mod] = []
        self._parts: dict[str, tuple[Mod, Callable[[Stream, Any], object]]] = {}

    def check(self, rng: Stream, difficulty: int) -> Check:
        return self._call("check", Check, rng, difficulty)

    def roll(self, rng: Stream, notation: str) -> Roll:
        return self._call("roll", Roll, rng, notation)

    def check_user(self, mod: Mod) -> None:
        """Raise unless `mod`, which is about to roll, depends on a mod that supplies dice."""
        if not any(mod.depends_on(supplier.id) for supplier in self._suppliers):
            needed = f'{self._suppliers[0].id} = "*"' if self._suppliers else "a mod with dice"
            raise Mistake(f"it rolls dice. Add {needed} to [requires]")

    def add(self, dice_id: str, dice: Dice, mod: Mod) -> None:
        if self._suppliers and (last := self._suppliers[-1]) is mod:
            raise Mistake("it gives two sets of dice. Keep one")
        if self._suppliers and not mod.depends_on(last.id):
            raise Mistake(
                f"it supplies dice, and so does {last.id}. Disable one of them, or have one "
                "replace the other's by naming it in [requires] or [optional]"
            )
        if dice.floor is not None:
            if not (type(dice.floor) is int and 0 <= dice.floor <= HOPELESS):
                raise Mistake(f"the floor of {dice_id} must be a whole number from 0 to {HOPELESS}")
            self.floor = dice.floor
        for name, part in (("check", dice.check), ("roll", dice.roll)):
            if part is not None:
                argument = "difficulty" if name == "check" else "notation"
                checks.function(part, f"the {name} of {dice_id}", "rng", argument)
                self._parts[name] = mod, part
                self.ids[name] = dice_id
        self._suppliers.append(mod)

    def _call(self, name: str, kind: type[DiceResult], rng: Stream, argument: object) -> DiceResult:
        if name not in self._parts:
            raise Mistake(f"this world's dice have no `{name}`. Add dice that do to [requires]")
        mod, part = self._parts[name]
        try:
            return _checked(part(rng, argument), name, kind)
        except blame.MAY_NOT_RECUR:
            raise
        except Refusal as refusal:
            raise Mistake(
                f"the dice cannot {name} {argument!r}: {blame.message_of(refusal)}"
            ) from None
        except BaseException as error:
            blame.reraise_interrupt(error)
            why = f"the dice of {mod.id} failed: {blame.explain(error, mod)}"
            raise OtherModsMistake(mod.id, why) from None


def roll_of(data: dict[str, Any]) -> Any:
    """A `Check` or a `Roll`, from its JSON."""
    if "faces" in data:
        return Roll(data["notation"], tuple(data["faces"]), data["total"])
    return Check(**data)


def _checked(result: object, name: str, kind: type[DiceResult]) -> DiceResult:
    if not isinstance(result, kind):
        raise Mistake(f"`{name}` must return a {kind.__name__}, not a {type(result).__name__}")
    fields = documents.plain(asdict(result), kind.__name__)
    if problem := documents.complaint(fields, documents.schema("timeline")["$defs"][name]):
        raise Mistake(f"its {kind.__name__}: {problem}")
    checked: DiceResult = roll_of(fields)
    return checked
