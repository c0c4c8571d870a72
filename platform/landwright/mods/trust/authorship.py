"""An author's signature of a release. It lies among the mod's files, so it goes where they go."""

from dataclasses import replace

from landwright.mods.content.h1 import SIGNATURE
from landwright.mods.content.mod import Mod
from landwright.mods.trust import minisign
from landwright.mods.trust.minisign import Key, SecretKey


def statement(mod_id: str, version: str, mod_hash: str) -> bytes:
    """What an author signs."""
    return f"landwright release {mod_id} {version} {mod_hash}\n".encode()


def signed(mod: Mod, key: SecretKey) -> Mod:
    """The mod with this key's signature in place of any other. Its hash is the same."""
    signature = key.sign(statement(mod.id, mod.version, mod.hash)).encode()
    content = replace(mod.content, unhashed=mod.content.unhashed | {SIGNATURE: signature})
    return replace(mod, content=content)


def signature_of(mod: Mod) -> str | None:
    data = mod.content.unhashed.get(SIGNATURE)
    return None if data is None else data.decode(errors="replace")


def signer(mod: Mod) -> Key | None:
    """None if the mod is unsigned, or has changed since it was signed."""
    return minisign.signer(statement(mod.id, mod.version, mod.hash), signature_of(mod))
