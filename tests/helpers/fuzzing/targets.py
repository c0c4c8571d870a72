"""Each target makes samples in the current folder, and returns them with a judge of any bytes.

A judge returns for a right result, raises a LandwrightError or a Refusal for a clear refusal, and
raises anything else for a fault. A sample's first byte may choose which part the rest stands for.
"""

import io
import json
import shutil
import threading
import tomllib
import zipfile
from contextlib import closing, suppress
from functools import partial
from pathlib import Path
from types import SimpleNamespace

import long_games
from bundled_dice import roll
from kit import (
    EXAMPLES,
    FLAT,
    ROOT,
    canonical,
    forge,
    needs,
    parts_of,
    sealed,
    sha256,
    write_mod,
    write_zip,
)
from landwright import LandwrightError, Session, Setup, Snapshot, verify
from landwright.base.home import Home
from landwright.engine.blame import Halted
from landwright.engine.snapshot import raw_command_of
from landwright.game.journal import crashes, recovery
from landwright.game.journal.disk_format import CrcChain
from landwright.game.journal.writer import Journal
from landwright.game.script import Script
from landwright.mods.content import archive
from landwright.mods.content.manifest import Manifest
from landwright.replay import diff, reader, writer
from landwright.replay.format import inputs
from landwright.saves import pictures
from landwright.saves.playback import Playback
from landwright.window.preferences import Preferences
from landwright.worker import protocol
from landwright.worker.connection import WorkerProcess
from landwright.worker.process.beacon import Beacon
from landwright.worker.process.child import ChildProcess
from landwright.worker.simulation_proxy import InWorker
from landwright_sdk import Refusal, Stream

REFUSALS = LandwrightError, Refusal


EMBERS = """
def seed(deed):
    deed.layer("heat")[:] += 3
    deed.state["roll"] = deed.dice.roll("2d6").total
    deed.say("Embers fall.")
    deed.entities("spark").spawn(deed.at[0] * CELL, deed.at[1] * CELL)
    deed.emit("flare", deed.at, 1, after=50)
def cool(work):
    work.layer("heat")[:] -= 1
    work.entities("spark")["x"] += 9
@hookimpl
def landwright_entities():
    return [EntityType("spark", {"glow": 2})]
@hookimpl
def landwright_signals():
    return [Signal("flare")]
@hookimpl
def landwright_verbs():
    return [Verb("seed", seed, aim="line")]
@hookimpl
def landwright_layers():
    return [Layer("heat", low=0, look=Look(ramp={1: "#ff8000"})), Layer("unused")]
@hookimpl
def landwright_systems():
    return [System("cool", cool, on="heat", period=3)]
"""


def _setup():
    return Setup(mods=[write_mod("embers", EMBERS, manifest=needs("dice"))])


def _play(game):
    """Play a game that records every kind of line, yielding after each step."""
    yield game.do("raise", (30, 30), 6, {"strength": 900})
    yield game.wait(1199)
    yield game.do("seed", [(5, 5), (9, 20)], 3)
    yield game.mark(), game.do("lower", (9, 9))
    yield game.undo()
    yield game.wish("raise a small hill in the north")
    yield game.do("raise", (99, 0))
    yield game.wait(4)


def _saved():
    with Session.new(**FLAT, setup=_setup()) as game:
        list(_play(game))
        game.save("good.lw", overwrite=True)
        return game.summary, game.layer().tobytes()


def _judge_save(path, summary, land):
    with suppress(LandwrightError), reader.opened(Path("good.lw")) as a, reader.opened(path) as b:
        diff.compare(a, b)
    with suppress(LandwrightError), Session.open(path, _setup()) as game:
        shutil.rmtree(Home.find().thumbnails, ignore_errors=True)
        game.do("seed", [(1, 1)])
        game.wait(3)
        game.save("on.lw", overwrite=True)
        pictures.thumbnail(path, Home.find())
    assert verify(path, _setup()).summary == summary
    with Session.open(path, _setup()) as game:
        assert (game.summary, game.layer().tobytes()) == (summary, land)


