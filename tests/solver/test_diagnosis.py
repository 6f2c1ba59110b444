import random
import re
import subprocess
import sys
from collections import Counter
from math import lgamma

import numpy as np
import pytest

import cryptotui
from cryptotui.formats.reader import read_puzzle
from cryptotui.language.model import load_model
from cryptotui.solver.diagnosis import urns
from cryptotui.solver.diagnosis.families import keyless
from cryptotui.solver.diagnosis.specimen import Specimen
from tests.solver import classical
from tests.solver.ciphers import KETTLE, SENTENCES, encipher, letters_of
from tests.solver.classical import ALPHABET, in_groups, vigenere

PROSE = (
    "It was late in the autumn when the lighthouse keeper noticed that the supply boat had not"
    " come. He counted his tins, trimmed the wick, and wrote a careful note in the log. On the"
    " 3rd day he saw a sail, far out, that didn't seem to move at all. Nobody on the mainland"
    " remembered sending it. The harbour master swore that every boat was tied up at the quay."
)
LETTERS = letters_of(PROSE)


def test_an_urn_is_the_dirichlet_average():
    ids = np.random.default_rng(0).integers(0, 5, 40)
    each = sum(lgamma(count + 2) - lgamma(2) for count in Counter(ids.tolist()).values())
    assert urns.total(urns.shares(ids, 6, 2.0)) == pytest.approx(each + lgamma(12) - lgamma(52))


@pytest.mark.parametrize("backwards", [False, True])
@pytest.mark.parametrize(("cipher", "sign"), [("vigenere", 1), ("beaufort", -1)])
@pytest.mark.parametrize("counts", [None, str.isspace, bool])
def test_a_keyword_is_found_however_it_was_applied(cipher, sign, counts, backwards):
    text = vigenere(PROSE, "COMPASS", sign, counts=counts)[:: -1 if backwards else 1]
    found = cryptotui.solve(text)
    assert (found.cipher, found.keyword, found.period) == (cipher, "COMPASS", 7)
    assert (found.plaintext, found.reversed, found.key) == (PROSE, backwards, {})
    assert found.confidence > 0.95
    assert not found.warning


@pytest.mark.parametrize("size", [1, 5, 300])
def test_word_breaks_are_restored(size):
    found = cryptotui.solve(in_groups(vigenere(LETTERS, "QXZVJWKPFB"), size, 12))
    assert found.keyword == "QXZVJWKPFB"
    assert found.plaintext.startswith("IT WAS LATE IN THE AUTUMN WHEN THE LIGHTHOUSE KEEPER")


@pytest.mark.parametrize(
    ("code", "plain", "letters"),
    [
        ("es", "EL NIÑO CAMINABA POR LA MONTAÑA CUANDO VIO UNA CUEVA OSCURA.", "NÑ"),
        ("es", "El niño caminaba por la montaña cuando vio una cueva muy oscura.", "N"),
        ("fr", "Le vieux pêcheur regardait la mer chaque matin avant de partir.", "N"),
        ("de", "Der alte Mann ging jeden Morgen an den Fluss und sah den Schiffen zu.", "N"),
    ],
)
def test_every_language_is_read(code, plain, letters):
    found = cryptotui.solve(vigenere(plain, "LUNA", letters=ALPHABET.replace("N", letters)))
    assert (found.language.code, found.plaintext, found.keyword) == (code, plain, "LUNA")


def test_a_variant_beaufort_is_a_vigenere_with_its_word_named():
    found = cryptotui.solve(vigenere(PROSE, "YMOLAII"))
    assert (found.cipher, found.keyword) == ("vigenere", "YMOLAII")
    assert "variant Beaufort, its keyword is COMPASS" in found.evidence


def test_a_flag_is_deciphered_and_does_not_sway_the_key():
    plain = "Well done, you have found it at last: ctf{zq_xj9kvw_qqzx_j4xq}"
    assert cryptotui.solve(vigenere(plain, "LEMON")).plaintext == plain


def test_a_heading_that_looks_like_ciphertext_is_set_aside():
    found = cryptotui.solve("ZQX\n" + in_groups(vigenere(LETTERS, "BEACON")))
    assert found.keyword == "BEACON"
    assert letters_of(found.plaintext) == LETTERS


def test_a_lost_letter_is_passed_over_and_told_of():
    text = vigenere(LETTERS, "COMPASS")
    found = cryptotui.solve(text[:170] + text[171:])
    assert found.keyword == "COMPASS"
    assert found.plaintext.endswith("TIED UP AT THE QUAY")
    assert found.warning
    assert found.confidence < 0.5


def test_gibberish_under_a_keyword_is_named():
    found = cryptotui.solve(vigenere(f"{PROSE} Qzxv jkwq vvzxq pqzk wxjq zzkvq.", "COMPASS"))
    (span,) = found.gibberish
    assert found.plaintext[span.start : span.stop].endswith("pqzk wxjq zzkvq")
    assert found.confidence < 0.5


