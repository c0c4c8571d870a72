"""A mod's text as JSON: a string, or the parts of a phrase, which can be translated later."""

from typing import Any

from landwright_sdk import Phrase


def to_json(text: str) -> Any:
    if not isinstance(text, Phrase):
        return str(text)
    values = {k: v if isinstance(v, int) else to_json(v) for k, v in text.values.items()}
    plural = {} if text.plural is None else {"plural": str(text.plural)}
    return {"message": str(text.message), **plural, "values": values}


def from_json(data: Any) -> str:
    """Raises TypeError, ValueError or LookupError for anything that `to_json` does not give."""
    if isinstance(data, str):
        return data
    values = {k: v if type(v) is int else from_json(v) for k, v in dict(data["values"]).items()}
    return Phrase(data["message"], data.get("plural"), **values)
