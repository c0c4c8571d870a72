"""What sounds are built from. Every filter is circular, so a loop has no seam."""

import io

import numpy as np
import soundfile

from artwork.solids import Floats

RATE = 32000
PEAK = 0.7  # -3 dBFS


def clock(seconds: float) -> Floats:
    return np.arange(round(seconds * RATE), dtype=np.float64) / RATE


def level(signal: Floats) -> Floats:
    """At unit power, so that the gains in a mix can be compared."""
    return signal / float(signal.std())


def band(signal: Floats, low: float, high: float) -> Floats:
    """Fall off by 12 dB an octave outside the two frequencies."""
    hertz = np.fft.rfftfreq(len(signal), 1 / RATE) + 1e-6
    gain = ((1 + (low / hertz) ** 4) * (1 + (hertz / high) ** 4)) ** -0.5
    return np.fft.irfft(np.fft.rfft(signal) * gain, len(signal))


def swell(t: Floats, attack: float, decay: float) -> Floats:
    """An envelope that is silent before time 0."""
    rise: Floats = np.sin(np.clip(t / attack, 0, 1) * np.pi / 2) ** 2
    return rise * np.exp(-np.maximum(t, 0) / decay)


def arch(t: Floats) -> Floats:
    return np.sin(np.linspace(0, np.pi, len(t))) ** 2


def glide(t: Floats, *values: float) -> Floats:
    """A smooth curve through evenly spaced values."""
    line = np.interp(t, np.linspace(0, t[-1], len(values)), values)
    window = np.hanning(len(t) // (2 * len(values)) | 1)
    return np.convolve(np.pad(line, len(window) // 2, "edge"), window / window.sum(), "valid")


def tone(hertz: Floats) -> Floats:
    return np.sin(2 * np.pi * np.cumsum(hertz) / RATE)


def voice(hertz: Floats, *formants: tuple[Floats | float, float, float]) -> Floats:
    """Harmonics of a pitch, shaped by resonances: each a centre, a width and a gain."""
    total = np.zeros_like(hertz)
    for n in range(1, int(6000 / hertz.max())):
        gain = sum(g / (1 + ((n * hertz - centre) / width) ** 2) for centre, width, g in formants)
        total += tone(n * hertz) * gain / n**0.5
    return level(total)


class Track:
    """A stretch of time, with its own seeded noise."""

    def __init__(self, seconds: float, seed: int) -> None:
        self.t = clock(seconds)
        self.rng = np.random.default_rng(seed)

    def noise(self, low: float, high: float) -> Floats:
        return level(band(self.rng.normal(size=len(self.t)), low, high))

    def flutter(self, hertz: float, depth: float) -> Floats:
        """A gain that wanders about 1."""
        return np.exp(depth * np.tanh(self.noise(hertz / 4, hertz)))

    def sweep(self, hertz: Floats) -> Floats:
        """Noise around a moving frequency."""
        centres = 100 * 2 ** np.arange(0, 7, 0.5)
        gains = [np.exp(-2 * np.log2(hertz / centre) ** 2) for centre in centres]
        return level(np.sum([self.noise(c / 1.2, c * 1.2) for c in centres] * np.array(gains), 0))

    def placed(self, sound: Floats, second: float) -> Floats:
        return np.roll(np.pad(sound, (0, len(self.t) - len(sound))), round(second * RATE))

    def grains(self, count: int, low: float, high: float, decay: float) -> Floats:
        """Scattered ticks, each in its own band: gravel, sparks or leaves."""
        total, t = np.zeros_like(self.t), clock(decay * 10)
        for hertz in np.geomspace(low, high, count):
            tick = level(band(self.rng.normal(size=len(t)), hertz / 1.3, hertz * 1.3))
            tick *= swell(t, 0.0004, decay) * self.rng.uniform(0.3, 1) ** 2
            total += self.placed(tick, self.rng.uniform(0, self.t[-1]))
        return level(total)

    def bubbles(self, count: int, low: float, high: float, cycles: float) -> Floats:
        """A bubble rings for some cycles, and its pitch rises as it nears the surface."""
        total = np.zeros_like(self.t)
        for hertz in np.geomspace(low, high, count):
            decay = cycles / hertz
            t = clock(decay * 7)
            ring = tone(hertz * (1 + 0.2 * t / decay)) * swell(t, decay / 4, decay)
            total += self.placed(
                ring * self.rng.uniform(0.3, 1) ** 2, self.rng.uniform(0, self.t[-1])
            )
        return level(total)

    def echoed(self, dry: Floats, decay: float, wet: float, loop: bool = False) -> Floats:
        room = self.noise(150, 3500) * swell(self.t - 0.02, 0.01, decay)
        size = len(dry) * (1 if loop else 2)
        tail = np.fft.irfft(np.fft.rfft(dry, size) * np.fft.rfft(room, size), size)[: len(dry)]
        return level(dry) + wet * level(tail)


def ogg(signal: Floats, peak: float = PEAK) -> bytes:
    """The Ogg Vorbis file of a signal."""
    file = io.BytesIO()
    samples = signal * peak / np.abs(signal).max()
    soundfile.write(file, samples, RATE, format="OGG", subtype="VORBIS", compression_level=0.7)
    return file.getvalue()


def looped(signal: Floats, peak: float = PEAK) -> bytes:
    """Cut where it is quietest, as the codec's error makes a small step between the ends."""
    return ogg(np.roll(signal, -np.convolve(signal**2, np.ones(32), "valid").argmin() - 16), peak)


def once(signal: Floats, peak: float = PEAK) -> bytes:
    """Fade both ends, and start with a little silence to hold the codec's pre-echo."""
    t = clock(len(signal) / RATE)
    fade = swell(t, 0.002, np.inf) * swell(t[::-1], t[-1] / 6, np.inf)
    return ogg(np.pad(band(np.pad(signal, RATE), 45, 12000)[RATE:-RATE] * fade, (256, 0)), peak)


def sound_alike(one: bytes, other: bytes) -> bool:
    return np.array_equal(soundfile.read(io.BytesIO(one))[0], soundfile.read(io.BytesIO(other))[0])
