"""Which column holds the texts, and which the authors: each is scored on its name and its cells."""

import re
from collections.abc import Callable, Mapping, Sequence
from statistics import fmean

from cryptotui.errors import InputError
from cryptotui.formats.text import harmless
from cryptotui.language.model import load_model
from cryptotui.puzzle.ciphertext import WORD

Samples = Mapping[str, Sequence[str]]
"""Some cells of each column. A column without a name goes by its number."""

NO_COLUMN = "none"

TEXT_WORDS = {
    **dict.fromkeys(["quote", "quotation", "text", "plaintext", "plain", "highlight"], 1.0),
    **dict.fromkeys(["content", "saying", "sentence", "phrase", "passage", "proverb"], 0.8),
    **dict.fromkeys(["frase", "cita", "texto", "texte", "zitat", "spruch", "testo"], 0.8),
    **dict.fromkeys(["body", "message", "line", "q"], 0.5),
}
AUTHOR_WORDS = {
    **dict.fromkeys(["author", "autor", "auteur", "autore", "attribution", "speaker"], 1.0),
    **dict.fromkeys(["by", "who", "person", "writer", "said", "credit"], 0.7),
    **dict.fromkeys(["name", "nombre", "character", "from"], 0.5),
    "source": 0.3,
    "a": 0.05,  # As often an answer, so its cells must decide.
}
"""How surely a word in a column's name says what the column holds."""

_NAME_WORD = re.compile(r"[A-Z]?[^\W\dA-Z_]+|[A-Z]+")
_ENDINGS = tuple(".!?…\"'”’»)")
_SENTENCE_WORDS, _MOST_NAME_WORDS = 8, 5
_RARE = -10.5
"""The log-probability below which a word is likelier a surname than a topic."""
_LEAST_SCORE, _MARGIN = 0.3, 0.2
_MOST_LISTED, _LONGEST_SHOWN = 12, 30


def name_words(name: str) -> list[str]:
    """The words of a column's name, however it is written: `quoteText`, `QUOTE_TEXT`, `Quotes`."""
    return [word.lower().removesuffix("s") for word in _NAME_WORD.findall(name)]


def name_score(name: str, vocabulary: Mapping[str, float]) -> float:
    """How surely a column's name says that it holds what the vocabulary is about."""
    return fmean([vocabulary.get(word, 0.0) for word in name_words(name)] or [0.0])


def is_known_name(name: str) -> bool:
    """Whether this is what people call a column of texts or of authors."""
    return name_score(name, TEXT_WORDS | AUTHOR_WORDS) >= _LEAST_SCORE


def prose_score(cell: str) -> float:
    """From 0 to 1: a sentence has many words and an ending, and is not a list of tags."""
    words = cell.split()
    if len(words) < 2:
        return 0.0
    running = sum(word[0].isalpha() and word[-1] not in ",;" for word in words) / len(words)
    ended = 1.0 if words[-1].endswith(_ENDINGS) else 0.6
    return min(1.0, len(words) / _SENTENCE_WORDS) * running * ended


def text_column(samples: Samples, asked: str | None) -> str:
    """The column that was asked for, or else the one that is plainly the best."""
    if asked:
        return _named(asked, samples, "--text-column")

    def score(name: str, cells: Sequence[str]) -> float:
        # What is repeated, such as an author's biography, is not what the rows are about.
        prose = sum(map(prose_score, set(cells))) / len(cells)
        return prose + name_score(name, TEXT_WORDS) * (0.5 + prose) * (prose > 0)

    if column := _best(samples, score, "the texts", "--text-column"):
        return column
    raise InputError(
        f"no column holds sentences; name one with --text-column: {_listed(list(samples))}"
    )


def author_column(samples: Samples, text: str, asked: str | None) -> str | None:
    """Likewise. Beside a well-named text column, a name that says nothing of authors rules out."""
    if asked:
        return None if asked.lower() == NO_COLUMN else _named(asked, samples, "--author-column")

    def score(name: str, cells: Sequence[str]) -> float:
        said = name_score(name, AUTHOR_WORDS)
        filled = [cell for cell in cells if cell.strip()]
        if name == text or not filled or not (said or name.isdigit() or not is_known_name(text)):
            return 0.0
        worded = fmean(cell.strip("“\"'-—―~ ")[:1].isalpha() and "/" not in cell for cell in filled)
        return worded * (2 * said + fmean(map(_person_score, filled)))

    return _best(samples, score, "the authors", "--author-column")


def _person_score(cell: str) -> float:
    """A person's name is a few words in capitals, of which the last is rare."""
    words = WORD.findall(cell.partition(",")[0])
    if not 0 < len(words) <= _MOST_NAME_WORDS or not words[0][0].isupper():
        return 0.0
    model = load_model()
    log_prob = model.lexicon.log_prob(model.alphabet.fold(words[-1]))
    rare = log_prob is None or log_prob < _RARE
    return 0.4 * rare + 0.6 * (len(words) > 1 and words[-1][0].isupper())


def _best(
    samples: Samples, score: Callable[[str, Sequence[str]], float], what: str, flag: str
) -> str | None:
    """Columns with the same cells are no rivals, since either would do."""
    scores = {name: score(name, cells) for name, cells in samples.items()}
    if (top := max(scores.values())) < _LEAST_SCORE:
        return None
    close = {tuple(samples[name]): name for name in scores if scores[name] > top - _MARGIN}
    if len(names := list(close.values())) > 1:
        raise InputError(f"{what} could be in {_listed(names)}: choose with {flag}")
    return names[0]


def _named(asked: str, samples: Samples, flag: str) -> str:
    names = list(samples)
    for name in sorted(names, key=lambda name: name != asked):
        if name.casefold() == asked.strip().casefold():
            return name
    if asked.isdecimal() and 1 <= int(asked) <= len(names):
        return names[int(asked) - 1]
    raise InputError(f"there is no column {shown(asked)}: {flag} takes {_listed(names)}")


def _listed(names: Sequence[str]) -> str:
    listed = [*map(shown, names[:_MOST_LISTED])]
    *others, last = [*listed, "another"] if len(names) > _MOST_LISTED else listed
    return f"column {', '.join(others)} or {last}" if others else f"column {last}"


def shown(name: str) -> str:
    """A column, as a message names it."""
    return name if name.isdecimal() else f'"{" ".join(harmless(name).split())[:_LONGEST_SHOWN]}"'
