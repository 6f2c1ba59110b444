"""Film a real autosolve, and write it as an animated SVG: `python docs/make_picture.py`."""

import asyncio
import tempfile
import time
from collections import defaultdict
from collections.abc import Iterator
from html import escape
from itertools import groupby
from pathlib import Path

from rich.style import Style

from cryptotui.formats.reader import read_pack
from cryptotui.game.autosolve.solvers import Solvers
from cryptotui.game.progress.store import Store
from cryptotui.ui.app import CryptoApp
from cryptotui.ui.charts import BLOCKS
from cryptotui.ui.theme import DARK

PICTURE = Path(__file__).with_name("autosolve.svg")
PLAINTEXT = (
    "A CHAIN THAT NEVER STEPS DOWNHILL WILL SPEND ITS WHOLE LIFE "
    "ON TOP OF THE FIRST SMALL HILL THAT IT FINDS."
)
KEY = str.maketrans("ABCDEFGHIJKLMNOPQRSTUVWXYZ", "MVYRKTWQZEXBFDJAGIUCNPOHSL")
COLUMNS, LINES = 80, 24
WIDTH, HEIGHT = 10, 20
"""Of one cell, in pixels."""
FRAME_SECONDS = 0.125
BEFORE, AFTER = 1.0, 4.0
"""The seconds that are filmed on each side of the run."""
PLAIN = Style(color=DARK.foreground, bgcolor=DARK.background)
PAPER, INK = range(2)

Drawing = tuple[int, str]
"""A layer, and an element in it."""


def drawings(app: CryptoApp) -> Iterator[Drawing]:
    """The screen, in pieces small enough that most of them outlive a frame."""
    for line, strip in enumerate(app.screen._compositor.render_strips()):
        column, top = 0, line * HEIGHT
        for text, own, _ in strip:
            style = PLAIN + own
            ink, paper = (colour.get_truecolor().hex for colour in (style.color, style.bgcolor))
            if style.reverse:
                ink, paper = paper, ink
            if paper != DARK.background:
                yield PAPER, rectangle(column, top, len(text), HEIGHT, paper)
            for kind, run in groupby(text, lambda char: char if char in BLOCKS + "─━" else ""):
                word = "".join(run)
                if kind and kind in "─━":
                    thick = 1 if kind == "─" else 4
                    yield INK, rectangle(column, top + 9 - thick // 2, len(word), thick, ink)
                elif kind.strip():
                    tall = round(HEIGHT * BLOCKS.index(kind) / 8)
                    yield INK, rectangle(column, top + HEIGHT - tall, len(word), tall, ink)
                elif not kind:
                    places = " ".join(str((column + at) * WIDTH) for at in range(len(word)))
                    weight = ' class="b"' if style.bold else ""
                    where = f'x="{places}" y="{top + 15}"'
                    yield INK, f'<text {where} fill="{ink}"{weight}>{escape(word)}</text>'
                column += len(word)


def rectangle(column: int, top: int, cells: int, height: int, colour: str) -> str:
    left, width = column * WIDTH, cells * WIDTH
    return f'<path d="M{left} {top}h{width}v{height}h-{width}" fill="{colour}"/>'


async def film(folder: Path) -> list[set[Drawing]]:
    """The game is given the ciphertext alone."""
    app = CryptoApp(read_pack(PLAINTEXT.translate(KEY)), 0, Solvers(), Store(folder))
    frames: list[set[Drawing]] = []

    async def roll(seconds: float) -> None:
        for _ in range(round(seconds / FRAME_SECONDS)):
            began = time.monotonic()
            frames.append(set(drawings(app)))
            await asyncio.sleep(FRAME_SECONDS - (time.monotonic() - began))

    async with app.run_test(size=(COLUMNS, LINES)) as pilot:
        await pilot.pause()
        await app.workers.wait_for_complete()
        await roll(BEFORE)
        await pilot.press("exclamation_mark")
        while app.play.panel.running:
            await roll(FRAME_SECONDS)
        await roll(AFTER)
    return frames


def animation(frames: list[set[Drawing]]) -> str:
    """Each piece is written once, in a group with all that come and go at the same times."""
    groups = defaultdict(list)
    for drawing in sorted(set().union(*frames)):
        groups[drawing[0], tuple(drawing in frame for frame in frames)].append(drawing[1])
    width, height = (COLUMNS + 2) * WIDTH, (LINES + 1) * HEIGHT
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="-10 -10 {width} {height}" '
        f'width="{width}" font-size="16.6" '
        'font-family="DejaVu Sans Mono,Menlo,Consolas,monospace">',
        "<title>Autosolve deciphers a cryptogram</title><style>.b{font-weight:bold}</style>",
        f'<rect x="-10" y="-10" width="100%" height="100%" rx="8" fill="{DARK.background}"/>',
    ]
    for (_, shown), elements in sorted(groups.items()):
        turns = [at for at, now in enumerate(shown) if at == 0 or now != shown[at - 1]]
        values = ";".join(str(int(shown[at])) for at in turns)
        times = ";".join(f"{at / len(frames):.3g}" for at in turns)
        # A viewer that cannot animate shows the last frame.
        parts.append(
            f'<g opacity="{int(shown[-1])}"><animate attributeName="opacity" calcMode="discrete" '
            f'values="{values}" keyTimes="{times}" dur="{len(frames) * FRAME_SECONDS}s" '
            f'repeatCount="indefinite"/>{"".join(elements)}</g>'
        )
    return "\n".join([*parts, "</svg>\n"])


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as saves:
        PICTURE.write_text(animation(asyncio.run(film(Path(saves)))), encoding="utf-8")
    print(f"{PICTURE}: {PICTURE.stat().st_size // 1000} kB")
