"""A homophonic key as a group of symbols for each letter, and the cursor among them."""

from collections.abc import Sequence

from cryptotui.game.rules.editor import Editor
from cryptotui.game.rules.key_editor import Column, KeyEditor
from cryptotui.game.rules.state import BLANK


class HomophoneEditor(KeyEditor):
    """In plain order a guess moves its symbol to another group, which the cursor allows for."""

    def __init__(self, editor: Editor, letters: str, plain_order: bool = True) -> None:
        super().__init__(editor, letters, plain_order)
        counts = editor.game.puzzle.ciphertext.counts.tolist()
        self._by_count = sorted(range(len(counts)), key=lambda symbol: -counts[symbol])
        self._placed: tuple[int, int] | None = None
        """The symbol that was last given a letter, and the one to which the cursor then went."""

    def groups(self, guesses: Sequence[str]) -> dict[str, list[int]]:
        """The symbols of each letter, the commonest first. Last, under BLANK, are the unplaced."""
        groups: dict[str, list[int]] = {letter: [] for letter in self.letters}
        for symbol in self._by_count:
            groups.setdefault(guesses[symbol], []).append(symbol)
        groups[BLANK] = groups.pop(BLANK, [])
        return groups

    @property
    def columns(self) -> list[Column]:
        if not self.plain_order:
            return super().columns
        groups = self.groups(self._editor.game.state.guesses)
        return [Column(symbol) for group in groups.values() for symbol in group]

    @property
    def column(self) -> Column:
        return Column(self._editor.symbol)

    def advance(self, skip_filled: bool) -> None:
        """On to the next unplaced symbol. One that has only changed its letter is followed."""
        symbol, history = self._editor.symbol, self._editor.game.history
        before, now = history[max(len(history) - 2, 0)], history[-1]
        if not self.plain_order:
            super().advance(skip_filled)
        elif now.guesses[symbol] and not before.guesses[symbol]:
            at = self._by_count.index(symbol)
            onward = self._by_count[at:] + self._by_count[:at]
            self._editor.select(next((s for s in onward if not now.guesses[s]), symbol))
            self._placed = symbol, self._editor.symbol

    def retreat(self) -> None:
        if not self.plain_order:
            super().retreat()
        elif self._placed and self._placed[1] == self._editor.symbol:
            self._editor.select(self._placed[0])
