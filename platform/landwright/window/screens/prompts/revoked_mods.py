"""The question before an old world runs a mod that was revoked as harmful."""

from collections.abc import Callable
from pathlib import Path

from landwright.base.errors import RevokedMods
from landwright.language.wording import joined
from landwright.mods.trust.revocations import Revocation
from landwright.window.screens.context import ScreenContext
from landwright.window.screens.dialog import Answers
from landwright_sdk import Phrase


def ask(
    context: ScreenContext,
    error: RevokedMods,
    name: str,
    then: Callable[[], object],
    without: Callable[[], object] | None,
) -> None:
    """A yes holds for this file, until the window closes. `without` plays on the enabled mods."""
    revoked = [Revocation(**one) for one in error.details["revoked"]]

    def allow() -> None:
        file = Path(error.details["file"]).resolve()
        context.allowed_revoked |= {(file, one.hash) for one in revoked}
        then()

    answers: Answers = {
        Phrase("Cancel"): None,  # first, so that Enter runs nothing
        **({Phrase("Play with my mods"): without} if without else {}),
        Phrase("Run it anyway"): allow,
    }
    lines = [*map(str, revoked), "", Phrase("This world cannot replay without running that code.")]
    title = Phrase("{file} needs a harmful mod", file=name)
    context.ask_consent(title, joined("\n", lines), answers)
