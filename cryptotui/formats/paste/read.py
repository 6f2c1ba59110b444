"""Puzzles from text that is no pack: anything that people paste or type."""

from functools import cache, partial
from math import inf

from cryptotui.errors import InputError
from cryptotui.formats.markup import (
    without_escapes,
    without_mime,
    without_quoting,
    without_tags,
)
from cryptotui.formats.options import ReadOptions
from cryptotui.formats.pack.pack import Entry, Pack
from cryptotui.formats.paste import aca
from cryptotui.formats.paste.clipping import Clipping
from cryptotui.formats.paste.encodings import refuse_encoded
from cryptotui.formats.paste.layout import puzzles_in
from cryptotui.formats.paste.lines import Line, lines_of
from cryptotui.formats.paste.notes import LONGEST_TITLE
from cryptotui.formats.paste.page import Page
from cryptotui.formats.quotations.fortunes import split_fortunes
from cryptotui.formats.readability import odds_as_written, plain_language
from cryptotui.formats.text import clean
from cryptotui.language.alphabet import LANGUAGES
from cryptotui.language.model import load_model
from cryptotui.language.tokens import tokenizer

_MOST_ODD, _JUDGED = 0.08, 1_000
"""Names aside, plain text has at most this share of its first words' letters in unknown words."""
_LEAST_CIPHER, _LEAST_SHARE, _BOOK = 40, 0.02, 100_000
"""So little gibberish is only an oddity of a plain text. In a book, the share alone decides."""


def read_paste(text: str, options: ReadOptions) -> Pack:
    """All the puzzles in `text`, whatever its layout, each as it seems before it is solved."""
    is_told = options.as_is or options.cipher_lines
    if not is_told:
        text = without_escapes(without_tags(without_mime(text)))
    text = without_quoting(clean(text))
    if not text or text.isspace():
        raise InputError("the text is empty")
    if is_told:
        return Pack([_entry(_as_told(text.split("\n"), options))])
    fortunes = [part for part in split_fortunes(text) if part.strip()] if "%" in text else []
    if len(fortunes) > 1:
        if language := plain_language(text):
            raise already_plain(language)
        read = cache(partial(_fortune, options=options))  # A repeated entry is read once.
        return Pack([Entry("", "", partial(read, part)) for part in fortunes])
    page, lines = _labelled(text)
    groups = puzzles_in(lines) if "\n" in text.strip() else [lines]
    if len(groups) == 1:
        return Pack([_entry(Clipping(lines, options, page))])
    texts = text.split("\n")
    clippings = []
    for group in groups:
        own = Page("\n".join(texts[group[0].number : group[-1].number + 1]), page.signs)
        is_headed = any(aca.is_heading(line.text) for line in group if not line.is_cipher)
        clippings.append(Clipping(group, options, own, stands_alone=is_headed))
    return Pack(list(map(_entry, clippings)), _pack_title(clippings[0]))


def already_plain(language: str) -> InputError:
    """The refusal of a text that needs no key."""
    return InputError(
        f"this is plain {LANGUAGES[language].name} already:"
        " `cryptotui encode` makes a puzzle of it, and --as-is solves it anyway"
    )


def _entry(clipping: Clipping) -> Entry:
    return Entry(clipping.parts.title, "", lambda: clipping)


def _labelled(text: str) -> tuple[Page, list[Line]]:
    """The page and its lines. If no part stands out, a few letters may be exchanged throughout."""
    page = Page.of(text)
    clear, size = page.spans(page.is_clear), page.sizes.sum()
    lines = lines_of(page, clear)
    is_slight = len(text) - sum(map(len, clear)) < _LEAST_SHARE * len(text)
    least = inf if len(text) > _BOOK else _LEAST_CIPHER
    if page.cipher_letters > (least if is_slight else 0) and any(line.is_cipher for line in lines):
        return page, lines
    refuse_encoded(text)
    if not size:
        raise InputError("the text has no letters or other symbols to solve")
    words = page.pieces.words[:_JUDGED]
    model = load_model(odds_as_written(words)[1])
    parts = tokenizer(model.alphabet).findall(" ".join(w for w in words if not w.istitle()))
    odd = [word for word in parts if model.lexicon.log_prob(model.alphabet.fold(word)) is None]
    if sum(map(len, odd)) <= _MOST_ODD * sum(map(len, words)):
        raise already_plain(model.language.code)
    return page, lines_of(page, [])


def _fortune(text: str, options: ReadOptions) -> Clipping:
    page, lines = _labelled(text)
    return Clipping(lines, options, page, stands_alone=True)


def _as_told(texts: list[str], options: ReadOptions) -> Clipping:
    """The lines that the user named. The others are shown, and nothing is made of them."""
    wanted = options.cipher_lines or range(1, len(texts) + 1)
    if not "".join(texts[wanted.start - 1 : wanted.stop - 1]).strip():
        raise InputError(f"there is no text on lines {wanted.start} to {wanted.stop - 1}")
    body = Line(0, "\n".join(texts[wanted.start - 1 : wanted.stop - 1]), is_cipher=True)
    lines = [Line(0, " ".join(text.split())) for text in texts]
    lines[wanted.start - 1 : wanted.stop - 1] = [body]
    return Clipping(lines, options, stands_alone=True)


def _pack_title(first: Clipping) -> str:
    """The first line of a series of puzzles, if it is not the first puzzle's own."""
    title, own = first.parts.prose.partition("\n")[0], first.parts.title
    is_own = not own or title.startswith(own) or own.endswith(title[:-1])
    return "" if is_own or len(title) > LONGEST_TITLE else title
