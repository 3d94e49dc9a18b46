"""Note 8's exercises. To change a number, give it here, as in `LambdaReturn(lam=0.4)`."""

from gen.exercises.traces import AccumulatingTrace, DutchTrace, LambdaReturn, SarsaLambdaStep
from gen.notes.sheet import Sheet


def run(out: Sheet) -> None:
    out.exercise("mix", LambdaReturn())
    out.exercise("trace", AccumulatingTrace())
    out.exercise("dutch", DutchTrace())
    out.exercise("sarsa", SarsaLambdaStep())
