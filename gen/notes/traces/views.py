"""Pictures of the two ideas: weights that shrink into the future, and credit that flows back."""

from gen.draw.bars import Bars
from gen.draw.canvas import Figure, Scene
from gen.draw.pictures.credit import backward_view, forward_view
from gen.draw.text import phrases
from gen.notes.sheet import Sheet
from gen.rl.experiments.lambda_mixture import weights

SMALL_LAM, LARGE_LAM = 0.5, 0.9
MOVES_LEFT = 8

say = phrases("traces.views")


def run(out: Sheet) -> None:
    small, large = weights(SMALL_LAM, MOVES_LEFT), weights(LARGE_LAM, MOVES_LEFT)
    out.claim("shortest_take_most", sum(small[:-1][: (MOVES_LEFT + 1) // 2]) > 0.85)
    out.claim("whole_takes_most", all(share < large[-1] for share in large[:-1]))
    panels = []
    scene: Scene = {}
    for name, lam, shares in (("small", SMALL_LAM, small), ("large", LARGE_LAM, large)):
        panels.append(Bars(MOVES_LEFT, say("weights", lam=lam), "grey", max(small + large), name))
        scene |= panels[-1].show([(str(n), share) for n, share in enumerate(shares, 1)])
    out.add("weights", Figure(panels, say("weights_alt"), scene))
    out.values(moves_left=MOVES_LEFT)
    out.add(
        "both",
        Figure([forward_view(say("forward")), backward_view(say("backward"))], say("both_alt")),
    )
