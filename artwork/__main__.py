"""Write every art file of the window and the bundled mods, unless it would not change."""

from collections.abc import Callable
from pathlib import Path

from artwork import (
    animals,
    buildings,
    grain,
    icons,
    people,
    people_icons,
    people_sounds,
    props,
    scenery,
    sounds,
    waters,
    winter,
)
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
    "mods/living_island/art/icon.png": icon(people_icons.island),
    "mods/minimap/art/icon.png": icon(icons.minimap),
    "mods/nature/art/icon.png": icon(icons.nature),
    "mods/night_siege/art/banner.glb": props.banner,
    "mods/night_siege/art/boat.glb": props.boat,
    "mods/night_siege/art/breach.png": icon(people_icons.breach),
    "mods/night_siege/art/cheer.ogg": people_sounds.cheer,
    "mods/night_siege/art/clash.ogg": people_sounds.clash,
    "mods/night_siege/art/crash.ogg": people_sounds.crash,
    "mods/night_siege/art/dice.ogg": people_sounds.dice,
    "mods/night_siege/art/die.glb": props.die,
    "mods/night_siege/art/die_held.png": icon(people_icons.die_held),
    "mods/night_siege/art/die_in.png": icon(people_icons.die_in),
    "mods/night_siege/art/drums.ogg": people_sounds.drums,
    "mods/night_siege/art/found.png": icon(icons.found),
    "mods/night_siege/art/gate.glb": buildings.gate,
    "mods/night_siege/art/home.glb": buildings.cottage,
    "mods/night_siege/art/horn.ogg": people_sounds.horn,
    "mods/night_siege/art/mend.png": icon(icons.mend),
    "mods/night_siege/art/raider.glb": people.raider,
    "mods/night_siege/art/rubble.glb": buildings.rubble,
    "mods/night_siege/art/wall.glb": buildings.wall,
    "mods/quests/art/answered.ogg": people_sounds.answered,
    "mods/quests/art/chasm.png": icon(icons.chasm),
    "mods/quests/art/faith.png": icon(icons.faith),
    "mods/quests/art/prayer.ogg": people_sounds.prayer,
    "mods/quests/art/summit.png": icon(icons.summit),
    "mods/rain/art/bolt.png": waters.bolt,
    "mods/rain/art/cloud.glb": waters.cloud,
    "mods/rain/art/lightning.png": icon(waters.lightning),
    "mods/rain/art/pour.png": icon(icons.pour),
    "mods/rain/art/rain.ogg": waters.rain,
    "mods/rain/art/streak.png": waters.streak,
    "mods/rain/art/thunder.ogg": waters.thunder,
    "mods/rivers/art/carve.png": icon(icons.carve),
    "mods/rivers/art/spring.glb": waters.spring,
    "mods/rivers/art/spring.ogg": waters.bubbling,
    "mods/rivers/art/spring.png": icon(waters.fountain),
    "mods/village/art/birth.ogg": people_sounds.birth,
    "mods/village/art/bless.ogg": people_sounds.bless,
    "mods/village/art/bless.png": icon(people_icons.bless),
    "mods/village/art/chop.ogg": sounds.chop,
    "mods/village/art/cottage.glb": buildings.cottage,
    "mods/village/art/cry.ogg": people_sounds.cry,
    "mods/village/art/fire.ogg": sounds.fire,
    "mods/village/art/frame.glb": buildings.frame,
    "mods/village/art/hammer.ogg": people_sounds.hammer,
    "mods/village/art/hearth.glb": props.hearth,
    "mods/village/art/house.glb": buildings.house,
    "mods/village/art/man.glb": people.man,
    "mods/village/art/man_food.glb": people.carrying(people.man, people.sheaf),
    "mods/village/art/man_water.glb": people.carrying(people.man, people.bucket),
    "mods/village/art/man_wood.glb": people.carrying(people.man, people.log),
    "mods/village/art/murmur.ogg": people_sounds.murmur,
    "mods/village/art/person.png": icon(people_icons.person),
    "mods/village/art/ruin.glb": buildings.ruin,
    "mods/village/art/settle.png": icon(people_icons.settle),
    "mods/village/art/wheat.glb": props.wheat,
    "mods/village/art/woman.glb": people.woman,
    "mods/village/art/woman_food.glb": people.carrying(people.woman, people.sheaf),
    "mods/village/art/woman_water.glb": people.carrying(people.woman, people.bucket),
    "mods/village/art/woman_wood.glb": people.carrying(people.woman, people.log),
    "mods/volcano/art/erupt.ogg": sounds.erupt,
    "mods/volcano/art/erupt.png": icon(icons.erupt),
    "mods/volcano/art/lava.ogg": sounds.lava,
    "mods/water/art/flow.ogg": sounds.river,
    "mods/water/art/hiss.ogg": waters.hiss,
    "mods/water/art/pour.png": icon(waters.jug),
    "mods/water/art/splash.ogg": waters.splash,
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
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(new)
        print(name)


if __name__ == "__main__":
    main()
