"""Small maps of a grid, with routes across it."""

from gen.draw.grid_canvas import GridCanvas
from gen.draw.text import Content, Say
from gen.rl.grid import Grid
from gen.rl.routes import shortest_route


def route_map(grid: Grid, title: Content = "") -> GridCanvas:
    canvas = GridCanvas(grid, 32, title).finish()
    canvas.path(canvas.route(shortest_route(grid), short=0.45), "line step bold")
    canvas.circle_start()
    return canvas


def cliff_routes(grid: Grid, edge: list[int], careful: list[int], say: Say) -> GridCanvas:
    canvas = GridCanvas(grid, 56).finish()
    for key, route, ink, shift in (
        ("edge", edge, "violet dashed", 6),
        ("careful", careful, "blue", -6),
    ):
        canvas.path(canvas.route(route, shift), f"bold {ink}")
        x, y = canvas.center(route[len(route) // 2])
        label = say(key, moves=len(route) - 1)
        canvas.label((x - canvas.cell / 2, y + shift - 12), label, f"small haloed {ink.split()[0]}")
    return canvas
