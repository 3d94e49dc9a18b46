"""Tell two prices from one formula: `$5-$10` is not 5 − 10."""

import re

from gen.draw.text import PLACEHOLDER
from gen.errors import InputError

_AMOUNT = r"[-−+]?\.?\d"
_AMOUNT_THEN_NOT_MATHS = re.compile(
    rf"{_AMOUNT}[^\\=^_]*(?:[-–—/(]|\s\(?[^\W\d]{{2,}}\s+\w[^\\=^_]*)"
)


def refuse_prices_in_entry(entry: str) -> None:
    for found in re.finditer(r"(?<!\\)\$(?P<tex>.*?)(?<!\\)\$", entry):
        refuse_prices(found, "tex")


def refuse_prices(found: re.Match[str], group: str) -> None:
    """The group is what stands between two dollar signs."""
    start, end = found.span(group)
    before, inside, after = (
        PLACEHOLDER.sub("0", text)  # A value may be an amount too.
        for text in (
            found.string[found.string.rfind("\n", 0, start) + 1 : start].rstrip("$"),
            found[group],
            found.string[end:].partition("\n")[0].lstrip("$"),
        )
    )
    signs_lead = re.match(_AMOUNT, inside) and re.match(r"\.?\d", after)
    signs_follow = before[-1:].isdigit() and re.fullmatch(r"(?![\\^_]).*\d", inside, re.DOTALL)
    if signs_lead or signs_follow or _AMOUNT_THEN_NOT_MATHS.fullmatch(inside):
        raise InputError(
            rf"${' '.join(found[group].split())}$ would be a formula, but looks like prices; "
            r"write \$ for a dollar sign, or put the whole formula between one pair"
        )
