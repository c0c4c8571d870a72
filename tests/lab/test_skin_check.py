"""`mod check` finds a skin's mistakes, and no command but the window's takes notice of a skin."""

from pathlib import Path

import pytest

from kit import FLAT, ROOT, error, install, report, script, step, write_mod
from made_art import RED, png, tone, tower

LOCAL = 'scope = "local"\n'
TOWN = """
    @hookimpl
    def landwright_entities(): return [EntityType("tower", look=Model("tower.gltf"))]
    @hookimpl
    def landwright_layers(): return [Layer("goo", look=Look({1: "#404040"}))]
"""


@pytest.mark.parametrize(
    ("manifest", "words"),
    [
        ("[skin]", 'only a local mod can have [skin]. Put scope = "local"'),
        (LOCAL + "[skin.land]\nsnwo = '#ffffff'", "Did you mean 'snow'?"),
        (LOCAL + "[skin.land]\nsea = ['#fff']", "'skin.land.sea[1]' must be a colour such as"),
        (LOCAL + "[skin.land]\nground = []", "must be a list of 1 to 16 colours"),
        (LOCAL + "[skin.interface]\ntext = 'white'", "'skin.interface.text' must be a colour"),
        (LOCAL + "[skin.looks.trees]", "must be the id of a layer or an entity type"),
        (LOCAL + "[skin.looks.'a:b']\nramp = { low = '#000000' }", "a value of the layer"),
        (LOCAL + "[skin.files.a]\noak.glb = 'b.glb'", "with quotes on both sides of the ="),
    ],
)
def test_a_mistake_in_the_manifest_is_worded(manifest, words):
    assert words in error("mod", "check", write_mod("m", manifest=manifest), status=2)["message"]


def test_names_are_checked_against_the_mods_at_hand_and_every_file_is_decoded():
    town = write_mod("town", TOWN, files={"tower.gltf": tower().text(), "bell.wav": tone(440)})
    manifest = """
        [skin.looks]
        "town:towr".colour = "#ff0000"
        "town:tower".ramp = { 1 = "#ff0000" }
        "town:goo".colour = "#ff0000"
        [skin.files]
        town = { "tower.gltf" = "a.png", "bel.wav" = "a.wav", "./bell.wav" = "a.wav" }
        elsewhere = { "cry.ogg" = "gone.ogg", "flag.png" = "a.png" }
    """
    files = {"plugin.py": "", "a.png": png(RED), "a.wav": tone(440)}
    install(town)
    skin = write_mod("paint", manifest=LOCAL + manifest, files=files)
    findings = report("mod", "check", skin, status=1)["findings"]
    expected = [
        ("error", "town draws no such layer or entity type. Did you mean 'town:tower'?"),
        ("error", "gives town:tower a ramp, but that is an entity type"),
        ("error", "gives town:goo a colour, but that layer scatters nothing"),
        ("error", "replaces bel.wav, but town 1.0.0 has no such file. Did you mean 'bell.wav'?"),
        ("error", "cannot use gone.ogg: it is not in the mod"),
        ("error", "cannot use a.png: it is not glTF"),
        ("warning", "takes from elsewhere were not checked"),
    ]
    assert len(findings) == len(expected)
    for finding, (severity, words) in zip(findings, expected, strict=True):
        assert finding["severity"] == severity
        assert words in finding["message"]


def test_the_manuals_skin_and_the_example_are_sound():
    manual = (ROOT / "docs" / "skins.md").read_text("utf-8")
    files = {"mod.toml": manual.split("```")[3].removeprefix("toml"), "plugin.py": ""}
    palm = {"art/palm.glb": (ROOT / "mods/forest/art/oak.glb").read_bytes()}
    desert = write_mod("desert", files=files | palm)
    assert report("mod", "check", desert, ROOT / "mods" / "winter")["findings"] == []


def test_a_save_and_its_map_are_the_same_with_a_skin():
    def played(name):
        ran = report("run", script(step("raise"), **FLAT), "-o", f"{name}.lw")
        report("render", f"{name}.lw", "-o", f"{name}.png")
        return ran["world_hash"], ran["mods"], Path(f"{name}.png").read_bytes()

    plain = played("plain")
    install(ROOT / "mods" / "winter")
    assert played("skinned") == plain
