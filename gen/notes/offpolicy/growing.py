"""Both estimates of the kitchen's value, growing one wandering episode at a time."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from gen.draw.arithmetic import averaged_in, product, rounded, term
from gen.draw.box import Box
from gen.draw.frames import Frame
from gen.draw.stepper import Run, Stepper
from gen.draw.text import Content, maths, phrases
from gen.notes.house import WANDERING
from gen.notes.house import WANDERING_GAMMA as GAMMA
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
from gen.stories.mistakes import mistake as slip
from gen.stories.narrator import empty, episode_chapter
from gen.stories.presets import run_key
from gen.stories.update import Update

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
        chapter = episode_chapter(at, EPISODE_COUNT)
        scene = picture.show(curves, true, at.variables.get("trip"), changed=at.line)
        if at.line == "init":
            yield Frame(at.line, chapter, scene, empty(at.ordinary))
        elif at.line == "return":
            sentence = say("return", moves=at.trip.T)
            yield Frame(at.line, chapter, scene, sentence, maths(r"G \gets \target{@{g}}", g=at.g))
        elif at.line == "ratio":
            yield Frame(at.line, chapter, scene, *_ratio(at))
        else:
            update = _ordinary(at) if at.line == "ordinary" else _weighted(at)
            sentence = say(at.line if at.rho else f"{at.line}_zero")
            yield replace(
                update.frame(at.line, chapter, scene, interest=at.rho > 0), sentence=sentence
            )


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


def _ordinary(at: Moment) -> Update:
    old, visits, rho = at.before.ordinary[KITCHEN], at.visits[KITCHEN], term(at.rho)
    worked = averaged_in(rounded(old), (rho * at.g).ink("target"), visits)
    update = Update(say("v_ordinary"), old, at.ordinary[KITCHEN], worked)
    old, g = update.seen(old), update.seen(term(at.g))
    mistakes = [
        (old, say("still_counts")),
        (old + (g - old) / visits, say("no_ratio")),
        (old + at.rho * (g - old) / visits, say("scaled_error")),
        (at.rho * g, say("only_target")),
    ]
    prompt = say("ask_ordinary", g=update.shown(term(at.g)), rho=update.shown(rho), visits=visits)
    return update.ask(prompt, mistakes)


def _weighted(at: Moment) -> Update:
    old, (rho, weight, g) = (
        at.before.weighted[KITCHEN],
        map(term, (at.rho, at.weight[KITCHEN], at.g)),
    )
    worked = (
        rounded(old) + rho / weight * (g.ink("target") - rounded(old)) if at.rho else rounded(old)
    )
    update = Update(say("v_weighted"), old, at.weighted[KITCHEN], worked)
    old = update.seen(old)
    as_ordinary = (old + (at.rho * at.g - old) / at.visits[KITCHEN], say("as_ordinary"))
    mistakes = [as_ordinary, (at.g, say("no_weight"))]
    if at.rho:
        scaled = (old + (at.rho * at.g - old) / weight.value, say("scaled_return"))
        mistakes = [(old, slip("unchanged")), as_ordinary, scaled, (at.g, say("only_return"))]
    shown = {"g": update.shown(g), "rho": update.shown(rho), "weight": update.shown(weight)}
    return update.ask(say("ask_weighted", **shown), mistakes)
