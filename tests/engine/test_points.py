"""`sample`, `add` and `set`, against a plain loop, and the size of the deltas that they give."""

import numpy as np
import pytest
import xxhash
from hypothesis import given
from hypothesis import strategies as st

from kit import PLAIN, game_with
from landwright.engine.state.layers import blocks, points
from landwright.engine.state.world import Feed

SIZE = 70
LIMITS = {"small": (-5, 100), "wide": (-(2**31), 2**31 - 1)}
POKER = f"""
def go(deed):
    layer, seen = deed.params["layer"], []
    for action, x, y, values in deed.params["plan"]:
        if action == "open":
            deed.layer(layer)[deed.centre] = 50
        elif action == "call":
            deed.call("add", layer, x, y, values)
        else:
            getattr(deed, action)(layer, x, y, values)
        seen.append(deed.sample(layer, x, y).tolist())
    deed.state["seen"] = seen
    if deed.params["refuse"]:
        raise Refusal("no")

def scatter(deed):
    deed.add("small", *deed.rng.integers(0, deed.size, (2, deed.radius * 100)), 1)

@hookimpl
def landwright_layers():
    return [Layer(name, low=low, high=high) for name, (low, high) in {LIMITS}.items()]

@hookimpl
def landwright_services():
    return [Service("add", lambda work, *given: work.add(*given))]

@hookimpl
def landwright_verbs():
    params = dict.fromkeys(["layer", "plan", "refuse"], {{"default": False}})
    return [Verb("go", go, params=params), Verb("scatter", scatter)]
"""

coordinate = st.sampled_from([-(2**31), -1, 0, 1, 2, 3, 64, SIZE - 1, SIZE, 2**31 - 1])
amount = st.integers(-120, 120) | st.sampled_from([-(2**31), 2**30, 2**31 - 1])
some_points = st.lists(st.tuples(coordinate, coordinate, amount), max_size=12)
actions = st.tuples(st.sampled_from(["add", "add", "set", "open", "call"]), some_points)


def by_a_loop(cells, layer, plan):
    (low, high), seen = LIMITS[layer], []
    for action, listed in plan:
        totals = {(1, 1): 50} if action == "open" else {}
        for x, y, value in listed * (action != "open"):
            if 0 <= x < SIZE and 0 <= y < SIZE:
                totals[y, x] = value + (action != "set") * totals.get((y, x), int(cells[y, x]))
        for place, total in totals.items():
            cells[place] = min(max(total, low), high)
        edge = [np.clip([y, x], 0, SIZE - 1) for x, y, _ in listed]
        seen.append([int(cells[y, x]) for y, x in edge])
    return seen


@given(st.sampled_from(list(LIMITS)), st.lists(st.lists(actions, max_size=5), max_size=6))
def test_point_writes_equal_a_plain_loop_and_reach_a_copy_of_the_world(layer, plans):
    with game_with(SIZE, poker=POKER) as game:
        cells, copy, feed = game.layer(layer), game.world.copy(), Feed(game.world)
        for plan in plans:
            listed = [
                [action, *np.reshape(one, (-1, 3)).T.astype(int).tolist()] for action, one in plan
            ]
            params = {"layer": layer, "plan": listed}
            assert game.do("go", (1, 1), 1, params | {"refuse": True}).outcome == "refused"
            assert np.array_equal(game.layer(layer), cells)
            assert game.do("go", (1, 1), 1, params).outcome == "done"
            assert game.state("poker")["seen"] == by_a_loop(cells, layer, plan)
            assert np.array_equal(game.layer(layer), cells)
            copy.apply(feed.take())
            assert copy.checkpoint() == game.world.checkpoint() == game.world.copy().checkpoint()


def test_a_delta_is_as_sparse_as_the_writes_until_tiles_are_cheaper():
    with game_with(512, poker=POKER) as game:
        feed = Feed(game.world)
        for _ in range(10):  # more in all than the log keeps
            game.do("scatter", (0, 0), 100)
            delta = feed.take()
            assert (len(points(delta)["poker:small"].indices), blocks(delta)) == (10_000, [])
        for _ in range(7):
            game.do("scatter", (0, 0), 100)
        delta = feed.take()
        assert (points(delta), len(blocks(delta))) == ({}, 64)


