"""What a search returns: readings with probabilities."""

import re
from bisect import bisect
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise
from math import prod

from cryptotui.language.alphabet import Language
from cryptotui.puzzle.key import Key
from cryptotui.puzzle.puzzle import Puzzle
from cryptotui.solver.replay import Replay

# A symbol is doubtful when its other candidates share at least this much probability.
DOUBT = 0.02
# Candidates and rival readings less likely than this are not worth a reader's attention.
NEGLIGIBLE = 0.005
MAX_ALTERNATIVES = 5


def percent(probability: float) -> str:
    """A probability that never rounds to a certainty."""
    return "<1%" if probability < 0.005 else ">99%" if probability > 0.99 else f"{probability:.0%}"


@dataclass(frozen=True)
class Reading:
    """One way to read the ciphertext."""

    key: Key
    log_likelihood: float
    probability: float
    """Its share of the likelihood of all the readings found."""
    breaks: tuple[int, ...] = ()
    """In a text without spaces, the cells that begin a new word."""


@dataclass(frozen=True)
class Alternative:
    """A rival to the best reading."""

    plaintext: str
    log_likelihood: float
    probability: float


@dataclass(frozen=True)
class Diagnosis:
    """What a text is, where it is no substitution."""

    cipher: str
    finding: str
    """The family and the evidence for it, in a sentence or two."""
    coincidence: float
    period: int | None = None
    keyword: str | None = None
    is_reversed: bool = False
    plaintext: str = ""
    """Empty unless the cipher was solved."""
    gibberish: tuple[range, ...] = ()
    alternatives: tuple[Alternative, ...] = ()


