"""Libraries that a mod has copied, and imports of those that it has not."""

import sys
from pathlib import Path

import packaging
import pytest

from kit import FLAT, ROOT, call, error, install, landwright, report, script, step, verb_mod
from landwright import Session, Setup

KEY = 'libraries = "lib"\n'
BOXES = """
import dataclasses, random, time
import single

@dataclasses.dataclass
class Box:
    size: "int" = single.SIZE

def lazily():
    import packaging.parts.deep as deep
    return deep.NAME

def optional():
    found = []
    for code in ("import xxhash", "import _pytest", "__import__('xxhash')"):
        try:
            exec(code, {})
            found.append(code)
        except ImportError:
            pass
    return found or "absent"

def never_called():
    import scipy
    return random.random() + time.time()
"""
USES = """
import importlib.metadata, importlib.resources, importlib.util, pickle, pkgutil, warnings
import packaging.boxes
import packaging.boxes as boxes
from importlib import import_module
from packaging import boxes as same
from packaging.parts.deep import *
from .lib import single

assert packaging.boxes is boxes is same is import_module("packaging.boxes")
assert boxes is importlib.import_module(".boxes", "packaging")
assert single is __import__("single") and importlib.util.find_spec("single")
assert NAME == boxes.lazily() == "deep" and boxes.optional() == "absent"
assert importlib.util.find_spec("packaging.version") is None
assert pickle.loads(pickle.dumps(boxes.Box())) == boxes.Box()
assert importlib.__import__("packaging.boxes") is packaging
assert pkgutil.get_data("packaging", "LICENSE") == b"Free.\\n"
assert pkgutil.get_data(boxes.__name__, "data/word.txt").startswith(b"word")
with warnings.catch_warnings(action="ignore"):
    assert "boxes.py" in importlib.resources.contents("packaging")
SEEN = [
    boxes.Box().size,
    importlib.metadata.version("Packaging"),
    (importlib.resources.files("packaging") / "data" / "word.txt").read_text(),
]
"""


def holder(mod_id, version, more={}):  # noqa: B006
    """Its library has the name of one that the host has imported."""
    files = {
        "single.py": f"SIZE = {version}",
        "packaging/__init__.py": "",
        "packaging/boxes.py": BOXES,
        "packaging/parts/deep.py": "NAME = 'deep'",
        "packaging/data/word.txt": f"word {version}",
        "packaging/LICENSE": "Free.\n",
        "packaging/tests/test_itself.py": "import not_here",
        f"packaging-{version}.dist-info/METADATA": f"Name: packaging\nVersion: {version}\n",
        **more,
    }
    files = {f"lib/{path}": text for path, text in files.items()}
    return verb_mod(mod_id, "deed.state['seen'] = SEEN", top=USES, manifest=KEY, files=files)


@pytest.mark.parametrize("isolated", [False, True])
def test_each_mod_sees_its_own_version_and_no_other_mod_sees_any(isolated):
    bare = verb_mod("bare", "import packaging; deed.say(packaging.__version__); import single")
    setup = Setup(mods=[holder("old", 1), holder("new", 2), bare], isolated=isolated)
    with Session.new(**FLAT, setup=setup) as game:
        for mod_id, version in ("old", 1), ("new", 2):
            assert game.do(f"{mod_id}:go", (9, 9)).outcome == "done"
            assert game.state(mod_id)["seen"] == [version, str(version), f"word {version}"]
        reason = game.do("bare:go", (9, 9)).reason
        assert "No module named 'single'. If it is a pure-Python library, copy it" in reason
    assert sys.modules["packaging"] is packaging


def test_a_library_is_in_the_hash_and_in_the_save_and_its_code_is_not_the_authors():
    before = report("mod", "hash", holder("holder", 1))["hash"]
    mod = holder("holder", 1, {"single.py": "SIZE = 5"})
    assert report("mod", "hash", mod)["hash"] != before
    assert "lib/packaging/ (6 files), " in " ".join(install("--link", mod)["notes"])
    landwright("run", script(step("holder:go"), **FLAT), "-o", "a.lw")
    landwright("mod", "sync", "a.lw", "--yes", env={"LANDWRIGHT_HOME": "friend"})
    landwright("verify", "a.lw", env={"LANDWRIGHT_HOME": "friend"})
    check = "mod", "check", mod, "--script", "script.toml"
    (finding,) = report(*check)["findings"]
    assert finding["message"].endswith("`* -text` to .gitattributes.")
    Path(mod, ".gitattributes").write_text("* -text\n")
    assert report(*check)["findings"] == []
    Path(mod, "tests").mkdir()
    Path(mod, "tests", "test_own.py").write_text("def test_it(): pass")
    assert "1 passed" in call(sys.executable, "-m", "pytest", mod).stdout


