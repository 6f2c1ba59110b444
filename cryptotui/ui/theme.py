"""The two themes: lamplight on ink, and ink on paper."""

from typing import Any

from textual.app import App
from textual.theme import Theme

MUTED = "$foreground 65%"
"""The style of quiet text. Textual's `$text-muted` works only in style sheets."""

DARK = Theme(
    name="cryptotui-dark",
    primary="#7fb4ff",
    secondary="#b9a0ff",
    accent="#ffc266",
    success="#7fdca0",
    warning="#ffd866",
    error="#ff7b86",
    foreground="#e9ecf4",
    background="#12151e",
    surface="#1a1f2c",
    panel="#262d3f",
    dark=True,
    variables={"footer-background": "#1a1f2c"},
)
LIGHT = Theme(
    name="cryptotui-light",
    primary="#1f57b0",
    secondary="#6a3fc0",
    accent="#a34e00",
    success="#14703a",
    warning="#8a6200",
    error="#bd1f30",
    foreground="#1d2230",
    background="#fbf8f0",
    surface="#f2eddf",
    panel="#e4ddc9",
    dark=False,
    variables={"footer-background": "#f2eddf"},
)


def install_themes(app: App[Any], name: str = DARK.name) -> None:
    """Offer both themes beside Textual's own, and wear the one called `name` if there is one."""
    app.register_theme(DARK)
    app.register_theme(LIGHT)
    app.theme = name if name in app.available_themes else DARK.name
