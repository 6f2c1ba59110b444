"""A few pictures. `pytest --snapshot-update` accepts a change, once it has been looked at."""

import pytest

from cryptotui.ui.theme import DARK, LIGHT
from tests.game.puzzles import KETTLE, answered
from tests.ui.play.playing import game_app, settle


@pytest.mark.parametrize(
    ("theme", "size", "keys"),
    [(DARK, (80, 24), "thtk"), (LIGHT, (140, 40), ["t", "h", "e", "ctrl+k"])],
    ids=["clash", "wide"],
)
def test_look(snap_compare, monkeypatch, theme, size, keys):
    monkeypatch.delenv("NO_COLOR", raising=False)
    app = game_app(answered(KETTLE), theme=theme.name, show_timer=False, show_meter=False)
    assert snap_compare(app, press=keys, terminal_size=size, run_before=settle)
