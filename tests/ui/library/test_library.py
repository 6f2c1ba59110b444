from contextlib import asynccontextmanager
from datetime import date
from pathlib import Path

from textual import events
from textual.app import App
from textual.widgets import TextArea

from cryptotui.formats.files import DAILY, open_pack
from cryptotui.formats.pack.pack import Entry, Pack
from cryptotui.formats.pack.write import write_pack
from cryptotui.formats.reader import read_pack
from cryptotui.game.rules.game import Outcome
from cryptotui.game.rules.state import Kind, Move
from cryptotui.ui.library.paste import MOST_CHARACTERS
from cryptotui.ui.library.screen import LibraryScreen
from tests.game.progress.players import CIPHER, fill, finish, kettle, store_on

FORMATS = Path(__file__).parents[2] / "data" / "formats"
TODAY = date(2027, 3, 10)


class Library:
    """The screen, and what it was dismissed with."""

    def __init__(self, pilot):
        self.pilot, self.press, self.chosen = pilot, pilot.press, []

    @property
    def lines(self):
        return [strip.text for strip in self.pilot.app.screen._compositor.render_strips()]

    def line_with(self, text):
        return next(line for line in self.lines if text in line)

    async def click(self, text):
        line = self.line_with(text)
        await self.pilot.click(offset=(line.index(text), self.lines.index(line)))
        await self.pilot.pause()

    async def paste(self, text):
        self.pilot.app.post_message(events.Paste(text))
        await self.pilot.pause()
        await self.pilot.pause()


@asynccontextmanager
async def library(store, pack=None, index=0):
    if pack is None:
        pack = open_pack(DAILY)
        index = pack.index_for(TODAY)
    async with App().run_test() as pilot:
        opened = Library(pilot)
        await pilot.app.push_screen(LibraryScreen(store, pack, index), opened.chosen.append)
        await pilot.pause()
        yield opened


async def test_the_calendar_marks_past_days_and_opens_them():
    store, daily = store_on(TODAY), open_pack(DAILY)
    finish(store, daily[daily.index_for(date(2027, 3, 8))], Outcome.HINTED)
    fill(store, store.open(daily[daily.index_for(date(2027, 3, 9))]), range(5))
    async with library(store) as shown:
        assert shown.line_with("8 ☆").split("8 ☆")[1].split()[:4] == ["9", "◐", "10", "·"]
        assert shown.lines[-1].rstrip().endswith("esc Back  f1 Help  ^q Quit")
        await shown.press("left")
        assert shown.lines[-1].rstrip().endswith("del Delete  f1 Help  ^q Quit")
        await shown.press("down", "right", "pagedown")
        assert shown.line_with("Today")
        await shown.press("pageup", "left", "enter")
    assert shown.chosen[0][1] == daily.index_for(date(2027, 2, 9))


async def test_one_click_looks_and_a_second_plays():
    async with library(store_on(TODAY)) as shown:
        await shown.click("◀")
        await shown.click("17 ·")
        assert shown.line_with("Wednesday 17 February")
        assert not shown.chosen
        await shown.click("17 ·")
    pack, index = shown.chosen[0]
    assert index == pack.index_for(date(2027, 2, 17))


async def test_a_puzzle_that_was_left_half_done_is_marked():
    issue, store = open_pack(FORMATS / "aca_issue.txt"), store_on(TODAY)
    game = store.open(issue[0])
    game.play(Move.of(Kind.GUESS, dict(enumerate("ETAON"))))
    store.save(game)
    store.open(issue[1])
    async with library(store_on(TODAY), issue, 1) as shown:
        assert "%" in shown.line_with(" 1 ◐")
        assert shown.line_with(" 2 ·")
        await shown.press("up", "enter")
    assert shown.chosen == [(issue, 0)]


async def test_a_saved_game_opens_without_its_file():
    store = store_on(TODAY)
    game = fill(store, store.open(kettle(title="[/] [bold]Kettle")), range(5))
    async with library(store) as shown:
        await shown.click("Unfinished")
        assert shown.line_with("◐ [/] [bold]Kettle")
        await shown.press("enter")
    pack, index = shown.chosen[0]
    assert store.open(pack[index]).save() == game.save()


async def test_only_the_puzzles_in_view_are_read():
    read, puzzle = [], kettle()
    entries = [Entry(f"No. {n}", "", lambda n=n: read.append(n) or puzzle) for n in range(10_000)]
    async with library(store_on(TODAY), Pack(entries, "Big"), 5000) as shown:
        assert shown.line_with("5001 · No. 5000")
        await shown.press("end", "enter")
    assert shown.chosen[0][1] == 9999
    assert len(read) < 100


async def test_a_broken_puzzle_says_why_and_harms_no_other():
    pack = read_pack(write_pack([kettle()]) + "\n== Broken\nclue: X=E\n")
    async with library(store_on(TODAY), pack, 0) as shown:
        await shown.press("down", "enter")
        assert shown.line_with("Cannot open this")
        assert shown.line_with("has no ciphertext")
        await shown.press("up", "enter")
    assert shown.chosen == [(pack, 0)]


async def test_a_paste_anywhere_becomes_a_puzzle():
    async with library(store_on(TODAY)) as shown:
        await shown.paste(f"\x1b[31m{CIPHER}\x1b[0m\r\rToday's Clue: D equals T")
        assert "\x1b" not in shown.pilot.app.screen.query_one(TextArea).text
        await shown.click("Start this puzzle")
    pack, index = shown.chosen[0]
    assert pack[index].ciphertext.symbols == kettle().ciphertext.symbols
    assert list(pack[index].clues.values()) == ["T"]


async def test_a_bad_paste_is_explained_and_kept():
    async with library(store_on(TODAY)) as shown:
        await shown.paste("...")
        await shown.press("ctrl+s")
        assert shown.line_with("Cannot open this")
        await shown.paste("X" * MOST_CHARACTERS)
        assert shown.line_with("A paste can have")
        assert shown.pilot.app.screen.query_one(TextArea).text == "..."
        await shown.press("escape")
    assert shown.chosen == [None]


async def test_a_chapter_that_is_shut_says_what_opens_it():
    async with library(store_on(TODAY), open_pack("puzzles/story.txt")) as shown:
        await shown.press("down")
        assert shown.line_with("This chapter opens when you have")
        assert not any("In the loaf" in line for line in shown.lines)


async def test_the_column_that_the_arrows_move_in_stands_out():
    async with library(store_on(TODAY)) as shown:
        await shown.click("Endless play")
        screen, row = shown.pilot.app.screen, shown.line_with("Plain")
        kind, difficulty = (
            screen.get_style_at(row.index(word), shown.lines.index(row)).bgcolor
            for word in ("Plain", "Any")
        )
        assert kind != difficulty
