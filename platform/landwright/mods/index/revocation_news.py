"""What a player is told of revoked mods, after a look at an index."""

from collections.abc import Iterator

from landwright.base.home import Home
from landwright.mods.profile import Profile
from landwright.mods.store import Store
from landwright.mods.trust.revocations import Revocations


def since(before: Revocations, home: Home) -> Iterator[str]:
    """A warning for each revoked mod that is enabled, or that is installed and newly revoked."""
    now = Revocations(home)
    if not (ids := {one.id for one in now}):
        return
    installed = Store(home.store).installed()
    for copy in (one for one in installed if one.id in ids):
        if revocation := now.of(copy.mod):
            if Profile.load(home.profile, installed).enables(copy):
                yield f"warning: new worlds leave out {copy.id}. {revocation.with_advice}"
            elif not before.of(copy.mod):
                yield f"warning: {revocation} You have it, and a world that needs it will ask."
