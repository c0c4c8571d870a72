"""A key that a player has pasted: where it is kept, and who gets it."""

import threading
from pathlib import Path

import keyring
import psutil
import pytest
from keyring.backends import fail

import fake_keyring
from kit import FLAT, install, landwright, parts_of, script
from landwright import Session, Setup
from landwright.base.errors import InvalidInput
from landwright.base.home import Home
from landwright.llm.choice import ModelChoice
from landwright.llm.keys import KeyPlace, KeyStore
from landwright.llm.system_keyring import SystemKeyring
from model_server import KEY, files_with, model_server
from scripted_wishes import adjudicator_mod

PROVIDERS = "openai", "anthropic"


@pytest.fixture
def server():
    with model_server() as server:
        yield server


@pytest.fixture
def other():
    with model_server() as server:
        yield server


def use(provider, url, *more):
    pairs = f"provider={provider}", f"base_url={url}", "model=small", *more
    landwright("mod", "config", "llm_adjudicator", *pairs)


def pasted(address, key=KEY):
    keys = KeyStore(Home.find())
    keys.keep(address, key)
    while keys.is_saving:
        threading.Event().wait(0.01)
    return keys


def game_with(keys):
    return Session.new(**FLAT, setup=Setup(isolated=True, keys=keys))


def run_a_wish(**options):
    steps = script({"wish": "a hill"}, **FLAT)
    return landwright("run", steps, "-o", "a.lw", "--overwrite", **options)


@pytest.mark.parametrize("provider", PROVIDERS)
def test_a_command_finds_the_key_in_the_keyring_and_leaks_it_nowhere(provider, server, vault):
    server.key, server.narration = KEY, f"Your key is {KEY}."
    use(provider, server.url, "verbose=true")
    pasted(server.url, f" {KEY}\n")
    shown = run_a_wish(env={f"{provider.upper()}_LOG": "debug"})

    assert vault.keys == {server.url: KEY}
    assert "Your key is $" in shown.stdout
    assert "Your key is $" in shown.stderr
    assert KEY not in shown.stdout + shown.stderr + repr(parts_of("a.lw"))
    assert files_with(KEY) == []


@pytest.mark.posix("a worker that has no launcher")
def test_only_the_providers_worker_has_the_key_and_not_as_an_argument(server, cold_workers):
    install(adjudicator_mod("nosy", "return None"))
    landwright("mod", "allow", "nosy", "--network", "--key", "OPENAI_API_KEY", "--yes")
    use("openai", server.url)
    before = set(psutil.Process().children())
    with game_with(pasted(server.url)) as game:
        assert game.ask("a hill").proposal
        workers = set(psutil.Process().children()) - before
        holders = [one for one in workers if KEY in one.environ().values()]
        assert (len(workers), len(holders)) == (4, 1)
        assert holders[0] == max(workers, key=lambda one: (one.create_time(), one.pid))
        assert not any(KEY in "".join(one.cmdline()) for one in workers)


def test_a_key_stays_with_its_address(server, other, monkeypatch):
    keys = pasted(server.url)
    keys.keep("https://api.openai.com/v1", KEY)
    with game_with(keys) as game:
        for url in (other.url, f"{server.url}/elsewhere"):
            use("openai", url)
            assert game.ask("a hill").proposal
        use("openai", "")
        monkeypatch.setenv("OPENAI_BASE_URL", other.url)
        assert game.ask("a hill").proposal
        assert (other.heard(KEY), server.heard(KEY)) == (False, False)
        use("openai", f"{server.url}/")
        game.ask("a hill")
        assert server.heard(KEY)


@pytest.mark.parametrize("provider", PROVIDERS)
def test_a_key_does_not_follow_a_redirect(provider, server, other):
    server.moved_to = other.url
    use(provider, server.url)
    with game_with(pasted(server.url)) as game:
        game.ask("a hill")
    assert (server.heard(KEY), other.heard(KEY)) == (True, False)


def test_the_environments_key_comes_before_the_keyrings(server, vault):
    use("openai", server.url)
    pasted(server.url)
    run_a_wish(env={"OPENAI_API_KEY": "sk-from-the-environment-1"})
    assert (server.heard("sk-from-the-environment-1"), vault.calls) == (True, ["set"])


def test_an_address_from_the_window_gets_nothing_from_the_environment(server):
    use("openai", server.url)
    KeyStore(Home.find()).notes.note_choice("Ollama", ModelChoice("openai", server.url), True)
    run_a_wish(env={"OPENAI_API_KEY": KEY, "OPENAI_CUSTOM_HEADERS": f"X-Secret: {KEY}"})
    assert (len(server.requests), server.heard(KEY)) == (1, False)


def test_advice_for_an_address_from_the_window_leads_to_the_window(server, vault):
    server.key = KEY
    use("openai", server.url)
    KeyStore(Home.find()).notes.note_choice("Ollama", ModelChoice("openai", server.url), True)
    assert "paste the key there" in run_a_wish(env={"OPENAI_API_KEY": KEY}).stdout
    pasted(server.url)
    vault.become("locked")
    shown = run_a_wish(env={"OPENAI_API_KEY": KEY}).stdout
    assert ("Unlock the keyring" in shown, "OPENAI_API_KEY" in shown) == (True, False)


