"""No path in the store is too long for Windows, whatever a mod calls its files."""

from pathlib import Path

import pytest

from kit import FLAT, PLAIN, install, parts_of, report, write_mod, write_zip
from landwright import Session
from landwright.mods.content import archive
from landwright.mods.content.mod import Mod
from landwright.mods.store import Store
from landwright.mods.trust import authorship
from signed_index import AUTHOR, signed_mod, zip_of

LONGEST = "/".join(["d" * 99] * 5 + ["f" * (archive.MAX_PATH - 500)])


def with_file(mod_id, path):
    """It is a zip, as Windows could not hold its folder."""
    code = f"""
        @hookimpl
        def landwright_verbs(mod):
            def go(deed): deed.layer("height")[:] += len(mod.read({path!r}))
            return [Verb("go", go, cost=1)]
    """
    plain = zip_of(Mod.read(write_mod(mod_id, code, folder="source")), "plain.zip")
    return write_zip("long.zip", parts_of(plain) | {path: b"1234567"})


def stored(home):
    return [one for one in Store(home / "store").installed() if one.kind == "store"]


def test_the_longest_id_and_path_install_play_are_mended_and_are_removed(home):
    install(source := with_file(mod_id := "m" * 64, LONGEST))
    (entry,) = home.glob("store/**/*")
    assert len(entry.name) < 260 - len(
        r"C:\Users\a name of 20 letters\AppData\Local\landwright\store"
    )
    with Session.new(**FLAT) as game:
        game.do("go", (5, 5))
        assert game.layer()[5, 5] == PLAIN + 7
    entry.write_bytes(b"spoilt")
    assert stored(home)[0].problem
    install(source)
    assert [one.problem for one in stored(home)] == [None]
    report("mod", "remove", mod_id, "--yes")
    assert list(home.glob("store/*")) == []


@pytest.mark.parametrize("letter", ["a", "\N{VOLCANO}"], ids=["ascii", "two units"])
def test_a_mod_is_a_folder_for_as_long_as_that_fits(home, letter):
    store = Store(home / "store")
    for length in range(10, 200, 10):
        store.add(Mod.read(Path(with_file("lava", "/".join([letter * 9] * (length // 10))))))
    assert {one.folder.is_dir() for one in stored(home)} == {True, False}
    assert max(len(str(path).encode("utf-16-le")) // 2 for path in home.rglob("*")) < 260


def test_a_mod_that_is_stored_as_a_zip_keeps_its_signature(home):
    plain = Mod.read(Path(with_file("lava", LONGEST)))
    for mod in (plain, authorship.signed(plain, AUTHOR), plain):
        Store(home / "store").add(mod)
    assert [authorship.signer(one.mod) for one in stored(home)] == [AUTHOR.public]


def test_a_folder_that_an_earlier_release_stored_stays_until_it_is_damaged(home):
    mod = signed_mod("lava")
    store = Store(home / ("h" * max(170 - len(str(home)), 1)))
    archive.write_folder(mod.content, Path("folder"))
    store.folder.mkdir(parents=True)
    folder = Path("folder").rename(store.folder / f"lava-{mod.hash[3:]}")
    store.add(mod)
    assert list(store.folder.iterdir()) == [folder]
    (folder / "mod.toml").write_text("damaged")
    store.add(mod)
    assert list(store.folder.iterdir()) == [folder.with_suffix(".zip")]
