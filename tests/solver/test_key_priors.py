import itertools
import math
from string import ascii_uppercase

import pytest

from cryptotui.puzzle.key import Key
from cryptotui.solver.confidence import key_priors
from cryptotui.solver.confidence.key_priors import keyword_log_odds


def test_the_odds_match_enumerating_every_keyword(monkeypatch):
    size, longest = 6, 3
    monkeypatch.setattr(key_priors, "LONGEST_KEYWORD", longest)
    row = [3, -1, 0, -1, 4, -1]
    expected = 0.0
    for length in range(longest + 1):
        for keyword in itertools.permutations(range(size), length):
            keyed = [*keyword, *(letter for letter in range(size) if letter not in keyword)]
            for shift in range(size):
                if all(known in (-1, keyed[place - shift]) for place, known in enumerate(row)):
                    expected += 1 / (math.perm(size, length) * size * (longest + 1))
    assert key_priors._keyed_odds(row) == pytest.approx(expected * math.perm(size, 3))


def test_a_shift_is_strong_evidence_and_a_shuffle_is_none():
    symbols = tuple("BDEHILMPRSUW")
    assert keyword_log_odds(Key("ACDGHKLOQRTV"), symbols, ascii_uppercase) > 20
    assert keyword_log_odds(Key("QTAVHCRKDOLG"), symbols, ascii_uppercase) < 0


def test_numbers_that_count_the_letters_are_likelier_than_other_numbers():
    numbers = tuple(map(str, (1, 2, 5, 8, 20)))
    counted, other = (
        keyword_log_odds(Key(k), numbers, ascii_uppercase) for k in ("ABEHT", "BAEHT")
    )
    assert counted > 5 > 0 > other
