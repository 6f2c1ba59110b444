import re

import pytest

from cryptotui.formats.reader import read_pack
from tests.formats.clippings import SERIES, SINGLES, SPAN, clued_letters, deciphered, enciphered
from tests.formats.weighed import weighed

LAYOUTS = {name: (layout, [one]) for name, (layout, one) in SINGLES.items()}
LAYOUTS |= {f"series, {name}": case for name, case in SERIES.items()}


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("name", LAYOUTS)
def test_layout_is_read(name, seed):
    layout, wanted = LAYOUTS[name]
    pack = [solution.puzzle for solution in weighed(enciphered(layout, seed))]
    for place, (puzzle, expected) in enumerate(zip(pack, wanted, strict=True)):
        text = deciphered(puzzle, seed, place)
        assert text.split() == expected.text.split()
        assert clued_letters(puzzle, seed, place) == expected.clues
        assert puzzle.cribs == expected.cribs
        assert tuple(text[n.start : n.stop] for n in puzzle.ciphertext.names) == expected.names
        assert (puzzle.no_self, puzzle.language) == (expected.no_self, expected.language)
        assert expected.title in (None, puzzle.title)


@pytest.mark.parametrize("name", LAYOUTS)
def test_no_word_vanishes(name):
    layout, _ = LAYOUTS[name]
    pack = read_pack(enciphered(layout))
    shown = " ".join(" ".join([puzzle.title, *puzzle.notes]) for puzzle in pack)
    for word in re.findall("[a-z]{3,}", SPAN.sub("", layout).replace("```text", "")):
        assert word in shown