@pytest.mark.parametrize("isolated", [False, True])
def test_hashes_and_undo_follow_writes_all_over_the_map(isolated):
    with game_with(300, isolated, poker=POKER) as game:
        hashes = []
        for radii in ([1], [128, 128, 128, 1], [1], [100] * 2):
            hashes.append(game.world_hash)
            game.mark()
            for radius in radii:
                game.do("scatter", (0, 0), radius)
            assert game.world_hash == game.world.copy().checkpoint().world
        assert game.layer("small").sum() == 58_700
        while hashes:
            game.undo()
            assert game.world_hash == hashes.pop()
        game.do("scatter", (0, 0), 1)
        assert game.layer("small").sum() == 100


def verb(body):
    return f"""import numpy as np
def go(deed):
    {body}

@hookimpl
def landwright_verbs():
    return [Verb("go", go)]

@hookimpl
def landwright_readouts():
    return [Readout("go", go)]
"""


def test_numbers_and_arrays_broadcast_together():
    body = (
        "deed.add('height', np.arange(3, dtype=np.uint8), np.arange(2)[:, None], 4); "
        "deed.state.update(one=deed.sample('height', 2, 1), "
        "grid=deed.sample('height', np.arange(2, 4), np.arange(1, 3)[:, None]).tolist())"
    )
    with game_with(poker=verb(body)) as game:
        game.do("go", (40, 40))
        assert game.state("poker") == {"one": 516, "grid": [[516, PLAIN], [PLAIN, PLAIN]]}
        assert (game.layer() - PLAIN).sum() == 24
        game.readouts()
        assert "the layer height is read-only here" in game.messages[0].text


@pytest.mark.parametrize(
    ("body", "advice"),
    [
        ("deed.sample('height', np.arange(3) / 2, 0)", "it gave a float as x"),
        ("deed.add('height', 1, 1, 0.5)", "it gave a float as amounts"),
        ("deed.set('height', [1, 2], [1, 2], [1, 2, 3])", "x has 2, y has 2, values has 3"),
        ("deed.add('grass', 1, 1, 1)", "there is no layer 'grass'"),
    ],
)
def test_a_mistake_names_the_line_and_the_fix(body, advice):
    with game_with(poker=verb(body)) as game:
        reason = game.do("go", (9, 9)).reason
    assert advice in reason
    assert f"plugin.py, line 4: {body}" in reason


def test_arrays_that_changed_in_place_name_their_new_cells():
    mod = """
        import numpy as np
        def go(deed):
            x, y = np.zeros((2, 1), np.int32)
            for moved in (x, y, x):
                deed.add("height", x, y, 1)
                moved += 1
        @hookimpl
        def landwright_verbs(): return [Verb("go", go)]
    """
    with game_with(walker=mod) as game:
        game.do("go", (1, 1))
        assert (game.layer()[:2, :2] - PLAIN).tolist() == [[1, 1], [0, 1]]


@pytest.mark.parametrize("layer", LIMITS)  # each takes another path
@pytest.mark.parametrize(("action", "word"), [("add", "amounts"), ("set", "values")])
def test_the_digest_is_as_the_file_format_gives_it(layer, action, word):
    given = [[3, -1, 3], [4, 4, 4], [7, 8, 200]]
    mod = POKER.replace('deed.state["seen"] = seen', "")
    with game_with(SIZE, poker=mod) as game:
        receipt = game.do("go", (1, 1), 1, {"layer": layer, "plan": [[action, *given]]})
    data = f"poker:{layer}\1{word}".encode() + np.array(given, "<i4").tobytes()
    assert receipt.digest == xxhash.xxh3_64_hexdigest(data)[:8]


def test_a_point_off_the_map_does_not_even_clamp_the_edge():
    with game_with(SIZE, poker=POKER) as game:
        game.world.layers["poker:small"].cells[4, 0] = 500  # as after its limits were narrowed
        game.do("go", (1, 1), 1, {"layer": "small", "plan": [["add", [-1, 1], [4, 4], [1, 200]]]})
        assert game.layer("small")[4, :2].tolist() == [500, 100]
