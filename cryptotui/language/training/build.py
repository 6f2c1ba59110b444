"""From reference texts to a model."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from cryptotui.errors import InputError
from cryptotui.language.alphabet import Alphabet, Language
from cryptotui.language.model import Model
from cryptotui.language.tables import COMMA, FIRST_WORD, LONGEST_WORD, RARE, STOP
from cryptotui.language.tokens import mark_token
from cryptotui.language.training.arpa import Arpa, is_arpa
from cryptotui.language.training.backoff import MAX_TOKENS, TINY, Floats, kneser_ney, mix
from cryptotui.language.training.cloze import Shape, train_cloze
from cryptotui.language.training.letters import as_costs, letter_tables, spelling_table
from cryptotui.language.training.packing import pack_contexts, pack_dictionary
from cryptotui.language.training.sources import Corpus

MIN_WORDS = 5_000
# A word that one text uses this many times more than the typical text is its hero or its topic.
_BURST = 12
# A short word seen only once is more often a slip than a word.
_SHORTEST_HAPAX = 6
# An ARPA model has no text to count letters in. Beside a small text, so many words are drawn.
_SAMPLE_WORDS = 1_000_000


class Size(NamedTuple):
    """How much a model may hold."""

    words: int
    bigrams: int
    trigrams: int
    letter_order: int
    cloze: Shape


LARGE = Size(
    words=170_000,
    bigrams=3_400_000,
    trigrams=5_500_000,
    letter_order=5,
    cloze=Shape(words=32_768, width=96, hidden=320, gaps=18_000_000),
)
"""Fills the 40 MB that the English model may take in a wheel."""
SMALL = Size(
    words=66_000,
    bigrams=330_000,
    trigrams=250_000,
    letter_order=4,
    cloze=Shape(words=10_000, width=48, hidden=128, gaps=5_000_000),
)
"""Stays under 5 MB in a wheel."""
# Fewer letters than this leave a 5-gram table mostly empty; more kinds make it too large.
_LARGE_TEXT, _LARGE_ALPHABET = 30_000_000, 30
# With fewer sentences than this, a network adds nothing to the trigrams.
_CLOZE_SENTENCES = 50_000

Report = Callable[[str, float], None]
"""Is called with the name of a stage, and the share of the training that is done."""


def train(
    sources: Iterable[tuple[str, str]],
    language: Language,
    report: Report = lambda stage, done: None,
) -> Model:
    """Learn a language from named texts and ARPA files."""
    alphabet = language.alphabet
    corpus, arpas, names = Corpus(alphabet), [], []
    for name, text in sources:
        names.append(name)
        if is_arpa(text):
            arpas.append(Arpa.parse(text, name))
        else:
            corpus.add(text)

    report("Choosing the words", 0)
    letter_count = sum(map(len, corpus.letters))
    size = LARGE if letter_count >= _LARGE_TEXT and len(alphabet) <= _LARGE_ALPHABET else SMALL
    texts = _without_bursts(corpus)
    shares = _word_shares(corpus, texts, arpas, language)
    words = sorted(shares, key=lambda word: -shares[word])[: size.words]
    tokens = dict(zip(words, range(FIRST_WORD, MAX_TOKENS), strict=False))
    token_count = FIRST_WORD + len(tokens)

    report("Counting words in context", 0.02)
    models = [arpa.over(_spelled_as(arpa, tokens, alphabet), token_count) for arpa in arpas]
    stream = _as_tokens(corpus, texts, tokens) if texts else np.empty(0, np.uint16)
    if texts:
        models.append(kneser_ney(stream, token_count))

    report("Mixing and pruning", 0.05)
    contexts = mix(models, (size.bigrams, size.trigrams))
    probs = np.concatenate([contexts.frequencies[:FIRST_WORD], [shares[word] for word in words]])

    report("Counting letters", 0.09)
    runs = corpus.letters
    if arpas and letter_count < _SAMPLE_WORDS:
        runs = [*runs, _sampled_letters(words, probs[FIRST_WORD:], alphabet)]
    letters = letter_tables(runs, len(alphabet), size.letter_order)

    cloze = None
    if np.count_nonzero(stream == STOP) >= _CLOZE_SENTENCES:
        shape = size.cloze._replace(words=min(size.cloze.words, token_count))
        stage = "Learning which words fit a gap"
        cloze = train_cloze(stream, shape, lambda done: report(stage, 0.1 + 0.88 * done))

    report("Packing", 0.98)
    return Model(
        language,
        pack_dictionary(words, probs + TINY, alphabet),
        pack_contexts(contexts),
        as_costs(spelling_table(words, alphabet)),
        tuple(as_costs(table, coarseness=4 if table.ndim == 5 else 1) for table in letters),
        cloze,
        tuple(names),
    )


def _without_bursts(corpus: Corpus) -> list[NDArray[np.int32]]:
    """The texts, with the excess of any word that one of them overuses turned into RARE."""
    if len(corpus.texts) < 5:  # Too few to show what is typical.
        return corpus.texts
    blank = corpus.numbers["0"]  # Any number is RARE.
    counts = corpus.counts()
    lengths = counts.sum(axis=1, keepdims=True)
    # The third highest rate: a word must be at home in several texts to count in full.
    typical = np.sort(counts / lengths, axis=0)[-3]
    kept = (_BURST * typical * lengths + 20) / counts.clip(min=1)
    rng = np.random.default_rng(0)
    return [
        np.where(rng.random(len(text)) < chance[text], text, blank)
        for text, chance in zip(corpus.texts, kept, strict=True)
    ]


def _word_shares(
    corpus: Corpus, texts: list[NDArray[np.int32]], arpas: list[Arpa], language: Language
) -> dict[str, float]:
    """Each word's share of running text: the mean over the texts, as one, and each ARPA model."""
    alphabet = language.alphabet
    is_word = re.compile(f"[{alphabet.letters}][{alphabet.letters}']{{,{LONGEST_WORD - 2}}}")
    shares: defaultdict[str, float] = defaultdict(float)
    if texts:
        by_text = np.array([np.bincount(text, minlength=len(corpus.numbers)) for text in texts])
        counts = by_text.sum(axis=0).tolist()
        known = {w: n for w, n in zip(corpus.numbers, counts, strict=True) if is_word.fullmatch(w)}
        if (total := sum(known.values())) < MIN_WORDS and not arpas:
            raise InputError(
                f"the reference text has {total:,} words in the alphabet of {language.name}, "
                f"which is too few to learn from: at least {MIN_WORDS:,} are needed"
            )
        # Each text counts by the root of its length, so that one long book does not rule.
        weights = by_text.sum(axis=1) ** -0.5
        weighed = (weights @ by_text) * (by_text.sum() / (weights @ by_text).sum())
        for word, times in known.items():
            if times > 1 or (times and len(word) >= _SHORTEST_HAPAX):
                shares[word] += weighed[corpus.numbers[word]] * (1 - 0.5 / times) / total
    for arpa in arpas:
        for written, prob in arpa.unigrams.items():
            if is_word.fullmatch(word := alphabet.fold(written)):
                shares[word] += prob
    if not any(shares.values()):
        raise InputError(f"there are no words to learn in the alphabet of {language.name}")
    parts = len(arpas) + bool(texts)
    return {word: share / parts for word, share in shares.items()}


