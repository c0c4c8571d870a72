"""How looks become figures, and which are drawn as triangles, cards or dots, or left out."""

import time

import numpy as np
import pytest

from kit import write_mod
from landwright import Setup
from landwright.art.library import ArtLibrary
from landwright.engine import presentation
from landwright.view.figures import crowd
from landwright.view.figures.crowd import DrawingBudget, arrange
from landwright.view.figures.wardrobe import Placing, Wardrobe
from landwright.view.lens import Lens
from landwright_sdk import By, Gait, Model, Shape, Sprite
from made_art import BLUE, RED, png, tower

DEER = Shape("box", "#a0703c", width=60, length=140)
# From the origin, looking east with a quarter turn of view.
LENS = Lens(np.array([(0, 0, 1, 1), (0, 1, 0, 0), (-1, 0, 0, 0), (0, 0, 0, 0)], np.float32), 400)
NOTHING = DrawingBudget(triangles=0, cards=0, dots=0, shadows=0, solid_pixels=5, dot_pixels=5)


@pytest.fixture(scope="module")
def dress(tmp_path_factory):
    """Gives the groups for a look, with a thing on each of some cells."""
    clear = (0, 0, 0, 0)
    files = {
        "pole.glb": squashed(0, 1, 0),
        "rug.glb": squashed(1, 0, 1),
        "tower.glb": tower(png(RED, BLUE)).binary(),
        "red.glb": tower(colour=(1, 0, 0)).binary(),
        "flag.png": png(clear, (*RED, 255), (*BLUE, 255), clear),
    }
    folder, problems = write_mod("toys", files=files, folder=tmp_path_factory.mktemp("toys")), []
    wardrobe = []

    def run(look, cells, heading=0, ground=flat, now=0, **more):
        if not wardrobe:
            mods = {mod.id: mod for mod in Setup(mods=[folder]).for_new_world().mods}
            wardrobe.append(Wardrobe(ArtLibrary(problems.append), mods))
        x, y = np.array(cells, np.float32).T
        ids, feet = np.arange(1, len(x) + 1, dtype=np.int32), np.array([x, ground(x, y), -y])
        placing = Placing(ids, feet, np.full_like(x, 1) * heading, **more)
        look = presentation.decoded({"look": presentation.encoded(look)})["look"]
        list(wardrobe[0].dress("toys", look, placing, now))
        while wardrobe[0].art.busy:
            time.sleep(0.01)
        assert not problems
        return list(wardrobe[0].dress("toys", look, placing, now))

    return run


def squashed(*scale):
    model = tower()
    model["nodes"][0]["scale"] = scale
    return model.binary()


def flat(x, y):
    return np.zeros_like(x)


def distances(drawn):
    solids = [x for rows in drawn.solids.values() for x in rows[:, 0].tolist()]
    return solids, drawn.cards[:, 0].tolist(), drawn.dots[:, 0].tolist()


def test_a_model_and_a_sprite_are_scaled_to_their_declared_height(dress):
    (model,), (sprite,) = (
        dress(one, [(1, 1)])
        for one in (Model("tower.glb", height=500), Sprite("flag.png", height=300))
    )
    assert [one.figure.frame.height * one.rows[crowd.SIZE, 0] for one in (model, sprite)] == [5, 3]
    assert len(sprite.figure.sheet) == 4  # without its margin


def test_looks_with_the_same_file_share_a_figure(dress):
    looks = Model("tower.glb", height=500), Model("tower.glb", turn=90, glow=50), Model("red.glb")
    tall, turned, red = (dress(one, [(1, 1)])[0].figure for one in looks)
    assert tall is turned is not red


@pytest.mark.filterwarnings("error")
def test_a_model_with_no_width_is_drawn(dress):
    groups = dress(Model("pole.glb", gait=Gait()), [(10, 0)])
    arranged = arrange(groups, flat, LENS, NOTHING._replace(triangles=99, shadows=9))
    assert arranged.groups[0].things == 1
    assert np.isfinite(arranged.shadows).all()


def test_a_tower_reaches_into_the_ground_and_a_rug_lies_on_it(dress):
    tall, rug = (dress(Model(name), [(1, 1)])[0].rows for name in ("tower.glb", "rug.glb"))
    assert rug[crowd.FOOTING] < 0 < tall[crowd.FOOTING]


