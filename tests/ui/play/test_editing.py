import re
from dataclasses import replace

import pytest
from rich.cells import cell_len
from textual import events

from cryptotui.formats.pack.pack import Entry, Pack
from cryptotui.formats.reader import read_pack, read_puzzle
from cryptotui.game.autosolve.solvers import Solvers
from cryptotui.game.rules.game import Outcome
from cryptotui.language.alphabet import Alphabet, Language
from cryptotui.language.model import load_model
from cryptotui.ui.play.rows import GAP, Rows
from tests.game.puzzles import BOAT, KETTLE, answered, bare, guess, reading, sample
from tests.tutor.boards import puzzle_of
from tests.ui.play.playing import burst, command, lines, playing, said, settle, shown

PORTER = "DKT RUMDTM NBVH, “FUI NKUISHP’D MIP; DKT DMBVP VNP’D KTMT.”"


def squeezed(widget):
    return [re.sub(r"[\s│]", "", line) for line in lines(widget)]


async def test_typing_fills_every_copy_in_the_text_and_the_grid_and_moves_the_meter():
    async with playing(bare(KETTLE)) as (pilot, play):
        assert play.view.meter.scores == [0]
        await pilot.press("t", "H", "e")
        assert any(line.startswith("THE_ETT_E") for line in squeezed(play.pane.board))
        assert squeezed(play.pane.grid)[1].replace("_", "") == "THE"
        assert "unused  A B C D F G I J" in lines(play.pane.grid)[-1]
        assert play.view.meter.scores == sorted(set(play.view.meter.scores))
        await pilot.press("backspace")
        assert reading(play.game).startswith("TH_ ")
        await pilot.press("ctrl+z", "ctrl+z", "ctrl+y", "alt+a")
        assert reading(play.game).startswith("THE _ETT_E")


@pytest.mark.parametrize(
    ("keys", "start"),
    [
        ("t h x backspace e", "THE _ETT_E"),
        ("t h ctrl+z end ctrl+k left a", "A__ __AA__"),
        ("t ctrl+l home x", "T__ "),
        ("slash 1 home x", "XHE _EXX_E"),
        ("ctrl+f K h e", "_HE _E___E"),
        ("ctrl+t x t f4 x escape h f1 escape e", "THE _ETT_E"),
        ("x colon s t a r t enter y t f2 escape h f7 down escape e", "THE _ETT_E"),
    ],
)
async def test_keys_that_arrive_in_one_burst_keep_their_order(keys, start):
    async with playing(bare(KETTLE)) as (pilot, _):
        await burst(pilot, *keys.split())
        assert pilot.app.screen is pilot.app.play
        assert reading(pilot.app.play.game).startswith(start)


async def test_a_clash_is_marked_by_a_glyph_in_both_places():
    async with playing(bare(KETTLE)) as (pilot, play):
        await pilot.press("t", "t")
        assert any(line.startswith("T!T!_") for line in squeezed(play.pane.board))
        assert squeezed(play.pane.grid)[1].count("T!") == 2
        assert "D and K both stand for T" in said(play)


async def test_the_mouse_picks_a_cell_or_a_column_and_the_grid_takes_letters():
    async with playing(bare(KETTLE)) as (pilot, play):
        board, grid = play.pane.board, play.pane.grid
        y, line = next((y, line) for y, line in enumerate(lines(board)) if "W" in line)
        await pilot.click(board, (line.index("W"), y))
        await pilot.press("k")
        await pilot.click(grid, (lines(grid)[2].index("S"), 2))
        await pilot.press("l", "e")
        assert reading(play.game).startswith("__E KE__LE")
        await pilot.press("up")
        assert board.has_focus


async def test_a_locked_letter_holds_against_typing_and_clearing():
    async with playing(bare(KETTLE)) as (pilot, play):
        await pilot.press("t", "h", "home", "ctrl+l", "x")
        assert "locked" in said(play)
        await pilot.press("ctrl+x")
        assert reading(play.game).startswith("T__ ")


async def test_skipping_tab_and_finding_a_symbol():
    async with playing(bare(KETTLE)) as (pilot, play):
        await pilot.press("ctrl+n", *"thek")
        assert play.pane.editor.cell == KETTLE[1].index("L")
        await pilot.press("tab")
        assert play.pane.editor.cell == KETTLE[1].index("ALWAYS")
        await pilot.press("ctrl+f", "m")
        assert play.pane.editor.cell == KETTLE[0].index("M")


