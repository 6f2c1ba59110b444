import pytest

from cryptotui.formats.options import DEFAULTS
from cryptotui.formats.reader import read_pack
from tests.solver.ciphers import STORY
from tests.solver.classical import vigenere
from tests.ui.play.playing import playing, said


@pytest.mark.parametrize("autosolve", [False, True])
async def test_the_game_names_another_cipher_and_gives_no_letters(autosolve):
    pack = read_pack(vigenere(STORY, "RIVER"), DEFAULTS)
    async with playing(pack, autosolve=autosolve) as (pilot, play):
        for key in "?", "?", "?", "!":
            assert "Vigenère" in said(play)
            assert "cryptotui solve" in said(play)
            await pilot.press(key)
        assert not play.panel.running
        assert not any(play.game.state.guesses)
