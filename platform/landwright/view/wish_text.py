"""A wish's roll and effects, in words, for the window and the terminal alike."""

from collections import Counter

from landwright.engine.rules.receipt import WishReceipt


def outcome(wish: WishReceipt) -> str:
    return {"granted": "was granted", "failed": "failed"}.get(wish.outcome, "was refused")


def odds(wish: WishReceipt) -> str:
    check = wish.check
    assert check is not None
    text = f"{check.odds / 10:g}%. Rolled {check.draw} against {check.difficulty}"
    if check.difficulty > wish.proposed:
        text += f", raised from {wish.proposed} because the wish is large"
    return f"{text}."


def effects(wish: WishReceipt) -> str:
    if not wish.effects:
        return f"none. It cost {'one daylight' if wish.committed else 'nothing'}."
    verbs = Counter(effect.verb for effect in wish.effects)
    used = ", ".join(verb if n == 1 else f"{verb} {n} times" for verb, n in verbs.items())
    xs, ys = zip(*(effect.at for effect in wish.effects), strict=True)
    first, last = [min(xs), min(ys)], [max(xs), max(ys)]
    return f"{used}, at {first}." if first == last else f"{used}, between {first} and {last}."
