"""Which puzzle is on the screen, and the ways from it to another."""

from collections.abc import Generator
from contextlib import suppress
from functools import cached_property
from importlib import import_module
from typing import TYPE_CHECKING

from textual import events, messages, work

from cryptotui.errors import InputError
from cryptotui.formats.pack.pack import Pack
from cryptotui.game.autosolve.solvers import Solvers
from cryptotui.game.coach.advice import Advice, Tone
from cryptotui.game.progress.course import check_open, neighbour
from cryptotui.game.progress.heading import heading_of
from cryptotui.game.progress.records import standings
from cryptotui.game.progress.store import Store
from cryptotui.game.rules.game import Game
from cryptotui.puzzle.puzzle import Puzzle
from cryptotui.ui.background import in_background
from cryptotui.ui.dialogs import confirmation
from cryptotui.ui.play.commands import ANOTHER, CHANGE_OVER, NEXT, ORDER
from cryptotui.ui.play.screen import PlayScreen
from cryptotui.ui.themed_app import ThemedApp

if TYPE_CHECKING:
    from cryptotui.game.endless import Dealer
    from cryptotui.game.rereading import Rereading

DEALT = "A fresh puzzle. + deals another, and F7 chooses their kind and difficulty."
OFFER_SECONDS = 30


def _load_dealer() -> Generator[None, None, None]:
    yield
    import_module("cryptotui.game.endless")


class PackApp(ThemedApp):
    """Plays the puzzle at `index` of `pack`."""

    def __init__(
        self, pack: Pack, index: int, solvers: Solvers, store: Store, autosolve: bool = False
    ) -> None:
        super().__init__(store.settings.theme)
        self.store, self._solvers = store, solvers
        self._pack, self._index = pack, index
        self._opening = pack.entries if pack.endless else ()
        self._offer: Rereading | None = None
        self.play = self._screen_for(pack, index, store.open(pack[index], hurried=True), autosolve)

    def on_mount(self) -> None:
        self.push_screen(self.play)
        self.call_later(self.play.call_after_refresh, self._reread)
        self.call_later(self.play.call_after_refresh, self._prepare_deals)

    def on_ready(self) -> None:
        """Paint it all now. Textual drops what is drawn as it starts, and waits for a tick."""
        self.play.post_message(messages.Update(self.play))
        self.play.post_message(events.Resize(self.size, self.size))

    def on_unmount(self) -> None:
        self.play.leave()
        self.store.close()

    def action_turn(self, direction: int) -> None:
        pack, last = self._pack, len(self._pack) - 1
        if pack.endless and direction > 0 and self._index == last:
            self.action_deal()
            return
        try:
            index = neighbour(pack, self._index, direction, self.store.today())
            if pack.story:
                check_open(pack, index, standings(self.store.games()))
        except InputError as error:
            self._say(f"{error} + deals a fresh one, and F2 opens the library.")
        else:
            self._open(pack, index, direction)

    def action_deal(self) -> None:
        dealer = self._dealer
        if not dealer.ready:
            self._say(f"Finding a fair puzzle in {self.store.settings.source}…")
            self._prepare_deals(awaited_on=self.play)
            return
        shortfall = dealer.deal()
        self._open(dealer.pack, len(dealer.pack) - 1)
        self.play.view.advice = Advice(shortfall or (DEALT if len(dealer.pack) == 1 else ""))
        self.call_later(self.play.call_after_refresh, self._prepare_deals)

    def action_start_over(self) -> None:
        def decide(sure: bool | None) -> None:
            if sure:
                self.play.leave()
                self._switch(self._pack, self._index, self.play.game.afresh())
                self.store.save(self.play.game)

        clock = "with the clock at zero" if self.play.game.over else "but keep the time and hints"
        consequence = f"Empty the board, {clock}"
        self.push_screen(confirmation("Start over?", consequence), decide)

    def action_change_over(self) -> None:
        if not (offer := self._offer):
            self._say("The solver has found no better way to read this text.")
            return
        self.clear_notifications()
        self.play.leave()
        first, was_running = self.play.game, self.play.panel.running
        if not first.history[1:]:
            self.store.forget(first)
        self._switch(offer.pack, offer.first, self.store.open(offer.pack[offer.first]), was_running)
        self.play.call_after_refresh(self._say, offer.change)

    @cached_property
    def _dealer(self) -> "Dealer":
        from cryptotui.game.endless import Dealer

        return Dealer(self.store, earlier=self._opening)

    @work(exclusive=True, group="deals")
    async def _prepare_deals(self, awaited_on: PlayScreen | None = None) -> None:
        """Do a deal's slow work ahead. One that is awaited is dealt, unless the player left."""
        await in_background(_load_dealer)
        steps = self._dealer.prepare(1) if awaited_on else self._dealer.prepare()
        await in_background(lambda: steps)
        if awaited_on is self.screen:
            self.action_deal()

    def _say(self, text: str, tone: Tone = Tone.PLAIN) -> None:
        self.play.changed(Advice(text, tone))

    def _open(self, pack: Pack, index: int, direction: int = 0) -> None:
        try:
            puzzle = pack[index]
        except InputError as error:
            # Count the broken puzzle as visited, so that the next press gets past it.
            self._index = index if direction else self._index
            self._say(str(error), Tone.WARNING)
            return
        self.play.leave()
        self._switch(pack, index, self.store.open(puzzle, hurried=True))

    @work(exclusive=True, group="ahead")
    async def _read_ahead(self) -> None:
        pack, index = self._pack, self._index

        def begin() -> Generator[None, None, None]:
            for step in (1, 2, -1):
                yield
                with suppress(InputError):
                    pack[(index + step) % len(pack)]

        await in_background(begin)

    @work(exclusive=True, group="reread")
    async def _reread(self) -> None:
        """A paste opens as it first seems. If the solver reads it otherwise, change or offer."""
        play, pack, index, solvers = self.play, self._pack, self._index, self._solvers
        if isinstance(pack.source(index), Puzzle):
            return

        def begin() -> Generator[object, None, "Rereading | None"]:
            from cryptotui.game.rereading import reread

            return reread(pack, index, solvers.adviser, solvers.seed)

        try:
            offer = await in_background(begin)
        except InputError as error:
            self.notify(f"The solver says: {error}.", severity="warning", markup=False)
            return
        if offer and play is self.play:
            self._offer = offer
            if play.game.history[1:] or self.screen is not play:
                way = f"Press {CHANGE_OVER.key.upper()} to play it that way."
                self.notify(f"{offer.change} {way}", timeout=OFFER_SECONDS, markup=False)
            else:
                self.action_change_over()

    def _switch(self, pack: Pack, index: int, game: Game, autosolve: bool = False) -> None:
        # A choice can arrive just after a key that quits, or one that opens another window.
        if not self.screen_stack:
            return
        while self.screen is not self.play:
            self.pop_screen()
        self.play = self._screen_for(pack, index, game, autosolve)
        self.switch_screen(self.play)
        self._reread()
        if pack.slow:
            self.call_later(self.play.call_after_refresh, self._read_ahead)

    def _screen_for(self, pack: Pack, index: int, game: Game, autosolve: bool) -> PlayScreen:
        self._pack, self._index, self._offer = pack, index, None
        heading = heading_of(pack, index, self.store.today())
        if pack.endless or pack.daily or index == len(pack) - 1:
            onward = [ANOTHER, ORDER]
        else:
            onward = [NEXT._replace(title="Next chapter") if pack.story else NEXT, ANOTHER]
        return PlayScreen(game, heading, self.store, self._solvers, autosolve, onward)