@pytest.mark.parametrize(
    ("encipher_with", "cipher", "period", "words"),
    [
        (lambda text, rng: classical.quagmire(text, rng, 6), "periodic", 6, "period 6"),
        (lambda text, rng: classical.porta(text, rng, 5), "periodic", 5, "period 5"),
        (classical.columnar, "transposition", None, "as common as in English"),
        (classical.playfair, "unknown", None, "no doubled pair"),
        (classical.noise, "unknown", None, "index of coincidence is 0.03"),
    ],
)
def test_other_ciphers_are_named_and_give_no_gibberish(encipher_with, cipher, period, words):
    found = cryptotui.solve(in_groups(encipher_with(LETTERS, random.Random(1))))
    assert (found.cipher, found.period, found.parts) == (cipher, period, ())
    assert (found.plaintext, found.key, found.confidence, found.alternatives) == ("", {}, 0, [])
    assert words in found.evidence
    assert found.warning == found.evidence


@pytest.mark.parametrize("seed", range(3))
def test_a_bifid_is_likelier_in_its_own_blocks_than_under_any_period(seed):
    text = classical.bifid(letters_of(" ".join(SENTENCES))[:800], random.Random(seed))
    kinds = keyless(Specimen.of(read_puzzle(text)), [load_model()])
    best = {kind.cipher: kind.evidence for kind in sorted(kinds, key=lambda kind: kind.evidence)}
    assert best["unknown"] > best["periodic"] + 25


def test_a_short_text_is_said_to_be():
    rng = random.Random(0)
    words = re.sub("[A-Za-z]", lambda _: rng.choice(ALPHABET), PROSE[:110])
    assert "too short" in cryptotui.solve(words, lang="en").warning
    assert cryptotui.solve("XQZJKPW VBMXXQ " * 3, lang="en").warning.count("too short") == 1


def test_a_substitution_of_an_unknown_language_keeps_its_best_guess():
    latin = (
        "GALLIA EST OMNIS DIVISA IN PARTES TRES, QUARUM UNAM INCOLUNT BELGAE, ALIAM AQUITANI,"
        " TERTIAM QUI IPSORUM LINGUA CELTAE, NOSTRA GALLI APPELLANTUR."
    )
    found = cryptotui.solve(encipher(latin), lang="en")
    assert found.cipher == "simple"
    assert found.plaintext
    assert found.warning


def test_the_user_overrules():
    text = vigenere(PROSE[:60], "COMPASS")
    assert cryptotui.solve(text, cipher="simple", lang="en").key
    assert cryptotui.solve(text, cipher="transposition").cipher == "transposition"
    assert cryptotui.solve(text, cipher="beaufort").confidence < 0.5
    assert cryptotui.solve(vigenere(KETTLE, "D"), cipher="vigenere").keyword == "D"
    with pytest.raises(cryptotui.InputError, match="letters"):
        cryptotui.solve("1 2 3 4 5 1 2 3 9 9 4 5", cipher="vigenere")


def test_substitutions_import_no_search_that_they_do_not_need():
    plain = [
        KETTLE,
        "EL VIEJO BARQUERO CONOCIA CADA CURVA DEL RIO, PERO SIEMPRE PREGUNTABA A LOS VIAJEROS.",
        "TEH OLD FERYMAN NEW EVRY BEND OF TEH RIVER, BUTT HE STIL ASKED EACH PASENGER WITCH WAY"
        " THEY THOUHGT TEH WATER WAS GOIGN.",
    ]
    solving = "".join(f"cryptotui.solve({encipher(text)!r}); " for text in plain)
    code = f"import cryptotui, sys; {solving}print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout
    assert "cryptotui.solver.weighing" in loaded
    assert "diagnosis" not in loaded
    assert "search.homophonic" not in loaded


def test_a_playfair_is_named_though_its_pairs_recur_like_symbols():
    text = classical.playfair(letters_of(" ".join(SENTENCES)), random.Random(0))
    assert "Playfair" in cryptotui.solve(in_groups(text, 2, 30)).evidence


@pytest.mark.parametrize(
    "flag",
    [
        vigenere(f"{PROSE} {{some_secret_words}}", "COMPASS").replace("{", "flag{"),
        vigenere(PROSE, "COMPASS") + " flag" + vigenere("{some_secret_words}", "COMPASS"),
        vigenere(PROSE, "COMPASS") + vigenere(" flag{some_secret_words}", "COMPASS"),
        vigenere(PROSE, "COMPASS") + " flag{some_secret_words}",
    ],
    ids=["the key waits", "it starts at the brace", "it starts at the prefix", "all is clear"],
)
def test_a_flag_is_read_however_it_was_set(flag):
    found = cryptotui.solve(flag)
    assert " ".join([found.plaintext, *found.puzzle.notes]) == f"{PROSE} flag{{some_secret_words}}"
    assert found.confidence > 0.9


