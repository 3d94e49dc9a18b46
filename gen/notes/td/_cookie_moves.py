"""What the figures that run TD(0) on the cookie grid ask the reader."""

from gen.draw.numbers import fixed
from gen.draw.question import Question
from gen.draw.text import common, phrases
from gen.notes.narration import Narrator, update_mistakes
from gen.rl.recording import Moment

say = phrases("td.cookie")


def td_question(tell: Narrator, at: Moment) -> Question:
    s, r, s_next = at.s[at.t], at.r[at.t + 1], at.s[at.t + 1]
    old, borrowed = at.before.v[s], at.before.v[s_next]
    prompt = say(
        "ask_after_bump" if s == s_next else "ask",
        own=tell.v(s),
        old=fixed(old),
        reward=r,
        next=tell.v(s_next),
        borrowed=fixed(borrowed),
        alpha=at.alpha,
        gamma=at.gamma,
    )
    undiscounted = (old + at.alpha * (r + borrowed - old), common("mistake.no_discount"))
    mistakes = [*update_mistakes(old, at.alpha, old + at.delta), undiscounted]
    return Question(prompt, at.v[s], mistakes)
