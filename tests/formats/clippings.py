"""Layouts for the reader's tests. What stands between ⟦ and ⟧ gets enciphered."""

import re
from random import Random
from string import ascii_lowercase, ascii_uppercase
from typing import NamedTuple

from cryptotui.formats.clues import write_clues

KETTLE = "THE KETTLE ALWAYS BOILS WHEN YOU LEAVE THE ROOM, AND NEVER WHILE YOU WATCH IT."
GEESE = "GEESE FLY SOUTH EACH AUTUMN BECAUSE IT IS MUCH TOO FAR TO WALK IN THOSE SHOES."
LADDER = "A BORROWED LADDER IS ALWAYS ONE RUNG SHORTER THAN THE JOB THAT YOU WANTED IT FOR."
WRAPPED = "THE KETTLE ALWAYS BOILS WHEN YOU\nLEAVE THE ROOM, AND NEVER WHILE\nYOU WATCH IT."
SPAN = re.compile("⟦(.*?)⟧", re.S)


def table(seed):
    """A key under which no letter stands for itself, for `str.translate`."""
    rng, letters = Random(seed), list(ascii_uppercase)
    while any(a == b for a, b in zip(letters, ascii_uppercase, strict=True)):
        rng.shuffle(letters)
    cipher = "".join(letters)
    return str.maketrans(ascii_uppercase + ascii_lowercase, cipher + cipher.lower())


def enciphered(layout, seed=0):
    """`layout` with its spans enciphered. Each ¶ changes the key."""
    parts = enumerate(layout.split("¶"))
    return "".join(
        SPAN.sub(lambda span, key=key: span[1].translate(key), part)
        for key, part in ((table(100 * seed + place), part) for place, part in parts)
    )


def deciphered(puzzle, seed=0, place=0):
    """The cells of a puzzle from `enciphered`, in the clear."""
    back = {cipher: plain for plain, cipher in table(100 * seed + place).items()}
    return puzzle.ciphertext.read([symbol.translate(back) for symbol in puzzle.ciphertext.symbols])


def clued_letters(puzzle, seed=0, place=0):
    """The letters that the puzzle's clues give, each checked against the key."""
    key = table(100 * seed + place)
    assert all(clue[0] == clue[2].translate(key) for clue in write_clues(puzzle))
    return "".join(sorted(puzzle.clues.values()))


class Expected(NamedTuple):
    """What the reader should make of one puzzle. A title of None is not checked."""

    text: str = KETTLE
    title: str | None = None
    clues: str = ""
    cribs: tuple[str, ...] = ()
    names: tuple[str, ...] = ()
    no_self: bool = False
    language: str | None = None


K, G, L, W = (f"⟦{text}⟧" for text in (KETTLE, GEESE, LADDER, WRAPPED))
SIGNED = Expected(KETTLE + " - MARTA ELLWOOD", names=("MARTA ELLWOOD",))

