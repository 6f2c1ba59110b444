"""The evidence decides what is ciphertext, how many keys there are, and which remarks are true."""

import codecs
import json
import re
import textwrap
from random import Random
from string import ascii_lowercase, ascii_uppercase

import pytest
from click.testing import CliRunner

import cryptotui
from cryptotui.cli import main
from cryptotui.errors import InputError
from cryptotui.formats.clues import write_clues
from cryptotui.formats.options import ReadOptions
from cryptotui.formats.pack.write import write_pack, write_puzzle
from cryptotui.formats.reader import read_puzzle
from tests.formats.clippings import GEESE, KETTLE, LADDER, enciphered, table
from tests.formats.weighed import weighed

STORY = (
    "Our neighbour keeps bees on the roof of her garage, and every summer she leaves a jar of honey"
    " on each doorstep in the street. Nobody has ever seen her do it. Some of the children believe"
    " that the bees deliver it themselves, and she has never said a word to correct them."
)
LETTER = (
    "The train was delayed for an hour outside the city, so we shared our sandwiches with a man who"
    " repairs church organs. He told us that the largest pipes are home to whole families of mice."
)
CODES = ". - .- --- .. -. ... .... .-. -.. .-.. -.-. ..- -- .-- ..-. --. -.-- .--. -... ...- -.-"
MORSE = dict(zip("ETAOINSHRDLCUMWFGYPBVK", CODES.split(), strict=True))


def hidden(text, seed=0):
    return text.translate(table(seed))


def letters(text):
    return re.sub("[^A-Z]", "", text.upper())


