"""Monte Carlo and TD(0) side by side on the cookie grid."""

from gen.draw.text import phrases
from gen.notes.cookie import GRID, SEED, SETTINGS
from gen.notes.sheet import Sheet
from gen.stories.presets import Presets
from gen.stories.td import race_story

ALPHA = 0.1
OTHER_ALPHAS = (0.5,)


def run(out: Sheet) -> None:
    runs = Presets(race_story, GRID, SETTINGS.but(alpha=ALPHA), SEED, alpha=OTHER_ALPHAS)
    out.add("run", runs.stepper(phrases("td.race")("alt")))
    out.values(alpha=ALPHA)
