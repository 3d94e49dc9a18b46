"""Monte Carlo prediction on the cookie grid's shared episodes, one line at a time."""

from collections.abc import Iterator
from functools import partial
from itertools import combinations

from gen.draw.arithmetic import rounded
from gen.draw.boards import StateBoard
from gen.draw.box import Box
from gen.draw.frames import Frame
from gen.draw.numbers import fixed
from gen.draw.question import Question
from gen.draw.stepper import Run, Stepper
from gen.draw.table import Table
from gen.draw.text import Content, common, phrases
from gen.notes.cookie import EPISODES, GAMMA, GRID, TRIPS
from gen.notes.mc._frames import averaging, episode_frames, trail, visit
from gen.notes.mc._working import claim_that_only_the_cookie_pays
from gen.notes.narration import Narrator, run_key, setting, update_line, update_mistakes
from gen.notes.sheet import Sheet
from gen.rl.exact import state_values
from gen.rl.grid import GOAL
from gen.rl.monte_carlo import constant_alpha_mc, mc_prediction
from gen.rl.policies import random_policy
from gen.rl.recording import Moment, recording
from gen.rl.returns import returns

ALPHA = 0.1

say = phrases("mc.cookie")
tell = Narrator(GRID, EPISODES.total)


def run(out: Sheet) -> None:
    claim_that_only_the_cookie_pays(out)
    out.claim("one_cookie", len(GRID.cells(GOAL)) == 1)
    first, every, constant = (GRID.mdp.state_table() for _ in range(3))
    with recording() as first_moments:
        history = mc_prediction(first, EPISODES, GAMMA)
    with recording() as every_moments:
        mc_prediction(every, EPISODES, GAMMA, first_visit=False)
    with recording() as constant_moments:
        constant_alpha_mc(constant, EPISODES, ALPHA, GAMMA)

    first_box = Box("mc.cookie.box", mc_prediction, returns)
    every_box = Box(
        "mc.cookie.box", swaps={"title": "mc.cookie.every_title", "visits": "mc.cookie.every_visit"}
    )
    constant_box = Box("mc.cookie.constant_box", constant_alpha_mc)
    board, alpha_label = (
        StateBoard(GRID, abs(GRID.goal_reward) or 1, cell=108),
        setting(r"\alpha", ALPHA),
    )
    runs = [
        Run("first", say("first"), _story(board, first_moments), first_box, still=16),
        Run("every", say("every"), _story(board, every_moments), every_box),
        Run(run_key("alpha", ALPHA), alpha_label, _story(board, constant_moments), constant_box),
    ]
    out.add("first_visit", first_box)
    out.add("constant_alpha", constant_box)
    out.add("run", Stepper(board.panels, say("alt", width=GRID.width, height=GRID.height), runs))
    out.values(start=GRID.name(GRID.start), goal=GRID.name(GRID.cells(GOAL)[0]))
    out.values(gamma=GAMMA, episodes=EPISODES.total, reward=GRID.goal_reward)
    out.values(first_moves=TRIPS[0].T, first_learners=(history[0] != 0).sum())
    out.claim("every_visited_cell_learns", all(history[0, s] != 0 for s in TRIPS[0].s[:-1]))

    true = state_values(GRID.mdp, random_policy(GRID.mdp), GAMMA)
    cells = sorted(board.cells, key=lambda s: (true[s], GRID.name(s)))
    rows: list[list[Content]] = [
        [GRID.name(s), *(fixed(v[s]) for v in (true, first, every, constant))] for s in cells
    ]
    header = [say("cell"), say("true"), say("first"), say("every"), alpha_label]
    out.add("compared", Table(header, rows))

    twins = [(s, t) for s, t in combinations(cells, 2) if fixed(true[s]) == fixed(true[t])]
    out.claim("twins_differ", any(fixed(first[s]) != fixed(first[t]) for s, t in twins))
    one, other = max(twins, key=lambda pair: abs(first[pair[0]] - first[pair[1]]))
    out.values(twin=GRID.name(one), other_twin=GRID.name(other), twin_true=fixed(true[one]))
    out.values(twin_estimate=fixed(first[one]), other_twin_estimate=fixed(first[other]))


def _story(board: StateBoard, moments: list[Moment]) -> Iterator[Frame]:
    for at in moments:
        counts = at.variables.get("count", ())
        show = partial(board.show, at.v, notes={s: f"N = {n:g}" for s, n in enumerate(counts)})
        if at.line == "init":
            yield Frame(at.line, tell.chapter(at), show(), common("story.empty_v"))
        elif at.line == "episode":
            yield from episode_frames(tell, at, TRIPS[at.i], show)
        else:
            s, goal = at.s[at.t], at.s[at.T]
            scene = show(goal, trail(TRIPS[at.i]), target=[goal], changed=[s])
            sentence = visit(tell, at, tell.v(s), at.before.v[s], at.v[s])
            yield Frame(at.line, tell.chapter(at), scene, sentence, *_update(at, s))


def _update(at: Moment, s: int) -> tuple[Content, Question]:
    name, old, g, new = tell.v(s), at.before.v[s], at.g[at.t], at.v[s]
    if "count" in at.variables:
        return averaging(name, old, g, at.count[s], new)
    prompt = say("ask", name=name, old=fixed(old), g=fixed(g), alpha=at.alpha)
    formula = update_line(name, old, at.alpha, rounded(g).ink("target"), new)
    return formula, Question(prompt, new, update_mistakes(old, at.alpha, g))
