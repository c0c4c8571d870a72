"""A wish's roll and effects, in words, for the window and the terminal alike."""

from collections import Counter

from landwright.engine.rules.receipt import WishReceipt


def outcome(wish: WishReceipt) -> str:
    return {"granted": "was granted", "failed": "failed"}.get(wish.outcome, "was refused")


def odds(wish: WishReceipt) -> str:
    check = wish.check
    assert check is not None
    raised = f", raised from {wish.proposed} for its size" * (check.difficulty > wish.proposed)
    return f"{check.odds / 10:g}%. Rolled {check.draw} against {check.difficulty}{raised}."


def effects(wish: WishReceipt) -> str:
    if not wish.effects:
        return f"none. It cost {'one daylight' if wish.committed else 'nothing'}."
    verbs = Counter(effect.verb for effect in wish.effects)
    used = ", ".join(verb if n == 1 else f"{verb} {n} times" for verb, n in verbs.items())
    xs, ys = zip(*(effect.at for effect in wish.effects), strict=True)
    first, last = [min(xs), min(ys)], [max(xs), max(ys)]
    return f"{used}, at {first}." if first == last else f"{used}, between {first} and {last}."
