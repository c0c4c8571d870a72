"""KEY=VALUE arguments."""

from collections.abc import Iterable

from landwright.base.errors import InvalidInput


def pairs_of(arguments: Iterable[str] | None) -> dict[str, str]:
    found = {}
    for argument in arguments or ():
        key, equals, text = argument.partition("=")
        if not equals:
            raise InvalidInput(f"'{argument}' is not a setting. Write KEY=VALUE, with no spaces.")
        found[key.strip()] = text
    return found
