"""Where the player chooses what endless play deals."""

from dataclasses import dataclass
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical
from textual.content import Content
from textual.message import Message
from textual.widgets import OptionList, Static

from cryptotui.game.endless import Order
from cryptotui.game.imports.keeping import Imports
from cryptotui.game.progress.store import Store
from cryptotui.setter.grading import Difficulty
from cryptotui.setter.varieties import Variety
from cryptotui.ui.dialogs import Dialog, Options

_VARIETIES = list(Variety)
_DIFFICULTIES = [None, *Difficulty]


@dataclass
class Ordered(Message):
    """The player wants a puzzle of this kind."""

    order: Order


class OrderForm(Vertical):
    """A list for each part of an order, side by side."""

    DEFAULT_CSS = """
    OrderForm {
        height: auto;
        & > Horizontal { height: auto; }
        & Options, & Options:focus {
            width: 1fr;
            height: auto;
            max-height: 11;
            padding: 0 1;
            scrollbar-size-vertical: 1;
            background: transparent;
            background-tint: $background 0%;
            border: none;
            border-top: blank;
            border-title-color: $text-muted;
            text-wrap: nowrap;
            text-overflow: ellipsis;
            & > .option-list--option-highlighted {
                color: $accent; background: $panel; text-style: bold;
            }
        }
        & Options:focus > .option-list--option-highlighted {
            color: $background; background: $foreground;
        }
        & > Static { height: 2; padding: 0 1; margin-top: 1; color: $text-muted; }
    }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter,plus", "deal", "Deal", priority=True),
        Binding("left", "app.focus_previous", show=False, priority=True),
        Binding("right", "app.focus_next", show=False, priority=True),
    ]

    def __init__(self, store: Store) -> None:
        super().__init__()
        order, imports = Order.kept_in(store), Imports(store.folder).all()
        self._titles = ["", *(kept.title for kept in imports if not kept.problem)]
        source = self._titles.index(order.source) if order.source in self._titles else 0
        self._sources = _column("Texts", ["Shipped", *self._titles[1:]], source)
        self._sources.display = len(self._titles) > 1
        grades = [difficulty.value if difficulty else "any" for difficulty in _DIFFICULTIES]
        self.varieties = _column(
            "Kind", [variety.label for variety in _VARIETIES], _VARIETIES.index(order.variety)
        )
        self._difficulties = _column(
            "Difficulty", [*map(str.capitalize, grades)], _DIFFICULTIES.index(order.difficulty)
        )
        self._description = Static(Content(order.variety.description))
        self._last_clicked: tuple[OptionList, int] | None = None

    @property
    def order(self) -> Order:
        """What the lists say."""
        return Order(
            _VARIETIES[self.varieties.highlighted or 0],
            _DIFFICULTIES[self._difficulties.highlighted or 0],
            self._titles[self._sources.highlighted or 0],
        )

    def compose(self) -> ComposeResult:
        yield Horizontal(self.varieties, self._difficulties, self._sources)
        yield self._description

    def action_deal(self) -> None:
        self.post_message(Ordered(self.order))

    def on_option_list_option_highlighted(self, event: OptionList.OptionHighlighted) -> None:
        event.stop()
        self._description.update(Content(self.order.variety.description))

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        """One click chooses, and a second deals."""
        event.stop()
        clicked = event.option_list, event.option_index
        if clicked == self._last_clicked:
            self.action_deal()
        self._last_clicked = clicked


class OrderDialog(Dialog[Order]):
    """The form, over the game."""

    DEFAULT_CSS = "OrderDialog > OrderForm.window { width: 56; }"

    def __init__(self, store: Store) -> None:
        super().__init__()
        self._form = OrderForm(store).add_class("window")
        self._form.border_title = "Endless play"
        self._form.border_subtitle = "Arrows choose · Enter deals · Esc closes"

    def compose(self) -> ComposeResult:
        yield self._form

    def on_ordered(self, event: Ordered) -> None:
        self.answer(event.order)


def _column(title: str, labels: list[str], chosen: int) -> Options:
    options = Options(*map(Content, labels))
    options.border_title, options.highlighted = title, chosen
    return options
