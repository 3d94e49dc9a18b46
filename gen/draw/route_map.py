"""A small map of a maze, with its start and a shortest route."""

from gen.draw.grid_canvas import GridCanvas
from gen.draw.text import Content
from gen.rl.grid import Grid
from gen.rl.routes import shortest_route


def route_map(grid: Grid, title: Content = "") -> GridCanvas:
    canvas = GridCanvas(grid, 32, title).finish()
    canvas.path(canvas.route(shortest_route(grid), short=0.45), "line step bold")
    canvas.circle_start()
    return canvas
