from dataclasses import replace

import pytest

from cryptotui.game.analysis.keyword import whole_alphabet
from cryptotui.language.alphabet import ENGLISH
from cryptotui.puzzle.keying import Keying
from cryptotui.setter.alphabets import Symbols
from cryptotui.tutor.position import Jottings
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
from tests.tutor.boards import SAYING, position_of, puzzle_of, right_steps, tutor_of

GEESE = "Seven geese entered the green between these trees, and we have never been free."
ATTIC = "There is nothing in the attic that we need, and there is nothing that we can part with."
QUICK = "The five boxing wizards jump quickly over the lazy dog."


@pytest.mark.parametrize(
    ("look", "text", "known", "letters", "says"),
    [
        (short_words.one_letter_words, "I think so.", "", "I", "opens a sentence. So"),
        (short_words.one_letter_words, "It is a cat.", "I", "A", "The letter I is taken"),
        (short_words.apostrophes, "We'll see.", "", "L", "words like WE'LL"),
        (short_words.apostrophes, "I'm here.", "I", "M", "word that fits is I'M"),
        (short_words.common_words, ATTIC, "THE", "AND", "is AND"),
        (short_words.two_letter_words, "It is in.", "", "I", "makes words of them all"),
        (counting.counting, GEESE, "", "E", "is the commonest (26 times)"),
        (spelling.doubles, "All will sell.", "", "L", "the double is LL"),
        (spelling.endings, "Running, jumping, falling.", "", "ING", "Three words end"),
        (spelling.missing_vowels, "This", "THS", "I", "has no vowel yet"),
        (spelling.sociable_symbols, SAYING, "", "A", "marks a vowel"),
        (words.patterns, "People", "", "PEOL", "repeats its symbols as 1 2 3 1 4 2"),
        (
            words.nearly_whole_words,
            "Slow hat in",
            "SOWHN",
            "L",
            "SHOW needs the letter H, which is taken",
        ),
        (context.context, "Happy new year", "HAPYER", "NW", "“HAPPY NEW YEAR”"),
        (
            last_letters.last_letters,
            "Holiday symphony",
            "HOLIAYSPN",
            "DM",
            "HOLI_AY is HOLIDAY and",
        ),
        (counting.counting, GEESE, "", "E", "E tends to end words"),
        (short_words.common_words, ATTIC, "", "THE", "common enough"),
        (short_words.common_words, "What is the time?", "IEMS", "WHAT", "opens a question"),
        (short_words.one_letter_words, "It is a cat.", "", "A", "The best guess is"),
        (context.context, "He was an-all-star", "WASNLTR", "HE", "“HE WAS AN-ALL-STAR”"),
        (crossing.crossings, "Where we", "", "WE", "WHERE and WE agree there"),
    ],
)
def test_each_technique_gives_its_letters_and_its_reason(look, text, known, letters, says):
    steps = right_steps(look, position_of(text, known))
    step = next(step for step in steps if set(step.letters.values()) == set(letters))
    assert says in unflagged(step.told.reason)
    assert step.told.cells
    assert 0 < step.probability <= 1


@pytest.mark.parametrize(
    ("look", "known", "letters", "says"),
    [
        (runs.repeated_runs, "", "TH", "common pair of letters"),
        (showing.words_showing, "THERISNO", "G", "after the word “IS”"),
        (runs.contacts, "THEINO", "G", "fills the gap in"),
        (showing.words_showing, "THEINO", "G", "is NOTHING"),
    ],
)
def test_techniques_without_word_breaks(look, known, letters, says):
    steps = right_steps(look, position_of(ATTIC, known, spaces=False))
    assert any(
        set(s.letters.values()) == set(letters) and says in unflagged(s.told.reason) for s in steps
    )


@pytest.mark.parametrize(
    ("keying", "says"),
    [
        (Keying.K1, "unsolved symbol H and unused letter Q. So H stands for Q"),
        (Keying.K2, "(skipping symbol G, already used). So H stands for Q"),
    ],
)
def test_a_keyword_alphabet_gives_a_letter_from_its_order(keying, says):
    position = position_of(QUICK, "THEFIVBOXNGWZARDSJUMPCKLY", keying=keying, keywords=("GARDEN",))
    (step,) = right_steps(keyword.keyword_runs, position)
    assert list(step.letters.values()) == ["Q"]
    assert says in unflagged(step.told.reason)


def test_absent_symbols_that_are_filled_in_show_the_order_too():
    puzzle = puzzle_of(SAYING, keying=Keying.K1, keywords=("GARDEN",), symbols=Symbols.NUMBERS)
    whole = whole_alphabet(puzzle, puzzle.answer, ENGLISH.alphabet)
    known = {s: letter for s, letter in enumerate(puzzle.answer.letters) if letter in "THE"}
    absent = tuple((s, letter) for s, letter in whole.items() if isinstance(s, str))
    bare, filled = (
        tutor_of(puzzle).position(known, jottings=Jottings(absent=a)) for a in ((), absent)
    )
    assert not right_steps(keyword.keyword_runs, bare)
    assert "unsolved symbol" in right_steps(keyword.keyword_runs, filled)[0].told.reason


def test_a_k3_key_keeps_its_order_in_both_rows():
    position = position_of(
        QUICK, "THEFIVBOXNGWZARDSUMPCKLYQ", keying=Keying.K3, keywords=("GARDEN",)
    )
    (step,) = right_steps(keyword.keyword_runs, position)
    assert step.probability > 0.8
    assert "each row keeps to alphabetical order" in step.told.reason


def test_a_word_that_is_plain_by_itself_needs_no_context():
    assert not list(context.context(position_of("Thank you", "TANKYOU")))


def test_a_coarse_word_is_never_offered_as_a_rival():
    (step,) = words.nearly_whole_words(position_of("What", "HT"))
    assert "such as" in step.told.reason
    assert "SHI" not in step.told.reason


def test_a_consonant_and_a_plural_make_no_ending():
    assert not list(spelling.endings(position_of("Mirrors", "MIOS")))


def test_a_shuffled_alphabet_shows_no_order():
    assert not list(keyword.keyword_runs(position_of(QUICK, "THEFIVBOXNGWZARDSJUMPCK")))


def test_a_crib_that_fits_several_places_is_put_where_the_counts_suit_it():
    puzzle = replace(position_of(ATTIC, spaces=False).puzzle, cribs=("THERE",))
    (step,) = right_steps(crib.cribs, tutor_of(puzzle).position({}))
    assert "places, and the counts suit" in unflagged(step.told.reason)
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
