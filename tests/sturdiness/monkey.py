"""A monkey at the terminal: seeded keys, clicks, pastes and resizes, on every screen.

    python -m tests.sturdiness.monkey --events 100000 --seed 0

Events come in bursts, as from a fast typist or a slow link, and the first burst comes before the
first frame. A sitting fails if the app or a thread raises, if it stops answering, or if the
saved game is not the one on the screen. A seed fixes the monkey's choices,
though not how they interleave with timers and the solver.
"""

import argparse
import asyncio
import os
import signal
import string
import tempfile
import threading
import traceback
from collections import Counter
from contextlib import closing
from pathlib import Path
from random import Random
from unittest.mock import patch

from textual import events
from textual.geometry import Size
from textual.keys import key_to_character
from textual.widgets import OptionList

from cryptotui.formats.files import open_pack, shipped_packs
from cryptotui.game.autosolve.solvers import Solvers
from cryptotui.game.progress.store import Store
from cryptotui.ui.app import CryptoApp

FORMATS = Path(__file__).parents[1] / "data" / "formats"
SAMPLES = [path for path in sorted(FORMATS.glob("*.txt")) if "fortune_plain" not in path.name]
PATIENCE = 60
"""Seconds without an answer that count as a hang, on however busy a machine."""
EVENTS_A_SITTING = 500

DOORS = ["f1", "f2", "f3", "f5", "ctrl+p", "slash", "number_sign", "exclamation_mark", "ctrl+r"]
DOORS += ["f7", "f8", "f9", "plus"]
"""Keys that lead from the puzzle to another screen, or to autosolve."""
QUIT = {"ctrl+q", "ctrl+c"}
KEYS = [
    *("up", "down", "left", "right", "pageup", "pagedown", "home", "end", "tab", "shift+tab"),
    *("enter", "escape", "space", "backspace", "delete", "insert", "alt+a", "shift+left"),
    *"ñÑßéЖ語0129",
    *("left_parenthesis", "right_parenthesis", "vertical_line", "at", "comma", "ctrl+k", "ctrl+o"),
    *("left_square_bracket", "backslash", "apostrophe", "full_stop", "f7", "f12"),
    *(f"ctrl+{letter}" for letter in "adeguvw"),
]
PASTES = [
    *("", " ", "\r\r", "the", "straße", "X", "X Y", "[/]", "[@click=app.quit]QVW[/] [b", "\\"),
    *("\x1b[2J\x1b]0;title\x07\x00", "👩‍👩‍👧 e\u0301\u202e\ud83d", "1 2 3", "?!", "QVW ZXC " * 400),
    *("This is plain English, pasted by mistake.", "cryptotui pack 1\r== Broken\rclue: ?"),
    "TS PVÑU RTYITÑU NITÑB GUP SB EUPDBÑB.",
    "[bold]Title [/]\r\rDKT WTDDST BSCBFN [/] ZUVSN CKTP FUI STBLT DKT MUUE.\r\rClue: D = T",
]
SIZES = [(80, 24), (80, 24), (140, 40), (60, 18), (40, 12), (250, 70), (20, 5), (3, 50), (1, 1)]


class Monkey:
    """Makes events for whatever is on the screen, and counts them by where they went."""

    def __init__(self, app, rng):
        self.app, self.rng = app, rng
        self.sent = Counter()
        self.early = True

    def burst(self):
        """Send a few gestures, without waiting for any of them to be handled."""
        gestures = {
            self.press_bound_key: 30,
            self.press_any_key: 18,
            self.type_letter: 16,
            self.click: 14,
            self.scroll: 3,
            self.change_screen: 5,
            self.use_palette: 1,
            self.resize: 2,
            self.paste: 1,
            self.look_away: 1,
            self.type_answer: 0.2,
        }
        length = self.rng.choice([1, 1, 2, 4, 10])
        for gesture in self.rng.choices(list(gestures), list(gestures.values()), k=length):
            gesture()

    def press(self, *keys):
        for key in keys:
            self.send(events.Key(key, key_to_character(key.removeprefix("alt+"))))

    def send(self, event):
        place = "start-up" if self.early else type(self.app.screen).__name__
        if place == "PlayScreen" and self.app.play.panel.running:
            place = "autosolve"
        self.sent[place] += 1
        event.set_sender(self.app)
        self.app.post_message(event)

    def press_bound_key(self):
        bound = self.app.screen.active_bindings.keys() if self.app.screen_stack else set()
        key = self.rng.choice(sorted(bound - QUIT - {*DOORS}) or KEYS)
        self.press(*[key] * self.rng.choice([1, 1, 1, 1, 2, 5]))

    def press_any_key(self):
        self.press(self.rng.choice(KEYS))

    def type_letter(self):
        self.press(self.rng.choice(string.ascii_letters))

    def type_answer(self):
        puzzle = self.app.play.game.puzzle
        if puzzle.answer:
            reading = puzzle.ciphertext.read(puzzle.answer.letters)
            self.press("home", *filter(str.isalpha, reading[:100]))

    async def run_a_command(self):
        """Wait for the palette's list, as hastier gestures do not, and take anything but Quit."""
        self.press("ctrl+p")
        await answered(self.app)
        await asyncio.sleep(0.05)
        for found in self.app.screen.query(OptionList):
            wanted = [
                n for n, option in enumerate(found.options) if "Quit" not in str(option.prompt)
            ]
            found.highlighted = self.rng.choice(wanted or [None])
        for key in ("enter", "y"):
            self.press(key)
            await answered(self.app)
            await asyncio.sleep(0.02)

    def change_screen(self):
        self.press(*self.rng.choice([["escape"], [], []]), self.rng.choice(DOORS))

    def use_palette(self):
        self.press("ctrl+p", *self.rng.choice(["", "give", "start", "reveal", "classic", "theme"]))

    def click(self):
        place, button = self._somewhere(), self.rng.choice([1, 1, 1, 3])
        for _ in range(self.rng.choice([1, 1, 2])):
            self._mouse(events.MouseDown, place, button)
            if self.rng.random() < 0.15:
                place = self._somewhere()
                self._mouse(events.MouseMove, place, button)
            self._mouse(events.MouseUp, place, button)

    def scroll(self):
        kind = self.rng.choice([events.MouseScrollUp, events.MouseScrollDown, events.MouseMove])
        self._mouse(kind, self._somewhere(), 0)

    def resize(self):
        odd = self.rng.randint(1, 160), self.rng.randint(1, 50)
        size = Size(*self.rng.choice([*SIZES, odd, odd, odd]))
        self.send(events.Resize(size, size))

    def paste(self):
        sample = self.rng.choice(SAMPLES).read_text(encoding="utf-8").replace("\n", "\r")
        part = sample[: self.rng.randrange(len(sample))]
        self.send(events.Paste(self.rng.choice([sample, part, *self.rng.sample(PASTES, 2)])))

    def look_away(self):
        self.send(self.rng.choice([events.AppBlur, events.AppFocus])())

    def _somewhere(self):
        return tuple(self.rng.randrange(max(1, extent)) for extent in self.app.size)

    def _mouse(self, kind, place, button):
        self.send(kind(None, *place, 0, 0, button, False, False, False))


