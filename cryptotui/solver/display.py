"""How a solution shows itself to Python: in one line, or as HTML in a notebook."""

from collections.abc import Iterator
from itertools import groupby, islice

from cryptotui import notebook
from cryptotui.formats.clues import named
from cryptotui.solver.differences import rival_excerpts
from cryptotui.solver.drafts import UNJUDGED
from cryptotui.solver.solution import Solution, percent

_MOST_PARTS, _MOST_DOUBTS, _MOST_CANDIDATES, _MOST_RIVALS, _MOST_PAIRS = 10, 6, 4, 3, 80


def as_line(solution: Solution) -> str:
    """The start of the reading, and how far to trust it."""
    if not solution.plaintext:
        period = f", period {solution.period}" if solution.period else ""
        return f"<Solution unsolved ({solution.cipher}{period})>"
    sureness = f"{solution.language.name}, confidence {percent(solution.confidence)}"
    if solution.warning == UNJUDGED:
        sureness = f"so far, log-likelihood {solution.log_likelihood:,.1f}"
    parts = f", {len(solution.parts)} parts" if solution.parts else ""
    return f"<Solution {notebook.brief(solution.plaintext)!r} ({sureness}{parts})>"


def as_html(solution: Solution) -> str:
    """The reading with its doubtful letters marked, and under it the key and the rivals."""
    parts = solution.parts or (solution,)
    cards = [
        notebook.card(notebook.passage(_pieces(part)), notebook.facts(_facts(part)))
        for part in parts[:_MOST_PARTS]
    ]
    if len(parts) > _MOST_PARTS:
        cards.append(notebook.card(f"And {len(parts) - _MOST_PARTS} more parts."))
    return "<br>".join(cards)


def _pieces(solution: Solution) -> Iterator[tuple[str, str]]:
    text = solution.plaintext[: notebook.LONGEST]
    doubts = {solution.key[s].upper(): _odds(shares) for s, shares in solution.uncertain.items()}
    for note, run in groupby(text, lambda letter: doubts.get(letter.upper(), "")):
        yield "".join(run), note
    if len(solution.plaintext) > len(text):
        yield "…", ""


def _facts(solution: Solution) -> Iterator[tuple[str, str]]:
    if solution.puzzle.title:
        yield "Title", solution.puzzle.title
    if solution.warning:
        yield "Warning", solution.warning
    yield "Confidence", f"{percent(solution.confidence)} ({solution.language.name})"
    pairs = [f"{named(symbol)}={named(letter)}" for symbol, letter in solution.key.items()]
    if pairs:
        yield "Key", " ".join(pairs[:_MOST_PAIRS]) + (" …" if len(pairs) > _MOST_PAIRS else "")
    if solution.evidence not in ("", solution.warning):
        yield "Cipher", solution.evidence
    for row, (symbol, shares) in enumerate(islice(solution.uncertain.items(), _MOST_DOUBTS)):
        yield "" if row else "Doubtful", f"{named(symbol)} = {_odds(shares)}"
    for row, (share, shown) in enumerate(islice(rival_excerpts(solution), _MOST_RIVALS)):
        yield "" if row else "Rivals", f"{percent(share)} {shown}"


def _odds(shares: dict[str, float]) -> str:
    likeliest = islice(shares.items(), _MOST_CANDIDATES)
    return ", ".join(f"{named(letter)} {percent(share)}" for letter, share in likeliest)
