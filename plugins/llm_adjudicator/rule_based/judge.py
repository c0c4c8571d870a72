"""Judging a wish by fixed rules. The narration says how the wish was read."""

from landwright_sdk import MAX_EFFECTS, MAX_NARRATION, Proposal, Refusal, Wish

from ..layout import effects_of
from ..plan import AROUND, AT, BESIDE, Plan, Where
from ..survey import CENTRE, COAST, CURSOR, LAKE, PEAK, REGIONS, SEA, Survey
from .grammar import Clause, clauses
from .lexicon import Lexicon, NotUnderstood

_MAX_CLAUSES = 4
_DIFFICULTY = {"tiny": 50, "small": 100, "medium": 150, "large": 300, "huge": 450}
_STRONG, _HARDEST = 100, 900


def judge(wish: Wish) -> Proposal:
    try:
        found = clauses(
            Lexicon(wish.verbs).read(wish.text), Where(CURSOR if wish.cursor else CENTRE)
        )
        if len(found) > _MAX_CLAUSES:
            raise NotUnderstood(f"takes at most {_MAX_CLAUSES} things in one wish")
    except NotUnderstood as problem:
        raise Refusal(f"the rule-based adjudicator {problem}. {_example(wish)}") from None
    plans = [clause.plan for clause in found]
    hardness = sum(_DIFFICULTY[plan.size] + _STRONG * (plan.force == "strong") for plan in plans)
    narration = f"You ask {', and '.join(map(_told, found))}."
    survey, room = Survey(wish), MAX_EFFECTS // len(plans)
    effects = [effect for plan in plans for effect in effects_of(plan, survey, room)]
    return Proposal(narration[:MAX_NARRATION], min(hardness, _HARDEST), effects)


def _example(wish: Wish) -> str:
    """One that these verbs can grant."""
    if not wish.verbs:
        return "This world has no verbs."
    verb = max(wish.verbs.values(), key=lambda verb: len(verb.landforms) > 1)
    action, *things = (landform.words[0] for landform in verb.landforms)
    return f'Try "{action}{f" a {things[0]}" if things else ""} in the north".'


def _told(clause: Clause) -> str:
    plan = clause.plan
    size = "" if plan.size == "medium" else f"{plan.size} "
    if clause.noun is None:
        action = plan.verb.id.partition(":")[2].replace("_", " ")
        what = f"to {action} {f'a {size}stretch of' if size else 'the'} land"
    elif plan.count > 1 and plan.landform.shape == "spot":
        count = "" if plan.line or plan.where.side == AROUND else f"{plan.count} "
        what = f"for {count}{size}{clause.noun}{'' if clause.noun.endswith('s') else 's'}"
    else:
        what = f"for {'an' if (size + clause.noun)[0] in 'aeiou' else 'a'} {size}{clause.noun}"
    return f"{what} {_placed(plan)}"


def _placed(plan: Plan) -> str:
    where, place = plan.where, _named(plan.where)
    if plan.to:
        ends = "from {} to {}" if plan.line else "between {} and {}"
        return ends.format(place, _named(plan.to))
    if where.side in (BESIDE, AROUND):
        return f"{where.side} {place}"
    if where.side != AT and where.place not in (COAST, SEA):
        return place
    return f"{'in' if where.place in (*REGIONS, SEA, LAKE) else 'at'} {place}"


def _named(where: Where) -> str:
    if not isinstance(where.place, str):
        name = str(list(where.place))
    elif where.within:
        name = f"the {'peak' if where.place == PEAK else 'lake'} of the {where.within}"
    else:
        name = f"the {where.place}"
    if where.side in (AT, BESIDE, AROUND):
        return name
    shore = where.place in (COAST, SEA)
    return f"the {where.side} {where.place}" if shore else f"{where.side} of {name}"
