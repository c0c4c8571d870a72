"""Whatever asks for a mod by a former id is told the new one."""

import pytest

from kit import FLAT, error, install, landwright, needs, report, script, write_mod
from mod_index import built, enabled, release

RENAMES = '[renames]\nmods = ["meteors"]\n'
NEWS = "meteors is now called comets"


@pytest.fixture(params=["installed", "in an index"])
def renamed(request):
    zipped = release("comets", manifest=RENAMES)
    if request.param == "installed":
        install(zipped)
    else:
        report("index", "add", built()[1])


def test_a_requirement_on_a_former_id_names_the_new_one(renamed):
    fan = write_mod("fan", manifest=needs("meteors"))
    message = error("mod", "install", fan, "-y", status=1)["message"]
    assert message.startswith("Look for a version of fan that requires comets")
    assert NEWS in message
    assert NEWS in landwright("mod", "check", fan, status=1).stdout
    assert NEWS in landwright("compat", fan, status=1).stdout
    install(fan, "--no-enable")
    assert NEWS in error("mod", "enable", "fan", status=1)["message"]


def test_so_does_a_command_that_is_given_one(renamed):
    assert NEWS in error("mod", "install", "meteors>=1", status=1)["message"]
    for command in ("enable", "info", "update"):
        assert NEWS in error("mod", command, "meteors", status=2)["message"]


def test_so_do_the_commands_for_installed_mods_and_a_new_world():
    install(write_mod("comets", manifest=RENAMES), write_mod("fan"), "--link")
    assert NEWS in error("mod", "disable", "meteors", status=2)["message"]
    write_mod("fan", manifest=needs("meteors"))
    assert NEWS in error("run", script(**FLAT), "-o", "a.lw", status=1)["message"]


def test_the_old_mod_can_still_be_had_and_its_plan_names_the_new_one():
    release("meteors")
    release("comets", manifest=RENAMES)
    release("fan", manifest=needs("meteors"))
    index = built()
    assert "comets" in [one["id"] for one in report("mod", "search", "meteors", *index)["mods"]]
    assert NEWS in " ".join(report("mod", "install", "fan", *index, "--dry-run")["notes"])
    install("comets", *index)
    assert NEWS in error("mod", "install", "fan", *index, "-y", status=1)["message"]
    assert enabled() == {"comets": "1.0"}
