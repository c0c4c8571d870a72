"""Writing mods' icons and pictures into an index. They are encoded anew from their pixels."""

import hashlib
import io
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from PIL import Image

from landwright.base.atomic_write import atomic_file
from landwright.base.errors import InvalidInput
from landwright.mods.content.h1 import MANIFEST
from landwright.mods.content.illustration import Illustration
from landwright.mods.content.manifest import Manifest
from landwright.mods.content.mod import Mod
from landwright.mods.index import listing
from landwright.mods.index.client import published_bytes
from landwright.mods.index.listing import Entry

FOLDER = "pictures"

_SIDE = 1600


class Decoding(NamedTuple):
    """`mods` cannot import the art worker, so the caller lends it."""

    decode: Callable[[Illustration], Image.Image]
    """Gives RGBA, or raises InvalidInput with a message that names the mod and the file."""
    warn: Callable[[str], None]


def publish(folder: Path, entry: Entry, read: Callable[[], Mod], decoding: Decoding) -> None:
    """Set the entry's `art`. `read` gives its mod, and is called only if a file is lacking."""
    found = {
        (one["role"], one["source"]): one for one in listing.art(entry) if _is_whole(folder, one)
    }
    wanted = Manifest.of(entry["manifest"], MANIFEST, any_host=True).illustrations
    if {*wanted} - found.keys():
        for one in dict.fromkeys(Illustration.all_in(read())):
            if (one.role, one.path) in found:
                continue
            try:
                image = decoding.decode(one)
            except InvalidInput as error:
                decoding.warn(f"{entry['file']}: {error} The mod is listed without that file.")
            else:
                found[one.role, one.path] = _written(folder, one, image)
    entry["art"] = [found[one] for one in wanted if one in found]
    if not entry["art"]:
        del entry["art"]


def _is_whole(folder: Path, listed: dict[str, Any]) -> bool:
    try:
        published_bytes(str(folder), listed)
    except InvalidInput:
        return False
    return True


def _written(folder: Path, source: Illustration, image: Image.Image) -> dict[str, Any]:
    image.thumbnail((_SIDE, _SIDE), Image.Resampling.LANCZOS)
    is_photo = source.role == "picture" and image.getchannel("A").getextrema()[0] == 255
    if is_photo:
        image.convert("RGB").save(encoded := io.BytesIO(), "JPEG", quality=88, subsampling=0)
    else:
        image.save(encoded := io.BytesIO(), "PNG")
    digest = hashlib.sha256(data := encoded.getvalue()).hexdigest()
    file = f"{FOLDER}/{digest[:32]}.{'jpg' if is_photo else 'png'}"
    with suppress(OSError):  # `atomic_file` then says that the folder is missing
        (folder / FOLDER).mkdir(exist_ok=True)
    with atomic_file(folder / file, overwrite=True) as stream:
        stream.write(data)
    return {
        "role": source.role,
        "source": source.path,
        "file": file,
        "bytes": len(data),
        "sha256": digest,
        "width": image.width,
        "height": image.height,
    }
