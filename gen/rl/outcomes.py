"""Read a world back as the lists that `make_mdp` takes."""

from gen.rl.mdp import MDP, Outcome


def actions(mdp: MDP, s: int) -> list[int]:
    return [a for a, is_allowed in enumerate(mdp.allowed[s]) if is_allowed]


def outcomes(mdp: MDP, s: int, a: int) -> list[Outcome]:
    columns = (mdp.probability, mdp.next_state, mdp.reward, mdp.noise)
    found = zip(*(column[s, a].tolist() for column in columns), strict=True)
    return [outcome for outcome in map(Outcome._make, found) if outcome.probability > 0]
