"""`mod strings`, and that no text of the window escapes it."""

import ast
import re
import shutil
from pathlib import Path

import pytest
from babel.messages.pofile import read_po

from kit import ROOT, error, landwright, report, write_mod
from made_translations import po

CODE = """
    from . import words
    from landwright_sdk import Phrase as P

    def go(deed):
        deed.say("Plain" if deed.at[0] else words.ELSEWHERE["key"])
        deed.say(P("One deer", "{n} deer", n=2))
        deed.say(f"Made at {deed.at}")
        deed.cue(FloatingText("Ouch"))
        deed.layer("not_for_the_player")
        raise Refusal("No way")

    def panel(view):
        rows = [Text("Heading", style="heading"), "Bare"]
        rows.append(Button("Press", "go", tip="A tip"))
        return [*rows, Table([["Cell", 1]], header=["Column"]), Bar(1, 2, label="Health")]

    def later():
        return Panel("side_quests", panel)

    @hookimpl
    def landwright_verbs():
        params = {"how_far": {"enum": ["near", 3], "default": 3, "description": "Distance."}}
        return [Verb(f"go_{way}", go, params=params, description="Goes.") for way in ["up"]]

    @hookimpl
    def landwright_modifiers():
        return [Modifier("no", veto=lambda view, command: "Vetoed")]

    @hookimpl
    def landwright_readouts():
        return [Readout("head_count", lambda view: "Many")]
"""
MANIFEST = 'name = "Name"\n[settings.world]\nwet = { default = 1, title = "Wetness" }'


@pytest.fixture
def mod():
    files = {"words.py": "ELSEWHERE = {'key': 'From a table'}"}
    return write_mod("m", CODE, manifest=MANIFEST, files=files)


def entries(path):
    with Path(path).open("rb") as file:
        return {entry.id: entry for entry in read_po(file, abort_invalid=True) if entry.id}


def test_a_template_has_all_that_the_player_may_read(mod):
    made = report("mod", "strings", mod, "-o", "m.pot")
    assert entries("m.pot").keys() == {
        *("Plain", "From a table", ("One deer", "{n} deer"), "Ouch", "No way", "Vetoed"),
        *("Heading", "Bare", "Press", "A tip", "Cell", "Column", "Health", "Side quests"),
        *("Go up", "Goes.", "How far", "Distance.", "near", "Head count", "Many"),
        *("Name", "Wetness"),
    }
    assert (made["strings"], made["computed"]) == (23, ["plugin.py:9"])
    assert "exists" in error("mod", "strings", mod, "-o", "m.pot", status=2)["message"]
    assert "'volcano'?" in error("mod", "strings", "vulcano", "-o", "v.pot", status=2)["message"]


def test_text_that_is_put_together_is_listed_and_so_is_a_file_that_is_not_read():
    code = """
        HELLO = "Hello {}"
        def go(deed, n, rows):
            deed.say("Hello %s" % n)
            deed.say(str(n) + " got " + str(n))
            deed.say("Hello {}".format(n))
            deed.say(HELLO.format(n))
            deed.say("%d/%s" % (n, "x"))
            deed.say("{n}!".format(n=n))
            lines = []
            lines.append("Line")
            Bullets(lines + rows)
    """
    mod = write_mod("m", code, files={"table.py": "#" * 2**20})
    made = landwright("mod", "strings", mod, "-o", "m.pot")
    assert re.findall(r"plugin.py:(\d+)", made.stdout) == ["5", "6", "7", "8"]
    assert ("table.py was not read" in made.stderr, "Line" in entries("m.pot")) == (True, True)


