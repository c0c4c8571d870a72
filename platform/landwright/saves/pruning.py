"""Freeing the stored versions of mods that no profile, game or save needs."""

from dataclasses import dataclass

from landwright.base.errors import InvalidInput
from landwright.base.home import Home
from landwright.mods.editor import edit_mods
from landwright.mods.profile import Profile
from landwright.mods.store import Installed, Store
from landwright.saves import needs
from landwright.saves.needs import NeededMods


@dataclass(frozen=True)
class Pruning:
    home: Home
    forget: bool
    """Whether to forget the unreachable saves, and free their mods too."""
    to_remove: list[Installed]
    unreachable: list[NeededMods]
    """The unreachable saves that may need a version which nothing else needs."""

    @classmethod
    def of(cls, home: Home, forget: bool) -> "Pruning":
        installed, worlds = Store(home.store).installed(), needs.known(home)
        wanted = {one for need in worlds if not need.unreachable for one in need.hashes or ()}
        wanted |= {one for need in worlds if not need.unreachable for one in need.earlier}
        for name in home.profile_names:
            try:
                choices = Profile.load(home.profile_at(name), installed).choices
            except InvalidInput as error:
                raise InvalidInput(
                    f"Nothing was pruned, as a profile that cannot be read may need mods. {error}"
                ) from None
            wanted |= {choice.use for choice in choices.values()}
        unused = [copy for copy in installed if copy.kind == "store" and copy.key not in wanted]

        def keeps(need: NeededMods, copy: Installed) -> bool:
            return need.unreachable and need.may_need([copy.key])

        unreachable = [need for need in worlds if any(keeps(need, copy) for copy in unused)]
        to_remove = [
            copy for copy in unused if forget or not any(keeps(one, copy) for one in unreachable)
        ]
        return cls(home, forget, to_remove, unreachable)

    def lines(self) -> list[str]:
        if not self.unreachable:
            return []
        head = (
            "These saves are out of reach or unreadable, and will lose their mods:"
            if self.forget
            else "Mods are kept for these out-of-reach or unreadable saves. --forget frees them:"
        )
        return [head, *(f"  {need.path}" for need in self.unreachable)]

    def execute(self) -> list[Installed]:
        """Returns what was freed. That may be less than planned, if a game has started since."""
        with edit_mods(self.home, save=False) as editor:
            unused = Pruning.of(self.home, self.forget).to_remove
            editor.remove(freed := [copy for copy in self.to_remove if copy in unused])
            for need in self.unreachable if self.forget else ():
                needs.forget(self.home, need)
        return freed
