"""Sarsa on the cliff, one line at a time."""

from gen.draw.box import Box
from gen.draw.text import Listed, phrases
from gen.notes.cliff import FIRST_SHOWN, GRID, LAST_SHOWN, OTHER_EPSILONS, SEED, SETTINGS
from gen.notes.sheet import Sheet
from gen.rl.exact import greedy_route
from gen.rl.grid import CLIFF, GOAL, START
from gen.rl.sarsa import sarsa
from gen.stories.presets import Presets
from gen.stories.sarsa import sarsa_story

say = phrases("td.cliff")


def run(out: Sheet) -> None:
    runs = Presets(sarsa_story, GRID, SETTINGS, SEED, epsilon=OTHER_EPSILONS)
    box = Box("td.cliff.box", sarsa)
    out.add("sarsa", box)
    out.add("run", runs.stepper(say("alt"), box))
    out.values(**SETTINGS.named("alpha", "gamma", "epsilon", "episodes"))
    out.values(first_shown=FIRST_SHOWN, last_shown=LAST_SHOWN)

    out.claim("drop_lies_between", GRID.kinds.endswith(START + CLIFF * (GRID.width - 2) + GOAL))
    out.values(start=GRID.name(GRID.start), goal=Listed(map(GRID.name, GRID.cells(GOAL))))
    out.values(move_reward=GRID.move_reward, fall_reward=GRID.cliff_reward)
    route = greedy_route(GRID.mdp, runs.default.table)
    arrives = GRID.mdp.terminal[route[-1]]
    out.values(learned=say("arrives" if arrives else "loops", moves=len(route) - 1))
