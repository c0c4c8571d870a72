"""A mod's failure in a rehearsal, in one shape however it came about."""

from typing import NamedTuple, Self

from landwright.base.errors import LandwrightError
from landwright.engine import blame
from landwright.engine.blame import Halted
from landwright.engine.rules.receipt import AnyReceipt, StepReceipt, WishReceipt
from landwright_sdk import Phrase


class Failure(NamedTuple):
    mod: str | None
    contribution: str | None
    error: str

    @classmethod
    def of(cls, cause: AnyReceipt | Halted | LandwrightError) -> Self:
        match cause:
            case Halted():
                return cls(cause.mod or None, cause.who or None, str(cause))
            case LandwrightError(details=details):
                text = blame.without_advice(cause)
                return cls(details.get("mod"), details.get("contribution"), text)
            case WishReceipt():
                return cls(cause.mod or None, None, cause.reason)
        name = cause.system if isinstance(cause, StepReceipt) else cause.verb
        return cls(cause.mod, name, cause.reason)

    @property
    def kind(self) -> tuple[str | None, str | None, str]:
        """What stays the same when it happens again, on another line or with other values."""
        return self.mod, self.contribution, self.error.partition("\n")[0].partition(":")[0]

    @property
    def text(self) -> str:
        if not self.mod or self.error.startswith(f"The mod {self.mod} "):
            return self.error
        return Phrase(
            "The mod {mod} fails in {part}: {error}",
            mod=self.mod,
            part=self.contribution or Phrase("a wish"),
            error=self.error,
        )
