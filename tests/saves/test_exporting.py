"""Land goes out to other programs, and comes back in."""

from pathlib import Path

import gltf  # Panda3D's reader, which shares no code with the writer
import numpy as np
import pytest
from panda3d.core import Filename, GeomVertexReader, NodePath
from PIL import Image

import made_art
from kit import FLAT, ROOT, error, install, landwright, parts_of, report, script, step, write_mod
from landwright import Session, Setup

HEIGHTMAP = ROOT / "mods" / "heightmap"
OLD_HEIGHTMAP = ROOT / "plugins" / "released" / "examples" / "heightmap-1.0.0.zip"


def land_from(file, size=64, mod=HEIGHTMAP, **params):
    options = {"params": params, "attachments": {"image": file}}
    with Session.new(0, size, "heightmap:image", setup=Setup(mods=[mod]), **options) as game:
        return game.layer()


@pytest.fixture
def island():
    with Session.new(7, 64) as game:
        game.save("island.lw")
        return game.layer()


def test_an_exported_picture_comes_back_as_the_land_that_it_was(island):
    report("export", "island.lw", "-o", "island.png")
    assert island.min() < 0 < island.max()
    assert (land_from("island.png") == island).all()
    taller = land_from("island.png", white=9000)
    assert (taller.max(), ((taller > 0) == (island > 0)).all()) == (9000, True)
    larger = land_from("island.png", 127)
    assert abs(larger[::2, ::2] - island * 127 / 64).max() <= 0.5


@pytest.mark.parametrize("name", ["h.png", "h.raw", "h.R16"])
def test_heights_state_their_scale_and_sea_level(island, name):
    told = report("export", "island.lw", "-o", name)
    values = np.asarray(Image.open(name)) if name == "h.png" else np.fromfile(name, "<u2")
    assert (values.reshape(told["size"], -1).astype(int) - told["sea_level"] == island).all()
    assert told["per_cell"] == 256
    assert (
        "Sea level is 32768" in landwright("export", "island.lw", "-o", name, "--overwrite").stdout
    )
    assert (land_from(name, coding="landwright") == island).all()


@pytest.mark.parametrize("mode", ["1", "L", "P", "RGB", "I;16"])
def test_a_square_picture_gives_the_land_that_the_first_release_gave(mode):
    with Image.open(HEIGHTMAP / "sample.png") as sample:
        grey = np.asarray(sample)
    colour = (np.dstack([grey, grey.T, grey[::-1]]) >> 8).astype(np.uint8)
    Image.fromarray(grey if mode == "I;16" else colour).convert(mode).save("a.png")
    assert (land_from("a.png", 90) == land_from("a.png", 90, OLD_HEIGHTMAP)).all()


def test_what_a_generator_says_reaches_the_player_and_no_file(island):
    report("export", "island.lw", "-o", "island.raw")
    install("heightmap")
    world = script(size=64, generator="heightmap:image", attachments={"image": "island.raw"})
    (message,) = report("run", world, "-o", "a.lw")["messages"]
    assert (message["tick"], message["mod"]) == (0, "heightmap")
    assert "`coding` to landwright" in message["text"]
    assert b"coding` to" not in b"".join(parts_of("a.lw").values())


TOWN = """
def fill(work):
    work.entities("tower").spawn(x=[10 * CELL + 128, 40 * CELL + 128], y=20 * CELL + 128)
    work.entities("flag").spawn(x=9, y=9)
def flood(work):
    work.layer("moat")[30:34, 5:9] = CELL
@hookimpl
def landwright_entities():
    return [
        EntityType("tower", look=Model("art/tower.glb", height=500), fill=fill),
        EntityType("flag", look=Sprite("art/flag.png")),
    ]
@hookimpl
def landwright_layers():
    look = Look({1: "#0000ff"}, liquid=Liquid(), scatter=Scatter("cone", "#00ff00", spacing=1))
    return [Layer("moat", fill=flood, look=look)]
"""


@pytest.fixture
def town():
    art = {"art/tower.glb": made_art.tower().binary(), "art/flag.png": made_art.png((255, 0, 0))}
    install(write_mod("town", TOWN, files=art))
    deeds = step("raise", 50, 10, repeat=5), step("lower", 10, 50, repeat=30)
    report("run", script(*deeds, **FLAT, creative=True), "-o", "town.lw")
    with Session.open("town.lw") as game:
        return game.layer()


def objects(path):
    """By name, as another program shows them: z is up, and y is north."""
    scene = NodePath(gltf.load_model(Filename.from_os_specific(str(Path(path).absolute()))))
    return {one.get_parent().name: one for one in scene.find_all_matches("**/+GeomNode")}


def corners(node):
    geom, matrix = node.node().get_geom(0), node.get_net_transform().get_mat()
    reader, found = GeomVertexReader(geom.get_vertex_data(), "vertex"), []
    for index in geom.get_primitive(0).get_vertex_list():
        reader.set_row(index)
        found.append(tuple(matrix.xform_point(reader.get_data3())))
    return np.array(found).reshape(-1, 3, 3)


def volume(triangles):
    """Below 0 if they are inside out."""
    return np.linalg.det(triangles - triangles.mean((0, 1))).sum() / 6


def test_a_glb_holds_the_land_the_water_and_what_stands_on_it(town):
    report("export", "town.lw", "-o", "town.glb")
    found = objects("town.glb")
    x, north, up = (land := corners(found["land"])).reshape(-1, 3).T
    assert np.allclose(up * 256, town[-north.round().astype(int), x.round().astype(int)], atol=0.1)
    assert np.ptp(up) * 256 == pytest.approx(np.ptp(town), abs=0.1)
    assert (np.cross(land[:, 1] - land[:, 0], land[:, 2] - land[:, 0])[:, 2] > 0).all()
    assert len(found["land"].find_all_textures()) > 0
    assert np.allclose(corners(found["sea"])[..., 2], 0, atol=1e-4)
    assert corners(found["town:moat"])[..., 2].max() == pytest.approx(3, abs=0.05)

    towers = [corners(one) for name, one in sorted(found.items()) if name.startswith("town:tower ")]
    middles = [(one.min((0, 1)) + one.max((0, 1))) / 2 for one in towers]
    assert np.allclose([one[:2] for one in middles], [(10, -20), (40, -20)], atol=0.1)
    assert [one[..., 2].max() for one in towers] == pytest.approx([7, 7], abs=0.01)
    cones = [corners(one) for name, one in found.items() if name.startswith("town:moat ")]
    assert len(cones) == 16
    assert min(map(volume, [*towers, *cones])) > 0
    (flag,) = (one for name, one in found.items() if name.startswith("town:flag "))
    assert len(flag.find_all_textures()) > 0


def test_without_the_mods_it_has_plain_shapes_and_says_so(town):
    result = landwright("export", "town.lw", "-o", "town.glb", env={"LANDWRIGHT_HOME": "new home"})
    assert "plain shapes stand in" in result.stderr
    towers = [one for name, one in objects("town.glb").items() if name.startswith("town:tower ")]
    assert [volume(corners(one)) > 0 for one in towers] == [True, True]


def test_a_glb_takes_no_layer(island):
    refusal = error("export", "island.lw", "-o", "a.glb", "--layer", "height", status=2)
    assert "Drop --layer" in refusal["message"]
