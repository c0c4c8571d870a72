"""What editors, zip tools and authors do to mods. Each of these has broken another platform."""

import shutil
import stat
import subprocess
import zipfile
from pathlib import Path

import pytest

from kit import (
    BUNDLED,
    FLAT,
    PLAIN,
    error,
    install,
    landwright,
    report,
    script,
    step,
    write_mod,
    write_zip,
)
from landwright import Session
from mod_index import built, enabled, release, requires

CLEAN = {
    "mod.toml": b'id = "m"\nversion = "1.0"\napi = 1\n',
    "plugin.py": b"a = 1\nb = 2\n",
    "data/h\xf6he.txt": b"one\ntwo\n",
    "data/raw.bin": b"\xef\xbb\xbf\r\n",
}


def windows(files):
    return {
        n: d if n.endswith(".bin") else b"\xef\xbb\xbf" + d.replace(b"\n", b"\r\n")
        for n, d in files.items()
    }


def inside(folder, files):
    return {f"{folder}/{name}": data for name, data in files.items()}


def folder_of(files):
    for name, data in files.items():
        Path("folder", name).parent.mkdir(parents=True, exist_ok=True)
        Path("folder", name).write_bytes(data)
    Path("folder/__pycache__").mkdir(exist_ok=True)
    return "folder"


def legacy_zip(files, encoding):
    """Names with no flag that says how they are encoded, as Explorer and macOS write them."""
    stand_ins = {
        name.replace("\xf6", "#" * len("\xf6".encode(encoding))): d for name, d in files.items()
    }
    data = Path(write_zip("m.zip", stand_ins)).read_bytes()
    Path("m.zip").write_bytes(
        data.replace(b"h" + b"#" * len("\xf6".encode(encoding)) + b"he", "h\xf6he".encode(encoding))
    )
    return "m.zip"


def streamed(files):
    """With sizes after the data, and zip64 records, as tools that write to a pipe make it."""
    with (
        subprocess.Popen("cat > m.zip", shell=True, stdin=subprocess.PIPE) as pipe,
        zipfile.ZipFile(pipe.stdin, "w", zipfile.ZIP_DEFLATED) as archive,
    ):
        for name, data in files.items():
            with archive.open(name, "w", force_zip64=True) as member:
                member.write(data)
    return "m.zip"


MAC = {
    "__MACOSX/m/._plugin.py": b"\0\5",
    "__MACOSX/m/._mod.toml": b"\0\5",
    "m/.DS_Store": b"\0",
    "m/": b"",
}
ARRIVALS = {
    "CRLF and a BOM": lambda: folder_of(windows(CLEAN)),
    "bytecode": lambda: folder_of(CLEAN | {"data/__pycache__/a.cpython-311.pyc": b"x"}),
    "Finder": lambda: write_zip(
        "m.zip", inside("m", {n.replace("\xf6", "o\u0308"): d for n, d in CLEAN.items()}) | MAC
    ),
    "Finder, unflagged": lambda: legacy_zip(inside("m", CLEAN), "utf-8"),
    "Explorer": lambda: legacy_zip(inside("m (1)", windows(CLEAN)), "cp437"),
    "PowerShell": lambda: write_zip(
        "m.zip", {n.replace("/", "\\"): d for n, d in inside("m", CLEAN).items()}
    ),
    "a forge's download": lambda: write_zip(
        "m.zip", inside("m-main/src", CLEAN) | {"m-main/README.md": b"", "m-main/.github/a": b""}
    ),
    "unzipped": lambda: folder_of(inside("m", CLEAN)),
    "tar -a": lambda: write_zip("m.zip", inside(".", CLEAN)),
    "a pipe": lambda: streamed(CLEAN),
    "Mod.TOML": lambda: folder_of({n.replace("mod.toml", "Mod.TOML"): d for n, d in CLEAN.items()}),
}


@pytest.mark.parametrize("arrival", ARRIVALS)
def test_it_has_the_clean_mods_hash(arrival, home):
    clean = report("mod", "hash", write_zip("clean.zip", CLEAN))["hash"]
    assert install(ARRIVALS[arrival]())["mods"][0]["hash"] == clean
    assert next(home.glob("store/m-*/data/raw.bin")).read_bytes() == CLEAN["data/raw.bin"]
    assert [m["hash"] for m in report("mod", "list")["mods"] if m["id"] == "m"] == [clean]


def link():
    info = zipfile.ZipInfo("data.txt")
    info.external_attr = (stat.S_IFLNK | 0o777) << 16
    return write_zip("m.zip", {**CLEAN, info: "../../secret"})


def bomb():
    with (
        zipfile.ZipFile(
            write_zip("m.zip", CLEAN), "a", zipfile.ZIP_DEFLATED, compresslevel=1
        ) as archive,
        archive.open("big.bin", "w") as member,
    ):
        for _ in range(257):
            member.write(bytes(2**20))
    return "m.zip"


