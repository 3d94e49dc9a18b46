"""The policy that is learned about and the one that acts, and what each route really earns."""

import numpy as np

from gen.draw.numbers import fixed
from gen.draw.table import Table
from gen.draw.text import Content, phrases, setting
from gen.notes.cliff import ALPHA, EPSILON, GAMMA, GRID, SEED
from gen.notes.sheet import Sheet
from gen.rl.exact import best_epsilon_greedy, greedy_route, state_values
from gen.rl.grid import FLOOR, START
from gen.rl.policies import epsilon_greedy_policy
from gen.rl.q_learning import q_learning

RANDOM_EPISODES = 200

say = phrases("qlearning.policies")
name = phrases("qlearning.method")


def run(out: Sheet) -> None:
    rows: list[list[Content]] = [
        [name("sarsa"), say("exploring"), say("exploring")],
        [name("expected_sarsa"), say("exploring"), say("exploring")],
        [name("q_learning"), say("exploring"), say("greedy")],
    ]
    out.add("roles", Table([say("method"), say("behavior"), say("target")], rows))
    _learn_from_random_moves(out)
    _price_the_routes(out)


def _learn_from_random_moves(out: Sheet) -> None:
    mdp, q, rng = GRID.mdp, GRID.mdp.action_table(), np.random.default_rng(SEED)
    log = q_learning.compiled(mdp, q, RANDOM_EPISODES, ALPHA, GAMMA, epsilon=1.0, rng=rng)
    visited = GRID.cells(FLOOR, START)
    error = abs(q - best_epsilon_greedy(mdp, 0, GAMMA))[visited]
    out.values(random_episodes=RANDOM_EPISODES, random_return=fixed(log.rewards.mean(), 0))
    out.values(pairs=error.size)
    out.claim("undiscounted", GAMMA == 1)  # The log adds up rewards as they come.
    out.claim("random_moves_suffice", error.max() < 0.005)


def _price_the_routes(out: Sheet) -> None:
    mdp, epsilons = GRID.mdp, (EPSILON, 0.0)
    plans = [best_epsilon_greedy(mdp, planned_for, GAMMA) for planned_for in (0.0, EPSILON)]
    routes = [greedy_route(mdp, q) for q in plans]
    edge_row, careful_row = (min(route) // GRID.width for route in routes)  # from the top
    out.claim("detour", careful_row < edge_row and mdp.terminal[routes[1][-1]])
    out.values(rows_higher=edge_row - careful_row)

    rows: list[list[Content]] = []
    earnings = []
    for whose, q, route in zip(("edge", "careful"), plans, routes, strict=True):
        policies = (epsilon_greedy_policy(mdp, q, epsilon) for epsilon in epsilons)
        earned = [state_values(mdp, policy, GAMMA)[mdp.start] for policy in policies]
        rows.append([say(whose, moves=len(route) - 1), *map(fixed, earned)])
        earnings.append(earned)
    header = [say("route"), *(setting("epsilon", epsilon) for epsilon in epsilons)]
    out.add("earnings", Table(header, rows))
    edge, careful = earnings
    out.claim("each_wins_once", edge[0] < careful[0] and edge[1] > careful[1])
