from random import Random

import pytest

from cryptotui.formats.files import open_pack, shipped_folder
from cryptotui.game.rules.state import BLANK
from cryptotui.ui.play.stacks import Label, Spot, Stacks
from tests.ui.play.playing import lines, playing, said, settle, shown

PACK = open_pack(shipped_folder() / "homophones.txt")
LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"


@pytest.mark.parametrize(("size", "room", "depth"), [(30, 77, 2), (200, 77, 9), (1000, 20, 1)])
def test_each_symbol_is_drawn_once_under_its_letter_and_can_be_reached(size, room, depth):
    guesses = Random(size).choices([*LETTERS, *"EEEETT", *[BLANK] * 8], k=size)
    groups = {c: [s for s in range(size) if guesses[s] == c] for c in [*LETTERS, BLANK]}
    widths = [len(str(symbol)) + 1 for symbol in range(size)]
    stacks, found = Stacks(groups, widths, [w + 3 for w in widths], room, depth), []
    for line, items in enumerate(stacks.lines):
        headings = [h for h in stacks.lines[stacks.pinned(line)] if isinstance(h, Label)]
        for spot in (item for item in items if isinstance(item, Spot)):
            over = [heading for heading in headings if heading.left <= spot.left][-1]
            assert over.letter == (guesses[spot.symbol] or "?")
            assert spot.left + spot.width <= room
            assert stacks.symbol_at(spot.left, line) == spot.symbol
            found.append(spot.symbol)
    assert sorted(found) == list(range(size))
    assert [stacks.beside(symbol, 1, 0) for symbol in found] == [*found[1:], found[0]]


async def test_symbols_gather_under_their_letter_by_keyboard_and_mouse():
    puzzle = PACK[0]
    symbols, counts = puzzle.ciphertext.symbols, puzzle.ciphertext.counts
    first, second = (-counts).argsort(kind="stable")[:2].tolist()
    async with playing(puzzle) as (pilot, play):
        grid, height = play.pane.grid, play.pane.board.size.height
        await pilot.press("ctrl+k", "home", "e", "e")
        top, letters, *rows = lines(grid)
        at = letters.index("E")
        assert [row[at] for row in rows[:2]] == [symbols[first], symbols[second]]
        assert f"{len(symbols) - 2} unplaced" in top
        assert not play.game.state.clashes
        assert not said(play).strip()
        assert play.pane.board.size.height == height
        await pilot.press("backspace")
        assert play.game.state.entries == {first: "E"}
        await pilot.click(grid, offset=(at, 2))
        await pilot.press("t")
        assert play.game.state.entries == {first: "T"}
        assert play.pane.symbol == first
        await pilot.press("ctrl+o")
        assert "cipher order" in lines(grid)[0]
        await pilot.press("ctrl+o", "up")
        assert play.focused is play.pane.board


@pytest.mark.parametrize(("number", "wanted"), [(8, "a"), (8, "A"), (7, "3"), (7, "31")])
async def test_a_symbol_is_found_by_its_case_and_all_its_digits(number, wanted):
    async with playing(PACK[number]) as (pilot, play):
        await pilot.press("ctrl+f", *wanted, *["enter"] * (wanted == "3"))
        assert pilot.app.screen is play
        assert PACK[number].ciphertext.symbols[play.pane.symbol] == wanted


async def test_autosolve_shows_the_odds_and_wins():
    async with playing(PACK[6]) as (pilot, play):
        await pilot.press("!")
        await settle(pilot)
        await pilot.press("right")
        assert "Odds for cipher" in shown(pilot.app)
        assert "comes up, at" in said(play)
        assert "unplaced" not in lines(play.pane.grid)[0]
        await pilot.press("enter")
        await settle(pilot)
        assert play.coach.solved
