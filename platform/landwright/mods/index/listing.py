"""Reading, checking and writing index.json."""

import functools
import json
from contextlib import suppress
from typing import Any

from jsonschema_rs import Draft202012Validator
from packaging.version import InvalidVersion, Version

from landwright.base import canonical, documents, lfs
from landwright.base.errors import InvalidInput
from landwright.mods.measured import Measured

NAME = "index.json"
SIGNATURE_NAME = f"{NAME}.minisig"
FORMAT = 1
MAX_BYTES = 2**26
_MAX_ART = 9  # an icon and 8 pictures

Entry = dict[str, Any]


def parse(data: bytes, where: str) -> list[Any]:
    """The entries, not yet checked, so that one bad entry does not hide the others."""
    return list(whole(data, where)["mods"])


def whole(data: bytes, where: str) -> dict[str, Any]:
    """The file's table, of which only the format is checked."""
    lfs.refuse_pointer(data, where)
    try:
        table = json.loads(data)
    except (ValueError, RecursionError):
        table = None
    if (
        isinstance(table, dict)
        and isinstance(table.get("format"), int)
        and table["format"] > FORMAT
    ):
        raise InvalidInput(f"{where} is an index of a newer format. Update Landwright.")
    if not (
        isinstance(table, dict)
        and table.get("format") == FORMAT
        and isinstance(table.get("mods"), list)
    ):
        raise InvalidInput(f"{where} is not a Landwright index. Check the address.")
    return table


def entry_problem(entry: Any) -> str | None:
    try:
        canonical.plain(entry, "it")
    except ValueError as error:
        return f"{error}."
    if problem := _complaint(entry, "entry"):
        return problem
    try:
        Version(entry["version"])
    except InvalidVersion:
        return f"{entry['version']!r} is not a PEP 440 version."
    return None


def art(entry: Entry) -> list[dict[str, Any]]:
    """The entry's icon and pictures, without any that is listed wrongly."""
    listed = entry.get("art")
    found = listed[:_MAX_ART] if isinstance(listed, list) else []
    return [one for one in found if not _complaint(one, "art")]


def measured(entry: Entry) -> Measured | None:
    """None if the index has no gate, or lists its figures wrongly."""
    listed = entry.get("measured")
    return Measured.from_json(listed) if listed and not _complaint(listed, "measured") else None


def encode(entries: list[Entry], signed: dict[str, Any] | None = None) -> bytes:
    """`signed` is the table of that name in the schema, which only a signed index has."""
    ordered = sorted(entries, key=lambda entry: (entry["id"], Version(entry["version"])))
    table = {"format": FORMAT, "mods": ordered} | ({"signed": signed} if signed else {})
    return json.dumps(table, indent=1, sort_keys=True).encode() + b"\n"


def _complaint(value: Any, kind: str) -> str | None:
    """`documents.complaint` alone would build a validator for each of thousands of entries."""
    with suppress(ValueError):
        if _validator(kind).is_valid(value):
            return None
    return documents.complaint(value, documents.schema("index")["$defs"][kind])


@functools.cache
def _validator(kind: str) -> Draft202012Validator:
    return Draft202012Validator(documents.schema("index")["$defs"][kind])
