import pytest
from hypothesis import settings

settings.register_profile("quick", max_examples=40, derandomize=True, deadline=None, database=None)
settings.register_profile("long", max_examples=5000, deadline=None, database=None)
settings.load_profile("quick")


@pytest.fixture(autouse=True)
def private_data_folder(tmp_path, monkeypatch):
    """No test sees or touches the saved games of whoever runs it."""
    monkeypatch.setenv("CRYPTOTUI_DATA", str(tmp_path / "data"))
    monkeypatch.setattr("cryptotui.game.progress.database.SYNCHRONOUS", "OFF")
    for name in ("FORTUNE_PATH", "TERM_PROGRAM"):
        monkeypatch.delenv(name, raising=False)


@pytest.fixture(autouse=True)
def no_compiling_notices(monkeypatch):
    """Or a command's output would depend on whether its test was the first to need a kernel."""
    monkeypatch.setattr("cryptotui.cli.compiling_notices", lambda: lambda part: None)
