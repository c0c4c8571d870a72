"""Detecting private keys and credentials in a mod's files, so that they are never shared."""

import io
import os
import re
import zipfile
from collections.abc import Mapping
from contextlib import suppress

from landwright.base.advice import WITHOUT_SECRETS
from landwright.base.errors import InvalidInput
from landwright.base.text import decoded
from landwright.mods.content.archive import ZIP_ERRORS
from landwright.mods.content.mod import Mod

_CODE_OR_ART = r"(?!.*\.(py|pyi|md|rst|png|jpe?g|gif|svg|glb|wav|ogg|pub)$)"
_NAMES = re.compile(
    rf"{_CODE_OR_ART}(id_(rsa|dsa|ecdsa|ed25519)([-_.].*)?|.*\.env(\.(local|prod.*|dev.*|stag.*|test|txt))?|_?netrc|kubeconfig"
    r"|(.*[-_.])?(credentials?|client_secrets?|service[-_]account|api[-_]?keys?)([-_.].*)?"
    r"|.*\.(p12|pfx|ppk|jks|keystore|kdbx))",
    re.IGNORECASE,
)
# Each pattern starts with plain text, which `re` finds quickly even in a large file.
_CONTENTS = [
    re.compile(pattern)
    for pattern in (
        rb"PRIVATE KEY(?: BLOCK)? ?-{4,5}(?s:.){0,300}?[A-Za-z0-9+/]{16}",
        rb"PuTTY-User-Key-File-\d",
        rb"RW(?:QAAEIy|RTY0Iy)[A-Za-z0-9+/]{200}",  # minisign's, without a passphrase or with one
        rb"AGE-SECRET-KEY-1[0-9A-Z]{50}",
        rb"sk-(?<![\w-]sk-)(?=[\w-]*\d)(?=[\w-]*[A-Z])[\w-]{32}",
        rb"gh[pousr]_[A-Za-z0-9]{36}",
        rb"github_pat_\w{50}",
        rb"AKIA(?<![\w+/]AKIA)[0-9A-Z]{16}(?![\w+/])",
        rb"AIza(?<![\w+/]AIza)[\w-]{35}(?![\w+/])",
        rb"hf_[A-Za-z0-9]{34}\b",
        rb"xox[abprs]-\d{8}",
        rb"pypi-AgE[\w-]{50}",
    )
]
_DER_KEY = re.compile(
    rb"\x30(?:[\x2e-\x7f]|\x81.|\x82..)\x02\x01[\x00\x01][\x02\x04\x30]", re.DOTALL
)
# A mod's secrets.json may be about hidden treasure, so such files are judged by their entries.
_SETTINGS = re.compile(r"(?i).*\.(json|toml|ya?ml|ini|cfg|conf|properties|txt|sh|bat|ps1)|[^.]*")
_KEYS = (
    rb"api[-_]?key|passw(?:or)?d|client[-_]secret"
    rb"|(?:access|auth|api|refresh|secret|private)[-_](?:key|token)"
)
_ASSIGNMENT = (
    rb"(?:[\"']?\s*(?::\s*str\s*=|[:=])|\][^\[]{0,300}?default\s*=)\s*"  # or a setting's default
)
_ENTRY = (
    rb"(?:(?i:" + _KEYS + rb")" + _ASSIGNMENT + rb"%b(?=[\w/+.-]{12})"
    rb"|(?i:secret|token)" + _ASSIGNMENT + rb"%b(?=[\w/+.-]{24})(?![a-z\d_/.]*_))"
    # The value has a digit, and is neither a variable's name nor a file's.
    rb"(?=[\w/+.-]*\d)(?![A-Z\d]+_[A-Z\d_]*\b)(?![\w/+.-]*\.[a-z][a-z\d]{1,3}\b(?![\w/+.-]))"
)
_IN_SETTINGS, _IN_CODE = (re.compile(_ENTRY % (quote, quote)) for quote in (b"[\"']?", b"[\"']"))
_KEY_VARIABLE = re.compile(".*_(API_KEY|TOKEN|SECRET|PASSWORD|PASSPHRASE)")


def find(files: Mapping[str, bytes]) -> list[str]:
    """The paths whose name or content suggests a secret, or that hold a key of the user's."""
    values = (value.strip() for name, value in os.environ.items() if _KEY_VARIABLE.fullmatch(name))
    own_keys = [os.fsencode(value) for value in values if len(value) >= 16]
    return [path for path, data in files.items() if _holds_secret(path, data, own_keys)]


def advice(mod: Mod, paths: list[str]) -> str:
    names, them = ", ".join(paths), "them" if len(paths) > 1 else "it"
    why = f"Going by name or content, there is a private key or credentials in {them}."
    if not mod.linked:  # a stored copy must stay as it is, for the worlds that need it
        return (
            f"{mod} holds {names}. {why} Ask its author for a version without {them}, "
            f"{WITHOUT_SECRETS()} Replace any key that was shared."
        )
    return (
        f"Move {names} out of {mod.place}, or hide {them} with a name that starts with a dot. "
        f"{why} If that is wrong, rename the file or the entry."
    )


def refuse_if_any(mod: Mod, files: Mapping[str, bytes], outcome: str) -> None:
    """Raise InvalidInput if `files` hold a secret. `outcome` ends the message."""
    if paths := find(files):
        raise InvalidInput(f"{advice(mod, paths)}\n{outcome}")


def _holds_secret(path: str, data: bytes, own_keys: list[bytes]) -> bool:
    name = path.rpartition("/")[2]
    if data.startswith((b"\xff\xfe", b"\xfe\xff")):  # UTF-16; anything else is searched as it is
        data = decoded(data, errors="replace").encode()
    return bool(
        any(_NAMES.fullmatch(one.rpartition("/")[2]) for one in (name, *_zip_members(data)))
        or any(pattern.search(data) for pattern in _CONTENTS)
        or any(value in data for value in own_keys)
        or (name.lower().endswith((".der", ".key", ".pk8")) and _DER_KEY.match(data))
        or (_SETTINGS.fullmatch(name) and len(data) < 2**20 and _IN_SETTINGS.search(data))
        or (name.endswith((".py", ".md", ".rst")) and _IN_CODE.search(data))
    )


def _zip_members(data: bytes) -> list[str]:
    if data.startswith(b"PK\3\4"):
        with suppress(*ZIP_ERRORS), zipfile.ZipFile(io.BytesIO(data)) as archive:
            return archive.namelist()
    return []
