"""How large a table a real robot would need."""

from gen.draw.numbers import fixed
from gen.notes.sheet import Sheet

SIDE_IN_METERS, HEADINGS, BATTERY_LEVELS = 10, 360, 100
SECONDS_A_YEAR = 365.25 * 24 * 60 * 60


def run(out: Sheet) -> None:
    states = (100 * SIDE_IN_METERS) ** 2 * HEADINGS * BATTERY_LEVELS
    out.values(side=SIDE_IN_METERS, states=states, years=fixed(states / SECONDS_A_YEAR, 0))
