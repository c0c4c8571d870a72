"""Decoding the icon and the pictures that a mod's manifest names."""

from typing import cast

from PIL import Image

from landwright.art.arrays import Pixels
from landwright.art.decoder import Decoder, complaint
from landwright.art.files import ArtFile
from landwright.base.errors import InvalidInput
from landwright.mods.content.illustration import Illustration


def decode(decoder: Decoder, wanted: Illustration) -> Image.Image:
    """An RGBA image. Raises InvalidInput with a message that names the mod and the file."""
    file = ArtFile(wanted.role, wanted.path)
    try:
        return Image.fromarray(cast(Pixels, decoder.decode(file, wanted.files())))
    except InvalidInput as error:
        raise InvalidInput(complaint(wanted.mod_id, file, error)) from None
