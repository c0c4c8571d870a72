import numpy as np
import pytest

from kit import FLAT, PLAIN, error, report, script, step
from landwright import Session
from landwright_sdk import HEIGHT_MAX, HEIGHT_MIN

VERBS = ["raise", "lower", "smooth", "roughen", "flatten"]
EDGES = [(0, 0), (63, 0), (0, 63), (63, 63), (30, 0), (0, 30), (63, 30), (30, 63)]


@pytest.fixture
def game():
    with Session.new(**FLAT, creative=True) as session:
        yield session


def distance_from(x, y):
    rows, columns = np.ogrid[:64, :64]
    return np.hypot(columns - x, rows - y)


def roughness(cells):
    return np.abs(np.diff(cells)).sum()


@pytest.mark.parametrize(("verb", "sign"), [("raise", 1), ("lower", -1)])
def test_the_centre_moves_by_the_strength_and_the_rim_is_soft(game, verb, sign):
    game.do(verb, (20, 40), 10, {"strength": 1000})
    moved = (game.layer() - PLAIN) * sign
    assert moved[40, 20:31].tolist() == [1000, 980, 922, 828, 706, 563, 410, 260, 130, 36, 0]
    assert moved[distance_from(20, 40) < 9.5].all()
    assert not moved[distance_from(20, 40) >= 10].any()


def test_lower_undoes_raise(game):
    game.do("raise", (30, 30), 9, {"strength": 333})
    assert game.layer().max() == PLAIN + 333
    game.do("lower", (30, 30), 9, {"strength": 333})
    assert (game.layer() == PLAIN).all()


def test_roughen_stays_within_its_strength_and_smooth_wears_it_down(game):
    game.do("roughen", (30, 30), 14, {"strength": 300})
    rough = game.layer()
    assert PLAIN - 300 <= rough.min() < PLAIN - 100 < PLAIN + 100 < rough.max() <= PLAIN + 300
    for _ in range(10):
        game.do("smooth", (30, 30), 24)
    assert roughness(game.layer()) < roughness(rough) / 5


def test_flatten_levels_to_the_centre_or_to_a_given_height(game):
    game.do("raise", (30, 30), 20, {"strength": 2000})
    for _ in range(20):
        game.do("flatten", (30, 30), 12, {"strength": 1000})
    assert (game.layer()[distance_from(30, 30) < 6] == PLAIN + 2000).all()
    game.do("flatten", (30, 30), 12, {"strength": 250, "level": PLAIN})
    assert game.layer()[30, 30] == PLAIN + 1500


@pytest.mark.parametrize("at", EDGES)
@pytest.mark.parametrize("verb", VERBS)
def test_at_an_edge_a_verb_works_and_nothing_wraps_around(game, verb, at):
    game.do("roughen", (32, 32), 128, {"strength": 4000})
    before = game.layer()
    assert game.do(verb, at, 8).outcome == "done"
    changed = game.layer() != before
    assert changed.sum() > 15
    assert (distance_from(*at)[changed] < 8).all()


@pytest.mark.parametrize("at", EDGES)
def test_a_brush_cut_by_an_edge_keeps_its_shape(game, at):
    game.do("raise", at, 10, {"strength": 1000})
    ideal = 1000 * np.maximum(1 - distance_from(*at) ** 2 / 100, 0) ** 2
    assert np.abs(game.layer() - PLAIN - ideal).max() < 0.6


def test_smoothing_an_edge_reads_nothing_from_the_other_side(game):
    game.do("raise", (63, 63), 10, {"strength": 4000})
    before = game.layer()
    for at in [(0, 0), (0, 63), (63, 0)]:
        game.do("smooth", at, 20, {"strength": 1000})
    assert np.array_equal(game.layer(), before)


@pytest.mark.parametrize(("verb", "limit"), [("raise", HEIGHT_MAX), ("lower", HEIGHT_MIN)])
def test_heights_stop_at_their_limits(game, verb, limit):
    for _ in range(30):
        game.do(verb, (30, 30), 20, {"strength": 4000})
    assert game.layer()[30, 30] == limit
    game.do("roughen", (30, 30), 20, {"strength": 4000})
    game.do("smooth", (30, 30), 20)
    assert np.abs(game.layer()[25:35, 25:35] - limit).max() <= 4000
    assert HEIGHT_MIN <= game.layer().min() <= game.layer().max() <= HEIGHT_MAX
    game.do("flatten", (30, 30), 20, {"strength": 1000, "level": -1 - limit})
    assert game.layer()[30, 30] == -1 - limit


@pytest.mark.parametrize("verb", VERBS)
def test_a_larger_brush_costs_more(verb):
    with Session.new(**FLAT) as game:
        costs = [game.do(verb, (30, 30), radius).cost for radius in (1, 16, 32, 128)]
    assert 0 < costs[0] < costs[1] < costs[2] < costs[3]


def test_costs_and_reach_are_settings_that_a_world_keeps():
    steps = script(step("raise", radius=16), step("raise", radius=40), **FLAT)
    usual = report("run", steps, "-o", "usual.lw")
    report("mod", "config", "core_verbs", "raise_cost=100", "reach=20")
    dear = report("run", steps, "-o", "dear.lw")
    assert (usual["deeds"], dear["deeds"], dear["energy"]) == (2, 1, 904)
    assert "reach of 20" in dear["refused"][0]["reason"]
    assert dear["composition"] != usual["composition"]
    assert report("verify", "usual.lw")["world_hash"] == usual["world_hash"]
    assert "'reach'" in error("mod", "config", "core_verbs", "raech=5", status=2)["message"]
    assert report("mod", "config", "core_verbs", "--reset")["settings"]["reach"] == 128
