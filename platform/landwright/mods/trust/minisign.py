"""Ed25519 keys and signatures in minisign's format, so that an outside tool can check them."""

import base64
import hashlib
import secrets
from dataclasses import dataclass
from typing import TYPE_CHECKING

from landwright.base.errors import InvalidInput
from landwright.base.text import shortened

if TYPE_CHECKING:  # it is slow to import, and most commands meet no signature
    from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

Key = str
"""A public key, as minisign prints it. Compare whole keys: anyone can copy the number in one."""

MAX_SIGNATURE_BYTES = 1024

_KEY, _OF_A_HASH = b"Ed", b"ED"
_SIGNER = "trusted comment: signed by "


@dataclass(frozen=True, repr=False)
class SecretKey:
    number: bytes
    """Eight bytes by which minisign tells keys apart."""
    seed: bytes

    @classmethod
    def new(cls) -> "SecretKey":
        secret = _secret(secrets.token_bytes(32))
        number = hashlib.blake2b(secret.public_key().public_bytes_raw(), digest_size=8).digest()
        return cls(number, secret.private_bytes_raw())

    @property
    def public(self) -> Key:
        raw = _secret(self.seed).public_key().public_bytes_raw()
        return _text(_KEY + self.number + raw)

    def sign(self, message: bytes) -> str:
        """The text of a .minisig file. Its trusted comment names the key."""
        secret = _secret(self.seed)
        signature = secret.sign(hashlib.blake2b(message).digest())
        comment = f"{_SIGNER}{self.public}"
        lines = (
            "untrusted comment: signature from Landwright",
            _text(_OF_A_HASH + self.number + signature),
            comment,
            _text(secret.sign(signature + _signed_part(comment))),
        )
        return "".join(f"{line}\n" for line in lines)


def public_key(text: str) -> Key:
    """The key that a user typed, or pasted with the comment of its .pub file."""
    key = (text.split() or [""])[-1]
    try:
        _raw_key(key)
    except ValueError:
        raise InvalidInput(
            f"'{shortened(text, 80)}' is not a public key. One has 56 characters and starts with "
            "RW, as `landwright key show` prints it."
        ) from None
    return key


def signer(message: bytes, signature: object) -> Key | None:
    """The key that made this signature of this message. None if it is forged or damaged."""
    if not isinstance(signature, str) or len(signature) > MAX_SIGNATURE_BYTES:
        return None
    from cryptography.exceptions import InvalidSignature
    from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PublicKey

    try:
        _, first, comment, second = signature.splitlines()
        number, raw = _raw_key(key := comment.removeprefix(_SIGNER))
        public, body = Ed25519PublicKey.from_public_bytes(raw), _bytes(first)
        public.verify(body[10:], hashlib.blake2b(message).digest())
        public.verify(_bytes(second), body[10:] + _signed_part(comment))
    except (ValueError, InvalidSignature):
        return None
    return key if body[:10] == _OF_A_HASH + number and comment.startswith(_SIGNER) else None


def _secret(seed: bytes) -> "Ed25519PrivateKey":
    from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

    return Ed25519PrivateKey.from_private_bytes(seed)


def _signed_part(comment: str) -> bytes:
    return comment.removeprefix("trusted comment: ").encode()


def _raw_key(key: str) -> tuple[bytes, bytes]:
    data = _bytes(key)
    if len(data) != 42 or not data.startswith(_KEY):
        raise ValueError("not a key")
    return data[2:10], data[10:]


def _text(data: bytes) -> str:
    return base64.b64encode(data).decode()


def _bytes(text: str) -> bytes:
    return base64.b64decode(text, validate=True)
