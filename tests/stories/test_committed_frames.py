"""The frames on the site, which include those of the steppers that are not on a grid."""

import pytest

from tests.stories.by_pencil import check_lines, check_predict
from tests.stories.frames_file import GENERATED, read

FILES = sorted(GENERATED.glob("*/*.frames.json"))


@pytest.mark.parametrize("file", FILES, ids=lambda file: f"{file.parent.name}.{file.name}")
def test_lines_add_up_and_predict_is_fair(file):
    for frame in read(file.read_bytes()):
        check_lines(frame)
        check_predict(frame, takes_best=".optimize." in file.name)
