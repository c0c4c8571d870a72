"""Asking a server which models it has."""

import json
import re
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from landwright.base.errors import DownloadFailed, LandwrightError
from landwright.base.redaction import redacted
from landwright.base.text import printable, shortened
from landwright.language.wording import joined
from landwright.llm import advice
from landwright.llm.choice import ModelChoice
from landwright.llm.keys import KeyStore, is_sendable
from landwright.llm.servers import MAX_NAME
from landwright.mods import http_client
from landwright_sdk import Phrase

_MAX_BYTES = 2**24
_NOT_FOR_TEXT = re.compile(
    "embed|rerank|whisper|tts|transcribe|audio|realtime|dall-e|image|sora|moderation", re.IGNORECASE
)


def models_of(choice: ModelChoice, keys: KeyStore, cancelled: Callable[[], bool]) -> list[str]:
    """Their names, with those last that seem unable to answer in text. Errors are for a player."""
    key, server = keys.find(choice, cancelled), choice.address
    if not key and choice.needs_key:
        raise LandwrightError(Phrase("This server shows its models only once you paste a key."))
    if key and not is_sendable(key):
        raise LandwrightError(Phrase("The key holds a character that no key has. Paste it again."))

    def received(done: int, total: int) -> None:
        if cancelled() or done > _MAX_BYTES:
            raise LandwrightError(_not_a_list(server))

    def hidden(text: str) -> str:
        return str(redacted(text, {choice.key_variable: key}))

    received(0, 0)
    try:
        status, body = http_client.get_directly(*_request(choice, key), received)
    except DownloadFailed as error:
        why, certificate = hidden(error.details["why"]), error.details["certificate"]
        raise LandwrightError(_unreached(choice, why, certificate)) from None
    reply: Any = None
    with suppress(ValueError, RecursionError):
        reply = json.loads(body)
    # With no models, Ollama gives null.
    is_a_list = isinstance(reply, dict) and isinstance(reply.get("data", 0), list | None)
    if not (200 <= status < 300 and is_a_list):
        refusal = _refusal(status, server, bool(key))
        raise LandwrightError(joined(" ", [refusal, *_said(reply, hidden)]))
    return _names(reply["data"] or [], hidden)


def _request(choice: ModelChoice, key: str) -> tuple[str, dict[str, str]]:
    headers = {"Authorization": f"Bearer {key}"} if key else {}  # as both libraries send it
    if choice.provider == "anthropic":
        version = {"anthropic-version": "2023-06-01"}
        return f"{choice.address}/v1/models?limit=1000", headers | version
    return f"{choice.address}/models", headers


def _names(models: list[Any], hidden: Callable[[str], str]) -> list[str]:
    ids = (one.get("id") for one in models if isinstance(one, dict))
    lines = (one.strip() for one in ids if isinstance(one, str) and one.isprintable())
    names = set(hidden("\n".join(lines)).splitlines())  # at once, as each call is slow
    usable = (name for name in names if 0 < len(name) <= MAX_NAME)
    return sorted(usable, key=lambda name: (bool(_NOT_FOR_TEXT.search(name)), name.lower(), name))


def _unreached(choice: ModelChoice, why: str, certificate: bool) -> str:
    where = {"server": choice.address, "why": why}
    cause = Phrase("The server at {server} could not be reached ({why}).", **where)
    fix = advice.CHECK_CONNECTION if choice.needs_key else advice.START_THE_SERVER
    if certificate:
        cause = Phrase("The certificate of {server} was not accepted ({why}).", **where)
        fix = advice.CHECK_CERTIFICATE
    elif why.startswith("[SSL"):
        cause = Phrase("No secure connection to {server} could be made ({why}).", **where)
        fix = advice.CHECK_CERTIFICATE
    elif why.startswith("Tunnel connection failed"):
        fix = advice.CHECK_PROXY
    return joined("\n", [cause, fix])


def _not_a_list(server: str) -> str:
    return Phrase(
        "The server at {server} did not answer with a list of models. Check the address.",
        server=server,
    )


def _refusal(status: int, server: str, has_key: bool) -> str:
    if status in (401, 403) and has_key:
        return Phrase("The server at {server} did not accept the key.", server=server)
    if status in (401, 403):
        return Phrase("The server at {server} wants a key.", server=server)
    if status == 407:
        return joined(" ", [Phrase("The proxy wants a password."), advice.CHECK_PROXY])
    if 300 <= status < 400:
        return Phrase(
            "The server at {server} points to another address, which the game does not follow. "
            "Check the address.",
            server=server,
        )
    if status == 429 or status >= 500:
        return Phrase(
            "The server at {server} is busy or failing (HTTP {status}). Try again later.",
            server=server,
            status=status,
        )
    return _not_a_list(server)


def _said(reply: Any, hidden: Callable[[str], str]) -> list[str]:
    while isinstance(reply, dict):
        reply = reply.get("error") or reply.get("message")
    if not (isinstance(reply, str) and reply.strip()):
        return []
    words = shortened(printable(" ".join(advice.without_variables(hidden(reply)).split())), 300)
    return [Phrase("It said: {words}", words=words)]
