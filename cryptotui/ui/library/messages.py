"""What the calendar and the list tell the library."""

from dataclasses import dataclass

from textual.message import Message

from cryptotui.ui.library.listing import Listing
from cryptotui.ui.library.shelves import Shelf


@dataclass
class Highlighted(Message):
    """The cursor is on a puzzle."""

    heading: str
    listing: Listing


@dataclass
class Chosen(Message):
    """The player wants to play a puzzle."""

    shelf: Shelf
    index: int
