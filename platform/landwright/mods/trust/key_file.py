"""The user's signing key, kept in the home folder in minisign's format for secret keys."""

import base64
import hashlib
import itertools
import os
import secrets
import struct
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from cryptography.hazmat.primitives.kdf.scrypt import Scrypt

from landwright.base import advice
from landwright.base.atomic_write import atomic_file, move_new
from landwright.base.documents import reading
from landwright.base.errors import InvalidInput
from landwright.base.home import Home
from landwright.mods.trust import minisign
from landwright.mods.trust.minisign import Key, SecretKey

KEY_VARIABLE, PASSPHRASE_VARIABLE = "LANDWRIGHT_SECRET_KEY", "LANDWRIGHT_KEY_PASSPHRASE"

Ask = Callable[[str], str]
"""Gives the passphrase of the key in this place."""

# Three algorithms (to sign, to derive, to check), scrypt's salt and two limits, and the secret.
_LAYOUT = struct.Struct("<2s2s2s32sQQ104s")
_SCRYPT, _PLAIN = b"Sc", b"\0\0"
_OPERATIONS, _MEMORY = 2**22, 2**27  # 128 MiB. minisign's own 1 GiB is too much for some machines
_MAX_OPERATIONS, _MAX_MEMORY = 2**27, 2**31
_COMMENT = "untrusted comment: Landwright secret key for "


class StaysLocked(InvalidInput):
    """A key's passphrase was wrong, or could not be asked for."""


class KeyFile:
    """A secret key that may still need its passphrase."""

    def __init__(self, text: str, place: str) -> None:
        self.place, self._text = place, text.strip()
        try:
            fields = _LAYOUT.unpack(base64.b64decode(self._text.split()[-1], validate=True))
            signing, self._derivation, check, self._salt, *self._limits, self._secret = fields
        except (ValueError, IndexError, struct.error):
            raise self._damaged() from None
        if (signing, check) != (b"Ed", b"B2") or self._derivation not in (_SCRYPT, _PLAIN):
            raise self._damaged()
        if self._limits[0] > _MAX_OPERATIONS or self._limits[1] > _MAX_MEMORY:
            raise self._damaged()

    @classmethod
    def read(cls, path: Path) -> "KeyFile":
        with reading(path):
            return cls(path.read_text("utf-8", errors="replace"), str(path))

    @property
    def has_passphrase(self) -> bool:
        return bool(self._derivation == _SCRYPT)

    def public(self, ask: Ask) -> Key:
        """Our own files name it in their comment, which saves asking for the passphrase."""
        if self.has_passphrase and self._text.startswith(_COMMENT):
            with suppress(InvalidInput):
                return minisign.public_key(self._text.splitlines()[0])
        return self.unlocked(ask).public

    def unlocked(self, ask: Ask) -> SecretKey:
        secret = self._secret
        if self.has_passphrase:
            try:
                passphrase = os.environ.get(PASSPHRASE_VARIABLE) or ask(self.place)
            except InvalidInput as error:
                raise StaysLocked(str(error)) from None
            secret = _masked(secret, passphrase, self._salt, *self._limits)
        key = SecretKey(secret[:8], secret[8:40])
        if secret[:72] == _secret_of(key)[:72]:  # minisign may leave the checksum after it empty
            return key
        if self.has_passphrase:
            raise StaysLocked(
                f"That is not the passphrase of {self.place}. Try again. If {PASSPHRASE_VARIABLE} "
                "is set, it answers for you."
            )
        raise self._damaged()

    def _damaged(self) -> InvalidInput:
        return InvalidInput(
            f"{self.place} is not a secret key in minisign's format. It must hold the whole text "
            "of the file that `landwright key new` wrote. Restore that from a backup."
        )


def path_in(home: Home) -> Path:
    return home.folder / "keys" / "signing.key"


def current(home: Home) -> KeyFile:
    """The key in the variable, or else the one in the home folder."""
    if text := os.environ.get(KEY_VARIABLE):
        return KeyFile(text, KEY_VARIABLE)
    if not os.path.lexists(path := path_in(home)):
        raise InvalidInput(
            f"You have no signing key. Make one with `landwright key new`, copy yours to {path}, "
            f"or put its text in {KEY_VARIABLE}."
        )
    return KeyFile.read(path)


def retired_paths(home: Home) -> list[Path]:
    return sorted(path_in(home).parent.glob("retired-*.key"))


def retired(home: Home, wanted: Key, ask: Ask) -> SecretKey | None:
    """The wanted key, if it is among those that `create` has replaced."""
    files = []
    for path in retired_paths(home):
        with suppress(InvalidInput):  # it may have been replaced for being damaged
            files.append(KeyFile.read(path))
    return next((file.unlocked(ask) for file in files if file.public(ask) == wanted), None)


def check_free(home: Home) -> None:
    if os.path.lexists(path := path_in(home)):
        raise InvalidInput(
            f"You have a key already, in {path}. `landwright key show` prints it. To make another, "
            "add --overwrite. The old one is then kept beside it."
        )


def create(home: Home, passphrase: str, overwrite: bool) -> tuple[Key, Path | None]:
    """Returns the new key, and where the one before it now lies."""
    key, path, kept = SecretKey.new(), path_in(home), None
    text = _encoded(key, passphrase)
    try:
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        if overwrite and os.path.lexists(path):
            names = (path.with_name(f"retired-{number}.key") for number in itertools.count(1))
            move_new(path, kept := next(name for name in names if not os.path.lexists(name)))
    except OSError as error:
        raise InvalidInput(
            f"{path.parent} could not be changed: {error.strerror}. {advice.HOME_UNWRITABLE()}"
        ) from None
    with atomic_file(path, overwrite=False) as stream:
        Path(stream.name).chmod(0o600)
        stream.write(text.encode())
    return key.public, kept


def _encoded(key: SecretKey, passphrase: str) -> str:
    derivation, salt, limits, secret = _PLAIN, bytes(32), (0, 0), _secret_of(key)
    if passphrase:
        derivation, salt, limits = _SCRYPT, secrets.token_bytes(32), (_OPERATIONS, _MEMORY)
        secret = _masked(secret, passphrase, salt, *limits)
    packed = _LAYOUT.pack(b"Ed", derivation, b"B2", salt, *limits, secret)
    return f"{_COMMENT}{key.public}\n{base64.b64encode(packed).decode()}\n"


def _secret_of(key: SecretKey) -> bytes:
    body = key.number + key.seed + base64.b64decode(key.public)[10:]
    return body + hashlib.blake2b(b"Ed" + body, digest_size=32).digest()


def _masked(secret: bytes, passphrase: str, salt: bytes, operations: int, memory: int) -> bytes:
    """Encrypts or decrypts. The two limits give scrypt's parameters as they do in libsodium."""
    operations = max(operations, 2**15)
    by_memory = operations >= memory // 32
    cost = 1 << max((memory // 1024 if by_memory else operations // 32).bit_length() - 1, 1)
    lanes = max(operations // (32 * cost), 1) if by_memory else 1
    mask = Scrypt(salt, len(secret), cost, 8, lanes).derive(os.fsencode(passphrase))
    return bytes(a ^ b for a, b in zip(secret, mask, strict=True))
