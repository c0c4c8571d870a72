"""Says who signed the mods that a save carries, and which of its mods were revoked."""

from contextlib import suppress
from typing import Any

from landwright.base.home import Home
from landwright.mods import lab_mod
from landwright.mods.composition import Member
from landwright.mods.content.archive import ZIP_ERRORS, listing_bytes
from landwright.mods.content.h1 import SIGNATURE
from landwright.mods.store import bundled_ids
from landwright.mods.trust import authorship, pins, standing
from landwright.mods.trust.minisign import Key
from landwright.mods.trust.revocations import Revocations
from landwright.replay.format.envelope import mod_part
from landwright.replay.format.validation import Malformed
from landwright.replay.reader import ReplayFile


def of_save(file: ReplayFile, home: Home) -> tuple[list[dict[str, Any]], list[str]]:
    """More keys for each mod's JSON, and lines. It contacts no index."""
    carried, revocations = file.envelope.carried, Revocations(home)
    pinned, entries, lines = pins.load(home) if carried else [], [], []
    for member in file.envelope.composition.members:
        signer, standings, revoked = None, [], revocations.of(member)
        if member.id in carried:
            standings = standing.of(member.id, signer := _signer(file, member), pinned)
            if signer or member.id not in {lab_mod.ID, *bundled_ids()}:
                head, *rest = standing.sentences(f"{member.id} {member.version}", signer, standings)
                lines += [f"The file's {head}", *(f"  {sentence}" for sentence in rest)]
        lines += [f"warning: {revoked}"] if revoked else []
        owners = [one.to_json() for one in standings]
        entries.append({"signer": signer, "owners": owners, "revoked": revoked and revoked.reason})
    return entries, lines


def _signer(file: ReplayFile, member: Member) -> Key | None:
    """Hashing a large mod is slow, so one whose list of files has no signature is not read."""
    with suppress(Malformed, *ZIP_ERRORS):
        stream = file.view(mod_part(member.id)).open()
        size = listing_bytes(stream) + 2**16  # and the zip's last record, with any comment
        stream.seek(max(stream.seek(0, 2) - size, 0))
        if SIGNATURE.encode() in stream.read():
            return authorship.signer(file.carried(member))
    return None
