"""One step, a few steps, or the whole episode."""

from gen.draw.canvas import Figure
from gen.draw.pictures.return_lengths import return_lengths
from gen.draw.text import phrases
from gen.notes.sheet import Sheet

MIDDLE = 3

say = phrases("nstep.spectrum")


def run(out: Sheet) -> None:
    out.add("lines", Figure([return_lengths(MIDDLE, say)], say("alt")))
