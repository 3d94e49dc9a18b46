"""The random walk that moves in jumps."""

from gen.rl.mdp import MDP, Outcome, make_mdp

LEFT, RIGHT = range(2)


def jumping_walk(
    size: int, reach: int, left_reward: float = -1.0, right_reward: float = 1.0
) -> MDP:
    """States 1 to `size` between two terminal ends. A jump left or right covers 1 to `reach`."""

    def jumps(s: int, way: int, end: int, reward: float) -> list[Outcome]:
        landings = range(s + way, end, way)[:reach]
        inside = [Outcome(1 / reach, s_next, 0.0) for s_next in landings]
        overshoots = reach - len(landings)
        return [*inside, Outcome(overshoots / reach, end, reward)] if overshoots else inside

    inner = [
        {LEFT: jumps(s, -1, 0, left_reward), RIGHT: jumps(s, 1, size + 1, right_reward)}
        for s in range(1, size + 1)
    ]
    return make_mdp([{}, *inner, {}], start=(size + 1) // 2)