@pytest.mark.parametrize(("prefix", "by_chance"), [("SEKAI", "HOUSE"), ("HXP", "FOE")])
def test_a_prefix_that_is_enciphered_as_a_word_is_not_taken_for_clear(prefix, by_chance):
    keyword = vigenere(prefix, by_chance, sign=-1).ljust(7, "R")
    plain = f"{prefix}{{some_secret_words}}"
    before = PROSE[: PROSE.index(" The harbour")] + " A"
    assert len(letters_of(before)) % 7 == 0
    text = vigenere(f"{before} {plain}", keyword)
    assert f"{by_chance}{{" in text
    assert cryptotui.solve(text).plaintext.endswith(plain)


def test_a_key_that_advances_over_digits_leaves_doubt_whether_it_shifts_them():
    plain = f"{PROSE.replace('3rd', 'third')} flag{{af37ea843d9b0e9bcd21}}"
    found = cryptotui.solve(vigenere(plain, "COMPASS", counts=str.isdigit))
    assert found.plaintext == plain
    assert 0.4 < found.confidence < 0.7


def test_a_paragraph_under_another_key_is_not_dropped_as_a_heading():
    found = cryptotui.solve(f"{vigenere(KETTLE.lower(), 'MELON')}\n\n{vigenere(PROSE, 'LEMON')}")
    assert not found.puzzle.notes
    assert found.confidence < 0.5


def test_a_flag_under_another_key_is_unexplained():
    flag = "flag" + vigenere("{some_secret_words}", "XYLOPHONE")
    found = cryptotui.solve(f"{vigenere(PROSE, 'COMPASS')} {flag}")
    (span,) = found.gibberish
    assert re.fullmatch(r"flag\{.*\}", found.plaintext[span.start : span.stop])
    assert found.confidence < 0.1


@pytest.mark.parametrize("counts", [None, lambda char: char == "#"])
def test_clear_words_stay_clear(counts):
    clear = "the supply boat had not come"
    hidden = re.sub("[a-z]", "#", clear)
    text = vigenere(PROSE.replace(clear, hidden), "COMPASS", counts=counts).replace(hidden, clear)
    found = cryptotui.solve(text)
    assert (found.plaintext, found.warning) == (PROSE, "")


@pytest.mark.parametrize("lost", [60, 150, 183, 250])
def test_a_letter_may_be_lost_anywhere(lost):
    text = vigenere(PROSE, "ORANGE")
    lost += PROSE[lost] == " "
    found = cryptotui.solve(text[:lost] + text[lost + 1 :])
    assert (found.keyword, found.plaintext) == ("ORANGE", PROSE[:lost] + PROSE[lost + 1 :])
    assert "lost or gained a letter" in found.warning


def test_a_key_too_long_for_its_text_is_doubted():
    keyword = "".join(random.Random(1).choices(ALPHABET, k=70))
    found = cryptotui.solve(vigenere(PROSE, keyword), cipher="vigenere")
    assert found.plaintext != PROSE
    assert found.confidence < 0.1
    assert found.warning


@pytest.mark.parametrize("cribs", [[], ["picoCTF"]])
def test_a_flag_s_prefix_gives_the_keyword(cribs):
    plain = "picoCTF{n3ver_r3use_your_keys_twice}"
    assert cryptotui.solve(vigenere(plain, "QZXWJ"), cribs=cribs).plaintext == plain


def test_a_crib_gives_the_keyword():
    plain = "Ask Zbigniew about the old map"
    found = cryptotui.solve(vigenere(plain, "QZXWJKV"), cipher="vigenere", cribs=["Zbigniew"])
    assert (found.plaintext, found.keyword) == (plain, "QZXWJKV")


def test_what_is_given_is_never_ignored_in_silence():
    text = vigenere(PROSE, "COMPASS")
    assert "ZEPPELIN" in cryptotui.solve(text, cribs=["zeppelin"]).warning
    found = cryptotui.solve(text, clues={"K": "I"})
    assert (found.keyword, "clues are not used" in found.warning) == ("COMPASS", True)
    with pytest.raises(cryptotui.InputError, match="a clue is for a substitution"):
        cryptotui.solve(text, cipher="vigenere", clues={"K": "I"})


def test_a_keyword_that_reads_nothing_is_not_asserted():
    found = cryptotui.solve(classical.porta(LETTERS, random.Random(1), 3), cipher="vigenere")
    assert found.evidence.startswith("If this is a Vigenère")
    assert found.index_of_coincidence < 0.05


def test_noise_that_any_homophonic_key_fits_gives_no_gibberish():
    rng = random.Random(1)
    found = cryptotui.solve(" ".join(str(rng.randrange(10, 99)) for _ in range(60)), lang="en")
    assert (found.cipher, found.plaintext) == ("unknown", "")
    assert "too short" in found.evidence


def test_the_marks_of_a_vigenere_are_not_taken_for_symbols():
    text = vigenere(f"{PROSE} The flag is picoCTF{{v1g3n3r3_1s_n0t_s4f3}}", "CYLAB")
    assert "".join(cryptotui.solve(text).puzzle.ciphertext.symbols).isalpha()
