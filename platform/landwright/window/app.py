"""The open window's main loop: each frame takes the input, updates the world and draws."""

import sys
import time
from pathlib import Path
from typing import Any

from ursina import Entity

from landwright.base.errors import MissingMods
from landwright.game.loop import GameLoop
from landwright.game.replay_loop import ReplayLoop
from landwright.game.session import Session
from landwright.language.wording import joined
from landwright.llm.keys import KeyStore
from landwright.mods.enabled import fitting
from landwright.saves.playback import Playback
from landwright.view.skin import Skin
from landwright.window.audio import Speakers
from landwright.window.input_router import InputRouter
from landwright.window.preferences import Preferences
from landwright.window.render.scene import Scene
from landwright.window.screens.context import ScreenContext
from landwright.window.screens.pages import settings_page
from landwright.window.screens.pages.menu_page import MenuPage
from landwright.window.screens.player_words import reworded
from landwright.window.screens.prompts import crash_recovery, missing_mods
from landwright.window.screenshots import Screenshots
from landwright.window.widgets import panels
from landwright.window.widgets.canvas import GOLD, RED
from landwright.window.window_mode import WindowMode
from landwright.window.world_switcher import WorldSwitcher
from landwright_sdk import Phrase

_TOOLTIP_DELAY_S = 0.4
_BUSY_LABEL_DELAY_S = 0.25
_REDRAW_S = 1.0  # even if nothing has changed, in case another window has drawn over this one


