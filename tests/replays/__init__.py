"""Each stepper's run, worked out again without the project's algorithms.

A module here has `REPLAYS`, which maps a stepper's id to `(line, replay)`. `replay(run_key)` gives
what the figure must show at each frame that highlights that line (or one of a tuple of lines), in
order, as {slot: number}.
"""
