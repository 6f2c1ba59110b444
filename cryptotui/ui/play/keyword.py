"""The line in which a keyword is typed."""

from cryptotui.game.coach.advice import Advice

LONGEST = 40
ASK = "?"


class KeywordLine:
    """Shown where advice is, so that the text and the key stay in view."""

    def __init__(self, keyword: str, two: bool, may_ask: bool) -> None:
        self.text, self._fresh = keyword.replace(" ", ", "), True
        self._label = "Keywords (plain, cipher)" if two else "Keyword"
        self._asking = f"{ASK} tells you, for a hint   " if may_ask else ""

    @property
    def advice(self) -> Advice:
        """The line as it stands, and its keys."""
        keys = f"Enter lays it in the key   {self._asking}Esc closes"
        return Advice(f"{self._label}: {self.text}▏\n{keys}")

    def type(self, text: str) -> None:
        """The first thing typed replaces the keyword that was there."""
        kept = "" if self._fresh else self.text
        self.text, self._fresh = (kept + text.upper())[:LONGEST], False

    def backspace(self) -> None:
        """Take back the last letter."""
        self.text, self._fresh = self.text[:-1], False
