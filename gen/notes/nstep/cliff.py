"""n-step Sarsa on the cliff, one line at a time."""

from gen.draw.box import Box
from gen.draw.text import phrases
from gen.notes.cliff import GRID, LAST_SHOWN, SEED, SETTINGS
from gen.notes.sheet import Sheet
from gen.rl.n_step import n_step_sarsa
from gen.stories.n_step import n_step_sarsa_story
from gen.stories.presets import Presets
from gen.stories.story import first_and_last

N = 4
OTHER_LENGTHS = (1, 2, 8)

say = phrases("nstep.cliff")


def run(out: Sheet) -> None:
    settings = SETTINGS.but(n=N, shown=first_and_last(1, LAST_SHOWN, SETTINGS.episodes))
    runs = Presets(n_step_sarsa_story, GRID, settings, SEED, n=OTHER_LENGTHS)
    box = Box("nstep.cliff.box", n_step_sarsa)
    out.add("n_step_sarsa", box)
    out.add("run", runs.stepper(say("alt"), box))
    out.values(
        last_shown=LAST_SHOWN, **settings.named("n", "alpha", "gamma", "epsilon", "episodes")
    )
    out.claim("some_wait", max(runs.stories) > 1)
    out.claim("has_other_lengths", len(runs.stories) > 1)
