"""No private key or file of credentials leaves in a save, a zip or a bug report."""

import io
import json
import shutil
import zipfile
from pathlib import Path

import pytest
from PIL import Image

from kit import FLAT, PLAIN, error, forge, install, landwright, parts_of, report, script, step
from kit import verb_mod as make
from landwright import Session, Snapshot
from landwright.game.loop import GameLoop
from landwright.game.news import Alert

DUMMY = "dummy0123456789DUMMY0123456789dummy0123"
PEM = "-----BEGIN OPENSSH {0} KEY-----\n{1}\n-----END OPENSSH {0} KEY-----".format("PRIVATE", DUMMY)


def zipped(name, data):
    with zipfile.ZipFile(packed := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(name, data)
    return packed.getvalue()


STRAYS = {
    "id_rsa": DUMMY,
    "prod.env": f"HOST={DUMMY}",
    "data/credentials.json": json.dumps({"who": DUMMY}),
    "deploy.pem": PEM,
    "notes.bin": PEM.encode("utf-16"),
    "config.toml": f'api_key = "{DUMMY}"',
    "client.py": f"KEY = 'sk-{DUMMY}'",
    "backup.zip": zipped("ssh/id_ed25519", DUMMY),
    "README.md": PEM,
    "settings.py": 'API_KEY = "DUMMY1DUMMY2DUMMY3"',
    "typed.py": f'API_KEY: str = "{DUMMY}"',
    "extra.toml": f'[settings.local.api_key]\ntype = "string"\ndefault = "{DUMMY}"',
    "secrets.json": '{"password": "dummy2dummy2dummy"}',
}
INNOCENT = {
    "secrets.json": '{"secret": "a cave behind the waterfall", "token": "golden_token_of_the_sun"}',
    "levels.json": '{"secret": "textures/cave_01_entrance.png", "access_key": "items/key_01.png"}',
    "biome.env.json": "{}",
    "keys.json": '{"door": "brass key"}',
    "credentials.py": "import os\nKEY = os.environ.get('ACME_API_KEY')",
    "config.toml": 'api_key = "YOUR_KEY_GOES_HERE_1"\npassword = "open sesame"',
    "id_rsa.pub": "ssh-rsa AAAA",
    "tasks.txt": "task-0123456789-Abcdefghijklmnopqrstuvwxyz0123",
}


def mod(files=None, body="height += 1"):
    return make("live", body, files=files)


def leaks(path):
    inside = (
        parts_of(io.BytesIO(data)) for n, data in parts_of(path).items() if n.endswith(".zip")
    )
    return [name for files in inside for name, data in files.items() if DUMMY.encode() in data]


@pytest.mark.parametrize("name", STRAYS)
def test_linking_and_packing_name_the_file_and_the_fix(name):
    folder = mod({name: STRAYS[name]})
    for command in (("install", folder, "--link", "--yes"), ("pack", folder, "-o", "a.zip")):
        assert f"Move {name} out of" in error("mod", *command, status=2)["message"]
    assert not Path("a.zip").exists()


def test_a_key_of_the_players_own_is_found_under_any_name():
    env = {"ACME_API_KEY": DUMMY}
    found = error("mod", "pack", mod({"x.dat": DUMMY}), "-o", "a.zip", status=2, env=env)
    assert ("x.dat" in found["message"], DUMMY in found["message"]) == (True, False)


def test_linking_and_packing_list_what_will_travel():
    folder = mod(INNOCENT | {"tests/test_it.py": "", ".env": DUMMY})
    travelling = sorted([*INNOCENT, "mod.toml", "plugin.py"])
    assert ", ".join(travelling) in error("mod", "install", folder, "--link", status=2)["message"]
    listed = landwright("mod", "pack", folder, "-o", "a.zip").stdout.split()
    assert sorted(parts_of("a.zip")) == listed[-len(travelling) - 1 :]


@pytest.mark.parametrize(("name", "carried"), [("id_rsa", False), ("README.md", True)])
def test_a_file_that_strays_in_later_stays_home_and_no_play_is_lost(name, carried):
    install(folder := mod(), "--link")
    (folder / name).write_text(PEM)
    played = landwright("run", script(step("go"), **FLAT), "-o", "a.lw")
    assert f"Move {name} out of" in played.stderr
    assert (leaks("a.lw"), "mods/live.zip" in parts_of("a.lw")) == ([], carried)
    if not carried:
        assert "Nothing was bundled" in error("bundle", "a.lw", "-o", "b.lw", status=2)["message"]
        shutil.rmtree(folder)
        assert report("mod", "prune", "--yes")["mods"] == []
    assert report("verify", "a.lw")["deeds"] == 1


def test_a_save_that_carries_a_key_already_does_not_pass_it_on():
    install(folder := mod({"id_rsa": PEM}))
    report("run", script(step("go"), **FLAT), "-o", "a.lw")
    packed = Path(shutil.make_archive("live", "zip", folder)).read_bytes()
    old = forge("a.lw", lambda parts, _: parts.update({"mods/live.zip": packed}))
    said = landwright("run", script(step("go")), "--from", old, "-o", "b.lw").stderr
    assert ("holds id_rsa" in said, "Move" in said) == (True, False)  # it is the store's copy
    assert (leaks(old), leaks("b.lw"), report("verify", "b.lw")["deeds"]) == (["id_rsa"], [], 2)


def test_a_reload_waits_until_the_file_is_gone_and_the_game_goes_on(home):
    def until(wanted):
        while not wanted(news := game.news.get(timeout=60)):
            pass
        return news

    def click():
        game.inputs.click(Snapshot(targets=((5, 5),), verb="live:go"))
        game.save()
        game.do().result()

    install(folder := mod(), "--link")
    game = GameLoop(Session.new(**FLAT), None)
    mod({"prod.env": DUMMY}, "height += 10")
    assert "Move prod.env out of" in until(lambda news: isinstance(news, Alert)).text
    click()
    assert [leaks(path) for path in home.rglob("*.lw")] == [[], []]
    (folder / "prod.env").unlink()
    until(lambda news: getattr(news, "text", "") == "Reloaded live.")
    click()
    assert game.session.layer()[5, 5] == PLAIN + 11
    game.finish()


@pytest.mark.parametrize("needed", [False, True])
def test_a_reproduction_holds_a_picture_only_if_the_failure_needs_it(needed):
    picture = Image.new("L", (8, 8))
    picture.putpixel((0, 0), 255)
    picture.save("garden.png")
    world = {"size": 64, "generator": "heightmap:image", "attachments": {"image": "garden.png"}}
    install("heightmap")
    with Session.new(**world) as game:
        fingerprint = int(game.layer().sum())
    body = f"assert {needed} and deed.whole('height').sum() != {fingerprint}"
    result = landwright("bisect", script(step("go"), **world), "--with", mod(body=body))
    held = [name for name in parts_of("script-repro.lw") if name.startswith("attachments/")]
    assert (bool(held), "holds your attached file 'image'" in result.stdout) == (needed, needed)
