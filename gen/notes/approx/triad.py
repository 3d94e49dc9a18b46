"""The w → 2w example: it diverges, unless any one of its three ingredients is taken away."""

from collections.abc import Callable, Sequence
from functools import partial

import numpy as np

from gen.draw.arithmetic import discounted, term
from gen.draw.axis import Axis
from gen.draw.box import Box
from gen.draw.canvas import Figure, arrowhead, polyline
from gen.draw.chart import Chart, Panel, Series
from gen.draw.diagram import Diagram
from gen.draw.numbers import fixed
from gen.draw.table import Table
from gen.draw.text import Content, common, joined, maths, phrases
from gen.notes.approx._doubling import END, FEATURES, LEAVE, STAY, WORLD, A, B, X, staying
from gen.notes.approx._worked import stepped
from gen.notes.sheet import Sheet
from gen.rl.arrays import Floats
from gen.rl.episodes import sample, through
from gen.rl.features import Features, from_rows
from gen.rl.linear import estimate, gradient_mc, off_policy_semi_gradient_td, semi_gradient_td
from gen.rl.off_policy import ratio
from gen.rl.recording import Moment, at_line, recording

ALPHA, GAMMA, START = 0.1, 1.0, 10.0
TARGET, BEHAVIOR = staying(0.9), staying(0.2)
PLOTTED, EPISODE_COUNT, SEED = 80, 400, 0

say = phrases("approx.triad")
off_policy_td = partial(off_policy_semi_gradient_td, target=TARGET, behavior=BEHAVIOR)


def run(out: Sheet) -> None:
    out.values(alpha=ALPHA, gamma=GAMMA, start=START)
    out.values(target_stay=TARGET[B, STAY], behavior_stay=BEHAVIOR[B, STAY])
    out.values(target_visits=1 / TARGET[B, LEAVE], behavior_visits=1 / BEHAVIOR[B, LEAVE])
    out.add("world", Figure([_world()], say("world_alt")))
    swaps = {line: f"approx.triad.box.{line}" for line in ("title", "input", "move", "update")}
    out.add("td", Box("approx.steps.box", off_policy_semi_gradient_td, ratio, swaps=swaps))
    _one_episode(out)
    _many_episodes(out)


def _world() -> Diagram:
    diagram = Diagram(360, 150)
    a = diagram.state((40, 100), maths("w"), radius=24)
    b = diagram.state((170, 100), maths("@{x}w", x=X[B]), radius=24)
    diagram.chain([a, b, diagram.terminal((330, 100))], ["", ""])
    for node, s in ((a, A), (b, B)):
        diagram.label((node.center[0], 140), _name(s), "title")

    tail, *controls, tip = (158, 76), (132, 22), (208, 22), (182, 76)
    loop = polyline([tail]) + polyline([*controls, tip]).replace("M", "C")
    diagram.path(loop + arrowhead(controls[-1], tip), "line step")
    for action, key, (x, y) in ((STAY, "stay", (170, 8)), (LEAVE, "leave", (254, 86))):
        chances = say("chances", target=TARGET[B, action], behavior=BEHAVIOR[B, action])
        diagram.label((x, y), say(key), "step")
        diagram.label((x, y + (16 if action == STAY else 29)), chances, "small muted")
    return diagram


def _name(s: int) -> Content:
    return say("end") if s == END else "AB"[s]


def _one_episode(out: Sheet) -> None:
    trip = through(WORLD, [A, B, B, END])
    off, on = np.array([START]), np.array([START])
    with recording() as moments:
        off_policy_td(off, FEATURES, trip, alpha=ALPHA, gamma=GAMMA)
    updates = at_line(moments, "update")
    header = [say("move"), maths(r"\delta"), maths(r"\rho"), say("new_weight")]
    out.add("episode", Table(header, map(_row, updates)))

    semi_gradient_td(on, FEATURES, trip, ALPHA, GAMMA)
    last = updates[-1]
    chances = term(TARGET[B, LEAVE]) / BEHAVIOR[B, LEAVE]
    out.values(
        rho=chances.equals(last.rho),
        off_update=stepped(last.before.w[0], ALPHA, last.rho, last.delta, X[B]).equals(off[0]),
        on_update=stepped(last.before.w[0], ALPHA, last.delta, X[B]).equals(on[0]),
        growth=off[0] / START,
    )
    out.claim("only_off_policy_grows", on[0] < START < off[0])


def _row(at: Moment) -> list[Content]:
    s, s_next = at.s[at.t], at.s[at.t + 1]
    target = (term(at.r[at.t + 1]) + discounted(GAMMA, at.borrowed)).ink("target")
    error = (target - estimate(at.before.w, FEATURES, s)).equals(at.delta)
    return [joined([_name(s), _name(s_next)], " → "), error, at.rho, at.w[0]]


def _many_episodes(out: Sheet) -> None:
    table = from_rows(np.eye(len(X)))
    curves = {
        "all_three": _estimates_of_a(off_policy_td, FEATURES, [START], BEHAVIOR),
        "table": _estimates_of_a(off_policy_td, table, [START * x for x in X], BEHAVIOR),
        "on_policy": _estimates_of_a(semi_gradient_td, FEATURES, [START], TARGET),
        # Every return is 0, and stays 0 when it is multiplied by a ratio.
        "monte_carlo": _estimates_of_a(gradient_mc, FEATURES, [START], BEHAVIOR),
    }
    x = np.arange(PLOTTED + 1)
    all_three, tabular, on_policy, monte_carlo = (curve[x] for curve in curves.values())
    series = [
        Series(say("all_three"), x, all_three, "red thick", label_x=25, label_offset=(56, 4)),
        Series(say("table"), x, tabular, "green dashed", label_x=55, label_offset=(0, -14)),
        Series(say("on_policy"), x, on_policy, "blue", label_x=4, label_offset=(44, -12)),
        Series(
            say("monte_carlo"), x, monte_carlo, "violet dashed", label_x=4, label_offset=(36, 15)
        ),
    ]
    across = Axis(common("axis.episodes"), range(0, PLOTTED + 1, 20))
    up = Axis(say("estimate"), range(0, 41, 10), limits=(-6, 40), crops="above")
    out.add("curves", Chart([Panel(across, up, series)], say("curves_alt")))

    diverging, *others = curves.values()
    out.values(plotted=PLOTTED, episodes=EPISODE_COUNT, blown_up=fixed(diverging[-1], 0))
    out.values(table_end=fixed(curves["table"][-1]))
    out.claim("constant_growth", np.allclose(diverging[1:] / diverging[:-1], diverging[1] / START))
    out.claim("any_two_are_safe", all(abs(curve[-1]) < START / 20 for curve in others))


def _estimates_of_a(
    learn: Callable[..., None], features: Features, start: Sequence[float], policy: Floats
) -> Floats:
    """Before any episode of `policy`, and after each."""
    w, rng = np.array(start), np.random.default_rng(SEED)
    estimates = [estimate(w, features, A)]
    for _ in range(EPISODE_COUNT):
        episode = sample(WORLD, policy, 1, rng)
        learn(w, features, episode, alpha=ALPHA, gamma=GAMMA)
        estimates.append(estimate(w, features, A))
    return np.array(estimates)
