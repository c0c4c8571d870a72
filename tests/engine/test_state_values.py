"""What a mod may keep in its state, however quickly that is found out."""

import collections
import enum

import numpy as np
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from kit import game_with
from landwright.base import canonical

KEEPER = """
import collections, numpy as np
def nested(depth): return [nested(depth - 1)] if depth else 0
def looped(): one = []; one += [one, one]; return one
def doubled(depth): return [doubled(depth - 1)] * 2 if depth else []
def run(deed): exec(deed.params["code"], globals(), {"state": deed.state, "deed": deed})
def serve(work, code): exec(code, globals(), {"state": work.state})
PARAMS = {"code": {"type": "string", "default": ""}}
@hookimpl
def landwright_verbs(): return [Verb("run", run, params=PARAMS)]
@hookimpl
def landwright_services(): return [Service("serve", serve)]
"""


@pytest.fixture
def game():
    with game_with(keeper=KEEPER) as game:
        run(game, "state.update(n=1, table={'a': 0, 'b': [1]}, bulk='x' * 1000)")
        yield game


def run(game, code):
    return game.do("keeper:run", (9, 9), params={"code": code})


@pytest.mark.parametrize("first", ["", "state['n'] = np.int64(1); deed.call('serve', '');"])
def test_a_value_that_only_equals_the_old_one_is_still_checked(game, first):
    for value, why in {
        "1.0": "state.n is a float",
        "np.float64(1)": "state.n is a float64",
        "np.int64(1).tobytes()": "state.n is a bytes",
        "{1: 1}": "state.n has a key that is not text",
        "[2**63]": "state.n[0] is too large",
        "[0] * 2000 + [-2**63 - 1]": "state.n[2000] is too large",
        "10**5000": "state.n is too large",
        "np.uint64(2**63)": "state.n is a uint64",
        "chr(0xD83D) + chr(0xDE00)": "state.n holds a surrogate",
        "{chr(0xD800): 1}": "state.n holds a surrogate",
        "nested(32)": "is nested more than 32 deep",
        "looped()": "is nested more than 32 deep",
        "doubled(40)": "is nested more than 32 deep",
        "lambda: 1": "state.n is a function",
        "'x' * 2**18": "its state is over 262,144 bytes",
    }.items():
        assert why in run(game, f"{first} state['n'] = {value}".strip()).reason
    for value, kept in {
        "True": True,
        "np.True_": True,
        "(np.int8(3), -2**63)": [3, -(2**63)],
        "collections.Counter('aa')": {"a": 2},
        "collections.namedtuple('P', 'x')(1)": [1],
        "chr(0x1F600) + '1' * 20": "\U0001f600" + "1" * 20,
    }.items():
        assert run(game, f"{first} state['n'] = {value}".strip()).outcome == "done"
        assert repr(game.state("keeper")["n"]) == repr(kept)
        run(game, "state['n'] = 1")


def test_a_caller_sees_its_callees_changes_in_place_and_may_take_them_back(game):
    code = """
table, kept = state['table'], state['table']['b']
deed.call('serve', "state['table']['a'] = False; state['n'] = 2")
assert table['a'] is False and table['b'] is kept
state['n'] = 1
"""
    assert run(game, code).reason == ""
    assert repr(game.state("keeper")).endswith("'n': 1, 'table': {'a': False, 'b': [1]}}")


class Level(enum.IntEnum):
    HIGH = 3


class Odd(int):
    def __int__(self):
        return 7


class Hiding(dict):
    def items(self):
        return [("hidden", 0.5)]


class Padded(list):
    def __iter__(self):
        return iter([0.5])


Pair = collections.namedtuple("Pair", "a b")
UNUSUAL = [
    Odd(1),
    Hiding(a=1),
    Padded([1]),
    Level.HIGH,
    np.int32(4),
    np.uint64(2**63),
    np.False_,
    np.str_("a"),
    np.float32(1),
    b"a",
]
TEXTS = st.text(st.sampled_from('a1"\\ud\U0001f600\ud83d\ude00é'), max_size=3)
VALUES = st.recursive(
    st.sampled_from([None, True, 0, 0.0, 2**63 - 1, 2**63, -(2**63), -(2**63) - 1, *UNUSUAL])
    | st.integers(-9, 9)
    | TEXTS,
    lambda inner: (
        st.lists(inner)
        | st.tuples(inner, inner)
        | st.dictionaries(TEXTS | st.sampled_from([1, None, True]), inner)
        | st.builds(Pair, inner, inner)
        | st.dictionaries(TEXTS, inner).map(collections.OrderedDict)
        | st.dictionaries(TEXTS | st.just(1), inner).map(collections.Counter)
    ),
    max_leaves=4,
)


def outcome(function, *arguments):
    try:
        return function(*arguments)
    except ValueError as error:
        return error.args


@settings(max_examples=20 * settings.default.max_examples)
@given(VALUES, st.sampled_from([0, 1, 30, 31, 32]))
@example(0, 33)
@example([], 32)
def test_the_quick_encoding_agrees_with_the_plain_one(value, depth):
    for _ in range(depth):
        value = {"in": value}
    slowly = outcome(lambda: canonical.dumps(canonical.plain(value, "state")))
    assert outcome(canonical.checked_dumps, value, "state") == slowly


def test_subclasses_that_read_as_plain_types_are_not_checked_value_by_value(monkeypatch):
    tables = collections.Counter("a"), collections.OrderedDict(b=1), collections.defaultdict(int)
    monkeypatch.delattr(canonical, "plain")
    text = canonical.checked_dumps([*tables, Pair(Level.HIGH, 4)], "state")
    assert text == '[{"a":1},{"b":1},{},[3,4]]'