def _spelled_as(arpa: Arpa, tokens: Mapping[str, int], alphabet: Alphabet) -> dict[str, int]:
    folded = {written: alphabet.fold(written) for written in arpa.words}
    return {written: tokens[word] for written, word in folded.items() if word in tokens}


def _as_tokens(
    corpus: Corpus, texts: list[NDArray[np.int32]], tokens: Mapping[str, int]
) -> NDArray[np.uint16]:
    """The texts end to end, with each run of pauses reduced to its strongest."""
    token_of = [tokens.get(found) or mark_token(found) for found in corpus.numbers]
    text = np.array(token_of, dtype=np.uint16)[np.concatenate(texts)]
    text = text[(text != COMMA) | (np.roll(text, -1) != STOP)]
    pauses = (text > RARE) & (text < FIRST_WORD)
    repeated = pauses & np.append(False, pauses[:-1])
    return np.asarray(text[~repeated])


def _sampled_letters(words: list[str], probs: Floats, alphabet: Alphabet) -> NDArray[np.uint8]:
    drawn = np.random.default_rng(0).choice(len(words), _SAMPLE_WORDS, p=probs / probs.sum())
    letters = alphabet.encode("".join([words[word] for word in drawn.tolist()]))
    return np.asarray(letters[letters < len(alphabet)])
