"""The key as columns, in either order, and the cursor among them."""

from typing import NamedTuple

from cryptotui.game.rules.editor import Editor
from cryptotui.game.rules.state import BLANK, Symbol
from cryptotui.puzzle.key_rows import cipher_alphabet


class Column(NamedTuple):
    """A symbol, and in plain order the letter that it is under. A letter may have no symbol."""

    symbol: Symbol | None
    letter: str = ""


class KeyEditor:
    """The cursor is on the text's own symbol, unless it has gone to a column that has none."""

    def __init__(self, editor: Editor, letters: str, plain_order: bool = False) -> None:
        self._editor, self.letters, self.plain_order = editor, letters, plain_order
        puzzle = editor.game.puzzle
        self._symbols = puzzle.ciphertext.symbols
        one_to_one = puzzle.family.is_exclusive(letters[0])
        self.alphabet = cipher_alphabet(self._symbols, letters) if one_to_one else ()
        """Every symbol that the key could have, where those have an order of their own."""
        self._chosen: tuple[Column, int] | None = None
        """A column, which holds the cursor for as long as the text's stays at that cell."""

    @property
    def takes_symbols(self) -> bool:
        """Whether what is typed is the symbol for a letter, and not the letter for a symbol."""
        return self.plain_order and bool(self.alphabet)

    @property
    def columns(self) -> list[Column]:
        """From left to right."""
        if not self.plain_order:
            return [Column(s) for s in map(self.named, self.alphabet)] or [
                Column(symbol) for symbol in range(len(self._symbols))
            ]
        holders: dict[str, list[Symbol | None]] = {letter: [] for letter in self.letters}
        for symbol, guess in self._editor.game.state.entries.items():
            holders.setdefault(guess, []).append(symbol)
        return [Column(s, letter) for letter, some in holders.items() for s in some or [None]]

    @property
    def stops(self) -> list[Column]:
        """The columns in which something can be typed."""
        return [c for c in self.columns if c.symbol is not None or self.takes_symbols]

    @property
    def column(self) -> Column | None:
        """Where the cursor is. A sign that cannot be typed has no column until it is placed."""
        columns, wanted = self.columns, Column(self._editor.symbol)
        if self._chosen and self._chosen[1] == self._editor.cell:
            wanted = self._chosen[0]
        if wanted in columns:
            return wanted
        if self.takes_symbols and wanted.letter:
            return next((c for c in columns if c.letter == wanted.letter), columns[0])
        own = (column for column in columns if column.symbol == self._editor.symbol)
        return next(own, columns[0] if self.takes_symbols else None)

    @property
    def leftovers(self) -> list[str]:
        """The letters that are unused or, in plain order, the symbols that are unplaced."""
        entries = self._editor.game.state.entries
        if self.plain_order:
            return [s for s in self.alphabet or self._symbols if self.named(s) not in entries]
        return [letter for letter in self.letters if letter not in entries.values()]

    def named(self, written: str) -> Symbol:
        """The symbol that is written so."""
        return self._symbols.index(written) if written in self._symbols else written

    def beginning(self, typed: str) -> list[str]:
        """The symbols that begin with what was typed, the whole of it first."""
        bare = typed.lstrip("0")
        whole = [s for s in self.alphabet if s.lstrip("0") == bare]
        longer = [s for s in self.alphabet if len(s) > len(typed) and s.startswith(typed)]
        return list(dict.fromkeys(whole + longer))

    def placing(self, symbol: Symbol) -> dict[Symbol, str]:
        """The guesses that put `symbol` under the cursor's letter, in place of what is there."""
        holder, letter = self.column or Column(None)
        return ({} if holder is None else {holder: BLANK}) | {symbol: letter}

    def select(self, column: Column | None) -> None:
        """Go to `column`, or with None back to the text's own symbol."""
        if column and isinstance(column.symbol, int):
            self._editor.select(column.symbol)
        self._chosen = (column, self._editor.cell) if column else None

    def advance(self, skip_filled: bool) -> None:
        """Go on to where the next guess will be typed."""
        self.step(1, skip_filled)

    def retreat(self) -> None:
        """Go back to where the last one was."""
        self.step(-1)

    def step(self, direction: int, to_blank: bool = False) -> None:
        """Move one column on (1) or back (-1), or as far as one without a guess."""
        entries, here = self._editor.game.state.entries, self.column
        stops = self.stops[::direction]
        after = stops.index(here) + 1 if here in stops else 0
        onward = [
            c for c in stops[after:] + stops[:after] if not (to_blank and c.symbol in entries)
        ]
        if onward:
            self.select(onward[0])
        elif not stops or (self.plain_order and not self.takes_symbols):
            self.select(None)
            (self._editor.seek_blank if to_blank else self._editor.step)(direction)
