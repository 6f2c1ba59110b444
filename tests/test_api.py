import inspect
import subprocess
import sys
from itertools import pairwise
from pathlib import Path

import numpy as np
import pytest

import cryptotui
from cryptotui import InputError, search, solve, solve_all
from tests.solver.ciphers import SENTENCES, encipher

KETTLE = "DKT WTDDST BSCBFN ZUVSN CKTP FUI STBLT DKT MUUE."
FORMATS = Path(__file__).parent / "data/formats"


def sample(name):
    return (FORMATS / name).read_text("utf-8")


@pytest.mark.parametrize(
    ("name", "engine"),
    [
        ("hamlet", "tempered"),
        ("hamlet", "classic"),
        ("hamlet_27", "classic"),
        ("aca_patristocrat", "tempered"),
    ],
)
def test_search_yields_ever_better_readings_and_ends_as_solve_does(name, engine):
    text = sample(f"{name}.txt")
    *drafts, last = search(text, engine=engine, seed=3)
    solved = solve(text, engine=engine, seed=3)
    assert (last.readings, last.confidence) == (solved.readings, solved.confidence)
    assert drafts
    assert all(draft.confidence == 0 for draft in drafts)
    for worse, better in pairwise(drafts):
        assert better.log_likelihood > worse.log_likelihood
        assert better.plaintext != worse.plaintext


def test_search_does_no_more_than_is_asked():
    text = sample("hamlet.txt")
    assert next(search(text, engine="classic")).steps < solve(text, engine="classic").steps / 2


def test_the_readers_options_bind():
    page = f"QZX VWJ KQP\n{KETTLE}\nXQZ JJV"
    for lines in 2, "2-2", range(2, 3):
        assert solve(page, cipher_lines=lines).plaintext.startswith("THE KETTLE")
    assert solve(KETTLE, spacing="none").best.breaks
    assert "." in solve(KETTLE, symbols="all").key


def test_arguments_may_come_from_numpy():
    solution = solve(KETTLE, cribs=np.array(["kettle", "door"]), no_self=np.False_)
    assert solution.plaintext.endswith("THE DOOR.")


def test_solve_all_gives_a_solution_for_each_puzzle():
    text = sample("aca_issue.txt")
    with pytest.raises(InputError, match="solve_all"):
        solve(text)
    answers = sample("aca_issue.answer").split("%")
    for solution, answer in zip(solve_all(text), answers, strict=True):
        assert solution.plaintext.split()[:3] == answer.split()[:3]


def test_solve_all_names_a_bad_puzzle():
    with pytest.raises(InputError, match="puzzle 2"):
        solve_all(f"cryptotui pack 1\n\n== One\n  {KETTLE}\n\n== Two\n  {KETTLE}\nclue: D=T, K=T\n")


@pytest.mark.parametrize("function", [solve, search, solve_all])
@pytest.mark.parametrize(
    ("name", "value"),
    [
        *[("text", value) for value in (None, b"DKT", Path("puzzle.txt"))],
        *[("clues", value) for value in ("D=T", ["D=T"], {"D": 1})],
        *[("cribs", value) for value in (7, [7])],
        *[("cipher_lines", value) for value in (0, "x", range(2), 1.5)],
        *[(name, "odd") for name in ("spacing", "symbols", "engine", "lang", "seed", "as_is")],
        ("model", 3),
    ],
)
def test_a_wrong_argument_is_named_at_once(function, name, value):
    with pytest.raises(InputError, match=name):
        function(**{"text": KETTLE, name: value})


def test_help_shows_the_arguments():
    assert "cipher_lines" in inspect.signature(search).parameters
    assert "cipher_lines:" in solve_all.__doc__
    with pytest.raises(TypeError, match="'clue'"):
        solve(KETTLE, clue="D=T")


def test_a_solution_prints_in_a_line():
    assert repr(solve(KETTLE)).startswith("<Solution 'THE KETTLE ALWAYS BOILS WHEN YOU LEAVE")
    assert len(str(solve(encipher(" ".join(SENTENCES))))) < 110


def test_a_users_text_stays_text_in_a_notebook():
    pack = f"cryptotui pack 1\n\n== <img src=x>\n  {KETTLE} <1> & 2\n"
    html = solve(pack)._repr_html_()
    assert "&lt;img src=x&gt;" in html
    assert "&lt;1&gt; &amp; 2" in html


def test_importing_the_package_loads_nothing_else():
    code = "import sys, cryptotui; print([m for m in sys.modules if m[:3] in ('cry', 'num')])"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "['cryptotui']\n"
    assert set(dir(cryptotui)) >= {"mcmc", "search", "solve", "solve_all"}


def test_the_classic_engine_takes_restarts_and_a_temperature():
    assert solve(KETTLE, engine="classic", restarts=2, temperature=0.9).runs == 3
    with pytest.raises(InputError, match="restarts and temperature need"):
        solve(KETTLE, restarts=2)
    with pytest.raises(InputError, match="temperature must be"):
        solve(KETTLE, engine="classic", temperature=-1)


@pytest.mark.parametrize("function", [solve, search, solve_all])
def test_advice_names_arguments_and_not_flags(function):
    with pytest.raises(InputError, match=r"`cryptotui encode` .* as_is=True solves"):
        list(function("The kettle always boils when you leave the room."))
    with pytest.raises(InputError, match='symbols="numbers" does not'):
        list(function(KETTLE, symbols="numbers"))
