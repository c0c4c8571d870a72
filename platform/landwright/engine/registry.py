"""What a composition brings to the simulation, by id."""

from landwright.engine import cards
from landwright.engine.catalog import Catalog
from landwright.engine.dice import WorldDice
from landwright.engine.loader import Loader, Watch
from landwright.mods.composition import ModSet
from landwright_sdk import Generator, Verb


class Registry:
    def __init__(self, modset: ModSet, watch: Watch) -> None:
        loader = Loader(modset, watch)
        self.owner, self.close = loader.owner, loader.close
        self.verbs = loader.contributions("landwright_verbs", Verb)
        self.generators = loader.contributions("landwright_generators", Generator)
        self.dice = WorldDice(loader)
        verb_cards = {}
        for verb_id, verb in self.verbs.items():
            with loader.blaming(loader.owner(verb_id)):
                verb_cards[verb_id] = cards.card_of(verb_id, verb)
        adjudicating = _adjudicating(loader)
        self.catalog = Catalog(verb_cards, tuple(self.generators), self.dice.ids, adjudicating)


def _adjudicating(loader: Loader) -> tuple[str, ...]:
    """The mods with adjudicators, and those that implement such a mod's hooks."""
    found = set(loader.implementers("landwright_adjudicators"))
    for hook, declarer in loader.declarers.items():  # in load order, so one pass is enough
        if declarer in found:
            found.update(loader.implementers(hook))
    return tuple(mod_id for mod_id in loader.mods if mod_id in found)
