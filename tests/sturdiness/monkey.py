"""A monkey at the terminal: seeded keys, clicks, pastes and resizes, on every screen.

    python -m tests.sturdiness.monkey --events 100000 --seed 0

Events come in bursts, as from a fast typist or a slow link, and the first burst comes before the
first frame. A sitting fails if the app or a thread raises, if it stops answering, or if the
saved game or round is not the one on the screen. A seed fixes the monkey's choices,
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

from cryptotui.formats.files import open_pack, shipped_packs
from cryptotui.game.autosolve.solvers import Solvers
from cryptotui.game.contest.history import History
from cryptotui.game.imports.keeping import Import, Imports
from cryptotui.game.progress.store import Store
from cryptotui.game.rules.game import Game
from cryptotui.ui.app import CryptoApp
from cryptotui.ui.contest.screen import RoundScreen
from cryptotui.ui.library.importing import file_named
from tests.sturdiness.errands import ERRANDS, write_files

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

    def __init__(self, app, rng, folder):
        self.app, self.rng, self.folder = app, rng, folder
        self.sent, self.done = Counter(), Counter()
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
            self.drop_a_file: 0.3,
            self.look_away: 1,
            self.type_answer: 0.2,
        }
        if self.place() == "Palette" and self.rng.random() < 0.4:
            self.press("escape")  # It takes every key for text, and would hold the monkey for long.
        length = self.rng.choice([1, 1, 2, 4, 10])
        for gesture in self.rng.choices(list(gestures), list(gestures.values()), k=length):
            gesture()

    def press(self, *keys):
        for key in keys:
            self.send(events.Key(key, key_to_character(key.removeprefix("alt+"))))

    async def walk(self, *keys):
        """Press each key once the one before it has been handled."""
        for key in keys:
            await answered(self.app)
            if not ended(self.app):
                self.press(key)
        await answered(self.app)

    async def go_back(self):
        """To the puzzle, taking a break from any round on the way."""
        for _ in range(6):
            if ended(self.app) or self.place().endswith(("PlayScreen", "card")):
                break
            await self.walk("escape", *"b" * (self.place() == "RoundScreen"))

    def place(self):
        app, play = self.app, self.app.play
        if self.early or not app.screen_stack:
            return "start-up"
        if app.screen is not play:
            return type(app.screen).__name__
        family = "homophonic " * (play.game.puzzle.family.name == "homophonic")
        if play.panel.running:
            return f"{family}autosolve"
        return family + ("card" if play.view.card.display else "PlayScreen")

    def bound_keys(self):
        return self.app.screen.active_bindings.keys() if self.app.screen_stack else set()

    def send(self, event):
        self.sent[self.place()] += 1
        event.set_sender(self.app)
        self.app.post_message(event)

    def press_bound_key(self):
        key = self.rng.choice(sorted(self.bound_keys() - QUIT - {*DOORS}) or KEYS)
        self.press(*[key] * self.rng.choice([1, 1, 1, 1, 2, 5]))

    def press_any_key(self):
        self.press(self.rng.choice(KEYS))

    def type_letter(self):
        self.press(self.rng.choice(string.ascii_letters))

    def type_answer(self):
        in_round = self.place() == "RoundScreen"
        puzzle = self.app.screen.round.question if in_round else self.app.play.game.puzzle
        if puzzle.answer:
            reading = puzzle.ciphertext.read(puzzle.answer.letters)
            self.press("home", *filter(str.isalpha, reading[:200]))

    async def run_a_command(self):
        """Wait for the palette's list, as hastier gestures do not, and take anything but Quit."""
        await self.walk("ctrl+p")
        for found in self.app.screen.query("Palette Options") if self.app.screen_stack else ():
            wanted = [
                n for n, option in enumerate(found.options) if "Quit" not in str(option.prompt)
            ]
            found.highlighted = self.rng.choice(wanted or [None])
        await self.walk("enter", "y")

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

    def drop_a_file(self):
        self.send(events.Paste(str(self.rng.choice(sorted(self.folder.iterdir())))))

    def own_file(self, text):
        """Random keys can spell a path, and only the monkey's own files are its to open."""
        path = file_named(text)
        return path if path and path.parent == self.folder else None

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
    for pump in (lambda: app, lambda: app.screen if app.screen_stack else app, lambda: app):
        done, asked = asyncio.Event(), pump()
        asked.call_later(done.set)
        async with asyncio.timeout(PATIENCE):
            # A screen that closes drops its messages.
            while (app.unhandled or (not done.is_set() and asked.is_running)) and not ended(app):
                await asyncio.sleep(0.001)


