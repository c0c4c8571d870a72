"""A game's adjudicators, split among processes so that no mod gets a permission that it lacks."""

from collections.abc import Callable, Mapping
from contextlib import ExitStack

from landwright.base.errors import ModFault
from landwright.engine.catalog import mod_of
from landwright.engine.wishes.adjudicators import AdjudicatorInfo, Adjudicators
from landwright.engine.wishes.answer import Answer
from landwright.engine.wishes.wish import DetachedWish
from landwright.mods.composition import ModSet
from landwright.mods.content.permission import NOTHING, Permission
from landwright.mods.store import bundled_hashes


class AdjudicatorPool:
    """Mods with the same permission share a process. Every process also loads the bundled mods."""

    def __init__(
        self,
        modset: ModSet,
        allowed: Mapping[str, Permission],
        start: Callable[[ModSet, Permission], Adjudicators],
        note: Callable[[str], None],
    ) -> None:
        self._modset, self._allowed, self._start, self._note = modset, allowed, start, note
        self._bundled = {mod.id: mod for mod in modset.mods if mod.hash in bundled_hashes()}
        self._running: dict[tuple[frozenset[str], Permission], Adjudicators] = {}
        self._process_of: dict[str, tuple[frozenset[str], Permission]] = {}
        """By adjudicator, the key of its process: the unbundled mods in it, and its permission."""
        self.names: list[str] = []
        """The adjudicators, in the order in which they are asked."""
        with ExitStack() as unless_done:
            unless_done.callback(self.close)
            self._assign_processes()
            unless_done.pop_all()

    def judge(self, adjudicator: str, wish: DetachedWish) -> Answer | None:
        if (process := self._process_of[adjudicator]) not in self._running:
            self._load(*process)
        answer = self._running[process].judge(adjudicator, wish)
        if answer and answer.trouble == "no_answer" and process[1].network:
            # Restart it: a worker cannot read a resolv.conf that was replaced after it started.
            self._running.pop(process).close()
        return answer

    def close(self) -> None:
        while self._running:
            self._running.popitem()[1].close()

    def _assign_processes(self) -> None:
        order = [mod.id for mod in self._modset.mods]  # loading drops the mods that fail
        unbundled = [mod_id for mod_id in order if mod_id not in self._bundled]
        infos: dict[str, AdjudicatorInfo] = {}
        for permission in dict.fromkeys([NOTHING, *self._allowed.values()]):
            mod_ids = frozenset(i for i in unbundled if self._allowed.get(i, NOTHING) == permission)
            for name, info in self._load(mod_ids, permission).items():
                # A mod can forge its own process's replies, but gains no other permission by that.
                has_own_process = self._provider_permission(infos.get(name))
                uses_provider_here = mod_of(info.provider) in mod_ids and not has_own_process
                if mod_of(name) in mod_ids or (
                    mod_of(name) in self._bundled and (not permission or uses_provider_here)
                ):
                    infos[name], self._process_of[name] = info, (mod_ids, permission)
        for name, info in infos.items():
            if mod_of(name) in self._bundled and (permission := self._provider_permission(info)):
                self._process_of[name] = frozenset(), permission
        self.names = sorted(infos, key=lambda n: (infos[n].fallback, order.index(mod_of(n))))

    def _provider_permission(self, info: AdjudicatorInfo | None) -> Permission:
        """A bundled provider gets the network, and the declared keys that start with its name."""
        mod_id, _, provider = info.provider.partition(":") if info else ("", "", "")
        declared = mod.manifest.permissions if (mod := self._bundled.get(mod_id)) else NOTHING
        keys = frozenset(key for key in declared.keys if key.startswith(f"{provider.upper()}_"))
        return Permission(declared.network, keys) if keys else NOTHING

    def _load(
        self, mod_ids: frozenset[str], permission: Permission
    ) -> Mapping[str, AdjudicatorInfo]:
        modset, process = self._modset.only({*mod_ids, *self._bundled}), (mod_ids, permission)
        while True:
            self._running[process] = self._start(modset, permission)
            try:
                return self._running[process].load()
            except ModFault as fault:
                # Skip the faulty mod. A world is tied to its mods, so it must not block all wishes.
                if (culprit := fault.details.get("mod")) not in {mod.id for mod in modset.mods}:
                    raise
                self._running.pop(process).close()
                self._note(f"Wishes go on without {culprit}. {fault}")
                modset = modset.without(str(culprit))
                self._modset = self._modset.without(str(culprit))
