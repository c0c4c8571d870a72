"""The art worker's entry point. It is sent files as bytes, and runs no mod."""

import logging
import warnings
from collections.abc import Iterator
from contextlib import contextmanager

import numpy as np

from landwright.art import arrays
from landwright.art.decoding import fonts, pictures, sounds
from landwright.base.errors import InvalidInput
from landwright.base.text import shortened
from landwright.engine.watch import Watch
from landwright.worker.protocol import Body
from landwright.worker.server import serve


class ArtWorker:
    """Each public method serves the request of its name in `REQUESTS`."""

    def __init__(self, watch: Watch) -> None:
        self._watch = watch
        logging.disable()
        warnings.simplefilter("ignore")

    def decode_picture(self, request: Body) -> Iterator[Body]:
        with self._decoding("a PNG, JPEG or WebP picture"):
            picture = pictures.opened(request.blobs[0])
            yield arrays.encode([pictures.pixels(picture, request.data["side"])])

    def decode_sound(self, request: Body) -> Iterator[Body]:
        with self._decoding("an Ogg or WAV sound"):
            frames, rate = sounds.read(request.blobs[0])
            yield arrays.encode([frames, np.array([rate], np.int32)])

    def decode_glyphs(self, request: Body) -> Iterator[Body]:
        with self._decoding("a TrueType or OpenType font"):
            yield arrays.encode(fonts.draw(request.blobs[0], request.data["characters"]))

    def decode_model(self, request: Body) -> Iterator[Body]:
        """The first file is the model. If it names others that were not sent, ask for them."""
        from landwright.art.decoding import gltf, meshes  # trimesh is slow to import

        files = dict(zip(request.data["paths"], request.blobs, strict=True))
        with self._decoding("a glTF 2 model"):
            document = gltf.Document(request.data["paths"][0], request.blobs[0])
            if needs := sorted(document.needs - files.keys()):
                yield Body({"needs": needs})
            else:
                yield arrays.encode_mesh(meshes.of(document, files, request.data["animations"]))

    @contextmanager
    def _decoding(self, what: str) -> Iterator[None]:
        self._watch.show("art", 0)  # so that the time limit applies
        try:
            yield
        except InvalidInput:
            raise
        except Exception as error:  # a decoder may raise anything on a bad file
            why = shortened(f"{type(error).__name__}: {error}".partition(" <")[0].strip(": "), 120)
            raise InvalidInput(f"it cannot be read as {what} ({why}). Export it again") from None


serve(ArtWorker)
