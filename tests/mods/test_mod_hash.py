"""What makes two mods the same, and which ones cannot be read."""

import shutil
import zipfile
from pathlib import Path

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from kit import CRATERS, FLAT, PLAIN, report, sha256, verb_mod, write_mod, write_zip
from landwright import InvalidInput, Session, Setup
from landwright.mods.content.encoding import to_utf8
from landwright.mods.content.mod import Mod

FILES = {name: (CRATERS / name).read_bytes() for name in ("mod.toml", "plugin.py")}
HEAD = 'id = "a"\nversion = "1.0"\napi = 1\n'
JUNK = ["__pycache__/plugin.pyc", ".DS_Store", ".git/HEAD", "plugin.py~", "Thumbs.db"]
UNHASHED = ["README.md", "LICENSE", "changelog.txt", "tests/test_it.py", "try.lw", "a/b.LW"]


def folder_of(files):
    shutil.rmtree("mod", ignore_errors=True)
    return write_mod("", folder="mod", files=files)


def hash_of(files):
    return Mod.read(folder_of(files)).hash


def test_the_hash_is_of_the_sorted_list_of_files():
    listing = "".join(f"{sha256(data)}  {name}\n" for name, data in FILES.items())
    assert report("mod", "hash", CRATERS)["hash"] == "h1:" + sha256(listing.encode())


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le"])
def test_line_ends_and_encodings_do_not_count(encoding):
    saved = {n: d.decode().replace("\n", "\r\n").encode(encoding) for n, d in FILES.items()}
    assert hash_of(saved) == hash_of(FILES)
    with Session.new(**FLAT, setup=Setup(mods=[folder_of(saved)])) as game:
        assert game.do("strike", (30, 30)).outcome == "done"


PIECES = [b"\0", b"\r", b"\n", b"a", b"\xff\xfe", b"\xfe\xff", b"\xef\xbb\xbf", b"\xd8"]


@settings(max_examples=2000)
@example("ab\r\n".encode("utf-32-le"))
@given(st.lists(st.sampled_from(PIECES)).map(b"".join))
def test_an_installed_copy_hashes_as_its_source_did_whatever_its_text_files_hold(data):
    assert to_utf8(to_utf8(data)) == to_utf8(data)


def test_junk_and_unhashed_files_do_not_count_but_all_else_does():
    assert hash_of(FILES | dict.fromkeys(JUNK + UNHASHED, b"x")) == hash_of(FILES)
    extras = [{}, {"a.bin": b"\n"}, {"a.bin": b"\r\n"}, {"b.bin": b"\n"}, {"a.bin": b""}]
    extras += [{"readme.py": b""}, {"data/README.md": b""}, {"data/tests/a": b""}]
    assert len({hash_of(FILES | extra) for extra in extras}) == len(extras)
    assert hash_of(FILES | {"cafe\u0301.txt": b""}) == hash_of(FILES | {"caf\xe9.txt": b""})


@pytest.mark.parametrize("prefix", ["", "craters-main/", "./", "downloads\\craters\\"])
def test_a_zip_has_its_folders_hash(prefix):
    parts = {prefix + name: data for name, data in FILES.items()} | {"__MACOSX/._plugin.py": b"x"}
    assert Mod.read(Path(write_zip("mod.zip", parts))).hash == hash_of(FILES)


def test_code_and_data_come_from_the_hashed_bytes_not_from_a_second_read():
    body = "from . import late\nheight += late.N + int(context[0].read('n.txt'))"
    top = """
        context = []
        @hookimpl
        def landwright_generators(mod):
            context.append(mod)
            return []
    """
    mod = verb_mod("lazy", body, top=top, files={"late.py": "N = 1", "n.txt": "20"})
    with Session.new(**FLAT, setup=Setup(mods=[mod])) as game:
        (mod / "late.py").write_text("N = 300")
        (mod / "n.txt").write_text("4000")
        game.do("go", (5, 5))
        assert game.layer()[5, 5] == PLAIN + 21
    assert not list(mod.rglob("*.pyc"))


@pytest.mark.parametrize(
    ("manifest", "words"),
    [
        ("", "the key 'id' is missing"),
        (HEAD.replace('"a"', '"My Mod"'), "'id' must be 1 to 64 lower-case"),
        (HEAD.replace('"a"', '"a\\n"'), "'id' must be 1 to 64 lower-case"),
        (HEAD.replace('"1.0"', "1.5"), "'version' must be a version in quotes"),
        (HEAD.replace("1.0", "one"), "'version' must be a PEP 440 version"),
        (HEAD.replace("version", "verison"), "Did you mean 'version'?"),
        (HEAD.replace("api = 1", "api = 2") + "novel = 1", "'api' is 2"),
        (HEAD + 'entry = "main"', "neither main.py nor main/__init__.py"),
        (HEAD + 'entry = "plugin.py"', "Drop the .py"),
        (HEAD + '[requires]\nb = ">=1.1.x"', "'requires.b' is not a version range"),
        (HEAD + '[requires]\na = "*"', "names the mod itself"),
        (HEAD + '[settings.world.n]\ntype = "integer"', "'settings.world.n.default' is missing"),
        (HEAD + "[settings.world.n]\ndefault = 0\nminimum = 1", "'settings.world.n.default'"),
        (HEAD + "id = 2", "not valid TOML"),
    ],
)
def test_a_bad_manifest_gets_a_message_with_its_name_and_the_key(manifest, words):
    with pytest.raises(InvalidInput, match=r"^mod.mod\.toml") as caught:
        hash_of({"mod.toml": manifest})
    assert words in str(caught.value)


@pytest.mark.parametrize(
    ("parts", "words"),
    [
        (FILES | {"../evil.py": b""}, "leads out of the mod's folder"),
        (FILES | {"Data.json": b"", "data.json": b""}, "'Data.json' and 'data.json'"),
        (FILES | {"aux.py": b""}, "not every system can store 'aux.py'"),
        ({"mod.toml.txt": b""}, "rename 'mod.toml.txt'"),
        ({"a/mod.toml": b"", "b/mod.toml": b""}, "holds 2 mods"),
    ],
)
def test_a_bad_archive_is_refused(parts, words):
    with pytest.raises(InvalidInput, match=words):
        Mod.read(Path(write_zip("mod.zip", parts)))


@pytest.mark.parametrize("method", [zipfile.ZIP_BZIP2, zipfile.ZIP_LZMA])
def test_a_zip_that_could_unpack_to_any_size_is_refused_unread(method):
    with zipfile.ZipFile("mod.zip", "w") as file:
        for name, data in FILES.items():
            file.writestr(name, data)
        file.writestr("data.bin", bytes(2**20), method)
        file.getinfo("data.bin").file_size = 10  # reading it would report a bad checksum instead
    with pytest.raises(InvalidInput, match=r"'data\.bin' is compressed .* with Deflate"):
        Mod.read(Path("mod.zip"))


@pytest.mark.posix("a symbolic link")
def test_a_link_to_a_file_outside_the_mod_is_refused():
    (folder_of(FILES) / "data.txt").symlink_to(CRATERS / "plugin.py")
    with pytest.raises(InvalidInput, match=r"'data\.txt' is a link"):
        Mod.read(Path("mod"))
