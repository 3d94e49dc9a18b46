"""Which frame a run shows without JavaScript."""

import pytest

from gen.draw.frames import Frame
from gen.draw.stepper import Run
from gen.errors import InputError

FRAMES = [Frame("", "", {}, "", formula) for formula in ("", "$1$", "", "$2$", "")]


@pytest.mark.parametrize(("still", "index"), [(None, 3), (0, 1), (1, 3), (-2, 1)])
def test_the_still_is_counted_among_the_frames_with_a_formula(still, index):
    assert Run("key", "", FRAMES, still=still).still == index


@pytest.mark.parametrize("still", [2, -3])
def test_a_still_that_the_run_lacks_is_refused(still):
    with pytest.raises(InputError, match="only 2 frames have a formula"):
        Run("key", "", FRAMES, still=still)
