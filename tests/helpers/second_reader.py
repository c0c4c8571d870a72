"""A second reader of worlds and keyframes, which knows only what docs/file-format.md says."""

import hashlib
import io
import json

import numpy as np

from kit import canonical, parts_of, sha256


def world_hash(header, cells):
    state, stream, size = json.loads(header), io.BytesIO(cells), json.loads(header)["size"]
    corners = [(y, x) for y in range(0, size, 64) for x in range(0, size, 64)]
    tree = {**state, "layers": {}}
    for entry in state["layers"]:
        layer = np.zeros((size, size), "<i4")
        tiles = [layer[y : y + 64, x : x + 64] for y, x in corners]
        name, flags = (entry, None) if isinstance(entry, str) else entry
        held = (
            [layer] if flags is None else [t for t, f in zip(tiles, flags, strict=True) if f == "1"]
        )
        for part in held:
            part[:] = np.frombuffer(stream.read(4 * part.size), "<i4").reshape(part.shape)
        tree["layers"][name] = sha256(b"".join(hashlib.sha256(t.tobytes()).digest() for t in tiles))
    for key in state.keys() & {"state", "resources"}:
        tree[key] = {name: sha256(canonical(value)) for name, value in state[key].items()}
    if "agenda" in state:
        tree["agenda"] = sha256(canonical(state["agenda"]))
    if types := state.get("entities"):
        tree["spawned"] = {name: one["spawned"] for name, one in types.items()}
        tree["entities"] = {
            f"{name}.{field}": sha256(stream.read(4 * length))
            for name in sorted(types)
            for field, length in sorted(types[name]["columns"].items())
        }
    assert not stream.read()
    return sha256(canonical(tree))


def check_worlds(path):
    """The last state and each keyframe must match the timeline. Returns the keyframes' ticks."""
    parts = parts_of(path)
    lines = map(json.loads, parts["timeline.jsonl"].splitlines())
    recorded = {line["tick"]: line["world"] for line in lines if "world" in line}
    assert world_hash(parts["state.json"], parts["state.bin"]) == recorded[max(recorded)]
    keyframes = json.loads(parts.get("keyframes.json", '{"keyframes": []}'))["keyframes"]
    used = set()
    for one in keyframes:
        used |= {*(names := [f"keyframes/{name}.bin" for name in (one["header"], *one["cells"])])}
        header, *cells = (parts[name] for name in names)
        assert world_hash(header, b"".join(cells)) == recorded[one["tick"]]
    assert used == {name for name in parts if name.startswith("keyframes/")}
    return [one["tick"] for one in keyframes]
