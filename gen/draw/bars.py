"""A row of bars for shares between 0 and 1, each with its number above and its name below."""

from collections.abc import Sequence

from gen.draw.canvas import Canvas, Scene, coordinate, polyline, rectangle
from gen.draw.numbers import fixed
from gen.draw.text import Content
from gen.errors import InputError

_WIDTH, _MARGIN, _BASE, _TALLEST = 380, 8, 92, 50


class Bars(Canvas):
    """Room for `count` bars, filled from the left and tallest at `scale`.

    Rows that share a figure need different names.
    """

    def __init__(
        self, count: int, title: Content, ink: str, scale: float = 1, name: str = "bar"
    ) -> None:
        super().__init__(_WIDTH, _BASE + 24)
        self.count, self.scale, self.name = count, scale, name
        self._pitch = (_WIDTH - 2 * _MARGIN) / count
        self.label((_WIDTH / 2, 12), title, "title")
        for i in range(count):
            self.path("", f"dot {ink}", slot=f"{name}{i}")
            self.label((self._middle(i), _BASE), "", f"small {ink}", slot=f"{name}v{i}")
            self.label((self._middle(i), _BASE + 13), "", "small", slot=f"{name}n{i}")
        self.path(polyline([(_MARGIN, _BASE), (_WIDTH - _MARGIN, _BASE)]), "rule")

    def _middle(self, i: int) -> float:
        return _MARGIN + (i + 0.5) * self._pitch

    def show(self, bars: Sequence[tuple[str, float]]) -> Scene:
        if len(bars) > self.count:
            raise InputError(f"{len(bars)} bars do not fit in a row of {self.count}")
        for _, share in bars:
            if not 0 <= round(share / self.scale, 9) <= 1:
                raise InputError(f"a bar of {share:g} is outside its scale, 0 to {self.scale:g}")
        scene: Scene = {}
        for i in range(self.count):
            scene |= self._bar(i, *bars[i]) if i < len(bars) else self._bar(i, "", 0)
        return scene

    def _bar(self, i: int, label: str, share: float) -> Scene:
        width, height = 0.45 * self._pitch, _TALLEST * share / self.scale
        shape = rectangle(self._middle(i) - width / 2, _BASE - height, width, height)
        return {
            (f"{self.name}{i}", "d"): shape if share else "",
            (f"{self.name}v{i}", "y"): coordinate(_BASE - height - 9),
            (f"{self.name}v{i}", "text"): fixed(share) if label else "",
            (f"{self.name}n{i}", "text"): label,
        }
