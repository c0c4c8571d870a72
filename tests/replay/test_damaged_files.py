import json
from pathlib import Path

import pytest

from kit import (
    CRATERS,
    FLAT,
    canonical,
    forge,
    landwright,
    on_lines,
    parts_of,
    script,
    sha256,
    write_zip,
)
from landwright import DamagedFile, Session, verify
from landwright.mods.content import archive


@pytest.fixture(autouse=True)
def world_hash(home):
    with Session.new(**FLAT) as game:
        game.do("raise", (30, 30))
        game.wait(1300)
        game.do("roughen", (20, 30))
        game.wait(5)
        game.save("good.lw")
        return game.world_hash


@pytest.mark.parametrize(
    "command",
    [
        ["verify", "torn.lw"],
        ["inspect", "torn.lw"],
        ["play", "torn.lw"],
        ["render", "torn.lw", "-o", "out.png"],
        ["export", "torn.lw", "-o", "out.npy"],
        ["run", "script.toml", "--from", "torn.lw", "-o", "out.lw"],
        ["mod", "sync", "torn.lw"],
    ],
)
def test_every_command_refuses_a_torn_file_with_status_4(command):
    script()
    Path("torn.lw").write_bytes(Path("good.lw").read_bytes()[:-40])
    assert "torn.lw is damaged" in landwright(*command, status=4).stderr
    assert not list(Path().glob("out.*"))


def test_a_file_is_refused_however_little_of_its_tail_is_lost():
    for lost in range(1, 200):
        Path("bad.lw").write_bytes(Path("good.lw").read_bytes()[:-lost])
        with pytest.raises(DamagedFile):
            verify("bad.lw")


@pytest.mark.parametrize(
    "name", ["envelope.json", "inputs.jsonl", "timeline.jsonl", "state.json", "state.bin"]
)
def test_each_part_is_needed_and_hashed(name):
    parts = parts_of("good.lw")
    assert verify(write_zip("rezipped.lw", parts)).summary.deeds == 2
    # An edit that keeps the length, so that only the hash can tell.
    edited = parts[name].replace(b"1307", b"1308").replace(b"1303", b"1304")
    edited = edited.replace(b"\0\2", b"\0\3", 1)
    assert edited != parts[name]
    with pytest.raises(DamagedFile, match=f"{name} does not match its (own )?hash"):
        verify(write_zip("edited.lw", {**parts, name: edited}))
    del parts[name]
    with pytest.raises(DamagedFile, match=f"it has no {name}"):
        verify(write_zip("short.lw", parts))


def more_energy(parts, envelope):
    envelope["summary"]["energy"] += 1
    parts["state.json"] = json.dumps(json.loads(parts["state.json"]) | {"energy": 1001}).encode()


def other_counts(parts, envelope):
    del parts["state.json"], parts["state.bin"]
    envelope["summary"]["deeds"] = 9


def in_inputs(edit):
    return lambda parts, _: parts.update({"inputs.jsonl": edit(parts["inputs.jsonl"])})


def in_composition(edit):
    """An edit to the first mod, with the composition's id made again."""

    def apply(_, envelope):
        mods = envelope["composition"]["mods"]
        edit(mods[0])
        listed = [[mod[key] for key in ("id", "version", "hash", "settings")] for mod in mods]
        envelope["format"] = "landwright.replay/2+" + sha256(
            canonical({"rules": 1, "mods": listed})
        )

    return apply


def carrying(data):
    return lambda parts, _: parts.update({"mods/worldgen.zip": data})


FORGERIES = {
    "is not JSON": in_inputs(lambda data: data + b"junk\n" + data.splitlines(True)[-1]),
    "has a key twice": in_inputs(lambda data: data.replace(b"]],", b']],"targets":[[1,1]],', 1)),
    "a key twice": in_inputs(lambda data: data.replace(b":1300}", b':1300,"tick":9}')),
    "do not match its hash": in_composition(lambda mod: mod["files"].popitem()),
    "misdescribes core_verbs": in_composition(lambda mod: mod.update(version="9")),
    "not a readable zip": carrying(b"junk"),
    "not the mod that the composition names": carrying(archive.pack(archive.read(CRATERS).files)),
    "no final checkpoint": on_lines("timeline.jsonl", list.pop),
    "lacks the checkpoint of tick 0": on_lines("timeline.jsonl", lambda lines: lines.pop(0)),
    "lacks the checkpoint of tick 1,200": on_lines("timeline.jsonl", lambda lines: lines.pop(2)),
    "past its final checkpoint": on_lines("timeline.jsonl", lambda lines: lines.append(lines[-1])),
    "no input for tick 1,303": on_lines("inputs.jsonl", list.pop),
    "two inputs for tick 1": on_lines("inputs.jsonl", lambda lines: lines.insert(0, lines[0])),
    "past the last tick": on_lines("inputs.jsonl", lambda lines: lines[-1].update(ticks=6)),
    "'radius' must be": on_lines("inputs.jsonl", lambda lines: lines[0].update(radius=0)),
    "without floats": on_lines("inputs.jsonl", lambda lines: lines[0].update(radius=1.5)),
    "does not match its final hash": more_energy,
    "wrong length": lambda parts, _: parts.update({"state.bin": b"\0"}),
    "the summary in its envelope": other_counts,
    "the mods that it lists": lambda _, e: e["composition"]["mods"][0]["settings"].update(reach=9),
    "none of its mods has its generator": lambda _, e: e["origin"]["recipe"].update(
        generator="a:b"
    ),
    "'origin.recipe.size' must be": lambda _, e: e["origin"]["recipe"].update(size=10**6),
    "newer Landwright: it has format 3": lambda _, e: e.update(format="landwright.replay/3+x"),
    "newer Landwright: it has rules 2": lambda _, e: e["composition"].update(rules=2),
}


@pytest.mark.parametrize("words", FORGERIES)
def test_a_file_that_is_wrong_inside_is_refused_although_its_hashes_match(words):
    with pytest.raises(DamagedFile, match=words):
        verify(forge("good.lw", FORGERIES[words]))


def test_a_part_over_its_limit_is_refused_unread():
    parts = parts_of("good.lw")
    parts["envelope.json"] += b" " * 2**26
    with pytest.raises(DamagedFile, match=r"envelope\.json is over the limit"):
        verify(write_zip("huge.lw", parts))
