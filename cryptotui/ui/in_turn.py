"""Giving a burst of keys the effect that the same keys have when typed slowly."""

import asyncio
from collections import deque
from contextlib import suppress

from textual import events, work
from textual.app import App
from textual.dom import DOMNode
from textual.widget import Widget

_Input = events.Key | events.Paste | events.MouseDown | events.MouseUp
_PATIENCE = 2
"""Seconds that a busy widget may keep the next key waiting."""
_STALE = 0.5
"""Seconds after which the repeat of a held key is no longer wanted."""
_FRAME = 1 / 60


class Writable:
    """A screen on which letters are typed. They take effect at once, so nothing waits for them."""

    def take_key(self, event: events.Key) -> bool:
        """Write a key that is a letter, and say whether it was one."""
        raise NotImplementedError


class InTurnApp(App[object]):
    """Holds each key, click and paste back until the one before it has had its effect.

    Textual hands every key of a burst at once to the widget that has the focus, though the first
    may be about to open a window, or close one.
    """

    def __init__(self) -> None:
        super().__init__()
        self.unhandled: deque[_Input] = deque()
        """The first is being handled, and the others wait."""
        self._leading: _Input | None = None
        """The last input, if it was a click that led to another screen or a key that swapped it."""

    async def on_event(self, event: events.Event) -> None:
        if not isinstance(event, _Input) or event.is_forwarded:
            await super().on_event(event)
        elif self.unhandled:
            self.unhandled.append(event)
        elif not self._write(event):
            self.unhandled.append(event)
            self._hand_on()

    @work
    async def _hand_on(self) -> None:
        if self.screen_stack and not self.screen.is_mounted:
            await self._settle()
        while self.unhandled:
            event, screens = self.unhandled[0], self.screen_stack
            if screens and not self._write(event) and not self._is_echo(event):
                self.call_later(super().on_event, event)
                if len(self.unhandled) == 1:
                    await asyncio.sleep(_FRAME)  # Nothing is waiting, so the painting goes first.
                await self._settle()
                # A key that opens or closes a window may well be meant twice: Esc, Esc.
                may_echo = len(self.screen_stack) == len(screens) or isinstance(
                    event, events.MouseUp
                )
                self._leading = event if may_echo and self.screen_stack != screens else None
            self.unhandled.popleft()

    def _write(self, event: _Input) -> bool:
        screen = self.screen if self.screen_stack else None
        if isinstance(event, events.Key) and isinstance(screen, Writable) and screen.is_mounted:
            self.app_focus = True  # As Textual has it on any key.
            return screen.take_key(event)
        return False

    def _is_echo(self, event: _Input) -> bool:
        """Whether it only repeats what led to this screen, and so was not meant for it.

        That is the second half of a double click, or a held key that has outrun the screens.
        """
        match event, self._leading:
            case events.MouseEvent(), events.MouseUp() as first:
                is_soon = event.time - first.time <= self.CLICK_CHAIN_TIME_THRESHOLD
                return is_soon and event.screen_offset == first.screen_offset
            case events.Key(), events.Key() as first:
                now = events.Event().time  # By Textual's own clock.
                return event.key == first.key and now - event.time > _STALE
        return False

    async def _settle(self) -> None:
        """Follow the messages that rise from the focus to the app, until the focus stays put.

        That takes two trips: one behind a key, and one behind any message that its action sent.
        """
        await _catch_up(self)
        trips = 0
        while trips < 2 and (start := self._recipient) is not None:
            for node in start.ancestors_with_self:
                await _catch_up(node)
            trips = trips + 1 if self._recipient is start else 0

    @property
    def _recipient(self) -> Widget | None:
        return (self.focused or self.screen) if self.screen_stack else None


async def _catch_up(node: DOMNode) -> None:
    """Wait until it has handled the messages that it has now."""
    done = asyncio.Event()
    if node.call_later(done.set):
        with suppress(TimeoutError):
            async with asyncio.timeout(_PATIENCE):
                await done.wait()
