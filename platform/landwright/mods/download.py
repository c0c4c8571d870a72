"""Reading a file from a path or a web address, up to a size limit."""

import os
import re
from collections.abc import Callable
from pathlib import Path
from urllib.parse import quote, urlsplit, urlunsplit
from urllib.request import url2pathname

from landwright.base.documents import reading
from landwright.base.errors import InvalidInput

Progress = Callable[[int, int], None]
"""Called with the bytes received so far and the bytes expected."""


def is_url(location: str) -> bool:
    return location.lower().startswith(("http://", "https://", "file://"))


def normalise(location: str) -> str:
    """A location that the user typed, as a quoted web address or an absolute path."""
    if not is_url(location):
        if "\0" in location:
            raise InvalidInput("A path cannot hold a NUL character.")
        return str(Path(os.path.expanduser(location)).absolute())  # noqa: PTH111
    try:
        url = urlsplit(location)
        if url.scheme == "file":
            return url2pathname(url.path)
        if url.hostname and url.port != 0 and "@" not in url.netloc:
            return urlunsplit(url._replace(path=quote(url.path, "/%:@+,=~"), fragment=""))
    except ValueError:
        pass
    raise InvalidInput("An address must be like https://example.org/mods, with no password.")


def public(location: str) -> str:
    """A location as it may be shown or recorded: without its query, which may hold a token."""
    return re.split("[?#]", location)[0] if is_url(location) else location


def query_of(location: str) -> str:
    """With its '?', or else empty."""
    return location.removeprefix(public(location)).partition("#")[0] if is_url(location) else ""


def fetch(location: str, max_bytes: int, progress: Progress = lambda done, total: None) -> bytes:
    if not is_url(location):
        with reading(Path(location)), Path(location).open("rb") as stream:
            data = stream.read(max_bytes + 1)
        _check_size(len(data), max_bytes, location)
        return data

    from landwright.mods import http_client

    def received(done: int, total: int) -> None:
        _check_size(done, max_bytes, public(location))
        progress(done, total)

    return http_client.get(location, received)


def _check_size(size: int, max_bytes: int, location: str) -> None:
    if size > max_bytes:
        raise InvalidInput(f"{location} is over its limit of {max_bytes:,} bytes. It was not used.")
