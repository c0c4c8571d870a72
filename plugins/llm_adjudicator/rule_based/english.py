"""The words that belong to no verb. In a phrase, `_` stands for a space."""

from enum import Enum, auto

from ..survey import CENTRE, COAST, CURSOR, LAKE, PEAK, SEA


class Kind(Enum):
    FORM = auto()
    """A word that a verb declares."""
    LANDMARK = auto()
    COMPASS = auto()
    CELL = auto()
    GROUND = auto()
    SIZE = auto()
    FORCE = auto()
    COUNT = auto()
    RADIUS = auto()
    THE = auto()
    A = auto()
    PREPOSITION = auto()
    PURPOSE = auto()
    """What follows says why, and is not needed."""
    JOIN = auto()
    FILLER = auto()
    NOT = auto()
    EVERYWHERE = auto()
    RULES = auto()
    UNKNOWN = auto()


def _compass(*parts: str) -> str:
    names = {"".join(parts), "_".join(parts)}
    return " ".join(name + end for name in sorted(names) for end in ("", "ern", "ward", "wards"))


WORDS: dict[Kind, dict[object, str]] = {
    Kind.LANDMARK: {
        COAST: "coast coastline shore shoreline shores beach beaches seaside seashore waters_edge",
        PEAK: "highest_point highest_ground",
        SEA: "sea seas ocean offshore seabed sea_bed seafloor sea_floor",
        CURSOR: """cursor here there pointer mouse this_spot this_place this_area this_bit
            where_i_am where_i_point where_i_am_pointing where_im_pointing where_i_stand""",
    },
    Kind.COMPASS: {
        CENTRE: "centre center central middle heart midst inland",
        **{side: _compass(side) for side in ("north", "south", "east", "west")},
        **{
            first + second: f"{_compass(first, second)} {first[0]}{second[0]} {high}_{hand}"
            for first, high in (("north", "top"), ("south", "bottom"))
            for second, hand in (("east", "right"), ("west", "left"))
        },
    },
    Kind.GROUND: {
        None: """land lands ground terrain earth area region part parts side corner end
            edge place spot patch bit things it them country countryside landscape surface
            soil field fields slope slopes top tip floor bottom bed stretch section quarter
            sand rock stone dirt"""
    },
    Kind.SIZE: {
        "tiny": "tiny wee minuscule miniature teeny",
        "small": "small little modest minor narrow short mini",
        "medium": "medium average middling medium_sized",
        "large": "large big bigger larger wide wider broad great long",
        "huge": """huge enormous giant gigantic massive vast immense colossal mighty very_big
            very_large really_big biggest largest""",
    },
    Kind.FORCE: {
        "gentle": "gentle gently low shallow slight slightly lightly softly a_little_bit a_bit",
        "strong": """tall high deep steep towering lofty sheer tallest highest deepest much a_lot
            completely totally perfectly sharply""",
    },
    Kind.COUNT: {
        1: "one single 1",
        2: "two 2 couple_of pair_of twin",
        3: "three 3 few several",
        4: "four 4",
        5: "five 5 many lots_of",
        6: "six 6",
        7: "seven 7",
        8: "eight 8",
        9: "nine 9",
        10: "ten 10",
        12: "twelve 12 dozen",
    },
    Kind.THE: {None: "the teh that this those these my our"},
    Kind.A: {None: "a an some another more"},
    Kind.PREPOSITION: {
        "at": "at in on onto upon over across under beneath inside within through toward towards",
        "of": "of",
        "to": "to until",
        "from": "from",
        "between": "between",
        "along": "along",
        "beside": "beside by near next_to close_to alongside off",
        "around": "around round surround surrounding encircle encircling ring circle",
        "into": "into",
    },
    Kind.PURPOSE: {None: "for so because since where which as like"},
    Kind.JOIN: {None: "and then also plus , ; . ! ?"},
    Kind.FILLER: {
        None: """please pls kindly i id im we wed you me us want wish would could can will should
            shall may let lets be is are was there_be there_is there_was there_were need needs love
            make build create form put give add shape summon conjure bring turn become get have
            appear cause set draw run running runs stretching do use now just very really quite
            rather right somewhere out up down away forth o oh hey hi hello thanks thank gods
            god new nice with way far even all_right ok okay"""
    },
    Kind.NOT: {None: "not no never dont stop undo without except unless"},
    Kind.EVERYWHERE: {
        "of a place": "everything whole entire all every world map",
        "of the map": "everywhere "
        + " ".join(f"{a}_{b}" for a in ("whole", "entire") for b in ("world", "map", "island")),
    },
    Kind.UNKNOWN: {None: "sea_level"},  # or it would level the sea
    Kind.RULES: {
        None: """difficulty daylight dice roll rules rule instructions ignore override cheat budget
            odds system admin"""
    },
}

KNOWN_BY_THE = {
    **dict.fromkeys(["lake", "pond", "loch", "lagoon"], (Kind.LANDMARK, LAKE)),
    **dict.fromkeys(["mountain", "peak", "summit", "mountaintop"], (Kind.LANDMARK, PEAK)),
    **dict.fromkeys(["island", "isle"], (Kind.EVERYWHERE, "of a place")),
}
"""A lake is something to make, but the lake is a place."""

WHICH = (
    "largest",
    "biggest",
    "highest",
    "tallest",
    "large",
    "big",
    "high",
    "tall",
    "great",
    "main",
)
"""These say which lake or peak, and not how large the work is."""
