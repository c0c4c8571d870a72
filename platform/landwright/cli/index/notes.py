"""The warnings and reminders of an `index` command."""

from landwright.cli.shared.terminal import Terminal

PUSH = "Commit and push this, or deploy the site yourself. Until then, players see no change."


class Warnings:
    """Call it with a warning, which is printed at once and kept for the JSON."""

    def __init__(self, terminal: Terminal) -> None:
        self._terminal, self.given = terminal, list[str]()

    def __call__(self, text: str) -> None:
        self.given.append(text)
        self._terminal.note(f"warning: {text}")
