"""Checking what a mod says of a verb, and putting it on a card."""

from dataclasses import asdict
from typing import Any

from landwright import canonical, documents
from landwright.engine.blame import Mistake
from landwright.engine.catalog import VerbCard
from landwright.engine.params import Params
from landwright.engine.rules import MAX_RADIUS
from landwright.text import shortened
from landwright_sdk import Landform, Verb


def card_of(verb_id: str, verb: Verb) -> VerbCard:
    if not callable(verb.apply):
        raise Mistake(f"{verb_id} needs a function that takes the deed, not {verb.apply!r}")
    if not (callable(verb.cost) or (type(verb.cost) is int and verb.cost >= 0)):
        raise Mistake(f"the cost of {verb_id} must be a whole number from 0 up, or a function")
    if not all(type(n) is int and 1 <= n <= MAX_RADIUS for n in (verb.radius, verb.reach)):
        raise Mistake(f"the radius and reach of {verb_id} must be whole, from 1 to {MAX_RADIUS}")
    params = _plain(verb_id, dict(verb.params), "params")
    for name, rules in params.items():
        if problem := documents.declaration_complaint(rules, f"params.{name}"):
            raise Mistake(f"{verb_id}: {problem}")
    description, radius = shortened(str(verb.description), 500), min(verb.radius, verb.reach)
    card = VerbCard(verb_id, description, radius, verb.reach, params, _landforms(verb_id, verb))
    card.fill(Params.NONE)
    return card


def _landforms(verb_id: str, verb: Verb) -> tuple[Landform, ...]:
    if not isinstance(verb.words, list | tuple):
        raise Mistake(f"the words of {verb_id} must be a list, as in words=['hill', 'mound']")
    plain = [word for word in verb.words if not isinstance(word, Landform)]
    shaped = [_checked(verb_id, form) for form in verb.words if isinstance(form, Landform)]
    name = verb.name.replace("_", " ").strip() or "_"
    if name not in plain and not any(name in form.words for form in shaped):
        plain.insert(0, name)
    return (_checked(verb_id, Landform(plain)), *shaped) if plain else tuple(shaped)


def _checked(verb_id: str, form: Landform) -> Landform:
    fields = _plain(verb_id, asdict(form), "Landform")
    if problem := documents.complaint(fields, documents.schema("landform"), "Landform"):
        raise Mistake(f"{verb_id}: {problem}")
    return Landform(**fields | {"words": [" ".join(w.lower().split()) for w in fields["words"]]})


def _plain(verb_id: str, value: Any, key: str) -> Any:
    try:
        return canonical.plain(value, key)
    except ValueError as error:
        raise Mistake(f"{verb_id}: {error}") from None
