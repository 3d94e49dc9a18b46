"""Both estimates of the kitchen's value, growing one wandering episode at a time."""

from collections.abc import Iterator

import numpy as np

from gen.draw.arithmetic import Term, product, rounded, term
from gen.draw.box import Box
from gen.draw.frames import Frame
from gen.draw.numbers import fixed
from gen.draw.question import Question
from gen.draw.stepper import Run, Stepper
from gen.draw.text import Content, common, maths, phrases
from gen.notes.house import WANDERING
from gen.notes.house import WANDERING_GAMMA as GAMMA
from gen.notes.narration import assignment, run_key
from gen.notes.offpolicy._picture import Picture
from gen.notes.offpolicy._robot import (
    DIRECT_CHANCE,
    DISTRACTED,
    DRIVE,
    WANDER,
    kitchen_value,
)
from gen.notes.sheet import Sheet
from gen.rl.episodes import sample
from gen.rl.importance_sampling import importance_sampling, new_averages
from gen.rl.off_policy import ratio
from gen.rl.recording import Moment, recording
from gen.rl.worlds import BACK, FORWARD, HALLWAY, KITCHEN

EPISODE_COUNT, SEED = 40, 0
_TARGETS = {"drive": DRIVE, "distracted": DISTRACTED, "wander": WANDER}

say = phrases("offpolicy.growing")


def run(out: Sheet) -> None:
    episodes = sample(WANDERING, WANDER, EPISODE_COUNT, np.random.default_rng(SEED))
    is_direct = np.array([BACK not in trip.a for trip in episodes.each()])
    forward = DISTRACTED[HALLWAY, FORWARD]
    out.claim("both_kinds_of_trip", 0 < is_direct.sum() < EPISODE_COUNT)
    out.claim("distracted_is_new", forward not in (0, 1, WANDER[HALLWAY, FORWARD]))

    true = {name: kitchen_value(target, GAMMA) for name, target in _TARGETS.items()}
    moments, estimates = {}, {}
    for name, target in _TARGETS.items():
        with recording(lambda at: at.line == "init" or at.s == KITCHEN) as moments[name]:
            tables = importance_sampling(new_averages(WANDERING), episodes, target, WANDER, GAMMA)
        estimates[name] = np.array(tables)[:, :, KITCHEN]

    picture = Picture(episodes, [*true.values(), *estimates.values()])
    box, runs = Box("offpolicy.growing.box", importance_sampling, ratio), []
    for name, target in _TARGETS.items():
        frames = _frames(picture, moments[name], true[name])
        runs.append(Run(run_key("forward", target[HALLWAY, FORWARD]), say(name), frames, box))
    out.add("box", box)
    out.add("run", Stepper(picture.panels, say("alt"), runs))
    out.values(episodes=EPISODE_COUNT, forward=forward, v_distracted=true["distracted"])

    ordinary, weighted = estimates["drive"]
    first, miss = is_direct.argmax(), round(ordinary[-1] - true["drive"], 9)
    out.values(direct=is_direct.sum(), usually_direct=EPISODE_COUNT * DIRECT_CHANCE)
    out.values(first_direct=first + 1)
    out.values(ending=say("too_low" if miss < 0 else "too_high" if miss > 0 else "just_right"))
    out.claim("weighted_stays", np.allclose(weighted[first:], true["drive"]))
    out.claim("both_move", np.ptp(estimates["distracted"], axis=1).all())
    out.claim("on_policy_agrees", np.allclose(*estimates["wander"]))


def _frames(picture: Picture, moments: list[Moment], true: float) -> Iterator[Frame]:
    curves = {"ordinary": [0.0], "weighted": [0.0]}
    for at in moments:
        if at.line in curves:
            curves[at.line].append(at.variables[at.line][KITCHEN])
        chapter = common("story.episode", number=at.variables.get("i", 0) + 1, total=EPISODE_COUNT)
        scene = picture.show(curves, true, at.variables.get("trip"), changed=at.line)
        if at.line == "init":
            yield Frame(at.line, chapter, scene, common("story.empty_v"))
        elif at.line == "return":
            sentence = say("return", moves=at.trip.T)
            yield Frame(at.line, chapter, scene, sentence, maths(r"G \gets \target{@{g}}", g=at.g))
        elif at.line == "ratio":
            yield Frame(at.line, chapter, scene, *_ratio(at))
        else:
            update = _ordinary if at.line == "ordinary" else _weighted
            yield Frame(at.line, chapter, scene, *update(at))


def _ratio(at: Moment) -> tuple[Content, Content]:
    """The kitchen offers no choice, so its moves bring a factor of 1 and are left out."""
    chosen = at.trip.a[at.trip.s[:-1] != KITCHEN]
    counts = {a: int((chosen == a).sum()) for a in (FORWARD, BACK)}
    powers = [
        (term(at.target[HALLWAY, a]) / WANDER[HALLWAY, a]) ** count
        for a, count in counts.items()
        if count
    ]
    sentence = say(
        "ratio",
        forward=counts[FORWARD],
        back=counts[BACK],
        visits=at.visits[KITCHEN],
        weight=at.weight[KITCHEN],
    )
    return sentence, maths(r"\rho \gets @{worked}", worked=product(powers).equals(at.rho))


def _ordinary(at: Moment) -> tuple[Content, Content, Question]:
    old, new, visits = at.before.ordinary[KITCHEN], at.ordinary[KITCHEN], at.visits[KITCHEN]
    scaled = (term(at.rho) * at.g).ink("target")
    worked = rounded(old) + (scaled - rounded(old)) / visits
    prompt = say("ask_ordinary", old=fixed(old), g=at.g, rho=at.rho, visits=visits)
    mistakes = [
        (old, say("still_counts")),
        (old + (at.g - old) / visits, say("no_ratio")),
        (old + at.rho * (at.g - old) / visits, say("scaled_error")),
        (scaled.value, say("only_target")),
    ]
    sentence = say("ordinary" if at.rho else "ordinary_zero")
    return sentence, _update("v_ordinary", worked, new), Question(prompt, new, mistakes)


def _weighted(at: Moment) -> tuple[Content, Content, Question]:
    old, new, weight = at.before.weighted[KITCHEN], at.weighted[KITCHEN], at.weight[KITCHEN]
    prompt = say("ask_weighted", old=fixed(old), g=at.g, rho=at.rho, weight=weight)
    as_ordinary = (old + (at.rho * at.g - old) / at.visits[KITCHEN], say("as_ordinary"))
    if not at.rho:
        question = Question(prompt, new, [as_ordinary, (at.g, say("no_weight"))])
        return say("weighted_zero"), assignment(say("v_weighted"), fixed(new)), question

    worked = rounded(old) + term(at.rho) / weight * (term(at.g).ink("target") - rounded(old))
    mistakes = [
        (old, common("mistake.unchanged")),
        as_ordinary,
        (old + (at.rho * at.g - old) / weight, say("scaled_return")),
        (at.g, say("only_return")),
    ]
    return say("weighted"), _update("v_weighted", worked, new), Question(prompt, new, mistakes)


def _update(name: str, worked: Term, new: float) -> Content:
    return assignment(say(name), worked.equals(new, places=2))
