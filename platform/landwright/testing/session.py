"""The session that a mod's tests get, which can also spawn entities and emit signals."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from landwright.base.errors import InvalidInput
from landwright.engine.catalog import resolve
from landwright.engine.rules import commands
from landwright.game.hud.local import showing
from landwright.game.hud.lookout import Lookout
from landwright.game.session import Session
from landwright.mods import lab_mod
from landwright.mods.composition import ModSet
from landwright.replay.simulation import InProcess
from landwright_sdk import Cells

Numbers = int | Sequence[int] | Cells


class LabSession(Session):
    """`spawn` and `emit` are deeds of the lab's mod, so each takes a tick and is recorded."""

    _viewer: InProcess | None = None

    def add_local_mods(self, enabled: ModSet) -> None:
        """Have `panels` and its like ask these mods too. A faulty panel or overlay will raise."""
        if (local := showing(enabled, self.modset)).notes:
            raise InvalidInput("\n".join(local.notes))
        modset = self.modset.plus(local)
        if local.mods:
            self._viewer = InProcess(modset)
            self._viewer.restore(self.world)
        source, strict = self._viewer or self._simulation, ("panels", "overlays")
        self.lookout = Lookout(source, modset.ids, self._report_fault, strict)

    def close(self) -> None:
        if self._viewer:
            self._viewer.close()
        super().close()

    def spawn(self, type: str, /, x: Numbers, y: Numbers, **fields: Numbers) -> Cells:
        """Add entities, as `spawn` does in a mod, and return their ids."""
        name = resolve("entity type", type, self.catalog.entities)
        columns = {field: np.asarray(one) for field, one in {"x": x, "y": y, **fields}.items()}
        if len(lengths := {one.size for one in columns.values() if one.ndim}) > 1:
            raise InvalidInput("`spawn` got lists that differ in length. Give them one length.")
        count, first = max(lengths, default=1), self.world.entities[name].spawned + 1
        lists = {field: one.tolist() for field, one in columns.items()}
        self._act(lab_mod.SPAWN, (0, 0), None, {"type": name, "count": count, "fields": lists})
        return np.arange(first, first + count, dtype=np.int32)

    def emit(
        self,
        signal: str,
        at: Sequence[int] | None = None,
        radius: int | None = None,
        params: Mapping[str, Any] | None = None,
    ) -> None:
        """Run a signal's listeners, as `emit` does in a mod. With no `at`, it covers the map."""
        given = {"signal": resolve("signal", signal, self.catalog.signals), "params": params or {}}
        if at is not None:
            self._act(lab_mod.EMIT, commands.cell(at), None, given | {"radius": radius or 0})
        elif radius is None:
            self._act(lab_mod.EMIT, (0, 0), self.world.size, given)
        else:
            raise InvalidInput("'radius' needs 'at'. Give both, or neither for the whole map.")

    def _act(
        self, verb: str, at: Sequence[int], radius: int | None, params: Mapping[str, Any]
    ) -> None:
        if not (receipt := self.do(verb, at, radius, params)).committed:
            raise InvalidInput(receipt.reason)
