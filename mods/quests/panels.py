"""What the player sees. Each function turns the world into widgets, and changes nothing."""

from landwright_sdk import Bar, Button, Icon, Label, Link, Phrase, Row, Text, View, Widget

from . import prayers
from .prayers import Goals

FAITH = "art/faith.png"


def offer(goals: Goals, view: View) -> list[Widget] | None:
    if (offered := prayers.offered(goals, view)) is None:
        return None
    goal, at = offered
    return [
        Text(goal.title, style="heading"),
        goal.story,
        *([Text(goal.hint, style="faint")] if goal.hint else []),
        Row([Icon(FAITH), Phrase("They offer {n} faith.", n=goal.reward)]),
        *([Link("Show the place", at)] if at else []),
        Row([Button("I will", "answer", at=at), Button("Not today", "answer", {"accept": False})]),
    ]


def journal(goals: Goals, view: View) -> list[Widget]:
    widgets: list[Widget] = []
    for name, at, progress in prayers.active(goals, view):
        goal = goals[name]
        widgets += [Bar(progress, goal.needs, label=goal.title)]
        widgets += [Text(goal.hint or goal.story, style="faint")]
        widgets += [Link("Show the place", at)] if at else []
    if done := prayers.answered(view):
        widgets += [
            Phrase("You have answered one prayer.", "You have answered {n} prayers.", n=done),
            Button("Draw strength", "strength", tip="Turn faith into energy."),
        ]
    return widgets


def signs(goals: Goals, view: View) -> list[Widget]:
    """Each is a little north of its star, which it would otherwise hide."""
    places = [(goals[name], at) for name, at, _ in prayers.active(goals, view)]
    places += filter(None, [prayers.offered(goals, view)])
    return [Label((at[0], max(at[1] - 4, 0)), [goal.title]) for goal, at in places if at]
