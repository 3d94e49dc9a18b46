"""The frames of importance sampling, as it values the kitchen."""

from collections.abc import Iterator
from dataclasses import replace

from gen.draw.arithmetic import averaged_in, product, rounded, term
from gen.draw.frames import Frame
from gen.draw.pictures.averages_board import AveragesBoard
from gen.draw.text import Content, maths, phrases
from gen.rl.recording import Moment
from gen.rl.worlds import BACK, FORWARD, HALLWAY, KITCHEN
from gen.stories.mistakes import mistake
from gen.stories.narrator import empty, episode_chapter
from gen.stories.update import Update

say = phrases("offpolicy.growing")


def frames(board: AveragesBoard, moments: list[Moment], true: float) -> Iterator[Frame]:
    curves = {"ordinary": [0.0], "weighted": [0.0]}
    for at in moments:
        if at.line in curves:
            curves[at.line].append(at.variables[at.line][KITCHEN])
        chapter = episode_chapter(at, at.episodes.total)
        scene = board.show(curves, true, None if at.line == "init" else at.trip, changed=at.line)
        if at.line == "init":
            yield Frame(at.line, chapter, scene, empty(at.ordinary))
        elif at.line == "return":
            sentence = say("return", moves=at.trip.T)
            yield Frame(at.line, chapter, scene, sentence, maths(r"G \gets \target{@{g}}", g=at.g))
        elif at.line == "ratio":
            yield Frame(at.line, chapter, scene, *_ratio(at))
        else:
            update = _ordinary(at) if at.line == "ordinary" else _weighted(at)
            frame = update.frame(at.line, chapter, scene, interest=at.rho > 0)
            yield replace(frame, sentence=say(at.line if at.rho else f"{at.line}_zero"))


def _ratio(at: Moment) -> tuple[Content, Content]:
    """The kitchen offers no choice, so its moves bring a factor of 1 and are left out."""
    chosen = at.trip.a[at.trip.s[:-1] != KITCHEN]
    forward, back = (int((chosen == a).sum()) for a in (FORWARD, BACK))
    powers = [
        (term(at.target[HALLWAY, a]) / at.behavior[HALLWAY, a]) ** count
        for a, count in ((FORWARD, forward), (BACK, back))
        if count
    ]
    visits, weight = at.visits[KITCHEN], at.weight[KITCHEN]
    sentence = say("ratio", forward=forward, back=back, visits=visits, weight=weight)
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
    old, new = at.before.weighted[KITCHEN], at.weighted[KITCHEN]
    rho, weight, g = map(term, (at.rho, at.weight[KITCHEN], at.g))
    worked = rounded(old)
    if at.rho:
        worked += rho / weight * (g.ink("target") - rounded(old))
    update = Update(say("v_weighted"), old, new, worked)
    old = update.seen(old)
    as_ordinary = (old + (at.rho * at.g - old) / at.visits[KITCHEN], say("as_ordinary"))
    mistakes = [as_ordinary, (at.g, say("no_weight"))]
    if at.rho:
        scaled = (old + (at.rho * at.g - old) / weight.value, say("scaled_return"))
        mistakes = [(old, mistake("unchanged")), as_ordinary, scaled, (at.g, say("only_return"))]
    shown = {"g": update.shown(g), "rho": update.shown(rho), "weight": update.shown(weight)}
    return update.ask(say("ask_weighted", **shown), mistakes)
