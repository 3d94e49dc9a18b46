"""The wandering robot's house with a rug in the study, and what its actions are called."""

from gen.draw.text import phrases
from gen.notes.house import MOVE_REWARD
from gen.rl.worlds import BACK, FORWARD
from gen.rl.worlds.rug import house_with_rug

SLIP = 0.2
RUG = house_with_rug(MOVE_REWARD, MOVE_REWARD, SLIP)

say = phrases("dp.house")
ACTION_NAMES = {BACK: say("back"), FORWARD: say("forward")}
