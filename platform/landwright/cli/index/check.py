"""`landwright index check` and `accept`."""

from collections.abc import Iterable, Iterator
from contextlib import closing
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

import typer

from landwright.base.errors import CheckFailed
from landwright.base.text import counted
from landwright.cli.index.keep import RepositoryFolder
from landwright.cli.index.notes import PUSH, Warnings
from landwright.cli.key import signing_key
from landwright.cli.shared.arguments import Cache, Jobs, Scheduler
from landwright.cli.shared.terminal import Json, Terminal, Yes

if TYPE_CHECKING:
    from landwright.community.intake import LeftOut
    from landwright.community.verdicts import Ruling


def check(
    folder: RepositoryFolder,
    jobs: Jobs = None,
    scheduler: Scheduler = None,
    cache: Cache = True,
    json: Json = False,
    yes: Yes = False,
) -> None:
    """Judge the submissions: owners, then `compat --deep`. Runs mods, and needs no key."""
    from tempfile import TemporaryDirectory

    from landwright.base.home import Home
    from landwright.community import review
    from landwright.community.repository import Repository
    from landwright.lab.compat import gate
    from landwright.lab.compat.runner import Runner
    from landwright.mods.installing.offers import Offers

    warn, home = Warnings(terminal := Terminal(json, yes)), Home.find()
    repository = Repository.at(folder)
    with (
        TemporaryDirectory() as empty,
        terminal.progress("Running mods") as progress,
        Runner.start(jobs, scheduler, home.verdicts if cache else None, progress) as run,
    ):
        # In an empty home, no installed mod, added index or pin can sway a verdict.
        offers = Offers(Home(Path(empty)), [str(repository.site)], note=terminal.note)
        judge = partial(gate.judge, repository.site, offers=offers, runner=run)
        rulings = review.check(repository, judge, warn)
    for why in sorted(run.unconfined):
        warn(f"The mods ran with no sandbox, as {why}. They could have read your key.")
    failed = sum(not one.passed for one in rulings)
    data = {"submissions": [one.to_json() for one in rulings], "passed": not failed}
    data |= {"warnings": warn.given}
    if not (failed and json):
        summary = f"{len(rulings) - failed:,} of {counted(len(rulings), 'submission')} passed."
        lines = [line for one in rulings for line in _ruling_lines(one)]
        terminal.report(data, [*lines, summary if rulings else "There are no submissions."])
    if failed:
        fix = "Mend or delete each, or the keeper's `index accept` moves it to rejected/."
        terminal.fail(CheckFailed(f"{counted(failed, 'submission')} failed. {fix}"), data)
        raise typer.Exit(1)


def accept(folder: RepositoryFolder, json: Json = False, yes: Yes = False) -> None:
    """Take in the submissions that passed, and sign the site. Needs the key, and runs no mod."""
    from landwright.art import illustrations
    from landwright.art.decoder import Decoder
    from landwright.community import intake
    from landwright.community.repository import Repository
    from landwright.mods.index.pictures import Decoding

    warn, repository = Warnings(terminal := Terminal(json, yes)), Repository.at(folder)
    with closing(Decoder()) as decoder:
        decoding = Decoding(partial(illustrations.decode, decoder), warn)
        accepted, left, serial, changed = intake.accept(repository, signing_key(), decoding)
    if accepted:
        outcome = [f"{repository.site} is signed, with serial {serial}.", PUSH]
    else:
        outcome = [f"Nothing was taken in{'' if left else ', as there are no submissions'}."]
        outcome += ["Files have changed all the same, so commit and push."] * changed
    terminal.report(
        {
            "accepted": [one.to_json() for one in accepted],
            "left": [one.to_json() for one in left],
            "serial": serial,
            "warnings": warn.given,
        },
        [
            *(line for one in accepted for line in _lines("accepted", one.name, ())),
            *(line for one in left for line in _left_lines(one)),
            *outcome,
        ],
    )


def _left_lines(left: "LeftOut") -> Iterator[str]:
    yield from _lines("rejected" if left.moved_to else "left", left.sent.name, left.reasons)
    if left.moved_to:
        yield f"  It is now {' '.join(str(left.moved_to).split())}, beside a file of these reasons."


def _ruling_lines(ruling: "Ruling") -> Iterator[str]:
    warnings = (one for one in ruling.findings if one.severity == "warning")
    notes = [f"warning ({one.kind}): {one.message}" for one in warnings]
    breaks = ruling.measured.breaks_with if ruling.measured else ()
    notes += [f"breaks with {one.id} {one.version}: {one.why}" for one in breaks]
    return _lines(ruling.verdict, ruling.sent.name, [*ruling.reasons, *notes])


def _lines(verdict: str, name: str, reasons: Iterable[str]) -> Iterator[str]:
    """An author's text never starts a line, where it could pass for a verdict."""
    yield f"{verdict}: {' '.join(name.split())}"
    yield from (f"  | {line}" for reason in reasons for line in reason.splitlines())
