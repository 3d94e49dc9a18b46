"""One return, ended as n-step Sarsa ends it and as n-step Expected Sarsa does."""

from gen.draw.arithmetic import term, written_return
from gen.draw.table import Table
from gen.draw.text import Content, maths, phrases
from gen.notes.house import MOVE_REWARD, WANDERING_GAMMA
from gen.notes.sheet import Sheet
from gen.rl.n_step import n_step_sarsa
from gen.rl.policies import epsilon_greedy_policy
from gen.rl.recording import at_line, recording
from gen.rl.script import Script
from gen.rl.worlds import BACK, FORWARD, HALLWAY, KITCHEN, STUDY, house

N, EPSILON = 2, 0.2
ONWARD, RETREAT = -1.0, -6.0  # the study's two action values

say = phrases("nstep.expected")


def run(out: Sheet) -> None:
    out.claim("back_explores", RETREAT < ONWARD and EPSILON > 0)
    out.claim("estimate_counts", WANDERING_GAMMA > 0)
    # The robot goes to and fro between the kitchen and the hallway, until its last move.
    moves = [FORWARD if left % 2 else BACK for left in range(N - 1, 0, -1)]
    mdp = house(MOVE_REWARD, MOVE_REWARD, start=HALLWAY if N % 2 else KITCHEN)
    q = mdp.action_table()
    q[STUDY, FORWARD], q[STUDY, BACK] = ONWARD, RETREAT
    rows: list[list[Content]] = []
    for method, expected in (("sampled", False), ("averaged", True)):
        script = Script([*moves, FORWARD, BACK])
        with recording() as moments:
            n_step_sarsa(mdp, q.copy(), 1, N, 0.5, WANDERING_GAMMA, EPSILON, script, expected)
        at = at_line(moments, "return")[0]
        worked = written_return(at.r[1:].tolist(), term(at.estimate), WANDERING_GAMMA)
        rows.append([say(method), worked.equals(at.g)])

    chances = epsilon_greedy_policy(mdp, q, EPSILON)[STUDY]
    average = term(chances[FORWARD]) * ONWARD + term(chances[BACK]) * RETREAT
    out.values(n=N, reward=MOVE_REWARD, gamma=WANDERING_GAMMA)
    out.values(epsilon=EPSILON, onward=ONWARD, retreat=RETREAT, average=average.equals(at.estimate))
    out.add("returns", Table([say("method"), maths(f"G_{{0:{N}}}")], rows))
