"""HTTP GET through urllib3, with retries, time limits and the environment's proxies.

It trusts the system's certificates, or those that `SSL_CERT_FILE` names. It adds no cookies and no
credentials, except a proxy's password for that proxy. No message shows an address's query.
"""

import io
import math
import os
import re
import socket
import ssl
import string
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from ipaddress import ip_address
from urllib.parse import quote, unquote, urljoin, urlsplit
from urllib.request import getproxies, proxy_bypass

import truststore
import urllib3
from urllib3.exceptions import DecodeError, HTTPError, IncompleteRead, InvalidHeader, MaxRetryError

from landwright.base.errors import DownloadFailed, InvalidInput
from landwright.base.span import ChunkReader
from landwright.base.text import counted
from landwright.version import VERSION

_DAY_S = 86_400
_RETRY = urllib3.Retry(
    total=2,
    backoff_factor=0.5,
    status_forcelist={408, 425, 429, 500, 502, 503, 504},
    respect_retry_after_header=False,  # it would sleep for hours, and raise at a bad header
    retry_after_max=_DAY_S + 1,
)
_HEADERS = {"User-Agent": f"landwright/{VERSION}", "Accept-Encoding": "gzip"}
_TIMEOUT_S = 15.0
_MIN_BYTES_PER_S = 2000
_MAX_REDIRECTS = 10
_CHUNK_BYTES = 2**16
# macOS and Windows word these faults themselves, and have codes of their own.
_OUT_OF_DATE = re.compile("expired|not yet valid|validity period", re.IGNORECASE)
_OTHER_HOST = re.compile("mismatch|not valid for|does not match", re.IGNORECASE)


def get(url: str, progress: Callable[[int, int], None]) -> bytes:
    """The decoded body at `url`. `progress` is called after each chunk, and may raise."""
    # `Retry` is applied here and not inside the request. There it would miss a body that breaks
    # off, and would read each error page to its end, however long that takes.
    retry, timeout_s = _RETRY, _timeout_s()
    while True:
        began, response, wait_s = time.monotonic(), None, 0
        fix = "Check the connection, and try again."
        try:
            with _open(url, timeout_s) as response:
                if 200 <= response.status < 300:
                    return _read(response, began + timeout_s, progress)
            why = f"the server said {response.status}"
            if not retry.is_retry("GET", response.status):
                raise _failure(url, why, "Check the address.")
            if wait_s := _asked_wait_s(response):
                why = f"the server is busy ({response.status}), and asks for a wait of "
                why, fix = why + _duration(wait_s), "Try again after that."
        except (HTTPError, OSError, ValueError) as error:
            if fault := _certificate_fault(error):
                why = f"its certificate was not accepted ({fault})"
                raise _failure(url, why, _certificate_fix(fault)) from None
            if isinstance(error, ValueError):
                raise _failure(url, str(error), "Check the address.") from None
            why = _cause(error)
        if wait_s > timeout_s:
            raise _failure(url, why, fix)
        try:
            retry = retry.increment("GET", url, response)
        except MaxRetryError:
            raise _failure(url, why, fix) from None
        time.sleep(wait_s or retry.get_backoff_time())


def get_directly(
    url: str, headers: Mapping[str, str], progress: Callable[[int, int], None]
) -> tuple[int, bytes]:
    """The status and body of one try. It follows no redirect, as `headers` may hold a key."""
    began, timeout_s = time.monotonic(), _timeout_s()
    try:
        with _request(url, timeout_s, headers) as response:
            return response.status, _read(response, began + timeout_s, progress)
    except (HTTPError, OSError, ValueError) as error:
        fault = _certificate_fault(error)
        why = fault or re.sub(r"^\[Errno -?\d+\] ", "", _cause(error))
        message = f"{url.partition('?')[0]} could not be reached: {why}."
        raise DownloadFailed(message, why=why, certificate=bool(fault)) from None


@contextmanager
def _request(
    url: str, timeout_s: float, headers: Mapping[str, str] = {}
) -> Iterator[urllib3.BaseHTTPResponse]:
    with (
        _pool_for(url) as pool,
        pool.request(
            "GET",
            url,
            headers={**_HEADERS, **headers},
            timeout=timeout_s,
            retries=False,
            redirect=False,
            preload_content=False,
        ) as response,
    ):
        yield response


@contextmanager
def _open(url: str, timeout_s: float) -> Iterator[urllib3.BaseHTTPResponse]:
    """Follows redirects itself, since each hop may need another proxy, or none."""
    for redirects in range(_MAX_REDIRECTS + 1):
        with _request(url, timeout_s) as response:
            target = _redirect_target(url, response)
            if target is None or redirects == _MAX_REDIRECTS:
                yield response
                return
        url = target


def _redirect_target(url: str, response: urllib3.BaseHTTPResponse) -> str | None:
    if not (location := response.get_redirect_location()):
        return None
    target = urljoin(url, quote(location, string.punctuation, "latin-1"))  # as headers are decoded
    return target if urlsplit(target).scheme in ("http", "https") else None