def replay():
    right = _saved()

    def judge(data):
        Path("bad.lw").write_bytes(data)
        _judge_save(Path("bad.lw"), *right)

    stored = Path(write_zip("stored.lw", parts_of("good.lw")))
    return [Path("good.lw").read_bytes(), stored.read_bytes()], judge


def forged_replay():
    """One part is replaced, and every hash of the file is made to match again."""
    right, parts = _saved(), parts_of("good.lw")
    names = sorted(parts)

    def judge(data):
        name, content = names[sum(data[:1]) % len(names)], data[1:]
        if name != "envelope.json":
            forge("good.lw", lambda parts, _: parts.update({name: content}), "bad.lw")
        else:
            with suppress(ValueError, TypeError, LookupError, AttributeError, RecursionError):
                (envelope := json.loads(content)).pop("hash")
                content = canonical(envelope | {"hash": sha256(canonical(envelope))})
            write_zip("bad.lw", parts | {name: content})
        _judge_save(Path(sealed("bad.lw") if len(data) % 2 else "bad.lw"), *right)
        assert _deeds("bad.lw") == _deeds("good.lw")

    return [bytes([n]) + parts[name] for n, name in enumerate(names)], judge


def _deeds(path):
    return list(map(json.loads, parts_of(path)["timeline.jsonl"].splitlines()))


def keyframes():
    """The list or a chunk is replaced, and every hash of the file is made to match again."""
    _, tick, _ = hashes = long_games.saved(2, setup := Setup(mods=[long_games.ants()]), "good.lw")
    parts, first = parts_of("good.lw"), long_games.listed("good.lw")[0]
    names = first["header"], *first["cells"]
    samples = [parts["keyframes.json"], *(parts[f"keyframes/{name}.bin"] for name in names)]

    def judge(data):
        place, content = sum(data[:1]) % len(samples), data[1:]

        def edit(parts, _):
            if place:
                parts[f"keyframes/{sha256(content)}.bin"] = content
                old, new = names[place - 1].encode(), sha256(content).encode()
            parts["keyframes.json"] = samples[0].replace(old, new) if place else content

        path = Path(sealed(forge("good.lw", edit, "bad.lw")))
        try:
            with Session.open(path, setup, tick) as game:
                assert game.world_hash == hashes[tick]
                game.save("on.lw", overwrite=True)
            with closing(Playback(path, setup)) as playback:
                playback.seek(tick)
                assert playback.world.checkpoint().world == hashes[tick]
        except LandwrightError as error:
            raise AssertionError("a keyframe cost the world") from error
        assert verify(path, setup).summary.world_hash == hashes[max(hashes)]

    return [bytes([n]) + sample for n, sample in enumerate(samples)], judge


def log_segments():
    """A long log's deflated bytes are replaced under the seal. Later work must still be saved."""
    with Session.new(**FLAT, creative=True) as game:
        game.play([(game.click("flatten", (9, 9), 1), 4700)])
        contents = game.saver.contents(game.present)
        contents.parts.update(writer.world_parts("state", game.world))
    log = contents.parts["timeline.jsonl"]
    assert len(log.stream) > 2

    def judge(data):
        contents.parts["timeline.jsonl"] = log._replace(stream=[data])
        with Path("bad.lw").open("w+b") as stream:
            writer.pack(stream, contents)
        with Session.open("bad.lw") as game:
            game.do("raise", (5, 5))
            try:
                game.save("on.lw", overwrite=True)
                with Session.open("on.lw") as again:
                    assert again.summary == game.summary
            except LandwrightError as error:
                raise AssertionError("later work was lost") from error
        assert verify("on.lw").summary == game.summary

    return [b"".join(log.chunks())], judge


