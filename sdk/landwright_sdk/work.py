"""What a mod's functions are given: the world to read, and part of it to write."""

from collections.abc import Mapping, Sequence
from typing import Any, Protocol

from .art.cues import Cue
from .cells import Area, Cells, Point
from .chance import Stream
from .columns import Entities
from .dice import Roller


class View(Protocol):
    """The world, for reading.

    A mod refers to its own layers, entity types, verbs, services, signals and resources by their
    bare names. It may use another mod's only if that mod is in its `[requires]` or `[optional]`.
    """

    @property
    def size(self) -> int:
        """The map's width and depth, in cells."""

    @property
    def tick(self) -> int:
        """The present tick, counted from the world's beginning."""

    @property
    def energy(self) -> int:
        """The player's energy, before the deed is paid for."""

    @property
    def daylight(self) -> int:
        """How many wishes are left until dawn."""

    @property
    def state(self) -> Mapping[str, Any]:
        """The mod's saved state, read-only."""

    def amount(self, resource: str) -> int:
        """How much of a `Resource` the player has. In a verb, its own price is already paid."""

    def whole(self, layer: str) -> Cells:
        """A read-only copy of a layer. Asking again copies nothing, until the layer changes.

        It lacks what was written through `layer` since the last `invoke`, `call` or `emit`.
        """

    def sample(self, layer: str, x: Cells | int, y: Cells | int) -> Cells:
        """A layer's values at these cells, anywhere on the map. Off the map, the edge repeats."""

    def entities(self, type: str) -> Entities:
        """All the entities of a type, wherever they are. In a `View`, they are read-only."""

    def has(self, mod: str) -> bool:
        """Whether an optional dependency is in this world."""

    def call(self, service: str, *args: Any, **kwargs: Any) -> Any:
        """Run a `Service` on this footprint, in this transaction, and return its result."""


class Work(View, Protocol):
    """A writable part of the world. Writes take effect only if the mod's function returns."""

    @property
    def area(self) -> Area:
        """The footprint: the cells that may be written."""

    @property
    def rng(self) -> Stream:
        """A random stream for this work alone, which no other code's draws affect."""

    @property
    def dice(self) -> Roller:
        """The world's dice. The mod must depend on a mod that supplies dice."""

    @property
    def state(self) -> dict[str, Any]:
        """The mod's state, saved with the world: up to 256 KiB of JSON without floats."""

    def layer(self, name: str) -> Cells:
        """The cells of `area`. Change them in place. They are clamped to the layer's limits."""

    def add(self, layer: str, x: Cells | int, y: Cells | int, amounts: Cells | int) -> None:
        """Add to a layer at these cells, anywhere on the map. Cells off the map are skipped.

        The amounts for one cell are summed, and the total is clamped to the layer's limits.
        """

    def set(self, layer: str, x: Cells | int, y: Cells | int, values: Cells | int) -> None:
        """Like `add`, but it replaces the values. For a cell that repeats, the last one counts."""

    def around(self, layer: str, margin: int) -> Cells:
        """Like `whole`, but only `area` grown by `margin`. Beyond the map, edge cells repeat."""

    def index(self, at: Point) -> tuple[int, int]:
        """Where a cell of the map lies in the arrays that `layer` gives, as [y, x]."""

    def give(self, resource: str, amount: int) -> None:
        """Give the player some of a `Resource`, or some `"energy"`, up to its limit.

        A negative amount takes from a resource, as far as 0.
        """

    def say(self, text: str, at: Point | None = None) -> None:
        """Tell the player something, if the transaction commits. A click takes them to `at`."""

    def cue(self, *cues: Cue, at: tuple[Cells | int, Cells | int] | None = None) -> None:
        """Play these at a cell, or at arrays of cells, if the transaction commits.

        With no `at`, a sound, a flash or a shake is everywhere, and the others are in the middle of
        the footprint. This never raises: a wrong cue gives the player one message.
        """

    def invoke(
        self,
        verb: str,
        at: Point | Sequence[Point] | None = None,
        radius: int | None = None,
        params: Mapping[str, Any] | None = None,
    ) -> None:
        """Use a verb anywhere on the map, in this transaction and at no cost.

        If the verb refuses, its own writes are rolled back, and the `Refusal` may be caught.
        """

    def emit(
        self,
        signal: str,
        at: Point | None = None,
        radius: int | None = None,
        params: Mapping[str, Any] | None = None,
        *,
        after: int = 0,
    ) -> None:
        """Run a signal's listeners, in load order and in this transaction.

        The signal covers the cells within `radius` of `at`, or that one cell, or with no `at`, this
        footprint. If `at` is off the map, nobody hears it. With `after`, it is heard that many
        ticks from now.
        """
