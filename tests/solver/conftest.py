import pytest


@pytest.fixture
def little_effort(monkeypatch):
    """A homophonic search that is bound to fail gives up a hundred times sooner."""
    monkeypatch.setattr("cryptotui.solver.search.homophonic.MOST_WORK", 2_000_000)
