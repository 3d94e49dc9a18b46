"""The book's sweeps over λ and α on the 19-state walk: Figures 12.3, 12.6 and 12.8."""

from collections.abc import Callable
from functools import partial
from itertools import cycle

import numpy as np

from gen.draw.axis import Axis
from gen.draw.chart import INKS, Chart, Panel, Series
from gen.draw.numbers import fixed
from gen.draw.table import Table
from gen.draw.text import Content, common, maths, phrases
from gen.notes.narration import setting
from gen.notes.sheet import Sheet
from gen.notes.walks import GAMMA, Walks, nineteen_state_walks
from gen.rl.arrays import Floats
from gen.rl.traces import offline_lambda_return, td_lambda, true_online_td

LAMS = (0.0, 0.4, 0.8, 0.9, 0.95, 0.975, 0.99, 1.0)
# Curves with a long trace turn early, so the smallest step sizes lie closer together.
ALPHAS = (0.0, 0.01, 0.02, 0.04, 0.06, 0.08, *(k / 20 for k in range(2, 21)))
METHODS: dict[str, Callable[..., Floats]] = {
    "offline": offline_lambda_return.compiled,
    "accumulating": td_lambda.compiled,
    "replacing": partial(td_lambda.compiled, replacing=True),
    "true_online": true_online_td.compiled,
}
ACROSS = Axis(common("axis.alpha"), [0, 0.2, 0.4, 0.6, 0.8, 1])
UP = Axis(common("axis.rms"), [0.25, 0.35, 0.45, 0.55, 0.65], crops="above")
EXIT_LABEL_HEIGHTS = (0.59, 0.63)  # taken in turn, so that neighbors do not collide

say = phrases("traces.walk")


def run(out: Sheet) -> None:
    walks = nineteen_state_walks()
    out.values(size=len(walks.true_values), runs=len(walks.samples))
    out.values(episodes=walks.samples[0].total, first_error=fixed(walks.first_error, 3))
    errors = {
        name: np.array([_curve(walks, method, lam) for lam in LAMS])
        for name, method in METHODS.items()
    }

    rows: list[list[Content]] = []
    best = {name: float(table.min()) for name, table in errors.items()}
    best_lams = set()
    for name, table in errors.items():
        out.add(name, Chart([_panel(name, table)], say(f"{name}_alt")))
        row, column = np.unravel_index(table.argmin(), table.shape)
        rows.append([say(name), LAMS[row], ALPHAS[column], fixed(best[name], 3)])
        out.values(**{f"{name}_lam": LAMS[row]})
        out.values(**{f"{name}_error": fixed(best[name], 3)})
        best_lams.add(LAMS[row])
    header = [say("method"), maths(r"\lambda"), maths(r"\alpha"), common("axis.rms")]
    out.add("best", Table(header, rows))

    offline, accumulating, replacing, true_online = errors.values()
    out.claim("middle_wins", len(best_lams) == 1 and 0 < min(best_lams) < 1)
    out.claim("long_needs_small_steps", (np.diff(offline.argmin(axis=1)) <= 0).all())
    spread = np.ptp(list(best.values()))
    out.claim("close_at_best", spread < 0.02)
    out.claim("lam_matters_more", all(np.ptp(e.min(axis=1)) > spread for e in errors.values()))
    out.claim("alike_for_small_steps", np.allclose(offline[:, 1], accumulating[:, 1], atol=0.005))
    out.claim("accumulating_diverges", accumulating[-1, -1] > 1e6)
    out.claim("others_hold", max(offline.max(), replacing.max(), true_online.max()) < 1)
    out.claim("true_online_beats_offline", best["true_online"] < best["offline"])
    out.claim("replacing_is_lowest", best["replacing"] == min(best.values()))


def _curve(walks: Walks, method: Callable[..., Floats], lam: float) -> Floats:
    """The error for each α. A run that overflowed counts as infinitely wrong."""
    errors = walks.sweep(lambda alpha: partial(method, lam=lam, alpha=alpha, gamma=GAMMA), ALPHAS)
    return np.where(np.isnan(errors), np.inf, errors)


def _panel(name: str, errors: Floats) -> Panel:
    """A curve is labeled at its right end or, if it leaves by the top, on its way out."""
    stays = errors[:, -1] <= UP.span[1]
    series = [
        Series(setting(r"\lambda", lam), ALPHAS, curve, ink, is_labelled=is_inside)
        for lam, curve, is_inside, ink in zip(LAMS, errors, stays, cycle(INKS))
    ]
    panel = Panel(ACROSS, UP, series, right=64, height=320, title=say(name))
    for i, height in zip(np.flatnonzero(~stays), cycle(EXIT_LABEL_HEIGHTS)):
        past = int(np.argmax(errors[i] > height))
        alpha = np.interp(height, errors[i, past - 1 : past + 1], ALPHAS[past - 1 : past + 1])
        color = series[i].ink.split()[0]
        panel.label(panel.point(float(alpha), height), LAMS[i], f"small haloed {color}")
    return panel
