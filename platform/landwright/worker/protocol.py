"""Messages between host and worker: JSON, then raw blobs. Nothing is ever pickled."""

import json
import struct
from collections.abc import Mapping, Sequence
from typing import IO, Any, NamedTuple

from landwright.engine.catalog import Catalog
from landwright.engine.state import origin as origins
from landwright.engine.state.grid import from_bytes, to_bytes
from landwright.engine.state.origin import Origin
from landwright.engine.state.world import Block, PatchFeed, World
from landwright.engine.wishes.wish import PlainWish
from landwright.mods.composition import Composition, ModSet
from landwright.mods.content.h1 import Content
from landwright.mods.content.mod import Mod
from landwright_sdk import Area

_LENGTH = struct.Struct("<I")
_MAX_BYTES = 2**28
_MAX_BLOBS = 2**21


class Packet(NamedTuple):
    kind: str
    data: Mapping[str, Any] = {}
    blobs: Sequence[bytes] = ()


def send(pipe: IO[bytes], message: Packet) -> None:
    head = json.dumps([message.kind, message.data, list(map(len, message.blobs))]).encode()
    pipe.writelines([_LENGTH.pack(len(head)), head, *message.blobs])
    pipe.flush()


def receive(pipe: IO[bytes], most: int = 2**62) -> Packet | None:
    """The next, of at `most` so many bytes; None once the other side has gone or talks nonsense."""
    try:
        (length,) = _LENGTH.unpack(_exactly(pipe, _LENGTH.size))
        kind, data, lengths = json.loads(_exactly(pipe, length))
        if not isinstance(kind, str) or len(lengths) > _MAX_BLOBS or sum(lengths) > most:
            return None
        return Packet(kind, data, [_exactly(pipe, length) for length in lengths])
    except (OSError, ValueError, TypeError, RecursionError, OverflowError):
        return None


def _exactly(pipe: IO[bytes], length: int) -> bytes:
    if not 0 <= length <= _MAX_BYTES or len(data := pipe.read(length)) < length:
        raise ValueError("the message is cut off")
    return data


def with_mods(kind: str, modset: ModSet) -> Packet:
    """The mods' bytes go down the pipe, so the worker runs what the host hashed."""
    mods = [
        {"place": mod.place, "linked": mod.linked, "paths": list(mod.content.files)}
        for mod in modset.mods
    ]
    blobs = [data for mod in modset.mods for data in mod.content.files.values()]
    data = {"composition": modset.composition.to_json(), "local": modset.local_settings}
    return Packet(kind, {**data, "mods": mods}, blobs)


def mods_of(message: Packet) -> ModSet:
    blobs = iter(message.blobs)
    mods = tuple(
        Mod.of(
            Content({path: next(blobs) for path in mod["paths"]}, {}), mod["place"], mod["linked"]
        )
        for mod in message.data["mods"]
    )
    composition = Composition.from_json(message.data["composition"])
    return ModSet(composition, mods, local_settings=message.data["local"])


def with_world(message: Packet, header: Mapping[str, Any], patches: Sequence[Block]) -> Packet:
    world = {"header": header, "patches": [[patch.layer, patch.area] for patch in patches]}
    blobs = [*(to_bytes(patch.cells) for patch in patches), *message.blobs]
    return Packet(message.kind, {**message.data, **world}, blobs)


def world_of(message: Packet) -> tuple[Mapping[str, Any], list[Block]]:
    patches = []
    for (layer, corners), blob in zip(
        message.data["patches"], message.blobs[: len(message.data["patches"])], strict=True
    ):
        area = Area(*corners)
        cells = from_bytes(blob, area.bottom - area.top, area.right - area.left)
        patches.append(Block(layer, area, cells))
    return message.data["header"], patches


def with_origin(origin: Origin) -> Packet:
    data = origins.to_json(origin.recipe, origin.parent) | {"files": list(origin.files)}
    message, world = Packet("begin", data, list(origin.files.values())), origin.inherited
    return with_world(message, world.header(), PatchFeed().take(world)) if world else message


def origin_of(message: Packet) -> Origin:
    recipe, parent = origins.from_json(message.data)
    if parent:
        return Origin(recipe, parent=parent, inherited=World.of(*world_of(message)))
    return Origin(recipe, dict(zip(message.data["files"], message.blobs, strict=True)))


def with_wish(adjudicator: str, wish: PlainWish) -> Packet:
    data = vars(wish) | {"samples": list(wish.samples), "catalog": wish.catalog.to_json()}
    blobs = list(map(to_bytes, wish.samples.values()))
    return Packet("judge", {"adjudicator": adjudicator, "wish": data}, blobs)


def wish_of(message: Packet) -> PlainWish:
    data = message.data["wish"]
    side, cursor = -(-data["size"] // data["stride"]), data["cursor"] and tuple(data["cursor"])
    blobs = zip(data["samples"], message.blobs, strict=True)
    samples = {name: from_bytes(blob, side, side) for name, blob in blobs}
    catalog = Catalog.from_json(data["catalog"])
    return PlainWish(data["text"], cursor, data["size"], data["stride"], samples, catalog)
