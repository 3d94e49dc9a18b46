"""The house and the cookie grid, introduced: their pictures, a model, and the returns of a trip."""

import numpy as np

from gen.draw.arithmetic import discounted_sum, one_step_target
from gen.draw.canvas import Figure
from gen.draw.numbers import signed
from gen.draw.pictures.grid_map import crossroads, grid_map
from gen.draw.table import Table
from gen.draw.text import Content, maths, phrases
from gen.notes import cookie, house
from gen.notes.dp._rug import ACTION_NAMES, RUG, SLIP
from gen.notes.house import DRIVING, DRIVING_GAMMA, ROOMS, THE_DRIVE, room
from gen.notes.sheet import Sheet
from gen.rl.exact import state_values
from gen.rl.grid import GOAL, column_name
from gen.rl.mdp import actions, outcomes
from gen.rl.returns import returns
from gen.rl.routes import rewards_on_the_way
from gen.rl.worlds import drive_home

say = phrases("dp.worlds")


def run(out: Sheet) -> None:
    cost = signed(house.MOVE_REWARD)
    out.values(cost=cost, wandering_gamma=house.WANDERING_GAMMA, slip=SLIP)
    out.claim("value_counts_moves", (house.MOVE_REWARD, house.WANDERING_GAMMA) == (-1, 1))
    out.add("house", Figure([house.floor_plan([cost] * 3, [cost] * 2)], say("house_alt")))

    rows: list[list[Content]] = [
        [room(s), ACTION_NAMES[a], room(s_next), r, p]
        for s in ROOMS
        for a in actions(RUG, s)
        for p, s_next, r, _ in outcomes(RUG, s, a)
    ]
    out.add("model", Table([maths(symbol) for symbol in ("s", "a", "s'", "r", "p")], rows))

    _add_cookie_grid(out)
    _add_returns(out)


def _add_cookie_grid(out: Sheet) -> None:
    grid = cookie.GRID
    out.claim("one_cookie", len(grid.cells(GOAL)) == 1)
    out.claim("only_the_cookie_pays", rewards_on_the_way(grid) == {0})
    (goal,), hub = grid.cells(GOAL), crossroads(grid)
    canvas = grid_map(grid, {grid.start: say("start"), goal: say("cookie")}, hub)
    names = {"start": grid.name(grid.start), "goal": grid.name(goal), "hub": grid.name(hub)}
    alt = say("cookie_alt", last_column=column_name(grid.width - 1), rows=grid.height, **names)
    out.add("cookie", Figure([canvas], alt))
    out.values(cookie_reward=signed(grid.goal_reward), cookie_gamma=cookie.GAMMA, **names)


def _add_returns(out: Sheet) -> None:
    out.claim("only_arrival_pays", not DRIVING.reward[~DRIVING.terminal[DRIVING.next_state]].any())
    s, _, r, T = THE_DRIVE.each()[0]
    g = returns(r, DRIVING_GAMMA)
    rows: list[list[Content]] = [
        [t, room(s[t]), one_step_target(r[t + 1], DRIVING_GAMMA, g[t + 1]).equals(g[t])]
        for t in reversed(range(T))
    ]
    out.add("returns", Table([maths("t"), maths("S_t"), maths("G_t")], rows))
    out.values(arrival=signed(house.ARRIVAL_REWARD), driving_gamma=DRIVING_GAMMA)
    out.values(first_return=discounted_sum(DRIVING_GAMMA, r[1:]).equals(g[0]))

    v = state_values(DRIVING, drive_home(DRIVING), DRIVING_GAMMA)
    out.values(**house.by_room("driving", v))
    out.claim("values_are_returns", np.allclose(v[s], g))
