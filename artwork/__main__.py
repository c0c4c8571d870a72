"""Write every art file of the bundled mods, leaving alone those that would not change."""

from collections.abc import Callable
from pathlib import Path

from artwork import animals, scenery, sounds
from artwork.signals import sound_alike

ROOT = Path(__file__).parent.parent
FILES: dict[str, Callable[[], bytes]] = {
    "mods/craters/art/boom.ogg": sounds.boom,
    "mods/craters/art/fall.ogg": sounds.fall,
    "mods/craters/art/meteor.glb": scenery.meteor,
    "mods/forest/art/birch.glb": scenery.birch,
    "mods/forest/art/birds.ogg": sounds.birds,
    "mods/forest/art/chop.ogg": sounds.chop,
    "mods/forest/art/fire.ogg": sounds.fire,
    "mods/forest/art/kindle.ogg": sounds.kindle,
    "mods/forest/art/oak.glb": scenery.oak,
    "mods/forest/art/pine.glb": scenery.pine,
    "mods/forest/art/rustle.ogg": sounds.rustle,
    "mods/rivers/art/river.ogg": sounds.river,
    "mods/volcano/art/erupt.ogg": sounds.erupt,
    "mods/volcano/art/lava.ogg": sounds.lava,
    "mods/wildlife/art/bite.ogg": sounds.bite,
    "mods/wildlife/art/bleat.ogg": sounds.bleat,
    "mods/wildlife/art/deer.glb": animals.deer,
    "mods/wildlife/art/howl.ogg": sounds.howl,
    "mods/wildlife/art/stag.glb": animals.stag,
    "mods/wildlife/art/wolf.glb": animals.wolf,
    "plugins/core_verbs/art/earth.ogg": sounds.earth,
}


def main() -> None:
    for name, make in FILES.items():
        path, new = ROOT / name, make()
        old = path.read_bytes() if path.exists() else b""
        # Each Ogg stream gets a random serial number, which would change its mod's hash.
        if old == new or (old and path.suffix == ".ogg" and sound_alike(old, new)):
            continue
        path.parent.mkdir(exist_ok=True)
        path.write_bytes(new)
        print(name)


if __name__ == "__main__":
    main()
