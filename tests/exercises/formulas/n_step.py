BY_HAND = {
    "TwoStepReturn": lambda x: x.rewards[0] + x.gamma * x.rewards[1] + x.gamma**2 * x.estimates[2],
    "LateUpdate": lambda x: x.old + x.alpha * (x.first + x.gamma * x.last - x.old),
    "GreedyRatio": lambda x: (1 - x.epsilon / 2) ** -x.n,
}
