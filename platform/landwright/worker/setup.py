"""Which mods a game uses, and whether they run in a worker or in this process."""

import os
from collections.abc import Callable, Mapping, Sequence
from dataclasses import asdict, dataclass, field
from functools import partial
from pathlib import Path
from typing import Any, TypeAlias

from landwright.base import advice
from landwright.base.errors import InvalidInput, MissingMods, RevokedMods
from landwright.base.home import Home
from landwright.llm.keys import KeyStore
from landwright.mods import lab_mod, recorded, replaced
from landwright.mods.composition import Member, ModSet
from landwright.mods.content.hash_cache import HashCache
from landwright.mods.content.mod import Mod
from landwright.mods.enabled import Enabled
from landwright.mods.store import bundled_hashes
from landwright.mods.trust.revocations import Revocation, Revocations
from landwright.replay.reader import ReplayFile
from landwright.replay.simulation import InProcess, Simulation
from landwright.replay.verify import Progress
from landwright.worker.connection import WorkerProcess
from landwright.worker.process import sandbox
from landwright.worker.process.child import ChildProcess
from landwright.worker.simulation_proxy import InWorker

StrPath: TypeAlias = str | os.PathLike[str]


@dataclass(frozen=True)
class Setup:
    """Where mods come from, where they run, and the callbacks for progress and notices."""

    home: StrPath | None = None
    """The home folder, if not the default one."""
    mods: Sequence[StrPath | Mod] = ()
    """Extra mods, as folders or zips, to use without installing them. Saves carry them."""
    settings: Mapping[str, Mapping[str, Any]] = field(default_factory=dict)
    """By mod, values to use instead of the profile's. A saved world keeps its world settings."""
    isolated: bool = False
    """Whether mods run in a worker, where one that hangs or exits can be stopped."""
    progress: Progress = field(default=lambda done, total: None, repr=False)
    note: Callable[[str], None] = field(default=lambda text: None, repr=False)
    language: str | Callable[[], str] = field(default="", repr=False, kw_only=True)
    """The player's language, such as "fr", in which a model is to answer wishes."""
    keys: KeyStore | None = field(default=None, repr=False, kw_only=True)
    """The keys that a player has pasted, which may be only in memory."""
    allow_revoked: bool | Callable[[str, Sequence[Revocation]], bool] = field(
        default=False, repr=False, kw_only=True
    )
    """Whether a saved world may run revoked mods. A function gets the file's name, and those."""
    lineup: ModSet | None = field(default=None, repr=False)
    """The mods of a new world, if not the enabled ones."""
    _spares: list[WorkerProcess] = field(default_factory=list, repr=False)
    _cancelled: Callable[[], bool] | None = field(default=None, repr=False)
    """For background work. Once this is true, whatever waits for a worker raises Cancelled."""

    def __post_init__(self) -> None:
        if isinstance(self.mods, str | os.PathLike):
            raise InvalidInput(f"'mods' must be a list. Write mods=[{str(self.mods)!r}].")
        tables = self.settings.values() if isinstance(self.settings, Mapping) else [None]
        if not all(isinstance(table, Mapping) for table in tables):
            raise InvalidInput("'settings' must be keyed by mod, as in {'dice': {'floor': 0}}.")

    def enabled(self) -> Enabled:
        return Enabled(Home.find(self.home), self.extra_mods(), self.settings)

    def for_new_world(self) -> ModSet:
        return self._report_notes(self.lineup or self.enabled().for_new_world())

    def mods_for(self, file: ReplayFile) -> ModSet:
        """The exact mods that `file` recorded. Whatever runs a saved world gets them here."""
        home, composition = Home.find(self.home), file.envelope.composition
        carried, extra = file.envelope.carried, self.extra_mods()
        trusted = replaced.trusted_hashes(home, extra) if carried else set()
        extra += [
            file.carried(m) for m in composition.members if m.id in carried and m.hash in trusted
        ]
        if lab_mod.ID in carried:  # it is Landwright's own code, so it needs no `mod sync`
            extra.append(lab_mod.for_world(composition))
        try:
            found = recorded.for_saved_world(home, composition, file.name, carried, extra)
        except MissingMods as error:
            if file.chapter:
                sync = advice.SYNC_CHAPTER(file=file.name, chapter=file.chapter)
                missing = ", ".join(mod["id"] for mod in error.details["mods"])
                raise MissingMods(
                    f"Chapter {file.chapter} of {file.name} needs {missing}, in a version that "
                    f"is not installed. {sync}",
                    chapter=file.chapter,
                    **error.details,
                ) from None
            if file.envelope.lean:
                raise
            raise MissingMods(
                f"{error}\n{advice.MIGRATE(file=file.name)}", **error.details
            ) from None
        self.check_revoked(file.name, composition.members)
        return self._report_notes(found)

    def check_revoked(self, name: str, members: Sequence[Member]) -> None:
        """Raise RevokedMods unless the save `name` may run each of these."""
        revoked, allow = Revocations(Home.find(self.home)).among(members), self.allow_revoked
        if revoked and not (allow(name, revoked) if callable(allow) else allow):
            lines = [f"{name} needs a harmful mod, which was not run.", *map(str, revoked)]
            raise RevokedMods(
                "\n".join([*lines, advice.RUN_REVOKED()]),
                file=name,
                revoked=list(map(asdict, revoked)),
                mods=[
                    {"id": one.id, "needed": {"version": one.version, "hash": one.hash}}
                    for one in revoked
                ],
            )

    def _report_notes(self, modset: ModSet) -> ModSet:
        for note in modset.notes:
            self.note(note)
        return modset

    def start(self, modset: ModSet) -> Simulation:
        if not self.isolated:
            return InProcess(modset)
        if self._cancelled:
            self._spares.append(WorkerProcess(ChildProcess(in_background=True), self._cancelled))
        simulation = InWorker(modset, self._spares.pop() if self._spares else None)
        why, hashes = simulation.why_unconfined, {mod.hash for mod in modset.mods}
        if why not in (None, sandbox.OFF) and hashes - bundled_hashes():
            self.note(f"warning: {sandbox.warning(str(why))}")
        return simulation

    def extra_mods(self) -> list[Mod]:
        read = partial(Mod.read, linked=True, cache=self.hash_cache)
        return [mod if isinstance(mod, Mod) else read(Path(mod)) for mod in self.mods]

    @property
    def hash_cache(self) -> HashCache:
        return HashCache(Home.find(self.home).hashes)
