"""One request through an SDK, with a plain message for each failure. Both SDKs work alike."""

import os
import socket
import sys
import threading
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from importlib import import_module
from ipaddress import ip_address
from types import ModuleType
from typing import Any
from urllib.parse import urlsplit

from landwright_sdk import NoAnswer, Refusal

from .interface import CONFIG, Request


def sdk(name: str) -> ModuleType:
    try:
        return import_module(name)
    except ImportError:
        raise NoAnswer(
            f"the provider {name} needs a package that is not installed. "
            f'Run `"{sys.executable}" -m pip install {name}`.'
        ) from None


def key_for(request: Request, variable: str, address_variable: str) -> str:
    """A server of the player's own may need none, but the SDKs insist on one."""
    key, own = os.environ.get(variable, "").strip(), request.base_url or os.getenv(address_variable)
    if not (key or own):
        raise NoAnswer(f"there is no key. Set {variable}, and start Landwright again.")
    if not (key.isascii() and key.isprintable()):
        raise NoAnswer(f"{variable} holds a character that no key has. Copy the key again.")
    if not (request.model or own):
        raise NoAnswer(f"no model is chosen. Run `{CONFIG} model=NAME`.")
    return key or "unset"


def route(api: ModuleType, request: Request, address_variable: str) -> dict[str, Any]:
    """The options for a client. A proxy would see the key, and cannot reach this machine anyway."""
    host = urlsplit(request.base_url or os.getenv(address_variable, "")).hostname or ""
    if not _is_loopback(host):
        return {}
    return {"http_client": api.DefaultHttpxClient(transport=sdk("httpx2").HTTPTransport())}


def _is_loopback(host: str) -> bool:
    with suppress(OSError):
        host = socket.inet_ntoa(socket.inet_aton(host))  # 127.1 is an address too
    with suppress(ValueError):
        address = getattr(ip_address(host), "ipv4_mapped", None) or ip_address(host)
        return address.is_loopback or address.is_unspecified
    return host.rstrip(".").rpartition(".")[2] == "localhost"


def declined(why: str | None = None) -> Refusal:
    return Refusal(f"the model declined to judge this wish{f': {why}' if why else '.'}")


def cut_off(request: Request) -> NoAnswer:
    return NoAnswer(
        f"the model's reply was cut off. Wish again, or run `{CONFIG} "
        f"max_tokens={2 * request.max_tokens}`."
    )


def exchange(
    api: ModuleType,
    request: Request,
    variable: str,
    connect: Callable[[], Any],
    send: Callable[[Any], Any],
    read: Callable[[Any], str],
) -> str:
    """`connect` makes a client, `send` gets its reply, and `read` gets the reply's text."""
    server = request.base_url or "the provider"
    strange = f"{server} did not reply as this API does. Check base_url and provider."
    try:
        client = connect()
    except Exception as error:
        raise NoAnswer(
            f"the connection could not be set up ({type(error).__name__}: {error}). Check the "
            "environment's proxy and certificate variables, such as ALL_PROXY and SSL_CERT_FILE."
        ) from None
    try:
        with client:
            reply = _within(request.timeout_s, lambda: send(client))
    except (api.APITimeoutError, TimeoutError):
        raise NoAnswer(
            f"the model did not reply within {request.timeout_s} s. Wish again, or run "
            f"`{CONFIG} timeout_s={2 * request.timeout_s}`."
        ) from None
    except api.APIConnectionError:
        fix = "Start the server, or check base_url" if request.base_url else "Check the network"
        raise NoAnswer(f"{server} could not be reached. {fix}.") from None
    except api.APIStatusError as error:
        raise NoAnswer(_status(error.status_code, server, variable) + _said(error.body)) from None
    except (api.APIError, ValueError):
        raise NoAnswer(strange) from None
    try:
        return read(reply)
    except (TypeError, AttributeError, LookupError):  # the SDKs pass on any reply unchecked
        raise NoAnswer(strange + _said(getattr(reply, "error", None))) from None


def _within(seconds: int, work: Callable[[], Any]) -> Any:
    """The SDKs time each read, so a server that drips would never time out."""
    result: Future[Any] = Future()

    def run() -> None:
        try:
            result.set_result(work())
        except Exception as error:
            result.set_exception(error)

    threading.Thread(target=run, daemon=True).start()
    return result.result(seconds)


def _status(status: int, server: str, variable: str) -> str:
    if status in (401, 403):
        had = "did not accept the key. Check" if os.environ.get(variable) else "wants a key. Set"
        return f"{server} {had} {variable}."
    if status in (402, 429):
        return f"{server} is limiting your requests. Wait a moment, or check your quota."
    if status == 404:
        return f"{server} has no such model or path. Check model and base_url, with `{CONFIG}`."
    if status >= 500:
        return f"{server} is failing or overloaded (HTTP {status}). Wish again later."
    return f"{server} rejected the request (HTTP {status})."


def _said(body: object) -> str:
    while isinstance(body, dict):
        body = body.get("error") or body.get("message")
    said = " ".join(body.split())[:300] if isinstance(body, str) else ""
    return f" It said: {said}" if said and not said.startswith("<") else ""
