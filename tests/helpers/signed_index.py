"""Signed indexes, honest or forged, written straight from the primitives."""

import json
import secrets
import tomllib
from pathlib import Path

from kit import sha256, verb_mod
from landwright.mods.content import archive
from landwright.mods.content.mod import Mod
from landwright.mods.index import listing
from landwright.mods.trust import authorship, index_keys, owners
from landwright.mods.trust.minisign import SecretKey

KEEPER, AUTHOR, HEIR, IMPOSTOR = (SecretKey.new() for _ in range(4))


def signed_mod(mod_id, version="1.0", key=AUTHOR, body=None, **more):
    """Its verb adds its major version to the land. With no `key`, it is unsigned."""
    body = body or f"height += {version.partition('.')[0]}"
    mod = Mod.read(verb_mod(mod_id, body, version=version, **more))
    return authorship.signed(mod, key) if key else mod


def zip_of(mod, path=None):
    path = Path(path or f"{mod.id}-{mod.version}.zip")
    path.write_bytes(archive.pack(mod.content.packed))
    return path


class Site:
    """Change `entries` and `signed` at will, and then `publish`."""

    def __init__(self, folder="site", key=KEEPER, name="Commons"):
        self.folder, self.key, self.entries = Path(folder).absolute(), key, []
        self.signed = {"id": secrets.token_hex(16), "name": name, "serial": 0}
        self.signed |= {"keys": [{"key": key.public}], "owners": {}}
        self.folder.mkdir(exist_ok=True)

    def __str__(self):
        return str(self.folder)

    def release(self, *arguments, **options):
        return self.list(signed_mod(*arguments, **options))

    def list(self, mod):
        """A new id belongs to whoever signed this."""
        data = zip_of(mod, self.folder / (file := f"{mod.id}-{mod.version}.zip")).read_bytes()
        entry = {"id": mod.id, "version": mod.version, "hash": mod.hash, "file": file}
        entry |= {"bytes": len(data), "sha256": sha256(data)}
        entry["manifest"] = tomllib.loads(mod.content.files["mod.toml"].decode())
        if signer := authorship.signer(mod):
            entry["signature"] = authorship.signature_of(mod)
            self.signed["owners"].setdefault(mod.id, [owners.Owners(signer).to_json()])
        self.entries.append(entry)
        return self

    def entry(self, mod_id, version):
        return next(one for one in self.entries if (one["id"], one["version"]) == (mod_id, version))

    def revoke(self, mod_id, version, reason="it eats worlds"):
        self.entry(mod_id, version).update(revoked=reason, yanked=reason)
        return self

    def hand_over(self, mod_id, owner, *coauthors, by):
        history = self.signed["owners"][mod_id]
        new = owners.Owners(owner.public, tuple(one.public for one in coauthors))
        history.append(owners.change(self.signed["id"], mod_id, len(history), new, by))
        return self

    def new_key(self, key, by=None):
        keys = self.signed["keys"]
        keys.append(index_keys.succession(self.signed["id"], len(keys), key.public, by or self.key))
        self.key = key
        return self

    def publish(self, step=1, by=None):
        self.signed["serial"] += step
        (self.folder / listing.NAME).write_bytes(data := listing.encode(self.entries, self.signed))
        (self.folder / listing.SIGNATURE_NAME).write_text((by or self.key).sign(data))
        return self

    def publish_unsigned(self):
        (self.folder / listing.NAME).write_text(json.dumps({"format": 1, "mods": self.entries}))
        (self.folder / listing.SIGNATURE_NAME).unlink(missing_ok=True)
        return self