async def test_one_key_enters_a_word_as_one_move():
    async with playing(bare(KETTLE)) as (pilot, play):
        await pilot.press("slash")
        assert "Words that fit DKT" in shown(pilot.app)
        await pilot.press("1")
        assert reading(play.game).startswith("THE _ETT_E")
        assert len(play.game.history) == 2


async def test_a_win_is_greeted_and_can_be_shared():
    async with playing(answered(KETTLE)) as (pilot, play):
        guess(play.game, KETTLE[0][1:].replace("D", " "), KETTLE[1][1:])
        await pilot.press("t", "x")
        assert play.game.outcome is Outcome.UNAIDED
        assert reading(play.game) == KETTLE[1]
        assert "★ Solved ★" in shown(pilot.app)
        await pilot.press("ctrl+s")
        assert "unaided" in pilot.app.clipboard


async def test_a_revealed_letter_updates_text_grid_unused_letters_and_meter_together():
    async with playing(answered(KETTLE)) as (pilot, play):
        await pilot.press("right", "e")
        before = play.view.meter.scores[-1]
        await command(pilot, "Reveal this letter")
        assert any(line.startswith("__E_E___E") for line in squeezed(play.pane.board))
        assert squeezed(play.pane.grid)[1].replace("_", "") == "E"
        assert " D F " in lines(play.pane.grid)[-1]
        assert play.view.meter.scores[-1] > before
        await pilot.press("ctrl+z")
        assert reading(play.game).startswith("_E_ ")


async def test_a_misprint_is_corrected_in_one_cell():
    async with playing(bare(KETTLE)) as (pilot, play):
        await pilot.press("t", "home", "asterisk", "s")
        assert any(line.startswith("S*____TT") for line in squeezed(play.pane.board))


@pytest.mark.parametrize("width", range(12, 41))
def test_words_keep_their_punctuation_at_every_width(width):
    template = read_puzzle(PORTER).ciphertext.template
    rows = Rows(template, (), width)
    texts = ["".join(template[cell] for cell in rows.cells(row)) for row in range(len(rows))]
    assert " ".join(texts) == template
    assert max(map(len, texts)) <= width


def test_a_word_longer_than_the_row_is_cut_and_groups_get_gaps():
    assert [len(Rows("A" * 7, (), 3).cells(row)) for row in range(3)] == [3, 3, 1]
    assert Rows("A" * 4, (2,), 9).cells(0) == [0, 1, GAP, 2, 3]


async def test_the_screen_survives_any_size_and_wraps_again():
    async with playing(read_puzzle(PORTER)) as (pilot, play):
        for size in ((1, 1), (30, 40), (80, 24)):
            await pilot.resize_terminal(*size)
            await pilot.press("down", "end")
            if size[0] >= 30:
                assert any("NKUISHP'D" in line for line in squeezed(play.pane.board))


async def test_a_long_text_scrolls_with_the_cursor():
    async with playing(read_puzzle(f"{BOAT[0]} " * 40 + "QVW")) as (pilot, play):
        await pilot.press("end")
        assert any(line.rstrip("▁▂▃▄▅▆▇").endswith("QVW") for line in squeezed(play.pane.board))


@pytest.mark.parametrize("name", ["emoji", "numbers_dash"])
async def test_wide_symbols_have_one_cell_each_under_their_guesses(name):
    async with playing(sample(name)) as (pilot, play):
        await pilot.press("right", "right", "right", "x")
        drawn, text = lines(play.pane.board), play.game.puzzle.ciphertext
        written = text.symbols[text.ids[text.ids >= 0][3]]
        y = next(y for y, line in enumerate(drawn) if "X" in line)
        above, below = drawn[y].partition("X"), drawn[y + 1].partition(written)
        assert cell_len(above[0] + "X") == cell_len(below[0] + written)
        assert {cell_len(line) for line in drawn} == {80}


async def test_plain_order_shows_the_keyword():
    async with playing(sample("aca_aristocrat")) as (pilot, play):
        await command(pilot, "Give up")
        await pilot.press("y", "ctrl+o")
        await pilot.pause()
        assert play.game.outcome is Outcome.GAVE_UP
        assert "Solved" not in shown(pilot.app)
        assert "plain order" in lines(play.pane.grid)[0]
        assert re.search("H?A?R?B?O?U", squeezed(play.pane.grid)[2])[0] == "HARBOU"


async def test_plain_order_does_not_outlast_its_puzzle():
    pack = read_pack(f"{KETTLE[0]}\n%\n{BOAT[0]}")
    async with playing(pack) as (pilot, play):
        await pilot.press("ctrl+o")
        assert "plain order" in lines(play.pane.grid)[0]
        await pilot.press("greater_than_sign")
        await settle(pilot)
        assert "cipher order" in lines(pilot.app.play.pane.grid)[0]
        assert re.search(r"\d", lines(pilot.app.play.pane.grid)[3])


