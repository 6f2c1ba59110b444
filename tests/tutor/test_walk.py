from dataclasses import replace
from random import Random
from statistics import mean, median

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cryptotui.formats.files import DAILY, open_pack
from cryptotui.formats.reader import read_puzzle
from cryptotui.language.model import load_model
from cryptotui.puzzle.key import BREAK, UNKNOWN, Key
from cryptotui.setter.alphabets import Symbols
from cryptotui.tutor import ladder
from cryptotui.tutor.mistakes import wrong_turn
from cryptotui.tutor.step import Technique
from cryptotui.tutor.usage import usage_of
from cryptotui.tutor.wording import how_sure, unflagged
from tests.game.puzzles import sample, solved
from tests.solver.kernels import twins
from tests.tutor.boards import SAYING, position_of, puzzle_of, tutor_of


def walk(puzzle):
    steps = [turn.step for turn in tutor_of(puzzle).walk(puzzle.answer)]
    assert all(step.told.cells and step.told.reason for step in steps)
    return steps


def arrives(puzzle, steps):
    """Whether the steps fill each symbol that is not given just once, and rightly."""
    filled = [*puzzle.clues.items(), *(pair for step in steps for pair in step.letters.items())]
    return sorted(filled) == list(enumerate(puzzle.answer.letters))


def test_daily_walks_are_short_and_their_odds_are_true():
    lengths, firsts, corrected = [], [], []
    for puzzle in list(open_pack(DAILY))[:42]:
        turns = list(tutor_of(puzzle).walk(puzzle.answer))
        assert arrives(puzzle, [turn.step for turn in turns])
        lengths.append(len(turns))
        firsts += [((*vetoed, step)[0].chance, not vetoed) for step, vetoed in turns]
        corrected += [step for step, _ in turns if abs(step.chance - step.probability) > 0.02]
    assert median(lengths) <= 15
    said, right = zip(*firsts, strict=True)
    assert mean(right) == pytest.approx(mean(said), abs=0.04)
    assert len({step.technique for step in corrected}) >= 4
    assert all(how_sure(step.chance) in step.told.reason for step in corrected)


@pytest.mark.parametrize(
    ("lang", "text"),
    [
        ("es", "El niño que no sabe leer mira los dibujos y se inventa una historia mejor."),
        ("fr", "L'eau de la rivière est trop froide pour qu'on s'y baigne avant le mois de juin."),
        ("de", "Wer den ganzen Tag auf den Zug wartet, hat am Abend viel zu erzählen."),
    ],
)
@pytest.mark.parametrize("spaces", [True, False])
def test_every_language_is_walked_by_its_own_counts(lang, text, spaces):
    puzzle = puzzle_of(text, lang, spaces=spaces)
    steps = walk(puzzle)
    assert arrives(puzzle, steps)
    assert sum(step.technique is Technique.TRIAL for step in steps) <= len(steps) / 3


def test_an_enciphered_space_is_found_first_and_then_the_words_are_used():
    puzzle = sample("hamlet_27")
    puzzle = replace(puzzle, answer=solved(puzzle).best.key, language="en")
    first, *rest = walk(puzzle)
    assert (first.technique, list(first.letters.values())) == (Technique.SPACE, [BREAK])
    assert Technique.NEARLY_WHOLE in {step.technique for step in rest}
    assert arrives(puzzle, [first, *rest])


def test_the_key_only_vetoes():
    puzzle = puzzle_of(SAYING)
    tutor, answer = tutor_of(puzzle), puzzle.answer
    position = tutor.position({})
    offered = [
        s.told.reason for s in ladder.guesses(position, ladder.AT_A_GLANCE + ladder.ON_PAPER)
    ]
    first = tutor.turn(position, answer).step
    other = Key(answer.letters.translate(str.maketrans("EO", "OE")))
    second = tutor.turn(position, other)
    assert first.letters != second.step.letters
    assert first.told.nudge in [step.told.nudge for step in second.vetoed]
    assert all(any(map(s.told.reason.startswith, offered)) for s in (first, second.step))


def test_where_every_likely_guess_is_wrong_the_step_says_so():
    puzzle = puzzle_of("We left the zqxj on the top shelf.")
    last = walk(puzzle)[-1]
    assert last.technique is Technique.TRIAL
    assert "fits no word in the dictionary" in last.told.reason
    assert "wrong this time" in last.told.reason


def test_a_symbol_that_stands_for_itself_is_remarked_on():
    same = replace(read_puzzle("DKT WKTP DKT"), language="en", answer=Key("THNEW"))
    assert "Here W stands for itself" in unflagged(walk(same)[-1].told.reason)


def test_a_misprinted_word_is_not_reasoned_from():
    puzzle = puzzle_of("The qat sat")
    tutor, odd = tutor_of(puzzle), puzzle.answer.letters.index("Q")
    assert len(tutor.position({odd: UNKNOWN}, skipped=frozenset({4})).slots) == 2


def test_a_letter_far_into_a_long_text_is_reached_through_its_word():
    puzzle = puzzle_of(f"{SAYING} " * 60 + "It is a quick teacher.")
    steps = walk(puzzle)
    assert arrives(puzzle, steps)
    assert any("QUICK" in unflagged(step.told.reason) for step in steps)


@settings(max_examples=25, deadline=None)
@given(
    text=st.text("ETAOINSHQZ  ',.-", max_size=50).filter(lambda text: any(map(str.isalpha, text))),
    spaces=st.booleans(),
    symbols=st.sampled_from([Symbols.LETTERS, Symbols.NUMBERS]),
)
def test_any_text_is_walked_to_its_end(text, spaces, symbols):
    puzzle = puzzle_of(text, spaces=spaces, symbols=symbols)
    assert arrives(puzzle, walk(puzzle))


@pytest.mark.parametrize(
    ("text", "known", "meant", "typed", "says", "options"),
    [
        ("The cat", "TH", "E", "S", "THS, which has no vowel", {}),
        ("Weather", "WEA", "T", "Q", "WEAQ_E_, and no word fits that", {}),
        ("Cake, never", "AKENR", "C", "V", "VAKE, which is", {}),
        ("Every cote", "ERYOT", "C", "V", "EVERY. That takes the V.", {}),
        (
            SAYING,
            "THEMOR",
            "A",
            "X",
            "X fills such places one time in a hundred",
            {"spaces": False},
        ),
        ("The cake", "THEAK", "C", "M", "Nothing on the board refutes", {}),
    ],
)
def test_a_wrong_guess_is_shown_by_its_plainest_sign(text, known, meant, typed, says, options):
    position = position_of(text, known, **options)
    symbol = position.puzzle.answer.letters.index(meant)
    step = wrong_turn(position, {symbol: typed}, position.puzzle.answer)
    assert step.letters == {symbol: ""}
    assert says in unflagged(step.told.reason)


def test_lifts_agree_with_the_solvers():
    model, rng = load_model(), Random(0)
    for _ in range(300):
        first, second, token = (int(2 ** rng.uniform(0, 12)) for _ in range(3))
        assert usage_of(model).lift((first, second), token) == twins.lift(first, second, token)
