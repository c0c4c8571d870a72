"""The sounds, each a mix of layers at unit power."""

import numpy as np

from artwork.signals import Track, arch, band, clock, glide, looped, ogg, once, swell, tone, voice


def fall() -> bytes:
    s = Track(0.8, seed=1)
    pitch = 2400 * 0.3 ** (s.t / 0.8) * s.flutter(30, 0.006)
    roar = s.sweep(glide(s.t, 250, 450, 1000)) * s.flutter(35, 0.3) + 0.6 * s.noise(90, 300)
    whistle = tone(pitch) + 0.15 * tone(2 * pitch)
    return once(roar * glide(s.t, 0.08, 0.35, 0.8, 1.1) + whistle * glide(s.t, 0.2, 0.7, 0.8, 0.6))


def boom() -> bytes:
    s = Track(2.2, seed=2)
    blast = 2 * tone(55 + 150 * np.exp(-s.t / 0.07)) * swell(s.t, 0.003, 0.2)
    blast += 1.5 * s.noise(400, 4000) * swell(s.t, 0.002, 0.05)
    blast += 1.6 * s.noise(130, 600) * swell(s.t, 0.005, 0.3)
    blast += 0.7 * s.noise(60, 260) * s.flutter(12, 0.5) * swell(s.t, 0.1, 0.7)
    debris = s.grains(130, 400, 3500, 0.007) * swell(s.t - 0.2, 0.3, 0.55)
    return once(s.echoed(np.tanh(0.5 * blast) + 0.16 * debris, 0.3, 0.35))


def erupt() -> bytes:
    s = Track(3, seed=3)
    roar = s.noise(70, 320) * s.flutter(14, 0.45) * glide(s.t, 0.6, 1.1, 0.9, 0.7, 0.35, 0.1)
    roar += 0.9 * s.sweep(glide(s.t, 300, 900, 600, 400, 250)) * swell(s.t - 0.1, 0.4, 1.1)
    for second, gain in (0.12, 2.2), (0.7, 1.3), (1.25, 0.8):
        roar += gain * s.noise(100, 700) * swell(s.t - second, 0.015, 0.16)
    spatter = s.grains(160, 500, 4000, 0.006) + s.noise(2000, 5000)
    return once(s.echoed(np.tanh(0.4 * roar) + 0.06 * spatter * swell(s.t, 1, 1.2), 0.3, 0.4))


def lava() -> bytes:
    s = Track(5, seed=4)
    mix = 0.7 * s.noise(70, 240) * s.flutter(3, 0.35) + s.bubbles(42, 130, 420, 8)
    mix += 0.08 * s.grains(50, 900, 3500, 0.003) + 0.04 * s.noise(1500, 4500) * s.flutter(2, 0.6)
    return looped(s.echoed(mix, 0.08, 0.3, loop=True))


def fire() -> bytes:
    s = Track(4, seed=5)
    mix = 0.8 * s.noise(110, 450) * s.flutter(7, 0.4) + 0.15 * s.noise(1200, 5000)
    mix += 0.4 * s.grains(130, 1500, 7000, 0.0012) + 0.55 * s.grains(18, 700, 3000, 0.004)
    return looped(np.tanh(mix / 7))


def kindle() -> bytes:
    s = Track(0.7, seed=6)
    rush = s.sweep(glide(s.t, 220, 1300, 900, 500, 350)) + 0.7 * s.noise(110, 350)
    sparks = 0.05 * s.grains(22, 1500, 6000, 0.0015) * arch(s.t)
    return once(rush * s.flutter(25, 0.25) * swell(s.t, 0.22, 0.22) + sparks)


def rustle() -> bytes:
    s = Track(0.5, seed=7)
    leaves = s.grains(260, 1200, 7000, 0.003) + 0.7 * s.noise(1200, 5000)
    return once(leaves * s.flutter(14, 0.4) * swell(s.t, 0.14, 0.22))


def chop() -> bytes:
    s = Track(0.3, seed=8)
    knock = s.noise(900, 5000) * swell(s.t, 0.001, 0.008)
    for hertz, decay in (190, 0.035), (430, 0.03), (710, 0.022), (1130, 0.014), (1870, 0.009):
        knock += np.sin(2 * np.pi * hertz * s.t) * swell(s.t, 0.001, decay)
    splinters = 0.6 * s.noise(250, 1200) + 0.25 * s.grains(30, 1200, 4500, 0.002)
    knock += splinters * swell(s.t, 0.002, 0.035)
    return once(s.echoed(np.tanh(0.6 * knock), 0.06, 0.2))


