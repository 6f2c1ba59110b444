"""Homophonic ciphers, from the text that a person pastes to the answer."""

import random
import re
from dataclasses import replace
from string import ascii_letters, ascii_uppercase, digits, punctuation

import numpy as np
import pytest

import cryptotui
from cryptotui.formats.reader import read_puzzle
from cryptotui.language.model import load_model
from cryptotui.puzzle.ciphertext import MARK, Spacing
from cryptotui.puzzle.family import HOMOPHONIC
from cryptotui.solver.confidence.homophones import Homophones
from cryptotui.solver.engine import Task, finish
from cryptotui.solver.replay import MoveKind, agreement
from cryptotui.solver.search import homophonic
from cryptotui.solver.tempered import TemperedEngine
from tests.solver.ciphers import STORY, letters_of
from tests.solver.homophones import encipher

LETTER = (
    f"{STORY} MOST OF THEM POINTED TOWARDS THE SEA, AND HE NODDED AND TOOK THEIR MONEY. ONE "
    "MORNING A CHILD SAID THAT IT WAS GOING BACK TO THE CLOUDS, AND HE CARRIED HER ACROSS FOR "
    "NOTHING, BECAUSE HE HAD WAITED HALF OF HIS LIFE FOR SOMEBODY TO GIVE HIM THAT ANSWER."
)
SPANISH = (
    "EL VIEJO BARQUERO CONOCIA CADA CURVA DEL RIO, PERO SIEMPRE PREGUNTABA A LOS VIAJEROS HACIA "
    "DONDE IBA EL AGUA. CASI TODOS SEÑALABAN EL MAR, Y EL TOMABA SU DINERO SIN DECIR NADA. UNA "
    "MAÑANA UNA NIÑA LE DIJO QUE VOLVIA A LAS NUBES, Y LA LLEVO AL OTRO LADO SIN COBRARLE."
)
KEYBOARD = ascii_letters + digits + punctuation
NUMBERS = [f"{number:02}" for number in range(100)]
NAMES = [first + last for first in "bdfgklmnps" for last in ("ark", "ill", "ock", "ump", "ess")]


def written(text, pool=NUMBERS, symbols=50, seed=0, **manner):
    pool = random.Random(seed).sample(pool, len(pool))
    return [pool[number - 1] for number in encipher(text, symbols, seed, **manner)]


def rows(symbols, width, gap=""):
    return "\n".join(gap.join(symbols[at : at + width]) for at in range(0, len(symbols), width))


def in_words(text, symbols):
    each = iter(symbols)
    return re.sub("[A-Z]", lambda _: next(each), text)


def right(solution, text):
    return np.mean([*map(str.__eq__, letters_of(solution.plaintext), letters_of(text))])


@pytest.fixture
def little_effort(monkeypatch):
    monkeypatch.setattr(homophonic, "MOST_WORK", 2_000_000)


LAYOUTS = {
    "a grid": (KEYBOARD, lambda symbols: rows(symbols, 17)),
    "a spaced grid": (KEYBOARD, lambda symbols: rows(symbols, 17, " ")),
    "one line": (KEYBOARD, "".join),
    "a post": (
        KEYBOARD,
        lambda symbols: f"Here is a new one.\n\n{rows(symbols, 20)}\n\nGood luck!",
    ),
    "both cases": (ascii_letters, lambda symbols: rows(symbols, 20)),
    "numbers": (NUMBERS, ", ".join),
    "padded numbers": (NUMBERS, lambda symbols: rows([f"{int(s):2}" for s in symbols], 17, " ")),
    "pairs of digits": (NUMBERS, lambda symbols: rows(symbols, 30)),
    "names": (NAMES, lambda symbols: rows(symbols, 10, " ")),
}


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("seed", range(3))
def test_every_symbol_of_a_layout_is_read(layout, seed):
    pool, printed = LAYOUTS[layout]
    symbols = written(LETTER, pool, seed=seed)
    puzzle = read_puzzle(printed(symbols))
    ids = puzzle.ciphertext.ids.tolist()
    assert (puzzle.family, puzzle.ciphertext.spacing) == (HOMOPHONIC, Spacing.NONE)
    assert MARK not in ids
    assert list(map(ids.index, ids)) == list(map(symbols.index, symbols))


def test_a_grid_is_solved_with_no_flag_and_gets_its_word_breaks():
    solution = cryptotui.solve(rows(written(LETTER, KEYBOARD), 17))
    assert solution.plaintext == re.sub("[.,]", "", LETTER)
    assert (solution.cipher, solution.warning) == ("homophonic", "")
    assert solution.confidence > 0.8


def test_word_breaks_and_punctuation_are_kept():
    text = "DON'T ASK WHY. " + STORY
    solution = cryptotui.solve(in_words(text, written(text, ascii_letters, 45)))
    assert solution.plaintext == text


def test_the_language_is_worked_out():
    solution = cryptotui.solve(" ".join(written(SPANISH, model=load_model("es"))))
    assert (solution.language.code, right(solution, SPANISH) > 0.97) == ("es", True)


def test_spare_letters_that_are_used_as_homophones_are_noticed():
    spare = iter("EQZ" * 50)
    text = re.sub("E", lambda _: next(spare), LETTER)
    key = str.maketrans(ascii_uppercase, ascii_uppercase[::-1][3:] + "ZYX")
    solution = cryptotui.solve(text.translate(key))
    assert (solution.plaintext, solution.cipher) == (LETTER, "homophonic")


def test_slips_stay_where_they_are_and_spoil_nothing_else():
    symbols = written(LETTER)
    symbols[40], symbols[130], symbols[220] = symbols[:3]
    assert right(cryptotui.solve(" ".join(symbols)), LETTER) >= 1 - 3 / len(symbols)


