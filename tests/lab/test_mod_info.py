"""`mod info`: what a mod offers to other authors."""

import sys

from kit import error, install, landwright, needs, report, verb_mod, write_mod
from landwright.engine.loading.kinds import KINDS
from mod_index import built, release

BANK = '''
from functools import partial
AMOUNT = {"amount": {"type": "integer", "default": 3, "minimum": 1, "description": "Coins."}}
def deposit(rate, work: Work, amount: int, *, note="", key=lambda: 0) -> Cells:
    """Put gold \\x1b[2Jaway.

    More than is shown.
    """
@hookspec
def bank_loans(mod):
    """What each mod lends."""
@hookimpl
def landwright_verbs(): return [Verb("mint", lambda deed: None, cost=lambda c: 1, params=AMOUNT)]
@hookimpl
def landwright_layers(): return [Layer("ore", high=9)]
@hookimpl
def landwright_entities(): return [EntityType("clerk", fields={"purse": 5})]
@hookimpl
def landwright_signals(): return [Signal("crash", AMOUNT, description="All is lost.")]
@hookimpl
def landwright_services(): return [Service("deposit", partial(deposit, 2))]
'''
SETTING = '[settings.world.rate]\ntype = "integer"\ndefault = 2\n'
BRANCH = """
@hookimpl
def bank_loans(): return 1
@hookimpl
def landwright_listeners(mod): return [Listener("panic", print, on="bank:crash")] * mod.has("bank")
"""
JUDGE = """
@hookimpl
def landwright_adjudicators(mod): return [Adjudicator(mod.settings["name"], lambda wish: None)]
"""


def test_it_shows_all_that_another_author_needs_and_says_that_the_mod_ran():
    bank = write_mod("bank", BANK, manifest=SETTING)
    data = report("mod", "info", bank)
    assert data.keys() >= {*KINDS, "adjudicators"}
    assert data["verbs"][0]["params"]["amount"]["default"] == 3
    assert data["settings"]["world"]["rate"]["default"] == 2
    text = landwright("mod", "info", bank).stdout
    for part in (
        "  bank:mint\n    cost=(a function)\n    - amount=3  integer from 1  Coins.\n",
        "  bank:ore\n    high=9\n",
        "  bank:clerk\n    fields: purse=5\n",
        "  bank:crash\n    All is lost.\n    - amount=3",
        "  bank:deposit(amount: int, *, note='', key=<function <lambda>>) -> Cells\n"
        "    Put gold \\x1b[2Jaway.\n\n",
        "  bank_loans(mod)\n    What each mod lends.\n",
        "World settings\n  rate=2  integer\n",
        "the mod's code was run" + " in the sandbox" * (sys.platform == "linux"),
    ):
        assert part in text
    assert "core_verbs" not in text


def test_it_finds_a_zip_a_disabled_mod_an_example_a_local_mod_and_dependencies():
    landwright("mod", "pack", write_mod("bank", BANK), "-o", "bank.zip")
    branch = write_mod("branch", BRANCH, manifest=needs("bank"))
    assert "--with" in error("mod", "info", branch, status=1)["message"]
    data = report("mod", "info", branch, "--with", "bank.zip")
    assert (data["listeners"][0]["on"], data["implements"]) == ("bank:crash", ["bank_loans"])
    install("bank.zip", "--no-enable")
    assert report("mod", "info", "bank")["layers"][0]["id"] == "bank:ore"
    volcano = report("mod", "info", "volcano")
    assert volcano["implements"] == ["nature_facts"]
    assert any(path.endswith(".png") for path in volcano["assets"])
    french = landwright("mod", "info", "french").stdout
    assert "  locale/fr/volcano.po\n" in french
    assert "code was run" not in french
    local = 'scope = "local"\n[settings.local.name]\ntype = "string"\ndefault = "wise"\n'
    data = report("mod", "info", write_mod("judge", JUDGE, manifest=local))
    assert (data["scope"], data["adjudicators"][0]["id"]) == ("local", "judge:wise")
    assert "Did you mean 'bank'?" in error("mod", "info", "banks", status=2)["message"]


def test_a_mod_from_an_index_runs_only_if_the_user_agrees():
    release("far", "1.0.0")
    assert "have not installed" in error("mod", "info", "far", *built(), status=2)["message"]
    assert report("mod", "info", "far", *built(), "--yes")["id"] == "far"
    assert "far" not in [mod["id"] for mod in report("mod", "list")["mods"]]


def test_the_mod_runs_confined_and_its_failure_is_named():
    mod = verb_mod("nosy", "pass", top="open('mine.txt', 'w')")
    assert "nosy failed to load: PermissionError" in error("mod", "info", mod, status=1)["message"]
