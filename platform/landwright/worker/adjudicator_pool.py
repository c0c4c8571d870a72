"""One set of adjudicators at work. No mod shares a process with a permission that it lacks."""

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
    """Mods with one permission share a process, each with its own copy of the bundled ones."""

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
        self._places: dict[str, tuple[frozenset[str], Permission]] = {}
        """Of each adjudicator, the other mods in its process, and that one's permission."""
        self.names: list[str] = []
        """In the order of asking."""
        with ExitStack() as unless_done:
            unless_done.callback(self.close)
            self._seat_all()
            unless_done.pop_all()

    def judge(self, adjudicator: str, wish: DetachedWish) -> Answer | None:
        if (place := self._places[adjudicator]) not in self._running:
            self._load(*place)
        answer = self._running[place].judge(adjudicator, wish)
        if answer and answer.trouble == "no_answer" and place[1].network:
            # A worker cannot read a resolv.conf that has replaced the one it started with.
            self._running.pop(place).close()
        return answer

    def close(self) -> None:
        while self._running:
            self._running.popitem()[1].close()

    def _seat_all(self) -> None:
        order = [mod.id for mod in self._modset.mods]  # loading drops the mods that fail
        others = [mod_id for mod_id in order if mod_id not in self._bundled]
        seats: dict[str, AdjudicatorInfo] = {}
        for permission in dict.fromkeys([NOTHING, *self._allowed.values()]):
            company = frozenset(i for i in others if self._allowed.get(i, NOTHING) == permission)
            for name, seat in self._load(company, permission).items():
                # Those in a process can forge its answers, but only for that process's permission.
                asks_one_here = mod_of(seat.provider) in company and not self._own(seats.get(name))
                if mod_of(name) in company or (
                    mod_of(name) in self._bundled and (not permission or asks_one_here)
                ):
                    seats[name], self._places[name] = seat, (company, permission)
        for name, seat in seats.items():
            if mod_of(name) in self._bundled and (permission := self._own(seat)):
                self._places[name] = frozenset(), permission
        self.names = sorted(seats, key=lambda n: (seats[n].fallback, order.index(mod_of(n))))

    def _own(self, seat: AdjudicatorInfo | None) -> Permission:
        """A bundled provider gets the network, and the declared variables that bear its name."""
        mod_id, _, provider = seat.provider.partition(":") if seat else ("", "", "")
        declared = mod.manifest.permissions if (mod := self._bundled.get(mod_id)) else NOTHING
        keys = frozenset(key for key in declared.keys if key.startswith(f"{provider.upper()}_"))
        return Permission(declared.network, keys) if keys else NOTHING

    def _load(
        self, company: frozenset[str], permission: Permission
    ) -> Mapping[str, AdjudicatorInfo]:
        modset, place = self._modset.only({*company, *self._bundled}), (company, permission)
        while True:
            self._running[place] = self._start(modset, permission)
            try:
                return self._running[place].load()
            except ModFault as fault:  # a world is tied to its mods, so one must not end all wishes
                if (guilty := fault.details.get("mod")) not in {mod.id for mod in modset.mods}:
                    raise
                self._running.pop(place).close()
                self._note(f"Wishes go on without {guilty}. {fault}")
                modset = modset.without(str(guilty))
                self._modset = self._modset.without(str(guilty))