SINGLES = {
    "title without a gap": (f"CRYPTOQUOTE\n{W}", Expected(title="CRYPTOQUOTE")),
    "title, byline and date": (
        f"Daily Brain Teaser\nby Zbigniew Krzyzak\n01/02/2027\n\n{W}\n\n(c) 2027 Harbour Syndicate",
        Expected(title="Daily Brain Teaser"),
    ),
    "date line in capitals": (f"SATURDAY, JANUARY 2, 2027\n{W}\n1-2", Expected()),
    "ruled title": (f"Puzzle corner\n=============\n{W}\n-------------\nPage 12", Expected()),
    "clue above": (f"Hint: ⟦W⟧ = W\n{W}", Expected(title="", clues="W")),
    "bare clue": (f"{W}\n⟦T⟧=T", Expected(clues="T")),
    "bare word clue": (f"{W}\n\n⟦THE⟧ = THE", Expected(clues="EHT")),
    "several clues": (f"{W}\n\nClues: ⟦K⟧=K, ⟦B⟧=B and ⟦Y⟧ = Y.", Expected(clues="BKY")),
    "clue in a sentence": (
        f"To start you off, the letter ⟦R⟧ stands for R in this one.\n\n{W}",
        Expected(clues="R"),
    ),
    "clue, plain letter first": (f"{W}\nHint: E is represented by ⟦E⟧.", Expected(clues="E")),
    "clue with is": (f"{W}\n\nToday's clue: ⟦O⟧ is O", Expected(clues="O")),
    "clue with an arrow": (f"{W}\n\nGiven: ⟦O⟧ -> O; ⟦L⟧ → L", Expected(clues="LO")),
    "clue on the same line": (f"{K} (Hint: ⟦K⟧ equals K)", Expected(clues="K")),
    "clue in capitals on the same line": (f"{K} TODAY'S CLUE: ⟦K⟧ = K", Expected(clues="K")),
    "worked example that wraps": (
        "Each letter here takes the place of another. If you decide that ⟦E⟧\nequals O, then it"
        f" equals O all the way through.\n\n{W}\n\nToday's Cryptoquip Clue: ⟦H⟧ equals H",
        Expected(clues="H"),
    ),
    "worked example on three lines": (
        "AXYDLBAAXR\nis LONGFELLOW\nIn this sample, A is used for the three L's, X for the two O's."
        f"\n\n1-2 CRYPTOQUOTE\n\n{W}",
        Expected(),
    ),
    "old answer that wraps, with an author": (
        f"{W}\nYesterday's Cryptoquote: A TIRED CLOCK WILL OFTEN\nASK FOR TIME TO UNWIND, OR SO I"
        "\nHEAR.\n— INA ROWE",
        Expected(),
    ),
    "old answer in capitals, with no label": (
        f"A TIRED CLOCK WILL OFTEN ASK FOR TIME TO UNWIND.\n\n{W}",
        Expected(),
    ),
    "old clue": (f"Yesterday's clue: ⟦E⟧ equals Q\n\n{W}\nClue: ⟦A⟧ equals A", Expected(clues="A")),
    "all on one line": (
        f"Solve this quote, which contains the word ROOM. {K} Good luck to all of you!",
        Expected(cribs=("ROOM",)),
    ),
    "labelled": (f"Ciphertext: {K}", Expected()),
    "labelled, in small letters": (
        f"Can anyone help me with this: ⟦{KETTLE.lower()}⟧",
        Expected(KETTLE.lower()),
    ),
    "numbered": (f"1. {K}", Expected(title="Puzzle 1")),
    "a string in a program": (f'import sys\nsecret = "{K}"\nprint(decrypt(secret))', Expected()),
    "a field in a log": (f"2027-01-02 12:00:02 DEBUG msg={K}", Expected()),
    "a quotation within the ciphertext": (f'⟦SHE SAID⟧: "{K}"', Expected(f'SHE SAID: "{KETTLE}"')),
    "question with the first words": (
        f"Solve this Aristocrat, which starts with THE KETTLE.\n{W}",
        Expected(clues="EHKLT", cribs=("THE KETTLE",), no_self=True),
    ),
    "question with the last words": (
        f'The quote ends with "watch it".\n{W}',
        Expected(clues="ACHITW", cribs=("WATCH IT",)),
    ),
    "question with first words that do not fit": (
        f"The quote begins with ALL.\n{W}",
        Expected(),
    ),
    "question about one word's start": (
        f"One word in it starts with NEV.\n{W}",
        Expected(cribs=("NEV",)),
    ),
    "question in two lines": (
        "3. [400 points] Decode this Aristocrat. It was made with a K2 alphabet, and the word"
        f'\n"watch" appears once. No letter stands for itself.\n{W}',
        Expected(cribs=("WATCH",), no_self=True),
    ),
    "question with two cribs": (
        f"The quotation includes the words KETTLE and NEVER.\n\n{W}",
        Expected(cribs=("KETTLE", "NEVER")),
    ),
    "question that denies a word": (f"It does not contain the word PIG.\n\n{W}", Expected()),
    "question with a keyword": (f"The keyword is HARBOUR, if that helps.\n\n{W}", Expected()),
    "question with a key word": (f"The key word is HARBOUR, we are told.\n\n{W}", Expected()),
    "crib, clue and rule in one sentence": (
        f"It has the word NEVER, ⟦K⟧=K, and no letter stands for itself.\n\n{W}",
        Expected(clues="K", cribs=("NEVER",), no_self=True),
    ),
    "clue that is offered": (f"{W}\nA hint, if you want it: ⟦B⟧ = B", Expected(clues="B")),
    "clue about a word": (f"{W}\n\nHint: the word ⟦YOU⟧ means YOU.", Expected(clues="OUY")),
    "old answer that speaks of words": (
        f"{W}\n\nA SHORT SAYING CONTAINS MUCH WISDOM. THE OLD WORDS ARE BEST.",
        Expected(),
    ),
    "deep in a long page": (
        "Nothing here is enciphered at all.\n" * 150 + W + "\nNor is any of this." * 200,
        Expected(),
    ),
    "heading and ciphertext on one line": (
        f"A-3. Slow boil. K2 [62] (room) TEAPOT {K}",
        Expected(title="A-3. Slow boil.", cribs=("ROOM",), no_self=True),
    ),
    "a flag in its own paragraph": (
        f"⟦{KETTLE.capitalize()}⟧\n\n⟦flag{{s1mpl3_5ub5}}⟧",
        Expected(KETTLE.capitalize() + "\nflag{s1mpl3_5ub5}"),
    ),
    "hint about the subject": (f"{W}\n\nHint: kitchens", Expected()),
    "table in markdown": (
        f"{W}\n\n| {' | '.join(ascii_uppercase)} |\n|{'---|' * 26}\n|{' 3 | 11 |' * 13}",
        Expected(),
    ),
    "table without labels": (f"{W}\n{' '.join(ascii_uppercase)}\n{'4 0 12 ' * 8}1 2", Expected()),
    "room for the answer": (
        "⟦THE KETTLE ALWAYS BOILS WHEN YOU⟧\n___ ______ ______\n\n⟦LEAVE THE ROOM, AND NEVER WHILE⟧"
        "\n_____ ___ ____, ___\n\n⟦YOU WATCH IT.⟧\n___ _____ __.",
        Expected(),
    ),
    "double spaced": (W.replace("\n", "\n\n"), Expected()),
    "narrow column": (f"Word games\n\n{K.replace(' ', chr(10))}", Expected()),
    "indented, with two spaces": (
        "    " + W.replace(" ", "  ").replace("\n", "  \n\t"),
        Expected(),
    ),
    "quoted in a mail": (
        "Sam wrote:\n> " + W.replace("\n", "\n> ") + "\nAny idea what this says?",
        Expected(),
    ),
    "in a code fence": (f"Stuck on this one.\n```text\n{W}\n```\nThanks!", Expected()),
    "with an address": (f"https://example.com/puzzles/xq7\n{W}", Expected()),
    "a key on the first line": (
        f"⟦{ascii_uppercase}⟧\n\n⟦{KETTLE.capitalize()}⟧",
        Expected(KETTLE.capitalize()),
    ),
    "spaced out": (
        "\n".join(f"⟦{' '.join(line)}⟧" for line in WRAPPED.split("\n")),
        Expected(),
    ),
    "slashes between words": (K.replace(" ", " / "), Expected()),
    "last line is a year": (
        "⟦THE KETTLE HAS NOT BOILED ONCE SINCE THE WINTER OF⟧\n1999.",
        Expected("THE KETTLE HAS NOT BOILED ONCE SINCE THE WINTER OF 1999."),
    ),
    "author after a dash": (f"{K} - ⟦MARTA ELLWOOD⟧", SIGNED),
    "author on the next line": (f"{W}\n    - ⟦MARTA ELLWOOD⟧", SIGNED),
    "author after a gap": (
        f"{W}\n\n- ⟦MARTA ELLWOOD⟧",
        SIGNED._replace(text=KETTLE + "\n- MARTA ELLWOOD"),
    ),
    "author that wraps": (f"{K} - ⟦MARTA\nELLWOOD⟧", SIGNED),
    "author with initials": (
        f'"{K}" --⟦J. R. OKAFOR, JR.⟧',
        Expected(f'"{KETTLE}" --J. R. OKAFOR, JR.', names=("J. R. OKAFOR, JR.",)),
    ),
    "author without a dash": (
        f'"{K}" ⟦INA ROWE⟧',
        Expected(f'"{KETTLE}" INA ROWE', names=("INA ROWE",)),
    ),
    "author in the clear": (f"{K} - Mark Twain", Expected()),
    "author in the clear, below": (f"{W}\n— Zbigniew Krzyzak", Expected()),
    "a mere dash": (
        "⟦I HAVE THREE OLD FRIENDS - A KETTLE AND TWO CUPS⟧",
        Expected("I HAVE THREE OLD FRIENDS - A KETTLE AND TWO CUPS"),
    ),
    "a dash that wraps": (
        "⟦I HAVE THREE OLD FRIENDS IN THIS HOUSE\n- A KETTLE AND TWO CUPS.⟧",
        Expected("I HAVE THREE OLD FRIENDS IN THIS HOUSE - A KETTLE AND TWO CUPS."),
    ),
    "two paragraphs in one key": (
        f"{K}\n{G}\n\n{L}\n{K}",
        Expected(f"{KETTLE} {GEESE}\n{LADDER} {KETTLE}"),
    ),
    "association, plain tip": (
        f"A-12. Slow boil. K4 (62) (watch) OLD TEAPOT\n{W}",
        Expected(title="A-12. Slow boil.", cribs=("WATCH",), no_self=True),
    ),
    "association, tip of two words": (
        f"A-Sp-1 Slow boil [62] (UIF SPPN) TEAPOT\n\n{W}",
        Expected(cribs=("THE ROOM",), no_self=True),
    ),
    "association, in French": (
        "X-2. French K2. Au matin. [41] LUNE\n⟦LE CHAT DE *PARIS DORT SUR LE REZ=DE=CHAUSSEE.⟧",
        Expected(
            "LE CHAT DE PARIS DORT SUR LE REZ-DE-CHAUSSEE.",
            names=("PARIS",),
            no_self=True,
            language="fr",
        ),
    ),
    "Spanish page": (
        "Criptograma del día\n\n⟦EL NI⟧Ñ⟦O PEQUE⟧Ñ⟦O SUE⟧Ñ⟦A CON LA MONTA⟧Ñ⟦A.⟧\n\n"
        "Solución de ayer: El que madruga encuentra todo cerrado.\nPista: ⟦E⟧ = E",
        Expected("EL NIÑO PEQUEÑO SUEÑA CON LA MONTAÑA.", "Criptograma del día", clues="E"),
    ),
    "German page": (
        "Rätsel der Woche\nJeder Buchstabe steht für einen anderen.\n⟦DER HUND L⟧Ä⟦UFT SCHNELL⟧ "
        "Ü⟦BER DIE ALTE BR⟧Ü⟦CKE.⟧",
        Expected("DER HUND LÄUFT SCHNELL ÜBER DIE ALTE BRÜCKE.", "Rätsel der Woche"),
    ),
    "language named": (
        "Solve this Spanish Xenocrypt.\n\n⟦EL QUE MADRUGA ENCUENTRA TODO CERRADO.⟧",
        Expected("EL QUE MADRUGA ENCUENTRA TODO CERRADO.", language="es", no_self=True),
    ),
    "a foreign author is no language": (f"A remark by a French painter:\n{W}", Expected()),
    "short, with a title": ("Warm-up\n\n⟦GOOD MORNING⟧", Expected("GOOD MORNING", "Warm-up")),
}