async def test_a_letter_typed_on_itself_is_marked_where_the_puzzle_forbids_it():
    async with playing(replace(bare(KETTLE), no_self=True)) as (pilot, play):
        await pilot.press("d")
        assert "D!" in shown(pilot.app)
        assert "no letter stands for itself" in said(play)
    async with playing(bare(BOAT)) as (pilot, play):
        await pilot.press("b")
        assert "B!" not in shown(pilot.app)


@pytest.mark.parametrize("puzzles", [1, 2])
async def test_the_next_puzzle_is_offered_only_if_there_is_one(puzzles):
    async with playing(Pack([Entry("", "", lambda: answered(KETTLE))] * puzzles)) as (pilot, play):
        guess(play.game, *KETTLE)
        play.changed()
        await pilot.pause()
        assert "^s Share" in shown(pilot.app)
        assert ("> Next puzzle" in shown(pilot.app)) == (puzzles > 1)


async def test_the_words_leave_the_key_in_view_and_answer_to_arrows_and_clicks():
    async with playing(bare(KETTLE)) as (pilot, play):
        await pilot.press("slash")
        assert all(line in shown(pilot.app) for line in lines(play.pane.grid)[1:4])
        second = re.search(r"2 ([A-Z]{3}) [<>\d]", shown(pilot.app))[1]
        await pilot.press("right", "enter")
        assert reading(play.game).startswith(second)
        await pilot.press("ctrl+z", "home", "slash")
        await pilot.click(offset=(4, 21))
        assert reading(play.game).startswith("THE")


async def test_space_enters_an_enciphered_word_break():
    async with playing(sample("hamlet_27")) as (pilot, play):
        await pilot.press(*"enter", "space")
        assert reading(play.game).upper().startswith("ENTER ____ET ")
        assert play.view.meter.scores[-1] > play.view.meter.scores[-2]


async def test_case_digits_and_braces_are_kept():
    async with playing(sample("ctf_flag")) as (pilot, _):
        await command(pilot, "Give up")
        await pilot.press("y")
        await command(pilot, "Copy the reading")
        assert re.search(r"demoCTF\{.u13t_n1gh7_5h1f7_9c2e\}", pilot.app.clipboard)


async def test_tilde_enters_the_spanish_letter_on_any_keyboard():
    async with playing(read_puzzle("TS PVÑU RTYITÑU NITÑB GUP SB EUPDBÑB.")) as (pilot, play):
        await pilot.press(*"élni", "tilde", "o")
        assert reading(play.game).startswith("EL NIÑO")
        assert "Spanish" in shown(pilot.app)


async def test_a_model_of_another_alphabet_sets_the_letters():
    greek = Language("el", "Greek", Alphabet("ΑΒΓΔΕΖΗΘΙΚΛΜΝΞΟΠΡΣΤΥΦΧΨΩϘϜ"))
    solvers = Solvers(replace(load_model(), language=greek))
    async with playing(bare(KETTLE), solvers=solvers) as (pilot, play):
        await pilot.press("ά", "q", "tilde", "2")
        assert reading(play.game).startswith("ΑΒ_ ")
        assert "unused  Γ Δ" in shown(pilot.app)


async def test_a_pasted_word_is_typed_and_a_pasted_cryptogram_is_opened():
    async with playing(bare(KETTLE)) as (pilot, play):
        for text in ("the", "This is plain English, and was pasted by mistake."):
            pilot.app.post_message(events.Paste(text))
            await pilot.pause()
        assert reading(play.game).startswith("THE ")
        assert "not opened" in said(play)
        pilot.app.post_message(events.Paste(BOAT[0].replace(" BPH", "\rBPH")))
        await pilot.pause()
        assert len(reading(pilot.app.play.game)) == len(BOAT[0])


async def test_a_sentence_can_be_typed_with_its_spaces():
    async with playing(bare(KETTLE)) as (pilot, play):
        await pilot.press(*"the kettle al")
        assert reading(play.game).startswith("THE KETTLE AL_A")


async def test_an_arrow_passes_over_rows_that_have_no_symbol_and_no_others():
    word, digits = "COUNTERREVOLUTIONARIES", "1234567890123456789012"
    async with playing(puzzle_of(" ".join([word, digits, digits, word, word]))) as (pilot, play):
        await pilot.press("down")
        assert play.pane.editor.cell == 3 * (len(word) + 1)
