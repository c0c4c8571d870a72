import heapq

import numpy as np
import pytest

from landwright_sdk import CELL, Stream, flow, follow, way_to

FAR = 2**31 - 1
MOVES = [(0, -1), (1, 0), (0, 1), (-1, 0), (1, -1), (1, 1), (-1, 1), (-1, -1)]


def drawn(*rows):
    """The cost and the goals of a map on which # is impassable, G a goal, and W both."""
    cells = np.array([list(row) for row in rows])
    return ~np.isin(cells, ["#", "W"]), np.isin(cells, ["G", "W"])


def rough_land(seed, shape=(37, 45)):
    rng = Stream("land", seed)
    cost = rng.integers(1, (2, 9, 3000)[seed % 3], shape) ** (1 + (seed % 3 == 1))
    cost[rng.integers(0, 100, shape) < (0, 1, 3, 30)[seed % 4]] = 0
    cost[rng.integers(0, shape[0]), 2:] = cost[:-3, rng.integers(0, shape[1])] = 0
    goals = np.zeros(shape, bool)
    goals.flat[np.flatnonzero(cost)[rng.integers(0, np.count_nonzero(cost), 1 + seed % 2)]] = True
    return cost, goals


def dijkstra(cost, goals):
    """Each cell's distance and way, by the rules in the SDK reference."""
    passable = {(int(x), int(y)) for y, x in np.argwhere(cost)}
    distances, ways = np.full(cost.shape, FAR), np.zeros(cost.shape, int)
    heap = [(0, 1, int(x), int(y)) for y, x in np.argwhere(goals)]
    heapq.heapify(heap)
    while heap:
        distance, way, x, y = heapq.heappop(heap)
        if not ways[y, x]:
            distances[y, x], ways[y, x] = distance, way
            for way, (east, south) in enumerate(MOVES, 2):
                if {(x - east, y - south), (x - east, y), (x, y - south)} <= passable:
                    price = int(cost[y - south, x - east]) * (362 if east and south else 256)
                    heapq.heappush(heap, (distance + price, way, x - east, y - south))
    return ways, distances


def walk(places, way, passable, speed):
    """Follow the way until all stand still, with no step that touches an impassable cell."""
    for _ in range(5000):
        x, y = places // CELL
        steps = follow(places, way[y, x], speed)
        if not steps.any():
            return x, y
        places = places + steps
        to_x, to_y = places // CELL
        assert places.min() >= 0
        assert (passable[to_y, to_x] & passable[y, to_x] & passable[to_y, x]).all()
    raise AssertionError("some are still walking")


@pytest.mark.parametrize("seed", range(12))
def test_routes_are_those_of_dijkstra(seed):
    cost, goals = rough_land(seed)
    assert np.array_equal(flow(cost, goals), dijkstra(cost, goals))


@pytest.mark.parametrize("coarse", [1, 2, 5])
@pytest.mark.parametrize("seed", range(6))
def test_every_walker_that_can_reach_a_goal_does(seed, coarse):
    cost, goals = rough_land(seed)
    way = flow(cost, goals, coarse=coarse).way
    assert np.array_equal(way > 0, flow(cost, goals).way > 0)
    cells, rng = np.argwhere(way).T[::-1], Stream(seed)
    places = cells * CELL + rng.integers(0, CELL, cells.shape)
    x, y = walk(places, way, cost > 0, rng.integers(100, 500, cells.shape[1]))
    assert goals[y, x].all()


def test_the_slowest_walkers_go_round_a_wall_from_the_corners_of_their_cell():
    passable, goals = drawn(".#G", ".#.", "...")
    corners = np.int32([[0, 0, CELL - 1, CELL - 1], [0, CELL - 1, 0, CELL - 1]])
    assert np.array_equal(walk(corners, flow(passable, goals).way, passable, 1), [[2] * 4, [0] * 4])


def test_a_small_field_that_can_be_checked_by_eye():
    way, distance = flow(*drawn("G..#.", "..#..", ".#..."))
    assert way.tolist() == [[1, 5, 5, 0, 0], [2, 9, 0, 0, 0], [2, 0, 0, 0, 0]]
    assert distance[:2, :3].tolist() == [[0, 256, 512], [256, 362, FAR]]
    assert way.dtype == distance.dtype == np.int32
    steps = follow(([128, 384, 384, 900], [100, 128, 384, 9]), [1, 5, 9, 0], 100)
    assert steps.tolist() == [[0, -100, -71, 0], [28, 0, -71, 0]]


