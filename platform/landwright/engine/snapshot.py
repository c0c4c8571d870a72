"""What one tick consumes, and the controller that reads it."""

from dataclasses import dataclass

from landwright.engine.params import Params

APPLY = "apply"


@dataclass(frozen=True, slots=True)
class Snapshot:
    """The player's input for one tick. The engine knows nothing of the device it came from."""

    held: tuple[str, ...] = ()
    pressed: tuple[str, ...] = ()
    released: tuple[str, ...] = ()
    targets: tuple[tuple[int, int], ...] = ()
    """The cells aimed at, as (x, y)."""
    verb: str | None = None
    radius: int | None = None
    params: Params = Params.NONE

    @classmethod
    def click(
        cls, verb: str, at: tuple[int, int], radius: int | None, params: Params
    ) -> "Snapshot":
        return cls((), (APPLY,), (APPLY,), (at,), verb, radius, params)


IDLE = Snapshot()


def asks_for_a_deed(snapshot: Snapshot) -> bool:
    """The whole controller. A press counts even if it was released before the tick."""
    applying = APPLY in snapshot.held or APPLY in snapshot.pressed
    return applying and snapshot.verb is not None and len(snapshot.targets) > 0