def journal():
    """An edited journal must recover a moment of the real game, or with new CRCs any valid save."""
    home = Home.find()
    with Session.new(**FLAT, setup=_setup()) as game:
        kept, moments = Journal(home, game, "world", True).begin(), {game.world_hash}
        moments |= {game.world_hash for _ in _play(game)}
        (folder,) = home.journals.iterdir()
        base, lines = ((folder / name).read_bytes() for name in ("base.lw", "lines"))
        kept.close()

    def judge(data):
        forged, content = sum(data[:1]) % 2, data[1:]
        for old in (home.journals, home.saves):
            shutil.rmtree(old, ignore_errors=True)
        folder.mkdir(parents=True)
        (folder / "base.lw").write_bytes(base)
        linked = b"".join(map(CrcChain().link, io.BytesIO(content)))
        (folder / "lines").write_bytes(linked if forged else content)
        for crashed in crashes.crashed(home):
            if (
                sum(run.ticks for one in crashed.entries for run in one.runs) < 3000
            ):  # more is valid, but slow
                path = recovery.recover(crashed, Setup()).path
                try:
                    found = verify(path, _setup()).summary.world_hash
                except LandwrightError as error:
                    raise AssertionError("the recovered save is not sound") from error
                assert forged or found in moments

    return [b"\0" + lines, b"\1" + b"".join(line[9:] for line in io.BytesIO(lines))], judge


def manifest():
    def judge(data):
        found = Manifest.parse(data, "mod.toml")
        assert found.settings({}, "").keys() == found.declared.keys()
        assert Manifest.parse(data.replace(b"\r\n", b"\n"), "mod.toml") == found

    folders = [*EXAMPLES, *sorted(path.parent for path in ROOT.glob("plugins/*/mod.toml"))]
    return [(folder / "mod.toml").read_bytes() for folder in folders], judge


