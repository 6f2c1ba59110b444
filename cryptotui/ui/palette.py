"""Textual's command palette, made to survive hasty hands and tiny terminals."""

from typing import Any

from textual.await_complete import AwaitComplete
from textual.command import CommandList, CommandPalette
from textual.worker import Worker

from cryptotui.ui.resizing import LatestSizeOnly


class Palette(LatestSizeOnly, CommandPalette):
    """Each override mends a crash of the palette in Textual 8.2."""

    # A list that is left no room for its text cannot be laid out.
    DEFAULT_CSS = "Palette CommandList { min-width: 16; }"

    def dismiss(self, result: None = None) -> AwaitComplete:
        """Close once. The second click of a double click would close the puzzle beneath."""
        return super().dismiss(result) if self.is_active else AwaitComplete()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        """A list that has not been drawn yet has no pages to turn."""
        if action == "command_list" and parameters in (("page_up",), ("page_down",)):
            return any(found.scrollable_content_region for found in self.query(CommandList))
        return True

    def run_worker(self, *args: Any, **kwargs: Any) -> Worker[Any]:
        """A search that is still going when the palette closes fails to find its list."""
        return super().run_worker(*args, **{**kwargs, "exit_on_error": False})

    async def _watch__show_busy(self) -> None:
        """This is called late, and by then the palette may have been taken apart."""
        if self.query("LoadingIndicator") and self.query("CommandList"):
            await super()._watch__show_busy()
