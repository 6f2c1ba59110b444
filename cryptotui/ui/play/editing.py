"""Where keys become moves."""

from collections.abc import Callable, Mapping
from typing import ClassVar

from textual import events
from textual.binding import Binding, BindingType

from cryptotui.game.coach import tools
from cryptotui.game.coach.advice import Advice, symbol_name
from cryptotui.game.coach.coach import Coach
from cryptotui.game.progress.store import Store
from cryptotui.game.rules.state import BLANK, State, Symbol
from cryptotui.puzzle.ciphertext import MARK, Spacing
from cryptotui.puzzle.key import BREAK, UNKNOWN
from cryptotui.puzzle.key_rows import stated_keying
from cryptotui.puzzle.keying import Keying
from cryptotui.ui.dialogs import Choice, Chooser
from cryptotui.ui.play import commands
from cryptotui.ui.play.keyword import ASK, KeywordLine
from cryptotui.ui.play.navigating import CursorPane
from cryptotui.ui.play.tiles import Tiles

SHORTCUTS = "123456789"


class EditingPane(CursorPane):
    """Writing at the cursor. Nothing here gives help, so a contest can use it as it is."""

    BINDINGS: ClassVar[list[BindingType]] = [
        *commands.bindings(commands.WRITING),
        Binding("delete", "erase", show=False),
        Binding("backspace", "backspace", show=False),
    ]

    def __init__(
        self, coach: Coach, store: Store, changed: Callable[[Advice | None], None]
    ) -> None:
        super().__init__(coach, changed)
        self._store = store
        self.tell_keyword: Callable[[], None] | None = None
        """What a player who asks for the keyword gets, on a screen that gives hints."""
        self._line: KeywordLine | None = None
        self._digits = ""
        """The start of a number that is being typed in the key."""
        self._typed: tuple[State, int] | None = None
        """The board and the cursor, as the last letter left them."""

    def take_key(self, event: events.Key) -> bool:
        """Write a key that is a letter or a space, and say whether it was one."""
        # With alt held, a key still carries its character.
        char = event.character if event.is_printable and "alt+" not in event.key else None
        if not self.editable:
            return False
        if self._line:
            return self._take_for_keyword(self._line, event.key, char)
        if self._take_for_number(event.key, char or ""):
            return True
        if char == " ":
            self._space()
        elif char == "." and self._coach.has_space:
            self._write(UNKNOWN)
        elif char and char.isalpha():
            self.type(char)
        else:
            self._typed = None
            return False
        return True

    def type(self, letters: str) -> None:
        """Write these letters from the cursor on."""
        language = self._coach.analysis.model.language
        if self._line:
            self._line.type(letters)
            self._changed(self._line.advice)
            return
        for letter in language.alphabet.fold(letters):
            if letter in language.alphabet.letters:
                self._write(letter)
            else:
                self._changed(Advice(f"{letter} is no letter of {language.name}. ~ lists others."))

    def on_tiles_picked(self, picked: Tiles.Picked) -> None:
        if self._line or self._digits:
            self._line, self._digits = None, ""
            self._changed(Advice())

    def action_erase(self) -> None:
        self._write(BLANK, advance=False)

    def action_backspace(self) -> None:
        editor, state = self.editor, self._coach.game.state
        if self._in_grid:
            has_own = self.symbol in state.entries and self.symbol not in state.locked
        else:
            has_own = bool(editor.guess) and not editor.locked
        if not has_own and not self._in_grid and editor.cell in state.breaks:
            self.action_divide()
            return
        if not has_own:
            self._retreat()
        self.action_erase()

    def action_clear(self) -> None:
        before = self._coach.game.state
        self.editor.clear()
        done = "Cleared, but for locked letters."
        if before.pencilled:
            done = "The pencil is rubbed out. Again clears the ink."
        elif before.breaks != self._coach.game.state.breaks:
            done = "The word breaks are cleared."
        self._changed(Advice(f"{done} ctrl+z brings it all back."))

    def action_pencil(self) -> None:
        self.editor.pencil = not self.editor.pencil
        text = "Letters are now on trial, in lower case. Typing one again in ink makes it firm."
        self._changed(Advice(text if self.editor.pencil else "Letters are in ink again."))

    def action_ink(self) -> None:
        self.editor.pencil = False
        inked = self.editor.ink()
        self._changed(None if inked else Advice("Nothing is pencilled in. ( takes up the pencil."))

    def action_divide(self) -> None:
        if self._text.spacing is not Spacing.NONE:
            self._changed(Advice("This text has its own word breaks."))
        elif self._in_grid or not self.editor.may_divide:
            self._changed(Advice("Put the cursor on the first letter of a word, after another."))
        else:
            self.editor.divide(self.editor.cell not in self._coach.game.state.breaks)
            self._changed(None)

    def action_keyword(self) -> None:
        game = self._coach.game
        two = stated_keying(game.puzzle) is Keying.K4
        self._line = KeywordLine(game.state.keyword, two, self.tell_keyword is not None)
        self._changed(self._line.advice)

    def action_lock(self) -> None:
        state = self._coach.game.state
        # Typing has moved on from the letter that the player means.
        if not (self.symbol in state.entries if self._in_grid else self.editor.guess):
            self._retreat()
        symbol = self.symbol
        if not isinstance(symbol, int) or symbol in state.given or not state.guesses[symbol]:
            self._changed(Advice("Only a guess of your own, in the text, can be locked or freed."))
        else:
            self.editor.toggle_lock()
            self._changed(None)

    def action_correct(self) -> None:
        if self.editor.cell in self._coach.game.state.corrections:
            self.editor.correct(BLANK)
            self._changed(Advice("This cell follows its symbol again."))
        else:
            self.editor.correct(self.editor.guess or UNKNOWN)
            self.screen.set_focus(self.board)
            self._changed(Advice("Type the letter that belongs in this one cell. * undoes that."))

    def action_special(self) -> None:
        language = self._coach.analysis.model.language
        letters = [letter for letter in language.alphabet.letters if not letter.isascii()]
        if len(letters) > 1:
            keys = SHORTCUTS.ljust(len(letters))
            choices = [Choice(k, letter, letter) for k, letter in zip(keys, letters, strict=False)]
            self.app.push_screen(Chooser("Which letter?", choices), lambda c: self.type(c or ""))
        elif letters:
            self.type(letters[0])
        else:
            self._changed(Advice(f"{language.name} needs no letters beyond A to Z."))

    def _take_for_keyword(self, line: KeywordLine, key: str, char: str | None) -> bool:
        """Any key that the line has no use for closes it, and then does what it always does."""
        if key == "tilde":
            return False
        if key == "backspace":
            line.backspace()
            self._changed(line.advice)
            return True
        if char and char != ASK:
            self.type(char)
            return True
        self._line, advice = None, Advice()
        if key == "enter":
            language = self._coach.analysis.model.language
            advice = tools.try_keyword(self._coach.game, language, line.text)
        self._changed(advice)
        if key == "enter" and self._coach.solved:
            self._changed(self._coach.remark())
        if char and self.tell_keyword:
            self.tell_keyword()
        return bool(char) or key in ("enter", "escape")

    def _take_for_number(self, key: str, char: str) -> bool:
        """A number goes in as soon as no longer one begins so, or on Space or Enter."""
        begun, self._digits = self._digits, ""
        if begun:
            self._changed(Advice())
        if char.isdecimal() and self._in_grid and self.key.takes_symbols:
            fitting = self.key.beginning(begun + char)
            if any(len(symbol) > len(begun) + 1 for symbol in fitting):
                self._digits = begun + char
                self._changed(Advice(f"Symbol {self._digits}▏  Type another digit, or Space."))
            else:
                self._place(fitting[0] if fitting else begun + char)
            return True
        if begun and key in ("space", "enter"):
            self._place(self.key.beginning(begun)[0])
        return bool(begun) and key in ("space", "enter", "backspace", "escape")

    def _space(self) -> None:
        editor, state = self.editor, self._coach.game.state
        if self._coach.has_space:
            self._write(BREAK)
        elif self._in_grid:
            self._write(BLANK)
        elif self._text.spacing is not Spacing.NONE:
            # Whoever types out words has already been carried over the gap.
            typed, self._typed = self._typed, None
            if typed != (state, editor.cell) or self._text.ids[editor.cell - 1] != MARK:
                self._write(BLANK)
        elif self._typed == (state, editor.cell):
            # Whoever types out words does not mean to remove a break that is there already.
            self._typed = None
            editor.divide(True)
            self._changed(None)
        else:
            self.action_divide()

    def _place(self, written: str) -> None:
        """In plain order, put a symbol under the cursor's letter."""
        if written not in self.key.alphabet:
            first, *_, last = self.key.alphabet
            self._changed(Advice(f"The symbols run from {first} to {last}."))
            return
        symbol = self.key.named(written)
        letters, was = self.key.placing(symbol), self._coach.game.state.entries.get(symbol)
        moved = f"{symbol_name(self._text, symbol)} has moved from under {was}. ctrl+z undoes that."
        self._enter(letters, True, Advice(moved) if was not in (None, letters[symbol]) else None)

    def _write(self, letter: str, advance: bool = True) -> None:
        if self._in_grid and self.key.takes_symbols and letter:
            self._place(letter)
        elif not self._in_grid and self.editor.cell in self._coach.game.state.corrections:
            self.editor.enter(letter)
            self._go_on(advance, letter != BLANK, None)
        else:
            self._enter({} if self.symbol is None else {self.symbol: letter}, advance)

    def _enter(
        self, letters: Mapping[Symbol, str], advance: bool, advice: Advice | None = None
    ) -> None:
        game = self._coach.game
        # Whoever is typing out the sentence will overrun the letter that wins.
        if self._coach.solved and game.puzzle.answer:
            if not self._in_grid:
                return
            if any(isinstance(symbol, int) for symbol in letters):
                letters, advice = {}, None
        if not (refusal := tools.refusal(game, letters, self.editor.pencil)):
            self.editor.write(letters)
        self._go_on(advance, any(letters.values()), refusal or advice)

    def _go_on(self, advance: bool, is_letter: bool, advice: Advice | None) -> None:
        skip = self._store.settings.skip_filled and is_letter
        if advance and self._in_grid:
            self.key.advance(skip)
        elif advance:
            self.editor.advance(skip)
        self._typed = (self._coach.game.state, self.editor.cell) if is_letter else None
        self._changed(advice)
