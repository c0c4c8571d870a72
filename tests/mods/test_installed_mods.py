import shutil
from pathlib import Path

import numpy as np
import pytest

from kit import (
    BUNDLED,
    CRATERS,
    FLAT,
    PLAIN,
    TELLTALE,
    error,
    install,
    landwright,
    report,
    runs_no_mod,
    script,
    step,
    verb_mod,
    write_mod,
)
from landwright import Session, Setup, Unresolvable


def listed():
    mods = runs_no_mod("mod", "list")["mods"]
    return sorted((m["id"], m["version"], m["enabled"]) for m in mods)


def order(*mods):
    with Session.new(**FLAT, setup=Setup(mods=mods)) as game:
        return [member.id for member in game.composition.members], game.composition.id


def test_the_sample_mod_runs_from_a_zip_after_its_source_is_gone():
    install(shutil.make_archive("craters", "zip", CRATERS.parent, "craters"))
    Path("craters.zip").unlink()
    assert report("run", script(step("strike"), **FLAT), "-o", "a.lw")["energy"] == 990
    assert report("verify", "a.lw")["deeds"] == 1
    report("export", "a.lw", "-o", "a.npy")
    assert -8 <= np.load("a.npy")[30, 30] - (PLAIN - 600) <= 8


def test_versions_sit_side_by_side_and_managing_them_runs_no_code():
    bundled = listed()
    assert [name for name, _, enabled in bundled if enabled] == BUNDLED
    for version in ("1.0", "2.0"):
        runs_no_mod("mod", "install", verb_mod("aaa", "pass", top=TELLTALE, version=version), "-y")
    assert listed() == [("aaa", "1.0", False), ("aaa", "2.0", True), *bundled]
    runs_no_mod("mod", "enable", "aaa", "--version", "1")
    assert listed()[:2] == [("aaa", "1.0", True), ("aaa", "2.0", False)]
    runs_no_mod("mod", "remove", "aaa", "--version", "2.0", "--yes")
    runs_no_mod("mod", "disable", "aaa")
    assert listed() == [("aaa", "1.0", False), *bundled]
    runs_no_mod("mod", "remove", "aaa", "--yes")
    assert listed() == bundled


def test_a_linked_mod_follows_its_folder_and_removing_it_leaves_the_folder():
    folder = verb_mod("aaa", "height += 1")
    install(folder, "--link")
    verb_mod("aaa", "height += 7")
    with Session.new(**FLAT) as game:
        game.do("go", (5, 5))
        assert game.layer()[5, 5] == PLAIN + 7
    report("mod", "remove", "aaa", "--yes")
    assert (folder / "plugin.py").exists()


def test_an_author_can_save_inside_a_linked_mod_and_is_warned_of_other_files():
    folder = verb_mod("aaa", "height += 1")
    install(folder, "--link")
    assert not landwright("run", script(step("go"), **FLAT), "-o", folder / "a.lw").stderr
    assert report("verify", folder / "a.lw")["deeds"] == 1
    assert (
        "changes its hash" in landwright("export", folder / "a.lw", "-o", folder / "a.npy").stderr
    )


def test_removing_the_enabled_version_says_how_to_use_another():
    install(verb_mod("aaa", "pass", version="1.0"), "--no-enable")
    install(verb_mod("aaa", "pass", version="2.0"))
    assert "mod enable aaa" in landwright("mod", "remove", "aaa", "--version", "2", "-y").stderr


def test_a_setting_is_read_as_its_declaration_says():
    declared = """
        settings.world.name = { type = "string", default = "" }
        settings.world.cap = { type = ["integer", "null"], default = 1 }
    """
    install(write_mod("aaa", manifest=declared))
    settings = report("mod", "config", "aaa", "name=1984", "cap=7")["settings"]
    assert settings == {"name": "1984", "cap": 7}
    assert "null" in error("mod", "config", "aaa", "cap=null", status=2)["message"]
    assert report("mod", "config", "aaa")["settings"] == settings


def test_an_enabled_mod_that_has_gone_is_never_dropped_silently():
    install(verb_mod("aaa", "pass"), "--link")
    shutil.rmtree("aaa-1.0.0")
    assert "mod disable aaa" in error("run", script(**FLAT), "-o", "a.lw", status=1)["message"]
    assert "BROKEN" in landwright("mod", "list").stdout
    report("mod", "disable", "aaa")
    assert len(report("run", script(**FLAT), "-o", "a.lw")["mods"]) == len(BUNDLED)


def test_nothing_is_installed_without_consent_or_if_one_source_is_bad(home):
    message = error("mod", "install", CRATERS, status=2)["message"]
    assert "A mod is code" in message
    assert "--yes" in message
    message = error("mod", "install", CRATERS, "no/where", "--yes", status=2)["message"]
    assert "no/where" in message.replace("\\", "/")
    assert not home.exists()


def test_a_wrong_id_or_a_bundled_mod_cannot_be_removed():
    assert "Did you mean 'worldgen'" in error("mod", "remove", "worldgn", status=2)["message"]
    assert "mod disable worldgen" in error("mod", "remove", "worldgen", status=2)["message"]


def test_mods_load_after_their_dependencies_and_otherwise_by_id():
    a = write_mod("a", manifest='[requires]\nz = ">=1"')
    b = write_mod("b", manifest='[optional]\na = "*"\nabsent = "*"')
    c, z = write_mod("c"), write_mod("z")
    assert order(a, b, c, z) == order(z, c, b, a)
    assert order(a, b, c, z)[0] == ["c", *BUNDLED, "z", "a", "b"]
    assert order(a, b, c, z)[1] != order(a, b, z)[1]


def test_mods_that_are_optional_for_each_other_load_by_id():
    a, b = (write_mod(x, manifest=f'[optional]\n{y} = "*"') for x, y in ("ab", "ba"))
    assert order(b, a)[0][-2:] == ["a", "b"]


@pytest.mark.parametrize(
    ("manifest", "words"),
    [
        ('[requires]\nabsent = "*"', "Install or enable absent"),
        ('[requires]\ncore_verbs = ">=2"', "core_verbs 1.1.0 is enabled"),
        ('[optional]\ncore_verbs = ">=2"', "core_verbs>=2"),
        ('[conflicts]\nworldgen = "*"', "conflicts with worldgen"),
        ('[requires]\nb = "*"', "in a cycle"),
    ],
)
def test_mods_that_do_not_fit_together_are_refused(manifest, words):
    with pytest.raises(Unresolvable, match=words):
        order(write_mod("a", manifest=manifest), write_mod("b", manifest='[requires]\na = "*"'))
