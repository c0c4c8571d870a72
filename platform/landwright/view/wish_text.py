"""A wish's roll and effects, in words, for the window and the terminal alike."""

from collections import Counter

from landwright.engine.rules.receipt import WishReceipt
from landwright.language.wording import joined
from landwright_sdk import Phrase


def outcome(wish: WishReceipt) -> str:
    return {"granted": Phrase("The wish was granted"), "failed": Phrase("The wish failed")}.get(
        wish.outcome, Phrase("The wish was refused")
    )


def odds(wish: WishReceipt) -> str:
    check = wish.check
    assert check is not None
    roll: dict[str, int | str] = {
        "percent": f"{check.odds / 10:g}",
        "roll": check.draw,
        "difficulty": check.difficulty,
    }
    if check.difficulty > wish.proposed:
        return Phrase(
            "{percent}%. Rolled {roll} against {difficulty}, "
            "raised from {proposed} because the wish is large.",
            proposed=wish.proposed,
            **roll,
        )
    return Phrase("{percent}%. Rolled {roll} against {difficulty}.", **roll)


def effects(wish: WishReceipt) -> str:
    if not wish.effects:
        return (
            Phrase("none. It cost one daylight.")
            if wish.committed
            else Phrase("none. It cost nothing.")
        )
    verbs = Counter(effect.verb for effect in wish.effects)
    used = joined(
        ", ", (Phrase("{verb}", "{verb} {n} times", verb=verb, n=n) for verb, n in verbs.items())
    )
    xs, ys = zip(*(effect.at for effect in wish.effects), strict=True)
    first, last = str([min(xs), min(ys)]), str([max(xs), max(ys)])
    if first == last:
        return Phrase("{verbs}, at {cell}.", verbs=used, cell=first)
    return Phrase("{verbs}, between {first} and {last}.", verbs=used, first=first, last=last)
