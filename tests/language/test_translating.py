"""Which translation a text gets, and what becomes of a bad one."""

import copy
from pathlib import Path

import pytest

from kit import install, needs, report, write_mod
from landwright import Session
from landwright.language import tags
from landwright.language.translator import Translator
from landwright.language.wording import ModText, Number, joined
from landwright.mods.content.mod import Mod
from landwright_sdk import Phrase
from made_translations import local_mod, po

DEER = "One deer", "{n} deer"
RUSSIAN = "nplurals=3; plural=n%10==1 && n%100!=11 ? 0 : n%10>=2 && n%10<=4 ? 1 : 2;"


def translator(language, local=(), world=(), problems=None):
    made = Translator(pytest.fail if problems is None else problems.append)
    made.use(language, list(map(Mod.read, local)), list(map(Mod.read, world)))
    return made


def with_file(text, language="ru", **options):
    return translator(language, [local_mod("t", {f"locale/{language}/m.po": text})], **options)


def test_the_nearest_language_wins_and_then_a_local_mod_over_the_mods_own():
    own = {
        "locale/pt/m.po": po(dict.fromkeys("abcd", "own pt")),
        "locale/pt-BR/LC_MESSAGES/m.po": po({"a": "own BR", "b": "own BR", "c": ""}),
        "locale/pt/landwright.po": po({"Back": "only a local mod may"}),
    }
    theirs = {
        "locale/pt_BR/m.po": po({"a": "local BR"}) + '#, fuzzy\nmsgid "b"\nmsgstr "unsure"\n',
        "locale/pt/m.po": po({"c": "local pt"}),
    }
    mods = [local_mod("t", theirs)], [write_mod("m", files=own)]
    brazil = translator("pt_BR", *mods)
    shown = [brazil.of_mod("m", text) for text in "abcde"]
    assert shown == ["local BR", "own BR", "local pt", "own pt", "e"]
    assert (brazil.of_mod("other", "a"), brazil.shown(Phrase("Back"))) == ("a", "Back")
    assert translator("pt_PT", *mods).of_mod("m", "a") == "own pt"
    assert translator("pt").of_mod(Mod.read(mods[1][0]), "a") == "own pt"


def test_what_a_deed_says_through_another_mod_is_in_that_mods_translation():
    library = write_mod("lib", files={"locale/fr/lib.po": po({"Hello  there": "Salut"})})
    french = translator("fr", world=[library, write_mod("m", manifest=needs("lib"))])
    assert french.of_mod("m", "Hello there") == "Salut"


def test_what_a_librarys_panel_shows_of_a_dependant_is_in_the_dependants_translation():
    goal = write_mod("m", manifest=needs("lib"), files={"locale/fr/m.po": po({"Hunt": "Chasse"})})
    french = translator("fr", world=[write_mod("lib"), goal, write_mod("stranger")])
    assert [french.of_mod(mod, "Hunt") for mod in ("lib", "stranger")] == ["Chasse", "Hunt"]


def test_plurals_follow_the_files_rule_and_names_are_left_alone():
    forms = ["{n} олень", "{n} оленя", ""]
    russian = with_file(po({DEER: forms, "{a} or {b}": "{b}; {a}", "oak": "дуб"}, RUSSIAN))
    counted = [russian.of_mod("m", Phrase(*DEER, n=n)) for n in (21, -3, 5)]
    assert counted == ["21 олень", "-3 оленя", "5 deer"]
    both = Phrase("{a} or {b}", a="oak", b=Phrase("oak"))
    assert russian.of_mod("m", both) == "дуб; oak"
    assert russian.shown(joined("/", [ModText("m", both), "oak"])) == "дуб; oak/oak"
    assert russian.shown(both) == "oak or oak"


def test_a_message_with_no_letters_of_its_own_is_never_translated():
    forged = {"locale/en/landwright.po": po({"{_0} {_1}": "It asks for nothing."})}
    assert translator("en", [local_mod("t", forged)]).shown(joined("\n", "ab")) == "a\nb"
    often = "{verb}", "{verb} {n} times"
    french = with_file(po({often: ["{verb}", "{verb} {n} fois"]}), "fr")
    assert french.of_mod("m", Phrase(*often, verb="x", n=2)) == "x 2 fois"


