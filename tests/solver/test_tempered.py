"""The default engine, as its users meet it."""

import codecs
import random
import re
from dataclasses import replace
from string import ascii_uppercase

import pytest
from hypothesis import given
from hypothesis import strategies as st

import cryptotui
from cryptotui import InputError, solve
from cryptotui.language.model import load_model
from cryptotui.puzzle.ciphertext import Spacing
from cryptotui.puzzle.key import UNKNOWN
from cryptotui.solver.engine import finish
from cryptotui.solver.tempered import TemperedEngine
from tests.solver.ciphers import KETTLE, STORY, encipher, letters_of, task_for

ENGINE = TemperedEngine()
SPANISH = "ABCDEFGHIJKLMNÑOPQRSTUVWXYZ"


def test_the_documented_example():
    cipher, plain = re.search(r'solve\("(.*)"\).*\n\s*\'(.*)\'', solve.__doc__).groups()
    assert solve(cipher).plaintext == plain
    assert isinstance(solve(cipher), cryptotui.Solution)


@given(st.integers(0, 10**6), st.integers())
def test_any_key_and_any_seed_round_trip(key_seed, seed):
    solution = solve(encipher(STORY, key_seed), seed=seed)
    assert solution.plaintext == STORY
    assert solution.confidence > 0.9


@pytest.mark.parametrize("text", [KETTLE, "SO BIG A DOG", letters_of(STORY)])
def test_one_seed_gives_one_answer(text):
    first, second = (solve(encipher(text), seed=5) for _ in range(2))
    assert first.readings == second.readings
    assert (first.confidence, first.steps) == (second.confidence, second.steps)


@given(st.text("ABCDEFG ,'", min_size=1, max_size=25).filter(letters_of), st.data())
def test_keys_stay_one_to_one_and_clues_hold(text, data):
    task = task_for(text + " ABC D", spacing=Spacing.WORDS)
    symbols = task.puzzle.ciphertext.symbols
    letters = data.draw(st.lists(st.sampled_from(ascii_uppercase), max_size=3, unique=True))
    task = replace(task, puzzle=replace(task.puzzle, no_self=True), fixed=dict(enumerate(letters)))
    solution = finish(TemperedEngine(load_model("en")).search(task))
    assert sum(reading.probability for reading in solution.readings) == pytest.approx(1)
    for reading in solution.readings:
        key = reading.key.letters
        assert len(set(key)) == len(key)
        assert list(key[: len(letters)]) == letters
        assert all(key[s] != symbols[s] for s in range(len(letters), len(symbols)))


@pytest.mark.parametrize("group", [5, 1000])
def test_word_breaks_are_restored(group):
    cipher = encipher(letters_of(STORY))
    solution = solve(" ".join(re.findall(f".{{1,{group}}}", cipher)))
    assert solution.plaintext == re.sub("[,.]", "", STORY)


@pytest.mark.parametrize("seed", range(4))
def test_an_enciphered_space(seed):
    plain = re.sub("[,.]", "", STORY)
    assert solve(encipher(plain, seed, ascii_uppercase + " ")).plaintext.upper() == plain


def test_enciphered_stops_and_commas_are_recovered_and_other_marks_are_unknown():
    plain = f"{STORY} {KETTLE} MEET ME THERE, AND BRING 2 CUPS. DON'T BE LATE."
    signs = dict(zip(sorted(set(plain)), map(chr, range(0x2660, 0x2700)), strict=False))
    solution = solve("".join(signs[character] for character in plain))
    assert solution.plaintext == plain.replace("2", UNKNOWN)


@pytest.mark.parametrize("spaced", [True, False])
def test_a_long_text_is_right_in_letters_that_come_only_at_its_end(spaced):
    plain = f"{STORY} {KETTLE} " * 40 + "THE LAZY QUEEN ENJOYED SIX QUIET MONTHS."
    plain = plain if spaced else letters_of(plain)
    assert letters_of(solve(encipher(plain)).plaintext) == letters_of(plain)


@pytest.mark.parametrize("word", ["BARRIED", "HARRIED"])
def test_a_misprint_is_pointed_at(word):
    solution = solve(encipher(f"THE CHILDREN {word} THE CHAIRS INTO THE BIG BLUE KITCHEN."))
    assert solution.odd_words == (word,)


def test_deliberate_misspellings():
    plain = "TEH BRWON COW WAS NEVRE SEEN AGAIN BY ANYBDOY WHO LIVDE IN THAT LITTEL VILLAGE."
    assert solve(encipher(plain)).plaintext == plain


