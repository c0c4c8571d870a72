"""Listing a server's models, reading what a player types, and wording a model's failures."""

import re
import runpy
import time
from collections import defaultdict

import pytest

from certificates import self_signed
from kit import ROOT
from landwright.base.errors import InvalidInput, LandwrightError
from landwright.base.home import Home
from landwright.llm import listing, servers
from landwright.llm.choice import ModelChoice
from landwright.llm.keys import KeyStore
from landwright.view import wish_text
from mock_api import serving
from model_server import KEY, model_server


def models(provider, url, key=None):
    keys = KeyStore(Home.find())
    if key:
        keys.keep(url, key)
    try:
        return listing.models_of(ModelChoice(provider, url), keys, bool)
    except LandwrightError as error:
        return str(error)
    finally:
        keys.forget(url)()  # waits for the keyring's thread


@pytest.mark.parametrize(("provider", "path"), [("openai", "/models"), ("anthropic", "/v1/models")])
def test_a_server_lists_its_models_with_those_for_text_first(provider, path):
    names = "zeta", "all-embed", "Beta", "zeta", "two\nlines", 7, "x" * 999, KEY
    with model_server(key=KEY, models=names) as server:
        redacted = f"${provider.upper()}_API_KEY"
        assert models(provider, server.url, KEY) == [redacted, "Beta", "zeta", "all-embed"]
    assert server.requests[0]["path"].partition("?")[0] == path


@pytest.mark.parametrize(
    ("answer", "words"),
    [
        ((401, {"error": {"message": f"Bad {KEY}"}}), "accept the key. It said: Bad [your key]"),
        ((503, {"error": "Loading \x1b[31m"}), r"Try again later. It said: Loading \x1b[31m"),
        ((407, "<html>"), "Check this computer's proxy settings."),
        ((404, "<html>"), "did not answer with a list of models"),
        ((200, "[" * 100_000), "did not answer with a list of models"),
        ((200, {"data": "no"}), "did not answer with a list of models"),
    ],
    ids=range(6),
)
def test_a_list_that_fails_says_why(answer, words):
    with model_server() as server:
        server.answer = answer
        assert words in models("openai", server.url, KEY)


def test_a_server_with_no_models_has_an_empty_list():
    with model_server() as server:
        server.answer = 200, {"object": "list", "data": None}
        assert models("openai", server.url) == []


def test_a_list_with_many_details_is_read_quickly():
    with model_server() as server:
        server.answer = 200, {"data": [{"id": "one", "details": ["x"] * 100_000}]}
        began = time.process_time()
        assert models("openai", server.url, KEY) == ["one"]
    assert time.process_time() - began < 1.5


def test_a_list_that_cannot_be_asked_for_securely_does_not_say_to_start_the_server():
    with model_server() as server:
        server.RequestHandlerClass = lambda client, *_: client.recv(9999) and client.send(b"HTTP/1")
        assert "No secure connection" in models("openai", server.url.replace("p:", "ps:"))


def test_a_list_names_a_certificate_that_fails():
    with model_server() as server:
        tls = self_signed()
        server.RequestHandlerClass = lambda client, *_: tls.wrap_socket(client, True).close()
        server.handle_error = lambda *_: None
        assert "The certificate of" in models("openai", server.url.replace("p:", "ps:"))


@pytest.mark.parametrize("variable", ["https_proxy", "ALL_PROXY"])
def test_a_list_that_a_proxy_refuses_blames_the_proxy(monkeypatch, variable):
    with serving() as proxy:
        proxy.answers = [(407, "No.")]
        for name in ("no_proxy", "NO_PROXY"):
            monkeypatch.delenv(name, raising=False)
        monkeypatch.setenv(variable, proxy.url)
        assert models("openai", "https://models.invalid").endswith("proxy settings.")


def test_a_list_follows_no_redirect():
    with model_server() as server, model_server() as other:
        server.moved_to = other.url
        assert "points to another address" in models("anthropic", server.url, KEY)
    assert other.requests == []


@pytest.mark.parametrize(
    ("server", "typed", "base_url"),
    [
        (servers.OLLAMA, " Attic:11434 ", "http://attic:11434/v1"),
        (servers.OLLAMA, "", "http://localhost:11434/v1"),
        (servers.OPENAI, "models.invalid/api/v1/", "https://models.invalid/api/v1"),
        (servers.OPENAI, "https://API.openai.com:443", ""),
        (servers.ANTHROPIC, "https://models.invalid/v1", "https://models.invalid"),
    ],
)
def test_a_typed_address_is_completed(server, typed, base_url):
    choice = ModelChoice(server.provider, "http://before.invalid")
    assert servers.with_address(choice, server, typed).base_url == base_url


@pytest.mark.parametrize("typed", [KEY, "http://me:pw@host", "ftp://host", "http://[", "a b"])
def test_a_bad_address_is_refused_without_being_quoted(typed):
    with pytest.raises(InvalidInput) as refused:
        servers.with_address(ModelChoice("openai"), servers.OPENAI, typed)
    assert typed not in str(refused.value)


@pytest.mark.parametrize(
    "key", [KEY, "gsk_" + "aB3" * 17, "hf_" + "aB" * 17, "AIza" + "a-B" * 11 + "cd"]
)
def test_a_key_is_not_taken_for_a_models_name_or_an_address(key):
    with pytest.raises(InvalidInput, match="looks like a key"):
        servers.with_model(ModelChoice("openai"), key)
    with pytest.raises(InvalidInput, match="looks like a key"):
        servers.with_address(ModelChoice("openai"), servers.OPENAI, key)


@pytest.mark.parametrize(
    "name", ["hf.co/unsloth/Qwen3-30B-A3B-Instruct-2507-GGUF:Q4_K_M", "blobs/sha256-" + "0f" * 32]
)
def test_a_long_name_is_not_taken_for_a_key(name):
    assert servers.with_model(ModelChoice("openai"), name).model == name


def test_each_advice_of_the_adjudicator_has_a_players_wording_and_the_button():
    table = runpy.run_path(ROOT / "plugins" / "llm_adjudicator" / "providers" / "advice.py")
    names = {name for name in table if re.fullmatch("[A-Z][A-Z_]+", name)}
    for name in names - {"ADD_REPLY", "TELL_AUTHOR"}:  # those two are for modders
        advice = table[name].format_map(defaultdict(lambda: "SOME_VARIABLE"))
        text, mend = wish_text.refusal(f"it failed. {advice}")
        assert (text.startswith("It failed.\n"), mend) == (True, "model"), name
        assert not re.search("`|_|Set ", text), name


def test_a_servers_words_are_not_reworded_or_taken_for_advice():
    said = "It said: {n} adjudicator. Check the network. `landwright mod disable dice`"
    text, _ = wish_text.refusal(f"it failed. {said} Wish again later.")
    assert text == f"It failed. {said}\nTry again later."
