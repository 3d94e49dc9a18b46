"""The book's Figure 7.2: n-step TD on the 19-state random walk."""

from functools import partial

import numpy as np

from gen.draw.chart import Chart
from gen.draw.charts.step_sizes import n_step_panels
from gen.draw.numbers import fixed, signed
from gen.draw.text import phrases
from gen.notes.sheet import Sheet
from gen.notes.walks import GAMMA, nineteen_state_walks
from gen.rl.experiments import CLEAR, lead
from gen.rl.experiments.walks import Learner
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
    short, long = ({n: errors[n] for n in lengths} for lengths in (SHORT, LONG))
    out.add("sweep", Chart(n_step_panels(ALPHAS, short, long, say), say("alt")))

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