@dataclass(frozen=True)
class Solution:
    """The best reading of a puzzle, how sure it is, and its rivals."""

    puzzle: Puzzle
    language: Language
    readings: tuple[Reading, ...]
    """The distinct readings found, the likeliest first."""
    confidence: float
    """The probability that every letter of the best reading is right."""
    warning: str = ""
    """A plain sentence, where the text is too short or is not solved."""
    odd_words: tuple[str, ...] = ()
    """Words of the best reading that are unknown or suspect: names, or misprints."""
    unexplained: tuple[range, ...] = ()
    """The cells that the best reading leaves as gibberish."""
    log_odds: float = 0.0
    """The evidence that the text is a substitution at all."""
    steps: int = 0
    runs: int = 1
    """How many independent runs were made."""
    agreeing: int = 1
    """How many of them reached the best reading."""
    seconds: float = 0.0
    replay: Replay | None = None
    parts: tuple["Solution", ...] = ()
    """If the key changes, a solution for each part. `key` and `readings` are then the first's."""
    diagnosis: Diagnosis | None = None
    """Present if the text is no substitution. `readings` then gives no symbol a letter."""

    @classmethod
    def of_parts(cls, parts: Sequence["Solution"]) -> "Solution":
        """One solution for a text, however many keys it has."""
        if len(parts) == 1:
            return parts[0]
        changes = f"The text has {len(parts)} parts, each with its own key."
        return replace(
            parts[0],
            parts=tuple(parts),
            confidence=prod(part.confidence for part in parts),
            warning=next((part.warning for part in parts if part.warning), changes),
            odd_words=tuple(word for part in parts for word in part.odd_words),
            seconds=sum(part.seconds for part in parts),
        )

    def __repr__(self) -> str:
        from cryptotui.solver.display import as_line

        return as_line(self)

    def _repr_html_(self) -> str:
        from cryptotui.solver.display import as_html

        return as_html(self)

    def after(self, earlier: "Solution") -> "Solution":
        """This solution, charged with the work of an earlier one that led to it."""
        return replace(
            self, seconds=self.seconds + earlier.seconds, steps=self.steps + earlier.steps
        )

    @property
    def best(self) -> Reading:
        """The likeliest reading."""
        return self.readings[0]

    @cached_property
    def plaintext(self) -> str:
        """The best reading, with word breaks restored where the ciphertext had none."""
        if self.parts:
            return " ".join(part.plaintext for part in self.parts)
        return self.diagnosis.plaintext if self.diagnosis else self.text_of(self.best)

    @property
    def cipher(self) -> str:
        """The name of the likeliest kind of cipher."""
        return self.diagnosis.cipher if self.diagnosis else self.puzzle.family.name

    @property
    def period(self) -> int | None:
        """After how many letters the key repeats, if it does."""
        return self.diagnosis.period if self.diagnosis else None

    @property
    def keyword(self) -> str | None:
        """The keyword of a Vigenère or a Beaufort."""
        return self.diagnosis.keyword if self.diagnosis else None

    @property
    def reversed(self) -> bool:
        """Whether the text was written backwards."""
        return self.diagnosis.is_reversed if self.diagnosis else self.puzzle.was_reversed

    @property
    def evidence(self) -> str:
        """What kind of cipher it is and why, if it is no substitution."""
        return self.diagnosis.finding if self.diagnosis else ""

    @property
    def index_of_coincidence(self) -> float | None:
        """The chance that two of its symbols are the same, if it is no substitution."""
        return self.diagnosis.coincidence if self.diagnosis else None

    @property
    def gibberish(self) -> list[range]:
        """The characters of `plaintext` that no key was found to explain."""
        spans, offset = [], 0
        for part in self.parts or [self]:
            if part.diagnosis:
                found = part.diagnosis.gibberish
            else:
                found = part.characters(part.unexplained, part.best)
            spans += [range(offset + span.start, offset + span.stop) for span in found]
            offset += len(part.plaintext) + 1
        return spans

    @property
    def key(self) -> dict[str, str]:
        """The letter that each cipher symbol stands for, in a substitution."""
        if self.diagnosis:
            return {}
        return dict(zip(self.puzzle.ciphertext.symbols, self.best.key.letters, strict=True))

    @property
    def log_likelihood(self) -> float:
        """The natural log of the best reading's probability, under the engine's model."""
        return self.best.log_likelihood

    @property
    def uncertain(self) -> dict[str, dict[str, float]]:
        """The doubtful cipher symbols, the worst first, each with its candidates' probabilities."""
        symbols = enumerate(self.puzzle.ciphertext.symbols)
        doubts = {written: shares for symbol, written in symbols if (shares := self.doubts(symbol))}
        return dict(sorted(doubts.items(), key=lambda doubt: max(doubt[1].values())))

    @property
    def alternatives(self) -> list[Alternative]:
        """The strongest rival readings, the likeliest first. No two read alike, nor as the best."""
        if self.diagnosis:
            best, rivals = self.diagnosis.plaintext, list(self.diagnosis.alternatives)
        else:
            best = self.text_of(self.best)
            rivals = [
                Alternative(self.text_of(reading), reading.log_likelihood, reading.probability)
                for reading in self.readings[1 : MAX_ALTERNATIVES + 1]
                if reading.probability >= NEGLIGIBLE
            ]
        seen = [best.split(), *(rival.plaintext.split() for rival in rivals)]
        return [rival for at, rival in enumerate(rivals, 1) if seen[at] not in seen[:at]]

    def candidates(self, symbol: int) -> dict[str, float]:
        """The probability of each letter for a symbol id, the likeliest first."""
        shares: defaultdict[str, float] = defaultdict(float)
        for reading in self.readings:
            shares[reading.key.letters[symbol]] += reading.probability
        return dict(sorted(shares.items(), key=lambda share: -share[1]))

    def doubts(self, symbol: int) -> dict[str, float]:
        """The candidates that are worth showing for a doubtful symbol id, its own letter first."""
        shares = self.candidates(symbol)
        if shares[self.best.key.letters[symbol]] > 1 - DOUBT:
            return {}
        own = self.best.key.letters[symbol]
        shares = {own: shares[own]} | shares
        return {c: share for c, share in shares.items() if share >= NEGLIGIBLE or c == own}

    def text_of(self, reading: Reading) -> str:
        """The plaintext under one reading."""
        text = self.puzzle.ciphertext.read(reading.key.letters)
        cuts = pairwise([0, *self._shown_breaks(reading), len(text)])
        return " ".join([text[start:end] for start, end in cuts])

    def characters(self, spans: Sequence[range], reading: Reading) -> tuple[range, ...]:
        """Where these spans of cells lie in `text_of(reading)`, which may have added spaces."""
        breaks = self._shown_breaks(reading) if spans else []
        return tuple(
            range(s.start + bisect(breaks, s.start), s.stop + bisect(breaks, s.stop - 1))
            for s in spans
        )

    def _shown_breaks(self, reading: Reading) -> list[int]:
        """The reading's word breaks, but for those beside a space or inside a flag."""
        template = self.puzzle.ciphertext.template
        if not (reading.breaks and re.search(r"[\s{]", template)):
            return list(reading.breaks)
        hidden = re.finditer(r"\{[^{}]{3,200}\}|\s.", template)
        inside = {at for span in hidden for at in range(*span.span())}
        return [at for at in reading.breaks if at not in inside]