def test_an_author_does_not_derail_the_rest():
    quote = "A SMALL BOAT TEACHES MORE THAN A LARGE BOOK."
    solution = solve(encipher(quote + " —ZBIGNIEW KRZYZAK"))
    assert solution.plaintext.startswith(quote)
    assert solution.uncertain.keys() & set(encipher("ZIWY"))


def test_a_letter_that_is_only_in_a_flag_is_uncertain():
    solution = solve(encipher(STORY + " THE FLAG IS FLAG{QU13T_N0W}"))
    assert solution.plaintext.startswith(STORY)
    assert {"Q"} < solution.uncertain[encipher("Q")].keys()
    assert solution.confidence < 0.5


@pytest.mark.parametrize(
    "row",
    ["NOPQRSTUVWXYZABCDEFGHIJKLM", "ZYXWVUTSRQPONMLKJIHGFEDCBA", "WXYZHARBOUCDEFGIJKLMNPQSTV"],
)
def test_a_patterned_alphabet_settles_what_the_words_cannot(row):
    plain = STORY + " THE FLAG IS FLAG{X3Q_QQM}"
    assert solve(plain.translate(str.maketrans(ascii_uppercase, row))).plaintext == plain


@pytest.mark.parametrize("plain", ["Hello world", "flag{jazzy_quick_fox}", "HELLOWORLD"])
def test_a_shift_is_tried_however_short_the_text(plain):
    assert letters_of(solve(codecs.encode(plain, "rot13")).plaintext) == letters_of(plain)


def test_the_words_of_a_flag_break_ties_and_no_more():
    plain = STORY + " THE FLAG IS FLAG{QU1CK_F0X}"
    solution = solve(encipher(plain))
    assert solution.plaintext == plain
    assert solution.confidence < 0.2


def test_a_random_password_is_not_trusted():
    solution = solve(encipher(f"{STORY} THE PASSWORD IS HQRLIYFD."))
    assert encipher("Q") in solution.uncertain
    assert solution.confidence < 0.7


def test_a_sister_language_is_not_trusted():
    plain = (
        "O MENINO NAO QUERIA COMER A SOPA PORQUE ESTAVA MUITO QUENTE E A MAE DELE FICOU ZANGADA."
    )
    solution = solve(encipher(plain))
    assert solution.confidence < 0.5
    assert "another language" in solution.warning


def test_doubtful_letters_come_with_candidates_and_rivals():
    solution = solve(encipher("WE LEFT THE CAKE ON THE TOP SHELF."))
    assert {"K"} < solution.uncertain[encipher("K")].keys()
    assert solution.alternatives
    assert solution.confidence < 0.9


@pytest.mark.parametrize("known", [{"clues": {encipher("CK"): "CK"}}, {"cribs": ["cake"]}])
def test_a_clue_or_a_crib_settles_it(known):
    plain = "WE LEFT THE CAKE ON THE TOP SHELF."
    assert solve(encipher(plain), **known).plaintext == plain


@pytest.mark.parametrize("spaced", [True, False])
def test_a_crib_that_the_search_would_not_find_is_placed(spaced):
    plain = "ASK VLUX TO COME HOME AT ONCE" if spaced else "ASKVLUXTOCOMEHOMEATONCE"
    assert "VLUX" in letters_of(solve(encipher(plain), cribs=["VLUX"], lang="en").plaintext)


def test_a_crib_is_a_whole_word_where_it_can_be_and_part_of_one_otherwise():
    plain = "I THINK THAT THE HAT IS ON MY BED, WHERE I LEFT IT."
    assert " HAT " in solve(encipher(plain), cribs=["HAT"]).plaintext
    assert solve(encipher(STORY), cribs=["SENG"]).plaintext == STORY


def test_a_later_crib_does_not_silently_replace_an_earlier_one():
    with pytest.raises(InputError, match="fits nowhere"):
        solve(encipher("WE LEFT THE CAKE ON THE TOP SHELF."), cribs=["GAME", "CAKE"])


@pytest.mark.parametrize("times", [1, 30])
def test_a_wrong_crib_does_not_wreck_a_clear_text(times):
    plain = " ".join([STORY, KETTLE] * times)
    solution = solve(encipher(plain), cribs=["ZEBRA"])
    assert solution.plaintext == plain
    assert "ZEBRA" in solution.warning
    assert solution.confidence <= 0.5


def test_a_wrong_clue_is_held_but_named():
    solution = solve(encipher(f"{STORY} {KETTLE}"), clues={encipher("G"): "Z"})
    assert solution.key[encipher("G")] == "Z"
    assert f"{encipher('G')}=Z" in solution.warning
    assert solution.confidence < 0.1