def _read(
    response: urllib3.BaseHTTPResponse, deadline: float, progress: Callable[[int, int], None]
) -> bytes:
    """Each decoded byte moves the deadline on a little."""
    data, total = bytearray(), response.length_remaining or 0

    def as_sent() -> Iterator[bytes]:
        while chunk := response.read1(_CHUNK_BYTES, decode_content=False):
            if time.monotonic() > deadline + len(data) / _MIN_BYTES_PER_S:
                raise TimeoutError("it came too slowly")
            yield chunk

    # The response itself would read on, past the deadline, for as long as nothing is decoded.
    encoding = {"Content-Encoding": response.headers.get("Content-Encoding", "")}
    sent = io.BufferedReader(ChunkReader(as_sent()))
    with urllib3.HTTPResponse(sent, encoding, preload_content=False, auto_close=False) as body:
        while chunk := body.read1(_CHUNK_BYTES):
            data += chunk
            progress(len(data), max(total, len(data)))
    return bytes(data)


def _asked_wait_s(response: urllib3.BaseHTTPResponse) -> int:
    with suppress(InvalidHeader, ValueError):
        return math.ceil(_RETRY.get_retry_after(response) or 0)
    return 0


def _duration(seconds: int) -> str:
    if seconds > _DAY_S:
        return "over a day"
    size, unit = next(
        (one for one in ((3600, "hour"), (60, "minute")) if seconds >= 2 * one[0]), (1, "second")
    )
    return counted(math.ceil(seconds / size), unit)


def _pool_for(url: str) -> urllib3.PoolManager:
    """urllib3 does not read the proxy variables. It needs another library for SOCKS."""
    parts, proxies = urlsplit(url), getproxies()
    general = proxies.get("all", "")
    proxy = proxies.get(parts.scheme) or ("" if general.lower().startswith("socks") else general)
    if not proxy or is_this_machine(parts.hostname or "") or proxy_bypass(parts.netloc):
        return urllib3.PoolManager(ssl_context=_trust())
    scheme, _, rest = (proxy if "://" in proxy else f"http://{proxy}").partition("://")
    login, _, address = rest.rpartition("@")  # split off, so that no error message quotes it
    authorization = urllib3.make_headers(
        proxy_basic_auth=unquote(login) if ":" in login else None, proxy_basic_auth_encoding="utf-8"
    )
    return urllib3.ProxyManager(
        f"{scheme}://{address}",
        proxy_headers=authorization,
        proxy_ssl_context=_trust(),
        ssl_context=_trust(),
    )


def _trust() -> ssl.SSLContext | None:
    """None leaves it to OpenSSL, as the stores of macOS and Windows ignore these variables."""
    if os.environ.get("SSL_CERT_FILE") or os.environ.get("SSL_CERT_DIR"):
        return None
    return truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT)


def _certificate_fault(error: BaseException | None) -> str:
    """What is wrong with the certificate, if that is the cause of `error`."""
    while error and not isinstance(error, ssl.SSLCertVerificationError):
        error = error.__cause__ or error.__context__
    return str(getattr(error, "verify_message", error)).rstrip(". \r\n") if error else ""


def _certificate_fix(fault: str) -> str:
    if _OUT_OF_DATE.search(fault):
        return "Check this computer's clock. If that is right, tell whoever runs the server."
    if _OTHER_HOST.search(fault):
        return "Check the address. If that is right, tell whoever runs the server."
    if (file := os.environ.get("SSL_CERT_FILE")) and not os.path.isfile(file):  # noqa: PTH113
        return "SSL_CERT_FILE names no file. Correct it, or unset it."
    return (
        "If you trust its issuer, add the issuer's certificate to the system's, or set "
        "SSL_CERT_FILE to it. Otherwise, tell whoever runs the server or your network."
    )


def is_this_machine(host: str) -> bool:
    with suppress(OSError):  # normalises an IP address in any spelling, and looks up no name
        host = str(socket.getaddrinfo(host, None, flags=socket.AI_NUMERICHOST)[0][4][0])
    try:
        address = ip_address(host.removeprefix("::ffff:"))
    except ValueError:
        return host.rstrip(".").rpartition(".")[2] == "localhost"
    return address.is_loopback or address.is_unspecified


def _cause(error: BaseException) -> str:
    """The system's own words for a failure, without urllib3's wrappers around them."""
    if isinstance(error, DecodeError):
        return "its compression is damaged"
    while isinstance(error, HTTPError) and (inner := error.__cause__ or error.__context__):
        error = inner
    if isinstance(error, IncompleteRead):
        return "it was cut off"
    return str(error) or type(error).__name__


def _failure(url: str, why: str, advice: str) -> DownloadFailed:
    place, mark, query = url.partition("?")
    why = why.replace(mark + query, "") if query else why  # a library's error may quote it
    return DownloadFailed(f"{place} could not be downloaded: {why}. {advice}")


def _timeout_s() -> float:
    with suppress(ValueError):
        if 0 < (seconds := float(os.environ.get("LANDWRIGHT_NET_TIMEOUT") or _TIMEOUT_S)) < 1e6:
            return seconds
    raise InvalidInput("LANDWRIGHT_NET_TIMEOUT must be a number of seconds above 0.")
