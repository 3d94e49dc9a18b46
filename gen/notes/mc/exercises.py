"""Note 2's exercises, answered by the algorithms themselves."""

from collections.abc import Sequence

import numpy as np

from gen.draw.arithmetic import averaged_in, moved_toward, term
from gen.draw.grid_canvas import Move
from gen.draw.numbers import fixed, read
from gen.draw.question import Answer
from gen.draw.text import joined, phrases
from gen.notes import cookie
from gen.notes.cookie import GRID
from gen.notes.house import ARRIVAL_REWARD, THE_DRIVE, WANDERING, WANDERING_GAMMA, room
from gen.notes.mc._exploration import EPSILON
from gen.notes.mc._working import (
    claim_that_only_the_cookie_pays,
    final_reward_discounted,
    mean_of,
    returns_used,
)
from gen.notes.sheet import Sheet
from gen.rl.episodes import through
from gen.rl.grid import DOWN, LEFT, MOVES, RIGHT, UP
from gen.rl.monte_carlo import constant_alpha_mc, mc_control, mc_prediction
from gen.rl.policies import epsilon_greedy_policy
from gen.rl.recording import at_line, recording
from gen.rl.returns import returns
from gen.rl.routes import walked
from gen.rl.script import Script
from gen.rl.worlds import CHARGER, HALLWAY, KITCHEN, STUDY
from gen.stories.mistakes import averaging_mistakes, backup_mistakes
from gen.stories.mistakes import mistake as slip
from gen.stories.narrator import Narrator, by_direction

VISITS_ONE = (HALLWAY, STUDY, HALLWAY, KITCHEN, HALLWAY, STUDY, CHARGER)
VISITS_TWO = (KITCHEN, HALLWAY, KITCHEN, HALLWAY, STUDY, CHARGER)
STEP_ALPHA, STEP_GAMMA, STEP_OLD = 0.25, 0.8, 3.0
CHANCE_EPSILON, CHANCE_VALUES = 0.3, {UP: 0.7, RIGHT: 0.7, DOWN: 0.4, LEFT: 0.1}
PAIR_EARLIER_COUNT, PAIR_EARLIER_MOVES = 2, (RIGHT, RIGHT, UP, UP)
PAIR_MOVES = (RIGHT, LEFT, RIGHT, UP, UP, RIGHT)
_THEN = " → "

say = phrases("mc.exercises")


def run(out: Sheet) -> None:
    _first_visits(out)
    _one_constant_step(out)
    _tied_chance(out)
    _one_control_update(out)


def _first_visits(out: Sheet) -> None:
    one, two = VISITS_ONE, VISITS_TWO
    out.claim("both_visit_the_hallway", HALLWAY in one and HALLWAY in two)
    trips = through(WANDERING, one, two)
    first, every = WANDERING.state_table(), WANDERING.state_table()
    with recording() as moments:
        mc_prediction(first, trips, WANDERING_GAMMA)
    mc_prediction(every, trips, WANDERING_GAMMA, first_visit=False)

    used = returns_used(at_line(moments, "update"), HALLWAY)
    last = [returns(r, WANDERING_GAMMA)[s == HALLWAY][-1] for s, _, r, _ in trips.each()]
    out.values(visits_one=joined(map(room, one), _THEN), visits_two=joined(map(room, two), _THEN))
    out.values(visits_mean=mean_of(used).equals(first[HALLWAY]), visits_every=every[HALLWAY])
    mistakes = [(every[HALLWAY], say("every_visit")), (np.mean(last), say("last_visit"))]
    out.add("visits", Answer(first[HALLWAY], mistakes))


def _one_constant_step(out: Sheet) -> None:
    alpha, gamma, old = STEP_ALPHA, STEP_GAMMA, STEP_OLD
    rooms, _, rewards, _ = THE_DRIVE.each()[0]
    out.claim("drives_straight", rooms.tolist() == [KITCHEN, HALLWAY, STUDY, CHARGER])
    out.claim("only_arrival_pays", not rewards[:-1].any())
    out.claim("goes_part_of_the_way", alpha < 1)
    v = np.array([old, 0.0, 0.0, 0.0])
    with recording() as moments:
        constant_alpha_mc(v, THE_DRIVE, alpha, gamma)
    at = at_line(moments, "update")[0]
    g = at.g[0]

    out.values(step_alpha=alpha, step_gamma=gamma, step_old=old, step_reward=ARRIVAL_REWARD)
    out.values(
        step_return=final_reward_discounted(at).equals(g),
        step_update=moved_toward(term(old), alpha, term(g)).equals(v[KITCHEN]),
    )
    mistakes = [
        (old + alpha * (gamma * g - old), say("extra_discount")),
        (old + alpha * (ARRIVAL_REWARD - old), slip("no_discount")),
        *backup_mistakes(old, alpha, g),
    ]
    out.add("step", Answer(v[KITCHEN], mistakes))


def _tied_chance(out: Sheet) -> None:
    epsilon, s, q = CHANCE_EPSILON, GRID.start, GRID.mdp.action_table()
    q[s] = [read(fixed(CHANCE_VALUES[a])) for a in MOVES]  # The reader sees only what is printed.
    best = np.flatnonzero(q[s] == q[s].max()).tolist()
    out.claim("up_ties_with_right", best == [UP, RIGHT])
    policy = epsilon_greedy_policy(GRID.mdp, q, epsilon)[s]

    greedy = (term(1) - epsilon) / len(best)
    random = term(epsilon) / len(MOVES)
    out.values(chance_epsilon=epsilon, chance_values=by_direction(q[s]))
    out.values(chance_sum=(greedy + random).equals(policy[UP]))
    mistakes = [(greedy.value, say("no_random_share")), (1 - epsilon + random.value, say("no_tie"))]
    out.add("chance", Answer(policy[UP], mistakes, places=3))


def _one_control_update(out: Sheet) -> None:
    claim_that_only_the_cookie_pays(out)
    earlier = PAIR_EARLIER_COUNT
    earlier_pairs, pairs = _pairs(PAIR_EARLIER_MOVES), _pairs(PAIR_MOVES)
    out.claim("pair_has_returns", earlier > 0 and pairs[0] in earlier_pairs)
    out.claim("pair_is_visited_twice", pairs.count(pairs[0]) == 2)
    q, script = GRID.mdp.action_table(), Script([*PAIR_EARLIER_MOVES * earlier, *PAIR_MOVES])
    with recording(lambda at: at.variables.get("i") == earlier) as moments:
        mc_control(GRID.mdp, q, earlier + 1, cookie.GAMMA, EPSILON, script)
    at = at_line(moments, "update")[0]
    old, g, count, new = at.before.q[at.pair], at.g[0], at.count[at.pair], q[at.pair]

    out.values(pair_name=Narrator(GRID, total=1).q(*at.pair))
    out.values(pair_old=old, pair_earlier=earlier, pair_cells=joined(map(GRID.name, at.s)))
    out.values(
        pair_return=final_reward_discounted(at).equals(g, places=4),
        pair_update=averaged_in(term(old), term(g), count).equals(new, places=3),
    )
    repeat = at.g[pairs.index(pairs[0], 1)]
    with_repeat = (new + (repeat - new) / (count + 1), say("every_visit"))
    out.add("pair", Answer(new, [with_repeat, *averaging_mistakes(old, g, count)], places=3))


def _pairs(moves: Sequence[int]) -> list[Move]:
    return list(zip(walked(GRID, moves)[:-1], moves, strict=True))