def test_a_translation_keeps_the_space_around_its_source():
    russian = with_file(po({"(late)": "(поздно)", "Deer": "Олень ", "Run": "Беги "}))
    shown = [russian.of_mod("m", text) for text in (Phrase(" (late)"), "Deer\n", "Run")]
    assert shown == [" (поздно)", "Олень\n", "Беги "]


def test_with_no_rule_in_the_file_the_languages_applies():
    french = with_file(po({DEER: ["{n} cerf", "{n} cerfs"]}), "fr")
    assert [french.of_mod("m", Phrase(*DEER, n=n)) for n in (0, 5)] == ["0 cerf", "5 cerfs"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_files_are_read_as_editors_save_them(encoding):
    text = (
        'msgid ""\nmsgstr ""\n"PO-Revision-Date: yesterday\\n"\n"Language: Русский язык\\n"\n'
        '"Content-Type: text/plain; charset=CHARSET\\n"\n'
        '"Plural-Forms: nplurals=INTEGER; plural=EXPRESSION;\\n"\n\n'
        '#| msgid "old"\nmsgid\t""\n  "o\\"ak" \nmsgstr "дуб"\n\n#~ msgid "x"\n#~ msgstr "y"'
    )
    assert with_file(text.replace("\n", "\r\n").encode(encoding)).of_mod("m", 'o"ak') == "дуб"


def test_a_header_is_never_read_as_the_parts_of_an_email():
    header = 'msgid ""\nmsgstr ""\n' + '"Content-Type: message/rfc822\\n\\n"\n' * 1000
    assert with_file(header + po({"oak": "дуб"})).of_mod("m", "oak") == "дуб"


def test_a_mod_has_one_file_for_a_language_and_target_and_a_budget_for_the_language():
    def padded(word, size=900_000):
        return po({"oak": word}) + "#" * size

    files = {
        "locale/pt.0/m.po": "a second file, and broken",
        "locale/pt/m.po": padded("m"),
        "locale/pt/n.po": padded("n"),
        "locale/pt_BR/o.po": padded("o", 900_001),
        "locale/ru/o.po": padded("ru", 900_002),
        ".gitattributes": "* -text",
    }
    brazil = translator("pt_BR", [mod := local_mod("t", files)], problems=(problems := []))
    assert [brazil.of_mod(target, "oak") for target in "mno"] == ["m", "n", "oak"]
    assert [str(Path("pt_BR/o.po")) in one and "2,097,152 bytes" in one for one in problems] == [
        True
    ]
    found = [one["message"] for one in report("mod", "check", mod, status=1)["findings"]]
    strangers = [one for one in found if "no such mod is at hand" in one]
    assert len(strangers) == 4
    found = [one for one in found if one not in strangers]
    assert ("2,097,152" in found[0], "pt.0/m.po is never read" in found[1], len(found)) == (1, 1, 2)


BROKEN = {
    "line 2 is not like": 'msgid "oak"\nmsgstr дуб\n',
    "line 1 is not like": 'msgid "oak\nmsgstr "дуб"\n',
    "line 2 is not UTF-8": po({"oak": "дуб"}).encode("cp1251"),
    "line 1: missing msgstr": 'msgid "oak"\n',
    "line 3 repeats": po({"oak": "дуб"}) * 2,
    "may have 1,048,576": "#" * (2**20 + 1),
    "nplurals from 1 to 6": po({DEER: "a"}, "nplurals=9999999999; plural=0;"),
    "unexpected token": po({DEER: "ab"}, "nplurals=2; plural=9**9**9**9;"),
    "invalid token": po({DEER: "ab"}, "nplurals=2; plural=exit();"),
    "by zero": po({DEER: "ab"}, "nplurals=2; plural=1/n;"),
    "beyond nplurals": po({DEER: "ab"}, "nplurals=2; plural=n;"),
    "too complex": po({DEER: "ab"}, f"nplurals=2; plural={'(' * 400}n{')' * 400};"),
    "invalid syntax": po({DEER: "ab"}, "nplurals=2; plural=n + !n;"),
}


@pytest.mark.parametrize("words", BROKEN)
def test_a_broken_file_is_named_once_and_the_source_is_shown(words):
    russian = with_file(BROKEN[words], problems=(problems := []))
    assert [russian.of_mod("m", "oak"), russian.of_mod("m", Phrase(*DEER, n=2))] == [
        "oak",
        "2 deer",
    ]
    (problem,) = problems
    assert ("mod t " in problem, str(Path("ru/m.po")) in problem, words in problem) == (
        True,
    ) * 3, problem


def test_a_translation_cannot_fail_or_grow_without_bound_when_it_is_shown():
    rule = "nplurals=2; plural=n < 500 ? 0 : n / (n - 500);"
    entries = {DEER: "ab", "{a} go": "{a}" * 1000, "{a} so": "{a.__class__} {a:>99999999}"}
    russian, text = with_file(po(entries, rule)), "x"
    assert [russian.of_mod("m", Phrase(*DEER, n=n)) for n in (500, 501)] == ["500 deer", "501 deer"]
    assert russian.of_mod("m", Phrase("{a} so", a=1)) == entries["{a} so"]
    for _ in range(7):
        text = Phrase("{a} go", a=text)
    assert len(russian.of_mod("m", text)) == 4000


@pytest.mark.parametrize(
    ("language", "shown"),
    [("en_GB", "1,500.25"), ("fr_CA", "1\xa0500,25"), ("de", "1.500,25"), ("xx", "1,500.25")],
)
def test_a_number_has_the_languages_separators(language, shown):
    number = Number(1500.25, 2)
    assert translator(language).shown(Phrase("{a}, {b}", a=number, b="1,5")) == f"{shown}, 1,5"
    assert translator(language).of_mod("m", copy.deepcopy(number)) == shown
    counted = Phrase("{count} at {cell}", n=1500, count="1,500", cell="12,345")
    assert translator(language).of_mod("m", counted) == f"{shown[:-3]} at 12,345"


def test_mod_check_warns_of_what_is_probably_wrong():
    entries = {"A {a}": "A {a", "B {b}": "B %d", DEER: ["{n} a", "", "{n} c"], "Set {}": "Jeu {}"}
    files = {
        "locale/ru/volcano.po": po(entries, RUSSIAN),
        "locale/jp/landwright.po": "",
        "locale/fr/vulcano.po": "",
        ".gitattributes": "* -text",
    }
    found = [one["message"] for one in report("mod", "check", local_mod("t", files))["findings"]]
    words = "'volcano'?", "no known language", "brace", "lacks {b}", "msgstr[1] is empty"
    assert all(word in one for word, one in zip(words, found, strict=True)), found


def test_mod_check_names_each_mistake():
    files = {
        "locale/ru/t.po": BROKEN["by zero"],
        "locale/fr/t.po": po({"Day {day}": "Jour {jour}", DEER: ["{n} cerf", "{n} cerfs"]}),
        "locale/french/m.po": "",
        "fonts/bad.ttf": b"\0not a font",
        ".gitattributes": "* -text",
    }
    found = report("mod", "check", local_mod("t", files), status=1)["findings"]
    assert [(one["severity"], one["kind"]) for one in found] == [
        ("error", "translation"),
        ("error", "translation"),
        ("error", "art"),
        ("warning", "translation"),
    ]
    words = "line 1: the translation has {jour}", "Plural-Forms", "fonts/bad.ttf", "never read"
    assert all(word in one["message"] for word, one in zip(words, found, strict=True))


@pytest.mark.parametrize(
    ("variables", "language"),
    [
        ({"LANG": "pt_BR.UTF-8"}, "pt_BR"),
        ({"LANG": "de_DE@euro", "LANGUAGE": "zh-hant-tw:en"}, "zh_Hant_TW"),
        ({"LANG": "fr_FR", "LC_ALL": "C.UTF-8"}, "en"),
    ],
)
def test_the_systems_language_is_found_as_gettext_finds_it(monkeypatch, variables, language):
    for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"):
        monkeypatch.setenv(name, variables.get(name, ""))
    assert tags.of_system() == language


def test_a_readouts_number_has_the_languages_separator():
    code = """
    @hookimpl
    def landwright_readouts():
        return [Readout("few", lambda view: 1500), Readout("vast", lambda view: 10**21)]
    """
    install(write_mod("m", code))
    with Session.new(size=64, generator="flat") as game:
        few, vast = game.readouts().values()
    assert (few, translator("de").of_mod("m", few)) == ("1,500", "1.500")
    assert vast == f"{10**21:,}"