async def sitting(seed, count, folder, visits=()):
    """Start the game, send about `count` events, and quit. Returns the monkey, with its counts.

    Each of the `visits`, a door or an errand, is made in turn, so that even a short sitting sees
    those places. Files to import are written in `folder`.
    """
    folder.mkdir(exist_ok=True)
    write_files(folder)
    rng = Random(seed)
    pack = open_pack(rng.choice(rng.choice([shipped_packs(), SAMPLES])))
    solvers = Solvers(classic=rng.random() < 0.2, seed=seed)
    app = CryptoApp(pack, rng.randrange(len(pack)), solvers, Store(), rng.random() < 0.3)
    monkey, raised = Monkey(app, rng, folder), []
    starting = asyncio.create_task(_pester_while_starting(monkey))
    with (
        patch.object(threading, "excepthook", lambda failure: raised.append(failure.exc_value)),
        patch("cryptotui.ui.library.importing.file_named", monkey.own_file),
        _counting(Store, "delete", monkey.done),
        _counting(Import, "remove", monkey.done),
        _counting(Imports, "keep_texts", monkey.done),
        _counting(Game, "play", monkey.done, lambda _, move: f"{move.kind} move"),
    ):
        async with app.run_test(size=rng.choice(SIZES), tooltips=True, notifications=True):
            await starting
            for visit in [None, *visits]:
                if isinstance(visit, str):
                    await monkey.go_back()
                    await monkey.walk(visit)
                elif visit and not ended(app):
                    await visit(monkey)
                    await answered(app)
                enough = monkey.sent.total() + count / (len(visits) + 1)
                while monkey.sent.total() < enough and not ended(app):
                    if rng.random() < 0.03:
                        await monkey.run_a_command()
                    monkey.burst()
                    await answered(app)
                    assert ended(app) or app.screen_stack[1:2] == [app.play], "the puzzle is astray"
                    # Now and then, let timers and the solver get somewhere.
                    await asyncio.sleep(0.03 if rng.random() < 0.05 else 0)
            rounds = [screen.round for screen in app.screen_stack if type(screen) is RoundScreen]
            monkey.press(rng.choice(sorted(QUIT)))
            # A real run gets through its queue before it takes down the screens. So must this.
            async with asyncio.timeout(PATIENCE):
                while not app._closed:
                    await asyncio.sleep(0.001)
    assert not raised, raised
    assert (app.return_code, app.store.problem) == (0, None)
    with closing(Store()) as store:
        if not app.store.was_deleted(app.play.game):
            assert _moves(store.open(app.play.game.puzzle)) == _moves(app.play.game)
        history = History(store.database)
        saved = [_moves(*history.open(past).games) for past in history.rounds()]
        assert all(_moves(*round_.games) in saved for round_ in rounds)
    return monkey


def _moves(*games):
    return [game.save().moves for game in games]


def _counting(owner, name, counts, label=None):
    """Count the calls of a method, to know that the monkey got so far."""
    method = getattr(owner, name)

    def counted(*arguments):
        counts[label(*arguments) if label else f"{owner.__name__}.{name}"] += 1
        return method(*arguments)

    return patch.object(owner, name, counted)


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
    sent, done, seed, failed = Counter(), Counter(), arguments.seed, []
    while sent.total() < arguments.events and len(failed) < 20:
        signal.alarm(3 * PATIENCE)
        with tempfile.TemporaryDirectory() as folder:
            os.environ["CRYPTOTUI_DATA"] = folder
            try:
                visits = Random(seed).choices(ERRANDS, k=seed % 6)
                monkey = asyncio.run(sitting(seed, EVENTS_A_SITTING, Path(folder, "own"), visits))
                sent, done = sent + monkey.sent, done + monkey.done
            except Exception:
                failed.append(seed)
                print(f"Seed {seed} failed.\n{traceback.format_exc()}", flush=True)
        seed += 1
    print(f"{sent.total():,} events in {seed - arguments.seed - len(failed)} sound sittings")
    for counts in sent, done:
        print(*(f"{count:8,} {what}" for what, count in counts.most_common()), "", sep="\n")
    print(f"Failed seeds: {failed or 'none'}", flush=True)
    # As in the game itself, a thread may still be inside the compiler.
    os._exit(bool(failed))


if __name__ == "__main__":
    main()
