"""What must hold for each stepper on the site, in each language."""

import random
import re
from functools import cache

import pytest

from tests.browser.stepper import STEPPERS, Stepper
from tests.replays import every_replay

REPLAYS = every_replay()
SHOWN = """({
    values: Object.fromEntries([...root.querySelectorAll("text[data-slot]")]
        .map((text) => [text.dataset.slot, text.textContent])),
    lines: [...root.querySelectorAll(".box:not(.spacer) [aria-current]")]
        .map((li) => li.dataset.line),
    story: root.querySelector(".story").innerText,
})"""


@cache
def replayed(name, run):
    return [step.slots for step in REPLAYS[name].steps(run) if step.line in REPLAYS[name].lines]


def assert_shows(shown, expected):
    assert expected
    for slot, value in expected.items():
        text = re.sub(r"[^-\d.]", "", shown["values"][slot].replace("−", "-"))
        half_a_digit = 0.5 * 10 ** -len(text.partition(".")[2])
        assert float(text) == pytest.approx(value, abs=half_a_digit + 1e-6), slot
    assert not any("\ue000" <= character <= "\ue0ff" for character in shown["story"])


@pytest.mark.parametrize("name", STEPPERS)
def test_stepper(visit, site, name, language):
    # One visit serves all the checks: opening the page is most of a test's time.
    stepper = Stepper(visit, name, language, width=360 if language == "es" else 1280)
    heights = set()
    for run in stepper.runs:
        stepper.choose(run)
        check_against_replay(stepper, run, stepper.recording(site, run)["frames"])
        sample = random.Random(0).sample(range(stepper.last + 1), min(60, stepper.last + 1))
        heights.update(stepper.at(sample, "root.offsetHeight"))
    assert len(heights) == 1, "the layout moves between steps"
    check_keys_and_ends(stepper)
    check_link(stepper)


def check_against_replay(stepper, run, frames):
    lines, expected = REPLAYS[stepper.name].lines, replayed(stepper.name, run)
    indexes = [i for i, frame in enumerate(frames) if frame[0] in lines]
    assert len(indexes) == len(expected)
    picks = [0, *random.Random(0).choices(range(len(indexes)), k=12), len(indexes) - 1]
    *sampled, last = stepper.at([*(indexes[k] for k in picks), len(frames) - 1], SHOWN)
    for k, shown in zip(picks, sampled, strict=True):
        assert_shows(shown, expected[k])
        assert shown["lines"] == [line for line in [frames[indexes[k]][0]] if line]
    assert_shows(last, expected[-1])


def check_keys_and_ends(stepper):
    keyboard, start = stepper.page.keyboard, stepper.last // 2
    stepper.root.focus()
    stepper.go_to(start)
    before = stepper.view()
    for key, index in (("ArrowRight", start + 4), ("ArrowLeft", start)):
        for _ in range(4):
            keyboard.press(key)
        assert stepper.index == index
        assert (stepper.view() == before) == (index == start)
    for end, key in ((0, "ArrowLeft"), (stepper.last, "ArrowRight")):
        stepper.go_to(end)
        keyboard.press(key)
        assert stepper.index == end


def check_link(stepper):
    stepper.go_to(stepper.last // 3)
    index, view = stepper.index, stepper.view()
    stepper.page.wait_for_url(f"**/{stepper.runs[-1]}/{index}")
    stepper.page.reload()
    stepper.wait()
    assert (stepper.index, stepper.view()) == (index, view)
