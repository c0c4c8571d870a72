"""Keyrings for tests. conftest.py names `Keyring` in PYTHON_KEYRING_BACKEND, for every process."""

import json
import os
import time
from pathlib import Path

from keyring.backend import KeyringBackend
from keyring.backends import SecretService
from keyring.errors import KeyringLocked

from landwright.base import disk

FOLDER = "TEST_KEYRING"


class Vault:
    """A test's side of the keyring. Keys are in hex, so a search of all files finds only leaks."""

    def __init__(self, folder):
        self.folder = Path(folder)
        self.folder.mkdir(exist_ok=True)

    @property
    def keys(self):
        stored = json.loads(self._read("keys") or "{}")
        return {address: bytes.fromhex(key).decode() for address, key in stored.items()}

    @keys.setter
    def keys(self, keys):
        (self.folder / "new").write_text(json.dumps({a: k.encode().hex() for a, k in keys.items()}))
        disk.replace(self.folder / "new", self.folder / "keys")

    @property
    def calls(self):
        return self._read("calls").split()

    def become(self, mood):
        """It is "open", "locked" or "hanging"."""
        (self.folder / "next").write_text(mood)
        disk.replace(self.folder / "next", self.folder / "mood")  # an empty file would mean open

    def enter(self, call):
        with (self.folder / "calls").open("a") as calls:
            print(call, file=calls)
        while self._read("mood") == "hanging":
            time.sleep(0.02)
        if self._read("mood") == "locked":
            raise KeyringLocked("Failed to unlock the collection!")
        return self

    def _read(self, name):
        return (self.folder / name).read_text() if (self.folder / name).exists() else ""


class PlainText(KeyringBackend):
    """As another package might add."""

    priority = 0  # so that keyring never picks it by itself

    def get_password(self, service, username):
        return Vault(os.environ[FOLDER]).enter("get").keys.get(username)

    def set_password(self, service, username, password):
        vault = Vault(os.environ[FOLDER]).enter("set")
        vault.keys = {**vault.keys, username: password}

    def delete_password(self, service, username):
        vault = Vault(os.environ[FOLDER]).enter("delete")
        vault.keys = {address: key for address, key in vault.keys.items() if address != username}


class Keyring(PlainText, SecretService.Keyring):
    """It passes for the desktop's keyring, and never uses D-Bus."""
