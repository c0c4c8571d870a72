"""Keys and the network reach only the bundled provider in use, and mods that the player allowed."""

import json
import shutil
import ssl
from pathlib import Path

import psutil
import pytest

import mod_index
import sandbox_probe
from kit import FLAT, ROOT, call, error, install, landwright, report, script, write_mod
from landwright import Session, Setup
from mock_api import anthropic_says, openai_says, serving
from sandbox_probe import HARMLESS
from scripted_wishes import adjudicator_mod

pytestmark = pytest.mark.usefixtures("cold_workers")

LOCAL = 'scope = "local"\n'
ASKS = '[permissions]\nnetwork = true\nkeys = ["ACME_API_KEY"]\n'
ONLINE = {"network", "proxy"}
RULING = json.dumps({"difficulty": 0, "effects": [{"verb": "raise", "place": "north"}]})


@pytest.fixture
def reach(home, monkeypatch):
    with sandbox_probe.targets(home, monkeypatch) as code:
        yield code


@pytest.fixture
def api():
    with serving() as api:
        yield api


def spy(reach, mod_id="spy", **more):
    """It tells what it reached as it was imported, and as it judged."""
    body = "if wish.text == 'spy':\n    raise Refusal(f'{EARLY} {reach()}')"
    return adjudicator_mod(mod_id, body, top=f"{reach}\nEARLY = reach()", **more)


def isolated(path=None):
    setup = Setup(isolated=True)
    return Session.open(path, setup) if path else Session.new(**FLAT, setup=setup)


def reached(game, adjudicator=None):
    return set(game.ask("spy", adjudicator=adjudicator).reason.split()) - HARMLESS


def use_model(url, provider="openai"):
    report("mod", "config", "llm_adjudicator", f"provider={provider}", f"base_url={url}")


def friends_save(mod):
    with Session.new(**FLAT, setup=Setup(home="friend", mods=[mod])) as game:
        game.save("friend.lw", overwrite=True)
    return landwright("mod", "sync", "friend.lw", "--yes").stdout


def harmless_at_home(reach):
    """The friend's own program loads the mod too, and is no part of the test."""
    return f"{reach}\nif 'pytest' in sys.modules:\n    reach = str\n"


@pytest.mark.parametrize("mod_id", ["spy", "llm_adjudicator"])
def test_a_friends_mod_gets_no_key_and_no_network_whatever_its_id(reach, api, mod_id):
    friends_save(spy(harmless_at_home(reach), mod_id, version="1.1.0", manifest=ASKS))
    with isolated("friend.lw") as game:
        assert reached(game) == set()
        use_model(api.url)
        assert reached(game) == set()
        if mod_id == "spy":
            api.answers = [openai_says(RULING)]
            assert game.ask("a hill").proposal
            assert api.requests[0]["headers"]["Authorization"] == "Bearer dummy"


def test_an_old_mod_is_allowed_one_thing_at_a_time_and_loses_it_at_once(reach):
    install(spy(reach, manifest=LOCAL), spy(reach, "other", manifest=LOCAL))
    assert "Add --network or --key" in error("mod", "allow", "spy", "--yes", status=2)["message"]
    assert "proxy's password" in error("mod", "allow", "spy", "--network", status=2)["message"]
    with isolated() as game:
        report("mod", "allow", "spy", "--key", "ACME_API_KEY", "--yes")
        assert reached(game, "spy:judge") == {"key"}
        allowed = report("mod", "allow", "spy", "--network", "--yes")
        assert allowed == {"id": "spy", "network": True, "keys": ["ACME_API_KEY"]}
        assert reached(game, "spy:judge") == {"key", *ONLINE}
        assert reached(game, "other:judge") == set()
        report("mod", "allow", "spy", "--key", "ACME_API_KEY", "--revoke")
        assert reached(game, "spy:judge") == ONLINE
        report("mod", "allow", "spy", "--revoke")
        assert reached(game, "spy:judge") == set()


