"""Finding the exact mods that a saved world recorded, among those installed."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from landwright.base import advice
from landwright.base.errors import DamagedFile, InvalidInput, MissingMods
from landwright.base.home import Home
from landwright.base.text import counted
from landwright.mods.composition import Composition, Member, ModSet
from landwright.mods.content.mod import Mod
from landwright.mods.profile import Profile
from landwright.mods.store import BUNDLED, RELEASED, Installed, Store


@dataclass(frozen=True)
class Match:
    """A mod that a world needs, and the installed copy that is closest to it."""

    member: Member
    copy: Installed | None

    @property
    def mod(self) -> Mod | None:
        """The mod, if the installed copy has the hash that the world needs."""
        mod = self.copy.mod if self.copy else None
        return mod if mod and mod.hash == self.member.hash else None

    def differing_files(self) -> dict[str, str]:
        if self.copy is None or self.copy.content is None:
            return {}
        needed, found = self.member.files, self.copy.content.file_hashes
        return {
            path: "missing" if path not in found else "changed" if path in needed else "added"
            for path in sorted({*needed, *found})
            if needed.get(path) != found.get(path)
        }

    def to_json(self) -> dict[str, Any]:
        found = None
        if self.copy:
            mod, content = self.copy.mod, self.copy.content
            found = {"version": mod and mod.version, "hash": content and content.hash}
        needed = {"version": self.member.version, "hash": self.member.hash}
        files = self.differing_files()
        return {"id": self.member.id, "needed": needed, "found": found, "files": files}


def matches(home: Home, composition: Composition) -> list[Match]:
    installed = Store(home.store).installed()
    return [_closest(member, installed) for member in composition.members]


def _closest(member: Member, installed: list[Installed]) -> Match:
    candidates = [Match(member, copy) for copy in installed if copy.id == member.id]
    return min(
        candidates,
        key=lambda match: (
            match.mod is None,
            not (match.copy and match.copy.key == member.hash),
            not (match.copy and match.copy.mod and match.copy.mod.version == member.version),
            len(match.differing_files()) or len(member.files),
        ),
        default=Match(member, None),
    )


def for_saved_world(
    home: Home,
    composition: Composition,
    name: str,
    carried: Collection[str] = (),
    extra: Sequence[Mod] = (),
) -> ModSet:
    """The exact mods that the save `name` recorded. `carried` are the ids embedded in it."""
    given = {mod.hash: mod for mod in extra}
    installed = Store(home.store).installed()
    closest = (_closest(member, installed) for member in composition.members)
    found = [(match, given.get(match.member.hash) or match.mod) for match in closest]
    if missing := [match for match, mod in found if mod is None]:
        lines = [
            f"{name} needs {counted(len(missing), 'mod')} that you do not have, byte for byte."
        ]
        for match in missing:
            lines += ["", *_difference(match, name, match.member.id in carried)]
        lines += ["", "No mod code was run, and the file is unchanged."]
        raise MissingMods("\n".join(lines), mods=[match.to_json() for match in missing])
    mods = tuple(mod for _, mod in found if mod)
    for member, mod in zip(composition.members, mods, strict=True):
        _check_member(member, mod, name)
    return ModSet(composition, mods, tuple(_notes(home, installed, mods, given)))


def _difference(match: Match, name: str, carried: bool) -> Iterator[str]:
    member, copy = match.member, match.copy
    yield member.id
    yield f"  needed  {member.version}  {member.hash}"
    if copy is None:
        yield "  found   nothing: it is not installed"
    elif copy.content is None:
        yield f"  found   a copy that cannot be read: {copy.problem}"
    else:
        yield f"  found   {copy.mod.version if copy.mod else '(unreadable)'}  {copy.content.hash}"
        yield f"  in      {copy.folder}"
        files = [f"{path} ({how})" for path, how in match.differing_files().items()]
        more = f", and {len(files) - 20} more" if len(files) > 20 else ""
        yield f"  files   {', '.join(files[:20])}{more}"
    if carried:
        yield advice.SYNC_CARRIED(file=name)
    elif copy and copy.kind in (BUNDLED, RELEASED):
        yield "  to fix  it is bundled: ask for a bundle, or use the Landwright that made the file"
    else:
        yield advice.SYNC_OR_ASK(file=name)


def _check_member(member: Member, mod: Mod, name: str) -> None:
    try:
        settings = mod.manifest.settings(member.settings, "its composition")
    except InvalidInput as error:
        raise DamagedFile(f"{name} is damaged: {error}") from None
    if mod.manifest.local or member != Member.of(mod, settings):
        raise DamagedFile(f"{name} is damaged: its composition misdescribes {mod}.")


def _notes(
    home: Home, installed: list[Installed], mods: Sequence[Mod], given: Collection[str]
) -> Iterator[str]:
    try:
        profile = Profile.load(home.profile, installed)
    except InvalidInput:
        return  # a saved world does not depend on the profile
    current = {copy.id: copy for copy in installed if profile.enables(copy)}
    disabled = []
    for mod in mods:
        copy = current.get(mod.id)
        if mod.hash in given or (copy and copy.key == mod.hash):
            continue
        if copy is None or copy.mod is None:
            disabled.append(str(mod))
        elif copy.mod.hash != mod.hash:
            yield (
                f"This world uses {mod} {advice.SHORT_HASH(digits=mod.hash[3:11])}; "
                f"new worlds use {copy.mod} {advice.SHORT_HASH(digits=copy.mod.hash[3:11])}."
            )
    if disabled:
        which = "which is" if len(disabled) == 1 else "which are"
        yield f"This world uses {', '.join(disabled)}, {which} not enabled for new worlds."
