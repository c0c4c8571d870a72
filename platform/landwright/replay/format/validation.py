"""Parsing the JSON in a replay file, and checking it against its published schema."""

from typing import Any

from landwright.base import canonical, documents


class Malformed(Exception):
    """Part of a replay is wrong. `reader.reporting_damage` turns this into DamagedFile."""


def parse(text: bytes, where: str) -> Any:
    try:
        return canonical.loads(text)
    except ValueError as error:
        raise Malformed(f"{where} is not JSON without floats: {error}.") from None


def checked(record: Any, schema: str, where: str) -> dict[str, Any]:
    try:
        # A mod's values may be nested to the limit, and the record adds levels around them.
        plain: dict[str, Any] = canonical.plain(record, "it", depth=-8)
    except ValueError as error:
        raise Malformed(f"{where}: {error}.") from None
    if problem := documents.complaint(plain, documents.schema(schema)):
        raise Malformed(f"{where}: {problem}")
    return plain
