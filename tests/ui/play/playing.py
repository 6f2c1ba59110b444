"""Driving the game with Textual's pilot."""

import asyncio
from contextlib import asynccontextmanager, suppress
from dataclasses import replace

from textual import events
from textual.keys import key_to_character
from textual.worker import WorkerCancelled

from cryptotui.formats.pack.pack import Entry, Pack
from cryptotui.game.autosolve.solvers import Solvers
from cryptotui.game.progress.store import Store
from cryptotui.ui.app import CryptoApp


def game_app(puzzle, solvers=None, autosolve=False, **settings):
    """The app on one puzzle, or on the first of a pack."""
    pack = puzzle if isinstance(puzzle, Pack) else Pack([Entry("", "", lambda: puzzle)])
    store = Store()
    store.keep_settings(replace(store.settings, **settings))
    return CryptoApp(pack, 0, solvers or Solvers(), store, autosolve)


async def settle(pilot):
    """Wait until the solver has answered and the screen shows it."""
    await pilot.pause()
    while any(not worker.is_finished for worker in pilot.app.workers):
        with suppress(WorkerCancelled):  # A screen that is replaced abandons its work.
            await pilot.app.workers.wait_for_complete()
        await pilot.pause()
    await pilot.pause()


async def burst(pilot, *inputs):
    """Keys, or other events, that all arrive before any is handled."""
    for each in inputs:
        is_key = isinstance(each, str)
        pilot.app.post_message(events.Key(each, key_to_character(each)) if is_key else each)
    await pilot.pause()
    while pilot.app.unhandled:
        await asyncio.sleep(0.01)
    await pilot.pause()


@asynccontextmanager
async def playing(puzzle, size=(80, 24), **options):
    """A pilot, and the play screen, once the solver has read the puzzle."""
    app = game_app(puzzle, **{"flash": False} | options)
    async with app.run_test(size=size) as pilot:
        await settle(pilot)
        yield pilot, app.play


def lines(widget):
    """What a widget draws, its border included."""
    return [strip.text for strip in widget.render_lines(widget.outer_size.region)]


def shown(app):
    """All the text on the screen."""
    return "\n".join(strip.text for strip in app.screen._compositor.render_strips())


def said(play):
    return play.view.speech.content.plain


async def command(pilot, title):
    """Run the palette's command of this title."""
    app = pilot.app
    await next(c for c in app.get_system_commands(app.screen) if c.title == title).callback()
    await pilot.pause()
