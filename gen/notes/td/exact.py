"""What Sarsa settles on at the cliff: the best ε-greedy policy, solved exactly."""

from collections.abc import Iterator
from itertools import pairwise

from gen.draw.canvas import Figure
from gen.draw.frames import Frame
from gen.draw.grid_canvas import GridCanvas
from gen.draw.numbers import fixed
from gen.draw.stepper import Run, Stepper
from gen.draw.table import Table
from gen.draw.text import Content, joined, maths, phrases
from gen.notes import cliff
from gen.notes.cliff import EPSILON, GAMMA, GRID
from gen.notes.narration import ARROWS, setting
from gen.notes.sheet import Sheet
from gen.rl.exact import best_epsilon_greedy, greedy_route
from gen.rl.grid import RIGHT, UP
from gen.rl.policies import epsilon_greedy_policy

A2 = GRID.state("A2")
SLIDER = sorted({thousandths / 1000 for thousandths in range(351)} | {EPSILON})

say = phrases("td.exact")


def run(out: Sheet) -> None:
    q = best_epsilon_greedy(GRID.mdp, EPSILON, GAMMA)
    chances = epsilon_greedy_policy(GRID.mdp, q, EPSILON)[A2]
    out.values(greedy_chance=chances.max(), other_chance=chances.min())
    rows: list[list[Content]] = [[say("up"), fixed(q[A2, UP])], [say("right"), fixed(q[A2, RIGHT])]]
    out.add("values", Table([say("move"), say("value")], rows))

    edge = greedy_route(GRID.mdp, best_epsilon_greedy(GRID.mdp, 0, GAMMA))
    careful = greedy_route(GRID.mdp, q)
    out.values(edge_moves=len(edge) - 1, careful_moves=len(careful) - 1)
    out.values(extra_moves=len(careful) - len(edge))
    out.claim("one_row_higher", q[A2, UP] > q[A2, RIGHT] and GRID.state("B3") in careful)
    out.add("routes", Figure([_routes(edge, careful)], say("routes_alt")))
    _add_slider(out)


def _routes(edge: list[int], careful: list[int]) -> GridCanvas:
    canvas = GridCanvas(GRID, 56).finish()
    for key, route, ink, shift in (
        ("edge", edge, "violet dashed", 6),
        ("careful", careful, "blue", -6),
    ):
        canvas.path(canvas.route(route, shift), f"bold {ink}")
        x, y = canvas.center(route[len(route) // 2])
        label = say(key, moves=len(route) - 1)
        canvas.label((x - canvas.cell / 2, y + shift - 12), label, f"small haloed {ink.split()[0]}")
    return canvas


def _add_slider(out: Sheet) -> None:
    board = cliff.new_board(places=1)
    solved = {epsilon: best_epsilon_greedy(GRID.mdp, epsilon, GAMMA) for epsilon in SLIDER}
    routes = {epsilon: greedy_route(GRID.mdp, q) for epsilon, q in solved.items()}

    def frames() -> Iterator[Frame]:
        for epsilon, q in solved.items():
            route = routes[epsilon]
            scene = board.show(q, route=route, window=[(A2, UP), (A2, RIGHT)], focus=route[1:3])
            values = (
                maths(
                    r"q_\pi(\text{A2}, @{move}) = @{value}", move=ARROWS[a], value=fixed(q[A2, a])
                )
                for a in (UP, RIGHT)
            )
            sentence = say("best_route", moves=len(route) - 1)
            yield Frame("", setting(r"\varepsilon", epsilon), scene, sentence, joined(values))

    only = Run("exact", "", frames(), still=SLIDER.index(EPSILON))
    out.add("slider", Stepper(board.panels, say("slider_alt"), [only], slider=say("slider")))
    climbs = [b for a, b in pairwise(SLIDER) if len(routes[b]) > len(routes[a])]
    out.claim("climbs_twice", len(climbs) == 2)
    out.values(first_climb=climbs[0], last_climb=climbs[-1], top_moves=len(routes[SLIDER[-1]]) - 1)
