"""One version of a mod that could be used: installed, given as files, or listed in an index."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from typing import Any

from packaging.version import Version

from landwright.mods.content.illustration import Illustration
from landwright.mods.content.manifest import Manifest
from landwright.mods.content.mod import Mod
from landwright.mods.measured import Measured
from landwright.mods.store import Installed
from landwright.mods.trust import authorship, minisign
from landwright.mods.trust.minisign import Key
from landwright.mods.trust.revocations import Revocation
from landwright.mods.trust.signed_list import SignedList


@dataclass(frozen=True, eq=False)
class Release:
    id: str
    version: str
    hash: str
    manifest: Manifest | None
    where: str
    """Its place, as the player is told: a path, an index, or an installed copy's `kind`."""
    fetch: Callable[[], Mod]
    copy: Installed | None = None
    link: bool = False
    """Whether its folder is to be used in place."""
    yanked: str | None = None
    """Why its author withdrew it."""
    problem: str = ""
    """Why there is no manifest."""
    too_new: bool = False
    source: str | None = None
    """The source to record on installing it. None keeps an installed copy's recorded source."""
    signature: str | None = None
    """Its author's, not yet checked."""
    signed_list: SignedList | None = None
    """The signed index that offers it. Installing it pins that."""
    from_unsigned_index: bool = False
    revoked: Revocation | None = None
    measured: Measured | None = None
    art: Callable[[], Sequence[Illustration]] = tuple
    """Lists its icon and pictures, which can be had without `fetch`."""

    @classmethod
    def of(cls, mod: Mod, where: str, **more: Any) -> "Release":
        more["art"] = partial(Illustration.all_in, mod)
        more["signature"] = authorship.signature_of(mod)
        return cls(mod.id, mod.version, mod.hash, mod.manifest, where, lambda: mod, **more)

    @cached_property
    def number(self) -> Version:
        return Version(self.version)

    @cached_property
    def signer(self) -> Key | None:
        """None if it is unsigned, or has changed since it was signed."""
        statement = authorship.statement(self.id, self.version, self.hash)
        return minisign.signer(statement, self.signature)

    def check_author(self) -> None:
        """Raise Untrusted if a signed index offers it, and no owner of its id signed it."""
        if self.signed_list:
            self.signed_list.check_author(self.id, self.version, self.signer)

    @property
    def about(self) -> Mapping[str, str]:
        return self.manifest.about if self.manifest else {}

    @property
    def tags(self) -> Sequence[str]:
        return self.manifest.tags if self.manifest else ()

    def __str__(self) -> str:
        return f"{self.id} {self.version}"