def ended(app):
    return app._exit or app.return_code is not None


async def answered(app):
    """Wait until the app, and the screen that is then on top, have got through their messages."""
    for pump in (lambda: app, lambda: app.screen, lambda: app):
        done, asked = asyncio.Event(), pump()
        asked.call_later(done.set)
        async with asyncio.timeout(PATIENCE):
            # A screen that closes drops its messages.
            while not done.is_set() and asked.is_running and not ended(app):
                await asyncio.sleep(0.001)


async def sitting(seed, count, doors=()):
    """Start the game, send about `count` events, and quit. Returns the counts of events sent.

    Each of the `doors` is opened in turn, so that even a short sitting sees those screens.
    """
    rng = Random(seed)
    pack = open_pack(rng.choice(rng.choice([shipped_packs(), SAMPLES])))
    solvers = Solvers(classic=rng.random() < 0.2, seed=seed)
    app = CryptoApp(pack, rng.randrange(len(pack)), solvers, Store(), rng.random() < 0.3)
    monkey, raised = Monkey(app, rng), []
    starting = asyncio.create_task(_pester_while_starting(monkey))
    with patch.object(threading, "excepthook", lambda failure: raised.append(failure.exc_value)):
        async with app.run_test(size=rng.choice(SIZES), tooltips=True, notifications=True):
            await starting
            for turn, door in enumerate([None, *doors], 1):
                for key in ["escape", "escape", "escape", door] if door else []:
                    monkey.press(key)
                    await answered(app)
                while monkey.sent.total() < count * turn / (len(doors) + 1) and not ended(app):
                    if rng.random() < 0.03:
                        await monkey.run_a_command()
                    monkey.burst()
                    await answered(app)
                    assert ended(app) or app.screen_stack[1:2] == [app.play], "the puzzle is astray"
                    # Now and then, let timers and the solver get somewhere.
                    await asyncio.sleep(0.03 if rng.random() < 0.05 else 0)
            monkey.press(rng.choice(sorted(QUIT)))
            # A real run gets through its queue before it takes down the screens. So must this.
            async with asyncio.timeout(PATIENCE):
                while not app._closed:
                    await asyncio.sleep(0.001)
    assert not raised, raised
    assert (app.return_code, app.store.problem) == (0, None)
    with closing(Store()) as store:
        assert store.open(app.play.game.puzzle).save().moves == app.play.game.save().moves
    return monkey.sent


async def _pester_while_starting(monkey):
    """A terminal sends input from the moment that the app has a driver."""
    while monkey.app._driver is None:
        await asyncio.sleep(0)
    for _ in range(4):
        monkey.burst()
        for _ in range(monkey.rng.randrange(30)):
            await asyncio.sleep(0)
    monkey.early = False


def _interrupt(_signal, frame):
    """A loop that never yields defeats asyncio's own timeouts."""
    print("Still at work here:", *traceback.format_stack(frame), sep="\n", flush=True)
    signal.alarm(PATIENCE)
    raise TimeoutError("the sitting hangs")


def main():
    parser = argparse.ArgumentParser(description="Try to break the game.")
    parser.add_argument("--events", type=int, default=100_000)
    parser.add_argument("--seed", type=int, default=0, help="of the first sitting")
    arguments = parser.parse_args()
    signal.signal(signal.SIGALRM, _interrupt)
    sent, seed, failed = Counter(), arguments.seed, []
    while sent.total() < arguments.events and len(failed) < 20:
        signal.alarm(PATIENCE)
        with tempfile.TemporaryDirectory() as folder:
            os.environ["CRYPTOTUI_DATA"] = folder
            try:
                sent += asyncio.run(sitting(seed, EVENTS_A_SITTING))
            except Exception:
                failed.append(seed)
                print(f"Seed {seed} failed.\n{traceback.format_exc()}", flush=True)
        seed += 1
    print(f"{sent.total():,} events in {seed - arguments.seed - len(failed)} sound sittings")
    print(*(f"{count:8,} {place}" for place, count in sent.most_common()), sep="\n")
    print(f"Failed seeds: {failed or 'none'}", flush=True)
    # As in the game itself, a thread may still be inside the compiler.
    os._exit(bool(failed))


if __name__ == "__main__":
    main()
