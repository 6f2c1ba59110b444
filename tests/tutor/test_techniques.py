from dataclasses import replace

import pytest

from cryptotui.setter.alphabets import Keying
from cryptotui.tutor.techniques import (
    context,
    counting,
    crib,
    crossing,
    keyword,
    last_letters,
    runs,
    short_words,
    showing,
    spelling,
    words,
)
from cryptotui.tutor.wording import unflagged
from tests.tutor.boards import SAYING, position_of, right_steps, tutor_of

GEESE = "Seven geese entered the green between these trees, and we have never been free."
ATTIC = "There is nothing in the attic that we need, and there is nothing that we can part with."
QUICK = "The five boxing wizards jump quickly over the lazy dog."


@pytest.mark.parametrize(
    ("look", "text", "known", "letters", "says"),
    [
        (short_words.one_letter_words, "I think so.", "", "I", "start of a sentence it is I"),
        (short_words.one_letter_words, "It is a cat.", "I", "A", "With I taken"),
        (short_words.apostrophes, "We'll see.", "", "L", "is 'LL"),
        (short_words.common_words, ATTIC, "THE", "AND", "is AND"),
        (short_words.two_letter_words, "It is in.", "", "I", "makes words of them all"),
        (counting.counting, GEESE, "", "E", "is the commonest symbol (26 times)"),
        (spelling.doubles, "All will sell.", "", "L", "the double is LL"),
        (spelling.endings, "Running, jumping, falling.", "", "ING", "Three long words end"),
        (spelling.missing_vowels, "This", "THS", "I", "has no vowel yet"),
        (spelling.sociable_symbols, SAYING, "", "A", "marks a vowel"),
        (words.patterns, "People", "", "PEOL", "repeats its letters as 1 2 3 1 4 2"),
        (words.nearly_whole_words, "Slow hat in", "SOWHN", "L", "SHOW needs H, which is taken"),
        (context.context, "Happy new year", "HAPYER", "NW", "“HAPPY NEW YEAR”"),
        (
            last_letters.last_letters,
            "Holiday symphony",
            "HOLIAYSPN",
            "DM",
            "HOLI_AY is HOLIDAY and",
        ),
        (crossing.crossings, "Where we", "", "WE", "where they agree"),
    ],
)
def test_each_technique_gives_its_letters_and_its_reason(look, text, known, letters, says):
    steps = right_steps(look, position_of(text, known))
    step = next(step for step in steps if set(step.letters.values()) == set(letters))
    assert says in unflagged(step.reason)
    assert step.cells
    assert 0 < step.probability <= 1


@pytest.mark.parametrize(
    ("look", "known", "letters", "says"),
    [
        (runs.repeated_runs, "", "TH", "Such a pair is TH"),
        (runs.contacts, "THEINO", "G", "fills the gap in"),
        (showing.words_showing, "THEINO", "G", "is NOTHING"),
    ],
)
def test_techniques_without_word_breaks(look, known, letters, says):
    steps = right_steps(look, position_of(ATTIC, known, spaces=False))
    assert any(
        set(s.letters.values()) == set(letters) and says in unflagged(s.reason) for s in steps
    )


@pytest.mark.parametrize(
    ("keying", "says"), [(Keying.K1, "In the key"), (Keying.K2, "plain order")]
)
def test_a_keyword_alphabet_gives_a_letter_from_its_order(keying, says):
    position = position_of(QUICK, "THEFIVBOXNGWZARDSJUMPCKLY", keying=keying, keyword="GARDEN")
    (step,) = right_steps(keyword.keyword_runs, position)
    assert list(step.letters.values()) == ["Q"]
    assert says in unflagged(step.reason)


def test_a_word_that_is_plain_by_itself_needs_no_context():
    assert not list(context.context(position_of("Thank you", "TANKYOU")))


def test_a_coarse_word_is_never_offered_as_a_rival():
    (step,) = words.nearly_whole_words(position_of("What", "HT"))
    assert "such as" in step.reason
    assert "SHI" not in step.reason


def test_a_shuffled_alphabet_shows_no_order():
    assert not list(keyword.keyword_runs(position_of(QUICK, "THEFIVBOXNGWZARDSJUMPCK")))


def test_a_crib_that_fits_several_places_is_put_where_the_counts_suit_it():
    puzzle = replace(position_of(ATTIC, spaces=False).puzzle, cribs=("THERE",))
    (step,) = right_steps(crib.cribs, tutor_of(puzzle).position({}))
    assert "places, and the counts suit" in unflagged(step.reason)
    assert step.probability < 1


def test_the_odds_of_a_word_are_its_share_of_the_words_that_fit():
    position = position_of("Then", "THE")
    lexicon = position.model.lexicon
    letters, shares = lexicon.matching("THEN")
    spelled = map(position.model.alphabet.decode, letters)
    fits = {word: share for word, share in zip(spelled, shares, strict=True) if word[:3] == "THE"}
    (step,) = words.nearly_whole_words(position)
    assert step.probability == pytest.approx(max(fits.values()) / sum(fits.values()), abs=0.01)


def test_a_long_word_is_not_asked_for_on_a_repeat_that_many_words_share():
    assert not list(words.patterns(position_of("Because", "EA")))
