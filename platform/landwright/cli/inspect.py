"""`landwright inspect`."""

from landwright.cli.shared.arguments import File
from landwright.cli.shared.terminal import Json, Terminal, Yes


def inspect(file: File, json: Json = False, yes: Yes = False) -> None:
    """Show what a file holds and needs. This runs no mod."""
    from landwright.base.home import Home
    from landwright.cli.shared import reports, signer_reports
    from landwright.mods import recorded
    from landwright.replay import chapters, reader

    with reader.opened(file, thorough=False) as opened:
        suspended = world.suspended if (world := opened.world()) else None
        opened.origin()
        ticks = [keyframe.tick for keyframe in opened.usable_keyframes()]
        envelopes = [*(chapter.envelope for chapter in chapters.read(opened)), opened.envelope]
        signers, signer_lines = signer_reports.of_save(opened, Home.find())
    matches = recorded.matches(Home.find(), opened.envelope.composition)
    data, lines = reports.file_contents(str(file), opened.envelope, matches, suspended)
    data["mods"] = [mod | more for mod, more in zip(data["mods"], signers, strict=True)]
    data |= {"chapters": reports.chapters_json(envelopes), "keyframes": ticks}
    if ticks:
        lines.append(f"Keyframes: {len(ticks)}, from tick {ticks[0]:,} to {ticks[-1]:,}.")
    Terminal(json, yes).report(data, [*lines, *reports.chapter_lines(envelopes), *signer_lines])
