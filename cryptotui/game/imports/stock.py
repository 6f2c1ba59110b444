"""Dealing from an import. Its texts have not been judged, so deals are prepared ahead."""

from collections import deque
from collections.abc import Collection, Generator, Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from hashlib import blake2b
from random import Random
from time import time
from typing import NamedTuple

from cryptotui.errors import InputError
from cryptotui.formats.quotations.quotation import Text, letters_of
from cryptotui.game.imports.keeping import Import
from cryptotui.game.imports.puzzles import enciphered, pack_of, with_fair_clues
from cryptotui.game.progress.records import fingerprint
from cryptotui.language.alphabet import LANGUAGES
from cryptotui.language.model import load_model
from cryptotui.puzzle.puzzle import Puzzle
from cryptotui.setter.grading import Difficulty, grade, promising_first
from cryptotui.setter.varieties import Variety, can_be, set_as

AHEAD = 3
"""Deals kept ready, for a player who passes over one or two."""
_SAMPLE = 3000
# A search ends after so many misses, lest a hopeless collection take minutes.
_MOST_GRADED, _MOST_UNFAIR = 100, 30


class Prepared(NamedTuple):
    """A puzzle that is ready to deal, and the name by which its text is remembered."""

    name: str
    puzzle: Puzzle
    is_repeat: bool = False


class Stock:
    """Puzzles of one kind from one import. One thread may fill it while another takes from it."""

    def __init__(
        self, kept: Import, variety: Variety, difficulty: Difficulty | None, rng: Random
    ) -> None:
        self._kept, self._variety, self._difficulty, self._rng = kept, variety, difficulty, rng
        self.ready: deque[Prepared] = deque()
        self.exhausted = False
        """Whether the last search found nothing."""
        self._unfair: set[str] = set()
        self._taken: dict[str, float] = {}

    def take(self) -> Prepared | None:
        """The next that is ready, if any is."""
        if not self.ready:
            return None
        self._taken[self.ready[0].name] = time()
        return self.ready.popleft()

    def fill(
        self, dealt: Mapping[str, float], played: Collection[str], count: int
    ) -> Generator[None, None, None]:
        """Prepare up to `count`. `played` has the fingerprints of the puzzles with a saved game."""
        while len(self.ready) < count:
            waiting = {prepared.name for prepared in self.ready.copy()}
            search = self._ready_made if self._kept.ready_made else self._fresh
            try:
                found = yield from search({**dealt, **self._taken}, played, waiting)
            except InputError:  # It was damaged, or another window has removed it.
                found = None
            self.exhausted = found is None and not waiting
            if found is None:
                return
            # A search that was abandoned may have ended on the same text.
            if found.name not in {prepared.name for prepared in self.ready.copy()}:
                self.ready.append(found)

    def _ready_made(
        self, dealt: Mapping[str, float], played: Collection[str], waiting: set[str]
    ) -> Generator[None, None, Prepared | None]:
        """A pack's puzzles are dealt as they are, in its order, and once only."""
        pack = pack_of(self._kept)
        wanted = self._difficulty.value if self._difficulty and not pack.story else None
        for index in sorted(range(len(pack)), key=lambda at: pack.entries[at].difficulty != wanted):
            yield
            with suppress(InputError):
                name = fingerprint(pack[index].ciphertext)
                if not (name in played or name in dealt or name in waiting):
                    return Prepared(name, pack[index])
        return None

    def _fresh(
        self, dealt: Mapping[str, float], played: Collection[str], waiting: set[str]
    ) -> Generator[None, None, Prepared | None]:
        """A new text of the difficulty; or else a new one of another; or else the oldest."""
        others: list[tuple[float, str, Text]] = []
        graded = unfair = 0
        for name, text in self._candidates(waiting):
            yield
            if name in dealt or fingerprint(enciphered(text).ciphertext) in played:
                others.append((dealt.get(name, 1), name, text))
            elif self._difficulty not in (None, _grade(text)):
                others.append((0, name, text))
                graded += 1
            elif puzzle := self._fair(name, text, is_repeat=False):
                return Prepared(name, puzzle)
            else:
                unfair += 1
            if graded >= _MOST_GRADED or unfair >= _MOST_UNFAIR:
                break
        for when, name, text in sorted(others)[:_MOST_UNFAIR]:
            yield
            if puzzle := self._fair(name, text, is_repeat=when > 0):
                return Prepared(name, puzzle, when > 0)
        return None

    def _candidates(self, waiting: set[str]) -> Iterator[tuple[str, Text]]:
        """In random order, but last those whose length makes the difficulty unlikely."""
        kept, variety = self._kept, self._variety
        own_language = variety in (Variety.SPANISH, Variety.MISSPELLED)
        places = kept.places_in(variety.language if own_language else kept.languages[0])
        texts = map(kept.text, self._rng.sample(places, min(len(places), _SAMPLE)))
        for text in promising_first(texts, self._difficulty):
            name = f"import:{blake2b(letters_of(text.text).encode(), digest_size=8).hexdigest()}"
            if name not in waiting and name not in self._unfair and can_be(variety, text.text):
                yield name, text

    def _fair(self, name: str, text: Text, is_repeat: bool) -> Puzzle | None:
        """A plain one is the very puzzle that is on the shelf, so the shelf shows how it went."""
        difficulty, fair = _grade(text), None
        with suppress(InputError):  # Digits, say, which would look like symbols.
            if self._variety in (Variety.PLAIN, Variety.SPANISH) and not is_repeat:
                puzzle = enciphered(text)
            else:
                language = LANGUAGES[text.language]
                puzzle = set_as(self._variety, text.text, difficulty, language, self._rng)
            fair = with_fair_clues(puzzle)
        if fair is None:
            self._unfair.add(name)
            return None
        title = self._kept.title
        return replace(fair, title=title, author=text.author, difficulty=difficulty.value)


@lru_cache(maxsize=_SAMPLE)
def _grade(text: Text) -> Difficulty:
    return grade(text.text, load_model(text.language))
