"""Write every art file of the window and the bundled mods, unless it would not change."""

from collections.abc import Callable
from pathlib import Path

from artwork import animals, grain, icons, scenery, sounds, winter
from artwork.pen import icon
from artwork.signals import sound_alike

ROOT = Path(__file__).parent.parent
FILES: dict[str, Callable[[], bytes]] = {
    "mods/craters/art/boom.ogg": sounds.boom,
    "mods/craters/art/fall.ogg": sounds.fall,
    "mods/craters/art/meteor.glb": scenery.meteor,
    "mods/craters/art/meteor.png": icon(icons.meteor),
    "mods/craters/art/shower.png": icon(icons.shower),
    "mods/forest/art/birch.glb": scenery.birch,
    "mods/forest/art/birds.ogg": sounds.birds,
    "mods/forest/art/chop.ogg": sounds.chop,
    "mods/forest/art/fell.png": icon(icons.fell),
    "mods/forest/art/fire.ogg": sounds.fire,
    "mods/forest/art/ignite.png": icon(icons.ignite),
    "mods/forest/art/kindle.ogg": sounds.kindle,
    "mods/forest/art/leaf.png": icons.leaf,
    "mods/forest/art/oak.glb": scenery.oak,
    "mods/forest/art/pine.glb": scenery.pine,
    "mods/forest/art/plant.png": icon(icons.plant),
    "mods/forest/art/rustle.ogg": sounds.rustle,
    "mods/minimap/art/icon.png": icon(icons.minimap),
    "mods/nature/art/icon.png": icon(icons.nature),
    "mods/night_siege/art/found.png": icon(icons.found),
    "mods/night_siege/art/mend.png": icon(icons.mend),
    "mods/quests/art/chasm.png": icon(icons.chasm),
    "mods/quests/art/faith.png": icon(icons.faith),
    "mods/quests/art/summit.png": icon(icons.summit),
    "mods/rain/art/pour.png": icon(icons.pour),
    "mods/rivers/art/carve.png": icon(icons.carve),
    "mods/rivers/art/river.ogg": sounds.river,
    "mods/volcano/art/erupt.ogg": sounds.erupt,
    "mods/volcano/art/erupt.png": icon(icons.erupt),
    "mods/volcano/art/lava.ogg": sounds.lava,
    "mods/wildlife/art/bite.ogg": sounds.bite,
    "mods/wildlife/art/bleat.ogg": sounds.bleat,
    "mods/wildlife/art/deer.glb": animals.deer,
    "mods/wildlife/art/deer.png": icon(icons.deer),
    "mods/wildlife/art/howl.ogg": sounds.howl,
    "mods/wildlife/art/stag.glb": animals.stag,
    "mods/wildlife/art/wolf.glb": animals.wolf,
    "mods/wildlife/art/wolf.png": icon(icons.wolf),
    "mods/winter/art/birch.glb": winter.birch,
    "mods/winter/art/crunch.ogg": winter.crunch,
    "mods/winter/art/icon.png": icon(winter.snowflake),
    "mods/winter/art/oak.glb": winter.oak,
    "mods/winter/art/pine.glb": winter.pine,
    "mods/winter/art/wind.ogg": winter.wind,
    "platform/landwright/window/render/assets/rock.png": grain.rock,
    "platform/landwright/window/render/assets/turf.png": grain.turf,
    "plugins/core_verbs/art/earth.ogg": sounds.earth,
    "plugins/core_verbs/art/flatten.png": icon(icons.flatten),
    "plugins/core_verbs/art/lower.png": icon(icons.lower),
    "plugins/core_verbs/art/raise.png": icon(icons.raise_),
    "plugins/core_verbs/art/roughen.png": icon(icons.roughen),
    "plugins/core_verbs/art/smooth.png": icon(icons.smooth),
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
