"""How large a table a real robot would need."""

from gen.notes.sheet import Sheet

SIDE_IN_METERS, HEADINGS, BATTERY_LEVELS = 10, 360, 100
_SECONDS_A_YEAR = 365.25 * 24 * 60 * 60


def run(out: Sheet) -> None:
    states = (100 * SIDE_IN_METERS) ** 2 * HEADINGS * BATTERY_LEVELS
    years = round(states / _SECONDS_A_YEAR)
    out.values(side=SIDE_IN_METERS, headings=HEADINGS, levels=BATTERY_LEVELS)
    out.values(states=states, years=years)
    out.claim("takes_years", years >= 1)
