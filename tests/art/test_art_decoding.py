"""Models, pictures and sounds as tools write them, decoded in the real worker."""

import io
import math
from contextlib import closing

import numpy as np
import pytest
import soundfile
from PIL import Image

from landwright.art.arrays import TILE
from landwright.art.decoder import Decoder
from landwright.art.files import ArtFile
from landwright.base.errors import InvalidInput
from made_art import BLUE, RED, Gltf, png, tone, tower


@pytest.fixture(scope="module")
def decode():
    def run(data, kind="model", animations=(), **others):
        files = {"art/it": data} | {name.replace("_", "/"): one for name, one in others.items()}
        return decoder.decode(ArtFile(kind, "art/it", animations), files)

    with closing(Decoder()) as decoder:
        yield run


def extent(mesh, pose=0):
    """The least and greatest x, y and z, in the file's own axes."""
    points = mesh.levels[0].poses[pose, :, 2::-1].round(3)
    return points.min(0).tolist(), points.max(0).tolist()


def test_a_texture_may_be_inside_a_model_or_beside_it(decode):
    picture = png(RED, BLUE)
    beside = tower("../tex/my%20skin")
    for mesh in (
        decode(tower(picture).binary()),
        decode(tower(picture).text()),
        decode(beside.text("data"), art_data=beside.buffer, **{"tex_my skin": picture}),
    ):
        assert extent(mesh) == ([-0.5, 0, -0.5], [0.5, 2, 0.5])
        portrait = mesh.portraits[:TILE, TILE // 2].astype(int)
        assert (portrait[16, :3].argmax(), portrait[48, :3].argmax()) == (0, 2)


def test_nodes_materials_and_vertex_colours_are_all_kept(decode):
    model = Gltf()
    colours = model.accessor([(0, 255, 0, 255)] * 8, "uint8", normalized=True)
    base = model.node(mesh=model.tower(model.material((0.214, 0, 0))), scale=[2, 1, 2])
    model.node(base, mesh=model.tower(COLOR_0=colours), translation=[1, 2, 0])
    mesh = decode(model.binary())
    assert extent(mesh) == ([-1, 0, -1], [3, 4, 1])
    paints = {tuple(row) for row in (mesh.levels[0].paint[:, :3] * 10).round().tolist()}
    assert paints == {(5, 0, 0), (0, 10, 0)}  # glTF's colours are linear


def test_faces_point_outward_even_in_a_mirrored_node(decode):
    for scale in (1, -1):
        model = Gltf()
        model.node(mesh=model.tower(), scale=[scale, 1, 1])
        points, normals = np.hsplit(decode(model.binary()).levels[0].poses[0], 2)
        assert ((points * normals).sum(1) > 0).all()


def test_a_rigged_model_rests_and_its_animation_gives_the_poses_of_its_walk(decode):
    model = Gltf()
    joints = model.accessor([(n % 2, 0, 0, 0) for n in range(8)], "uint8")
    mesh = model.tower(JOINTS_0=joints, WEIGHTS_0=model.accessor([(1, 0, 0, 0)] * 8))
    hip = model.node()
    head = model.node(hip, translation=[0, 2, 0])
    unbinding = [np.eye(4), np.array([(1, 0, 0, 0), (0, 1, 0, 0), (0, 0, 1, 0), (0, -2, 0, 1)])]
    skin = {"joints": [hip, head], "inverseBindMatrices": model.accessor(unbinding)}
    model.node(
        mesh=mesh, skin=model.add("skins", skin), translation=[50, 0, 0]
    )  # a skin ignores it
    stretch = {"input": model.accessor([0, 1]), "output": model.accessor([(0, 2, 0), (0, 10, 0)])}
    channel = {"sampler": 0, "target": {"node": head, "path": "translation"}}
    model.add("animations", {"name": "Walk", "samplers": [stretch], "channels": [channel]})
    assert extent(decode(model.binary())) == ([-0.5, 0, -0.5], [0.5, 2, 0.5])
    walking = decode(model.binary(), animations=("Walk",))
    assert [extent(walking, pose)[1][1] for pose in range(9)] == [2, 2, 3, 4, 5, 6, 7, 8, 9]
    with pytest.raises(InvalidInput, match=r"no animation 'walk'\. Did you mean 'Walk'"):
        decode(model.binary(), animations=("walk",))


def test_the_animations_of_several_objects_play_together(decode):
    model, times = Gltf(), [0, 1]
    for name, goal in (("up", (0, 8, 0)), ("aside", (8, 0, 0))):
        move = {"input": model.accessor(times), "output": model.accessor([(0, 0, 0), goal])}
        target = {"node": model.node(mesh=model.tower()), "path": "translation"}
        channels = [{"sampler": 0, "target": target}]
        model.add("animations", {"name": name, "samplers": [move], "channels": channels})
    assert extent(decode(model.binary(), animations=("up", "aside")), 5)[1] == [4.5, 6, 0.5]


def test_a_heavy_model_also_gets_a_coarse_level(decode):
    model = Gltf()
    mesh = model.tower()
    for n in range(400):
        model.node(mesh=mesh, translation=[9 * math.cos(n), n / 20, 9 * math.sin(n)])
    fine, coarse = decode(model.binary()).levels
    assert len(fine.triangles) == 3200
    assert 50 < len(coarse.triangles) <= 700


def _huge_picture():
    Image.new("1", (5000, 5000)).save(file := io.BytesIO(), "png")
    return file.getvalue()


def _looped():
    model = tower()
    model["nodes"][0]["children"] = [0]
    return model.binary()


def _compressed():
    model = tower()
    model["extensionsRequired"] = ["KHR_draco_mesh_compression"]
    return model.binary()


BAD = {
    "for a picture use Sprite": ("model", lambda: png(RED)),
    "cannot be read as a glTF 2 model": ("model", lambda: tower().text()[:90]),
    "it is cut off": ("model", lambda: tower().binary()[:-40]),
    "104,000 triangles, and the limit is 100,000": ("model", lambda: tower(copies=13_000).binary()),
    "a loop of them": ("model", _looped),
    "without compression": ("model", _compressed),
    "a texture inside it cannot be read": ("model", lambda: tower(b"no picture").binary()),
    "names art/skin.png, which is not in the mod": ("model", lambda: tower("skin.png").binary()),
    "names ../../a.png, which is outside the mod": ("model", lambda: tower("../../a.png").text()),
    "names /a.png, which is outside": ("model", lambda: tower("/a.png").text()),
    "names C:/a.png, which is outside": ("model", lambda: tower("C:/a.png").text()),
    "a name that a mod's hash leaves out": ("model", lambda: tower("../license-plate.png").text()),
    "Git LFS pointer": ("model", lambda: b"version https://git-lfs.github.com/spec/v1\n"),
    "5,000 by 5,000 pixels": ("picture", _huge_picture),
    "cannot be read as a PNG": ("picture", lambda: png(RED, BLUE, side=99)[:90]),
    "neither an Ogg nor a WAV": ("sound", lambda: b"ID3 an MP3"),
    "cannot be read as an Ogg or WAV": ("sound", lambda: b"OggS and no more"),
    "Shorten it": (
        "sound",
        lambda: (one := tone(9, 0))[:40] + b"\xff" * 4 + bytes(2**25 + 2 + len(one)),
    ),
}


@pytest.mark.parametrize("cause", BAD)
def test_a_bad_file_is_refused_with_its_cause(decode, cause):
    kind, made = BAD[cause]
    with pytest.raises(InvalidInput, match=cause):
        decode(made(), kind)


def test_a_file_past_the_time_limit_is_refused_and_the_next_gets_a_new_worker(monkeypatch):
    files = {"heavy.glb": tower(copies=12_000).binary(), "a.png": png(RED)}
    monkeypatch.setenv("LANDWRIGHT_TIMEOUT", "0.001")
    with closing(Decoder()) as decoder:
        with pytest.raises(InvalidInput, match="took too long"):
            decoder.decode(ArtFile("model", "heavy.glb"), files)
        monkeypatch.delenv("LANDWRIGHT_TIMEOUT")
        assert decoder.decode(ArtFile("picture", "a.png"), files)[0, 0].tolist() == [*RED, 255]


def test_ogg_and_wav_give_the_same_pitch(decode):
    samples, rate = soundfile.read(io.BytesIO(wav := tone(440, 1)))
    soundfile.write(ogg := io.BytesIO(), np.stack([samples, samples], 1), rate, format="OGG")
    for data, channels in ((wav, 1), (ogg.getvalue(), 2)):
        frames, found = decode(data, "sound")
        assert (found, frames.shape[1]) == (rate, channels)
        assert abs(np.fft.rfft(frames[:, 0])).argmax() == 440


def test_a_large_icon_is_shrunk_and_sixteen_bits_are_scaled(decode):
    Image.fromarray(np.full((300, 600), 0x8000, np.uint16)).save(file := io.BytesIO(), "png")
    pixels = decode(file.getvalue(), "icon")
    assert (pixels.shape, pixels[9, 9].tolist()) == ((64, 128, 4), [128, 128, 128, 255])
