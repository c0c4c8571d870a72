"""Bytes from a folder or a web server, within a size and a time."""

import http.client
import os
import socket
import time
import urllib.error
import urllib.request
from collections.abc import Callable
from contextlib import suppress
from ipaddress import ip_address
from pathlib import Path
from typing import Any
from urllib.parse import quote, urlsplit, urlunsplit

from landwright.base.documents import reading
from landwright.base.errors import DownloadFailed, InvalidInput
from landwright.version import VERSION

Progress = Callable[[int, int], None]

_PAUSES_S = 0.25, 1.0, None
_TIMEOUT_S = 15.0
_LEAST_BYTES_PER_S = 2000
_WORTH_RETRYING = {408, 425, 429, 500, 502, 503, 504}
_CHUNK = 2**16


def is_url(location: str) -> bool:
    return location.lower().startswith(("http://", "https://", "file://"))


def checked(location: str) -> str:
    """A web address, or else an absolute path."""
    if not is_url(location):
        if "\0" in location:
            raise InvalidInput("A path cannot hold a NUL character.")
        return str(Path(os.path.expanduser(location)).absolute())  # noqa: PTH111
    try:
        url = urlsplit(location)
        if url.scheme == "file":
            return urllib.request.url2pathname(url.path)
        if url.hostname and url.port != 0 and "@" not in url.netloc:
            return urlunsplit(url._replace(path=quote(url.path, "/%:@+,=~"), fragment=""))
    except ValueError:
        pass
    raise InvalidInput("An address must be like https://example.org/mods, with no password.")


def fetch(location: str, most: int, progress: Progress = lambda done, total: None) -> bytes:
    if not is_url(location):
        with reading(Path(location)), Path(location).open("rb") as stream:
            data = stream.read(most + 1)
        _check_size(len(data), most, location)
        return data
    for pause_s in _PAUSES_S:
        try:
            return _get(location, most, progress)
        except urllib.error.HTTPError as error:
            error.close()
            why, again = f"the server said {error.code}", error.code in _WORTH_RETRYING
        except (OSError, http.client.HTTPException) as error:
            why, again = str(getattr(error, "reason", error)) or type(error).__name__, True
        except ValueError as error:
            why, again = str(error), False
        if not again or pause_s is None:
            break
        time.sleep(pause_s)
    advice = "Check the connection, and try again." if again else "Check the address."
    raise DownloadFailed(f"{location} could not be downloaded: {why}. {advice}")


class _Proxies(urllib.request.ProxyHandler):
    def proxy_open(self, req: urllib.request.Request, proxy: str, type: str) -> Any:
        """A proxy cannot reach this machine, and need not hear what is asked of it."""
        host = urlsplit(req.full_url).hostname or ""
        with suppress(OSError):  # an address in any spelling; a name is never looked up
            host = str(socket.getaddrinfo(host, None, flags=socket.AI_NUMERICHOST)[0][4][0])
        try:
            address = ip_address(host.removeprefix("::ffff:"))
            local = address.is_loopback or address.is_unspecified
        except ValueError:
            local = host.rstrip(".").rpartition(".")[2] == "localhost"
        return None if local else super().proxy_open(req, proxy, type)


def _get(url: str, most: int, progress: Progress) -> bytes:
    request = urllib.request.Request(url, headers={"User-Agent": f"landwright/{VERSION}"})
    data, began, timeout_s = bytearray(), time.monotonic(), _timeout_s()
    with urllib.request.build_opener(_Proxies).open(request, timeout=timeout_s) as response:
        total = getattr(response, "length", None)
        while chunk := response.read1(_CHUNK):
            data += chunk
            _check_size(len(data), most, url)
            if time.monotonic() - began > timeout_s + len(data) / _LEAST_BYTES_PER_S:
                raise TimeoutError("it came too slowly")
            progress(len(data), total or len(data))
    if total and len(data) < total:
        raise ConnectionError("it was cut off")
    return bytes(data)


def _check_size(size: int, most: int, location: str) -> None:
    if size > most:
        raise InvalidInput(
            f"{location} is over the {most:,} bytes that it may have. It was not used."
        )


def _timeout_s() -> float:
    with suppress(ValueError):
        if 0 < (seconds := float(os.environ.get("LANDWRIGHT_NET_TIMEOUT") or _TIMEOUT_S)) < 1e6:
            return seconds
    raise InvalidInput("LANDWRIGHT_NET_TIMEOUT must be a number of seconds above 0.")