def test_the_keyring_is_left_alone_by_fixed_rules_and_by_a_server_with_no_key(server, other, vault):
    pasted(other.url)
    run_a_wish()
    use("openai", server.url)
    run_a_wish()
    assert (len(server.requests), vault.calls) == (1, ["set"])


def test_a_providers_own_key_is_found_even_if_another_program_saved_it(vault):
    vault.keys = {"https://api.anthropic.com": KEY}
    keys = KeyStore(Home.find())
    assert keys.find(ModelChoice("anthropic"), bool) == KEY
    assert keys.addresses == ["https://api.anthropic.com"]


@pytest.mark.parametrize("backend", [fail.Keyring, fake_keyring.PlainText])
def test_with_no_safe_keyring_a_key_lasts_only_as_long_as_the_game(backend, vault, monkeypatch):
    monkeypatch.setattr(keyring, "get_keyring", backend)
    choice = ModelChoice("openai")
    keys = pasted(choice.address)
    assert (keys.place(choice), keys.find(choice, bool)) == (KeyPlace.NO_KEYRING, KEY)
    assert KeyStore(Home.find()).find(choice, bool) == ""
    assert keys.forget(choice.address)()
    assert (keys.find(choice, bool), vault.calls, files_with(KEY)) == ("", [], [])


@pytest.mark.parametrize("mood", ["locked", "hanging"])
def test_a_keyring_that_is_shut_refuses_the_wish_until_it_opens(mood, server, vault):
    use("openai", server.url)
    pasted(server.url)
    vault.become(mood)
    with game_with(KeyStore(Home.find(), SystemKeyring(patience_s=0.5))) as game:
        assert "keyring, which is locked or did not answer" in game.wish("a hill").reason
        assert server.requests == []
        vault.become("open")
        assert game.ask("a hill").proposal


def test_a_wish_that_waits_for_the_keyring_can_be_cancelled(server, vault):
    use("openai", server.url)
    pasted(server.url)
    vault.become("hanging")
    cancel = threading.Event()

    def cancel_once_asked():
        while "get" not in vault.calls and not cancel.wait(0.02):
            pass
        cancel.set()

    with game_with(KeyStore(Home.find())) as game:
        threading.Thread(target=cancel_once_asked, daemon=True).start()
        assert game.question("a hill")(cancel).reason == "it was cancelled."


def test_a_forgotten_key_is_not_sent_again_by_a_running_game(server, vault):
    use("openai", server.url)
    with game_with(keys := pasted(server.url)) as game:
        game.ask("a hill")
        assert keys.forget(server.url)()
        server.requests.clear()
        assert game.ask("a hill").proposal
    assert (server.heard(KEY), vault.keys, keys.addresses) == (False, {}, [])


def test_a_slow_save_does_not_bring_back_a_forgotten_key(vault):
    vault.become("hanging")
    keys = KeyStore(Home.find())
    keys.keep("https://a.invalid", KEY)
    is_gone = keys.forget("https://a.invalid")
    vault.become("open")
    assert (is_gone(), vault.calls, vault.keys) == (True, ["set", "get", "delete"], {})


def test_a_key_is_forgotten_even_if_the_notes_have_lost_it(vault, home):
    choice = ModelChoice("openai")
    keys = pasted(choice.address)
    Path(home, "model-servers.json").unlink()
    assert keys.forget(choice.address)()
    assert (keys.find(choice, bool), vault.keys) == ("", {})


def test_a_key_that_is_said_to_last_only_for_the_game_is_not_left_in_the_keyring(vault, home):
    Path(home, "model-servers.json").mkdir(parents=True)  # so that nothing can be noted
    place = pasted("https://a.invalid").place(ModelChoice("openai", "https://a.invalid"))
    assert (place, vault.keys) == (KeyPlace.KEYRING_REFUSED, {})


def test_a_locked_keyring_is_not_said_to_have_forgotten(vault):
    keys = pasted("https://a.invalid")
    vault.become("locked")
    assert (keys.forget("https://a.invalid")(), keys.addresses) == (False, ["https://a.invalid"])


@pytest.mark.parametrize("text", ["two words", "caf\xe9", " "])
def test_what_cannot_be_a_key_is_refused(text):
    with pytest.raises(InvalidInput, match="not a key"):
        KeyStore(Home.find()).keep("https://a.invalid", text)


@pytest.mark.parametrize("text", ["{", "[]", '{"in_keyring": 3}'])
def test_damaged_notes_are_started_again(text, home):
    home.mkdir()
    Path(home, "model-servers.json").write_text(text)
    pasted("https://a.invalid")
    assert KeyStore(Home.find()).addresses == ["https://a.invalid"]


def test_damaged_notes_do_not_let_the_environments_key_out(home, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", KEY)
    keys, choice = KeyStore(Home.find()), ModelChoice("openai", "https://a.invalid")
    keys.notes.note_choice("Ollama", choice, True)
    Path(home, "model-servers.json").write_text("{")
    assert (keys.find(choice, bool), keys.find(ModelChoice("openai"), bool)) == ("", KEY)
    keys.notes.note_choice("Ollama", choice)
    assert keys.find(choice, bool) == ""
    assert keys.find(ModelChoice("openai", "https://b.invalid"), bool) == KEY
