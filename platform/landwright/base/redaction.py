"""Recognising secret environment variables, and removing their values from text."""

import os
import re
from typing import Any

_SECRET = re.compile(
    "KEY|TOKEN|SECRET|PASSWORD|CREDENTIAL|_HEADERS|(HTTPS?|ALL)_PROXY", re.IGNORECASE
)
_LOOKS_LIKE_A_KEY = re.compile(r"(?=.*\d).{8,}|.{20,}")


def is_secret(variable: str) -> bool:
    return _SECRET.search(variable) is not None


def redacted(value: Any) -> Any:
    """Text or JSON with each secret replaced by `$ITS_VARIABLE`, as servers may echo a key."""
    if isinstance(value, dict):
        return {name: redacted(item) for name, item in value.items()}
    if isinstance(value, list):
        return list(map(redacted, value))
    if isinstance(value, str):
        for variable in filter(is_secret, list(os.environ)):
            if _LOOKS_LIKE_A_KEY.fullmatch(key := os.environ[variable].strip()):
                value = value.replace(key, f"${variable}")
    return value
