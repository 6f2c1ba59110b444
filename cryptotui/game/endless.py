"""Endless play: one fresh puzzle after another, of the kind that the player last chose."""

from dataclasses import replace
from random import Random
from typing import NamedTuple

from cryptotui.formats.pack.pack import Entry, Pack
from cryptotui.game.progress.store import Store
from cryptotui.setter.bank import BankText
from cryptotui.setter.dealing import deal, suitable
from cryptotui.setter.grading import Difficulty
from cryptotui.setter.varieties import Variety

TITLE = "Endless"
_RANKS = {difficulty: rank for rank, difficulty in enumerate(Difficulty)}
_REPEAT = "You have been dealt every text of this kind, so this is one from long ago."


class Order(NamedTuple):
    """What the player asks the dealer for."""

    variety: Variety = Variety.PLAIN
    difficulty: Difficulty | None = None
    """None is any."""

    @classmethod
    def kept_in(cls, store: Store) -> "Order":
        """The last choice."""
        settings = store.settings
        return cls(
            next((v for v in Variety if v.value == settings.variety), Variety.PLAIN),
            next((d for d in Difficulty if d.value == settings.difficulty), None),
        )

    def keep_in(self, store: Store) -> None:
        """Make this the choice from now on."""
        grade = self.difficulty.value if self.difficulty else ""
        store.keep_settings(replace(store.settings, variety=self.variety.value, difficulty=grade))


class Dealer:
    """Deals into `pack`, which so holds the puzzles of this sitting."""

    def __init__(self, store: Store, rng: Random | None = None) -> None:
        self._store, self._rng = store, rng or Random()
        self._entries: list[Entry] = []
        self.pack = Pack(self._entries, TITLE, endless=True)

    def deal(self) -> str:
        """Add a puzzle to the pack. Says how it falls short of the order, if it does."""
        order, dealt = Order.kept_in(self._store), self._store.dealt()

        def staleness(text: BankText) -> tuple[float, int]:
            """A new text of another difficulty is better than one whose answer is known."""
            apart = _RANKS[text.difficulty] - _RANKS[order.difficulty or text.difficulty]
            return dealt.get(text.name, 0), abs(apart)

        ranked = [(staleness(text), text) for text in suitable(order.variety)]
        freshest = min(rank for rank, _ in ranked)
        text = self._rng.choice([text for rank, text in ranked if rank == freshest])
        puzzle = deal(text, order.variety, self._rng)
        self._store.note_dealt(text.name)
        self._entries.append(Entry(puzzle.title, puzzle.difficulty, lambda: puzzle))
        if text.name in dealt:
            return _REPEAT
        if order.difficulty and order.difficulty is not text.difficulty:
            wanted = order.difficulty.value
            return f"You have had every {wanted} text of this kind. This is {puzzle.difficulty}."
        return ""