def test_fields_tint_size_turn_and_swap(dress):
    look = Model(
        "tower.glb",
        tint=By("age", {0: "#000000", 10: "#ff0000"}),
        size=By("age", {0: 50, 10: 150}),
        swap=By("id", {1: "red.glb"}, modulo=2),
        facing="age",
    )
    values = {"age": np.array([0, 5, 180]), "id": np.array([2, 4, 7])}
    plain, red = dress(look, [(1, 0), (2, 0), (3, 0)], values=values)
    assert (plain.rows[0].tolist(), red.rows[0].tolist()) == ([1, 2], [3])
    assert red.figure.colour[1:].tolist() == [0, 0]
    assert (plain.rows[crowd.SIZE].tolist(), red.rows[crowd.SIZE].tolist()) == ([0.5, 1], [1.5])
    assert plain.rows[crowd.TINT].T.tolist() == [[0, 0, 0], [0.5, 0, 0]]
    assert np.sin(red.rows[crowd.HEADING]) == pytest.approx(1)  # south


def test_a_walker_cycles_its_poses_bobs_and_sways_until_it_stops(dress):
    look = Model(["tower.glb", "red.glb"], gait=Gait(stride=100, bob=20, sway=10))

    def rows(pace):
        walked = np.arange(0, 1, 0.05)
        return np.hstack(
            [
                dress(look, [(1, 0)], walked=np.float32([w]), pace=np.float32([pace]))[0].rows
                for w in walked
            ]
        )

    walking = rows(pace=1)
    assert sorted(walking[crowd.POSE].tolist()) == [0] * 10 + [1] * 10
    assert walking[1].max() == pytest.approx(0.2, abs=0.01)
    assert np.degrees(np.ptp(walking[crowd.ROLL])) == pytest.approx(20, abs=1)
    assert not rows(pace=0)[[1, crowd.ROLL, crowd.POSE]].any()


def test_the_nearest_of_all_types_get_the_triangles_then_cards_and_the_rest_are_dots(dress):
    groups = dress(Model("tower.glb"), [(30, 0), (10, 0), (-10, 0), (10, 40), (40, 0)])
    groups += dress(Model("red.glb"), [(20, 0), (900, 0)])

    def drawn(models):
        budget = NOTHING._replace(triangles=8 * models, cards=1, dots=99)
        return list(map(distances, arrange(groups, flat, LENS, budget).groups))

    assert drawn(models=2) == [([10], [30], [40]), ([20], [], [900])]
    assert drawn(models=9) == [([30, 10, 40], [], []), ([20], [], [900])]


def test_what_would_block_the_view_is_left_out(dress):
    groups, budget = dress(Model("tower.glb"), [(4, 0), (12, 0)]), NOTHING._replace(triangles=99)
    (drawn,) = arrange(groups, flat, LENS, budget._replace(clearing=10)).groups
    assert distances(drawn) == ([12], [], [])


def test_too_many_dots_are_thinned_evenly_without_flicker_and_a_rare_type_is_spared(dress):
    cells, budget = [(500 + n % 100, n // 100) for n in range(5000)], NOTHING._replace(dots=500)
    (herd,), hero = dress(DEER, cells), dress(Shape("ball", "#ffffff"), [(599, 9)])
    fewer = herd._replace(ids=herd.ids[1:], rows=herd.rows[:, 1:])
    before, after = (arrange([one], flat, LENS, budget).groups[0].dots for one in (herd, fewer))
    assert len(before) == 500
    assert 200 < (before[:, 0] >= 550).sum() < 300
    assert len({*map(tuple, before)} & {*map(tuple, after)}) >= 499
    assert [len(one.dots) for one in arrange([herd, *hero], flat, LENS, budget).groups] == [499, 1]


def test_an_animal_and_its_shadow_lean_with_the_slope(dress):
    def hill(x, y):
        return x / 2

    groups = dress(DEER, [(10, 0), (10, 0)], np.float32([0, np.pi]), hill)
    (drawn,), shadows = arrange(groups, hill, LENS, NOTHING._replace(triangles=999, shadows=9))
    assert np.tan(drawn.solids[0, 0][:, crowd.LEAN]) == pytest.approx([0.5, -0.5], abs=0.001)
    assert shadows[:, 4:6].tolist() == [[pytest.approx(0.5), 0]] * 2
