"""One plain message for each way in which an API fails. Both SDKs name their errors alike."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module
from types import ModuleType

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


def declined(why: str | None = None) -> Refusal:
    return Refusal(f"the model declined to judge this wish{f': {why}' if why else '.'}")


def cut_off(request: Request) -> NoAnswer:
    return NoAnswer(
        f"the model's reply was cut off. Wish again, or run `{CONFIG} "
        f"max_tokens={2 * request.max_tokens}`."
    )


@contextmanager
def explained(api: ModuleType, request: Request, variable: str) -> Iterator[None]:
    server = request.base_url or "the provider"
    try:
        yield
    except api.APITimeoutError:
        raise NoAnswer(
            f"the model did not reply within {request.timeout_s} s. Wish again, or run "
            f"`{CONFIG} timeout_s={2 * request.timeout_s}`."
        ) from None
    except api.APIConnectionError:
        fix = "Start the server, or check base_url" if request.base_url else "Check the network"
        raise NoAnswer(f"{server} could not be reached. {fix}.") from None
    except api.APIStatusError as error:
        raise NoAnswer(_status(error.status_code, server, variable) + _said(error.body)) from None
    except (api.APIError, ValueError, TypeError, AttributeError, LookupError):
        # The SDKs do not check replies, so a page from some other server ends up here.
        raise NoAnswer(
            f"{server} did not reply as this API does. Check base_url and provider."
        ) from None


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
    return f"{server} rejected the request (HTTP {status}). Its model must have structured output."


def _said(body: object) -> str:
    while isinstance(body, dict):
        body = body.get("error") or body.get("message")
    return f" It said: {' '.join(body.split())}" if isinstance(body, str) and body.strip() else ""
