"""All that Maproom needs of Textual's private parts. It is why pyproject.toml holds Textual to one minor version."""

from collections.abc import Iterator

from rich.console import COLOR_SYSTEMS, Console, RenderableType
from textual._compositor import ChopsUpdate
from textual.app import App
from textual.screen import Screen

from maproom.tui.render.minimal_update import Run, escape_codes


class _MinimalUpdate(ChopsUpdate):
    def render_segments(self, console: Console) -> str:
        return escape_codes(self._changed_runs(), COLOR_SYSTEMS[console.color_system or "256"])

    def _changed_runs(self) -> Iterator[Run]:
        """The part of each widget's row that lies in a changed span."""
        for y, start, stop in self.spans:
            for end, (x, strip) in zip(self.chop_ends[y], self.chops[y].items(), strict=False):
                left = max(x, start)
                right = min(end, stop)
                if strip is not None and left < right:
                    yield Run(left, y, strip.crop(left - x, right - x))


class BaseApp(App[None], inherit_bindings=False):
    """An app that sends minimal updates, and leaves it to its caller to report a crash."""

    @property
    def failure(self) -> Exception | None:
        """What ended the app, if it crashed."""
        if self._exception is not None:
            return self._exception
        if self.return_code:
            return RuntimeError("the terminal's input broke")
        return None

    def panic(self, *renderables: RenderableType) -> None:
        self._return_code = 1
        super().panic(*renderables)

    def _print_error_renderables(self) -> None:
        """Textual would print a traceback with every local."""

    def _display(self, screen: Screen[object], renderable: RenderableType | None) -> None:
        if isinstance(renderable, ChopsUpdate):
            renderable = _MinimalUpdate(renderable.chops, renderable.spans, renderable.chop_ends)
        super()._display(screen, renderable)
