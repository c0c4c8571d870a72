"""What an index measured, in `mod search` and in the warnings of an install."""

import pytest

from gate_figures import amend, figures, judge
from kit import install, landwright, report
from mod_index import enabled, release, requires, serving

WHY = "rain:fall raised IndexError"


def warnings(reported):
    return [note for note in reported["notes"] if note.startswith("warning:")]


def foreseen(*command):
    return warnings(report("mod", *command, "--index", "index", "--dry-run"))


@pytest.fixture
def index():
    """Only lava's entry records that it breaks with hail."""
    release("lava")
    release("hail")
    judge("hail", "1.0")
    return judge("lava", "1.0", ("hail", "1.0", WHY))


@pytest.mark.parametrize(("first", "second"), [("lava", "hail"), ("hail", "lava")])
def test_an_install_warns_before_the_question_in_either_order(index, first, second):
    assert warnings(install(first, *index)) == []
    warning = f"warning: {second} 1.0 is known to break with {first} 1.0, which is enabled: {WHY}"
    assert foreseen("install", second) == [warning]
    refused = landwright("mod", "install", second, *index, status=2)
    assert warning in refused.stdout + refused.stderr
    assert list(enabled()) == [first]
    assert warnings(install(second, *index)) == [warning]


def test_a_pair_in_one_plan_is_told_once_and_not_again_by_a_later_install(index):
    release("both", manifest=requires(lava="*", hail="*"))
    release("calm")
    judge("hail", "1.0", ("lava", "1.0", WHY))
    assert warnings(install("both", *index)) == [
        f"warning: hail 1.0 is known to break with lava 1.0, which is in this plan too: {WHY}"
    ]
    assert foreseen("install", "calm") == []


def test_an_update_warns_of_a_break_that_it_brings(index):
    release("lava", "0.9")
    judge("lava", "0.9")
    install("lava==0.9", "hail", *index)
    (warning,) = foreseen("update")
    assert "lava 1.0 is known to break with hail 1.0, which is enabled" in warning


@pytest.mark.parametrize("recorder", ["lava", "hail"])
def test_a_break_with_another_version_is_a_doubt_until_these_are_judged_together(recorder):
    for name in (("lava", "1.0"), ("hail", "0.9"), ("hail", "1.0"), ("hail", "2.0")):
        release(*name)
    judge("lava", "1.0")
    judge("hail", "0.9")
    index = judge(recorder, "1.0", ("hail" if recorder == "lava" else "lava", "1.0", WHY))
    install("lava", *index)
    assert foreseen("install", "hail") == [
        "warning: hail 2.0 may break with lava 1.0, which is enabled. "
        f"The break was measured with another version, hail 1.0: {WHY}"
    ]
    judge("hail", "2.0")
    assert foreseen("install", "hail") == []
    assert "may break" in foreseen("install", "hail==0.9")[0]  # it was judged before the break
    release("lava", "2.0")
    judge("lava", "2.0")  # hail 2.0 may have met only this one
    assert "may break" in foreseen("install", "hail")[0]


def test_wrong_figures_stop_no_install_and_a_reason_stays_on_its_line(index):
    odd = ("hail", "not a version", "?"), ("lava", "1.0", "itself"), ("hail", "1.0.0", "a\nb")
    judge("lava", "1.0", *odd)
    amend("hail", "1.0", measured={"verdict": "splendid"})
    (warning,) = foreseen("install", "lava", "hail")
    assert warning.endswith("is known to break with lava 1.0, which is in this plan too: a b")


def test_installing_a_file_asks_no_index_for_warnings(index):
    with serving("index") as server:
        install(release("calm", index="elsewhere"), "--index", server.url)
    assert server.asked == []


def test_search_gives_the_verdict_the_cost_and_the_breaks_that_either_entry_records(index):
    release("calm")
    judge("hail", "1.0", verdict="warned", tick_us=3)
    found = {mod["id"]: mod["measured"] for mod in report("mod", "search", *index)["mods"]}
    assert found["calm"] is None
    assert found["lava"] == figures(("hail", "1.0", WHY))
    assert found["hail"] == figures(("lava", "1.0", WHY), verdict="warned", tick_us=3)
    row, breaks = landwright("mod", "search", "hail", *index).stdout.splitlines()
    assert "warned, <0.01 ms a tick" in row
    assert breaks == f"  breaks with lava 1.0: {WHY}"
