"""Entities in the real window and in pictures, and the marks that they leave on the ground."""

import time

import numpy as np
from PIL import Image, ImageSequence

from kit import FLAT, PLAIN, install, landwright, script, step, write_mod
from landwright.game.loop import GameLoop
from landwright.game.news import EntitiesChanged, PointsChanged
from landwright.game.session import Session
from landwright.window.render.land.repaint_backlog import RepaintBacklog

# On every 4th tick but its first, a walker goes a cell east and leaves a blue trail, 10 times.
WALKERS = """
    def release(deed):
        for name in ("walker", "ghost"):
            deed.entities(name).spawn(x=deed.at[0] * CELL + 128, y=deed.at[1] * CELL + 128)
    def walk(work):
        walkers = work.entities("walker")
        going = (walkers["age"] > 0) * (walkers["age"] <= 10) * 1
        work.add("trail", walkers["x"] // CELL, walkers["y"] // CELL, going)
        walkers["x"] += going * CELL
        walkers["age"] += 1
    @hookimpl
    def landwright_entities():
        look = Shape("box", "#ff00ff", width=200, length=300, height=200)
        return [EntityType("walker", {"age": 0}, look), EntityType("ghost", hidden=True)]
    @hookimpl
    def landwright_layers(): return [Layer("trail", look=Look({1: "#0000ff"}))]
    @hookimpl
    def landwright_systems(): return [System("walk", walk, on="walker", period=4)]
    @hookimpl
    def landwright_verbs(): return [Verb("release", release, repeats=False)]
"""


def magenta(pixels):
    """The x and y of each pixel of a walker."""
    red, green, blue = np.moveaxis(np.asarray(pixels, int), -1, 0)
    return np.argwhere((red > 70) & (blue > 70) & (green < 20))[:, ::-1]


def test_a_walker_is_drawn_where_it_goes_and_behind_hills_and_costs_nothing_at_rest(play):
    install(write_mod("walkers", WALKERS))
    landwright("run", script(**FLAT, creative=True), "-o", "world.lw")
    player = play("play", "world.lw")

    def stands_at(x):
        found, pixel = magenta(player.screen()), player.ask("project", x, PLAIN / 256 + 1, -y)
        return len(found) > 100 and np.hypot(*found.mean(0) - pixel) < 6

    def shows_trail(x):
        across, down = map(round, player.ask("project", x, PLAIN / 256, -y))
        _, green, blue = player.screen()[down, across]
        return blue > green + 80

    player.do("key", "space")
    player.choose("walkers:release")
    x, y = player.move(330, 200)["cell"]
    player.do("click", 1)
    player.move(20, 20)
    assert player.until(lambda state: stands_at(x) and state["entities"])["entities"] == 1
    player.do("key", "space")
    player.until(lambda state: stands_at(x + 10) and shows_trail(x + 5))
    player.save()

    def rests(state):
        time.sleep(0.4)
        later = player.until(lambda later: later["tick"] > state["tick"] + 4)
        return later["redraws"] == state["redraws"]

    player.until(rests)

    player.choose("core_verbs:raise")
    player.fill("exact strength", "600")
    player.fill("exact radius", "7")
    player.stroke(player.ask("project", x + 10, PLAIN / 256, -y - 9), deeds=10)
    player.move(20, 20)
    player.until(lambda state: state["entities"] and not len(magenta(player.screen())))
    player.do("key", "ctrl+z")
    player.until(lambda state: stands_at(x + 10))
    player.do("key", "ctrl+z")
    player.until(lambda state: not (len(magenta(player.screen())) or shows_trail(x + 5)))
    player.close()

    player = play("watch", "world.lw")
    player.until(lambda state: not state["playing"] and stands_at(x + 10))
    player.click_on("scrubber", 0.001)
    player.until(lambda state: state["tick"] == 0 and not len(magenta(player.screen())))


def test_a_hot_reload_that_drops_a_type_stops_drawing_it_until_it_is_back(play):
    def write(declared):
        return write_mod("statues", f"""
            def carve(work): work.entities("statue").spawn(x=32 * CELL, y=32 * CELL)
            look = Shape("box", "#ff00ff", width=400, length=400, height=400)
            statue = EntityType("statue", look=look, fill=carve)
            @hookimpl
            def landwright_entities(): return [statue] * {declared}
        """)  # fmt: skip

    install(write(declared=True), "--link")
    player = play("play", "world.lw", "--new", "--size", 64, "--generator", "flat")
    player.until(lambda state: len(magenta(player.screen())) > 50)
    write(declared=False)
    player.until(lambda state: not (state["entities"] or len(magenta(player.screen()))))
    write(declared=True)
    assert player.until(lambda state: len(magenta(player.screen())) > 50)["entities"] == 1


def test_the_window_is_sent_points_and_told_that_an_undo_is_a_jump():
    install(write_mod("walkers", WALKERS))
    session = Session.new(**FLAT, creative=True)
    game = GameLoop(session, None)

    def next_of(kind, wanted=lambda news: True):
        while not (isinstance(news := game.news.get(timeout=60), kind) and wanted(news)):
            pass
        return news

    try:
        game.inputs.click(session.click("walkers:release", (5, 7), 1))
        marked = next_of(PointsChanged)
        assert (marked.points.indices.tolist(), marked.smooth) == ([7 * 64 + 5], True)
        assert not marked.after_deed
        assert next_of(EntitiesChanged).smooth
        game.undo()
        undone = next_of(EntitiesChanged, lambda news: not news.smooth)
        assert {name: len(one["id"]) for name, one in undone.columns.items()} == {
            "walkers:walker": 0
        }
    finally:
        game.finish(rescue=False)


def test_a_grazed_map_is_repainted_in_a_fifth_of_the_time_and_no_chunk_starves():
    backlog, weights = RepaintBacklog(64), np.array([16.0] + [1.0] * 63)
    repaints, repaint_s = np.zeros(64), 0.005
    for now in np.arange(0, 10, repaint_s):
        backlog.add(np.arange(64), now)
        if backlog.wait_s(now) <= 0:
            repaints[backlog.take(weights, now)] += 1
            backlog.repainted(now, now + repaint_s)
    assert repaints.sum() * repaint_s < 2
    assert repaints[0] > 4 * repaints[1:].max()
    assert repaints.min() >= 2


def test_render_draws_dots_with_no_mods_and_a_time_lapse_shows_them_move(tmp_path):
    install(write_mod("walkers", WALKERS))
    steps = step("walkers:release", 10, 40), {"wait": 60}
    landwright("run", script(*steps, **FLAT), "-o", "world.lw")
    landwright("render", "world.lw", "-o", "map.png", env={"LANDWRIGHT_HOME": str(tmp_path / "b")})
    landwright("render", "world.lw", "-o", "lapse.gif", "--frames", 4)

    def cell_of_dot(image):
        found = np.argwhere((np.asarray(image.convert("RGB")) == (255, 0, 255)).all(2))
        return (found.mean(0)[::-1] * 64 // image.width).tolist() if len(found) else None

    with Image.open("map.png") as image, Image.open("lapse.gif") as lapse:
        assert cell_of_dot(image) == [20, 40]
        first, second, *_, last = map(cell_of_dot, ImageSequence.Iterator(lapse))
    assert (first, second, last) == (None, [14, 40], [20, 40])
