"""The two themes: lamplight on ink, and ink on paper."""

from dataclasses import replace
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

# Rounded to sixteen colours, the dark theme turns grey and the light one yellow on white. These
# are colours that round to themselves.
DARK_16 = replace(
    DARK,
    primary="#55ffff",
    secondary="#ff55ff",
    accent="#ffff55",
    success="#55ff55",
    warning="#ffff55",
    error="#ff5555",
    foreground="#ffffff",
    background="#000000",
)
LIGHT_16 = replace(
    LIGHT,
    primary="#0000aa",
    secondary="#aa00aa",
    accent="#aa00aa",
    success="#00aa00",
    warning="#aa0000",
    error="#aa0000",
    foreground="#000000",
    background="#ffffff",
)


def install_themes(app: App[Any], name: str = DARK.name) -> None:
    """Offer both themes beside Textual's own, and wear the one called `name` if there is one."""
    app.register_theme(DARK)
    app.register_theme(LIGHT)
    app.theme = name if name in app.available_themes else DARK.name


def fit_themes(app: App[Any]) -> None:
    """Before `app` runs on a terminal of sixteen colours, give it themes that suit one."""
    if app.console.color_system in ("standard", "windows"):
        app.register_theme(DARK_16)
        app.register_theme(LIGHT_16)