def noise(size, seed=0):
    rng = Random(seed)
    return " ".join(
        "".join(rng.choices(ascii_lowercase, k=rng.randint(2, 8))) for _ in range(size // 6)
    )


def puzzle_after(layout):
    (solution,) = weighed(enciphered(layout))
    return solution.puzzle


def test_gibberish_far_past_the_sample_is_named_and_the_result_is_not_sure():
    plain = f"{STORY} {LETTER} " * 12
    solution = cryptotui.solve(hidden(plain) + noise(6_000))
    assert solution.plaintext.startswith(plain)
    assert solution.confidence < 0.05
    (span,) = solution.gibberish
    assert abs(span.start - len(plain)) < 10
    assert span.stop == len(solution.plaintext)
    assert f"characters {span.start + 1:,} to" in solution.warning


def test_gibberish_at_the_start_has_no_say_in_the_key():
    solution = cryptotui.solve(f"{noise(1_200)}. {hidden(STORY + ' ' + LETTER)}")
    assert solution.plaintext.endswith(LETTER)
    assert solution.confidence < 0.05
    assert solution.gibberish[0].start == 0


@pytest.mark.parametrize("text", ["XQ" * 200, "XQ " * 200, "X" * 300, "#$%" * 100])
def test_a_repeat_is_no_evidence(text):
    assert cryptotui.solve(text).confidence < 0.2


def test_a_key_that_changes_without_spaces_is_cut_at_the_very_letter():
    solution = cryptotui.solve(hidden(letters(STORY)) + hidden(letters(LETTER), 1))
    assert [letters(part.plaintext) for part in solution.parts] == [letters(STORY), letters(LETTER)]
    assert letters(solution.plaintext) == letters(STORY + LETTER)
    assert solution.confidence == pytest.approx(
        solution.parts[0].confidence * solution.parts[1].confidence
    )


def test_a_few_letters_exchanged_are_a_cipher_and_none_are_not():
    exchanged = STORY.translate(str.maketrans("tsrnTSRN", "srntSRNT"))
    assert cryptotui.solve(exchanged).plaintext == STORY
    with pytest.raises(InputError, match="plain English"):
        cryptotui.solve(
            "Teh ketle alwyas biols when you leave the room, and never while you watch it."
        )


def test_clear_text_and_then_ciphertext_on_one_line():
    solution = cryptotui.solve(f"{LETTER} {hidden(STORY)}")
    assert solution.plaintext == f"{LETTER} {STORY}"
    assert solution.puzzle.ciphertext.clear == (range(len(LETTER)),)


@pytest.mark.parametrize("joined", [" ", ""])
def test_clear_words_survive_saving_and_packing(joined):
    before, after = (hidden(joined.join(text.split())) for text in (KETTLE, GEESE))
    puzzle = read_puzzle(f"{before} [A line is missing here, \\n and more] {after}")
    assert puzzle.ciphertext.clear
    for text in write_puzzle(puzzle), write_pack([puzzle]):
        assert text.startswith("cryptotui pack 2\n")
        again = read_puzzle(text).ciphertext
        assert (again.template, again.clear) == (
            puzzle.ciphertext.template,
            puzzle.ciphertext.clear,
        )
        assert again.ids.tolist() == puzzle.ciphertext.ids.tolist()


@pytest.mark.parametrize(
    "turned",
    [
        lambda text: text[::-1],
        lambda text: "\n".join(line[::-1] for line in textwrap.wrap(text, 50)),
        lambda text: re.sub(r"\w+", lambda word: word[0][::-1], text),
    ],
    ids=["text", "lines", "words"],
)
def test_backwards(turned):
    solution = cryptotui.solve(turned(hidden(LETTER)))
    assert (solution.plaintext, solution.puzzle.was_reversed) == (LETTER, True)


VERSE = "The kettle sang upon the hob.\nThe cat was deep in thought,\nand nobody had seen the key."


@pytest.mark.parametrize(
    "turned",
    [lambda text: text[::-1], lambda text: "\n".join(line[::-1] for line in text.split("\n"))],
    ids=["text", "lines"],
)
def test_capitals_and_stops_show_which_way_lines_were_turned(turned):
    text = turned(hidden(VERSE))
    assert read_puzzle(text).was_reversed
    assert letters(cryptotui.solve(text).plaintext) == letters(VERSE)


def test_lines_that_could_go_either_way_are_said_to():
    verse = "The ferry leaves at break of day\nAnd gulls go wheeling over the bay\n" * 2
    for text, is_open in (verse, True), (VERSE, False):
        assert ("opposite order" in read_puzzle(hidden(text)[::-1]).notes[-1]) == is_open


def test_stops_typed_before_words_do_not_leave_a_text_turned_round():
    plain = re.sub(r"([,.]) ", r" \1", STORY.upper()).rstrip(".")
    assert read_puzzle(hidden(plain)).was_reversed
    assert letters(cryptotui.solve(hidden(plain)).plaintext) == letters(STORY)


@pytest.mark.parametrize(
    ("cipher", "after"),
    [
        (hidden(LETTER.lower()), "Liz"),
        (hidden(LETTER.upper()), "print(len(ct))"),
        (hidden(LETTER)[::-1], "Sam"),
    ],
    ids=["small", "capitals", "backwards"],
)
def test_a_short_clear_line_is_not_deciphered(cipher, after):
    assert letters(cryptotui.solve(f"{cipher}\n\n{after}").plaintext) == letters(LETTER)


@pytest.mark.parametrize(
    "line", ["N 51° 28.123 W 000° 00.456", "51.4687, -0.0076", "Tel. 020 7946 0018", "A=1 B=2"]
)
def test_a_line_of_other_numbers_is_no_part_of_a_number_cipher(line):
    words = re.findall("[A-Z]+", LETTER.upper())
    numbers = " ".join("-".join(str(ord(letter) - 64) for letter in word) for word in words)
    assert cryptotui.solve(f"{line}\n{numbers}").plaintext.split() == words


@pytest.mark.parametrize("clear", ["A) ", "51°28'07\"N 0°00'27\"W "])
def test_the_letters_of_a_label_or_a_place_stay(clear):
    solution = cryptotui.solve(clear + hidden(LETTER.upper()))
    shown = " ".join([*solution.puzzle.notes, solution.plaintext]).strip()
    assert shown == clear + LETTER.upper()


@pytest.mark.parametrize(
    "write",
    [
        lambda word: "-".join(str(ord(letter) - 61) for letter in word),
        lambda word: "".join(ascii_uppercase[(7 * (ord(letter) - 65) + 3) % 26] for letter in word),
        lambda word: " ".join(map(MORSE.get, word)) + " /",
    ],
    ids=["counting", "affine", "Morse"],
)
def test_a_key_with_a_pattern_needs_few_letters(write):
    solution = cryptotui.solve(" ".join(map(write, ["LOOK", "UNDER", "MY", "BLUE", "WHEELBARROW"])))
    assert solution.plaintext == "LOOK UNDER MY BLUE WHEELBARROW"
    assert solution.confidence > 0.9
    saved = read_puzzle(write_puzzle(solution.puzzle)).ciphertext
    assert saved.read(solution.best.key.letters) == solution.plaintext


def test_a_space_that_trails_a_wrapped_line_counts_once():
    plain, alphabet = STORY.lower(), ascii_lowercase + " .,"
    text = plain.translate(str.maketrans(alphabet, alphabet[22:] + alphabet[:22]))
    wrapped = "\n".join(re.findall(r".{1,60}(?: |$)", text))
    assert " \n" in wrapped
    assert cryptotui.solve(wrapped).plaintext == plain


@pytest.mark.parametrize(
    ("remark", "given"),
    [
        ("⟦E⟧ decodes to be E.", "E"),
        (
            "It has the letters THE, corresponding to the ciphertext letters ⟦THE⟧.",
            "EHT",
        ),
        ("⟦K⟧ and ⟦B⟧ map to K and B.", "BK"),
        ("⟦K⟧, ⟦B⟧ and ⟦Y⟧ map to K, B and Y, and ⟦W⟧ maps to W.", "BKWY"),
        ("The quote starts out with THE KETTLE.", "EHKLT"),
        ("The 4th through 9th cipher units (⟦KETTLE⟧) decode to be KETTLE.", "EKLT"),
        ("The 4th through 6th cipher units (⟦K E T⟧) decode to be KET.", "EKT"),
        ("If you are stuck, ⟦T⟧ = T.", "T"),
        ("Hint: W = ⟦W⟧", "W"),
        ("I tried ⟦T⟧ = A, but that was wrong.", ""),
        ("Hint: ⟦T⟧ = A", ""),
    ],
)
def test_a_clue_in_prose_is_filled_in_if_it_is_true(remark, given):
    puzzle = puzzle_after(f"{remark}\n\n⟦{KETTLE}⟧")
    assert sorted(write_clues(puzzle)) == sorted(f"{hidden(c)}={c}" for c in given)
    assert ("does not bear out" in puzzle.notes[-1]) == (not given)


def test_a_flag_binds_even_if_it_is_wrong():
    (solution,) = weighed(hidden(KETTLE), ReadOptions(clues=(f"{hidden('T')}=A",)))
    assert solution.key[hidden("T")] == "A"
    assert solution.confidence < 0.1


def test_a_clue_settles_what_the_text_leaves_open():
    text = "THE OLD MAN SOLD HIS LAST HAT TO A SAILOR AT THE END OF THE ROAD."
    assert puzzle_after(f"⟦{text.replace('HAT', 'VAT')}⟧\nClue: ⟦V⟧ = V").clues


@pytest.mark.parametrize(
    ("heading", "text", "crib"),
    [
        (
            "A-1. Rest. K2 [62] (HATTE)",
            "A CAT WILL SLEEP ON ANY LETTER THAT YOU ARE TRYING TO FINISH.",
            "SLEEP",
        ),
        ("A-3. Slow boil (part two). K2 [62] (room)", KETTLE, "ROOM"),
        ("A-4. Slow boil (part two).", KETTLE, None),
    ],
)
def test_a_tip_is_in_the_language_of_its_puzzle_and_a_title_is_no_tip(heading, text, crib):
    assert puzzle_after(f"{heading}\n⟦{text}⟧").cribs == tuple(filter(None, [crib]))


def test_a_xenocrypt_names_its_language_first():
    text = enciphered("X-1. French. Au matin.\n⟦LE CHAT DORT SUR LA TABLE DE LA CUISINE.⟧")
    assert read_puzzle(text).language == "fr"


def test_files_under_one_key_are_pooled_and_others_are_not(tmp_path):
    texts = [hidden("BRING THE MAP"), hidden(LADDER), hidden(GEESE, 1)]
    for number, text in enumerate(texts):
        (tmp_path / str(number)).write_text(text)
    result = CliRunner().invoke(main, ["solve", "--json", *map(str, sorted(tmp_path.glob("?")))])
    plaintexts = [json.loads(line)["plaintext"] for line in result.stdout.splitlines()]
    assert plaintexts == [f"BRING THE MAP\n{LADDER}", GEESE]


def test_each_line_gets_one_object_even_if_its_key_changes():
    line = f"{hidden(STORY)} {hidden(LETTER, 1)}"
    result = CliRunner().invoke(main, ["solve", "--json", "--lines", "-"], input=line)
    answer = json.loads(result.stdout)
    assert answer["plaintext"] == f"{STORY} {LETTER}"
    assert [part["plaintext"] for part in answer["parts"]] == [STORY, LETTER]


@pytest.mark.parametrize(
    "layout",
    [
        f"Ann: ⟦{KETTLE}⟧\nMary: ⟦{GEESE}⟧\nAnn: ⟦{LADDER}⟧",
        f"a) ⟦{KETTLE}⟧\nb) ⟦{GEESE}⟧\nc) ⟦{LADDER}⟧",
        f"⟦{LETTER} Look at⟧ https://example.org/pipes ⟦and then tell me.⟧",
        f"⟦The trane⟧ (sic) ⟦was late. {LETTER}⟧",
        f"⟦We will meet⟧ Napoleon ⟦at noon. {LETTER}⟧",
        "⟦mother,candles,kitchen\nfather,hammer,garden\nsister,blanket,bedroom\nuncle,paper,shed⟧",
        f"Q: ⟦{KETTLE}⟧\nA: ⟦{GEESE}⟧",
    ],
    ids=["speakers", "markers", "address", "sic", "name", "CSV", "question"],
)
def test_what_was_never_enciphered_stays_in_its_place(layout):
    assert cryptotui.solve(enciphered(layout)).plaintext == re.sub("[⟦⟧]", "", layout)


def test_words_that_recur_as_letters_do_are_still_words():
    plain = (
        "What the cat wants the dog has, and what the dog wants the cat has. What the boy has the"
        " girl wants, and what the girl has the boy wants. So the cat sits & the dog runs, and the"
        " girl sits and the boy runs, all day long."
    )
    assert len(read_puzzle(hidden(plain)).ciphertext.symbols[0]) > 1, "each word seems a symbol"
    assert cryptotui.solve(hidden(plain)).plaintext == plain


def test_a_header_over_code_groups_is_a_note():
    groups = textwrap.fill(" ".join(textwrap.wrap(hidden(letters(LETTER)), 5)), 60)
    solution = cryptotui.solve(f"NR 17 GR 31 QRK\n{groups}")
    assert (solution.puzzle.title, letters(solution.plaintext)) == (
        "NR 17 GR 31 QRK",
        letters(LETTER),
    )


def test_a_short_line_in_a_shift_of_its_own_is_a_part():
    solution = cryptotui.solve(
        f"{hidden(LETTER)}\n\n{codecs.encode('I followed the rules', 'rot13')}"
    )
    assert [part.plaintext for part in solution.parts] == [LETTER, "I followed the rules"]


@pytest.mark.parametrize(
    "text",
    [
        "WHEN YOU FEED THE FIRE, THE FIRE WILL FEED YOU WHEN YOU ARE COLD.",
        "HOW MUCH DOES A CLOUD WEIGH? .......................... MORE THAN YOU WOULD THINK.",
        "THE TALKS WILL GO ON AT THE U.N.\nUNTIL SOMEBODY BRINGS MORE BISCUITS.",
        "IF YOU USE ``PIP``, THEN `INSTALL` IS *ALL* THAT YOU HAVE TO TYPE.",
        "AND THE MILLER WENT TO THE RIVER, AND THE RIVER WENT TO THE SEA; AND THE WIFE OF THE"
        " MILLER SAID TO THE SON OF THE MILLER, GO AND BRING HIM HOME. SO THE SON WENT DOWN TO THE"
        " SEA, AND HE SAID TO THE SEA, GIVE ME MY FATHER; BUT THE SEA SAID NOTHING TO THE SON.",
    ],
)
def test_repeated_words_and_ordinary_marks_are_no_alphabet(text):
    assert letters(read_puzzle(hidden(text)).ciphertext.template) == "A" * len(letters(text))


@pytest.mark.parametrize(("plain", "slip"), [(LETTER[:-1], ""), (STORY[:-1], " "), (STORY, " ")])
def test_a_space_at_the_very_end_is_a_symbol_only_if_it_reads(plain, slip):
    alphabet = ascii_lowercase + " .,"
    text = plain.lower().translate(str.maketrans(alphabet, alphabet[22:] + alphabet[:22])) + slip
    assert text.endswith(" ")
    assert cryptotui.solve(text).plaintext == plain.lower()


def test_neither_capitals_nor_footnote_marks_become_symbols():
    plain = (
        "and when the mist-hung meadow below Brantwold had cleared, the whole fair lay open to us,"
        " with its tents, its pens of sheep and its one tall pole. The drums (strange to tell) were"
        ' the first thing that we saw move. "Pom!"--a moment later the sound came over the river,'
        ' and "boom!" said the hill behind us. "Pom! pom!"--and two more followed, running together'
        ' as they came; "boom, boom!" said the hill, and the sheep all turned their heads to look'
        " at it. * Jules, who had dozed by the quay, * was quite vexed. Ysolde said nothing at all."
    )
    assert cryptotui.solve(codecs.encode(plain, "rot13")).plaintext == plain


MAIL = "From: Ina <ina@example.org>\nDate: Tue, 4 Mar 2025 09:14:02 +0000\n\n{}\n\n-- \nIna"


@pytest.mark.parametrize("layout", [MAIL, "Puzzle #214 (hard)\n{}", "**Points:** 150\n\n{}"])
@pytest.mark.parametrize(
    "write",
    [lambda c: chr(0x1F400 + ord(c)), lambda c: f"{ord(c) - 64}-"],
    ids=["emoji", "numbers"],
)
def test_what_surrounds_a_cipher_of_signs_is_no_part_of_it(layout, write):
    words = ("".join(map(write, word)).strip("-") for word in re.findall("[A-Z]+", LETTER.upper()))
    puzzle = read_puzzle(layout.format(textwrap.fill(" ".join(words), break_on_hyphens=False)))
    assert puzzle.ciphertext.counts.sum() == len(letters(LETTER))


def test_stage_directions_keep_their_brackets():
    plain = "\n".join(f"Ina [aside]: {line.capitalize()}" for line in (KETTLE, GEESE, LADDER) * 2)
    assert cryptotui.solve(hidden(plain)).plaintext.split() == plain.split()


def test_a_rare_letter_among_signs_does_not_make_its_line_clear():
    signs = "".join("x" if c == "V" else chr(0x2600 + ord(c)) for c in letters(STORY + LETTER))
    assert read_puzzle(textwrap.fill(signs, 30)).ciphertext.counts.sum() == len(signs)
