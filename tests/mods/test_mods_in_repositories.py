"""A mod in a Git repository, as a clone or as the zip that a forge makes with `git archive`."""

import shutil
import zipfile
from pathlib import Path

import pytest

from kit import FLAT, call, error, install, landwright, report, script, verb_mod, write_mod
from landwright import Session, Setup
from mod_index import built, enabled, release, serving

pytestmark = pytest.mark.skipif(not shutil.which("git"), reason="it needs git")

POINTER = f"version https://git-lfs.github.com/spec/v1\noid sha256:{'4d' * 32}\nsize 12345\n"
LFS = "is only a Git LFS pointer. Run `git lfs pull`"


def archived(links=None):
    """The folder `repo` as a zip. Git is told of the links, so Windows need not make them."""
    git = "git", "-C", "repo"
    call(*git, "init")
    call(*git, "add", ".")
    for path, target in (links or {}).items():
        blob = call(*git, "hash-object", "-w", "--stdin", input=target).stdout.strip()
        call(*git, "update-index", "--add", "--cacheinfo", f"120000,{blob},{path}")
    tree = call(*git, "write-tree").stdout.strip()
    call(*git, "archive", "--prefix=repo-main/", "-o", "../repo.zip", tree)
    return "repo.zip"


def hash_of(source):
    return report("mod", "hash", source)["hash"]


def test_links_that_are_no_part_of_the_mod_are_ignored():
    clean = hash_of(write_mod("foo", folder="repo/mods/foo"))
    links = {"docs": "/etc", "mods/latest": "foo", "mod.toml": "mods/foo/mod.toml"}
    links |= {"mods/foo/LICENSE": "../../LICENSE", "mods/foo/tests": "../../tests"}
    assert install(archived(links))["mods"][0]["hash"] == clean
    with serving(".") as server:
        assert install(f"{server.url}/repo.zip#{clean}")["plan"] == []


def test_a_link_that_the_mod_would_read_is_named():
    write_mod("foo", folder="repo/foo")
    message = error("mod", "install", archived({"foo/art/a.png": "../../a.png"}), status=2)
    assert "'art/a.png' is a link" in message["message"]


def test_a_mod_further_down_is_found_among_fixtures_and_copies(home):
    mod = write_mod("foo", folder="repo/src/game/mods/foo")
    for other in ("repo/tests/fixtures/a", "repo/vendor/b", "repo/.venv/c", mod / "tests/d"):
        write_mod("other", folder=other)
    for source in (archived(), "./repo"):
        assert install(source)["mods"][0]["hash"] == hash_of(mod)
    install("./repo", "--link")
    (mod / "plugin.py").write_text("changed = True")
    assert hash_of(mod) in [one["hash"] for one in report("mod", "list")["mods"]]
    assert "./repo" in error("mod", "install", "repo", status=1)["message"]


def test_a_clone_is_checked_and_its_fixtures_are_not():
    write_mod("foo", folder="repo/src/game/mods/foo")
    write_mod("broken", "1 / 0", folder="repo/tests/broken")
    assert [one["id"] for one in report("mod", "check", "repo")["mods"]] == ["foo"]
    assert "among tests" in landwright("compat", "repo").stdout


def test_a_fixture_does_not_stand_in_for_a_mod_that_lacks_its_manifest():
    write_mod("fixture", folder="repo/tests/fixture")
    Path("repo/plugin.py").touch()
    assert "has no mod.toml" in error("mod", "install", "./repo", status=2)["message"]


def test_several_mods_are_listed():
    for name in ("foo", "bar", "foo/tests/x"):
        write_mod("m", folder=f"repo/mods/{name}")
    for source in (archived(), "./repo"):
        head, *listed = error("mod", "install", source, status=2)["message"].splitlines()
        assert "holds 2 mods" in head
        assert [Path(one.strip()).parts[-2:] for one in listed] == [
            ("mods", "bar"),
            ("mods", "foo"),
        ]


def test_what_lies_outside_the_mod_does_not_count_against_its_limits():
    write_mod("foo", folder="repo/foo")
    with zipfile.ZipFile(archived(), "a") as file:
        for number in range(10_001):
            file.writestr(f"repo-main/site/{number}", b"")
        file.writestr("repo-main/" + "d/" * 40 + "f", b"", zipfile.ZIP_BZIP2)
        file.writestr("repo-main/source.blend", b"")
        file.getinfo("repo-main/source.blend").file_size = 2**30
    assert install("repo.zip")["mods"][0]["hash"] == hash_of("repo/foo")


def test_a_zip_around_a_mods_zip_names_it():
    release("foo")
    outer = shutil.make_archive("artifact", "zip", "index")
    assert "foo-1.0.zip" in error("mod", "install", outer, status=2)["message"]


@pytest.mark.parametrize("file", ["data/table.bin", "mod.toml"])
def test_a_mod_with_a_pointer_in_it_is_neither_installed_nor_packed(file):
    write_mod("foo", folder="repo/foo", files={file: POINTER.replace("\n", "\r\n")})
    for command in (
        ("install", archived(), "--dry-run"),
        ("install", "./repo", "--link", "-y"),
        ("pack", "repo/foo", "-o", "foo.zip"),
        ("publish", "repo/foo", "--to", "index"),
    ):
        message = error("mod", *command, status=2)["message"]
        assert (file in message, LFS in message) == (True, True)


def test_it_is_a_finding_and_an_old_world_still_gets_such_a_mod():
    mod = verb_mod("foo", "height += 1", files={"data/table.bin": POINTER})
    findings = report("mod", "check", mod, "--script", script(**FLAT), status=1)["findings"]
    assert [LFS in one["message"] for one in findings] == [True]
    with Session.new(**FLAT, setup=Setup(mods=[mod])) as game:
        game.do("foo:go", (30, 30))
        game.save("old.lw")
    report("mod", "sync", "old.lw", "-y")
    install(mod, "--no-enable")
    report("verify", "old.lw")


def test_an_index_that_serves_pointers_is_named():
    zipped = release("foo")
    release("bar", files={"a.bin": POINTER})
    built()
    zipped.write_text(POINTER)
    with serving("index") as server:
        for source in (
            [zipped],
            [f"{server.url}/{zipped.name}"],
            ["foo", "--index", server.url],
            ["bar", "--index", "index"],
        ):
            assert LFS in error("mod", "install", *source, "-y", status=2)["message"]
    assert LFS in report("index", "build", "index")["skipped"][0]["reason"]
    Path("index/index.json").write_text(POINTER)
    assert LFS in error("index", "add", "index", status=2)["message"]
    assert enabled() == {}


def test_a_pointer_in_place_of_a_generators_picture_is_named():
    Path("alps.png").write_text(POINTER)
    report("mod", "install", "heightmap", "--yes")
    world = script(generator="heightmap:image", attachments={"image": "alps.png"})
    assert LFS in error("run", world, "-o", "a.lw", status=2)["message"]


def test_a_pointer_in_place_of_a_save_is_named():
    Path("a.lw").write_text(POINTER)
    assert LFS in error("inspect", "a.lw", status=4)["message"]
