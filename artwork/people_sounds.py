"""The sounds of people: at work, at prayer and at war."""

import numpy as np

from artwork.signals import Track, arch, band, clock, glide, looped, once, swell, tone, voice
from artwork.solids import Floats

VOWELS = (730, 1150), (530, 1800), (330, 2200), (520, 900), (360, 850)  # two formants of each
WOOD, IRON = (1, 2.3, 3.7, 5.9), (1, 1.47, 2.09, 2.56, 3.39, 4.2)  # the ratios of their partials
CHIME, BELL = (1, 2, 4.01), (0.5, 1, 1.003, 1.2, 1.5, 2, 2.67)


def struck(
    s: Track, second: float, hertz: float, partials: tuple[float, ...], decay: float
) -> Floats:
    """Something that rings, and whose higher partials are weaker and die sooner."""
    t = s.t - second
    rings = [
        np.sin(2 * np.pi * hertz * n * t) * swell(t, 0.002, decay / n**0.7) / max(n, 1)
        for n in partials
    ]
    return np.asarray(np.sum(rings, axis=0))


def knock(s: Track, second: float, hertz: float, decay: float) -> Floats:
    click = s.noise(2 * hertz, 8 * hertz) * swell(s.t - second, 0.001, decay / 5)
    return struck(s, second, hertz, WOOD, decay) + 0.5 * click


def call(s: Track, seconds: float, vowel: tuple[int, int], *contour: float) -> Floats:
    """One syllable, whose pitch passes through the contour."""
    t = clock(seconds)
    pitch = glide(t, *contour) * s.flutter(25, 0.015)[: len(t)]
    sound = voice(pitch, (vowel[0], 130, 1), (vowel[1], 180, 0.5), (2700, 300, 0.15))
    return sound * arch(t) ** 0.6


def hammer() -> bytes:
    s = Track(0.95, seed=41)
    blows = knock(s, 0, 420, 0.035) + 0.8 * knock(s, 0.26, 445, 0.03) + knock(s, 0.52, 470, 0.04)
    return once(s.echoed(blows, 0.06, 0.2))


def murmur() -> bytes:
    s = Track(8, seed=42)
    talk = 0.08 * s.noise(200, 900)
    for phrase in range(16):
        second, pitch = phrase / 2 + s.rng.uniform(0, 0.4), s.rng.choice((115, 135, 205, 240))
        for syllable in range(s.rng.integers(4, 8)):
            length, contour = s.rng.uniform(0.1, 0.24), pitch * s.rng.uniform(0.9, 1.15, 2)
            vowel = VOWELS[s.rng.integers(len(VOWELS))]
            said = call(Track(length, phrase), length, vowel, *contour * (1 - 0.02 * syllable))
            talk += s.placed(said * s.rng.uniform(0.4, 1), second)
            second += length * 1.1
    work = knock(s, 2.2, 520, 0.03) + knock(s, 2.6, 540, 0.03) + knock(s, 6.1, 380, 0.04)
    return looped(s.echoed(band(talk + work, 150, 1300), 0.14, 0.9, loop=True), peak=0.35)


def chimes(s: Track, gap: float, decay: float, *notes: float) -> Floats:
    return np.asarray(sum(struck(s, n * gap, hertz, CHIME, decay) for n, hertz in enumerate(notes)))


def birth() -> bytes:
    s = Track(1.1, seed=43)
    return once(s.echoed(chimes(s, 0.1, 0.2, 784, 988, 1319), 0.15, 0.2))


def cry() -> bytes:
    s = Track(0.8, seed=44)
    shout = s.placed(call(s, 0.5, (850, 1350), 380, 560, 590, 520, 380), 0)
    return once(s.echoed(shout + 0.1 * s.noise(1000, 3000) * swell(s.t, 0.08, 0.15), 0.08, 0.25))


def bless() -> bytes:
    s = Track(2, seed=45)
    scale = chimes(s, 0.075, 0.25, 523, 659, 784, 880, 1047, 1319, 1568, 1760, 2093, 2637)
    air = s.sweep(glide(s.t, 1500, 5000, 7000, 7000)) * swell(s.t, 0.9, 0.35)
    return once(s.echoed(scale * (1 + 0.2 * np.sin(2 * np.pi * 11 * s.t)) + 0.3 * air, 0.3, 0.5))


def prayer() -> bytes:
    s = Track(2.6, seed=46)
    return once(s.echoed(struck(s, 0, 659, BELL, 0.55), 0.3, 0.15), peak=0.5)


