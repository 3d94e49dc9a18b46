"""How fast states multiply: a cleaning robot that must know which tiles are dirty."""

from gen.draw.numbers import number
from gen.draw.table import Table
from gen.draw.text import Content, maths, phrases
from gen.notes.sheet import Sheet

TILES = (20, 30, 40, 60)
UPDATES_A_SECOND = 1_000_000
_SECONDS_IN = {"years": 365.25 * 24 * 3600, "days": 24 * 3600, "hours": 3600, "seconds": 1}

say = phrases("dp.cost")


def run(out: Sheet) -> None:
    rows: list[list[Content]] = []
    for tiles in TILES:
        states = tiles * 2**tiles
        rows.append([tiles, _scientific(states), _duration(states / UPDATES_A_SECOND)])
    out.add("tiles", Table([say("tiles"), say("states"), say("sweep")], rows))
    out.values(speed=UPDATES_A_SECOND)


def _scientific(count: int) -> Content:
    digits, power = f"{count:.1e}".split("e")
    return maths(r"@{digits} \times 10^@{power}", digits=digits, power=int(power))


def _duration(seconds: float) -> Content:
    """In the largest unit that gives several, to two digits."""
    unit = next((unit for unit, length in _SECONDS_IN.items() if seconds >= 2 * length), "seconds")
    return say(unit, count=number(float(f"{seconds / _SECONDS_IN[unit]:.2g}")))
