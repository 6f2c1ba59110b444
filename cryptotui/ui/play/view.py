"""Draws a game: it reads the state and the advice, and tells each widget what to show."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from textual.widget import Widget

from cryptotui.game.coach.advice import Advice, hints_taken
from cryptotui.game.coach.coach import Coach
from cryptotui.game.progress.share import clock_face
from cryptotui.game.progress.store import Store
from cryptotui.game.rules.game import Outcome
from cryptotui.game.rules.state import State
from cryptotui.phrasing import inflected
from cryptotui.puzzle.ciphertext import Spacing
from cryptotui.puzzle.key import UNKNOWN
from cryptotui.puzzle.spoilers import fair_notes
from cryptotui.ui.play import commands, side
from cryptotui.ui.play.autosolve.panel import AutosolvePanel
from cryptotui.ui.play.captions import Heading, Notes, Speech, voiced
from cryptotui.ui.play.card import Card, Ending
from cryptotui.ui.play.editing import EditingPane
from cryptotui.ui.play.footer import KeyLine
from cryptotui.ui.play.look import Look, word_starts
from cryptotui.ui.play.meter_bar import HISTORY, MeterBar

if TYPE_CHECKING:
    from cryptotui.game.autosolve.playback import Playback

HIDDEN = "A note gives this puzzle away. F4 shows it once you have finished."
AFTERWARDS = "+ another   ? review   ctrl+s share   = rivals   F2 library   F3 stats"
LESSONS = f"New to cryptograms? {commands.LESSONS.key.upper()} starts twelve short lessons."
MOVED = -1
WIDE = 112
"""The columns from which there is room for a side panel."""
PLAYING_KEYS = (*commands.PLAYING, *commands.GOING, commands.PALETTE, commands.QUIT)
CARD_KEYS = tuple(
    command._replace(footer=True)
    for command in PLAYING_KEYS
    if command.action in ("readings", "app.help", "app.library", "app.contest", "app.stats", "quit")
)
WATCHING_KEYS = (*commands.WATCHING, *commands.GOING, commands.QUIT)


class View:
    """The widgets of the play screen."""

    def __init__(
        self,
        coach: Coach,
        pane: EditingPane,
        panel: AutosolvePanel,
        store: Store,
        heading: list[str],
        onward: Sequence[commands.Command],
    ) -> None:
        self._keys_afterwards = (*onward, *commands.AFTERWARDS)
        self.card, self.card_wanted = Card(), True
        self._standing: tuple[bool, str] | None = None
        self._greeting: Advice | None = None
        self._coach, self._pane, self._panel, self._store = coach, pane, panel, store
        self.heading, self.meter, self.speech = Heading(heading), MeterBar(), Speech()
        self._footer = KeyLine()
        self.advice = Advice()
        self._resting_cell: int | None = None
        self._side_shows: object = None

    @property
    def notes(self) -> list[str]:
        """What came with the puzzle. Until the end, any note that gives it away is left out."""
        game = self._coach.game
        puzzle, shown = game.puzzle, game.puzzle.notes if game.over else fair_notes(game.puzzle)
        hidden = [HIDDEN] if len(shown) < len(puzzle.notes) else []
        return [*shown, *hidden, *(f"The text contains {crib}." for crib in puzzle.cribs)]

    def greet(self, advice: Advice) -> None:
        """Open with `advice`. Someone who has never played is offered the lessons under it."""
        self.advice = advice
        if not (self._coach.game.puzzle.technique or self._store.has_played()):
            self._greeting = advice

    def widgets(self) -> Iterator[Widget]:
        """From the top of the screen down."""
        yield self.heading
        if notes := self.notes:
            yield Notes(notes)
        yield from (self._pane, self.meter, self._panel, self.speech, self.card)
        yield self._footer

    def draw(self) -> None:
        """Bring every widget up to date."""
        if not self._pane.is_attached:  # A redraw can fall due as the screen is taken down.
            return
        playback = self._panel.playback if self._panel.running else None
        solved = self._coach.solved and not self._panel.running
        self.card_wanted |= not solved
        carded = solved and self.card_wanted and not self._coach.guessed
        self.card.show(self._ending() if carded else None)
        self.card.set_class(self._coach.game.outcome is Outcome.GAVE_UP, "lost")
        self._pane.screen.set_class(carded, "carded")
        if playback:
            self._draw_frame(playback)
        else:
            self._draw_game(solved)
        keys = CARD_KEYS if carded else PLAYING_KEYS
        self._footer.show(WATCHING_KEYS if self._panel.running else keys)
        # The meter has a measure of its own, which could fall as the chain's score rose.
        self.meter.display = self._store.settings.show_meter and not (self._panel.running or carded)
        won = solved and self._coach.game.outcome is not Outcome.GAVE_UP
        guessed = won and self._coach.guessed
        title = "Best guess" if guessed else "★ Solved ★" if won else None
        if title != self._pane.board.border_title:
            self._pane.board.update_classes({"solved": won and not guessed, "guessed": guessed})
            self._pane.board.border_title = title
        self.draw_heading()

    def draw_heading(self) -> None:
        """Bring the clock and the count of hints up to date."""
        game = self._coach.game
        parts = [hints_taken(game.hints)] if game.hints else []
        if self._store.settings.show_timer:
            parts.append(clock_face(game.seconds))
        self.heading.show("   ".join(parts))

    def celebrate(self) -> None:
        """Greet a win."""
        won = self._coach.game.outcome is not Outcome.GAVE_UP and not self._coach.guessed
        if won and self._store.settings.flash:
            self._pane.board.sweep()

    def _draw_game(self, solved: bool) -> None:
        coach, editor, advice = self._coach, self._pane.editor, self.advice
        state = coach.game.state
        marks = {**advice.marks, **dict.fromkeys(() if solved else coach.game.unchanged, "clash")}
        look = Look(state, marks=marks, pointed=advice.pointed, breaks=self._breaks(state))
        if solved and not coach.guessed:
            look = replace(look, lit=range(len(coach.analysis.ciphertext.ids)))
        # A solved text is shown without the cursor, until the player moves it.
        if not solved:
            self._resting_cell = None
        elif self._resting_cell is None:
            self._resting_cell = editor.cell
        elif self._resting_cell != editor.cell:
            self._resting_cell = MOVED
        if not self._panel.running and self._resting_cell != editor.cell:
            look = replace(look, cell=editor.cell, symbol=editor.symbol)
        self._pane.show(look)
        self._pane.remove_class("gridless")
        if self._store.settings.show_meter:
            self._draw_meter([coach.analysis.score(s) for s in coach.game.history[-HISTORY:]])
        aside = AFTERWARDS if solved else LESSONS if advice is self._greeting else ""
        self.speech.say(advice, self._store.problem or aside)
        rivals = coach.solution if state.full and coach.game.over else None
        if (shows := (coach.analysis, id(rivals))) != self._side_shows:
            self._side_shows = shows
            if rivals and not coach.game.puzzle.answer:
                self._pane.side.show("The solver", side.readings(coach.analysis, rivals, False))
            else:
                self._pane.side.show("Frequencies", side.letter_bars(coach.analysis))

    def _ending(self) -> Ending:
        from cryptotui.game.progress.payoff import standing
        from cryptotui.puzzle.wording import wording_of

        coach, store, timed = self._coach, self._store, self._store.settings.show_timer
        game, language = coach.game, coach.analysis.model.language
        puzzle, state = game.puzzle, game.state
        if not self._standing or self._standing[0] != timed:
            self._standing = timed, standing(game, store.results(), store.today(), timed)
        letters = [guess or UNKNOWN for guess in state.guesses]
        sentence = puzzle.wording or wording_of(
            puzzle.ciphertext, letters, language, self._breaks(state), state.corrections
        )
        credits = [f"— {puzzle.author}"] if puzzle.author else []
        if keywords := coach.keywords():
            credits.append(f"{inflected('Keyword', len(keywords))}: {' and '.join(keywords)}")
        return Ending(
            sentence,
            "   ".join(credits),
            puzzle.afterword,
            voiced(self.advice if self.advice.text else coach.remark()),
            store.problem or self._standing[1],
            self._keys_afterwards,
        )

    def _draw_frame(self, playback: "Playback") -> None:
        from cryptotui.ui.play.autosolve import show

        analysis, panel, pane = self._coach.analysis, self._panel, self._pane
        flashing = panel.flashing if self._store.settings.flash else frozenset()
        look = show.frame_look(playback, self._coach.game.state, analysis, flashing)
        pane.show(look)
        tall = pane.screen.has_class("tall")
        if pane.board.max_scroll_y and not tall:  # The text matters more than the key.
            pane.add_class("gridless")
        self.speech.show_lines(show.commentary(playback, look, analysis, panel.own_letters, tall))
        if (lines := pane.side.size.height) and not playback.frames[0].swept:
            self._side_shows = None
            self._pane.side.show("Moves", show.move_log(playback, analysis.ciphertext, lines - 1))

    def _draw_meter(self, scores: list[float]) -> None:
        analysis = self._coach.analysis
        self.meter.show(
            list(scores), analysis.scale(self._coach.game.state), analysis.model.language.name
        )

    def _breaks(self, state: State) -> tuple[int, ...]:
        """Where words begin: after the player's space, or where the solver found them."""
        coach, text = self._coach, self._coach.analysis.ciphertext
        finished = coach.solution if state.full and coach.game.over else None
        found = finished.best.breaks if finished and text.spacing is not Spacing.WORDS else ()
        return word_starts(text, state) or found
