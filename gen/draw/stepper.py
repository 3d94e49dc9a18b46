"""Step-through figures: a still frame with controls for the page, and a file of frames per run."""

import re
from collections.abc import Iterable, Sequence

from gen.draw.box import Box
from gen.draw.canvas import Canvas
from gen.draw.frames import Frame, Longest, Reel
from gen.draw.part import render
from gen.draw.text import Content
from gen.draw.words import Words
from gen.errors import InputError


class Run:
    """One setting that the reader can choose. `key` goes into links, so keep it stable.

    Without JavaScript, and in print, the figure shows one of the frames that have a formula:
    number `still` among them, or the nearest if there are fewer.
    """

    def __init__(
        self,
        key: str,
        label: Content,
        frames: Iterable[Frame],
        box: Box | None = None,
        still: int = -1,
    ) -> None:
        if not re.fullmatch(r"[\w.-]+", key, re.ASCII):
            raise InputError(f"the run key {key!r} may hold only letters, digits, '.', '-' and '_'")
        self.key, self.label, self.box = key, label, box
        self.reel = Reel(frames)
        worked = [i for i, frame in enumerate(self.reel.frames) if frame.formula]
        nearest = min(max(still, -len(worked)), len(worked) - 1)
        self.still = worked[nearest] if worked else len(self.reel.frames) - 1


class Stepper:
    """`unit` is what a chapter is: `episode`, `pass` or `sweep`.

    With `slider`, a label, the frames are settings and not steps, and the only control is a slider.
    """

    kind = "stepper"

    def __init__(
        self,
        panels: Sequence[Canvas],
        alt: Content,
        runs: Sequence[Run],
        default: str | None = None,
        unit: str = "episode",
        slider: Content = "",
    ) -> None:
        self.panels, self.alt, self.runs, self.unit, self.slider = panels, alt, runs, unit, slider
        keys = [run.key for run in runs]
        if len(set(keys)) < len(keys) or (default or keys[0]) not in keys:
            raise InputError(f"the run keys {keys} must differ and include the default, {default}")
        self.default = runs[keys.index(default or keys[0])]

    def files(self, name: str, words: Words) -> dict[str, str]:
        files: dict[str, str] = {}
        longest = Longest()
        for run in self.runs:
            if run.box:
                run.box.check_has({frame.line for frame in run.reel.frames} - {""}, words)
            files[f".{run.key}.frames.json"] = run.reel.file(words, run.still, longest)

        reel, still = self.default.reel, self.default.still
        scene = reel.scene(still)
        page = render(
            "stepper.html",
            words,
            stepper=self,
            name=name,
            panels=[
                panel.svg(words, None if i else self.alt, scene)
                for i, panel in enumerate(self.panels)
            ],
            frame=reel.frames[still],
            boxes=list(dict.fromkeys(run.box for run in self.runs if run.box)),
            longest=longest,
            questions=[f.question for run in self.runs for f in run.reel.frames if f.question],
        )
        return {".html": page} | files