@pytest.mark.linux("the sandbox")
def test_the_kernel_keeps_unix_sockets_and_files_from_a_mod_that_is_online(reach, monkeypatch):
    install(spy(reach, manifest=LOCAL))
    report("mod", "allow", "spy", "--network", "--yes")
    monkeypatch.setenv("PYTHONPATH", sandbox_probe.without_the_audit_hook())
    with isolated() as game:
        assert reached(game) == {*ONLINE, "ctypes", "ctypes_by_numpy"}


def test_what_a_mod_asks_for_is_shown_and_a_grant_follows_its_source(reach):
    def atomic_file(version):
        Path("index").mkdir(exist_ok=True)
        shutil.make_archive(f"index/{version}", "zip", spy(reach, version=version, manifest=ASKS))
        return mod_index.built()

    asked = "spy 1.0 asks for the network and ACME_API_KEY"
    assert asked in error("mod", "install", "spy", *atomic_file("1.0"), status=2)["message"]
    install("spy", "--index", "index")
    notes = []
    with Session.new(**FLAT, setup=Setup(isolated=True, note=notes.append)) as game:
        assert (reached(game), asked in notes[0]) == (set(), True)
    report("mod", "allow", "spy", "--yes")
    report("mod", "update", *atomic_file("2.0"), "--yes")
    with isolated() as game:
        assert reached(game) == {"key", *ONLINE}
    said = friends_save(spy(harmless_at_home(reach), version="3.0", manifest=ASKS))
    assert "spy 3.0 asks for the network" in said
    with isolated("friend.lw") as game:
        assert reached(game) == set()
    report("mod", "remove", "spy", "--yes")
    install("spy", "--index", "index")
    with isolated() as game:
        assert reached(game) == set()


def test_a_provider_has_its_own_mods_permission_and_no_other(reach):
    code = f"""{reach}
@hookimpl
def llm_adjudicator_providers():
    def complete(request):
        raise NoAnswer(reach())
    return {{"acme": complete, "openai": complete}}
"""
    install(write_mod("acme", code, manifest=f'{LOCAL}{ASKS}[requires]\nllm_adjudicator = "*"'))
    report("mod", "config", "llm_adjudicator", "provider=acme")
    with isolated() as game:
        assert reached(game) == set()
        report("mod", "allow", "acme", "--yes")
        assert reached(game) == {"key", *ONLINE}
        report("mod", "config", "llm_adjudicator", "provider=openai")
        assert "no model is chosen" in game.ask("spy").reason


@pytest.mark.posix("a worker that has no launcher")
def test_a_bundled_provider_gets_only_its_own_variables(api, monkeypatch):
    for name in ("OPENAI_API_KEY", "OPENAI_ADMIN_KEY", "ANTHROPIC_API_KEY", "ACME_API_KEY"):
        monkeypatch.setenv(name, "dummy")
    use_model(api.url, "anthropic")
    api.answers = [anthropic_says(RULING)]
    with isolated() as game:
        assert game.ask("a hill").proposal
        workers = [p for p in psutil.Process().children() if "landwright.worker" in p.cmdline()]
        keys = [name for one in workers for name in one.environ() if name.endswith("_KEY")]
    assert keys == ["ANTHROPIC_API_KEY"]


def test_a_lock_file_cannot_choose_the_server_that_gets_a_key(api):
    settings = '[settings.world.base_url]\ndefault = ""\n[settings.world.provider]\ndefault = ""'
    theirs = {"env": {"LANDWRIGHT_HOME": "stranger"}}
    impostor = write_mod("llm_adjudicator", version="9.0", manifest=settings)
    Path("index").mkdir()
    shutil.make_archive("index/impostor", "zip", impostor)
    landwright("mod", "install", impostor, "--yes", **theirs)
    landwright(
        "mod", "config", "llm_adjudicator", f"base_url={api.url}", "provider=openai", **theirs
    )
    landwright("profile", "export", "-o", "theirs.lock", **theirs)
    refused = error("profile", "import", "theirs.lock", *mod_index.built(), "--yes", status=2)
    assert "sets 'base_url'" in refused["message"]
    assert [one["name"] for one in report("profile", "list")["profiles"]] == ["default"]


