"""Running an app on the real terminal."""

import asyncio
import atexit
import os
import signal
import sys
import threading
from contextlib import suppress
from typing import Any

from textual.app import App

from cryptotui.errors import InputError
from cryptotui.solver.compiling import listening
from cryptotui.ui.host import is_served
from cryptotui.ui.theme import fit_themes
from cryptotui.ui.themed_app import Compiling

# Python lets a busy thread hold the interpreter for 5 ms at a time, and a repaint must win it
# back many times. At that rate, keys would lag for as long as Numba is importing or compiling.
SWITCH_INTERVAL = 0.0005
SECONDS_TO_END = 5


def run(app: App[Any]) -> None:
    """Run `app` until it quits, with keys from the terminal even if the puzzle came by a pipe."""
    if not is_served():
        _find_terminal()
    sys.setswitchinterval(SWITCH_INTERVAL)
    fit_themes(app)
    with listening(lambda part: app.post_message(Compiling(part))):
        app.run(loop=_loop_for(app))
    if any(thread.daemon for thread in threading.enumerate()):
        # A thread may be inside the compiler, which cannot be interrupted, and which crashes
        # if the interpreter is torn down around it.
        atexit.register(_leave_at_once, app.return_code or 0)
    if app.return_code:
        sys.exit(app.return_code)


def _leave_at_once(status: int) -> None:
    with suppress(OSError):  # The terminal may have gone.
        sys.stdout.flush()
        sys.stderr.flush()
    os._exit(status)


def _loop_for(app: App[Any]) -> asyncio.AbstractEventLoop:
    """A loop on which a signal to end quits the app, so that it saves and restores the terminal."""
    loop = asyncio.new_event_loop()
    asyncio.set_event_loop(loop)
    if sys.platform != "win32":

        def end(number: int) -> None:
            signal.alarm(SECONDS_TO_END)  # Writing to a terminal that has gone may never return.
            app.exit(return_code=128 + number)

        for number in (signal.SIGTERM, signal.SIGHUP, signal.SIGINT):
            loop.add_signal_handler(number, end, number)
    return loop


def _find_terminal() -> None:
    if not sys.stdout.isatty():
        raise InputError("this command needs a terminal; `cryptotui solve` prints its result")
    if sys.stdin.isatty():
        return
    try:
        keyboard = os.open("CONIN$" if sys.platform == "win32" else "/dev/tty", os.O_RDWR)
    except OSError:
        raise InputError("there is no terminal to take keys from") from None
    os.dup2(keyboard, 0)
    os.close(keyboard)
