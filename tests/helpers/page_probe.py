"""Adds a question to window_probe.py: where each line of text is on the open page."""

import os

import player

_run_game = player._run_game


def lines(base, app):
    """Each line's text, its height in pixels, and its box in the window."""
    pane = app.context.overlay.shown["page"]
    left, top = pane.corner
    drawn = pane.canvas.image.info.get("lines", ())
    return [[text, size, [left + x, top + y, *rest]] for text, size, (x, y, *rest) in drawn]


def run_game(arguments, env, *more):
    os.environ.update(env)  # Panda reads DISPLAY as it is imported
    import window_probe
    from landwright.window.widgets import lettering

    draw = lettering.draw

    def noted(image, at, line, colour, pixels, align):
        width = lettering.width(line, pixels)
        box = at[0] - width * "lmr".index(align) / 2, at[1] - pixels / 2, width, pixels
        if line.strip():
            image.info.setdefault("lines", []).append((line, pixels, box))
        draw(image, at, line, colour, pixels, align)

    lettering.draw, window_probe.lines = noted, lines
    _run_game(arguments, env, *more)
