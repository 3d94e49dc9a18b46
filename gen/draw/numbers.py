"""The one place where a number becomes text."""

import math
import re
from decimal import ROUND_HALF_UP, Context, Decimal
from functools import lru_cache

from gen.errors import InputError

MINUS = "−"
GROUP = "\N{NO-BREAK SPACE}"  # A comma would read as a decimal mark in Spanish.
NUMERAL = re.compile(rf"[+{MINUS}]?\d[\d{GROUP}]*(\.\d+)?")
_ROUNDING = Context(prec=400, rounding=ROUND_HALF_UP)


@lru_cache(maxsize=2**16)
def fixed(x: float, places: int = 2) -> str:
    """Exactly `places` decimals, with halves rounded away from zero, as by hand."""
    if not math.isfinite(x):
        raise InputError(f"a result is {x}, which cannot go on a page")
    # Twelve digits drop binary noise, so that 2.675 is not taken for 2.67499…
    rounded = _ROUNDING.quantize(Decimal(f"{x:.12g}"), Decimal(1).scaleb(-places))
    digits = f"{abs(rounded):{',' if abs(rounded) >= 10_000 else ''}f}".replace(",", GROUP)
    return MINUS + digits if rounded < 0 else digits


def number(x: float, places: int | None = None) -> str:
    """At most `places` decimals and no trailing zeros. By default four, or more for a tiny x."""
    if places is None:
        places = 2 - math.floor(math.log10(abs(x))) if 1e-10 < abs(x) < 0.01 else 4
    text = fixed(x, places)
    return text.rstrip("0").rstrip(".") if "." in text else text


def signed(x: float) -> str:
    return ("+" if x > 0 else "") + number(x)


def percent(share: float, places: int = 0) -> str:
    return fixed(100 * share, places) + "%"


def exact(numeral: str) -> Decimal:
    """The value that a reader sees in a formatted number, with its trailing zeros."""
    return Decimal(numeral.replace(MINUS, "-").replace(GROUP, ""))


def read(numeral: str) -> float:
    return float(exact(numeral))