def mod_archive():
    files = archive.read(ROOT / "tests" / "helpers" / "craters").files | {
        "data/caf\u00e9.bin": b"\0\1"
    }
    with zipfile.ZipFile(packed := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as file:
        for name, data in files.items():
            file.writestr(f"craters/{name}", data)
    samples = [archive.pack(files), packed.getvalue()]

    def judge(data):
        content = archive.read_zip(io.BytesIO(data), "mod.zip")
        shutil.rmtree(folder := Path("unpacked").absolute(), ignore_errors=True)
        assert all((folder / name).resolve().is_relative_to(folder) for name in content.files)
        archive.write_folder(content, folder)
        assert archive.read_folder(folder).hash == content.hash

    return samples, judge


def script():
    sample = b"""seed = 7
size = 64
generator = "flat"
creative = true
params = {}
[[step]]
verb = "raise"
at = [12, 10]
radius = 4
params = { strength = 200 }
repeat = 2
[[step]]
verb = "embers:seed"
at = [[1, 2], [3, 4]]
[[step]]
wait = 4
[[step]]
wish = "a lake here"
at = [5, 5]
"""

    def judge(data):
        plan = Script.parse(io.BytesIO(data), Path("script.toml"))
        ticks = sum(step.get("wait", step.get("repeat", 1)) for step in plan.steps)
        if ticks < 100 and plan.world.get("size", 64) < 100:  # more is valid, but slow
            with plan.begin(None, _setup()) as game:
                plan.play(game, _setup())
                assert game.summary.ticks == ticks
                with suppress(ValueError):
                    assert game.recipe.seed == tomllib.loads(data.decode()).get("seed", 0)

    return [sample], judge


def settings():
    def judge(data):
        Path("settings.toml").write_bytes(data)
        found = Preferences.read(Path("settings.toml"))
        assert all(found.action(key) == name for name, keys in found.keys.items() for key in keys)

    return [
        b'autosaves = 2\nmax_fps = 30\n[keys]\nundo = ["ctrl+u", "Page Up"]\npause = "p"'
    ], judge


def dice():
    def judge(data):
        notation = data.decode(errors="replace")
        found = roll(Stream(1), notation)
        assert found == roll(Stream(1), notation)
        assert len(found.faces) <= 4400
        assert all(1 <= face <= 10**6 for face in found.faces)
        if not set(notation.lower()) - set("0123456789d+") and "+" not in notation:
            assert not found.faces or found.total == sum(found.faces)

    samples = b"3d6+2 4d6kh3 d% d20adv 2d6!-1d4 10d8dl2 7d9 (d4)d6/2 4d6ro<3min2 8d6r1r>5x3"
    return samples.split(), judge


def worker_messages():
    """One answer of a real conversation is replaced: its head, its last blob, or all its bytes."""
    with Session.new(**FLAT, setup=_setup()) as game:
        modset, origin, click = game.modset, game.origin, game.click("seed", [(5, 5), (9, 9)])
    runs = (
        inputs.Run(1, 7, click),
        inputs.Run(8, 1, Snapshot(("apply",), (), (), ((99, 0),), "a:b")),
    )

    def converse(child):
        try:
            simulation = InWorker(modset, WorkerProcess(child))
            simulation.begin(origin)
            list(simulation.play(inputs.Batch(runs), 8))
            simulation.preview(raw_command_of(click))
            simulation.quote([raw_command_of(click)])
            simulation.query("readouts", [])
            assert simulation.world.size == 64
            simulation.world.checkpoint()
        except Halted as halted:
            raise Refusal(str(halted)) from None
        finally:
            child.stop()

    converse(real := _Tapped())
    said = list(iter(partial(protocol.receive, io.BytesIO(real.heard)), None))
    ready = io.BytesIO()  # it comes before any mod has run
    protocol.send(ready, said.pop(0))
    heads = [json.dumps([one.kind, one.data]).encode() for one in said]

    def judge(data):
        (place, how), content = divmod(sum(data[:1]) % (3 * len(said)), 3), data[1:]
        pipe, (kind, about, blobs) = io.BytesIO(), said[place]
        if how == 0:
            with suppress(ValueError, TypeError, RecursionError):
                kind, about = json.loads(content)
        changed = protocol.Packet(kind, about, [*blobs[:-1], content] if how == 1 else blobs)
        for number, message in enumerate(said):
            if number == place and how == 2:
                pipe.write(content)
            else:
                protocol.send(pipe, changed if number == place else message)
        converse(_speaking(ready.getvalue() + pipe.getvalue()))

    samples = [bytes([3 * n]) + head for n, head in enumerate(heads) if said[n].kind != "done"]
    samples += [bytes([3 * n + 1]) + one.blobs[-1] for n, one in enumerate(said) if one.blobs]
    protocol.send(first := io.BytesIO(), said[0])
    return [*samples, b"\2" + first.getvalue()], judge


class _Tapped(ChildProcess):
    def __init__(self):
        super().__init__()
        self.heard, pipe = bytearray(), self.replies
        child = self

        class Tap(io.RawIOBase):
            close = pipe.close

            def read(self, length):
                child.heard += (data := pipe.read(length))
                return data

        self.replies = Tap()


def _speaking(data):
    """A fake worker that sends exactly these bytes."""
    beacon, stopped = Beacon.create(), threading.Event()

    def stop():
        if not stopped.is_set():
            stopped.set()
            beacon.close()

    pipes = {"requests": io.BytesIO(), "replies": io.BytesIO(data)}
    limits = {"timeout_s": 5, "memory": 2**30, "dead": False, "pid": 0, "canary": io.BytesIO()}
    return SimpleNamespace(
        **pipes, **limits, beacon=beacon, stopped=stopped, stop=stop, how_it_ended=lambda: "ended"
    )


TARGETS = {
    target.__name__: target
    for target in (
        *(replay, forged_replay, keyframes, log_segments, journal, manifest, mod_archive),
        *(script, settings, dice, worker_messages),
    )
}