def answered() -> bytes:
    s = Track(2.6, seed=47)
    chord = 0.3 * struck(s, 0.64, 1047, CHIME, 0.5)
    for n, hertz in enumerate((196, 262, 330, 392, 523)):
        note = voice(hertz * s.flutter(5, 0.003), (hertz, 1.2 * hertz, 1))
        chord += 0.5 * note * swell(s.t - 0.16 * n, 0.2, 0.8)
    return once(s.echoed(chord, 0.3, 0.3))


def horn() -> bytes:
    s = Track(2.8, seed=48)
    pitch = glide(s.t, 128, 147, 147, 147, 220, 220, 220, 220, 220, 218, 200, 190)
    breath = glide(s.t, 0.5, 1, 0.9, 0.6, 1, 1, 1, 0.9, 0.7, 0.2, 0, 0)
    # Brass grows brighter as it is blown harder.
    blast = voice(pitch * s.flutter(20, 0.004), (250 + 300 * breath, 260, 1), (1250, 350, 0.25))
    return once(s.echoed(blast * breath * swell(s.t, 0.1, np.inf), 0.35, 0.4))


def drums() -> bytes:
    s = Track(4, seed=49)
    t, beats = clock(0.9), 0.02 * s.noise(60, 200)
    for step, mark in enumerate("X..oX.o.X..oXooo"):
        if mark != ".":
            hertz, gain, decay = (72, 1, 0.15) if mark == "X" else (125, 0.5, 0.08)
            pitch = hertz * (1 + 0.7 * np.exp(-t / 0.025))
            skin = (tone(pitch) + 0.6 * tone(2.3 * pitch)) * swell(t, 0.002, decay)
            skin += 0.5 * s.noise(200, 1200)[: len(t)] * swell(t, 0.001, 0.025)
            beats += s.placed(gain * skin, step / 4)
    return looped(s.echoed(beats, 0.15, 0.3, loop=True))


def crash() -> bytes:
    s = Track(1.8, seed=50)
    fall = 1.4 * s.noise(70, 350) * s.flutter(18, 0.5) * swell(s.t, 0.01, 0.35)
    fall += s.grains(170, 300, 3500, 0.007) * swell(s.t, 0.03, 0.4)
    for second in 0, 0.13, 0.3, 0.42, 0.66, 0.85, 1.15:
        fall += 2.5 * np.exp(-1.5 * second) * knock(s, second, s.rng.uniform(130, 320), 0.05)
    return once(s.echoed(np.tanh(0.4 * fall), 0.15, 0.3))


def dice() -> bytes:
    s = Track(1.1, seed=51)
    shakes = [(0.11 * (n // 3) + s.rng.uniform(0, 0.05), 0.45) for n in range(9)]
    bounces = [(0.98 - 0.54 * 0.72**n, 0.85**n) for n in range(9)]  # each lower, and so sooner
    clicks = [gain * knock(s, at, s.rng.uniform(750, 1300), 0.014) for at, gain in shakes + bounces]
    return once(s.echoed(np.tanh(np.sum(clicks, axis=0)), 0.03, 0.15))


def clash() -> bytes:
    s = Track(1.1, seed=52)
    fight = 1.5 * knock(s, 0, 170, 0.06) + 1.2 * knock(s, 0.33, 210, 0.05)
    for second, hertz in (0.03, 1480), (0.21, 1910), (0.48, 1260):
        fight += struck(s, second, hertz, IRON, 0.13)
        fight += 0.6 * s.noise(2500, 8000) * swell(s.t - second, 0.001, 0.025)
    return once(s.echoed(np.tanh(0.6 * fight), 0.1, 0.25))


def cheer() -> bytes:
    s = Track(2.2, seed=53)
    crowd = 0.3 * s.noise(600, 2200) * swell(s.t, 0.1, 0.6)
    for n, pitch in enumerate(np.geomspace(170, 430, 9)):
        contour = pitch * np.array((0.8, 1.15, 1.2, 1.1, 0.85)) * s.rng.uniform(0.95, 1.05, 5)
        shout = call(s, s.rng.uniform(0.6, 1.5), VOWELS[n % 2], *contour)
        crowd += 0.4 * s.placed(shout, s.rng.uniform(0, 0.3))
    claps = s.grains(50, 900, 2500, 0.005) * arch(s.t)
    return once(s.echoed(crowd + 0.1 * claps, 0.2, 0.3))
