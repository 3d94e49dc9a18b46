"""Monte Carlo and TD(0) side by side on the cookie grid's shared episodes."""

from collections.abc import Iterator

from gen.draw.boards import StateBoard
from gen.draw.frames import Frame
from gen.draw.numbers import fixed
from gen.draw.stepper import Run, Stepper
from gen.draw.text import common, phrases
from gen.notes.cookie import EPISODES, GAMMA, GRID, TRIPS
from gen.notes.narration import Narrator, run_key, setting
from gen.notes.sheet import Sheet
from gen.notes.td._cookie_moves import td_question
from gen.rl.arrays import Floats
from gen.rl.exact import state_values
from gen.rl.monte_carlo import constant_alpha_mc
from gen.rl.policies import random_policy
from gen.rl.progress import rms_error
from gen.rl.recording import at_line, recording
from gen.rl.td import td0

ALPHA = 0.1
OTHER_ALPHAS = (0.5,)

say = phrases("td.race")
tell = Narrator(GRID, EPISODES.total)
LEFT, RIGHT = (
    StateBoard(GRID, scale=1, cell=76, title=say(name), name=f"{name}-") for name in ("mc", "td")
)
TRUE = state_values(GRID.mdp, random_policy(GRID.mdp), GAMMA)


def run(out: Sheet) -> None:
    runs = [
        Run(run_key("alpha", alpha), setting(r"\alpha", alpha), _frames(alpha))
        for alpha in sorted({ALPHA, *OTHER_ALPHAS})
    ]
    out.add("run", Stepper(LEFT.panels + RIGHT.panels, say("alt"), runs, run_key("alpha", ALPHA)))
    out.values(alpha=ALPHA)


def _error(v: Floats) -> str:
    return fixed(float(rms_error(v[LEFT.cells], TRUE[LEFT.cells])), 3)


def _frames(alpha: float) -> Iterator[Frame]:
    mc = GRID.mdp.state_table()
    mc_history = constant_alpha_mc(mc.copy(), EPISODES, alpha, GAMMA)
    with recording() as moments:
        td0(mc.copy(), EPISODES, alpha, GAMMA)
    notes = {s: f"({fixed(TRUE[s])})" for s in LEFT.cells}

    scene = LEFT.show(mc, GRID.start, notes=notes) | RIGHT.show(mc, GRID.start, notes=notes)
    yield Frame("", tell.chapter(moments[0]), scene, common("story.empty_v"))
    for at in at_line(moments, "update"):
        s, s_next, move = at.s[at.t], at.s[at.t + 1], [(at.s[at.t], TRIPS[at.i].a[at.t])]
        scene = LEFT.show(mc, s_next, move, notes=notes)
        scene |= RIGHT.show(at.v, s_next, move, target=[s_next], changed=[s], notes=notes)
        sentence = say("move", change=tell.change(tell.v(s), at.before.v[s], at.v[s]))
        yield Frame("", tell.chapter(at), scene, sentence, question=td_question(tell, at))
        if at.t + 1 == at.T:
            mc = mc_history[at.i]
            scene = LEFT.show(mc, s_next, changed=sorted(set(at.s)), notes=notes)
            scene |= RIGHT.show(at.v, s_next, notes=notes)
            errors = say("errors", mc=_error(mc), td=_error(at.v))
            yield Frame("", tell.chapter(at), scene, say("end"), errors)
