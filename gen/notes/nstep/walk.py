"""The book's Figure 7.2: n-step TD on the 19-state random walk."""

from dataclasses import replace
from functools import partial

import numpy as np

from gen.draw.axis import Axis
from gen.draw.chart import Chart, Panel, family
from gen.draw.numbers import fixed, signed
from gen.draw.text import common, phrases
from gen.notes.sheet import Sheet
from gen.notes.walks import GAMMA, nineteen_state_walks
from gen.rl.experiments import CLEAR, lead
from gen.rl.experiments.walks import Learner
from gen.rl.machinery.arrays import Floats
from gen.rl.n_step import n_step_td

SHORT, LONG = (1, 2, 4, 8, 16), (32, 64, 128, 256, 512)
# Closer together near 0, where the long returns do best.
ALPHAS = [0, 0.01, 0.02, 0.03, 0.05, 0.075, 0.1, 0.15, *(k / 10 for k in range(2, 11))]

say = phrases("nstep.walk")


def run(out: Sheet) -> None:
    walks = nineteen_state_walks()

    def learner(n: int, alpha: float) -> Learner:
        return partial(n_step_td.compiled, n=n, alpha=alpha, gamma=GAMMA)

    errors = {n: walks.sweep(partial(learner, n), ALPHAS) for n in sorted({*SHORT, *LONG})}
    best = {n: ALPHAS[int(curve.argmin())] for n, curve in errors.items()}
    out.add("sweep", Chart(_panels(errors, best), say("alt")))

    best_n, longest = min(errors, key=lambda n: errors[n].min()), max(errors)
    out.claim("has_one_step", min(errors) == 1)
    out.values(size=len(walks.true_values), guess=walks.guess, gamma=GAMMA)
    out.values(runs=len(walks.samples), episodes=walks.samples[0].total)
    out.values(best_n=best_n, best_alpha=best[best_n], best_error=fixed(errors[best_n].min(), 3))
    out.values(one_step_error=fixed(errors[1].min(), 3), first_error=fixed(walks.first_error, 3))
    out.values(left=signed(walks.left_reward), right=signed(walks.right_reward))
    out.values(longest=longest, longest_error=fixed(errors[longest].min(), 3))
    lengths = np.array([trip.T for run in walks.samples for trip in run.each()])
    out.claim("longest_is_nearly_monte_carlo", np.mean(lengths <= longest) > 0.9)

    out.claim("something_is_learned", min(best.values()) > 0)
    one_step, middle, nearly_all = (
        walks.errors(learner(n, best[n])).mean(axis=1) for n in (1, best_n, longest)
    )
    out.claim("middle_is_best", min(lead(one_step, middle), lead(nearly_all, middle)) > CLEAR)
    out.claim("longer_needs_smaller_alpha", best[1] > best[best_n] > best[longest])


def _panels(errors: dict[int, Floats], best: dict[int, float]) -> list[Panel]:
    # A label sits under its valley, unless another curve passes there.
    places = {n: (best[n], (0, 11)) for n in SHORT} | {1: (0.95, (0, 26)), 16: (0.1, (-4, 18))}
    curves = {n: errors[n] for n in SHORT}
    short = [
        replace(series, label_x=places[n][0], label_offset=places[n][1])
        for n, series in zip(curves, family("n", ALPHAS, curves), strict=True)
    ]
    near_zero = np.array(ALPHAS) <= max(0.1, *(best[n] for n in LONG))
    long = family("n", np.array(ALPHAS)[near_zero], {n: errors[n][near_zero] for n in LONG})
    across = common("axis.alpha")
    up = Axis(common("axis.rms"), [0.2, 0.3, 0.4, 0.5, 0.6], crops="above")
    # One scale for both, on which the start of every curve shows.
    up = up.covering([*errors.values(), *(curve[0] for curve in errors.values())])
    return [
        Panel(Axis(across, [0, 0.2, 0.4, 0.6, 0.8, 1]), up, short, height=340, title=say("short")),
        Panel(
            Axis(across, [0, 0.025, 0.05, 0.075, 0.1]),
            up,
            long,
            right=58,
            height=340,
            title=say("long"),
        ),
    ]
