"""Runs in the game's process, and answers a test's questions about what the window draws.

It only observes. All input reaches the window through the X server.
"""

import builtins
import itertools
import json
import re
import threading
import time
from pathlib import Path

import numpy as np
from panda3d.core import LPoint2f, LPoint3f, Shader, ShaderAttrib


def state(base, app):
    overlay, screen, page = app.context.overlay, app.worlds.screen, app.context.pages.top
    spots, boxes = {}, {}
    for name, panel in overlay.shown.items():
        boxes[name] = [*panel.corner, *panel.canvas.image.size]
        for spot in panel.canvas.hotspots if name == "page" or not page else ():
            left, top, width, height = (n * panel.canvas.scale for n in spot.box)
            spots[spot.name] = [panel.corner[0] + left, panel.corner[1] + top, width, height]
    found = {
        "frame": base.clock.get_frame_count(),
        "origin": list(base.win.get_properties().get_origin()),
        "size": list(base.win.get_size()),
        "pointer": overlay.pointer,
        "camera": [*base.cam.get_pos(base.render), *base.cam.get_hpr(base.render)],
        "spots": spots,
        "panels": boxes,
        "texts": {name: panel.canvas.written for name, panel in overlay.shown.items()},
        "page": page and getattr(page, "title", type(page).__name__.removesuffix("Page")),
        "question": getattr(page, "text", None),
        "trouble": page.text if getattr(page, "is_error", False) else None,
        "field": overlay.typing and overlay.typing.line.text,
        "remark": " ".join(overlay.shown["remark"].canvas.written) if "remark" in boxes else None,
        "busy": app.context.tasks.busy
        or app.context.art.busy
        or bool(screen and screen.scene.busy),
        "tasks": app.context.tasks.busy,
        "volume": app.context.preferences.volume,
        "shakes_and_flashes": app.context.preferences.shakes_and_flashes,
        "screen": screen and type(screen).__name__,
    }
    if screen:
        found |= {"cell": screen.scene.cell, "message": screen.log.latest}
        found["readouts"] = [one[1:] for one in screen.mod_panels.hud.readouts]
        found["costs"] = {raw.verb: one.cost for raw, one in screen.mod_panels.hud.quotes.items()}
        found |= {"redraws": screen.scene.changes, "entities": screen.scene.figures.in_view}
        found["heard"] = screen.heard and screen.heard.receipt.to_json()
        found |= playing(screen) if app.worlds.game else watching(screen.replay)
    return found


def playing(screen):
    status, tools, wish_box = screen.game.status, screen.strokes.tools, screen.wish_box
    spec = tools.verb
    dials = {name: tools.value(spec, name) for name in spec.params} if spec else {}
    return {
        **status._asdict(),
        "path": status.path and str(status.path),
        "speed": screen.speed,
        "verb": spec and spec.id,
        "dials": dials | {"radius": spec and tools.radius(spec)},
        "refusal": screen.refusal,
        "typed": wish_box.line.text if wish_box.typing else None,
        "waiting": wish_box.waited_s is not None,
    }


def watching(replay):
    return replay.position._asdict() | {"playing": replay.playing, "speed": replay.speed}


def geometry(base, app, path):
    """Every vertex of the land in Panda's scene graph, as rows of x, y and z."""
    rows = []
    for chunk in base.render.find_all_matches("**/chunk"):
        assert chunk.get_net_transform().is_identity()
        assert not chunk.is_hidden()
        for geom in chunk.node().get_geoms():
            data = geom.get_vertex_data().get_array(0).get_handle().get_data()
            rows.append(np.frombuffer(data, np.float32).reshape(-1, 5)[:, :3])
    np.save(path, np.concatenate(rows))


def project(base, app, x, y, z):
    """The pixel at which Panda's own lens puts a point."""
    film = LPoint2f()
    base.camLens.project(base.cam.get_relative_point(base.render, LPoint3f(x, y, z)), film)
    return [(1 + film.x) * base.win.get_x_size() / 2, (1 - film.y) * base.win.get_y_size() / 2]


def compile_shaders(base, app):
    """Ours with each set of their features, and those on any node. Panda prints what fails."""
    from landwright.window.render import shaders

    found, gsg = [], base.win.get_gsg()
    for vertex in sorted((assets := Path(shaders.__file__).with_name("assets")).glob("*.vert")):
        texts = (file.read_text() for file in assets.glob(f"{vertex.stem}.*"))
        conditions = " ".join(re.findall("#if.*", "".join(texts)))
        features = sorted({"OVER_CACHE", *re.findall("[A-Z_]{3,}", conditions)})
        for states in itertools.product((False, True), repeat=len(features)):
            on = dict.fromkeys(itertools.compress(features, states), True)
            if vertex.stem != "common" and (
                "SEA" not in on or len(on) == 1
            ):  # the sea has no other
                found.append(shaders.load(vertex.stem, **on))
    tops = {region.get_camera().get_top() for region in base.win.get_active_display_regions()}
    for path in (one for top in tops if top for one in top.find_all_matches("**")):
        if (attrib := path.get_attrib(ShaderAttrib)) and attrib.get_shader():
            texts = map(attrib.get_shader().get_text, (Shader.ST_vertex, Shader.ST_fragment))
            found.append(Shader.make(Shader.SL_GLSL, *texts))  # a node's own is read-only
    for shader in found:
        shader.prepare_now(gsg.get_prepared_objects(), gsg)
    return {"opengl": gsg.get_driver_version(), "count": len(found)}


def attach(connection):
    """Once the window is open, answer one question from `connection` in each frame."""

    def answer(task):
        from ursina import scene

        entity = next((e for e in scene.entities if e.name == "landwright"), None)
        if entity is not None and connection.poll():
            name, *arguments = connection.recv()
            result = globals()[name](builtins.base, entity.update.__self__, *arguments)
            connection.send_bytes(json.dumps(result).encode())
        return task.cont

    def wait_for_window():
        while not hasattr(builtins, "taskMgr"):
            time.sleep(0.02)
        builtins.taskMgr.add(answer, sort=10)  # after the update, before new input is read

    threading.Thread(target=wait_for_window, daemon=True).start()
