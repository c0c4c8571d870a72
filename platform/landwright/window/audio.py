"""The sounds of cues, through Panda's OpenAL. It reads only WAV files that are written here."""

import io
import itertools
import math
import random
import time
import wave
from collections.abc import Callable, Sequence
from typing import NamedTuple, TypeAlias

import numpy as np
from panda3d.core import AudioManager, AudioSound, VirtualFileMountRamdisk, VirtualFileSystem

from landwright.art.arrays import Samples
from landwright.engine.presentation import files_of
from landwright.view.effects.stage import Heard

MAX_VOICES, MAX_LOOPS = 16, 6
"""Of the sounds that play at once, so many may be lasting ones. The loudest win."""

_SAME_AT_ONCE, _SAME_GAP_S = 3, 0.08  # or a dragged brush would be one long roar
_FAINTEST = 0.004
_FADE_S = 0.25
_KEPT_BYTES = 64 * 2**20
_RAMDISK = "/landwright-sounds"

Library: TypeAlias = Callable[[str, str], Samples | None]
"""Gives a mod's sound by its path, once it is decoded."""


class _Voice(NamedTuple):
    sound: AudioSound
    samples: Samples
    began: float


class Speakers:
    def __init__(self, manager: AudioManager) -> None:
        self._manager, self._files = manager, VirtualFileSystem.get_global_ptr()
        self._files.mount(VirtualFileMountRamdisk(), _RAMDISK, 0)
        manager.audio_3d_set_drop_off_factor(0)  # `Heard` has already faded with distance
        self._written: dict[tuple[int, bool], tuple[Samples, str]] = {}
        """By the samples' id and whether they are mono, from the least recently used."""
        self._numbers = itertools.count()
        self._voices: list[_Voice] = []
        self._loops: dict[tuple[str, str], _Voice] = {}

    def play(self, starting: Sequence[Heard], library: Library, volume: int) -> None:
        """`volume` is the player's, in percent."""
        self._manager.set_volume((volume / 100) ** 2)  # the ear hears that as even steps
        self._voices = [one for one in self._voices if one.sound.status() == AudioSound.PLAYING]
        for heard in sorted(starting, key=_gain, reverse=True):
            samples = library(heard.mod, random.choice(files_of(heard.sound)))
            if (
                samples
                and volume
                and _gain(heard) > _FAINTEST
                and self._make_room(samples, _gain(heard))
            ):
                self._voices.append(voice := self._voice(samples, heard))
                voice.sound.set_volume(_gain(heard))
                voice.sound.play()

    def stop(self) -> None:
        """Stop all but the loops."""
        while self._voices:
            self._voices.pop().sound.stop()

    def loop(self, lasting: Sequence[Heard], library: Library, seconds: float) -> None:
        """Fade toward just these loops, over the `seconds` since the last call."""
        audible = sorted((one for one in lasting if _gain(one) > _FAINTEST), key=_gain)
        wanted = {(one.mod, files_of(one.sound)[0]): one for one in audible[-MAX_LOOPS:]}
        for key, heard in wanted.items():
            samples, old = library(*key), self._loops.get(key)
            if (
                samples
                and not (old and old.samples is samples)
                and len(self._loops) - bool(old) < MAX_LOOPS
            ):
                self._loops[key] = voice = self._voice(samples, heard)
                voice.sound.set_volume(0)
                voice.sound.set_loop(True)
                voice.sound.play()
                if old:
                    old.sound.stop()
        for key, (sound, _, _) in list(self._loops.items()):
            goal = _gain(wanted[key]) if key in wanted else 0
            sound.set_volume(goal + (sound.get_volume() - goal) * math.exp(-seconds / _FADE_S))
            if key in wanted:
                _place(sound, wanted[key].side)
            elif sound.get_volume() < _FAINTEST:
                self._loops.pop(key).sound.stop()

    def _make_room(self, samples: Samples, gain: float) -> bool:
        same = [one.began for one in self._voices if one.samples is samples]
        if len(same) >= _SAME_AT_ONCE or time.monotonic() - max(same, default=-1) < _SAME_GAP_S:
            return False
        if len(self._voices) < MAX_VOICES - MAX_LOOPS:
            return True
        faintest = min(self._voices, key=lambda one: one.sound.get_volume())
        if faintest.sound.get_volume() > gain:
            return False
        faintest.sound.stop()
        self._voices = [one for one in self._voices if one is not faintest]
        return True

    def _voice(self, samples: Samples, heard: Heard) -> _Voice:
        placed = heard.side is not None  # OpenAL can place only one channel
        sound = self._manager.get_sound(self._file(samples, placed), placed, AudioManager.SM_sample)
        sound.set_play_rate(1 + random.uniform(-1, 1) * heard.sound.vary / 100)
        _place(sound, heard.side)
        return _Voice(sound, samples, time.monotonic())

    def _file(self, samples: Samples, mono: bool) -> str:
        if not (entry := self._written.pop(key := (id(samples), mono), None)):
            while sum(old.frames.nbytes for old, _ in self._written.values()) > _KEPT_BYTES:
                _, path = self._written.pop(next(iter(self._written)))
                self._manager.uncache_sound(path)
                self._files.delete_file(path)
            entry = samples, f"{_RAMDISK}/{next(self._numbers)}.wav"
            self._files.write_file(entry[1], _wav(samples, mono), False)
        self._written[key] = entry
        return entry[1]


def _gain(heard: Heard) -> float:
    return heard.loudness * heard.sound.volume / 100


def _place(sound: AudioSound, side: float | None) -> None:
    if side is not None:
        sound.set_3d_attributes(side, 0, math.sqrt(max(1 - side * side, 0)), 0, 0, 0)


def _wav(samples: Samples, mono: bool) -> bytes:
    frames = samples.frames.mean(1, np.float32, keepdims=True) if mono else samples.frames
    with wave.open(written := io.BytesIO(), "wb") as file:
        file.setparams((frames.shape[1], 2, samples.rate, 0, "NONE", ""))
        file.writeframes(frames.astype(np.int16).tobytes())
    return written.getvalue()
