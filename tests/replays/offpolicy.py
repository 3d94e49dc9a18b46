import numpy as np

from tests.replays.by_hand import Replay, Step, setting


def wandering_trips():
    """For each trip: its moves, and how many of its free choices went forward and back."""
    rng = np.random.default_rng(0)
    for _ in range(40):
        room = moves = forward = back = 0
        while room != 3:
            # The project draws a number in the kitchen too, although it has no choice there.
            goes_on = rng.random() >= 0.5 or room == 0
            forward += goes_on and room > 0
            back += not goes_on
            room += 1 if goes_on else -1
            moves += 1
        yield moves, forward, back


def both_estimates(run):
    """From the definitions, as sums, where the project keeps running means."""
    chance, scaled, weight = setting(run), 0.0, 0.0
    for count, (moves, forward, back) in enumerate(wandering_trips(), 1):
        rho = (2 * chance) ** forward * (2 - 2 * chance) ** back
        scaled -= rho * moves
        weight += rho
        estimates = {"ordinary": scaled / count, "weighted": scaled / weight if weight else 0}
        yield Step("weighted", estimates)


REPLAYS = {"offpolicy-growing-run": Replay(("weighted",), both_estimates)}
