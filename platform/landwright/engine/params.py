"""A verb's parameters, as a value that can be compared, hashed and recorded."""

from collections.abc import Iterator, Mapping
from typing import Any, ClassVar

from landwright.base import canonical, documents
from landwright.base.errors import InvalidInput
from landwright.base.text import suggestion
from landwright.engine.constants import MAX_PARAMS_BYTES


class Undeclared(KeyError):
    """A mod read a parameter that it never declared. Unlike KeyError, it prints without quotes."""

    __str__ = Exception.__str__


class Params(Mapping[str, Any]):
    """Read-only JSON without floats. Params are compared as JSON text, so true is not 1."""

    NONE: ClassVar["Params"]

    def __init__(self, values: Mapping[str, Any]) -> None:
        plain = documents.plain(values, "params")
        if not isinstance(plain, dict):
            raise InvalidInput("'params' must be a table of names and values.")
        self.text = canonical.dumps(plain)
        if len(self.text) > MAX_PARAMS_BYTES:
            raise InvalidInput(f"'params' is over {MAX_PARAMS_BYTES:,} bytes. Shorten it.")
        self._values: Mapping[str, Any] = canonical.frozen(plain)

    def __getitem__(self, name: str) -> Any:
        try:
            return self._values[name]
        except KeyError:
            raise Undeclared(f"no parameter {name!r}. {suggestion(str(name), self)}") from None

    def get(self, name: str, default: Any = None) -> Any:
        return self._values.get(name, default)

    def __contains__(self, name: object) -> bool:
        return name in self._values

    def __iter__(self) -> Iterator[str]:
        return iter(self._values)

    def __len__(self) -> int:
        return len(self._values)

    def __eq__(self, other: object) -> bool:
        return self.text == other.text if isinstance(other, Params) else super().__eq__(other)

    def __hash__(self) -> int:
        return hash(self.text)

    def __repr__(self) -> str:
        return f"Params({self.text})"


Params.NONE = Params({})