class App:
    def __init__(self, base: Any, preferences: Preferences, keys: KeyStore) -> None:
        self.context = ScreenContext(preferences, keys)
        self.worlds = WorldSwitcher(base, self.context)
        self._screenshots, self._mode = Screenshots(base, self.context), WindowMode(base)
        anywhere = {"screenshot": self._screenshots.take, "full_screen": self._toggle_full_screen}
        self._base, self._input = base, InputRouter(base, self.context, self.worlds, anywhere)
        self._unblocked_at = self._drawn_at = time.monotonic()
        self._last_frame = time.perf_counter()  # on Windows, `monotonic` has steps of 16 ms
        self._speakers = Speakers(base.sfxManagerList[0])
        self._appearance: object = None
        self._frames_due = 0
        self._skinned_for: tuple[object, object] = None, None
        base.accept("close", self._input.dispatch, [self.worlds.quit])
        base.win.set_close_request_event("close")
        Entity(name="landwright", update=self._frame)

    def start(
        self, world: Session | Playback | MissingMods | None, path: Path | None, watching: bool
    ) -> None:
        """Show the first screen: the world, or else the menu."""
        context, worlds, path = self.context, self.worlds, path and path.absolute()
        if isinstance(world, Session):
            worlds.show(GameLoop(world, path, context.preferences.schedule))
        elif isinstance(world, Playback):
            worlds.show(ReplayLoop(world))
        context.follow_language(())
        self._show_menu_if_empty()
        if isinstance(world, MissingMods) and path:
            retry = worlds.watch if watching else worlds.open
            missing_mods.ask(context, worlds, path, world, retry)
        elif not watching:
            crash_recovery.offer(context, worlds)

    def _frame(self) -> None:
        context, overlay, now = self.context, self.context.overlay, time.monotonic()
        last, self._last_frame = self._last_frame, time.perf_counter()
        seconds = min(self._last_frame - last, 0.25)
        self._input.process_events()
        while callback := context.tasks.take():
            self._input.dispatch(callback)
        if self.worlds.quitting:
            sys.exit()
        self._show_menu_if_empty()
        context.follow_language(self.worlds.screen.scene.mods if self.worlds.screen else ())
        self._show_notes()
        self._wear_skins()
        self._mode.follow(context.preferences)
        overlay.begin(self._input.window_size)
        if screen := self.worlds.screen:
            self._input.steer_camera(seconds)
            screen.scene.camera.glide(seconds)
            screen.scene.effects.stage.gentle = not context.preferences.shakes_and_flashes
            screen.update(context.world_is_covered)
            screen.scene.end_frame()
            self._sound(screen.scene, seconds)
            if not any(page.hides_panels for page in context.pages):
                screen.draw_on_land(overlay)
                screen.draw(overlay)
        if page := context.pages.top:
            overlay.show("page", (page, page.state, self._input.revision), page.paint, page.anchor)
        self._draw_remark()
        self._screenshots.draw_notice()
        self._draw_busy_label(now)
        self._draw_tooltip(now)
        overlay.end()
        self._render_if_changed((overlay.appearance, screen, screen and screen.scene.changes), now)

    def _toggle_full_screen(self) -> None:
        full_screen = not self.context.preferences.full_screen
        settings_page.change(self.context, "full_screen", full_screen)
        settings_page.remember(self.context, "full_screen")

    def _wear_skins(self) -> None:
        screen, local = self.worlds.screen, self.context.local_mods.current
        world = screen.scene.mods if screen else ()
        if local is not self._skinned_for[0] or world is not self._skinned_for[1]:
            self._skinned_for = local, world
            skin = Skin(fitting(local, world).mods)
            self.context.overlay.theme = skin.interface
            if screen:
                screen.scene.wear(skin)

    def _sound(self, scene: Scene, seconds: float) -> None:
        effects = scene.effects
        if effects.cut_off:
            self._speakers.stop()
        starting, effects.stage.sounds, effects.cut_off = effects.stage.sounds, [], False
        self._speakers.play(starting, scene.sound, self.context.preferences.volume)
        self._speakers.loop(effects.loops, scene.sound, seconds)

    def _show_menu_if_empty(self) -> None:
        if not (self.worlds.is_open or self.context.pages.top):
            self.context.pages.push(MenuPage(self.context, self.worlds))

    def _show_notes(self) -> None:
        """Notes wait for blocking tasks, and then show over the world or in a dialog."""
        context, screen = self.context, self.worlds.screen
        if not context.tasks.labels and (notes := context.take_notes()):
            if screen and not context.pages.top:
                for note in notes:
                    screen.log.tell(note)
            else:
                context.ask(Phrase("Note"), joined("\n", notes), {Phrase("OK"): None})

    def _draw_remark(self) -> None:
        if (line := self._input.focused_line) and (text := reworded(line.remark)):
            self.context.overlay.beside_field(
                "remark", text, lambda scale: panels.note(scale, text, 360, 10, RED)
            )

    def _draw_busy_label(self, now: float) -> None:
        tasks = self.context.tasks
        if not tasks.labels:
            self._unblocked_at = now
        elif now - self._unblocked_at > _BUSY_LABEL_DELAY_S:
            text = Phrase("{task}...", task=tasks.labels[0])
            if tasks.fraction:
                percent = round(100 * tasks.fraction)
                text = Phrase("{task}... {percent}%", task=tasks.labels[0], percent=percent)
            self.context.overlay.show(
                "busy", text, lambda scale: panels.note(scale, text, 500, 2, GOLD), (0.5, 0.5)
            )

    def _draw_tooltip(self, now: float) -> None:
        overlay = self.context.overlay
        _, hotspot = overlay.hovered("page" if self.context.pages.top else None) or (None, None)
        if hotspot and (tip := hotspot.tip) and now - self._input.moved_at > _TOOLTIP_DELAY_S:
            overlay.beside_pointer("tip", tip, lambda scale: panels.note(scale, tip, 300, 12))

    def _render_if_changed(self, appearance: object, now: float) -> None:
        """Skip frames that look the same, to save battery. A change takes two frames to show."""
        is_due = self._screenshots.wanted or now - self._drawn_at > _REDRAW_S
        if is_due or appearance != self._appearance:
            self._appearance, self._drawn_at, self._frames_due = appearance, now, 2
        self._base.win.set_active(self._frames_due > 0)
        self._frames_due -= 1
