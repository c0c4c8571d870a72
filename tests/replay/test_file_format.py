"""A second reader, which knows only what docs/file-format.md says."""

import hashlib
import json

import jsonschema
import numpy as np
import pytest
import xxhash

from kit import ROOT, canonical, parts_of, sha256, verb_mod
from landwright import Session, Setup
from long_games import ants, saved
from second_reader import check_worlds


@pytest.fixture
def parts():
    body = "height += 1\ndeed.state['rolls'] = deed.rng.integers(0, 256, 8).tolist()"
    with Session.new(9, 100, setup=Setup(mods=[verb_mod("tally", body)])) as game:
        game.do("raise", (99, 99))
        game.wait(2500)
        game.do("go", (3, 4), 5)
        game.save("world.lw")
    return parts_of("world.lw")


def lines(data):
    return [json.loads(line) for line in data.splitlines()]


def test_every_part_fits_its_published_schema(parts):
    for name in ("envelope.json", "state.json", "inputs.jsonl", "timeline.jsonl"):
        path = ROOT / "platform" / "landwright" / "schemas" / name.replace(".jsonl", ".json")
        records = lines(parts[name]) if name.endswith("l") else [json.loads(parts[name])]
        assert records
        for record in records:
            jsonschema.validate(record, json.loads(path.read_text()))


def test_the_envelope_seals_itself_its_parts_and_its_composition(parts):
    envelope = json.loads(parts.pop("envelope.json"))
    assert envelope.pop("hash") == sha256(canonical(envelope))
    assert envelope["parts"] == {
        n: {"bytes": len(d), "sha256": sha256(d)} for n, d in parts.items()
    }
    assert "mods/tally.zip" in parts
    mods = envelope["composition"]["mods"]
    listed = [[mod[key] for key in ("id", "version", "hash", "settings")] for mod in mods]
    composition = sha256(canonical({"rules": 1, "mods": listed}))
    assert envelope["format"] == f"landwright.replay/2+{composition}"
    for mod in mods:
        listing = "".join(f"{digest}  {path}\n" for path, digest in sorted(mod["files"].items()))
        assert mod["hash"] == "h1:" + sha256(listing.encode())


def test_the_world_hash_the_digest_and_the_draws_are_as_documented(parts):
    state, timeline = json.loads(parts["state.json"]), lines(parts["timeline.jsonl"])
    cells = np.frombuffer(parts["state.bin"], "<i4").reshape(100, 100)
    tiles = [cells[y : y + 64, x : x + 64].tobytes() for y in (0, 64) for x in (0, 64)]
    layer = sha256(b"".join(hashlib.sha256(tile).digest() for tile in tiles))
    memory = canonical(state["state"]["tally"])
    tree = {**state, "layers": {"height": layer}, "state": {"tally": sha256(memory)}}
    assert timeline[-1]["world"] == sha256(canonical(tree))
    assert [line["tick"] for line in timeline] == [0, 1, 1200, 2400, 2502, 2502]

    written = b"height\0" + cells[0:10, 0:9].tobytes() + memory
    assert timeline[-2]["digest"] == xxhash.xxh3_64_hexdigest(written)[:8]

    key = b"".join(len(p).to_bytes(4, "little") + p for p in (b"9", b"tally:go", b"0", b"0"))
    assert state["state"]["tally"]["rolls"] == list(hashlib.shake_128(key).digest(8))


def test_keyframes_sparse_layers_entities_and_signals_are_as_documented():
    saved(2, Setup(mods=[ants()]))
    assert check_worlds("game.lw") == [1200, 2400]
    parts, schemas = parts_of("game.lw"), ROOT / "platform" / "landwright" / "schemas"
    for name in ("keyframes.json", "state.json", "envelope.json"):
        jsonschema.validate(json.loads(parts[name]), json.loads((schemas / name).read_text()))
    state = json.loads(parts["state.json"])
    assert (state["layers"], bool(state["agenda"])) == (
        [["ants:trail", "100100000"], "height"],
        True,
    )