THREE = [Expected(KETTLE), Expected(GEESE), Expected(LADDER)]
SERIES = {
    "a line each": (f"{K}\n¶{G}\n¶{L}", THREE),
    "a paragraph each": (f"{W}\n\n¶{G}\n\n¶{L}", THREE),
    "numbered": (f"1. {W}\n¶2. {G}\n¶3) {L}", THREE),
    "ruled off": (f"{W}\n-----\n¶{G}\n-----\n¶{L}", THREE),
    "between per cent signs": (f"%\n{W}\n%\n¶{G}\n%\n¶{L}\n%\n", THREE),
    "titled, with clues after": (
        f"Monday\n{W}\nClue: ⟦K⟧ = K\n\n¶Tuesday\n{G}\n\nClue: ⟦F⟧ = F\n\n¶Wednesday\n\n{L}",
        [Expected(KETTLE, "Monday", "K"), Expected(GEESE, "Tuesday", "F"), THREE[2]],
    ),
    "with clues before": (
        f"Hint: ⟦K⟧=K\n{W}\n\n¶Hint: ⟦F⟧=F\n{G}\n¶Hint: ⟦J⟧=J\n{L}",
        [Expected(KETTLE, clues="K"), Expected(GEESE, clues="F"), Expected(LADDER, clues="J")],
    ),
    "a test paper": (
        f"Regional Test\nName: ________\n\nQuestion 1 (200). It contains the word ROOM.\n\n{W}"
        f"\n\n{' '.join(ascii_uppercase)}\nFrequency 1 2 3 4 5 6 7 8 9\nReplacement\n\n"
        f"¶Question 2 (300 points). You are told that ⟦G⟧ = G.\n\n{G}\n\n"
        f"¶Question 3 (300 points). This one has no help at all.\n{L}",
        [
            Expected(cribs=("ROOM",)),
            Expected(GEESE, clues="G", no_self=True),
            Expected(LADDER, no_self=True),
        ],
    ),
}