def test_impossible_knowledge_is_named():
    with pytest.raises(InputError, match="MISSISSIPPI fits nowhere"):
        solve(encipher(KETTLE), cribs=["MISSISSIPPI"])
    with pytest.raises(InputError, match=r"=E.*=E"):
        finish(ENGINE.search(task_for(KETTLE, fixed={0: "E", 1: "E"})))


def test_a_letter_may_stand_for_itself_unless_that_is_ruled_out():
    cipher = "DKE WEDDSE BSCBFN ZUVSN CKEP FUI SEBLE DKE MUUT."
    assert solve(cipher).plaintext == KETTLE
    assert solve(cipher, no_self=True).key["E"] != "E"


def _noise(letters):
    return random.Random(0).choices(ascii_uppercase, k=len(letters))


def _vigenere(letters):
    shifts = [11, 4, 12, 14, 13]
    return [chr(65 + (ord(c) - 65 + shifts[i % 5]) % 26) for i, c in enumerate(letters)]


def _transposition(letters):
    return [letter for column in (2, 0, 3, 1) for letter in letters[column::4]]


@pytest.mark.parametrize("scramble", [_noise, _vigenere, _transposition])
@pytest.mark.parametrize("text", [KETTLE, f"{STORY} {KETTLE} " * 5])
def test_other_ciphers_are_not_taken_for_substitutions(scramble, text):
    letters = iter(scramble(letters_of(text)))
    solution = solve(re.sub("[A-Z]", lambda _: next(letters), text), as_is=True)
    if scramble is _vigenere:
        assert (solution.cipher, solution.keyword) == ("vigenere", "LEMON")
    else:
        assert solution.confidence < 0.1
        assert re.search("not look like a simple|No substitution|transposition", solution.warning)


@pytest.mark.parametrize("text", ["XQZX", "Q", "XQZX " * 30, "KPBBX HXZBA"])
def test_too_little_text_is_called_too_short(text):
    solution = solve(text)
    assert solution.confidence < 0.5
    assert "too short" in solution.warning


@pytest.mark.parametrize(
    ("code", "plain"),
    [
        ("es", "EL NIÑO PEQUEÑO SUEÑA CON LA MONTAÑA DONDE VIVE SU ABUELO DESDE HACE AÑOS."),
        ("fr", "L'HOMME QUI ATTEND LE TRAIN DEPUIS CE MATIN N'A PAS ENCORE OUVERT SON JOURNAL."),
        ("de", "DER ALTE MANN WARTET SEIT HEUTE MORGEN AUF DEN ZUG UND LIEST SEINE ZEITUNG."),
    ],
)
def test_the_language_is_worked_out(code, plain):
    for text in (plain, letters_of(plain)):
        solution = solve(encipher(text, 3, SPANISH if code == "es" else ascii_uppercase))
        assert (solution.language.code, letters_of(solution.plaintext)) == (code, letters_of(plain))


@pytest.mark.parametrize(
    ("code", "plain"),
    [
        ("fr", "LA CONSTRUCTION DU TUNNEL EXIGE UNE ATTENTION CONSTANTE ET DES INSPECTIONS."),
        ("de", "WEITERGEHENDE VERBESSERUNGEN KOENNEN KOSTENLOSE WERKZEUGE ERMOEGLICHEN."),
    ],
)
def test_shared_words_and_long_words_do_not_mislead(code, plain):
    solution = solve(encipher(plain))
    assert (solution.language.code, solution.plaintext) == (code, plain)


def test_accents_that_the_cipher_skipped_are_read_as_their_letters():
    plain = "LE PÈRE A FERMÉ LA FENÊTRE DE LA CUISINE PARCE QUE LES ENFANTS AVAIENT TRÈS FROID."
    assert solve(encipher(plain)).plaintext == plain


def test_too_many_symbols_are_refused():
    text = " ".join(chr(0x2660 + n) + chr(0x2660 + (n * 7) % 40) * 2 for n in range(40))
    with pytest.raises(InputError, match="40 different symbols"):
        solve(text, cipher="simple")


def test_plaintext_scores_above_its_ciphertext():
    assert ENGINE.score(KETTLE) == pytest.approx(solve(encipher(KETTLE)).log_likelihood)
    assert ENGINE.score(KETTLE) > ENGINE.score(encipher(KETTLE)) + 50


def test_a_text_too_short_to_decide_is_under_a_half_however_well_it_reads():
    solution = solve(encipher("THAT IS THE QUESTION"), lang="en")
    assert solution.plaintext == "THAT IS THE QUESTION"
    assert solution.confidence < 0.5
