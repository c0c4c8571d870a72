"""Golden replays: the saves in a mod's tests/, whose inputs must still give the same deeds."""

import io
from collections.abc import Iterator, Mapping
from contextlib import closing, suppress
from dataclasses import replace
from pathlib import Path

from landwright.base.errors import DamagedFile, Divergence, LandwrightError, UnservedFile
from landwright.engine import blame
from landwright.lab.findings import Finding
from landwright.mods import lab_mod
from landwright.mods.composition import compose
from landwright.mods.content.load_order import with_requirements
from landwright.mods.content.mod import Mod
from landwright.replay import reader, verify
from landwright.replay.reader import ReplayFile
from landwright.worker.simulation_proxy import InWorker


def _saves_in(mod: Mod) -> Mapping[str, bytes]:
    unhashed = mod.content.unhashed
    return unhashed.only(lambda path: path.startswith("tests/") and path.endswith(".lw"))


def mod_ids(mod: Mod) -> Iterator[str]:
    """The ids of the mods that this mod's golden replays use."""
    for path, data in _saves_in(mod).items():
        with suppress(DamagedFile), reader.from_stream(Path(path), io.BytesIO(data)) as file:
            yield from (member.id for member in file.envelope.composition.members)


def check(mod: Mod, offered: Mapping[str, Mod]) -> Iterator[Finding]:
    """Replay each save with its recorded settings, on the `offered` versions of its mods."""
    for path, data in _saves_in(mod).items():
        try:
            with reader.from_stream(Path(path), io.BytesIO(data)) as file:
                file.check_parts()
                members = file.envelope.composition.members
                mods = {**offered, lab_mod.ID: lab_mod.for_world(file.envelope.composition)}
                if absent := [member.id for member in members if member.id not in mods]:
                    message = f"{path} was not played, as it needs {', '.join(absent)}."
                    yield Finding("warning", "golden", (mod.id,), message, path)
                else:
                    _replay(file, mods)
        except UnservedFile:
            raise
        except LandwrightError as error:
            said = blame.without_advice(error)
            said = said.rpartition("\n")[0] if isinstance(error, Divergence | DamagedFile) else said
            message = f"{said}\nFix: if the change is intended, record {path} again."
            yield Finding("error", "golden", (mod.id,), message, path)


def _replay(file: ReplayFile, offered: Mapping[str, Mod]) -> None:
    recorded = {member.id: member.settings for member in file.envelope.composition.members}

    def settings(mod: Mod) -> dict[str, object]:
        kept = {
            k: v for k, v in recorded.get(mod.id, {}).items() if k in mod.manifest.world_settings
        }
        return mod.manifest.settings(kept, file.name)

    modset = compose(with_requirements(map(offered.__getitem__, recorded), offered), settings)
    with closing(InWorker(modset)) as simulation:
        # Ignore changed colours, which do not affect the world.
        file.envelope = replace(file.envelope, looks=simulation.catalog.looks)
        verify.rebuild(file, simulation, file.envelope.summary.ticks, lambda done, total: None)
