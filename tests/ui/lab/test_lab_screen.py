import asyncio
from contextlib import asynccontextmanager
from dataclasses import replace
from pathlib import Path

import pytest

from cryptotui.formats.files import open_pack
from cryptotui.language.transitions.matrix import load_matrix
from cryptotui.ui.lab import HAMLET
from cryptotui.ui.lab.app import LabApp
from cryptotui.ui.lab.screen import LabScreen

FORMATS = Path(__file__).parents[2] / "data/formats"


async def settled(pilot):
    await pilot.pause()
    while any(not worker.is_finished for worker in pilot.app.workers):
        await asyncio.gather(*(w.wait() for w in pilot.app.workers), return_exceptions=True)
    await pilot.pause()


@asynccontextmanager
async def lab(puzzle=None, size=(80, 24), references=()):
    screen = LabScreen(puzzle, references)
    async with LabApp(screen, "cryptotui-dark").run_test(size=size) as pilot:
        await pilot.pause()
        await settled(pilot)
        yield pilot, screen


async def shown(pilot):
    await settled(pilot)
    return "\n".join(strip.text for strip in pilot.app.screen._compositor.render_strips())


async def test_each_step_shows_its_arithmetic_and_its_verdict():
    async with lab() as (pilot, screen):
        assert "Hamlet" in await shown(pilot)
        for key, verdict in (("d", "ACCEPTED, downhill"), ("right", "REJECTED")):
            await pilot.press(key)
            (move,) = screen.scene.experiment.track.moves(1)
            text, proposal = await shown(pilot), move.proposal
            assert verdict in text
            assert f"Proposal {proposal.step}" in text
            assert " ↔ ".join(move.letters) in text
            assert f"Δ = {proposal.change:+.2f}" in text
            assert "min(1, exp(Δ / 1))" in text
            assert f"{proposal.draw:.4f} {'<' if proposal.accepted else '>'}" in text


async def test_it_runs_at_the_temperature_that_is_set_and_pauses():
    async with lab() as (pilot, screen):
        track = screen.scene.experiment.track
        await pilot.press("plus", "plus", "space", "up")
        while not track.moves(1) or track.moves(1)[0].proposal.temperature == 1:
            await pilot.pause()
        await pilot.press("space")
        made = track.chain.proposals
        text = await shown(pilot)
        assert "paused 1,000/s  T 1.25" in text
        assert f"Proposal {made:,} " in text
        await pilot.press("r")
        assert "starts from a random" in await shown(pilot)


async def test_chains_show_now_and_best_and_never_claim_a_solution():
    async with lab(open_pack(FORMATS / "aca_patristocrat.txt")[0]) as (pilot, screen):
        experiment = screen.scene.experiment
        experiment.advance(5000, 1.0)
        await pilot.press("2", "c")
        text = await shown(pilot)
        for track in experiment.tracks:
            assert (
                f"{track.chain.log_likelihood:7.1f} {track.chain.best_log_likelihood:7.1f}" in text
            )
        assert "▸2" in text
        assert f"{experiment.agreeing} of 6 found the best key so far, which may still" in text


async def test_the_engines_are_compared_under_each_book():
    async with lab() as (pilot, screen):
        await pilot.press("4")
        text = await shown(pilot)
        assert "ENTER HAMLET HAM TO BE OR NOT TO BE" in text
        assert "confidence >99%" in text
        assert "and -462.5. They prefer the classic reading" in text
        before = screen.scene.results["classic"].log_likelihood
        await pilot.press("b")
        assert "Alice in Wonderland" in await shown(pilot)
        assert screen.scene.results["classic"].log_likelihood != before
        await pilot.press("1")
        assert "goes on under this book" in await shown(pilot)


async def test_with_one_book_the_chains_keep_their_past():
    async with lab(references=[load_matrix()]) as (pilot, _):
        await pilot.press("right", "b")
        assert "Proposal 1 " in await shown(pilot)


async def test_without_colour_the_rare_pairs_are_seen_to_drain(monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")
    async with lab() as (pilot, screen):
        await pilot.press("3")
        before = (await shown(pilot)).count("×")
        screen.scene.experiment.advance(20_000, 1.0)
        await pilot.press("right")
        assert (await shown(pilot)).count("×") < before / 4


async def test_a_large_terminal_shows_everything_and_any_size_survives():
    async with lab(size=(140, 40)) as (pilot, _):
        await pilot.press("a")
        text = await shown(pilot)
        for title in ("Newest first", "by proposal", "rare pairs", "Chains", "Two engines"):
            assert title in text
        for size in ((24, 9), (3, 3)):
            await pilot.resize_terminal(*size)
            await pilot.press("0", "2", "3", "4", "1", "z", "right")
        await pilot.resize_terminal(80, 24)
        assert "Proposal" in await shown(pilot)


@pytest.mark.parametrize("name", ["note_all_symbols", "ctf_flag"])
async def test_other_kinds_of_puzzle_open_and_their_text_is_not_markup(name):
    puzzle = replace(open_pack(FORMATS / f"{name}.txt")[0], title="[/] [b]")
    async with lab(puzzle, size=(140, 40)) as (pilot, _):
        await pilot.press("a", "right")
        assert "[/] [b], as chain 1 reads it" in await shown(pilot)


async def test_a_puzzle_that_no_key_fits_is_explained():
    async with lab(replace(open_pack(HAMLET)[0], cribs=("ZZZ",))) as (pilot, _):
        await pilot.press("space", "right", "r", "b", "2")
        assert "fits nowhere" in await shown(pilot)


async def test_escape_closes_the_help_and_then_the_lab():
    async with lab() as (pilot, _):
        await pilot.press("question_mark")
        assert "A small book" in await shown(pilot)
        await pilot.press("escape")
        assert pilot.app.return_code is None
        await pilot.press("escape")
    assert pilot.app.return_code == 0
