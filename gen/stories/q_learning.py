"""Q-learning."""

import numpy as np

from gen.draw.boards import ActionBoard
from gen.draw.frames import Frame, Reel
from gen.rl.grid import Grid
from gen.rl.policies import expected_value
from gen.rl.q_learning import q_learning
from gen.rl.recording import Moment, recording
from gen.stories.control import move_frame, one_step_update, say, whole_run
from gen.stories.mistakes import mistake
from gen.stories.narrator import Narrator
from gen.stories.story import Settings, Story


def q_learning_story(grid: Grid, settings: Settings, seed: int) -> Story:
    mdp, q, rng = grid.mdp, grid.mdp.action_table(), np.random.default_rng(seed)
    with recording(settings.shows) as moments:
        q_learning(mdp, q, settings.episodes, settings.alpha, settings.gamma, settings.epsilon, rng)
    board, tell = ActionBoard(grid), Narrator(grid, settings.episodes)

    def frame(at: Moment) -> Frame:
        s, chapter = at.s, tell.chapter(at)
        if at.line == "start":
            return Frame(at.line, chapter, board.show(at.q, s, focus=[s]), tell.start(at))
        if at.line == "pick":
            scene = board.show(at.q, s, picked=(s, at.a), focus=[s, grid.neighbor(s, at.a)])
            return Frame(at.line, chapter, scene, tell.pick(at.q, s, at.a))
        if at.line == "move":
            return move_frame(board, tell, at)

        move, s_next, ahead = (s, at.a), at.s_next, at.before.q[at.s_next]
        best = int(ahead.argmax())
        confusions = [
            (ahead.min(), mistake("lowest")),
            (ahead[at.a], mistake("same_move")),
            (expected_value(mdp, at.before.q, s_next, at.epsilon), mistake("average_for_best")),
        ]
        update = one_step_update(tell, at, best, say("ask"), confusions)
        scene = board.show(
            at.q, s_next, [move], target=[(s_next, best)], changed=[move], focus=[s, s_next]
        )
        borrows = say("best", cell=grid.name(s_next), value=update.shown(ahead[best]))
        return update.frame(
            at.line, chapter, scene, "" if mdp.terminal[s_next] else borrows, s != s_next
        )

    return Story(board.panels, Reel(whole_run(board, tell, moments, q, frame)), q, moments)