def test_clues_hold_and_may_share_a_letter():
    symbols = written(LETTER)
    first, second = sorted(
        {s for s, c in zip(symbols, letters_of(LETTER), strict=True) if c == "E"}
    )[:2]
    solution = cryptotui.solve(" ".join(symbols), clues={first: "E", second: "E", symbols[3]: "A"})
    assert solution.plaintext.startswith("THE ALD")


def test_a_crib_settles_a_name_and_a_false_one_is_left_out():
    text = LETTER.replace("A CHILD", "ZORBAK")
    cipher = " ".join(written(text))
    assert "ZORBAK" in letters_of(cryptotui.solve(cipher, cribs=["ZORBAK"]).plaintext)
    solution = cryptotui.solve(cipher, cribs=["HIPPOPOTAMUS"])
    assert right(solution, text) > 0.95
    assert "HIPPOPOTAMUS" in solution.warning


def test_a_crib_that_is_left_out_leaves_no_trace():
    cipher = " ".join(written(LETTER.replace("A CHILD", "ZORBAK"), symbols=70))
    alone = cryptotui.solve(cipher, cribs=["ZORBAK"])
    both = cryptotui.solve(cipher, cribs=["HIPPOPOTAMUS", "ZORBAK"])
    assert (both.readings, both.runs) == (alone.readings, alone.runs)
    assert "HIPPOPOTAMUS" in both.warning


def test_a_text_too_short_for_its_symbols_says_so_and_how_to_get_a_guess(little_effort):
    cipher = " ".join(written("MEET ME BEHIND THE LIBRARY AT SEVEN AND BRING THE KEY", symbols=60))
    assert "--cipher homophonic" in cryptotui.solve(cipher, lang="en").warning
    for help_given in ({"cipher": "homophonic"}, {"cribs": ["LIBRARY", "BEHIND"]}):
        guess = cryptotui.solve(cipher, lang="en", **help_given)
        assert guess.plaintext
        assert guess.warning.startswith("The text is too short")
        assert guess.confidence < 0.5


@pytest.mark.parametrize("seed", range(2))
def test_wrong_letters_that_prop_each_other_up_are_put_right(seed):
    # WAS A NORTH, THE MAN AS and SOM ACROSS are all words, and no one letter betters them.
    cipher = """40 67 71 80 39 18 05 97 90 77 96 72 36 54 08 53 04 40 07 55 27 28 70 71 43 75 64 37
    46 15 67 52 39 85 89 11 04 97 67 36 95 74 53 12 17 68 27 77 06 18 83 19 30 35 05 55 64 96 50 80
    54 08 11 04 28 09 37 70 17 83 75 85 53 40 50 71 43 39 90 15 18 12 27 55 64 97 07 77 68 52 30 72
    83 35 09 19 12 95 80 74 07 11 04 28 06 43 52 89 15 54 41 05 36 72 08 97 96 70 89 50"""
    solution = cryptotui.solve(" ".join(cipher.split()), seed=seed)
    assert "WALK NORTH ALONG THE CANAL UNTIL YOU REACH THE SECOND LOCK" in solution.plaintext


def test_a_symbol_that_could_be_several_letters_is_doubtful():
    text = LETTER + " HER NAME WAS TIM"
    symbols = written(text)
    symbols[-3] = "777"
    solution = cryptotui.solve(" ".join(symbols))
    assert {"J", "K"} <= set(solution.uncertain["777"])
    assert solution.confidence < max(solution.uncertain["777"].values())


@pytest.mark.parametrize("choice", ["random", "cycled"])
def test_a_shuffled_text_gets_no_confidence_even_if_its_symbols_cycle(choice, little_effort):
    shuffled = "".join(random.Random(0).sample(letters_of(LETTER), len(letters_of(LETTER))))
    solution = cryptotui.solve(" ".join(written(shuffled, choice=choice)), cipher="homophonic")
    assert solution.confidence < 0.01
    assert solution.warning


def test_cycles_count_for_the_true_key_only_where_they_are_kept():
    model, gains = load_model(), {}
    for choice in ("random", "cycled"):
        _, ids = np.unique(encipher(LETTER, 50, 0, choice=choice), return_inverse=True)
        key = np.zeros(ids.max() + 1, np.uint8)
        key[ids] = model.alphabet.encode(letters_of(LETTER))
        gains[choice] = Homophones(ids, len(key), model).log_probs(key)[1]
    assert gains["random"] < 1 < 100 < gains["cycled"]


def test_more_cores_give_the_same_answer(little_effort):
    task = Task(replace(read_puzzle(" ".join(written(STORY))), language="en"))
    one, two = (finish(TemperedEngine(workers=workers).search(task)) for workers in (1, 2))
    assert (one.readings, one.steps) == (two.readings, two.steps)
    assert one.runs > 5


def test_a_replay_is_the_draws_that_led_near_the_solution():
    puzzle = read_puzzle(" ".join(written(LETTER)))
    held = {int(puzzle.ciphertext.ids[0]): "T"}
    solution = finish(TemperedEngine().search(Task(puzzle, fixed=held, record=True)))
    replay = solution.replay
    key = replay.start
    for proposal in replay.proposals.accepted():
        ((symbol, letter),) = proposal.move
        assert (proposal.kind, symbol in held) == (MoveKind.GIBBS, False)
        assert proposal.odds[letter] > 0
        key = key.after(proposal.move)
    assert key == replay.reached
    assert agreement(key, solution.best.key, puzzle.ciphertext.counts.tolist()) >= 0.9