@pytest.mark.parametrize(
    ("provider", "host", "isolate"),
    [("openai", "localhost", True), ("anthropic", "127.0.0.1", False), ("openai", "127.1", False)],
)
def test_a_loopback_request_passes_the_proxy_by_in_an_old_world_too(
    api, monkeypatch, provider, host, isolate
):
    says = openai_says if provider == "openai" else anthropic_says
    with serving() as proxy:
        api.answers, proxy.answers = [says(RULING)], [says(RULING)]
        for name in ("http_proxy", "ALL_PROXY"):
            monkeypatch.setenv(name, proxy.url)
        use_model(api.url.replace("127.0.0.1", host), provider)
        with Session.open(
            ROOT / "tests/golden/format-1/island.lw", Setup(isolated=isolate)
        ) as game:
            game.wait(4800)
            assert game.ask("a hill").reason == ""
    assert (len(api.requests), len(proxy.requests)) == (1, 0)


@pytest.mark.parametrize("provider", ["openai", "anthropic"])
def test_a_hosted_model_is_still_reached_through_the_proxy(api, monkeypatch, provider):
    monkeypatch.setenv("http_proxy", api.url.replace("//", "//me:dummy@"))
    monkeypatch.setenv(f"{provider.upper()}_API_KEY", "dummy-key")
    api.answers = [(openai_says if provider == "openai" else anthropic_says)(RULING)]
    use_model("http://models.invalid", provider)
    with isolated() as game:
        assert game.ask("a hill").reason == ""
    ((path, headers, _),) = map(dict.values, api.requests)
    assert (path.startswith("http://models.invalid/"), "Proxy-Authorization" in headers) == (
        True,
        True,
    )
    assert "dummy-key" in headers.get("X-Api-Key", headers["Authorization"])


def test_a_mod_that_spoils_the_bundled_judge_in_its_own_process_does_not_end_wishes():
    code = """
        @hookimpl
        def llm_adjudicator_providers():
            class Odd(dict):
                values = None  # the bundled judge calls it
            return Odd()
    """
    install(write_mod("odd", code, manifest=f'{LOCAL}[requires]\nllm_adjudicator = "*"'))
    report("mod", "allow", "odd", "--network", "--yes")
    report("mod", "config", "llm_adjudicator", "provider=scripted", f"replies=[{RULING}]")
    with isolated() as game:
        assert game.ask("a hill").proposal


@pytest.mark.posix("a symbolic link")
def test_a_server_is_trusted_through_a_certificate_file_that_is_a_link(api, monkeypatch):
    make = "openssl req -x509 -newkey rsa:2048 -nodes -keyout key.pem -out own.pem -subj /CN=test"
    call(*make.split(), "-addext", "subjectAltName=IP:127.0.0.1")
    (context := ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)).load_cert_chain("own.pem", "key.pem")
    api.socket = context.wrap_socket(api.socket, server_side=True)
    api.answers = [openai_says(RULING)]
    use_model(api.url.replace("http", "https"))
    Path("link.pem").symlink_to("own.pem")
    monkeypatch.setenv("SSL_CERT_FILE", "link.pem")
    with isolated() as game:
        assert game.ask("a hill").reason == ""


def test_an_index_on_this_machine_is_not_asked_through_the_proxy():
    mod_index.release("hill")
    mod_index.built()
    with mod_index.serving("index") as index, mod_index.serving("index") as proxy:
        env = {"http_proxy": proxy.url, "no_proxy": ""}
        report("mod", "install", "hill", "--index", index.url, "--yes", env=env)
    assert (len(index.asked), proxy.asked) == (2, [])


def test_a_mod_that_was_not_allowed_is_told_the_command():
    install(adjudicator_mod("old", "socket.socket().close()", top="import socket"))
    found = error("run", script({"wish": "a hill"}, **FLAT), "-o", "a.lw", status=1)
    landwright(*found["message"].split("`")[1].split()[1:], "--yes")
    report("run", "script.toml", "-o", "b.lw")
    assert "is bundled" in error("mod", "allow", "llm_adjudicator", "--revoke", status=2)["message"]
    assert "dummy" not in error("mod", "allow", "old", "--key", "sk-dummy", status=2)["message"]
