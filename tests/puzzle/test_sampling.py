import numpy as np

from cryptotui.puzzle.sampling import Sampling

SAMPLING = Sampling(opening=3, occurrences=2, context=1, whole=6)


def test_a_short_text_is_taken_whole():
    assert SAMPLING.of_cells(np.zeros(6, np.int16)).all()
    assert SAMPLING.of_words([(0,)] * 6).all()


def test_a_long_text_gives_its_opening_and_each_symbol_in_context():
    ids = np.array([0] * 8 + [1, 0, 0, 0, 1, 0, 0, 0, 1], np.int16)
    assert np.flatnonzero(SAMPLING.of_cells(ids)).tolist() == [0, 1, 2, 7, 8, 9, 11, 12, 13]


def test_a_repeated_word_is_no_new_occurrence():
    words = [(0,)] * 20
    words[6] = words[10] = (1,)
    words[14], words[18] = (0, 1), (2,)
    assert np.flatnonzero(SAMPLING.of_words(words, [1])).tolist() == [0, 1, 2, 5, 6, 7, 13, 14, 15]
