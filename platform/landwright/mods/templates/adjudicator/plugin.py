from landwright_sdk import Adjudicator, Effect, Proposal, Wish, hookimpl


def judge(wish: Wish) -> Proposal | None:
    if "abracadabra" not in wish.text.lower():
        return None  # the next adjudicator's turn
    at = wish.cursor or (wish.size // 2, wish.size // 2)
    spire = Effect("core_verbs:raise", at, radius=6, params={"strength": 3000})
    return Proposal("A spire strains upward.", difficulty=250, effects=[spire])  # of 1000


@hookimpl
def landwright_adjudicators() -> list[Adjudicator]:
    return [Adjudicator("magic", judge, description="the magic word")]
