"""Files reach the disk and take their names, as each system needs it done."""

import ast
import sys
import threading
from contextlib import contextmanager
from pathlib import Path

import pytest

from kit import FLAT, ROOT, call, verb_mod
from landwright import InvalidInput, Session, verify
from landwright.mods.content.mod import Mod
from landwright.mods.store import Store

needs_windows = pytest.mark.windows("an open file that cannot be renamed")


@contextmanager
def scanned(path):
    """The file is open for a second, as it is in a virus scanner."""
    with Path(path).open("rb") as file:
        (timer := threading.Timer(1, file.close)).start()
        yield
        timer.join()


@needs_windows
def test_a_save_replaces_one_that_is_open_for_a_moment():
    with Session.new(**FLAT) as game:
        game.save("a.lw")
        game.do("raise", (9, 9))
        with scanned("a.lw"):
            game.save("a.lw", overwrite=True)
    assert verify("a.lw").summary.deeds == 1


@needs_windows
def test_one_that_stays_open_is_kept_and_nothing_is_left_beside_it():
    Path("saves").mkdir()
    with Session.new(**FLAT) as game:
        game.save(path := Path("saves/a.lw"))
        with path.open("rb"), pytest.raises(InvalidInput, match="Close the program"):
            game.save(path, overwrite=True)
    assert list(path.parent.iterdir()) == [path]


@needs_windows
def test_a_mod_is_removed_whole_though_one_of_its_files_is_open_for_a_moment(home):
    (store := Store(home / "store")).add(Mod.read(verb_mod("lava", "height += 1")))
    (copy,) = (one for one in store.installed() if one.id == "lava")
    with scanned(copy.folder / "plugin.py"):
        store.remove(copy)
    assert list(store.folder.iterdir()) == []


ON_MACOS = """
import errno, fcntl, os, sys
from landwright import Session
fcntl.F_FULLFSYNC, real = 51, fcntl.fcntl
def control(descriptor, command, *more):
    if command != 51:
        return real(descriptor, command, *more)
    print(os.readlink(f"/proc/self/fd/{descriptor}"))
    if sys.argv[1]:
        raise OSError(getattr(errno, sys.argv[1]), sys.argv[1])
fcntl.fcntl = control
with Session.new(size=64, generator="worldgen:flat") as game:
    try:
        game.save("a.lw")
    except Exception as error:
        print(error)
"""


@pytest.mark.linux("a stand-in for macOS's system call")
@pytest.mark.parametrize("error", ["", "ENOTSUP", "EIO"])
def test_a_save_and_its_folder_are_synced_fully_where_the_system_can(error):
    file, then, *_ = call(sys.executable, "-c", ON_MACOS, error).stdout.splitlines()
    assert Path(file).match(".landwright-*.tmp")
    assert Path("a.lw").exists() == (error != "EIO")
    assert "could not be written: EIO" in then if error == "EIO" else Path(then) == Path.cwd()


def test_the_host_renames_and_deletes_folders_in_one_place():
    def is_direct(node):
        name, owner = node.func.attr, ast.unparse(node.func.value)
        of_a_path = name in ("rename", "replace") and len(node.args) == 1 and not node.keywords
        of_a_module = owner in ("os", "shutil") and name in ("rename", "replace", "move", "rmtree")
        # The three owners that are left out are no paths.
        return of_a_module or (of_a_path and owner not in ("art", "self[name]", "before"))

    found = {
        path.name
        for path in (ROOT / "platform" / "landwright").rglob("*.py")
        for node in ast.walk(ast.parse(path.read_bytes()))
        if isinstance(node, ast.Call) and isinstance(node.func, ast.Attribute) and is_direct(node)
    }
    assert found == {"disk.py"}
