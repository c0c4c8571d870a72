"""Decoding sounds, with libsndfile."""

import io

import numpy as np
import soundfile

from landwright.art.arrays import MAX_SAMPLES, RATES, Samples
from landwright.base.errors import InvalidInput


def read(data: bytes) -> Samples:
    if not data.startswith((b"OggS", b"RIFF")):  # libsndfile knows many more formats
        raise InvalidInput("it is neither an Ogg nor a WAV sound. Export it as one of those")
    with soundfile.SoundFile(io.BytesIO(data)) as file:
        rate, most = file.samplerate, MAX_SAMPLES // file.channels
        if rate not in RATES:
            raise InvalidInput(f"it has {rate:,} samples a second. Export it with 44,100")
        frames = file.read(min(file.frames, most + 1), "float32", always_2d=True)
    if len(frames) > most:
        raise InvalidInput(
            f"it is over the limit of {MAX_SAMPLES:,} samples, which is {most // rate:,} seconds "
            "of such a sound. Shorten it"
        )
    if not len(frames):
        raise InvalidInput("it holds no sound, or is cut off. Export it again")
    if frames.shape[1] > 2:
        frames = frames.mean(1, keepdims=True)
    return Samples((np.nan_to_num(frames).clip(-1, 1) * 32767).astype(np.int16), rate)