def birds() -> bytes:
    s = Track(9, seed=9)
    phrases = [  # start, notes, the length of one, gain, and the pitch of each in hertz
        (0.4, 3, 0.14, 0.8, (2500, 3500, 3900, 3000)),
        (2.1, 1, 0.32, 0.55, (2950, 3000, 2900)),
        (2.5, 2, 0.2, 0.5, (2450, 2400, 2380)),
        (4.1, 9, 0.05, 0.35, (4600, 3900, 3300)),
        (5.7, 2, 0.15, 1.0, (2400, 3300, 3800, 2900)),
        (6.15, 1, 0.28, 0.7, (3400, 2500, 2900, 2300, 3100)),
        (7.6, 4, 0.09, 0.25, (3100, 3400, 4300)),
    ]
    song = np.zeros_like(s.t)
    for start, notes, length, gain, contour in phrases:
        t = clock(length)
        for n in range(notes):
            pitch = glide(t, *contour) * (1 - 0.012 * n + 0.012 * np.sin(2 * np.pi * 42 * t))
            note = (tone(pitch) + 0.06 * tone(2 * pitch)) * arch(t) * s.rng.uniform(0.7, 1)
            song += s.placed(gain * note, start + n * length * 1.4)
    return ogg(s.echoed(song, 0.16, 0.3, loop=True))


def howl() -> bytes:
    s = Track(2.5, seed=10)
    pitch = glide(s.t, 290, 430, 520, 535, 530, 515, 490, 410, 350, 310) * s.flutter(7, 0.008)
    call = voice(pitch, (480, 170, 1), (glide(s.t, 1100, 1050, 900, 750), 200, 0.3))
    call = (call + 0.04 * s.noise(600, 1800)) * s.flutter(5, 0.1) * swell(s.t, 0.2, np.inf)
    return once(s.echoed(call * glide(s.t, 0.5, 0.9, 1, 1, 0.9, 0.7, 0.35, 0, 0), 0.3, 0.4))


def bleat() -> bytes:
    s = Track(0.6, seed=11)
    quaver = np.sin(2 * np.pi * 15 * s.t) * s.t / 0.6
    pitch = glide(s.t, 370, 480, 460, 420, 330) * (1 + 0.03 * quaver) * s.flutter(90, 0.012)
    mouth = glide(s.t, 450, 900, 950, 800, 600)
    call = voice(pitch, (mouth, 180, 1), (1900, 260, 0.6), (3000, 300, 0.25))
    call = (call + 0.08 * s.noise(1200, 3500)) * (1 + 0.35 * quaver) * swell(s.t, 0.05, np.inf)
    return once(s.echoed(call * glide(s.t, 0.7, 1, 0.9, 0.6, 0.1, 0), 0.07, 0.15))


def bite() -> bytes:
    s = Track(0.4, seed=12)
    pitch = glide(s.t, 95, 140, 170, 120) * s.flutter(120, 0.1)
    snarl = voice(pitch, (glide(s.t, 380, 700, 600), 160, 1), (1500, 300, 0.6), (2600, 400, 0.3))
    snarl = (snarl + 0.5 * s.noise(700, 3500)) * (1 + 0.6 * np.sin(2 * np.pi * 33 * s.t))
    snarl *= swell(s.t, 0.06, np.inf) * swell(0.26 - s.t, 0.05, np.inf)
    snap = 5 * s.noise(1300, 5000) * swell(s.t - 0.275, 0.001, 0.006)
    snap += 4 * s.noise(250, 800) * swell(s.t - 0.283, 0.001, 0.016)
    return once(s.echoed(np.tanh((snarl + snap) / 6), 0.04, 0.15))


def river() -> bytes:
    s = Track(4, seed=13)
    mix = s.bubbles(1100, 450, 3200, 11) + 0.45 * s.bubbles(70, 260, 700, 10)
    mix += 0.6 * s.noise(300, 2200) * s.flutter(5, 0.2) + 0.2 * s.noise(2500, 7000)
    return looped(s.echoed(mix, 0.04, 0.4, loop=True))


def earth() -> bytes:
    s = Track(0.45, seed=14)
    soil = s.noise(130, 420) * s.flutter(30, 0.25) + 0.45 * s.grains(200, 500, 2600, 0.003)
    return once(band(soil, 80, 2800) * arch(s.t))