def test_updating_loses_no_translation(mod):
    path = Path("theirs/locale/ru/m.po")
    assert report("mod", "strings", mod, "-o", path)["language"] == "ru"
    assert "nplurals=3" in path.read_text("utf-8")

    old = {"Plain": "Просто", "Made at (1, 1)": "Тут", "Gone": "", "One deer": "Олень"}
    path.write_text("# mine\n" + po(old), "utf-8-sig", newline="\r\n")
    for _ in range(2):
        made = report("mod", "strings", mod, "-o", path)
        assert (made["translated"], made["unfound"]) == (1, 1)
    now = entries(path)
    assert (now["Plain"].string, now["Plain"].user_comments) == ("Просто", ["mine"])
    assert (now["Made at (1, 1)"].string, "Gone" in now) == ("Тут", False)
    assert (now["One deer", "{n} deer"].string[0], now["One deer", "{n} deer"].fuzzy) == (
        "Олень",
        1,
    )

    path.write_text("msgid oops")
    assert "line 1" in error("mod", "strings", mod, "-o", path, status=2)["message"]
    assert path.read_text() == "msgid oops"


SHIPPED = [path.parent for kind in ("plugins", "mods") for path in ROOT.glob(f"{kind}/*/mod.toml")]


@pytest.mark.parametrize("target", ["landwright", *sorted(folder.name for folder in SHIPPED)])
def test_french_has_all_that_is_shown_and_nothing_else(target):
    path = shutil.copytree(ROOT / "mods/french/locale", Path("locale")) / f"fr/{target}.po"
    assert not path.exists() or b"\n#: " not in path.read_bytes(), "line numbers go stale"
    made = report("mod", "strings", target, "-o", path)
    with path.open("rb") as file:
        forms = {one.id: one.string if one.pluralizable else [one.string] for one in read_po(file)}
    lacking = [source for source, french in forms.items() if not all(french)]
    assert (lacking, made["translated"], made["unfound"]) == ([], made["strings"], 0)


WORDS = re.compile(r"(^|\s)[A-Z][a-z]+\b(?![_\d])|[a-z] [a-z]+ [a-z]|^A [a-z]")
UNTRANSLATED = {"Landwright", "raise a ridge north of the lake", "Messages", "Overlay"}
NEWS = "Notice", "Alert", "Confirmation", "DeedRefused", "fault_in"
BUTTONS = "button", "text_button", "link", "Hotspot"  # a first argument is a name


def plain_words(node):
    """The literals that read like English, other than in phrases, names, errors and docstrings."""
    match node:
        case ast.Constant(str(text)):
            if WORDS.search(text) and text not in UNTRANSLATED:
                yield f"{node.lineno}: {text}"
            return
        case ast.Expr(ast.Constant()) | ast.Raise() | ast.Assert() | ast.Compare():
            return
        case ast.Call(ast.Name("TypeVar")):
            return
        case ast.FunctionDef(body=parts) | ast.AnnAssign(value=parts):  # without the annotations
            parts = parts if isinstance(parts, list) else filter(None, [parts])
        case ast.Call(ast.Name("Phrase")):
            parts = node.keywords
        case ast.Call(ast.Name(name) | ast.Attribute(attr=name)) if name in BUTTONS:
            parts = [*node.args[1:], *node.keywords]
        case _:
            parts = ast.iter_child_nodes(node)
    for part in parts:
        yield from plain_words(part)


def test_the_window_has_no_words_outside_phrases():
    host, found = ROOT / "platform" / "landwright", []
    for path in [*host.glob("window/**/*.py"), *host.glob("game/**/*.py")]:
        nodes = [tree := ast.parse(path.read_bytes())]
        if "game" in path.relative_to(host).parts:
            nodes = [n for n in ast.walk(tree) if getattr(getattr(n, "func", 0), "id", 0) in NEWS]
        if not {"render", "launch.py", "lettering.py", "system_fonts.py"} & set(
            path.relative_to(host).parts
        ):
            found += [f"{path.name}:{words}" for node in nodes for words in plain_words(node)]
    assert not found, "\n".join(["Make each of these a Phrase:", *found])


def test_the_manuals_translation():
    page = (ROOT / "docs" / "translating.md").read_text("utf-8")
    manifest, commands = re.findall(r"```(?:toml|sh)\n(.*?)```", page, re.DOTALL)
    Path("german").mkdir()
    Path("german/mod.toml").write_text(manifest)
    for line in commands.splitlines():
        report(*line.split()[1:])
    assert "Day {day}" in entries("german/locale/de/landwright.po")
