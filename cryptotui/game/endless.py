"""Endless play: one fresh puzzle after another, of the kind that the player last chose."""

from collections.abc import Generator, Sequence
from dataclasses import replace
from random import Random
from typing import NamedTuple

from cryptotui.formats.pack.pack import Entry, Pack
from cryptotui.game.imports.keeping import Imports
from cryptotui.game.imports.stock import AHEAD, Prepared, Stock
from cryptotui.game.progress.store import Store
from cryptotui.setter import bank
from cryptotui.setter.dealing import deal, in_dealing_order, suitable
from cryptotui.setter.grading import Difficulty
from cryptotui.setter.varieties import Variety

TITLE = "Endless"
_REPEAT = "You have been dealt every text of this kind, so this is one from long ago."


class Order(NamedTuple):
    """What the player asks the dealer for."""

    variety: Variety = Variety.PLAIN
    difficulty: Difficulty | None = None
    """None is any."""
    source: str = ""
    """The title of an import, or nothing for the bank."""

    @classmethod
    def kept_in(cls, store: Store) -> "Order":
        """The last choice."""
        settings = store.settings
        return cls(
            next((v for v in Variety if v.value == settings.variety), Variety.PLAIN),
            next((d for d in Difficulty if d.value == settings.difficulty), None),
            settings.source,
        )

    def keep_in(self, store: Store) -> None:
        """Make this the choice from now on."""
        grade = self.difficulty.value if self.difficulty else ""
        store.keep_settings(
            replace(
                store.settings, variety=self.variety.value, difficulty=grade, source=self.source
            )
        )


class Dealer:
    """Deals puzzles into `pack`, which starts with those in `earlier`."""

    def __init__(
        self, store: Store, rng: Random | None = None, earlier: Sequence[Entry] = ()
    ) -> None:
        self._store, self._rng = store, rng or Random()
        self._entries = list(earlier)
        self._stocks: dict[tuple[Order, str], Stock] = {}
        self.pack = Pack(self._entries, TITLE, endless=True)

    @property
    def ready(self) -> bool:
        """Whether `deal` can meet the order now. A deal from an import has to be prepared."""
        stock = self._stock()
        return stock is None or bool(stock.ready) or stock.exhausted

    def prepare(self, count: int = AHEAD) -> Generator[None, None, None]:
        """The slow work before so many deals. Any thread may run what this returns."""
        stock, variety = self._stock(), Order.kept_in(self._store).variety
        dealt = self._store.dealt() if stock else {}
        played = {game.fingerprint for game in self._store.games()} if stock else set()

        def steps() -> Generator[None, None, None]:
            bank.texts(variety.language)  # Read now, so that the deal finds it cached.
            if stock:
                yield from stock.fill(dealt, played, count)

        return steps()

    def deal(self) -> str:
        """Add a puzzle to the pack. If it is not what was ordered, return a remark on why."""
        order, stock = Order.kept_in(self._store), self._stock()
        stocked = stock.take() if stock else None
        name, puzzle, is_repeat = stocked or self._from_bank(order)
        self._store.note_dealt(name)
        self._entries.append(Entry(puzzle.title, puzzle.difficulty, lambda: puzzle))
        if stock and not stocked:
            return f"{order.source} has nothing left of this kind, so this text is a shipped one."
        if is_repeat:
            return _REPEAT
        if order.difficulty and puzzle.difficulty not in (order.difficulty.value, ""):
            wanted = order.difficulty.value
            return f"You have had every {wanted} text of this kind. This is {puzzle.difficulty}."
        return ""

    def _stock(self) -> Stock | None:
        """The puzzles prepared from the chosen import, or None to deal from the bank."""
        order = Order.kept_in(self._store)
        if not (kept := order.source and Imports(self._store.folder).find(order.source)):
            return None
        if (order, kept.digest) not in self._stocks:  # Another order, or the import has changed.
            rng = Random(self._rng.random())
            self._stocks = {(order, kept.digest): Stock(kept, order.variety, order.difficulty, rng)}
        return self._stocks[order, kept.digest]

    def _from_bank(self, order: Order) -> Prepared:
        dealt = self._store.dealt()
        is_newcomer = not dealt and not self._store.settings.variety  # Any order sets that.
        difficulty = order.difficulty or (Difficulty.EASY if is_newcomer else None)
        text = in_dealing_order(suitable(order.variety), difficulty, dealt, self._rng)[0]
        return Prepared(text.name, deal(text, order.variety, self._rng), text.name in dealt)
