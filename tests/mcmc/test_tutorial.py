import re
import sys
from pathlib import Path
from random import Random
from unittest.mock import Mock

import pytest

from cryptotui import mcmc

DOCS = Path(__file__).parents[2] / "docs"


def a_book_like_war_and_peace():
    """The novel is not in the repository, so its matrix writes a stand-in."""
    matrix, rng, text = mcmc.Matrix.load(), Random(0), [" "]
    followers = {
        symbol: iter(rng.choices(matrix.alphabet, row, k=400 + int(90_000 * share)))
        for symbol, row, share in zip(
            matrix.alphabet, matrix.probabilities, matrix.stationary, strict=True
        )
    }
    for _ in range(80_000):
        text.append(next(followers[text[-1]]))
    return "".join(text)


def test_the_tutorial_runs_and_reproduces_the_experiment(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("book.txt").write_text(a_book_like_war_and_peace())
    above, matplotlib = Mock(), Mock()
    matplotlib.pyplot.subplots.return_value = Mock(), (above, Mock())
    monkeypatch.setitem(sys.modules, "matplotlib", matplotlib)
    monkeypatch.setitem(sys.modules, "matplotlib.pyplot", matplotlib.pyplot)
    cells = re.findall(r"```python\n(.*?)```", (DOCS / "tutorial.md").read_text("utf-8"), re.S)
    exec("\n".join(cells), names := {})

    published = mcmc.Matrix.load().score(names["plain"], ends="none")
    assert published == pytest.approx(-458.2, abs=0.05)
    truth = names["matrix"].score(names["plain"], ends="none")
    assert truth == pytest.approx(published, abs=5)
    assert names["samples"].best_log_likelihood > truth
    assert names["samples"].accuracy(names["key"]).max() > 0.9
    assert above.plot.call_args.args[0].shape == (10_000, 6)
