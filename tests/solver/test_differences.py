"""Rivals are shown by where they differ."""

from dataclasses import replace

import pytest

import cryptotui
from cryptotui.cli.report import as_text
from cryptotui.solver.differences import excerpt
from cryptotui.solver.display import as_html
from tests.solver.ciphers import STORY, encipher

FILLER = "IT IS IN THE BOX AT THE BACK OF THE SHED " * 40


@pytest.mark.parametrize(
    ("best", "rival", "shown"),
    [
        ("A CAKE", "A\nCAGE", "A CAGE"),
        ("{0}LOOK AT ME {0}", "{0}LOOK IT ME {0}", "… SHED LOOK IT ME IT …"),
        ("{0}A NICE ONE {0}", "{0}AN ICE ONE {0}", "… THE SHED AN ICE ONE IT …"),
        ("{0}HERE WITH {0}", "{0}HEREWITH {0}", "… THE SHED HEREWITH IT IS …"),
        ("MAN {0}", "PAN {0}", "PAN IT IS …"),
        ("{0}MAN", "{0}PAN", "… THE SHED PAN"),
        ("{0}MAN A B C D E SUM", "{0}PAN A B C D E SUP", "… THE SHED PAN A B … D E SUP"),
    ],
)
def test_an_excerpt_has_the_words_around_each_difference(best, rival, shown):
    assert excerpt(rival.format(FILLER), best.format(FILLER)) == shown


@pytest.mark.parametrize("best", [FILLER, FILLER.replace(" ", "")])
def test_an_excerpt_is_short_however_much_differs(best):
    shown = excerpt(best.replace("T", "Z"), best)
    assert "Z" in shown
    assert len(shown) < len(best) / 2


def test_a_rival_shows_a_late_difference_and_one_that_reads_the_same_is_none():
    solution = cryptotui.solve(encipher(f"{STORY} WE LEFT THE JAM THERE."))
    best = solution.best
    rival = replace(best, key=replace(best.key, letters=best.key.letters.replace("J", "Z")))
    solution = replace(solution, readings=(best, best, rival, rival))
    assert len(solution.alternatives) == 1
    for shown in (as_text(solution), as_html(solution)):
        assert "… LEFT THE ZAM THERE." in shown
