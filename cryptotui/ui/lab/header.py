"""The top line: the views, and where the dials stand."""

from textual.content import Content

from cryptotui.formats.text import harmless
from cryptotui.ui.lab.panel import Panel, Scene
from cryptotui.ui.theme import MUTED


class Dials(Panel):
    """The views can be clicked. Where the line is short, only the current one is named."""

    DEFAULT_CSS = "Dials { height: 1; border: none; background: $surface; link-style: none; }"

    def draw(self, scene: Scene) -> None:
        controls = scene.controls
        dials = Content.assemble(
            ("▶ " if controls.running else "paused ", "bold $accent"),
            f"{controls.speed:,}/s",
            ("  T ", MUTED),
            (f"{controls.temperature:g}  ", "" if controls.temperature == 1 else "bold $accent"),
            (harmless(scene.experiment.likelihood.matrix.title)[:24], "$secondary"),
        )
        tabs = self._tabs(scene, named=True)
        if tabs.cell_length + dials.cell_length > self.size.width:
            tabs = self._tabs(scene, named=False)
        self.put(tabs + " " * (self.size.width - tabs.cell_length - dials.cell_length) + dials)

    def _tabs(self, scene: Scene, named: bool) -> Content:
        tabs = []
        for view in scene.controls.views:
            name = f"{view.value} {view.name.title()}"
            if view is scene.controls.view:
                tabs.append(Content.styled(f" {name} ", "bold reverse $primary"))
            else:
                link = f"[@click=screen.view('{view.value}')]{name if named else view.value}[/]"
                tabs.append(Content.from_markup(link))
        return Content(" ").join(tabs)
