"""A model names places and sizes, and code turns them into cells."""

import json

import pytest

from kit import write_mod
from landwright import Session
from scripted_wishes import scripted

LAKE, PEAK = (89, 158), (145, 169)  # on the island of seed 12


def ruling(**effect):
    return {"difficulty": 0, "effects": [{"verb": "core_verbs:raise", **effect}]}


def effects_of(reply, text="a wish", size=256, **options):
    with Session.new(12, size, setup=scripted(reply, **options)) as game:
        answer = game.ask(text, at=(70, 80))
        assert answer.proposal, answer.reason
        return answer.proposal.effects, game.layer()


@pytest.mark.parametrize("size", [256, 1000])
def test_the_highest_peak_is_the_lands_own(size):
    ((effect,), heights) = effects_of(ruling(place="highest peak"), size=size)
    assert heights[effect.at[::-1]] > 0.98 * heights.max()


@pytest.mark.parametrize(
    ("where", "holds"),
    [
        ({"place": "largest lake"}, lambda x, y, h: (x, y) == LAKE and h[y, x] < 0),
        ({"place": "cursor"}, lambda x, y, h: (x, y) == (70, 80)),
        ({"place": "southwest"}, lambda x, y, h: x < 86 and y > 170 and h[y, x] >= 0),
        (
            {"place": "coast", "side": "east"},
            lambda x, y, h: x > 200 and h[y, x] >= 0 > h[y, x + 1],
        ),
        ({"place": "sea", "side": "north"}, lambda x, y, h: y < 30 and h[y, x] < 0),
        (
            {"place": "highest peak", "side": "east"},
            lambda x, y, h: x > PEAK[0] + 20 and y == PEAK[1],
        ),
        ({"place": "12, 34"}, lambda x, y, h: (x, y) == (12, 34)),
    ],
    ids=lambda value: " ".join(value.values()) if isinstance(value, dict) else "",
)
def test_places_become_cells(where, holds):
    ((effect,), heights) = effects_of(ruling(**where), "something at 12,34")
    assert holds(*effect.at, heights)


def test_a_line_runs_from_one_place_to_another():
    effects, _ = effects_of(ruling(verb="raise/ridge", place="largest lake", to="highest peak"))
    assert (effects[0].at, effects[-1].at, len(effects) > 5) == (LAKE, PEAK, True)


@pytest.mark.parametrize(
    "wrapping", ["```json\n{}\n```", "<think>{'not': 'this'}</think>\n{}", "  {}\n"]
)
def test_what_servers_leave_around_a_reply_needs_no_retry(wrapping):
    reply = {"verdict": "Attempt", **ruling(verb="Raise", place="Cursor"), "difficulty": 0.0}
    assert effects_of(wrapping.replace("{}", json.dumps(reply)))[0][0].at == (70, 80)


def test_parameters_of_every_type_reach_the_verb():
    code = """
        kinds = dict(n=("integer", 1), on=("boolean", False), s=("string", ""), xs=("array", []))
        params = {name: {"type": kind, "default": d} for name, (kind, d) in kinds.items()}
        @hookimpl
        def landwright_verbs(): return [Verb("go", print, params=params)]
    """
    given = {"n": "7", "on": True, "s": "12", "xs": "[1, 2]"}
    params = [{"name": name, "value": value} for name, value in given.items()]
    reply = ruling(verb="m:go", place="north", params=params)
    ((effect,), _) = effects_of(reply, mods=[write_mod("m", code)])
    assert dict(effect.params) == {"n": 7, "on": True, "s": "12", "xs": (1, 2)}
