"""A mod updates only from where it came, stays while it is held, and keeps its settings."""

import pytest

from kit import error, install, report, verb_mod
from mod_index import built, enabled, release, requires


def updated(*options):
    return " ".join(report("mod", "update", *options, "--yes")["notes"])


@pytest.fixture
def stranger():
    release("hill", "9.0", index="stranger")
    release("fan", manifest=requires(hill=">=2"), index="stranger")
    report("index", "add", built("stranger")[1])


def test_a_mod_installed_by_hand_is_not_replaced_by_a_strangers(stranger):
    install(verb_mod("hill", "height += 1", version="1.0"))
    assert "mod install hill==9.0 --index" in updated()
    error("mod", "install", "fan", "--yes", status=1)
    assert enabled() == {"hill": "1.0"}
    asked = error("mod", "install", "hill==9.0", "--index", "stranger", status=2)["message"]
    assert "hill changes its source" in asked
    install("hill==9.0", "--index", "stranger")
    release("hill", "10.0", index="stranger")
    updated(*built("stranger"))
    assert enabled() == {"hill": "10.0"}


@pytest.mark.parametrize("earlier_release", [False, True])
def test_a_mod_follows_its_own_index_past_one_that_comes_first(stranger, home, earlier_release):
    release("hill", "1.0")
    install("hill", *built())
    if earlier_release:
        (home / "sources.json").unlink(missing_ok=True)
    release("hill", "2.0")
    built()
    assert "hill 1.0 stays" in updated("--index", "stranger")
    report("index", "add", "index")
    updated()
    assert enabled() == {"hill": "2.0"}


def test_an_index_cannot_claim_a_mod_by_listing_its_bytes(stranger):
    install(release("hill", "1.0"))
    release("hill", "1.0", index="stranger")
    built("stranger")
    updated()
    assert enabled() == {"hill": "1.0"}


@pytest.mark.parametrize("kind", ["linked", "held"])
def test_another_mods_requirement_does_not_replace_a_disabled_mod(stranger, kind):
    if kind == "linked":
        install(verb_mod("hill", "height += 1", version="1.0"), "--link")
    else:
        release("hill", "1.0", index="stranger")
        install("hill==1.0", *built("stranger"))
        report("mod", "hold", "hill")
    report("mod", "disable", "hill")
    assert "hill" in error("mod", "install", "fan", "--yes", status=1)["message"]


def test_a_held_mod_moves_only_when_it_is_named():
    release("hill", "1.0")
    report("index", "add", built()[1])
    install("hill")
    assert report("mod", "hold", "hill")["held"]
    release("hill", "2.0")
    release("hill", "3.0")
    release("fan", manifest=requires(hill=">=2"))
    built()
    assert "hill 1.0 is held" in updated()
    error("mod", "install", "fan", "--yes", status=1)
    install("hill==2.0")
    assert ("is held" in updated("hill"), enabled()) == (True, {"hill": "2.0"})
    report("mod", "hold", "hill", "--revoke")
    updated()
    assert enabled() == {"hill": "3.0"}


def test_a_setting_that_is_not_taken_is_named_first_and_comes_back():
    def declared(most, *names):
        return "".join(f"[settings.world.{n}]\ndefault = 1\nmaximum = {most}\n" for n in names)

    release("hill", "1.0", declared(9, "gone", "steep", "wide"))
    install("hill", *built())
    report("mod", "config", "hill", "gone=4", "steep=8", "wide=2")
    release("hill", "2.0", declared(5, "steep", "wide"))
    asked = error("mod", "update", *built(), status=2)["message"]
    assert ["gone=4" in asked, "steep=8" in asked, "wide=2" in asked] == [True, True, False]
    updated("--index", "index")
    assert report("mod", "config", "hill")["settings"] == {"steep": 1, "wide": 2}
    report("mod", "enable", "hill", "--version", "1.0")
    assert report("mod", "config", "hill")["settings"] == {"gone": 4, "steep": 8, "wide": 2}
