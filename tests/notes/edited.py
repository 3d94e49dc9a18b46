"""Why an example is refused, once a parameter is edited."""

from tests.sweep.parameters import edit
from tests.sweep.trial import Outcome, attempt


def false_claims(example, parameter, value):
    trial = attempt(example, edit(parameter, value))
    assert trial.outcome == Outcome.REFUSED_BY_A_CLAIM, trial.lines
    return [line.partition(":")[0].removeprefix(f"{example}.") for line in trial.lines]


def refusal(example, parameter, value):
    trial = attempt(example, edit(parameter, value))
    assert trial.outcome == Outcome.REFUSED_AS_BAD_INPUT, trial.lines
    return trial.lines[0]
