"""The book's Figure 7.2: n-step TD on the 19-state random walk."""

from functools import partial

import numpy as np

from gen.draw.axis import Axis
from gen.draw.chart import INKS, Chart, Panel, Series
from gen.draw.numbers import fixed, signed
from gen.draw.text import common, phrases
from gen.notes.narration import setting
from gen.notes.sheet import Sheet
from gen.notes.walks import GAMMA, Learner, nineteen_state_walks
from gen.rl.n_step import n_step_td

SHORT, LONG = (1, 2, 4, 8, 16), (32, 64, 128, 256, 512)
# Closer together near 0, where the long returns do best.
ALPHAS = [0, 0.01, 0.02, 0.03, 0.05, 0.075, 0.1, 0.15, *(k / 10 for k in range(2, 11))]
LONG_TICKS = (0, 0.025, 0.05, 0.075, 0.1)
# A label sits under its valley, unless another curve passes there.
LABEL_AT = {1: (0.95, (0, 26)), 16: (0.1, (-4, 18))}

say = phrases("nstep.walk")


def run(out: Sheet) -> None:
    walks = nineteen_state_walks()

    def learner(n: int, alpha: float) -> Learner:
        return partial(n_step_td.compiled, n=n, alpha=alpha, gamma=GAMMA)

    errors = {n: walks.sweep(partial(learner, n), ALPHAS) for n in SHORT + LONG}
    best = {n: ALPHAS[int(curve.argmin())] for n, curve in errors.items()}

    short = [
        Series(setting("n", n), ALPHAS, errors[n], ink, None, *LABEL_AT.get(n, (best[n], (0, 11))))
        for n, ink in zip(SHORT, INKS, strict=False)
    ]
    near_zero = ALPHAS.index(LONG_TICKS[-1]) + 1
    long = [
        Series(setting("n", n), ALPHAS[:near_zero], errors[n][:near_zero], ink)
        for n, ink in zip(LONG, INKS, strict=False)
    ]
    across = common("axis.alpha")
    up = Axis(common("axis.rms"), [0.2, 0.3, 0.4, 0.5, 0.6], crops="above")
    panels = [
        Panel(Axis(across, [0, 0.2, 0.4, 0.6, 0.8, 1]), up, short, height=340, title=say("short")),
        Panel(Axis(across, LONG_TICKS), up, long, right=58, height=340, title=say("long")),
    ]
    out.add("sweep", Chart(panels, say("alt")))

    best_n = min(errors, key=lambda n: errors[n].min())
    out.values(
        size=len(walks.true_values), runs=len(walks.samples), episodes=walks.samples[0].total
    )
    out.values(best_n=best_n, best_alpha=best[best_n], best_error=fixed(errors[best_n].min(), 3))
    out.values(one_step_error=fixed(errors[1].min(), 3), first_error=fixed(walks.first_error, 3))
    out.values(left=signed(walks.left_reward), right=signed(walks.right_reward))
    out.values(longest=LONG[-1], longest_error=fixed(errors[LONG[-1]].min(), 3))
    out.claim("middle_is_best", SHORT[0] < best_n < LONG[0])
    out.claim("longer_needs_smaller_alpha", (np.diff(list(best.values())) <= 0).all())