def test_an_impassable_goal_is_reached_from_beside_it():
    assert flow(*drawn("..WW", "...W")).way.tolist() == [[3, 1, 0, 0], [6, 2, 1, 0]]


def test_goals_may_be_places_and_those_off_the_map_are_ignored():
    passable, goals = drawn("..G", "...")
    places = ([2 * CELL + 9, -1, 3 * CELL, 0], [CELL - 1, 0, 0, 2 * CELL])
    assert np.array_equal(flow(passable, places), flow(passable, goals))


def test_coarse_routes_over_open_land_are_about_as_long():
    cost = np.full((130, 130), 3)
    cost[40:50, :100] = 0
    exact, rough = (flow(cost, (0, 0), coarse=coarse).distance[60:] for coarse in (1, 4))
    assert 0 < abs(rough / exact - 1).max() < 0.1


def test_a_route_that_is_too_long_to_measure_still_has_a_way():
    way, distance = flow(np.full((1, 200), 65535), (0, 0))
    assert (way[0, -1], distance[0, -1]) == (5, FAR)


@pytest.mark.parametrize("coarse", [1, 8])
@pytest.mark.parametrize(
    "cost", [np.ones((3, 20), int), np.zeros((9, 9), int), np.ones((0, 0), int)]
)
def test_with_no_goal_there_is_no_way(cost, coarse):
    assert np.array_equal(flow(cost, ([], []), coarse=coarse).way, np.zeros_like(cost))


def test_there_may_be_no_walkers():
    assert follow(([], []), [], 5).shape == (2, 0)


@pytest.mark.parametrize(
    ("mistake", "error"),
    [
        (lambda: flow(np.ones((2, 2)), (0, 0)), "cost must be whole numbers"),
        (lambda: flow([[1, -1]], (0, 0)), "cost must be from 0 to 65,535, not -1"),
        (lambda: flow([1, 1], (0, 0)), "cost must have two dimensions"),
        (lambda: flow([[1]], np.ones((2, 2), bool)), r"the shape of cost, \(1, 1\), not \(2, 2\)"),
        (lambda: flow([[1]], (0, 0), coarse=0), "coarse must be from 1 to 64"),
        (lambda: follow((0, 0), np.ones((2, 2), int), 1), "way must have one dimension"),
        (lambda: follow((0, 0), 512, 1), "way must be from 0 to 9"),
    ],
)
def test_a_mistake_with_a_flow_names_the_fix(mistake, error):
    with pytest.raises((TypeError, ValueError), match=error):
        mistake()


@pytest.mark.parametrize("seed", range(0, 12, 2))
@pytest.mark.parametrize("speed", [50, 128, 250])
def test_each_walker_reaches_its_own_target_if_the_two_share_a_goal(seed, speed):
    cost, goals = rough_land(seed)
    way, rng = flow(cost, goals).way, Stream("errands", seed)
    y, x = np.nonzero(cost)
    starts, targets = np.array([x, y])[:, rng.integers(0, len(x), (2, 30))].swapaxes(0, 1)
    joined = (way[starts[1], starts[0]] > 0) & (way[targets[1], targets[0]] > 0)
    places = starts * CELL + rng.integers(0, CELL, starts.shape)
    while (steps := follow(places, way_to(places, targets * CELL, way), speed)).any():
        places += steps
        assert cost[places[1] // CELL, places[0] // CELL].all()
    assert joined.any()
    assert (places // CELL == np.where(joined, targets, starts)).all()


def test_the_ways_to_targets_are_frozen():
    way = flow(*drawn(".....", ".##..", ".G#..", "..#.#", "..##.")).way
    y, x = np.mgrid[:5, :5].reshape(2, -1) * CELL
    assert way_to((x, y), (3 * CELL, 3 * CELL), way).reshape(5, 5).tolist() == [
        [3, 3, 3, 4, 5],
        [2, 0, 0, 4, 5],
        [2, 5, 0, 4, 5],
        [2, 2, 0, 1, 0],
        [2, 2, 0, 0, 0],
    ]


def test_a_layer_that_leads_in_circles_or_off_the_map_gives_no_way():
    way = np.array([[3, 4, 2], [2, 5, 99], [5, -7, 4]])
    y, x = np.mgrid[:3, :3].reshape(2, -1) * CELL
    assert not way_to((x, y), (0, 0), way).any()
    assert way_to((x[:0], y[:0]), (0, 0), way).shape == (0,)
