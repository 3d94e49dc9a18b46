"""The mean of many runs as a curve, with a band for how sure it is."""

from scipy.special import stdtrit

from gen.draw.chart import Series
from gen.draw.text import Content
from gen.errors import InputError
from gen.rl.experiments import standard_error
from gen.rl.machinery.arrays import Floats


def banded(label: Content, ink: str, x: Floats, by_run: Floats, confidence: float) -> Series:
    """The runs are the rows."""
    if len(by_run) < 2 or not 0 < confidence < 1:
        raise InputError("a confidence band needs at least two runs, and a level between 0 and 1")
    student_t = stdtrit(len(by_run) - 1, (1 + confidence) / 2)
    return Series(label, x, by_run.mean(axis=0), ink, student_t * standard_error(by_run))
