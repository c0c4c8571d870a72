"""Putting a wish to the adjudicators. Their answer is an input, so a replay never runs them."""

from collections.abc import Mapping
from contextlib import ExitStack
from dataclasses import replace
from typing import NamedTuple, Protocol

from landwright.base.redaction import redacted
from landwright.base.text import shortened
from landwright.engine import blame, texts
from landwright.engine.blame import Mistake
from landwright.engine.loading import checks
from landwright.engine.loading.loader import Loader
from landwright.engine.watch import UNWATCHED, Watch
from landwright.engine.wishes.answer import Answer
from landwright.engine.wishes.wish import DetachedWish
from landwright.language.wording import ModText
from landwright.mods.composition import ModSet
from landwright_sdk import Adjudicator, Effect, NoAnswer, Proposal, Refusal

_MAX_EXTRA_S = 86_400


class AdjudicatorInfo(NamedTuple):
    """What the host must know of an adjudicator before it asks it."""

    extra_s: int
    fallback: bool
    provider: str


class Adjudicators(Protocol):
    """Some mods' adjudicators, in this process or in a worker."""

    def load(self) -> Mapping[str, AdjudicatorInfo]:
        """Run the mods. Returns their adjudicators, in load order."""

    def judge(self, adjudicator: str, wish: DetachedWish) -> Answer | None:
        """The adjudicator's answer, or None if it passes the wish on to the next adjudicator."""

    def close(self) -> None: ...


class AdjudicatorsInProcess:
    def __init__(self, modset: ModSet, watch: Watch = UNWATCHED) -> None:
        self._modset, self._watch = modset, watch
        self._loaded = ExitStack()

    def load(self) -> dict[str, AdjudicatorInfo]:
        self._loader = loader = Loader(self._modset, self._watch, partial=True)
        self._loaded.callback(loader.close)
        loader.check_local_hooks()
        self._all = loader.contributions("landwright_adjudicators", Adjudicator, set())
        return {name: self._info(name) for name in self._all}

    def judge(self, adjudicator: str, wish: DetachedWish) -> Answer | None:
        self._watch.show(adjudicator, 0)
        one, answer = self._all[adjudicator], Answer(wish.text, adjudicator)
        try:
            answer = replace(answer, about=shortened(str(one.description), 200))
            proposal = one.judge(wish)
            return (
                None if proposal is None else replace(answer, proposal=_validated(proposal, wish))
            )
        except (Refusal, NoAnswer) as error:
            reason = texts.reason_of(error) or "the adjudicator gave no reason."
            if redacted(parts := texts.to_json(reason)) != parts:
                reason = redacted(str(reason))
            reason = ModText(self._loader.owner(adjudicator).id, reason)
            unjudged = isinstance(error, NoAnswer)
            return replace(answer, reason=reason, trouble="no_answer" if unjudged else None)
        except BaseException as error:
            blame.reraise_interrupt(error)
            mod = blame.culprit(error, self._modset.mods) or self._loader.owner(adjudicator)
            reason = redacted(blame.explain(error, mod))
            return replace(answer, reason=reason, trouble="fault", mod=mod.id)

    def close(self) -> None:
        self._loaded.close()

    def _info(self, name: str) -> AdjudicatorInfo:
        one = self._all[name]
        with self._loader.blaming(self._loader.owner(name), one):
            checks.function(one.judge, name, "wish")
            extra_s = checks.whole_number(one.extra_s, f"the extra_s of {name}", 0, _MAX_EXTRA_S)
            return AdjudicatorInfo(extra_s, bool(one.fallback), str(one.provider))


def _validated(proposal: object, wish: DetachedWish) -> Proposal:
    if not isinstance(proposal, Proposal):
        raise Mistake(f"it returned a {type(proposal).__name__}. Return a Proposal, or None")
    effects = proposal.effects
    if not (isinstance(effects, list | tuple) and all(isinstance(e, Effect) for e in effects)):
        raise Mistake("its proposal's effects must be a list of Effect")
    try:
        return wish.validated(proposal)
    except Refusal as refusal:
        raise Refusal(f"the proposal breaks the rules: {refusal}") from None