REFUSED = {
    "rename 'mod.toml.txt' to 'mod.toml'": lambda: folder_of({"mod.toml.txt": b""}),
    "'Data.json' and 'data.json'": lambda: write_zip(
        "m.zip", CLEAN | {"data.json": b"", "Data.json": b""}
    ),
    "'../evil.py' leads out": lambda: write_zip("m.zip", CLEAN | {"../evil.py": b""}),
    "'a/../../evil.py' leads out": lambda: write_zip("m.zip", CLEAN | {"a\\..\\..\\evil.py": b""}),
    "'/evil.py' leads out": lambda: write_zip("m.zip", CLEAN | {"/evil.py": b""}),
    "'C:/evil.py'": lambda: write_zip("m.zip", CLEAN | {"C:\\evil.py": b""}),
    "is a link": link,
    "256 MiB": bomb,
    "10,000 files": lambda: write_zip("m.zip", CLEAN | {f"f{n}": b"" for n in range(10_000)}),
    "too large": lambda: write_zip(
        "m.zip", CLEAN | {f"{n}{'x' * 60_000}/": b"" for n in range(150)}
    ),
    "32 folders deep": lambda: write_zip("m.zip", CLEAN | {"d/" * 40 + "f": b""}),
}


@pytest.mark.parametrize("words", REFUSED)
def test_it_is_refused_with_nothing_written(words, home):
    source = REFUSED[words]()
    before = sorted(Path().rglob("*"))
    assert words in error("mod", "install", source, "-y", status=2)["message"]
    assert sorted(Path().rglob("*")) == before


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        (">=1.1.x", ">=1.1"),
        ("1.1.x", "==1.1.*"),
        ("^1.2", ">=1.2,<2"),
        ("~1.2.3", ">=1.2.3,<1.3"),
        ("=> 1 <2", ">=1,<2"),
    ],
)
def test_a_misspelt_range_gets_its_spelling(typed, meant):
    bad = write_mod("bad", manifest=requires(core_verbs=typed))
    assert f'Write "{meant}"' in error("mod", "install", bad, "-y", status=2)["message"]


def test_one_mod_with_a_bad_range_keeps_no_other_from_an_index_or_a_world():
    release("good")
    release("bad", manifest=requires(good=">=1.1.x"))
    assert '">=1.1"' in report("index", "build", "index")["skipped"][0]["reason"]
    install("good", *built())
    install(write_mod("bad"), write_mod("fan", manifest=requires(bad="*")), "--link")
    write_mod("bad", manifest=requires(good=">=1.1.x"))
    result = landwright("run", script(step("go"), **FLAT), "-o", "a.lw")
    assert all(words in result.stderr for words in ("leave out bad", '">=1.1"', "mods: fan"))
    assert sorted(m["id"] for m in report("inspect", "a.lw")["mods"]) == sorted([*BUNDLED, "good"])
    assert "rivers" in [mod["id"] for mod in install("rivers")["mods"]]


def test_mods_that_optionally_need_each_other_both_load():
    install(*(release(x, manifest=requires("optional", **{y: "*"})) for x, y in ("ab", "ba")))
    assert report("run", script(step("a:go"), step("b:go"), **FLAT), "-o", "a.lw")["deeds"] == 2


def test_the_order_of_installing_changes_neither_the_composition_nor_the_world(home):
    hook = "@hookimpl\ndef landwright_modifiers(): return [Modifier('m', params=lambda v, c: {%s})]"
    sums = {"add": "+ 1", "double": "* 2"}
    mods = [write_mod(i, hook % f"'strength': c.params['strength'] {s}") for i, s in sums.items()]
    made = []
    for order in (mods, mods[::-1]):
        shutil.rmtree(home, ignore_errors=True)
        for mod in order:
            install(mod)
        made.append(report("run", script(step("raise"), **FLAT), "-o", "a.lw", "--overwrite"))
    assert made[0] == made[1]
    with Session.open("a.lw") as game:
        assert game.layer()[30, 30] == PLAIN + (64 + 1) * 2


@pytest.mark.parametrize(
    "harm",
    [
        lambda folder: (folder / "mod.toml").write_bytes(b"\xff\0 = ["),
        lambda folder: (folder / "mod.toml").unlink(),
        lambda folder: (folder / "plugin.py").write_text("changed"),
        pytest.param(
            lambda folder: (folder / "link").symlink_to("nowhere"),
            marks=pytest.mark.posix("a symbolic link"),
        ),
        lambda folder: (shutil.rmtree(folder), folder.write_text("a file")),
    ],
)
def test_a_broken_mod_never_stops_list_disable_or_remove(harm, home):
    install(release("bad"), release("good"))
    harm(next(home.glob("store/bad-*")))
    assert "BROKEN" in landwright("mod", "list").stdout
    report("mod", "disable", "bad")
    assert "cannot be enabled" in error("mod", "enable", "bad", status=2)["message"]
    report("mod", "remove", "bad", "-y")
    assert (enabled(), len(list(home.glob("store/*")))) == ({"good": "1.0"}, 1)