@pytest.mark.parametrize(
    ("manifest", "path", "why"),
    [
        (KEY, "lib/fast/_core.cpython-311-x86_64-linux-gnu.so", "is compiled code"),
        (KEY, "libs/single.py", "has no such folder"),
        ('libraries = "tests"', "tests/single.py", "has no such folder"),
        ('libraries = "../lib"', "lib/single.py", 'such as "lib"'),
        (KEY, "lib/numpy/__init__.py", "lib/numpy would hide"),
        (KEY, "lib/landwright_sdk.py", "lib/landwright_sdk would hide"),
    ],
)
def test_a_folder_that_cannot_work_is_refused(manifest, path, why):
    mod = verb_mod("wrong", "pass", manifest=manifest, files={path: ""})
    assert why in error("mod", "install", mod, "--yes", status=2)["message"]


def test_a_library_gets_no_installed_package_and_the_fault_shows_the_authors_line():
    files = {f"lib/link{n}.py": f"import link{n + 1}" for n in range(6)}
    files["lib/link6.py"] = "import xxhash"
    mod = verb_mod("needy", "import link0", manifest=KEY, files=files)
    with Session.new(**FLAT, setup=Setup(mods=[mod])) as game:
        first, inner, outer = game.do("needy:go", (9, 9)).reason.splitlines()
    assert first.endswith("'xxhash'. If it is a pure-Python library, copy it into lib")
    assert inner.endswith("link6.py, line 1: import xxhash")
    assert outer.endswith("import link0")


IMPORTS = """
import importlib, json, typing, numpy.linalg, PIL.Image
import xxhash
from psutil import cpu_count as unused
if typing.TYPE_CHECKING:
    import for_types
else:
    import tomli_w
if __name__ == "__main__":
    import for_a_script
try:
    import quicker
except ImportError:
    quicker = None
def later():
    try:
        import for_no_world
    except ImportError:
        pass
    import scipy.ndimage, shapes, colorsys
    import excused  # deterministic
    importlib.import_module("by_name.part"), importlib.import_module(".shapes", __package__)
"""


def test_mod_check_reports_each_import_from_outside_and_a_hidden_standard_module():
    files = {"shapes.py": "", "lib/colorsys.py": "", "tests/test_it.py": "import pytest"}
    mod = verb_mod("loose", "height += not quicker", top=IMPORTS, manifest=KEY, files=files)
    steps = script(step("loose:go"), **FLAT)
    found = report("mod", "check", mod, "--script", steps, status=1)["findings"]
    assert {one["kind"] for one in found} == {"import"}
    said = {one["message"].split()[0]: one["message"] for one in found}
    outside = {"xxhash", "psutil", "tomli_w", "quicker", "scipy", "by_name"}
    assert said.keys() == {*outside, "shapes", "lib/colorsys"}
    assert "may act differently" in said["quicker"]
    assert "from . import shapes" in said["shapes"]
    assert "hides the standard library's colorsys" in said["lib/colorsys"]


def test_a_judge_that_goes_online_may_import_what_no_world_uses():
    found = report("mod", "check", ROOT / "plugins" / "llm_adjudicator")["findings"]
    assert [one for one in found if one["kind"] == "import"] == []


def test_mod_check_names_what_pip_left_and_a_folder_that_the_manifest_forgot():
    files = {"lib/tool.py": "", "lib/bin/tool": ""}
    files |= {f"lib/tool-{n}.dist-info/METADATA": "" for n in (1, 2)}
    mod = verb_mod("left", "height += 1", manifest=KEY, files=files)
    said = [one["message"] for one in report("mod", "check", mod)["findings"]]
    assert [one[:20] for one in said] == ["lib/ holds 2 version", "lib/bin holds pip's "]
    mod = verb_mod("forgot", "height += 1", top="import tool", files=files)
    found = report("mod", "check", mod, status=1)["findings"]
    assert any('a library, put libraries = "lib"' in one["message"] for one in found)
