"""A solution as `solve` prints it: for people, or as JSON."""

import json
import re
from collections.abc import Iterator
from itertools import islice

import click

from cryptotui.formats.clues import named
from cryptotui.solver.confidence.key_priors import shift_name
from cryptotui.solver.differences import rival_excerpts
from cryptotui.solver.solution import Solution, percent

_MOST_DOUBTS, _MOST_CANDIDATES, _MOST_RIVALS, _MOST_ODD_WORDS = 6, 4, 3, 8


def as_json(solution: Solution) -> str:
    """One line. docs/commands.md describes the fields."""
    return json.dumps(_fields(solution))


def _fields(solution: Solution) -> dict[str, object]:
    index = solution.index_of_coincidence
    fields: dict[str, object] = {
        "plaintext": solution.plaintext,
        "key": solution.key,
        "log_likelihood": round(solution.log_likelihood, 3),
        "confidence": round(solution.confidence, 4),
        "uncertain": {
            symbol: {letter: round(share, 4) for letter, share in candidates.items()}
            for symbol, candidates in solution.uncertain.items()
        },
        "alternatives": [
            {
                "plaintext": rival.plaintext,
                "log_likelihood": round(rival.log_likelihood, 3),
                "probability": round(rival.probability, 4),
            }
            for rival in solution.alternatives
        ],
        "seconds": round(solution.seconds, 6),
        "language": solution.language.code,
        "warning": solution.warning or None,
        "odd_words": solution.odd_words,
        "title": solution.puzzle.title,
        "notes": solution.puzzle.notes,
        "cipher": solution.cipher,
        "reversed": solution.reversed,
        "period": solution.period,
        "keyword": solution.keyword,
        "evidence": solution.evidence or None,
        "index_of_coincidence": index and round(index, 4),
        "unexplained": [[span.start, span.stop] for span in solution.gibberish],
    }
    return fields | ({"parts": list(map(_fields, solution.parts))} if solution.parts else {})


def as_text(solution: Solution) -> str:
    """The reading, and under it how far to trust it."""
    puzzle = solution.puzzle
    aside = [click.style(line, dim=True) for line in (puzzle.title, *puzzle.notes) if line]
    if aside:
        aside.append("")
    if not solution.plaintext:
        return "\n".join([*aside, solution.evidence])
    details = [
        f"{click.style(f'{label:<11}', dim=True)} {text}" for label, text in _details(solution)
    ]
    return "\n".join([*aside, click.style(solution.plaintext, bold=True), "", *details])


def _details(solution: Solution) -> Iterator[tuple[str, str]]:
    if solution.warning:
        yield "Warning", click.style(solution.warning, fg="yellow")
    runs = f", {solution.agreeing} of {solution.runs} runs agree" if solution.runs > 1 else ""
    yield "Confidence", f"{percent(solution.confidence)} ({solution.language.name}{runs})"
    yield from [("Cipher", solution.evidence)] if solution.diagnosis else _key(solution)
    if solution.odd_words and not solution.warning:
        yield "Odd words", ", ".join(solution.odd_words[:_MOST_ODD_WORDS])
    for row, (symbol, shares) in enumerate(islice(solution.uncertain.items(), _MOST_DOUBTS)):
        options = (
            f"{named(letter)} {percent(share)} ({_example(solution, symbol, letter)})"
            for letter, share in islice(shares.items(), _MOST_CANDIDATES)
        )
        yield "" if row else "Doubtful", f"{named(symbol)} = {', '.join(options)}"
    for row, (share, shown) in enumerate(islice(rival_excerpts(solution), _MOST_RIVALS)):
        yield "" if row else "Rivals", f"{percent(share):>3} {shown}"


def _key(solution: Solution) -> Iterator[tuple[str, str]]:
    pairs = (f"{named(symbol)}={named(letter)}" for symbol, letter in solution.key.items())
    yield "Key", " ".join(pairs)
    letters = solution.language.alphabet.letters
    if pattern := shift_name(solution.best.key, solution.puzzle.ciphertext.symbols, letters):
        yield "", f"The alphabet is {pattern}."


def _example(solution: Solution, written: str, letter: str) -> str:
    """The first word with a symbol in it, in the best reading that gives it this letter."""
    ciphertext = solution.puzzle.ciphertext
    symbol = ciphertext.symbols.index(written)
    reading = next(r for r in solution.readings if r.key.letters[symbol] == letter)
    cell = int((ciphertext.ids == symbol).argmax())
    place = solution.characters([range(cell, cell + 1)], reading)[0].start
    start = max(place - 20, 0)
    nearby = solution.text_of(reading)[start : place + 20]
    words = (word for word in re.finditer(r"[\w']+", nearby) if word.end() > place - start)
    return next((word[0] for word in words if word.start() <= place - start), letter)
